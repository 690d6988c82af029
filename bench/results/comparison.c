#include "bench/results/comparison.h"

#include <math.h>

#include "bench/results/figures.h"
#include "bench/results/pair.h"
#include "bench/results/result_file.h"

static void note_flags(const Pair *pair)
{
    const char *old = json_text_of(pair->old, "cflags"), *new = json_text_of(pair->new, "cflags");
    g_autofree char *sentence = g_strdup_printf("flags: %s, now %s", old, new);
    if (strcmp(old, new) != 0)
        add_once(pair->comparison->differences, sentence);
}

/* False if either row lacks it. */
static bool compare_mean(const Pair *rows, const char *operation)
{
    const json_t *old = json_object_get(rows->old, operation),
                 *new = json_object_get(rows->new, operation);
    if (!figure_is_firm(old) || !figure_is_firm(new))
        return false;
    g_autofree char *mean = g_strconcat(operation, ".mean", NULL);
    Change change = change_of_mean(rows->old, rows->new, operation);
    add_change(rows, change, mean, json_text_of(rows->new, "unit"));
    if (row_is_timed(rows->new))
        rows->comparison->unclear += change.percent == 0 && both_have_number(old, new, "low");
    return true;
}

static void compare_operation(const Pair *rows, const char *operation)
{
    g_autofree char *max = g_strconcat(operation, ".max", NULL);
    if (compare_mean(rows, operation) && !row_is_timed(rows->new))
        add_counted(rows, max, json_text_of(rows->new, "unit"));
}

/* Earlier releases estimated the cost of freeing from the scenario's own moves. */
static bool frees_alike(const Comparison *comparison)
{
    return strcmp(json_text_of(comparison->old, "context.free_method"),
                  json_text_of(comparison->new, "context.free_method")) == 0;
}

static bool played_alike(const StoredSeries *series)
{
    return json_number_of(series->partner->summary, "slowdown.seconds") ==
           json_number_of(series->summary, "slowdown.seconds");
}

Change series_slowdown_change(const StoredSeries *series)
{
    return played_alike(series) ? change_of_slowdown(slowdown_in(series->partner->summary),
                                                     slowdown_in(series->summary))
                                : (Change){0};
}

static const json_t *context_member(const json_t *document, const char *list, const char *name)
{
    return json_object_get(json_object_get(json_object_get(document, "context"), list), name);
}

static bool context_differs(const Comparison *comparison, const char *list, const char *name,
                            const char *member)
{
    return differ(json_object_get(context_member(comparison->old, list, name), member),
                  json_object_get(context_member(comparison->new, list, name), member));
}

static bool scenario_differs(const Comparison *comparison, const json_t *row)
{
    return context_differs(comparison, "scenarios", json_text_of(row, "scenario"), "hash");
}

bool comparison_is_of_same_work(const Comparison *comparison, const StoredSeries *series)
{
    const json_t *row = stored_series_last_row(series);
    const char *machine = json_text_of(row, "machine");
    return !scenario_differs(comparison, row) &&
           !work_differs(series->partner->summary, series->summary) &&
           !context_differs(comparison, "machines", machine, "field_max_x") &&
           !context_differs(comparison, "machines", machine, "field_max_y") &&
           !differ(json_member(comparison->old, "context.seed"),
                   json_member(comparison->new, "context.seed"));
}

/* A profile's title and note change no figure. */
static bool profile_differs(const Comparison *comparison, const json_t *row)
{
    const char *machine = json_text_of(row, "machine"), *key;
    json_t *value;
    json_object_foreach ((json_t *)context_member(comparison->old, "machines", machine), key,
                         value) {
        if (strcmp(key, "title") != 0 && strcmp(key, "note") != 0 &&
            context_differs(comparison, "machines", machine, key))
            return true;
    }
    return false;
}

bool comparison_is_of_same_setting(const Comparison *comparison, const StoredSeries *series)
{
    return comparison_is_of_same_work(comparison, series) &&
           !profile_differs(comparison, stored_series_last_row(series));
}

static bool is_exact(Slowdown point)
{
    return point.safe >= 0 && point.late == point.safe + 1;
}

/* A built game's are not known, and are written as 0. */
static bool has_sizes(const json_t *row)
{
    return json_number_of(row, "code_bytes") + json_number_of(row, "ram_bytes") > 0;
}

static void compare_figures(const Pair *rows, Compared which)
{
    for (const RowFigure *figure = row_figures; figure->name != NULL; figure++) {
        if (figure->compared != which || !both_have_number(rows->old, rows->new, figure->name))
            continue;
        double old = json_number_of(rows->old, figure->name),
               new = json_number_of(rows->new, figure->name);
        Change change = figure->is_share         ? change_of_share(old, new)
                        : figure->more_is_better ? change_of_benefit(old, new)
                                                 : change_of(old, new);
        change.worse_by = figure->is_gated ? change.worse_by : 0;
        add_change(rows, change, figure->short_name != NULL ? figure->short_name : figure->name,
                   figure->unit);
    }
}

