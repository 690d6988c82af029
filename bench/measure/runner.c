#include "bench/measure/runner.h"

#include <stdatomic.h>

#include "bench/measure/host_timing.h"
#include "support/parallel.h"
#include "support/terminal.h"
#include "targets/toolchains/compile/build.h"

enum {
    NEVER = G_MAXINT,
    SHORT_LIST = 8, /* counts */
};

/* A series while it is being measured. Its counts finish in any order. */
typedef struct {
    Series *series;
    Benchmark benchmark;
    CountPolicy policy;
    bool *listed; /* for each value of --bullets up to `last` */
    int last;
    GMutex lock;
    Row **rows;
    int first_late;
    atomic_int first_failed;
} Sweep;

typedef struct {
    Sweep *sweep;
    int asked;
} Point;

static bool is_host(const Sweep *sweep)
{
    return machine_is_host(sweep->series->subject->machine);
}

/* Powers of two and, from 64 up, the counts halfway between them. */
static bool is_round_count(int bullets)
{
    int third = bullets % 3 == 0 && bullets >= 96 ? bullets / 3 : bullets;
    return bullets <= 1 || (bullets >= 8 && (third & (third - 1)) == 0);
}

/* A count that is past this pool's capacity stands for the full pool. */
static void list_counts(Sweep *sweep, const GArray *given)
{
    int capacity = sweep->benchmark.subject->rules.capacity;
    bool every = !is_host(sweep) && capacity <= DEFAULT_CAPACITY;
    sweep->last = !scenario_scales(sweep->benchmark.scenario) ? 0
                  : given->len > 0 ? MIN(g_array_index(given, int, given->len - 1), capacity)
                                   : capacity;
    sweep->listed = g_new0(bool, sweep->last + 1);
    for (guint i = 0; i < given->len; i++)
        sweep->listed[MIN(g_array_index(given, int, i), sweep->last)] = true;
    for (int asked = 0; given->len == 0 && asked < sweep->last; asked++)
        sweep->listed[asked] = every || is_round_count(asked);
    sweep->listed[sweep->last] = true;
}

static bool is_wanted(const Sweep *sweep, int asked)
{
    return asked <= sweep->last && asked < sweep->first_failed && sweep->listed[asked];
}

static void drop_frames(const Sweep *sweep, int asked)
{
    if (asked < sweep->last)
        g_clear_pointer(&sweep->rows[asked]->frames, g_array_unref);
}

/* Keeping the lowest count's failure makes the result the same whatever the threads did. */
static void record(Sweep *sweep, int asked, Row *row, GError *failure)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&sweep->lock);
    if (row == NULL) {
        if (asked < sweep->first_failed) {
            sweep->first_failed = asked;
            g_clear_error(&sweep->series->failure);
            sweep->series->failure = g_steal_pointer(&failure);
        }
        g_clear_error(&failure);
        return;
    }
    row->asked = asked;
    sweep->rows[asked] = row;
    drop_frames(sweep, row->late_frames > 0 ? MAX(asked, sweep->first_late) : asked);
    if (row->late_frames > 0)
        sweep->first_late = MIN(sweep->first_late, asked);
}

static void measure_emulated(size_t index, void *points)
{
    Point point = g_array_index((GArray *)points, Point, index);
    if (is_wanted(point.sweep, point.asked)) {
        GError *failure = NULL;
        Row *row = benchmark_play(&point.sweep->benchmark, point.asked, &failure);
        record(point.sweep, point.asked, row, failure);
    }
    progress_step();
}

/* The trial of an earlier point whose script this one can use, or NULL. */
static const Trial *precedent_for(const Point *points, const Contender *contenders, size_t index)
{
    for (size_t i = 0; i < index; i++) {
        if (contenders[i].trial != NULL &&
            subjects_share_scripts(points[i].sweep->series->subject,
                                   points[index].sweep->series->subject))
            return contenders[i].trial;
    }
    return NULL;
}

