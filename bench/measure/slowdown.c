#include "bench/measure/slowdown.h"

#include <math.h>

#include "support/parallel.h"
#include "targets/toolchains/compile/build.h"

enum {
    CONFIRMATIONS_MAX = 16, /* counts in a row that must hold, where the worst frame is a spike */
    CAPACITY_STEP = 16,
};

#define SPIKE_MARGIN 1.5

char *slowdown_text(Slowdown slowdown)
{
    if (slowdown.late < 0)
        return g_strdup_printf("%d+", slowdown.safe);
    if (slowdown.late == 0)
        return g_strdup("always");
    if (slowdown.safe < 0)
        return g_strdup_printf("<%d", slowdown.late);
    if (slowdown.late > slowdown.safe + 1)
        return g_strdup_printf("%d..%d", slowdown.safe, slowdown.late - 1);
    return g_strdup_printf("%d", slowdown.safe);
}

void finding_clear(Finding *finding)
{
    g_clear_pointer(&finding->late_row, row_free);
}

const WholePlay *whole_play_at(const GArray *plays, int asked)
{
    for (guint i = 0; i < plays->len; i++) {
        if (g_array_index(plays, WholePlay, i).asked == asked)
            return &g_array_index(plays, WholePlay, i);
    }
    return NULL;
}

typedef struct {
    const Benchmark *benchmark;
    const int *counts;
    int late;      /* the lowest index that is known to be late, or the number of counts */
    Row *late_row; /* its play; NULL if the caller only said that it is late */
    Row **held;    /* for each index, the minute that had no late frame */
    Row **ahead;   /* for each index, a minute that was played before the search came to it */
    double spike;  /* the most that a minute's worst load has stood above its 99th percentile */
    GArray *plays; /* of WholePlay */
} Search;

static void note_late(Search *search, int index, Row *row)
{
    g_clear_pointer(&search->late_row, row_free);
    search->late_row = row;
    search->late = index;
}

/* The scenario's own frames are the start of the minute, so they rule counts out cheaply. */
static bool bisect(Search *search, int on_time, GError **error)
{
    while (on_time < search->late) {
        int middle = on_time + (search->late - on_time) / 2;
        Row *row = benchmark_play(search->benchmark, search->counts[middle], error);
        if (row == NULL)
            return false;
        if (row->late_frames > 0) {
            note_late(search, middle, row);
        } else {
            on_time = middle + 1;
            row_free(row);
        }
    }
    return true;
}

/* A count can pass its minute by luck, if the slow frames are rare. So lower counts are played too,
 * down to one that could take a larger spike than any seen. Returns the index to play next, or -1
 * if the point is confirmed. */
static int next_to_confirm(const Search *search)
{
    for (int index = search->late - 1; index >= 0; index--) {
        if (search->counts[search->late - 1] - search->counts[index] >= CONFIRMATIONS_MAX)
            break;
        const Row *row = search->held[index];
        if (row == NULL)
            return index;
        if (row->load.p99 + SPIKE_MARGIN * search->spike <= 1)
            break;
    }
    return -1;
}

/* Load is about in proportion to the count, which says how far to step back from a late one. */
static int step_back(const Search *search, double load)
{
    double count = search->counts[search->late] / load;
    int index = search->late - 1;
    while (index > 0 && search->counts[index - 1] >= count - 1)
        index--;
    return index;
}

static void note_whole_play(const Search *search, const Row *row)
{
    WholePlay play = {row->asked, row->bullets, row->load.max, row->late_frames};
    g_array_append_val(search->plays, play);
}

/* For a count that is past the point, and so can tell the search nothing. */
static bool play_for_its_load(const Search *search, int asked, GError **error)
{
    if (whole_play_at(search->plays, asked) != NULL)
        return true;
    Row *row = benchmark_play_minute(search->benchmark, asked, WITHOUT_HIDDEN, error);
    if (row == NULL)
        return false;
    note_whole_play(search, row);
    row_free(row);
    return true;
}

static const Row *play_minute(Search *search, int index, PlayDetail detail, GError **error)
{
    Row *row = g_steal_pointer(&search->ahead[index]);
    if (row == NULL)
        row = benchmark_play_minute(search->benchmark, search->counts[index], detail, error);
    if (row == NULL)
        return NULL;
    note_whole_play(search, row);
    search->spike = fmax(search->spike, row->load.max - row->load.p99);
    if (row->late_frames > 0)
        note_late(search, index, row);
    else
        search->held[index] = row;
    return row;
}