static void compare_rows(const Pair *rows, const StoredSeries *series)
{
    static const char *const operations[] = {"frame", "move", "spawn", "hit"};
    const Comparison *comparison = rows->comparison;
    for (size_t i = 0; i < G_N_ELEMENTS(operations); i++)
        compare_operation(rows, operations[i]);
    if (frees_alike(comparison))
        compare_mean(rows, "free");
    if (has_sizes(rows->old) && has_sizes(rows->new))
        compare_figures(rows, COMPARE_IF_SIZED);
    compare_figures(rows, COMPARE_ALWAYS);
    if (row_is_timed(rows->new))
        return;
    compare_figures(rows, COMPARE_IF_COUNTED);
    Pair loads = *rows;
    loads.is_same_work = comparison_is_of_same_setting(comparison, series);
    compare_figures(&loads, COMPARE_IN_ANY_PROFILE);
    /* Past the slowdown point, a tiny rise in cost can add many late frames. There, the change in
     * the point is the fairer measure. */
    Slowdown point = slowdown_in(series->summary);
    if (!is_exact(point) || !is_exact(slowdown_in(series->partner->summary)) ||
        rows->bullets <= point.safe)
        compare_figures(&loads, COMPARE_UP_TO_SLOWDOWN);
    /* A pool can move work out of its own calls and into the display's. */
    if (!profile_differs(comparison, rows->new))
        compare_figures(&loads, COMPARE_IF_SAME_PROFILE);
}

/* A rare stall that is not yet late shows only in the worst load of the minute. */
static void compare_summaries(Comparison *comparison, const StoredSeries *series)
{
    const json_t *old = series->partner->summary, *new = series->summary;
    Pair pair = {comparison,   old, new,
                 series->name, -1,  comparison_is_of_same_setting(comparison, series)};
    if (!played_alike(series))
        add_once(comparison->differences,
                 "only one played a minute for its slowdown points, so those are not compared");
    add_change(&pair, series_slowdown_change(series), "slowdown", "bullets");
    pair.bullets = (int)json_number_of(new, "bullets");
    if (both_have_number(old, new, "slowdown.seconds") && !profile_differs(comparison, new) &&
        json_number_of(old, "bullets") == pair.bullets && json_number_of(old, "worst_load") <= 1)
        add_counted(&pair, "worst_load", "refreshes");
}

static void compare_series(Comparison *comparison, const StoredSeries *series)
{
    const StoredSeries *old = series->partner;
    Pair pair = {comparison, stored_series_last_row(old), stored_series_last_row(series),
                 series->name, .is_same_work = comparison_is_of_same_work(comparison, series)};
    note_member(&pair, "the pool", "pool");
    note_flags(&pair);
    note_member(&pair, "capacity", "capacity");
    note_member(&pair, "checked against the model", "verified");
    note_work(&(Pair){comparison, old->summary, series->summary, .bullets = -1});
    if (!pair.is_same_work)
        add_once(comparison->other_work, series->name);
    for (guint i = 0; i < series->rows->len; i++) {
        pair.new = series->rows->pdata[i];
        pair.bullets = (int)json_number_of(pair.new, "bullets");
        pair.old = stored_series_row(old, json_number_of(pair.new, "bullets"));
        comparison->common_rows += pair.old != NULL;
        if (pair.old != NULL)
            compare_rows(&pair, series);
    }
    compare_summaries(comparison, series);
}

static bool shares_a_count(const StoredSeries *series)
{
    for (guint i = 0; i < series->rows->len; i++) {
        if (stored_series_row(series->partner, json_number_of(series->rows->pdata[i], "bullets")))
            return true;
    }
    return false;
}

static void compare_pools(Comparison *comparison)
{
    stored_series_pair(comparison->old_series, comparison->new_series);
    for (guint i = 0; i < comparison->new_series->len; i++) {
        const StoredSeries *series = comparison->new_series->pdata[i];
        if (series->partner != NULL)
            compare_series(comparison, series);
    }
    for (guint i = 0; i < comparison->old_series->len; i++) {
        const StoredSeries *series = comparison->old_series->pdata[i];
        if (series->partner == NULL || !shares_a_count(series))
            add_once(comparison->vanished, series->name);
    }
}

static size_t timings_on(const json_t *timings, const json_t *machine)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(timings); i++)
        count += json_equal(json_member(json_array_get(timings, i), "machine"), machine);
    return count;
}

