#include "bench/verify/same_as_search.h"

#include <stdio.h>

#include "bench/verify/same_as_coverage.h"
#include "bench/verify/same_as_inputs.h"
#include "support/terminal.h"
#include "targets/program/game/versions.h"

/* The work is bounded by counts, so that every computer gives the same answer. */
enum {
    RANDOM_INPUTS = 64,
    RUNS_MIN = 600,
    RUNS_MAX = 12000,
    SEARCH_CYCLES = 250000000,
    CROWDS_MIN = 16,
    CROWDS_MAX = 400,
    CROWD_CYCLES = 250000000,
    TRIES_MAX = 200,
    RUNS_ON_A_MACHINE = 48,
    FRESH_MACHINE_CYCLES = 100000, /* about what it costs us to start one */
    MINUTE_FRAMES = 3600,
    EVENTS_BETWEEN_LOOKS = 256,
};

struct Search {
    Verdict *verdict;
    Script *script; /* its events are all those since the machines were fresh */
    Versions *versions;
    Coverage *coverage[VERSIONS];
    GPtrArray *goals;
    InputMaker maker;
    GPtrArray *kept; /* of Input */
    GHashTable *other_differences;
    guint played, runs, old_failures, restarts;
    bool init_empties, has_searched;
};

static const double speeds[KIND_COUNT + 1] = {0, 1, 2, 3, 4, 0.25, 0.7, 1.37, 2.5};

Search *search_new(Verdict *verdict, uint32_t seed, GError **error)
{
    const PoolImage *pools[] = {verdict->subject->image->same_as, verdict->subject->image};
    g_autoptr(Search) search = g_new(Search, 1);
    *search = (Search){verdict, script_new(&verdict->subject->rules, speeds),
                       .goals = g_ptr_array_new(), .kept = g_ptr_array_new_with_free_func(g_free),
                       .other_differences = g_hash_table_new(NULL, NULL)};
    for (int i = 0; i < VERSIONS; i++)
        search->coverage[i] = coverage_new(pools[i]->image, search->goals);
    search->versions = versions_new(pools[OLD]->game, pools[NEW]->game, search->script, error);
    if (search->versions == NULL)
        return NULL;
    search->maker =
        (InputMaker){g_rand_new_with_seed(seed), &search->script->rules,
                     versions_presets(search->versions), search->script->events,
                     .has_hits = pools[OLD]->build.game_file->calls[EVENT_HIT]->len > 0 ||
                                 pools[NEW]->build.game_file->calls[EVENT_HIT]->len > 0};
    return g_steal_pointer(&search);
}

void search_free(Search *search)
{
    for (int i = 0; i < VERSIONS; i++)
        coverage_free(search->coverage[i]);
    g_clear_pointer(&search->versions, versions_free);
    g_clear_pointer(&search->maker.random, g_rand_free);
    script_free(search->script);
    g_ptr_array_unref(search->goals);
    g_ptr_array_unref(search->kept);
    g_hash_table_unref(search->other_differences);
    g_free(search);
}

static void restart(Search *search)
{
    versions_restart(search->versions);
    g_array_set_size(search->script->events, 1);
    search->played = 0;
    search->restarts++;
}

static bool is_decided(const Search *search)
{
    return search->verdict->failure != NULL;
}

static void keep_difference(Search *search, const char *name, GError *difference)
{
    Verdict *verdict = search->verdict;
    verdict->failure = difference;
    if (name == NULL)
        return;
    stream_clear(&verdict->stream);
    verdict->stream.name = name;
    memcpy(verdict->stream.speeds, speeds, sizeof speeds);
    verdict->stream.script = g_memdup2(search->script, sizeof(Script));
    verdict->stream.script->events =
        g_array_set_size(g_array_copy(search->script->events), search->played + 1);
}

/* Plays the events that have been added. `name` is NULL if they are the verdict's own stream.
 * False if the old version fails. */
static bool play(Search *search, const char *name, Observer (*observe)(Coverage *), GError **error)
{
    const Observer observers[] = {observe(search->coverage[OLD]), observe(search->coverage[NEW])};
    for (; search->played < search->script->events->len && !is_decided(search); search->played++) {
        const Event *event = &script_events(search->script)[search->played];
        g_autoptr(GError) cause = NULL;
        if (versions_play(search->versions, event, observers, &cause))
            search->verdict->calls += event->kind != EVENT_SET;
        else if (error_is(cause, ERROR_WRONG_CODE))
            keep_difference(search, name, g_steal_pointer(&cause));
        else
            return fail(error, "%s", cause->message);
        if (event->kind == EVENT_MOVE && search->verdict->calls % EVENTS_BETWEEN_LOOKS < 8)
            versions_find_other_differences(search->versions, search->other_differences);
    }
    return true;
}