/* These come first, so that the point lies below any of them that is late. */
static bool play_shown(Search *search, const GArray *shown, GError **error)
{
    int index = 0;
    for (guint i = 0; shown != NULL && i < shown->len; i++) {
        int asked = g_array_index(shown, int, i);
        while (index < search->late && search->counts[index] < asked)
            index++;
        PlayDetail detail = index == search->late - 1 ? WITH_HIDDEN : WITHOUT_HIDDEN;
        if (index < search->late ? play_minute(search, index, detail, error) == NULL
                                 : !play_for_its_load(search, asked, error))
            return false;
    }
    return true;
}

typedef struct {
    const Search *search;
    int top; /* the index of the highest count */
    PlayDetail detail;
} Descent;

/* A failure is dropped here, and met again if the search comes to that count. */
static void play_step_down(size_t steps, void *context)
{
    const Descent *descent = context;
    const Search *search = descent->search;
    int index = descent->top - (int)steps;
    g_autoptr(GError) failure = NULL;
    if (search->held[index] == NULL && search->ahead[index] == NULL)
        search->ahead[index] = benchmark_play_minute(search->benchmark, search->counts[index],
                                                     descent->detail, &failure);
}

/* The search mostly steps down by one, so idle threads play the counts just below this one. It
 * still takes them in its own order, and finds the same point with any number of threads. */
static void play_ahead(const Search *search, int index, PlayDetail detail)
{
    int threads = MIN(search->benchmark->threads, MIN(index + 1, CONFIRMATIONS_MAX));
    if (threads > 1 && search->ahead[index] == NULL)
        parallel_for(threads, threads, play_step_down, &(Descent){search, index, detail});
}

static bool play_minutes(Search *search, GError **error)
{
    for (int index = next_to_confirm(search); index >= 0;) {
        /* The point cannot lie just below a count that has held. */
        bool may_be_point = index + 1 == search->late || search->held[index + 1] == NULL;
        PlayDetail detail = may_be_point ? WITH_HIDDEN : WITHOUT_HIDDEN;
        play_ahead(search, index, detail);
        const Row *row = play_minute(search, index, detail, error);
        if (row == NULL)
            return false;
        index = row->late_frames > 0 ? step_back(search, row->load.max) : index;
        while (index >= 0 && index < search->late && search->held[index] != NULL)
            index++;
        index = index < search->late ? index : next_to_confirm(search);
    }
    return true;
}

/* The point may turn out to lie at a count that was played only for its load. */
static bool count_hidden_at_point(const Search *search, GError **error)
{
    Row *safe = search->late > 0 ? search->held[search->late - 1] : NULL;
    if (safe == NULL || safe->hidden.is_known || !subject_has_hidden(search->benchmark->subject))
        return true;
    Row *again = benchmark_play_minute(search->benchmark, safe->asked, WITH_HIDDEN, error);
    if (again == NULL)
        return false;
    safe->hidden = again->hidden;
    row_free(again);
    return true;
}

/* Two values of --bullets may give as many live bullets, so `safe` is kept below `late`. */
static void conclude(const Search *search, Finding *finding)
{
    const Row *safe = search->late > 0 ? search->held[search->late - 1] : NULL;
    const Row *late = finding->late_row = search->late_row;
    finding->point =
        (Slowdown){safe != NULL ? safe->bullets : -1, late != NULL ? late->bullets : -1};
    finding->safe_load = safe != NULL ? safe->load.max : 0;
    finding->hidden = safe != NULL ? safe->hidden : (Hidden){0};
    if (late != NULL)
        finding->point.safe = MIN(finding->point.safe, late->bullets - 1);
}

bool slowdown_find(const Benchmark *benchmark, Candidates candidates, Finding *finding,
                   GArray *plays, GError **error)
{
    const GArray *counts = candidates.counts;
    g_autofree Row **held = g_new0(Row *, counts->len);
    g_autofree Row **ahead = g_new0(Row *, counts->len);
    Search search = {benchmark,
                     (const int *)counts->data,
                     (int)candidates.late_from,
                     .held = held,
                     .ahead = ahead,
                     .plays = plays};
    *finding = (Finding){0};
    bool played = play_shown(&search, candidates.shown, error) &&
                  bisect(&search, (int)candidates.on_time, error) && play_minutes(&search, error) &&
                  count_hidden_at_point(&search, error);
    if (played && search.late_row == NULL && search.late < (int)counts->len) {
        search.late_row = benchmark_play(benchmark, search.counts[search.late], error);
        played = search.late_row != NULL;
    }
    if (played && search.late_row != NULL && candidates.shown != NULL)
        played = play_for_its_load(&search, search.late_row->asked, error);
    conclude(&search, finding);
    for (guint i = 0; i < counts->len; i++) {
        g_clear_pointer(&held[i], row_free);
        g_clear_pointer(&ahead[i], row_free);
    }
    return played;
}

