#include "bench/rom/play.h"

#include <math.h>

#include "bench/measure/costs.h"

Options play_options_for(const Options *options, const Machine *machine)
{
    Options modest = *options;
    const GArray *counts = options->bullets;
    const Platform *platform = platform_of(machine, NULL);
    int capacity = platform != NULL ? platform->default_capacity : 0;
    if (capacity > 0 && !(options->given & OPTION_CAPACITY))
        modest.capacity = MAX(capacity, counts->len > 0 ? g_array_index(counts, int, 0) : 0);
    return modest;
}

void play_free(Play *play)
{
    g_clear_pointer(&play->trial, trial_free);
    g_clear_pointer(&play->script, script_free);
    g_free(play);
}

static int count_frames(const Script *script)
{
    g_autoptr(GArray) frames = script_frames_from(script, 0);
    return (int)frames->len;
}

static bool cut_to_fit(Play *play, const Scenario *scenario, GError **error)
{
    Script *script = play->script;
    int all = count_frames(script);
    if (all == 0)
        return fail(error, "%s:1: a ROM needs at least one move to play", scenario->path);
    uint32_t room = play->rom->stage_room.end - play->rom->stage_room.start;
    script->measured_end = stage_events_that_fit(&play->stage, &play->rom->program, room);
    play->frames = count_frames(script);
    play->frames_cut = all - play->frames;
    if (play->frames == 0 || script->measured_end <= script->measured_begin)
        return fail_as(error, ERROR_TOO_LARGE,
                       "%s:1: the ROM for %s has %u bytes for the scenario, too few for its "
                       "warm-up and one frame more",
                       scenario->path, play->rom->machine.name, room);
    g_array_set_size(script->events, script->measured_end);
    return true;
}

static bool first_frame_cycles(const Play *play, uint16_t spins, uint64_t *cycles, GError **error)
{
    Stage stage = play->stage;
    stage.settings.reserve_spins = spins;
    g_autoptr(Guest) guest = rom_start(play->rom, &stage, error);
    if (guest != NULL)
        rom_leave_out_pool(guest);
    return guest != NULL && rom_play_frame(guest, cycles, error);
}

/* What one more turn of the game's loop costs depends on the compiler, so it is counted. */
static bool set_reserve(Play *play, double reserve, GError **error)
{
    uint64_t one_turn, two_turns;
    if (reserve == 0)
        return true;
    if (!first_frame_cycles(play, 1, &one_turn, error) ||
        !first_frame_cycles(play, 2, &two_turns, error))
        return false;
    double turn = (double)(two_turns - one_turn), turns = round(reserve / turn);
    if (turns >= UINT16_MAX)
        return fail(error, "a ROM can reserve at most %.0f cycles", (UINT16_MAX - 1) * turn);
    play->stage.settings.reserve_spins += (uint16_t)turns;
    play->reserve = turns * turn;
    return true;
}

Play *play_new(const PlayOrder *order, GError **error)
{
    if (order->scenario->needs_touch)
        return fail_null(error, "%s:1: a ROM cannot play a touch", order->scenario->path);
    g_autoptr(Play) play = g_new0(Play, 1);
    play->rom = order->rom;
    Script *script = play->script =
        script_from_scenario(order->scenario, &order->subject->rules,
                             &(ScriptOptions){order->bullets, .seed = order->seed}, error);
    if (script == NULL)
        return NULL;
    stage_dress_bullets(order->rom->platform, &script->tables);
    play->stage = (Stage){script, .settings = {.flat_out = order->flat_out,
                                               .lengthens_lines = order->lengthens_lines,
                                               .reserve_spins = 1}};
    if (!cut_to_fit(play, order->scenario, error))
        return NULL;
    stage_cast_actors(&play->stage, &order->rom->machine);
    for (size_t i = 0; i < play->script->measured_end; i++)
        script_events(script)[i].others = play->stage.settings.actor_count;
    costs_add_probes(script);
    play->trial = trial_new(order->subject->image, script);
    return set_reserve(play, order->reserve, error) ? g_steal_pointer(&play) : NULL;
}

bool play_check(Play *play, GError **error)
{
    return trial_run(play->trial, error);
}
