#include "bench/player/model.h"

#include <math.h>
#include <stdbool.h>

enum { FAR_EDGE = 175 * 256 };

static const struct {
    int x, y;
    const char *name;
} compass[DIRECTION_CODES] = {
    {0, 0, "none"},       {0, -1, "up"},        {1, -1, "up-right"},
    {1, 0, "right"},      {1, 1, "down-right"}, {0, 1, "down"},
    {-1, 1, "down-left"}, {-1, 0, "left"},      {-1, -1, "up-left"},
};

static int sign(int value)
{
    return (value > 0) - (value < 0);
}

int merge_by_direction(int keys, int stick)
{
    int x = sign(compass[keys].x + compass[stick].x), y = sign(compass[keys].y + compass[stick].y);
    int code = DIRECTION_CODES - 1;
    while (code > 0 && (compass[code].x != x || compass[code].y != y))
        code--;
    return code;
}

int merge_by_or(int keys, int stick)
{
    return (keys | stick) < DIRECTION_CODES ? keys | stick : 0;
}

static uint16_t stop_at_edges(int position)
{
    if (position < 0)
        return 0;
    return position < PLAYER_POSITIONS ? position : FAR_EDGE;
}

PlayerPosition player_model_move(PlayerPosition from, PlayerSteps steps, int direction)
{
    int x = compass[direction].x, y = compass[direction].y;
    int step = x != 0 && y != 0 ? steps.diagonal : steps.straight;
    return (PlayerPosition){stop_at_edges(from.x + x * step), stop_at_edges(from.y + y * step)};
}

PlayerSteps player_steps_for(int straight)
{
    return (PlayerSteps){straight, (int)lround(straight / M_SQRT2)};
}

static bool high_byte_rule_holds(int position)
{
    uint16_t wrapped = position;
    int pixel = wrapped / 256;
    int by_rule = pixel < 176 ? wrapped : pixel < 224 ? FAR_EDGE : 0;
    return by_rule == stop_at_edges(position);
}

/* Each step reaches two sums that no smaller one did: one beyond each end. */
int player_highest_speed(void)
{
    int step = 1;
    while (high_byte_rule_holds(-step) && high_byte_rule_holds(PLAYER_POSITIONS - 1 + step))
        step++;
    return step - 1;
}

const char *direction_name(int direction)
{
    return compass[direction].name;
}
