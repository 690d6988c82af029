/* A frame of one refresh is on time. Any other is in doubt, and its pace is its length with a CPU
 * four times as fast. Frames that look alike share the answer, so not all are played again. */
#include "bench/watch/pace.h"

#include <math.h>

#include "bench/watch/inspection.h"

enum { SLOWEST = 28, SPARE_REPLAYS = 8, TRIES = 3 };

static int whole_refreshes(const GameFrame *frame)
{
    return (int)MAX(lround(frame_refreshes(frame)), 1);
}

static bool look_alike(const GameFrame *a, const GameFrame *b)
{
    return a->loop == b->loop && whole_refreshes(a) == whole_refreshes(b) &&
           (whole_refreshes(a) > frame_reach(a)) == (whole_refreshes(b) > frame_reach(b));
}

/* The last saved state from which the frame is seen to begin. */
static int state_before(const Replayer *replayer, const GameFrame *frame)
{
    int low = 0, high = ((int)replayer->refreshes->len - 1) / replayer->state_refreshes;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        int64_t time =
            g_array_index(replayer->refreshes, Refresh, middle * replayer->state_refreshes).time;
        if (time < frame->start - frame->period)
            low = middle;
        else
            high = middle - 1;
    }
    return low * replayer->state_refreshes;
}

/* Plays from the state before a frame to the end of the last frame that has the same state. `first`
 * becomes the first frame that it passed. */
static GArray *replay_around(GArray *frames, guint *first, const Replayer *replayer, int percent,
                             int64_t hold, GError **error)
{
    const GameFrame *frame = (const GameFrame *)frames->data;
    int64_t hold_at = MAX(frame[*first].mid_work, frame[*first].start);
    int state = state_before(replayer, &frame[*first]);
    int64_t time = g_array_index(replayer->refreshes, Refresh, state).time;
    guint last = *first;
    while (last + 1 < frames->len && state_before(replayer, &frame[last + 1]) == state)
        last++;
    while (*first > 0 && frame[*first - 1].mark > time)
        --*first;
    /* On a slower CPU, what comes before the frame may take that much longer. */
    int refreshes =
        (int)((frame[last].end + hold - time) * 100 / MIN(percent, 100) / frame[last].period) + 2;
    return replayer->replay(replayer->context,
                            (Rewind){state, refreshes, percent, false, hold_at, hold}, error);
}

/* What is known of a frame's pace: it is from `least` to `most`, which are 0 while nothing is. */
typedef struct {
    int least, most;
    bool was_replayed;
} Bounds;

/* Work that lasts into several refreshes may have been allowed them, or may have been late. */
static Bounds bounds_of(const GameFrame *frame)
{
    int length = whole_refreshes(frame);
    return (Bounds){MAX(length - frame_reach(frame) + 1, 1), length, false};
}

static bool follows_gap(const GameFrame *frames, guint place)
{
    return place > 0 && frames[place - 1].end != frames[place].start;
}

/* A faster CPU may reach a wait in time for the very refresh that ended the last one. The frame is
 * then shorter than the game's others, and by more than its work accounts for. */
static bool wins_race(const GameFrame *played, const GameFrame *fast, const GameFrame *next_fast)
{
    return whole_refreshes(fast) < bounds_of(played).least && next_fast->loop == fast->loop &&
           whole_refreshes(next_fast) == whole_refreshes(played);
}

/* The Nth frame of the replay is the Nth of the play, for as long as both keep to the same loops.
 * They may leave out different frames at a gap, so after one they are brought into step again. */
static bool replay_fast(GArray *frames, Bounds *bounds, guint place, const Replayer *replayer,
                        GError **error)
{
    g_autoptr(GArray) replay = replay_around(frames, &place, replayer, FAST_PERCENT, 0, error);
    if (replay == NULL)
        return false;
    const GameFrame *played = (const GameFrame *)frames->data;
    const GameFrame *fast = (const GameFrame *)replay->data;
    for (guint i = 0; i < replay->len && place < frames->len; i++, place++) {
        while (i > 0 && i < replay->len && follows_gap(played, place) && !follows_gap(fast, i))
            i++;
        if (i == replay->len || fast[i].loop != played[place].loop)
            break;
        if (bounds[place].most > 0 || !fast[i].starts_waited || !fast[i].ends_waited)
            continue;
        bool has_raced = i + 1 < replay->len && wins_race(&played[place], &fast[i], &fast[i + 1]);
        const GameFrame *meant = &fast[i + has_raced];
        bounds[place] = bounds_of(meant);
        bounds[place].was_replayed = true;
        if (whole_refreshes(meant) >= whole_refreshes(&played[place]))
            bounds[place].least = bounds[place].most;
    }
    return true;
}

