#include "bench/watch/timeline.h"

bool wait_is_in(const Wait *wait, Range range)
{
    for (guint i = 0; i < wait->code.entries->len; i++) {
        if (range_holds(range, g_array_index(wait->code.entries, TracedInstruction, i).address))
            return true;
    }
    return false;
}

void wait_clear(Wait *wait)
{
    g_clear_pointer(&wait->code.entries, g_array_unref);
    g_clear_pointer(&wait->code.exits, g_array_unref);
}

Timeline timeline_new(const GArray *loops, const GArray *waits)
{
    return (Timeline){loops,
                      waits,
                      g_array_new(FALSE, FALSE, sizeof(Refresh)),
                      g_array_new(FALSE, FALSE, sizeof(Pass)),
                      g_array_new(FALSE, TRUE, sizeof(WaitUse)),
                      .idle_in = -1,
                      .left_at = -1,
                      .live = -1};
}

void timeline_clear(Timeline *timeline)
{
    g_clear_pointer(&timeline->refreshes, g_array_unref);
    g_clear_pointer(&timeline->passes, g_array_unref);
    g_clear_pointer(&timeline->wait_uses, g_array_unref);
}

/* A pass is known by the stretch in which its own thread did most: another may be all interrupt. */
static void end_stretch(Timeline *timeline)
{
    Pass *pass = timeline_last_pass(timeline);
    if (pass == NULL)
        return;
    int64_t start = timeline->released.start;
    int64_t own_start = timeline->left_at >= start ? timeline->left_at
                        : pass->mark >= start      ? pass->mark
                                                   : INT64_MAX;
    if (pass->mark >= start && g_array_index(timeline->loops, MainLoop, pass->loop).in_interrupt)
        own_start = start;
    if (timeline->idle_since - own_start > timeline->longest_own) {
        timeline->longest_own = timeline->idle_since - own_start;
        pass->stretch_start = start;
        pass->stretch_end = timeline->idle_since;
        pass->mid_work = (own_start + timeline->idle_since) / 2;
    }
    pass->live = timeline->live;
}

/* The blank may come on the very step into a wait, which then falls through. The game is still on
 * time if it goes on no later than it would have from within the wait. */
static bool came_with_blank(const Timeline *timeline, int64_t time, int64_t delay, int64_t reaction)
{
    const Pass *pass = timeline_last_pass(timeline);
    if (pass == NULL || delay == 0 || timeline->refreshes->len == 0 ||
        pass->mark >= timeline->interrupted_at ||
        time - timeline->interrupted_at > delay + reaction)
        return false;
    int64_t length = timeline->interrupted_at - timeline->released.start;
    return pass->waited && length > 0 &&
           (length + reaction) % timeline_last_refresh(timeline)->period <= 2 * reaction;
}

/* A stay too short to tell is a true wait if the game came from work, and an interrupt ended it. */
static void wake(Timeline *timeline, int64_t time, bool by_interrupt)
{
    int64_t length = time - timeline->idle_since;
    if (timeline->wait_uses->len < timeline->waits->len)
        g_array_set_size(timeline->wait_uses, timeline->waits->len);
    WaitUse *use = &g_array_index(timeline->wait_uses, WaitUse, timeline->idle_in);
    int64_t reaction = g_array_index(timeline->waits, Wait, timeline->idle_in).reaction;
    int64_t delay = use->least_delay;
    if (!by_interrupt && timeline->released.start == timeline->interrupted_at &&
        (delay == 0 || time - timeline->interrupted_at < delay))
        delay = time - timeline->interrupted_at;
    *use = (WaitUse){use->cycles + length, time, delay};
    Boundary before = timeline->so_far;
    timeline->so_far.idle_before += length;
    timeline->so_far.start = time;
    if (length > reaction || (by_interrupt && timeline->left_at >= timeline->released.start)) {
        end_stretch(timeline);
        timeline->released = timeline->so_far;
    } else if (!by_interrupt && before.start <= timeline->interrupted_at &&
               came_with_blank(timeline, time, delay, reaction)) {
        timeline->idle_since = timeline->interrupted_at;
        end_stretch(timeline);
        timeline->released = before;
        timeline->released.start = timeline->interrupted_at;
    } else {
        timeline->fell = timeline->so_far;
    }
    timeline->idle_in = -1;
}

/* A frame begins where the game was last let go. If it met no wait, it begins as long before its
 * mark as the frame before did. */
