#include "bench/watch/choices.h"

enum { TRACED_REFRESHES = 20, TRACED_MIN = 2, WORST_SHOWN = 3, NEAR = 60 };

/* Of frames with the same load, the last is the worst. */
static int by_load(gconstpointer a, gconstpointer b)
{
    const GameFrame *first = *(GameFrame *const *)a, *second = *(GameFrame *const *)b;
    double more = frame_load(first) - frame_load(second);
    return more != 0 ? (more > 0) - (more < 0) : (first > second) - (first < second);
}

/* The late frames, or the others, that have from `fewest` to `most` bullets. */
typedef struct {
    bool is_late;
    int fewest, most;
    bool is_in_turn; /* with a late frame nearby, in a game that moves its bullets by turns */
} Kind;

static bool is_of(const GameFrame *frame, Kind kind)
{
    return frame->is_late == kind.is_late && frame->live >= kind.fewest && frame->live <= kind.most;
}

static GPtrArray *frames_of_kind(const GArray *frames, Kind kind)
{
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < frames->len; i++) {
        if (is_of(&g_array_index(frames, GameFrame, i), kind))
            g_ptr_array_add(found, &g_array_index(frames, GameFrame, i));
    }
    return found;
}

/* The ordinary frames nearest to each late one, on both sides, with no time left out between. */
static GPtrArray *frames_beside(const GArray *frames, Kind late, Kind ordinary)
{
    GPtrArray *found = g_ptr_array_new();
    g_autofree bool *is_found = g_new0(bool, frames->len);
    int slowest = slowest_late_pace(frames);
    for (int backwards = 0; backwards < 2; backwards++) {
        const GameFrame *last = NULL;
        for (guint step = 0, left = 0, turns = 0; step < frames->len; step++) {
            guint i = backwards ? frames->len - 1 - step : step;
            GameFrame *frame = &g_array_index(frames, GameFrame, i);
            if (last != NULL && last->end != frame->start && frame->end != last->start)
                left = 0;
            last = frame;
            if (is_of(frame, late)) {
                turns = (left > 0 ? turns : 0) | 1U << i % TURNS;
                left = NEAR;
            } else if (left > 0 && is_of(frame, ordinary) && frame->pace <= slowest &&
                       (!ordinary.is_in_turn || (turns >> i % TURNS & 1))) {
                left--;
                if (!is_found[i])
                    g_ptr_array_add(found, frame);
                is_found[i] = true;
            }
        }
    }
    return found;
}

/* If the bullets may be the cause, frames with clearly fewer show best what they cost. If not,
 * frames with as many show best what is. Frames with none, and those far lighter than their
 * fellows, may be a menu's. */
static GPtrArray *ordinary_frames(const GArray *frames, Cause cause, Kind kind,
                                  const GPtrArray *late)
{
    double live = 0;
    guint empty = 0;
    int fewest = G_MAXINT;
    for (guint i = 0; i < late->len; i++) {
        const GameFrame *frame = late->pdata[i];
        live += frame->live / (double)late->len;
        empty += frame->live <= 0;
        fewest = MIN(fewest, frame->live);
    }
    bool are_suspected = cause == CAUSE_BULLETS || cause == CAUSE_IN_DOUBT;
    int least = 2 * empty > late->len ? -1 : 1;
    const Kind kinds[] = {{false, 1, are_suspected ? (int)(live * 3 / 4) : 0, true},
                          {false, are_suspected ? 1 : MAX(fewest, least), G_MAXINT, are_suspected},
                          {false, least, G_MAXINT, false},
                          {false, -1, G_MAXINT, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(GPtrArray) found = late->len == 0 ? frames_of_kind(frames, kinds[i])
                                                    : frames_beside(frames, kind, kinds[i]);
        g_ptr_array_sort(found, by_load);
        guint light = 0;
        while (late->len > 0 && light < found->len &&
               2 * frame_load(found->pdata[light]) < frame_load(found->pdata[found->len * 3 / 4]))
            light++;
        if (found->len > 0)
            return g_ptr_array_remove_range(g_steal_pointer(&found), 0, light);
    }
    return frames_of_kind(frames, (Kind){false, -1, .most = G_MAXINT});
}

/* One from the middle of each equal slice of the frames by load, so that they average as all do. */
static void choose_evenly(GPtrArray *kind, int wanted, unsigned groups, const GameFrame *first,
                          guint8 *chosen)
{
    g_ptr_array_sort(kind, by_load);
    double refreshes = 0;
    for (guint i = 0; i < kind->len; i++) {
        const GameFrame *frame = kind->pdata[i];
        refreshes += MAX(1, (double)frame->busy / frame->period);
    }
    guint affordable = (guint)MAX(TRACED_MIN, TRACED_REFRESHES * kind->len / MAX(refreshes, 1));
    size_t count = MIN(wanted > 0 ? (guint)wanted : affordable, kind->len);
    for (size_t i = 0; i < count; i++)
        chosen[(GameFrame *)kind->pdata[(2 * i + 1) * kind->len / (2 * count)] - first] |= groups;
}

guint8 *choose_frames(const GArray *frames, const Bullets *bullets, int wanted)
{
    const GameFrame *first = (const GameFrame *)frames->data;
    guint8 *chosen = g_new0(guint8, frames->len);
    Kind kind = {true, bullets->cause == CAUSE_BULLETS ? bullets->point.late : -1,
                 .most = G_MAXINT};
    g_autoptr(GPtrArray) late = frames_of_kind(frames, kind);
    g_autoptr(GPtrArray) ordinary = ordinary_frames(frames, bullets->cause, kind, late);
    choose_evenly(late, wanted, 1U << GROUP_LATE | 1U << GROUP_CALLGRIND, first, chosen);
    choose_evenly(ordinary, wanted, 1U << GROUP_ORDINARY | (late->len == 0) << GROUP_CALLGRIND,
                  first, chosen);
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (guint i = 0; i < frames->len; i++)
        g_ptr_array_add(all, &g_array_index(frames, GameFrame, i));
    g_ptr_array_sort(all, by_load);
    for (guint i = 1; i <= MIN(WORST_SHOWN, all->len); i++) {
        const GameFrame *frame = all->pdata[all->len - i];
        if (i == 1 || frame_refreshes(frame) <= TRACED_REFRESHES)
            chosen[frame - first] |= 1U << GROUP_PERFETTO | (i == 1) << GROUP_WORST;
    }
    return chosen;
}