/* Of the nearest frame that way which looks the same and has been played again, or none. */
static Bounds nearest_alike(const GArray *frames, const Bounds *bounds, guint place, int way)
{
    const GameFrame *frame = (const GameFrame *)frames->data;
    for (guint i = place + (guint)way; i < frames->len; i += (guint)way) {
        if (bounds[i].was_replayed && look_alike(&frame[i], &frame[place]))
            return (Bounds){bounds[i].least, bounds[i].most, false};
    }
    return (Bounds){0};
}

/* Some replays are spread over the frames in doubt. After that, a frame gets one only if none like
 * it has had one, or if those on either side of it disagree. */
static bool settle_doubts(GArray *frames, Bounds *bounds, const GArray *doubts,
                          const Replayer *replayer, GError **error)
{
    for (guint i = 0; i < SPARE_REPLAYS; i++) {
        guint place =
            g_array_index(doubts, guint, (size_t)i * (doubts->len - 1) / (SPARE_REPLAYS - 1));
        if (bounds[place].most == 0 && !replay_fast(frames, bounds, place, replayer, error))
            return false;
    }
    int replayed = -1, failures = 0;
    for (guint i = 0; i < doubts->len; i++) {
        guint place = g_array_index(doubts, guint, i);
        if (bounds[place].most > 0)
            continue;
        Bounds before = nearest_alike(frames, bounds, place, -1);
        Bounds after = nearest_alike(frames, bounds, place, 1);
        int state = state_before(replayer, &g_array_index(frames, GameFrame, place));
        if ((before.most == 0 || before.most != after.most) && state != replayed &&
            failures < SPARE_REPLAYS) {
            if (!replay_fast(frames, bounds, place, replayer, error))
                return false;
            replayed = state;
            failures += bounds[place].most == 0;
            after = nearest_alike(frames, bounds, place, 1);
        }
        if (bounds[place].most == 0)
            bounds[place] = after.most > 0 ? after : before;
    }
    return true;
}

/* The refreshes that a stretch of work may take, as far as some frames show. */
typedef struct {
    int least, most;
} Allowance;

static void narrow(Allowance *allowance, const GameFrame *frame, int pace)
{
    if (frame_outlasts(frame, pace))
        allowance->most = MIN(allowance->most, MAX(frame_reach(frame) - 1, 1));
    else
        allowance->least = MAX(allowance->least, MIN(frame_sure_reach(frame), pace));
}

static bool shares_deadline(const GameFrame *a, const GameFrame *b)
{
    return a->loop == b->loop && a->pace == b->pace;
}

/* Even the slowest CPU would not stretch its work past that many refreshes. */
static bool is_too_light(const GameFrame *frame, int refreshes)
{
    return 100 * frame->stretch / SLOWEST < (int64_t)refreshes * frame->period;
}

/* The heaviest frame on time, unless that is too light and one was late: then the lightest such. */
static const GameFrame *frame_to_scale(const GameFrame *first, const GameFrame *end, int least)
{
    const GameFrame *heaviest = NULL, *late = NULL;
    for (const GameFrame *frame = first; frame < end; frame++) {
        if (!shares_deadline(frame, first))
            continue;
        if (frame_outlasts(frame, frame->pace))
            late = late == NULL || frame->stretch < late->stretch ? frame : late;
        else
            heaviest = heaviest == NULL || frame->stretch >= heaviest->stretch ? frame : heaviest;
    }
    return heaviest == NULL || (late != NULL && is_too_light(heaviest, least)) ? late : heaviest;
}

/* A game that counts refreshes may work through them all, and one that waits twice may not. If no
 * frame shows which it is, one is played again at the speed that ends its work in the last refresh
 * that it might have. One that is too light for that is held up until then instead. */
static bool find_allowance(GArray *frames, guint first, const Replayer *replayer, GError **error)
{
    GameFrame *frame = (GameFrame *)frames->data, like = frame[first];
    Allowance allowance = {1, like.pace};
    for (guint i = first; i < frames->len; i++) {
        if (shares_deadline(&frame[i], &like))
            narrow(&allowance, &frame[i], like.pace);
    }
    for (int try = 0; try < TRIES && allowance.least < allowance.most; try++) {
        const GameFrame *chosen =
            frame_to_scale(frame + first, frame + frames->len, allowance.least);
        guint place = (guint)(chosen - frame);
        int64_t wanted = (int64_t)allowance.most * like.period - like.period / 2;
        int64_t hold = is_too_light(chosen, allowance.least) ? wanted - chosen->stretch : 0;
        if (hold > 0 && like.pace > PACE_MAX)
            break; /* a pause, which is not worth that much replaying */
        int percent = (int)(100 * (chosen->stretch + hold) / wanted);
        g_autoptr(GArray) scaled = replay_around(
            frames, &place, replayer, CLAMP(percent, SLOWEST, FAST_PERCENT), hold, error);
        if (scaled == NULL)
            return false;
        int state = state_before(replayer, chosen);
        for (guint i = 0; i < scaled->len && place < frames->len &&
                          state_before(replayer, &frame[place]) <= state;
             i++, place++) {
            const GameFrame *again = &g_array_index(scaled, GameFrame, i);
            if (place >= first && again->loop == like.loop && frame[place].pace == like.pace)
                narrow(&allowance, again, like.pace);
        }
    }
    for (guint i = first; i < frames->len; i++) {
        if (!shares_deadline(&frame[i], &like))
            continue;
        /* If doubt is left, a late frame gets the least load that it can have. */
        bool is_late = frame_outlasts(&frame[i], like.pace);
        frame[i].allowance = is_late ? allowance.most : allowance.least;
        frame[i].may_have_more = frame[i].allowance < allowance.most;
    }
    return true;
}

