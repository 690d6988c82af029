/* Keys and joystick, pressed in the emulator, must steer the ship as the model says. */
#include "bench/player/model.h"

#include "bench/crosscheck/check.h"

/* A pair is held long enough to move a pixel, and an edge is flown at until the ship has stopped.
 */
enum { PAIR_FRAMES = 8, EDGE_FRAMES = 520, UP_LEFT = 8, DOWN_RIGHT = 4 };

static void hold(GString *inputs, int keys, int stick, int frames)
{
    while (frames-- > 0)
        g_string_append_printf(inputs, "%d%d", keys, stick);
}

/* Nothing in pool_init's frame; then to one corner, every pair of directions, and the far one. */
static GString *inputs_new(void)
{
    GString *inputs = g_string_new("00");
    hold(inputs, UP_LEFT, 0, EDGE_FRAMES);
    hold(inputs, 0, DOWN_RIGHT, EDGE_FRAMES / 4);
    for (int pair = 0; pair < DIRECTION_CODES * DIRECTION_CODES; pair++)
        hold(inputs, pair / DIRECTION_CODES, pair % DIRECTION_CODES, PAIR_FRAMES);
    hold(inputs, 0, DOWN_RIGHT, EDGE_FRAMES);
    return inputs;
}

static void compare_paths(const char *inputs, const RomRecord *record, PlayerResult *result)
{
    PlayerPosition at = PLAYER_MODEL_START;
    for (guint frame = 1; frame < record->frames->len; frame++) {
        const char *pair = inputs + 2 * frame;
        at = player_model_move(at, PLAYER_BASE_STEPS,
                               merge_by_direction(pair[0] - '0', pair[1] - '0'));
        const GByteArray *queue = g_array_index(record->frames, RecordedFrame, frame).queue;
        if (queue == NULL)
            continue;
        *result = (PlayerResult){result->frames,
                                 result->matching,
                                 {at.x >> 8, at.y >> 8},
                                 {queue->data[1], queue->data[0]}};
        result->matching += memcmp(result->ours, result->theirs, sizeof result->ours) == 0;
    }
}

bool check_player(Check *check, PlayerResult *result, GError **error)
{
    g_autoptr(GString) inputs = inputs_new();
    g_autoptr(Scenario) empty_sky = scenario_new("player");
    result->frames = empty_sky->frames = (int)inputs->len / 2 - 1;
    PlayOrder order = {check->order.subject, check->order.rom, empty_sky, .bullets = 0};
    g_autoptr(Play) play = play_new(&order, error);
    g_autoptr(RomRecord) record = NULL;
    if (play == NULL || !play_check(play, error) ||
        !check_sprites(check, play, (RomRun){.inputs = inputs->str}, &record, &(int){0}, error))
        return false;
    if (record == NULL)
        return true;
    result->frames = play->frames;
    compare_paths(inputs->str, record, result);
    if (result->matching < result->frames)
        check_note_difference(check, "the ship is off the model's path in %d of %d frames",
                              result->frames - result->matching, result->frames);
    return true;
}
