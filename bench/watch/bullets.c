#include "bench/watch/bullets.h"

#include <math.h>

#include "support/statistics.h"

enum {
    SPAN = 4, /* games move their bullets by turns, so frames are taken this many at a time */
    LAGS = 5,
    SLOPES_MIN = 8,
    COUNTS_MIN = 4, /* fewer different counts may be as many different scenes */
    NEAR = 60,      /* the spans on each side of a late frame that are its own stretch of play */
};

/* The count explains a line's spread, or a frame's extra work, if it accounts for this share. */
#define EXPLAINED_SHARE 0.75
#define MARGIN_MAX 0.2 /* of a bullet's cost */

/* A frame and the few before it. */
typedef struct {
    guint frame;
    int live, peak_live; /* the most, and that of the heaviest frame */
    double mean_live, mean, peak, budget;
    bool is_late;
} Span;

static const GameFrame *frame_at(const GArray *frames, guint i)
{
    return &g_array_index(frames, GameFrame, i);
}

int slowest_late_pace(const GArray *frames)
{
    int pace = 0;
    for (guint i = 0; i < frames->len; i++)
        pace = MAX(pace, frame_at(frames, i)->is_late ? frame_at(frames, i)->pace : 0);
    return pace > 0 ? pace : PACE_MAX;
}

/* Spans with no bullet are left out, since menus and cut scenes are among them. */
static GArray *spans_of(const GArray *frames, bool keeps_empty)
{
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    int slowest = slowest_late_pace(frames);
    for (guint i = SPAN - 1; i < frames->len; i++) {
        Span span = {i, .budget = (double)frame_at(frames, i)->budget};
        bool is_wanted = true;
        for (const GameFrame *one = frame_at(frames, i + 1 - SPAN); one <= frame_at(frames, i);
             one++) {
            is_wanted &= (one->live > 0 || keeps_empty) && one->pace <= slowest;
            span.live = MAX(span.live, one->live);
            span.mean_live += (double)one->live / SPAN;
            span.mean += (double)one->busy / SPAN;
            span.peak_live = (double)one->busy >= span.peak ? one->live : span.peak_live;
            span.peak = fmax(span.peak, (double)one->busy);
            span.is_late |= one->is_late;
        }
        if (is_wanted)
            g_array_append_val(spans, span);
    }
    return spans;
}

/* The cycles that a bullet adds to the mean frame, or to the heaviest of a span. It is the median
 * over pairs of spans within a second of each other, both late or both not. A line through the
 * whole play would charge the bullets for the boss that came with them. */
static bool find_slope(const GArray *spans, bool of_peaks, Estimate *slope)
{
    g_autoptr(GArray) slopes = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    const Span *all = (const Span *)spans->data;
    for (guint i = 0; i < spans->len; i += SPAN) {
        for (guint j = i + TURNS; j < spans->len && j <= i + TURNS * LAGS; j += TURNS) {
            const Span *from = &all[i], *to = &all[j];
            double more =
                of_peaks ? to->peak_live - from->peak_live : to->mean_live - from->mean_live;
            if (fabs(more) < 1 || to->is_late != from->is_late || to->frame - from->frame != j - i)
                continue;
            double each = (of_peaks ? to->peak - from->peak : to->mean - from->mean) / more;
            g_array_append_val(slopes, each);
            g_hash_table_add(counts, GINT_TO_POINTER(to->live));
        }
    }
    if (slopes->len < SLOPES_MIN || g_hash_table_size(counts) < COUNTS_MIN)
        return false;
    *slope = median_of((double *)slopes->data, slopes->len);
    return true;
}

/* Running sums over the spans that were on time: the one at i is of those before span i. */
typedef struct {
    double count, live, peak;
} Sum;

static Sum *on_time_sums(const GArray *spans)
{
    Sum *sums = g_new0(Sum, spans->len + 1);
    for (guint i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        sums[i + 1] = span->is_late ? sums[i]
                                    : (Sum){sums[i].count + 1, sums[i].live + span->peak_live,
                                            sums[i].peak + span->peak};
    }
    return sums;
}