/* A bit for each. One wait, on the way in, does not make a loop that waits. */
static uint64_t loops_that_wait(const GArray *frames)
{
    guint all[LOOPS_MAX] = {0}, waited[LOOPS_MAX] = {0};
    for (guint i = 0; i < frames->len; i++) {
        const GameFrame *frame = &g_array_index(frames, GameFrame, i);
        all[frame->loop]++;
        waited[frame->loop] += frame->ends_waited;
    }
    uint64_t loops = 0;
    for (int i = 0; i < LOOPS_MAX; i++)
        loops |= (uint64_t)(waited[i] > 1 || waited[i] == all[i]) << i;
    return loops;
}

/* Or 0 at the start of a loop. One long frame, such as a fade, sets no pace for the next. */
static int pace_before(const GameFrame *frames, guint place)
{
    if (place == 0 || frames[place - 1].loop != frames[place].loop)
        return 0;
    int pace = frames[place - 1].pace;
    return pace > PACE_MAX && place > 1 ? MIN(pace, frames[place - 2].pace) : pace;
}

/* Where the evidence leaves a choice, a frame keeps the pace of the one before. */
static int pace_within(Bounds bounds, const GameFrame *frame, int before)
{
    if (bounds.most == 0)
        bounds = bounds_of(frame);
    if (!frame->starts_waited && !bounds.was_replayed && bounds.most == 1)
        return MAX(before, 1); /* it is short because it is catching up */
    int pace = CLAMP(before, bounds.least, bounds.most);
    return frame->starts_waited && frame->ends_waited ? MIN(pace, whole_refreshes(frame)) : pace;
}

/* The last frame of catching up may wait, and still be short by what is left of the debt. */
static bool ends_catching_up(const GameFrame *frame, int before)
{
    return !frame[-1].starts_waited && frame_refreshes(&frame[-1]) < before &&
           whole_refreshes(frame) < before && whole_refreshes(&frame[1]) >= before;
}

/* A pause counts its refreshes from the end of the frame's work, so it is shorter on a faster CPU.
 * It is not late for that, if the work would have fitted in the frame before. */
static void judge_pause_by_frame_before(GameFrame *frame)
{
    if (frame->pace <= PACE_MAX || frame[-1].pace > PACE_MAX || frame[-1].loop != frame->loop ||
        frame_reach(frame) > frame[-1].allowance)
        return;
    frame->pace = whole_refreshes(frame) + frame_outlasts(frame, whole_refreshes(frame));
    frame->allowance = frame[-1].allowance;
    frame->may_have_more = frame[-1].may_have_more;
}

bool pace_find(GArray *frames, guint start_up, const Replayer *replayer, GError **error)
{
    GameFrame *frame = (GameFrame *)frames->data;
    g_autofree Bounds *bounds = g_new0(Bounds, frames->len);
    g_autoptr(GArray) doubts = g_array_new(FALSE, FALSE, sizeof(guint));
    int given = replayer->given_pace;
    for (guint i = 0; i < frames->len; i++) {
        if (!frame_outlasts(&frame[i], 1) && (given == 0 || frame[i].starts_waited))
            continue;
        bounds[i] = (Bounds){given, given, false};
        g_array_append_vals(doubts, &i, given == 0);
    }
    if (doubts->len > 0 && !settle_doubts(frames, bounds, doubts, replayer, error))
        return false;
    uint64_t waiting_loops = loops_that_wait(frames);
    for (guint i = 0; i < frames->len; i++) {
        int before = pace_before(frame, i);
        if (before > 1 && i + 1 < frames->len && ends_catching_up(&frame[i], before))
            frame[i].pace = before;
        else if (bounds[i].most > 0 || (waiting_loops >> frame[i].loop & 1))
            frame[i].pace = pace_within(bounds[i], &frame[i], before);
        frame[i].allowance = frame[i].pace == 1;
    }
    for (guint i = start_up; i < frames->len; i++) {
        if (i > 0)
            judge_pause_by_frame_before(&frame[i]);
        if (frame[i].pace > 1 && frame[i].allowance == 0 &&
            !find_allowance(frames, i, replayer, error))
            return false;
    }
    return true;
}
