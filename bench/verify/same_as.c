#include "bench/verify/same_as.h"

#include <stdio.h>

#include "bench/measure/judge.h"
#include "bench/measure/live_check.h"
#include "bench/verify/same_as_search.h"
#include "support/terminal.h"

/* verify's own streams fire from far outside the field, which a game's code need not survive. */
static const char *const usual_scenarios[] = {"steady", "aimed",      "churn", "ring",
                                              "spiral", "fragmented", "bomb"};

/* No scenario asks for more than the pool holds, and a full pool has code of its own. */
static void add_overflow(Script *script)
{
    enum { EXTRA_SPAWNS = 2, MOVES = 8 };
    const Rules *rules = &script->rules;
    for (int i = 0; i < rules->capacity + EXTRA_SPAWNS; i++) {
        Event spawn = {EVENT_SPAWN, .type = 1, .angle = i, .x = rules->field_max_x / 2,
                       .y = rules->field_max_y / 2};
        g_array_append_val(script->events, spawn);
    }
    for (int i = 0; i < MOVES; i++)
        g_array_append_vals(script->events, &(Event){.kind = EVENT_MOVE}, 1);
}

/* `search` is NULL for a pool. */
static bool play(Verdict *verdict, Search *search, const Scenario *scenario, const Options *options,
                 int bullets, GError **error)
{
    const PoolImage *pool = verdict->subject->image;
    stream_clear(&verdict->stream);
    verdict->stream.name = scenario->name;
    memcpy(verdict->stream.speeds, scenario->speeds, sizeof verdict->stream.speeds);
    Script *script = verdict->stream.script = script_from_scenario(
        scenario, &verdict->subject->rules,
        &(ScriptOptions){bullets, options->seed, .pool = pool->same_as, .may_set = search != NULL},
        error);
    if (script == NULL)
        return false;
    if (!(options->given & OPTION_SCENARIO))
        add_overflow(script);
    if (search != NULL)
        return search_play_stream(search, error);
    g_autoptr(Trial) trial = trial_new(pool, script);
    g_autoptr(GError) cause = NULL;
    if (!trial_run(trial, &cause) && !error_is(cause, ERROR_WRONG_CODE))
        return fail(error, "%s", cause->message);
    verdict->failure = g_steal_pointer(&cause);
    verdict->calls += trial->done;
    return true;
}

static bool play_all(Verdict *verdict, Search *search, const Options *options, GError **error)
{
    int capacity = verdict->subject->rules.capacity;
    const int usual_counts[] = {MIN(3, capacity), (capacity + 1) / 2, capacity};
    const GArray *given = options->bullets;
    for (guint i = 0; i < (given->len > 0 ? given->len : G_N_ELEMENTS(usual_counts)); i++) {
        for (guint j = 0; j < options->scenarios->len && verdict->failure == NULL; j++) {
            const Scenario *scenario = options->scenarios->pdata[j];
            if (subject_suits(verdict->subject, scenario) &&
                (i == 0 || scenario_scales(scenario)) &&
                !play(verdict, search, scenario, options,
                      given->len > 0 ? g_array_index(given, int, i) : usual_counts[i], error))
                return false;
        }
    }
    return search == NULL || verdict->failure != NULL || options->given & OPTION_SCENARIO ||
           search_run(search, error);
}

static const Subject *reference_for(const Plan *plan, const Subject *subject, const Pool *reference)
{
    for (guint i = 0; i < plan->subjects->len; i++) {
        const Subject *other = plan->subjects->pdata[i];
        if (other->pool == reference && other->machine == subject->machine &&
            other->format == subject->format &&
            subject_features(other) == subject_features(subject) &&
            strcmp(other->cflags, subject->cflags) == 0)
            return other;
    }
    return NULL;
}