/* Inputs that the old version does not survive say nothing of the new. */
static void play_if_possible(Search *search, const char *name, Observer (*observe)(Coverage *))
{
    if (play(search, name, observe, NULL))
        return;
    search->old_failures++;
    restart(search);
}

bool search_play_stream(Search *search, GError **error)
{
    const Script *script = search->verdict->stream.script;
    KindTables *tables = &search->script->tables;
    g_autofree KindTables *own = g_memdup2(tables, sizeof *tables);
    restart(search);
    *tables = script->tables;
    g_array_append_vals(search->script->events, script_events(script) + 1, script->events->len - 1);
    bool played = play(search, NULL, coverage_of_branches, error);
    *tables = *own;
    return played;
}

/* Some games leave it to the start-up code to empty the pool, and call init only once. */
static void try_init_on_a_used_pool(Search *search)
{
    static const char name[] = "init on a used pool";
    restart(search);
    inputs_add_full_pool(&search->maker);
    g_array_append_vals(search->script->events, &(Event){.kind = EVENT_INIT}, 1);
    play_if_possible(search, name, coverage_of_branches);
    search->init_empties = search->played > 0 && versions_live(search->versions) == 0;
    if (search->init_empties || !is_decided(search)) {
        g_array_append_vals(search->script->events, &(Event){.kind = EVENT_MOVE}, 1);
        if (search->init_empties)
            inputs_add_full_pool(&search->maker);
        else
            restart(search);
        play_if_possible(search, name, coverage_of_branches);
    }
}

static void begin_run(Search *search)
{
    if (!search->init_empties || search->runs % RUNS_ON_A_MACHINE == 0)
        restart(search);
    search->runs++;
    for (int i = 0; i < VERSIONS; i++)
        coverage_begin_run(search->coverage[i], search->runs, (int)search->kept->len);
}

static void try_input(Search *search, const Input *input)
{
    begin_run(search);
    inputs_add_alone(&search->maker, input, search->init_empties);
    play_if_possible(search, "both sides of each bound", coverage_of_comparisons);
    if (coverage_has_grown(search->coverage[OLD]) || coverage_has_grown(search->coverage[NEW]))
        g_ptr_array_add(search->kept, input_copy(&search->maker, input));
}

static Goal *least_tried_goal(const Search *search)
{
    Goal *least = NULL;
    for (guint i = 0; i < search->goals->len; i++) {
        Goal *goal = search->goals->pdata[i];
        if (goal->input >= 0 && goal->nearest != goal->target && goal->tries < TRIES_MAX &&
            (least == NULL || goal->tries < least->tries))
            least = goal;
    }
    return least;
}

/* Changes one number of the goal's best input. If the comparison moves with it, the slope says
 * where the bound is. */
static void pursue(Search *search, Goal *goal)
{
    enum { COST_OF_NO_EFFECT = 4 };
    g_autofree Input *input = input_copy(&search->maker, search->kept->pdata[goal->input]);
    int64_t from = goal->nearest;
    int knob = input_random_knob(&search->maker);
    int64_t start = input[knob], step = input_nudge(&search->maker, input, knob);
    try_input(search, input);
    int64_t change = goal->last_run == search->runs ? goal->last - from : 0;
    goal->tries += change == 0 ? COST_OF_NO_EFFECT : 1;
    if (change == 0 || step == 0 || goal->nearest == goal->target)
        return;
    input_set(&search->maker, input, knob,
              start + (int64_t)((double)(goal->target - from) * (double)step / (double)change),
              ABS(change) == ABS(step));
    if (input[knob] != start && input[knob] != start + step)
        try_input(search, input);
}

static double work_done(const Search *search)
{
    return versions_cycles(search->versions) + (double)search->restarts * FRESH_MACHINE_CYCLES;
}