static void measure_host_together(const Point *points, size_t count)
{
    g_autoptr(GPtrArray) scripts = g_ptr_array_new_with_free_func((GDestroyNotify)script_free);
    g_autofree Contender *contenders = g_new0(Contender, count);
    for (size_t i = 0; i < count; i++) {
        const Benchmark *benchmark = &points[i].sweep->benchmark;
        if (!is_wanted(points[i].sweep, points[i].asked))
            continue;
        const Trial *precedent = precedent_for(points, contenders, i);
        const Script *script =
            precedent != NULL ? precedent->script
                              : benchmark_script(benchmark, points[i].asked, &contenders[i].error);
        if (script == NULL)
            continue;
        contenders[i].trial = trial_new(benchmark->subject->image, script);
        contenders[i].trial->precedent = precedent;
        if (precedent == NULL)
            g_ptr_array_add(scripts, (Script *)script);
    }
    host_time(contenders, count);
    for (size_t i = 0; i < count; i++) {
        benchmark_blame_count(&points[i].sweep->benchmark, points[i].asked, &contenders[i].error);
        if (contenders[i].row != NULL || contenders[i].error != NULL)
            record(points[i].sweep, points[i].asked, contenders[i].row, contenders[i].error);
        g_clear_pointer(&contenders[i].trial, trial_free);
        progress_step();
    }
}

/* One process at a time, with nothing else of ours running. */
static void measure_host(const GArray *list)
{
    const Point *points = (const Point *)list->data;
    for (guint i = 0, end; i < list->len; i = end) {
        end = i + 1;
        while (end < list->len && points[end].asked == points[i].asked &&
               points[end].sweep->series->scenario == points[i].sweep->series->scenario)
            end++;
        measure_host_together(&points[i], end - i);
    }
}

/* A minute takes a dozen times as long as a row, so a long list has one only at its round counts.
 */
static GArray *counts_to_play_whole(const Sweep *sweep)
{
    int listed = 0;
    for (int asked = 0; asked <= sweep->last; asked++)
        listed += sweep->listed[asked];
    GArray *counts = g_array_new(FALSE, FALSE, sizeof(int));
    for (int asked = 0; asked <= sweep->last; asked++) {
        if (sweep->listed[asked] &&
            (listed <= SHORT_LIST || is_round_count(asked) || asked == sweep->last))
            g_array_append_val(counts, asked);
    }
    return counts;
}

static bool find_point(const Sweep *sweep, GError **error)
{
    Series *series = sweep->series;
    bool any_count = sweep->policy != COUNTS_LISTED;
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(int));
    int last = any_count ? series->subject->rules.capacity : sweep->last;
    guint on_time = 0;
    for (int asked = 0; asked <= MIN(last, sweep->first_late); asked++) {
        bool has_row = is_wanted(sweep, asked);
        if (any_count || has_row)
            g_array_append_val(counts, asked);
        on_time = has_row && asked < sweep->first_late ? counts->len : on_time;
    }
    bool is_late = sweep->first_late != NEVER;
    g_autoptr(GArray) shown = counts_to_play_whole(sweep);
    Candidates candidates = {counts, on_time, counts->len - is_late, shown};
    if (!slowdown_find(&sweep->benchmark, candidates, &series->finding, series->plays, error))
        return false;
    return sweep->policy != COUNTS_PAST_FULL ||
           slowdown_find_larger(&sweep->benchmark, &series->finding, error);
}

/* The host's streams are already long, and a scenario that does not scale has only its one row. */
static Slowdown point_among_rows(const Sweep *sweep)
{
    Slowdown point = {-1, -1};
    for (int asked = 0; asked <= sweep->last && point.late < 0; asked++) {
        const Row *row = sweep->rows[asked];
        if (row != NULL)
            *(row->late_frames > 0 ? &point.late : &point.safe) = row->bullets;
    }
    return point;
}

static void find_slowdown(size_t index, void *sweeps)
{
    const Sweep *sweep = (Sweep *)sweeps + index;
    Series *series = sweep->series;
    if (series->failure == NULL && !is_host(sweep) && scenario_scales(series->scenario))
        find_point(sweep, &series->failure);
    else if (series->failure == NULL)
        series->finding.point = point_among_rows(sweep);
    progress_step();
}

/* Threads that work side by side get different counts, so that none repeats another's script. */
static int compare_turns(gconstpointer first, gconstpointer second, gpointer jobs)
{
    const Point *a = first, *b = second;
    int batches = a->asked / *(int *)jobs - b->asked / *(int *)jobs;
    return batches != 0 ? batches : (a->sweep > b->sweep) - (a->sweep < b->sweep);
}

