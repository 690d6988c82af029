/* Frame by frame: the sprites, and the cycles of the pool's calls. */
#include <math.h>

#include "bench/crosscheck/check.h"
#include "support/files.h"

enum { PHOTOGRAPH_FRAME = 240 };

static bool queue_matches(const Play *play, const GByteArray *queue, const Outcome *expected)
{
    PoolPort port = pool_image_port(&play->rom->program);
    size_t first = play->stage.settings.actor_count, end = first + expected->count;
    if (queue->len != end * port.sprites.bytes)
        return false;
    uint64_t digest = 0;
    for (size_t i = first; i < end; i++)
        digest += sprite_digest(replay_decode_sprite(&port, queue->data + i * port.sprites.bytes));
    return digest == expected->digest;
}

/* Returns the first move whose sprites differ, or 0. The trial's are the reference model's. */
static size_t compare_sprites(const Play *play, const RomRecord *record, int *matching)
{
    const Stage *stage = &play->stage;
    size_t first_wrong = 0;
    guint frame = 0;
    for (size_t i = 0; i < stage->script->measured_end && frame < record->frames->len; i++) {
        const GByteArray *queue = g_array_index(record->frames, RecordedFrame, frame).queue;
        if (script_events(stage->script)[i].kind == EVENT_MOVE && queue != NULL) {
            bool same = queue_matches(play, queue, &play->trial->outcomes[i]);
            *matching += same;
            first_wrong = same || first_wrong > 0 ? first_wrong : i;
        }
        frame += script_ends_frame(stage->script, i);
    }
    return first_wrong;
}

static double rough_cycles(const Play *play)
{
    enum { LOOP_CYCLES = 2000 }; /* a generous bound on taking a step or printing a sprite */
    double cycles = play->reserve * (double)stage_frames(&play->stage);
    for (size_t i = 0; i < play->script->measured_end; i++) {
        const Outcome *outcome = &play->trial->outcomes[i];
        cycles += outcome->cost + LOOP_CYCLES * (1 + outcome->count);
    }
    return cycles;
}

bool check_sprites(Check *check, const Play *play, RomRun run, RomRecord **record, int *matching,
                   GError **error)
{
    run = (RomRun){check->emulation,
                   play->rom,
                   &play->stage,
                   RUN_TO_RECORD,
                   .cycles = rough_cycles(play),
                   .inputs = run.inputs,
                   .screen_period = run.screen_period};
    g_autoptr(RomRecord) seen = rom_run(&run, error);
    if (seen == NULL)
        return false;
    size_t wrong = compare_sprites(play, seen, matching);
    if (wrong > 0)
        check_note_difference(check, "the sprites differ, first in frame %d",
                              script_frame_of(play->script, wrong));
    else if (seen->frames->len < stage_frames(&play->stage))
        check_note_difference(check, "the game crashed or hung after %u frame%s", seen->frames->len,
                              seen->frames->len == 1 ? "" : "s");
    else if (seen->lost_writes > 0)
        check_note_difference(check, "%d writes to video memory were too fast for an MSX1",
                              seen->lost_writes);
    else
        *record = g_steal_pointer(&seen);
    return true;
}

typedef struct {
    double expected, measured;
    int calls;
} FrameCycles;

/* As in `run`, a call's cost is its time less that of an empty call, which here follows it. */
static void compare_cycles(Check *check, const Expectation *expectation, const int *calls,
                           CycleResult *result)
{
    const Play *play = expectation->play;
    const FullEmulator *emulator = check->emulation->emulator;
    double overhead = emulation_memory_overhead(check->emulation, check->order.subject->machine);
    FrameCycles frame = {0};
    bool agrees = true;
    for (size_t i = 0; i < play->script->measured_end; i++) {
        double counted = play->trial->outcomes[i].cost;
        double expected = (counted + expectation->errors[i]) * overhead;
        double measured = calls[2 * i] - calls[2 * i + 1];
        result->counted += counted;
        result->expected += expected;
        result->measured += measured;
        frame =
            (FrameCycles){frame.expected + expected, frame.measured + measured, frame.calls + 2};
        if (emulator->tolerance > 0 && !script_ends_frame(play->script, i))
            continue;
        double gap = fabs(frame.measured - frame.expected);
        result->worst = fmax(result->worst, gap);
        if (agrees &&
            gap > emulator->tolerance * frame.expected + emulator->timer_slack * frame.calls) {
            agrees = false;
            check_note_difference(
                check, "the cycles differ, first in frame %d: ours %.0f, %s's %.0f",
                script_frame_of(play->script, i), frame.expected, emulator->name, frame.measured);
        }
        frame = (FrameCycles){0};
    }
}

bool check_cycles(Check *check, CycleResult *result, GError **error)
{
    PlayOrder order = check->order;
    order.flat_out = true;
    order.reserve = 0;
    g_auto(Expectation) expectation = {0};
    g_autoptr(RomRecord) record = NULL;
    if (!expectation_init(&expectation, &check->errors, &order, error) ||
        !check_sprites(check, expectation.play, (RomRun){0}, &record, &result->matching, error))
        return false;
    result->frames = expectation.play->frames;
    result->frames_cut = expectation.play->frames_cut;
    if (record == NULL)
        return true;
    size_t calls = 2 * expectation.play->script->measured_end;
    if (record->calls->len != calls || result->matching != result->frames)
        return fail(error, "%s reported %u calls and %d frames of sprites, not %zu and %d",
                    check->emulation->emulator->name, record->calls->len, result->matching, calls,
                    result->frames);
    compare_cycles(check, &expectation, (const int *)record->calls->data, result);
    return true;
}

bool check_photograph(const Check *check, const char *path, GError **error)
{
    g_autoptr(Play) play = play_new(&check->order, error);
    if (play == NULL || !play_check(play, error))
        return false;
    const Emulation *emulation = scripted_emulation_of(&play->rom->machine, error);
    if (emulation == NULL)
        return false;
    RomRun run = {emulation, play->rom, &play->stage, RUN_TO_PHOTOGRAPH,
                  .frames = PHOTOGRAPH_FRAME};
    g_autoptr(RomRecord) record = rom_run(&run, error);
    return record != NULL && output_write(path, g_bytes_get_data(record->picture, NULL),
                                          (gssize)g_bytes_get_size(record->picture), error);
}