static void seek_bounds(Search *search)
{
    double end = work_done(search) + SEARCH_CYCLES;
    while (!is_decided(search) && search->runs < RUNS_MAX &&
           (search->runs < RUNS_MIN || work_done(search) < end)) {
        Goal *goal = search->runs >= RANDOM_INPUTS ? least_tried_goal(search) : NULL;
        g_autofree Input *input = goal == NULL ? input_random(&search->maker) : NULL;
        if (goal != NULL)
            pursue(search, goal);
        else
            try_input(search, input);
    }
}

/* Those that are still the nearest to some goal, or else all that were kept. */
static GPtrArray *best_inputs(const Search *search)
{
    GPtrArray *best = g_ptr_array_new();
    for (guint i = 0; i < search->goals->len; i++) {
        int input = ((const Goal *)search->goals->pdata[i])->input;
        if (input >= 0 && !g_ptr_array_find(best, search->kept->pdata[input], NULL))
            g_ptr_array_add(best, search->kept->pdata[input]);
    }
    if (best->len == 0)
        g_ptr_array_extend(best, search->kept, NULL, NULL);
    return best;
}

static void play_crowds(Search *search, const GPtrArray *best)
{
    double end = work_done(search) + CROWD_CYCLES;
    for (guint i = 0; i < CROWDS_MAX && best->len > 0 && !is_decided(search) &&
                      (i < CROWDS_MIN || work_done(search) < end);
         i++) {
        begin_run(search);
        inputs_add_crowd(&search->maker, best->pdata[i % best->len], search->init_empties);
        play_if_possible(search, "crowds at each bound", coverage_of_branches);
    }
}

static bool play_minute(Search *search, const GPtrArray *best, GError **error)
{
    static const char name[] = "a minute of play";
    restart(search);
    inputs_add_play(&search->maker, best, MINUTE_FRAMES);
    if (play(search, name, coverage_of_branches, NULL))
        return true;
    search->old_failures++;
    restart(search);
    inputs_add_play(&search->maker, NULL, MINUTE_FRAMES);
    return play(search, name, coverage_of_branches, error);
}

bool search_run(Search *search, GError **error)
{
    search->has_searched = true;
    try_init_on_a_used_pool(search);
    seek_bounds(search);
    g_autoptr(GPtrArray) best = best_inputs(search);
    play_crowds(search, best);
    return is_decided(search) || play_minute(search, best, error);
}

static gint by_text(gconstpointer one, gconstpointer other)
{
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

static void print_list(const char *title, GPtrArray *items, const char *separator)
{
    g_ptr_array_sort(items, by_text);
    printf("  %s: %s", title, items->len == 0 ? "none" : "");
    for (guint i = 0; i < items->len; i++)
        printf("%s%s", i > 0 ? separator : "", (const char *)items->pdata[i]);
    putchar('\n');
}

void search_print_limits(const Search *search)
{
    const GArray *presets = versions_presets(search->versions);
    for (guint i = 0; search->has_searched && i < presets->len; i++) {
        const Preset *preset = &g_array_index(presets, Preset, i);
        printf("  Varied %s from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT "\n", preset->name,
               preset->low, preset->high);
    }
    coverage_print(search->coverage[OLD], "old");
    coverage_print(search->coverage[NEW], "new");
    g_autoptr(GPtrArray) names = g_ptr_array_new(), unchecked = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, search->other_differences);
    for (gpointer name; g_hash_table_iter_next(&each, &name, NULL);)
        g_ptr_array_add(names, name);
    print_list("Variables seen to differ outside [output]", names, ", ");
    versions_list_unchecked(search->versions, unchecked);
    if (search->has_searched && !search->init_empties)
        g_ptr_array_add(unchecked, "play after a second init, which does not empty the old pool");
    if (unchecked->len > 0)
        print_list("Not compared", unchecked, "; ");
    if (search->old_failures > 0)
        printf("  Inputs left out because the old version itself fails on them: %s\n",
               format_number(search->old_failures));
}

void search_print_variables(const Search *search)
{
    const Script *script = search->verdict->stream.script;
    const GArray *presets = versions_presets(search->versions);
    bool is_named[UINT8_MAX + 1] = {false};
    for (guint i = 0; i < script->events->len; i++) {
        const Event *event = &script_events(script)[i];
        if (event->kind != EVENT_SET || is_named[event->wait] || event->wait > presets->len)
            continue;
        is_named[event->wait] = true;
        printf("  \"set = %d\" sets %s.\n", event->wait,
               g_array_index(presets, Preset, event->wait - 1).name);
    }
}