/* Low counts go first, so that a failure can call off the higher ones. */
static void measure_sweeps(Sweep *sweeps, size_t count, int jobs)
{
    g_autoptr(GArray) emulated = g_array_new(FALSE, FALSE, sizeof(Point));
    g_autoptr(GArray) host = g_array_new(FALSE, FALSE, sizeof(Point));
    for (int asked = 0; asked <= CAPACITY_LIMIT; asked++) {
        for (size_t i = 0; i < count; i++) {
            if (is_wanted(&sweeps[i], asked))
                g_array_append_vals(is_host(&sweeps[i]) ? host : emulated,
                                    &(Point){&sweeps[i], asked}, 1);
        }
    }
    g_array_sort_with_data(emulated, compare_turns, &jobs);
    progress_begin("counting cycles", emulated->len);
    parallel_for(emulated->len, jobs, measure_emulated, emulated);
    progress_end();
    progress_begin("timing the host", host->len);
    measure_host(host);
    progress_end();
    progress_begin("playing a minute near each slowdown point", count);
    parallel_for(count, jobs, find_slowdown, sweeps);
    progress_end();
}

/* Keeps rows in rising order of live bullets: a row replaces earlier ones with as many or more. */
static void finish_sweep(Sweep *sweep)
{
    Series *series = sweep->series;
    for (int asked = 0; asked <= sweep->last; asked++) {
        Row *row = sweep->rows[asked];
        while (row != NULL && series->rows->len > 0 &&
               series_last_row(series)->bullets >= row->bullets)
            g_ptr_array_remove_index(series->rows, series->rows->len - 1);
        if (row == NULL)
            continue;
        g_ptr_array_add(series->rows, row);
        if (!series_plays_minutes(series) && series_whole_play(series, row) == NULL) {
            WholePlay play = {asked, row->bullets, row->load.max, row->late_frames};
            g_array_append_val(series->plays, play);
        }
    }
    if (series->failure != NULL)
        g_ptr_array_set_size(series->rows, 0);
    g_mutex_clear(&sweep->lock);
    g_free(sweep->rows);
    g_free(sweep->listed);
}

static GPtrArray *series_of_plan(const Plan *plan, const Options *options)
{
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)series_free);
    guint subjects = plan->subjects->len;
    for (guint i = 0; i < options->scenarios->len * subjects; i++) {
        const Subject *subject = plan->subjects->pdata[i % subjects];
        const Scenario *scenario = options->scenarios->pdata[i / subjects];
        if (subject_suits(subject, scenario))
            g_ptr_array_add(all, series_new(subject, scenario));
    }
    return all;
}

GPtrArray *measure_plan(const Plan *plan, const Options *options, CountPolicy policy,
                        GError **error)
{
    g_autoptr(GPtrArray) all = series_of_plan(plan, options);
    g_autoptr(ScriptCache) cache = script_cache_new();
    g_autofree Sweep *sweeps = g_new0(Sweep, all->len);
    for (guint i = 0; i < all->len; i++) {
        Sweep *sweep = &sweeps[i];
        sweep->series = all->pdata[i];
        sweep->benchmark = (Benchmark){sweep->series->subject, sweep->series->scenario,
                                       options->seed, cache, options->jobs / (int)all->len};
        sweep->policy = policy;
        list_counts(sweep, options->bullets);
        sweep->rows = g_new0(Row *, sweep->last + 1);
        sweep->first_late = NEVER;
        sweep->first_failed = NEVER;
        g_mutex_init(&sweep->lock);
    }
    measure_sweeps(sweeps, all->len, options->jobs);
    const GError *trouble = NULL;
    for (guint i = 0; i < all->len; i++) {
        finish_sweep(&sweeps[i]);
        if (trouble == NULL && !error_is(sweeps[i].series->failure, ERROR_WRONG_CODE))
            trouble = sweeps[i].series->failure;
    }
    if (trouble == NULL)
        return g_steal_pointer(&all);
    g_propagate_error(error, g_error_copy(trouble));
    return NULL;
}
