/* The player in portable C. Keys and joystick merge by direction: opposites cancel. */
#include "player.h"

enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8, FIRST_WRAPPED_PIXEL = 224 };

typedef struct {
    int16_t dx, dy;
} Step;

/* A row for each direction code. */
struct PlayerSpeed {
    Step steps[9];
};

/* A speed that is too fast gives an array a negative size. SDCC only warns of a _Static_assert. */
#define PLAYER_SPEED(s, d)                                                                         \
    extern char                                                                                    \
        speed_is_too_fast_for_the_clamp[(s) > PLAYER_SPEED_LIMIT || (d) > PLAYER_SPEED_LIMIT ? -1  \
                                                                                             : 1]; \
    const PlayerSpeed player_speed_##s = {{{0, 0},                                                 \
                                           {0, -(s)},                                              \
                                           {d, -(d)},                                              \
                                           {s, 0},                                                 \
                                           {d, d},                                                 \
                                           {0, s},                                                 \
                                           {-(d), d},                                              \
                                           {-(s), 0},                                              \
                                           {-(d), -(d)}}};
#include "speeds.h"
#undef PLAYER_SPEED

static const uint8_t buttons_of_code[9] = {0,    UP,          UP | RIGHT, RIGHT,    DOWN | RIGHT,
                                           DOWN, DOWN | LEFT, LEFT,       UP | LEFT};

static const uint8_t code_of_buttons[16] = {
    /*             none, up, down, both */
    /* neither */ 0, 1, 5, 0,
    /* left    */ 7, 8, 6, 7,
    /* right   */ 3, 2, 4, 3,
    /* both    */ 0, 1, 5, 0,
};

Player player;

void player_init(void)
{
#define PLAYER_SPEED(straight, diagonal) &player_speed_##straight,
    static const PlayerSpeed *const speeds[] = {
#include "speeds.h"
    };
    player.x = (uint16_t)PLAYER_START_X << 8;
    player.y = (uint16_t)PLAYER_START_Y << 8;
    player.speed = speeds[0];
}

static inline uint16_t clamp(uint16_t position)
{
    uint8_t pixel = position >> 8;
    if (pixel <= PLAYER_LAST_PIXEL)
        return position;
    return pixel < FIRST_WRAPPED_PIXEL ? (uint16_t)PLAYER_LAST_PIXEL << 8 : 0;
}

void player_move(void)
{
    uint8_t buttons = buttons_of_code[player_read_stick(0)];
    buttons |= buttons_of_code[player_read_stick(1)];
    const Step *step = &player.speed->steps[code_of_buttons[buttons]];
    player.x = clamp(player.x + step->dx);
    player.y = clamp(player.y + step->dy);
}