static Boundary start_of(const Timeline *timeline, int64_t mark, const MainLoop *loop)
{
    const Pass *last = timeline_last_pass(timeline);
    int64_t after = last != NULL ? last->mark : 0;
    if (timeline->released.start > after)
        return timeline->released;
    if (timeline->fell.start > after && !loop->in_interrupt)
        return timeline->fell;
    Boundary start = timeline->so_far;
    start.start = loop->in_interrupt ? timeline->interrupted_at : mark - timeline->lead;
    start.start = start.start > after && start.start >= timeline->so_far.start ? start.start : mark;
    return start;
}

static void begin_pass(Timeline *timeline, int64_t mark, int loop, int32_t live)
{
    Boundary start = start_of(timeline, mark, &g_array_index(timeline->loops, MainLoop, loop));
    bool waited = start.start == timeline->released.start;
    Pass *last = timeline_last_pass(timeline);
    if (last != NULL) {
        last->idle = start.idle_before;
        last->rests = start.rests_before;
        if (last->stretch_end == 0)
            last->live = timeline->fell.start > last->mark ? timeline->live : live;
    }
    timeline->so_far.idle_before -= start.idle_before;
    timeline->so_far.rests_before -= start.rests_before;
    timeline->lead = mark - start.start;
    timeline->longest_own = 0;
    Pass pass = {start.start, mark, .live = live, .loop = loop, .waited = waited};
    memcpy(pass.values, timeline->values, sizeof pass.values);
    g_array_append_val(timeline->passes, pass);
}

/* A wait that was never seen to turn looks like a main loop's first instruction, until it does. */
static bool is_part_of_wait(const Timeline *timeline, int loop)
{
    TracedInstruction mark = g_array_index(timeline->loops, MainLoop, loop).instruction;
    for (guint i = 0; i < timeline->waits->len; i++) {
        const GArray *entries = g_array_index(timeline->waits, Wait, i).code.entries;
        for (guint j = 0; entries != NULL && j < entries->len; j++) {
            TracedInstruction entry = g_array_index(entries, TracedInstruction, j);
            if (entry.address == mark.address && entry.code == mark.code)
                return true;
        }
    }
    return false;
}

void timeline_add(Timeline *timeline, const Observation *observation)
{
    const int64_t *values = observation->values;
    int64_t time = observation->time;
    bool is_idle = timeline->idle_in >= 0;
    if (observation->kind == SEEN_REFRESH) {
        Refresh refresh = {time, (int32_t)MAX(values[0], 1), (uint32_t)values[2], values[1] != 0};
        g_array_append_val(timeline->refreshes, refresh);
        timeline->so_far.rests_before += is_idle;
    } else if (observation->kind == SEEN_IDLE && !is_idle) {
        timeline->idle_in = (int)values[0];
        timeline->idle_since = time;
        timeline->live = (int32_t)MIN(values[1], INT32_MAX);
    } else if (observation->kind == SEEN_INTERRUPT || observation->kind == SEEN_LEAVE) {
        if (is_idle)
            wake(timeline, time, observation->kind == SEEN_INTERRUPT);
        if (observation->kind == SEEN_INTERRUPT)
            timeline->interrupted_at = time;
        else if (timeline->left_at < timeline->released.start)
            timeline->left_at = time;
    } else if (observation->kind == SEEN_VALUE) {
        timeline->values[values[0]] = (uint32_t)values[1];
    } else if (observation->kind == SEEN_PASS && !is_part_of_wait(timeline, (int)values[0])) {
        /* It may be the first instruction after the wait, and be told of before the way out. */
        if (is_idle)
            wake(timeline, time, false);
        begin_pass(timeline, time, (int)values[0], (int32_t)MIN(values[1], INT32_MAX));
    }
}

/* A wait may have been found only after its last use. */
static void keep_early_waits(GArray *uses, const GArray *early)
{
    g_array_set_size(uses, MAX(uses->len, early->len));
    for (guint i = 0; i < early->len; i++) {
        if (g_array_index(uses, WaitUse, i).cycles == 0)
            g_array_index(uses, WaitUse, i) = g_array_index(early, WaitUse, i);
    }
}

bool timeline_splice(Timeline *timeline, const Timeline *beginning)
{
    const Pass *joint = timeline_last_pass(beginning);
    for (guint i = timeline->passes->len; joint != NULL && i-- > 0;) {
        const Pass *pass = &g_array_index(timeline->passes, Pass, i);
        if (pass->start == joint->start && pass->mark == joint->mark && pass->loop == joint->loop) {
            g_array_remove_range(timeline->passes, 0, i);
            g_array_prepend_vals(timeline->passes, beginning->passes->data,
                                 beginning->passes->len - 1);
            keep_early_waits(timeline->wait_uses, beginning->wait_uses);
            return true;
        }
    }
    return false;
}