static int capacity_for(double bullets)
{
    int steps = (int)fmin(bullets / CAPACITY_STEP, CAPACITY_LIMIT) + 1;
    return MIN(steps * CAPACITY_STEP, CAPACITY_LIMIT);
}

/* A little more than the load predicts. */
static int capacity_to_try(const Subject *subject, int capacity, double load)
{
    double idle = machine_load_of(subject->machine, 0, (Sprites){0}, 0).mean;
    return capacity_for(1.04 * capacity * (1 - idle) / fmax(load - idle, 1e-3));
}

/* The largest that fits, up to `wanted`. NULL with no error if none above `capacity` does. */
static Subject *build_larger(const Subject *subject, int capacity, int wanted, GError **error)
{
    g_autoptr(Subject) largest = NULL;
    for (int too_many = wanted + 1; wanted > capacity && wanted < too_many;) {
        g_autoptr(GError) cause = NULL;
        Subject *larger = subject_resized(subject, wanted, &cause);
        if (larger != NULL) {
            g_clear_pointer(&largest, subject_free);
            largest = larger;
            capacity = wanted;
        } else if (error_is(cause, ERROR_TOO_LARGE)) {
            too_many = wanted;
        } else {
            g_propagate_error(error, g_steal_pointer(&cause));
            return NULL;
        }
        wanted = (capacity + too_many) / 2 / CAPACITY_STEP * CAPACITY_STEP;
    }
    return g_steal_pointer(&largest);
}

/* Replaces the finding with one from a build of more than `capacity` slots, if that gets further.
 * The extra slots may cost more than they give, or the scenario may never fill them. */
static bool improve(const Benchmark *benchmark, int capacity, int wanted, Finding *finding,
                    GError **error)
{
    Subject *larger = build_larger(benchmark->subject, capacity, wanted, error);
    if (larger == NULL)
        return false;
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(int));
    for (int count = 0; count <= larger->rules.capacity; count++)
        g_array_append_val(counts, count);
    g_autoptr(GArray) plays = g_array_new(FALSE, FALSE, sizeof(WholePlay));
    Finding next;
    Benchmark resized = {larger, benchmark->scenario, benchmark->seed,
                         .threads = benchmark->threads};
    bool is_better = slowdown_find(&resized, (Candidates){counts, capacity, counts->len, NULL},
                                   &next, plays, error) &&
                     next.point.safe >= finding->point.safe + (next.point.late < 0);
    next.capacity = larger->rules.capacity;
    subject_free(larger);
    finding_clear(is_better ? finding : &next);
    if (is_better)
        *finding = next;
    return is_better;
}

/* Whether a pool would spend a share of the frame that matters on visiting these empty slots. */
static bool pays_for_slots(const Benchmark *benchmark, int slots, GError **error)
{
    Row *empty = benchmark_play(benchmark, 0, error);
    double cycles =
        empty != NULL ? empty->frame.mean * slots / benchmark->subject->rules.capacity : 0;
    g_clear_pointer(&empty, row_free);
    return cycles > machine_cycles_per_frame(benchmark->subject->machine) / 100;
}

bool slowdown_find_larger(const Benchmark *benchmark, Finding *finding, GError **error)
{
    const int first = benchmark->subject->rules.capacity;
    bool has_room = true;
    for (int capacity = first; has_room && finding->point.late < 0; capacity = finding->capacity) {
        int wanted = capacity_to_try(benchmark->subject, capacity, finding->safe_load);
        has_room =
            improve(benchmark, capacity, wanted, finding, error) && finding->capacity == wanted;
    }
    if (*error == NULL && finding->capacity > 0 && finding->late_row != NULL) {
        int needed = capacity_for(1.04 * finding->late_row->asked);
        if (pays_for_slots(benchmark, finding->capacity - needed, error))
            improve(benchmark, first, needed, finding, error);
    }
    return *error == NULL;
}