static bool check_pair(Subject *subject, const Subject *reference, const Options *options,
                       const char *folder, guint *different, GError **error)
{
    g_autofree char *label = subject_label(subject);
    const GameFile *game = subject->build.game_file;
    if (reference == NULL || (game == NULL) != (reference->build.game_file == NULL))
        return fail(error,
                    "%s has nothing to be compared with: --same-as takes two game files, or two "
                    "pools, for one machine",
                    label);
    if (game != NULL && game->outputs->len == 0)
        return fail(error,
                    "%s:1: --same-as needs an [output] section that names the memory to compare",
                    game->path);
    if (game != NULL && !game_check_live_count(reference->image, &reference->rules, error))
        return false;
    subject->image->same_as = reference->image;
    Verdict verdict = {.subject = subject, .failed = subject};
    g_autoptr(Search) search = game != NULL ? search_new(&verdict, options->seed, error) : NULL;
    bool played = (game == NULL || search != NULL) && play_all(&verdict, search, options, error);
    if (played && verdict.failure == NULL)
        printf("%s did the same as %s in all %s calls\n", label, reference->pool->name,
               format_number((double)verdict.calls));
    if (played && verdict.failure != NULL) {
        printf("%s differs from %s. Looking for the fewest calls that show it.\n", label,
               reference->pool->name);
        fflush(stdout);
        verdict_explain(&verdict, folder);
    }
    if (played && search != NULL)
        (verdict.failure == NULL ? search_print_limits : search_print_variables)(search);
    *different += verdict.failure != NULL;
    g_clear_error(&verdict.failure);
    stream_clear(&verdict.stream);
    return played;
}

static GPtrArray *load_usual_scenarios(GError **error)
{
    g_autoptr(GPtrArray) scenarios = g_ptr_array_new_with_free_func((GDestroyNotify)scenario_free);
    for (size_t i = 0; i < G_N_ELEMENTS(usual_scenarios); i++) {
        Scenario *scenario = scenario_load(usual_scenarios[i], error);
        if (scenario == NULL)
            return NULL;
        g_ptr_array_add(scenarios, scenario);
    }
    return g_steal_pointer(&scenarios);
}

bool verify_same_as(const Options *options, const char *reference, const char *folder,
                    guint *different, GError **error)
{
    if (!(options->given & OPTION_POOL))
        return fail(error, "name the new version with --pool, and the old one with --same-as");
    g_autoptr(GPtrArray) scenarios = options->given & OPTION_SCENARIO
                                         ? g_ptr_array_ref(options->scenarios)
                                         : load_usual_scenarios(error);
    g_autoptr(Pool) old = scenarios != NULL ? pool_load(reference, error) : NULL;
    if (old == NULL)
        return false;
    g_autoptr(GPtrArray) pools = g_ptr_array_new(), machines = g_ptr_array_new();
    g_autoptr(GArray) own_format = g_array_new(FALSE, FALSE, sizeof(int));
    g_ptr_array_extend(pools, options->pools, NULL, NULL);
    g_ptr_array_add(pools, old);
    g_ptr_array_add(machines, options->machines->pdata[0]);
    Options both = *options;
    both.pools = pools;
    both.scenarios = scenarios;
    both.machines = options->given & OPTION_MACHINE ? options->machines : machines;
    both.formats = options->given & OPTION_FORMAT ? options->formats : own_format;
    g_autoptr(Plan) plan = plan_new(&both, PLAN_TO_COMPARE, error);
    guint pairs = 0;
    for (guint i = 0; plan != NULL && i < plan->subjects->len; i++) {
        Subject *subject = plan->subjects->pdata[i];
        pairs += subject->pool != old;
        if (subject->pool != old && !check_pair(subject, reference_for(plan, subject, old), &both,
                                                folder, different, error))
            return false;
    }
    g_autofree char *skips = plan != NULL ? g_strchomp(plan_describe_skips(plan)) : NULL;
    return plan != NULL && (pairs > 0 || fail(error, "there is nothing to compare\n%s", skips));
}
