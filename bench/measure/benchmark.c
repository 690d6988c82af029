#include "bench/measure/benchmark.h"

#include <math.h>

#include "bench/measure/free_cost.h"
#include "bench/measure/host_timing.h"

static bool has_a_move(const Script *script)
{
    g_autoptr(GArray) frames = script_frames_from(script, script->measured_begin);
    return frames->len > 0;
}

Script *benchmark_script(const Benchmark *benchmark, int asked, GError **error)
{
    const Subject *subject = benchmark->subject;
    ScriptOptions options = {asked, benchmark->seed,
                             machine_is_host(subject->machine) ? host_frames_for(asked) : 0,
                             .pool = subject->image};
    g_autoptr(Script) script =
        script_from_scenario(benchmark->scenario, &subject->rules, &options, error);
    if (script == NULL)
        return NULL;
    if (!has_a_move(script)) {
        (void)fail(error,
                   "%s:1: there is no move, so no frame to measure; \"verify\" can replay it",
                   benchmark->scenario->path);
        return NULL;
    }
    costs_add_probes(script);
    free_cost_add_probes(script, subject->image);
    return g_steal_pointer(&script);
}

void benchmark_blame_count(const Benchmark *benchmark, int asked, GError **error)
{
    if (scenario_scales(benchmark->scenario) && error_is(*error, ERROR_WRONG_CODE))
        g_prefix_error(error, "with %d bullet%s, ", asked, asked == 1 ? "" : "s");
}

bool subject_has_hidden(const Subject *subject)
{
    SpriteScene scene;
    return subject->image->game == NULL && machine_sprite_scene(subject->machine, &scene);
}

/* `frames` stands in for the scenario's own. */
static Row *play(const Benchmark *benchmark, int frames, int asked, PlayDetail detail,
                 GError **error)
{
    const Subject *subject = benchmark->subject;
    ScriptKey key = {subject, benchmark->scenario, frames, asked};
    g_autoptr(CachedScript) cached =
        benchmark->cache != NULL ? script_cache_find(benchmark->cache, key) : NULL;
    Scenario scenario = *benchmark->scenario;
    scenario.frames = frames;
    g_autoptr(Script) own =
        cached == NULL ? benchmark_script(&(Benchmark){subject, &scenario, .seed = benchmark->seed},
                                          asked, error)
                       : NULL;
    const Script *script = cached != NULL ? cached->script : own;
    if (script == NULL)
        return NULL;
    g_autoptr(Trial) trial = trial_new(subject->image, script);
    trial->precedent = cached != NULL ? cached->passed : NULL;
    g_autoptr(DrawnLog) drawn =
        detail == WITH_HIDDEN ? drawn_log_new(subject->machine, script) : NULL;
    if (drawn != NULL)
        drawn_log_keep_brief(trial->drawn = drawn);
    if (!trial_run(trial, error)) {
        benchmark_blame_count(benchmark, asked, error);
        return NULL;
    }
    Row *row = row_from_trial(trial);
    row->asked = asked;
    trial->drawn = NULL;
    if (own != NULL && benchmark->cache != NULL)
        script_cache_add(benchmark->cache,
                         (CachedScript){key, g_steal_pointer(&own), g_steal_pointer(&trial)});
    return row;
}

Row *benchmark_play(const Benchmark *benchmark, int asked, GError **error)
{
    return play(benchmark, benchmark->scenario->frames, asked, WITH_HIDDEN, error);
}

bool scenario_is_endless(const Scenario *scenario)
{
    return scenario_scales(scenario) && scenario->log->len == 0;
}

Scenario benchmark_minute(const Benchmark *benchmark)
{
    Scenario longer = *benchmark->scenario;
    int minute = (int)ceil(PLAY_SECONDS * benchmark->subject->machine->refresh_hz);
    if (scenario_is_endless(&longer))
        longer.frames = MAX(longer.frames, minute);
    return longer;
}

Row *benchmark_play_minute(const Benchmark *benchmark, int asked, PlayDetail detail, GError **error)
{
    return play(benchmark, benchmark_minute(benchmark).frames, asked, detail, error);
}
