#include "bench/watch/verdict.h"

#include <math.h>

/* A loop that runs more passes than this in a row is a scene, and no part of another's frame. */
enum { HELD_PASSES_MAX = 2 * PACE_MAX };
/* Frames further apart than this may be of different scenes. */
enum { SCENE_FRAMES = 60 };

const char *left_out_name(LeftOutReason reason)
{
    static const char *const names[LEFT_OUT_COUNT] = {"skipped", "start-up", "screen off",
                                                      "outside any main loop", "outside --while"};
    return names[reason];
}

static bool loop_holds(const GArray *loops, int outer, int inner)
{
    const MainLoop *loop = (const MainLoop *)loops->data;
    return (loop[outer].holds >> inner & 1) || (!(loop[inner].holds >> outer & 1) && outer < inner);
}

/* The pass that ends the frame which `pass` begins. A loop such as "wait N times" is the main loop
 * of a title screen, and only a part of each frame in the game proper. */
static const Pass *frame_end(const GArray *loops, const Pass *pass, const Pass *last)
{
    for (const Pass *next = pass + 1; next <= last && next - pass <= HELD_PASSES_MAX; next++) {
        if (next->loop == pass->loop)
            return next;
        if (!loop_holds(loops, pass->loop, next->loop))
            break;
    }
    return NULL;
}

/* A loop that another holds may be passed first after the wait, and so have the frame's start.
 * Where there was no wait, the start is with the loop that had the last one. */
static const Pass *opening(const Timeline *timeline, const Pass *pass, int last_opener)
{
    const Pass *first = (const Pass *)timeline->passes->data, *earlier = pass, *opener = pass;
    while (!earlier->waited && earlier > first && earlier[-1].loop != pass->loop &&
           loop_holds(timeline->loops, pass->loop, earlier[-1].loop)) {
        earlier--;
        opener = earlier->loop == last_opener && opener == pass ? earlier : opener;
    }
    return earlier->waited ? earlier : opener;
}

static GameFrame frame_of(const Pass *own, const Pass *pass, const Pass *end, int32_t period)
{
    GameFrame frame = {pass->start,
                       end->start,
                       end->start - pass->start,
                       period,
                       period,
                       end[-1].live,
                       .mark = own->mark,
                       .loop = own->loop,
                       .starts_waited = pass->waited,
                       .ends_waited = end->waited};
    memcpy(frame.values, own->values, sizeof frame.values);
    for (; pass < end; pass++) {
        frame.busy -= pass->idle;
        int64_t stretch = pass->stretch_end - MAX(pass->stretch_start, frame.start);
        frame.mid_work = stretch > frame.stretch ? pass->mid_work : frame.mid_work;
        frame.stretch = MAX(frame.stretch, stretch);
    }
    frame.stretch = frame.ends_waited ? frame.stretch : frame.busy;
    frame.mid_work = frame.ends_waited ? frame.mid_work : (frame.start + frame.end) / 2;
    return frame;
}

static void leave_out(Verdict *verdict, int64_t start, int64_t end, LeftOutReason reason)
{
    GArray *list = verdict->left_out;
    LeftOut *last = list->len > 0 ? &g_array_index(list, LeftOut, list->len - 1) : NULL;
    if (last != NULL && last->end == start && last->reason == reason)
        last->end = end;
    else if (end > start)
        g_array_append_vals(list, &(LeftOut){start, end, reason}, 1);
}

/* `refresh` is the first after `start`. The frames that turn the screen off and on go with the
 * dark time, but a long time with the screen on is not excused by it. */
static void leave_out_gap(Verdict *verdict, int64_t start, int64_t end, const Refresh *refresh,
                          const Refresh *last)
{
    int64_t grace = (int64_t)PACE_MAX * refresh->period, since = start;
    for (; refresh <= last && refresh->time <= end; refresh++) {
        if (refresh->is_shown)
            continue;
        if (refresh->time - since > grace) {
            leave_out(verdict, since, refresh[-1].time, LEFT_OUT_NO_LOOP);
            since = refresh[-1].time;
        }
        leave_out(verdict, since, refresh->time, LEFT_OUT_SCREEN_OFF);
        since = refresh->time;
    }
    leave_out(verdict, since, end,
              since > start && end - since <= grace ? LEFT_OUT_SCREEN_OFF : LEFT_OUT_NO_LOOP);
}