/* A late frame also pays for an extra interrupt, so those are fitted only for want of others. */
static void fit_line(const GArray *spans, bool with_late, Bullets *bullets)
{
    Estimate slope;
    if (!find_slope(spans, false, &slope))
        return;
    double count = 0, sum = 0, squares = 0, rest = 0, rest_squares = 0;
    bullets->fitted_fewest = bullets->most;
    for (guint i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        if (span->is_late && !with_late)
            continue;
        double base = span->mean - slope.median * span->mean_live;
        count++;
        sum += span->mean;
        squares += span->mean * span->mean;
        rest += base;
        rest_squares += base * base;
        bullets->fitted_fewest = MIN(bullets->fitted_fewest, span->live);
        bullets->fitted_most = MAX(bullets->fitted_most, span->live);
    }
    bullets->per_bullet = slope.median;
    bullets->margin = (slope.high - slope.low) / 2;
    bullets->base = rest / count;
    bullets->r_squared =
        1 - fmax(rest_squares - rest * rest / count, 0) / fmax(squares - sum * sum / count, 1);
    bullets->has_line = bullets->r_squared >= EXPLAINED_SHARE && bullets->base >= -slope.median &&
                        bullets->margin < MARGIN_MAX * slope.median;
}

/* Slowdown begins with the heavy frames, so their line is raised to clear 99 in 100. */
static void extrapolate(const GArray *spans, double slope, Bullets *bullets)
{
    g_autofree double *over = g_new(double, spans->len);
    for (guint i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        over[i] = span->peak - slope * span->peak_live - span->budget;
    }
    int safe = MAX((int)floor(-figure_of(over, spans->len).p99 / slope), bullets->most);
    bullets->point = (Slowdown){safe, safe + 1};
    bullets->is_extrapolated = true;
}

/* Whether the frame's extra bullets are a share of its extra work, or enough alone to make it
 * late, beside the mean of some spans that were on time. */
static bool is_explained(const GameFrame *frame, double slope, double share, Sum from, Sum to)
{
    double count = to.count - from.count;
    if (count == 0 || slope <= 0)
        return false;
    double live = (to.live - from.live) / count, peak = (to.peak - from.peak) / count;
    double added = slope * (frame->live - live);
    return added > 0 && peak < (double)frame->budget &&
           added >= fmin(share * ((double)frame->busy - peak), (double)frame->budget - peak);
}

/* Counts the late frames that a slope explains, beside their own stretch of play or the whole, and
 * finds the fewest bullets in any. */
static guint count_explained(const GArray *frames, const GArray *spans, const Sum *sums,
                             double slope, double share, int *fewest)
{
    guint explained = 0, at = 0, first = 0, last = 0;
    *fewest = G_MAXINT;
    for (guint i = 0; i < frames->len; i++) {
        const GameFrame *frame = frame_at(frames, i);
        while (at < spans->len && g_array_index(spans, Span, at).frame < i)
            at++;
        while (sums[at].count - sums[first].count > NEAR)
            first++;
        while (last < spans->len && sums[last].count - sums[at].count < NEAR)
            last++;
        if (frame->is_late && (is_explained(frame, slope, share, sums[first], sums[last]) ||
                               is_explained(frame, slope, share, sums[0], sums[spans->len]))) {
            explained++;
            *fewest = MIN(*fewest, frame->live);
        }
    }
    return explained;
}

static int by_count(gconstpointer a, gconstpointer b)
{
    return ((const Span *)a)->live - ((const Span *)b)->live;
}

/* Finds the count that best divides late spans from the others. Returns the count that three in
 * four of the others did not pass. */
static int divide_by_count(const GArray *frames, Bullets *bullets)
{
    g_autoptr(GArray) spans = spans_of(frames, true);
    g_array_sort(spans, by_count);
    const Span *all = (const Span *)spans->data;
    int lead = 0, best_lead = 0, on_time = 0, usual = 0;
    for (guint i = spans->len; i-- > 0;) {
        lead += all[i].is_late ? 1 : -1;
        on_time += !all[i].is_late && all[i].live > 0;
        if (lead > best_lead && (i == 0 || all[i - 1].live != all[i].live)) {
            best_lead = lead;
            bullets->mostly_late = all[i].live;
        }
    }
    for (guint i = 0, seen = 0; i < spans->len && 4 * seen < 3 * (guint)on_time; i++) {
        seen += !all[i].is_late && all[i].live > 0;
        usual = all[i].live;
    }
    return usual;
}

static guint count_late(const GArray *frames, int fewest)
{
    guint late = 0;
    for (guint i = 0; i < frames->len; i++)
        late += frame_at(frames, i)->is_late && frame_at(frames, i)->live >= fewest;
    return late;
}