/* The one with the same machine and flags; or with any flags, if each file has just the one. */
static const json_t *timing_like(const json_t *timing, const json_t *olds, const json_t *news)
{
    const json_t *machine = json_member(timing, "machine");
    bool any_flags = timings_on(olds, machine) == 1 && timings_on(news, machine) == 1;
    for (size_t i = 0; i < json_array_size(news); i++) {
        const json_t *other = json_array_get(news, i);
        if (json_equal(json_member(other, "machine"), machine) &&
            (any_flags || json_equal(json_member(other, "cflags"), json_member(timing, "cflags"))))
            return other;
    }
    return NULL;
}

static void compare_routines(Comparison *comparison)
{
    const json_t *olds = json_member(comparison->old, "results"),
                 *news = json_member(comparison->new, "results");
    for (size_t i = 0; i < json_array_size(olds); i++) {
        const json_t *old = json_array_get(olds, i), *new = timing_like(old, olds, news);
        const json_t *named = new != NULL ? new : old;
        g_autofree char *name =
            g_strdup_printf("%s on %s, %s", json_text_of(named, "function"),
                            json_text_of(named, "machine"), json_text_of(named, "cflags"));
        if (new == NULL) {
            add_once(comparison->vanished, name);
            continue;
        }
        Pair pair = {comparison, old, new, g_intern_string(name), .bullets = -1};
        comparison->common_rows++;
        note_flags(&pair);
        note_member(&pair, "the function", "function");
        note_member(&pair, "the value returned", "value");
        pair.is_same_work = !note_member(&pair, "the arguments", "arguments");
        pair.is_same_work &= !note_member(&pair, "the number of calls", "calls");
        pair.is_same_work &= !note_work(&pair);
        if (!pair.is_same_work)
            add_once(comparison->other_work, name);
        add_counted(&pair, "cycles", "cycles");
        add_counted(&pair, "most", "cycles");
        add_counted(&pair, "bytes", "bytes");
    }
}

static bool compare_members(Comparison *comparison, const char *what, const json_t *old,
                            const json_t *new)
{
    bool changed = false;
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)old, key, value) {
        g_autofree char *which = g_strjoin(" ", what, key, NULL);
        if (strcmp(key, "note") != 0)
            changed |= note_if_changed(comparison, which, value, json_object_get(new, key));
    }
    return changed;
}

static void compare_each(Comparison *comparison, const char *list, const char *noun)
{
    const char *name;
    json_t *old;
    json_object_foreach (json_object_get(json_member(comparison->old, "context"), list), name,
                         old) {
        g_autofree char *what = g_strdup_printf("%s %s,", noun, name);
        compare_members(comparison, what, old, context_member(comparison->new, list, name));
    }
}

static void compare_contexts(Comparison *comparison)
{
    Pair pair = {comparison, json_member(comparison->old, "context"),
                 json_member(comparison->new, "context"), .bullets = -1};
    comparison->compilers_differ =
        compare_members(comparison, "compiler for", json_member(pair.old, "compilers"),
                        json_member(pair.new, "compilers"));
    note_member(&pair, "the seed", "seed");
    note_member(&pair, "bulletbench version", "version");
    compare_each(comparison, "machines", "machine");
    compare_each(comparison, "scenarios", "scenario");
}

static int compare_sizes(gconstpointer first, gconstpointer second)
{
    double a = fabs(((const Change *)first)->percent), b = fabs(((const Change *)second)->percent);
    return (a < b) - (a > b);
}

static GPtrArray *series_in(const json_t *document)
{
    return results_kind(document) == RESULTS_OF_RUN ? stored_series_of(document)
                                                    : g_ptr_array_new();
}

Comparison *comparison_new(const json_t *old, const json_t *new)
{
    static void (*const comparers[])(Comparison *) = {[RESULTS_OF_RUN] = compare_pools,
                                                      [RESULTS_OF_TIME] = compare_routines,
                                                      [RESULTS_OF_WATCH] = compare_games};
    Comparison comparison = {series_in(old),
                             series_in(new),
                             .changes = g_array_new(FALSE, FALSE, sizeof(Change)),
                             .differences = g_ptr_array_new(),
                             .vanished = g_ptr_array_new(),
                             .other_work = g_ptr_array_new(),
                             .old = old,
                             .new = new};
    compare_contexts(&comparison);
    if (results_kind(old) == results_kind(new))
        comparers[results_kind(old)](&comparison);
    g_array_sort(comparison.changes, compare_sizes);
    return g_memdup2(&comparison, sizeof comparison);
}

void comparison_free(Comparison *comparison)
{
    g_ptr_array_unref(comparison->old_series);
    g_ptr_array_unref(comparison->new_series);
    g_array_unref(comparison->changes);
    g_ptr_array_unref(comparison->differences);
    g_ptr_array_unref(comparison->vanished);
    g_ptr_array_unref(comparison->other_work);
    g_free(comparison);
}