static const Refresh *refresh_after(const Refresh *refresh, const Refresh *last, int64_t time)
{
    while (refresh < last && refresh->time <= time)
        refresh++;
    return refresh;
}

static bool is_shown(const Refresh *refresh, const Refresh *last, int64_t end)
{
    bool shown = refresh->is_shown;
    for (; refresh <= last && refresh->time <= end; refresh++)
        shown &= refresh->is_shown;
    return shown;
}

Verdict verdict_outline(const Timeline *timeline, int64_t skip)
{
    Verdict verdict = {g_array_new(FALSE, FALSE, sizeof(GameFrame)),
                       g_array_new(FALSE, FALSE, sizeof(LeftOut)), LOAD_KNOWN};
    const Refresh *last = timeline_last_refresh(timeline);
    const Refresh *refresh = (const Refresh *)timeline->refreshes->data, *after_frames = refresh;
    const Pass *last_pass = timeline_last_pass(timeline);
    int64_t until = 0, usual = 0;
    int opener = -1;
    for (const Pass *pass = (const Pass *)timeline->passes->data; pass != last_pass && last_pass;) {
        const Pass *end = frame_end(timeline->loops, pass, last_pass);
        /* The play ends within this frame, so the passes of loops that it holds are no frames. */
        if (end == NULL && last->time - pass->start <= usual + last->period / 2)
            break;
        const Pass *from = opening(timeline, pass, opener);
        from = from->start >= until ? from : pass;
        opener = from->loop;
        refresh = refresh_after(refresh, last, from->start);
        if (end != NULL && from->start >= skip && is_shown(refresh, last, end->start)) {
            if (until == 0 && skip > 0)
                leave_out(&verdict, 0, skip, LEFT_OUT_SKIPPED);
            if (until == 0)
                leave_out(&verdict, skip, from->start,
                          skip > 0 && pass != (const Pass *)timeline->passes->data &&
                                  pass[-1].loop == pass->loop && pass[-1].start < skip
                              ? LEFT_OUT_SKIPPED
                              : LEFT_OUT_START_UP);
            else
                leave_out_gap(&verdict, until, from->start, after_frames, last);
            GameFrame frame = frame_of(pass, from, opening(timeline, end, opener), refresh->period);
            g_array_append_val(verdict.frames, frame);
            until = frame.end;
            usual = frame.end - frame.start;
            after_frames = refresh_after(refresh, last, until);
        }
        pass = end != NULL ? end : pass + 1;
    }
    /* The play ends in the middle of a frame. */
    if (last->time - until > usual + (int64_t)PACE_MAX * last->period)
        leave_out_gap(&verdict, until, last->time, after_frames, last);
    return verdict;
}

static bool is_start_up(const GameFrame *frame, const GameFrame *last)
{
    if (frame == last || frame->end != frame[1].start || frame->loop != frame[1].loop ||
        frame_refreshes(frame) < frame_refreshes(frame + 1) + 0.5)
        return false;
    for (const GameFrame *later = frame + 1; later <= last && later - frame <= SCENE_FRAMES;
         later++) {
        if (later->loop == frame->loop && frame_reach(later) == frame_reach(frame) &&
            fabs(frame_refreshes(later) - frame_refreshes(frame)) < 0.5)
            return frame->mark - frame->start > frame->period;
    }
    return true;
}

guint verdict_count_start_up(const Verdict *verdict)
{
    const GameFrame *frame = (const GameFrame *)verdict->frames->data;
    guint count = 0;
    while (count < verdict->frames->len &&
           frame[count].busy == frame[count].end - frame[count].start &&
           fabs(frame_refreshes(&frame[count]) - 1) < 1.0 / LINE_SHARE)
        count++;
    /* Those were an interrupt's, which ran beside the start-up code until that first waited. */
    count = count > 0 && count + 1 < verdict->frames->len ? count + 1 : 0;
    while (count < verdict->frames->len &&
           is_start_up(&frame[count], &frame[verdict->frames->len - 1]))
        count++;
    return verdict->left_out->len > 0 ? count : 0;
}

void verdict_leave_out_start_up(Verdict *verdict, guint count)
{
    if (count == 0)
        return;
    g_array_index(verdict->left_out, LeftOut, 0).end =
        g_array_index(verdict->frames, GameFrame, count).start;
    g_array_remove_range(verdict->frames, 0, count);
}