static void blame_bullets(Bullets *bullets, const GArray *frames, int from, guint explained)
{
    bullets->cause = CAUSE_BULLETS;
    bullets->explained = explained;
    bullets->point.late = from;
    bullets->mostly_late = bullets->mostly_late < 0 ? -1 : MAX(bullets->mostly_late, from);
    for (guint i = 0; i < frames->len; i++) {
        if (frame_at(frames, i)->live < from && !frame_at(frames, i)->is_late)
            bullets->point.safe = MAX(bullets->point.safe, frame_at(frames, i)->live);
    }
}

/* Whether most spans would be late with no bullet at all. */
static bool is_late_when_empty(const GArray *spans, double slope)
{
    guint late = 0;
    for (guint i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        late += span->peak - slope * span->peak_live > span->budget;
    }
    return 2 * late > spans->len;
}

/* Whether the bullets are half of the extra work must be the same at both ends of the slope's
 * interval. `slope` may be NULL. */
static void find_cause(const GArray *frames, const GArray *spans, const Sum *sums,
                       const Estimate *slope, Bullets *bullets)
{
    guint half = count_late(frames, -1) / 2;
    int from, usual = divide_by_count(frames, bullets);
    bool has_on_time = sums[spans->len].count > 0;
    if (bullets->most < 0) {
        bullets->cause = CAUSE_NO_COUNT;
    } else if (bullets->fewest == bullets->most) {
        bullets->cause = CAUSE_STEADY_COUNT;
    } else if (slope != NULL && !has_on_time) {
        bullets->cause = is_late_when_empty(spans, slope->high) ? CAUSE_OTHER : CAUSE_ALWAYS_LATE;
    } else if (slope != NULL &&
               count_explained(frames, spans, sums, slope->low, 0.5, &from) > half) {
        guint explained =
            count_explained(frames, spans, sums, slope->median, EXPLAINED_SHARE, &from);
        if (explained > half)
            blame_bullets(bullets, frames, from, explained);
        else
            bullets->cause = CAUSE_PARTLY;
    } else if (slope != NULL) {
        guint most = count_explained(frames, spans, sums, slope->high, 0.5, &from);
        bullets->cause = most > half ? CAUSE_IN_DOUBT : CAUSE_OTHER;
    } else if (count_late(frames, -1) == frames->len) {
        bullets->cause = CAUSE_ALWAYS_LATE;
    } else {
        bullets->cause = count_late(frames, usual + 1) > half ? CAUSE_IN_DOUBT : CAUSE_OTHER;
    }
}

Bullets bullets_of(const GArray *frames, bool has_load)
{
    Bullets bullets = {.fewest = G_MAXINT, .most = -1, .point = {-1, -1}, .mostly_late = -1};
    bool never_waits = true;
    for (guint i = 0; i < frames->len; i++) {
        bullets.fewest = MIN(bullets.fewest, frame_at(frames, i)->live);
        bullets.most = MAX(bullets.most, frame_at(frames, i)->live);
        never_waits &= frame_at(frames, i)->pace == 0;
    }
    g_autoptr(GArray) spans = spans_of(frames, false);
    g_autofree Sum *sums = on_time_sums(spans);
    if (has_load || never_waits)
        fit_line(spans, sums[spans->len].count < TURNS, &bullets);
    Estimate slope;
    bool has_slope = has_load && find_slope(spans, true, &slope);
    if (count_late(frames, -1) > 0)
        find_cause(frames, spans, sums, has_slope ? &slope : NULL, &bullets);
    else if (has_slope && bullets.has_line && slope.median >= 1)
        extrapolate(spans, slope.median, &bullets);
    else if (!never_waits)
        bullets.point.safe = bullets.most;
    return bullets;
}

void bullets_settle(Bullets *bullets, const GArray *frames, double with_count, double beyond_count)
{
    guint crowded = count_late(frames, bullets->mostly_late);
    Cause traced = beyond_count > 0.5              ? CAUSE_OTHER
                   : with_count >= EXPLAINED_SHARE ? CAUSE_BULLETS
                                                   : bullets->cause;
    if (cause_is_settled(bullets->cause) && traced != bullets->cause) {
        bullets->cause = CAUSE_DISPUTED;
        bullets->point = (Slowdown){-1, -1};
    } else if (bullets->cause == CAUSE_IN_DOUBT && traced != CAUSE_BULLETS) {
        bullets->cause = traced;
    } else if (bullets->cause == CAUSE_IN_DOUBT && bullets->mostly_late > 0 &&
               crowded > count_late(frames, -1) / 2) {
        blame_bullets(bullets, frames, bullets->mostly_late, crowded);
    }
}