void verdict_keep_while(Verdict *verdict, const GArray *conditions)
{
    g_autoptr(GArray) gaps = g_array_copy(verdict->left_out);
    g_array_set_size(verdict->left_out, 0);
    GameFrame *frame = (GameFrame *)verdict->frames->data;
    guint kept = 0, gap = 0;
    for (guint i = 0; i < verdict->frames->len; i++) {
        for (; gap < gaps->len && g_array_index(gaps, LeftOut, gap).start < frame[i].start; gap++)
            g_array_append_val(verdict->left_out, g_array_index(gaps, LeftOut, gap));
        bool holds = true;
        for (guint j = 0; j < conditions->len; j++)
            holds &= condition_holds(&g_array_index(conditions, Condition, j), frame[i].values[j]);
        if (holds)
            frame[kept++] = frame[i];
        else
            leave_out(verdict, frame[i].start, frame[i].end, LEFT_OUT_WHILE);
    }
    for (; gap < gaps->len; gap++)
        g_array_append_val(verdict->left_out, g_array_index(gaps, LeftOut, gap));
    g_array_set_size(verdict->frames, kept);
}

void verdict_clear(Verdict *verdict)
{
    g_clear_pointer(&verdict->frames, g_array_unref);
    g_clear_pointer(&verdict->left_out, g_array_unref);
}

/* Between two waits a frame takes whole refreshes, give or take where each wait ends. */
bool frame_outlasts(const GameFrame *frame, int refreshes)
{
    bool is_whole = frame->starts_waited && frame->ends_waited;
    return frame_refreshes(frame) > refreshes + (is_whole ? 0.5 : 0.25 / LINE_SHARE);
}

int frame_reach(const GameFrame *frame)
{
    return (int)(frame->stretch / frame->period) + 1;
}

int frame_sure_reach(const GameFrame *frame)
{
    return (int)((frame->stretch - frame->period / LINE_SHARE) / frame->period) + 1;
}

/* The deadline is the refresh at which it should have ended, less those that it must spend
 * waiting. Then only its longest stretch of work is held to it.
 */
static int64_t budget_of(const GameFrame *frame)
{
    int64_t length = frame->end - frame->start, time = (int64_t)frame->pace * frame->period;
    if (frame->ends_waited && (frame->starts_waited || frame->is_late)) {
        double over = frame_refreshes(frame) - frame->pace;
        time = length - (int64_t)(frame->starts_waited ? round(over) : ceil(over)) * frame->period;
    }
    if (frame->allowance < frame->pace)
        time = (time - (int64_t)(frame->pace - frame->allowance) * frame->period) * frame->busy /
               MAX(frame->stretch, 1);
    return MAX(time, 1);
}

/* Within a line or two of the deadline, it is the frame's length that knows best. */
static bool make_load_agree(GameFrame *frame)
{
    if (frame->is_late == (frame->busy > frame->budget))
        return true;
    if (llabs(frame->busy - frame->budget) > 2 * frame->period / LINE_SHARE)
        return false;
    frame->budget = MAX(frame->busy - frame->is_late, 1);
    return true;
}

void verdict_judge(Verdict *verdict)
{
    double behind = 0; /* refreshes, since the game last waited */
    GameFrame *last_late = NULL, *heaviest = NULL;
    for (guint i = 0; i < verdict->frames->len; i++) {
        GameFrame *frame = &g_array_index(verdict->frames, GameFrame, i);
        if (frame->pace == 0) {
            verdict->load_state = LOAD_NO_WAIT;
            continue;
        }
        frame->is_late = frame_outlasts(frame, frame->pace);
        frame->budget = budget_of(frame);
        if (!make_load_agree(frame) && verdict->load_state == LOAD_KNOWN)
            verdict->load_state = LOAD_DISAGREES;
        heaviest = heaviest == NULL || frame_load(frame) > frame_load(heaviest) ? frame : heaviest;
        behind += frame_refreshes(frame) - frame->pace;
        last_late = frame->is_late ? frame : last_late;
        bool is_last = i + 1 == verdict->frames->len || frame[1].start != frame->end;
        if (is_last || (frame->ends_waited && frame_refreshes(&frame[1]) > frame[1].pace - 0.5)) {
            if (last_late != NULL)
                last_late->lost = (int)MAX(frame->ends_waited ? round(behind) : floor(behind), 0);
            behind = 0;
            last_late = NULL;
        }
    }
    if (verdict->load_state == LOAD_KNOWN && heaviest != NULL && heaviest->may_have_more)
        verdict->load_state = LOAD_NO_DEADLINE;
}
