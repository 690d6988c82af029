#include "bench/watch/tracing.h"

#include "bench/watch/threads.h"
#include "bench/watch/watch.h"
#include "support/parallel.h"
#include "support/terminal.h"

enum { PICTURE_REFRESHES = 2, KEPT_EFFORT_MAX = 100 };

typedef struct {
    const GameFrame *frame;
    unsigned groups; /* a bit for each */
} TracedFrame;

/* Of TracedFrame, in the order of play. */
static GArray *choices_of(const Watch *watch)
{
    GArray *choices = g_array_new(FALSE, FALSE, sizeof(TracedFrame));
    g_autofree guint8 *groups =
        choose_frames(watch->frames, &watch->totals.bullets, watch->order->traced);
    for (guint i = 0; i < watch->frames->len; i++) {
        TracedFrame choice = {&g_array_index(watch->frames, GameFrame, i), groups[i]};
        if (choice.groups != 0)
            g_array_append_val(choices, choice);
    }
    return choices;
}

typedef struct {
    const Watch *watch;
    Tracing *tracing;
    Threads threads;
    const TracedFrame *open; /* the frame under way, or NULL */
    int64_t waiting;         /* in it */
    int level;               /* of what the recorders are being told */
    int64_t time;
} Replay;

static bool is_in(const Replay *replay, int group)
{
    return (replay->open->groups & 1U << group) != 0;
}

static void on_activation(void *context, const Function *function, bool begins,
                          uint64_t cycles G_GNUC_UNUSED)
{
    Replay *replay = context;
    perfetto_add(&replay->tracing->perfetto, TRACK_MAIN + replay->level,
                 group_profile_function_name(function, replay->level > 0), begins, replay->time);
}

static void on_restart(void *context, int level, uint32_t sp, int64_t time)
{
    Replay *replay = context;
    replay->level = level;
    replay->time = time;
    for (int group = 0; group < GROUP_COUNT; group++) {
        if (!is_in(replay, group))
            continue;
        recorder_restart(replay->tracing->profiles[group]->recorders[level], sp);
        replay->tracing->profiles[group]->taken += level == 1 && sp != 0;
    }
}

static void on_step(void *context, int level, const Step *step, TracedInstruction instruction,
                    int64_t time)
{
    Replay *replay = context;
    replay->level = level;
    replay->time = time;
    /* An emulator numbers the blocks of a cartridge with no mapper too. */
    if (replay->watch->order->image->cartridge.bank_bytes == 0)
        instruction.bank = 0;
    for (int group = 0; group < GROUP_COUNT; group++) {
        if (is_in(replay, group))
            recorder_add_in_bank(replay->tracing->profiles[group]->recorders[level],
                                 instruction.bank, step);
    }
}

static void on_wait(void *context, int64_t from, int64_t to)
{
    Replay *replay = context;
    replay->waiting += to - from;
    if (is_in(replay, GROUP_PERFETTO) && to > from)
        perfetto_add_span(&replay->tracing->perfetto, TRACK_WAITING, "waiting", from, to);
}

static void show_frame(Replay *replay)
{
    const GameFrame *frame = replay->open->frame;
    g_autoptr(GString) name = g_string_new(frame->is_late ? "late frame" : "frame");
    if (replay->watch->has_load)
        g_string_append_printf(name, ", load %.0f%%", 100 * frame_load(frame));
    if (frame->live >= 0)
        g_string_append_printf(name, ", %d bullets", frame->live);
    perfetto_add_span(&replay->tracing->perfetto, TRACK_FRAMES, name->str, frame->start,
                      frame->end);
}

static bool fail_diverged(const Replay *replay, int64_t time, GError **error)
{
    return fail(error,
                "%s played differently the second time, from %.2f seconds or before. It may read "
                "the real-time clock: start it from a state or a recording, which fixes the clock",
                replay->watch->order->setup.game, order_seconds(replay->watch->order, time));
}

static bool close_frame(Replay *replay, GError **error)
{
    const GameFrame *frame = replay->open->frame;
    threads_end(&replay->threads, frame->end);
    for (int group = 0; group < GROUP_COUNT; group++) {
        GroupProfile *profiled = replay->tracing->profiles[group];
        if (is_in(replay, group)) {
            profiled->frames++;
            profiled->live += frame->live;
            profiled->length += frame->end - frame->start;
            profiled->waiting += replay->waiting;
        }
    }
    if (is_in(replay, GROUP_PERFETTO))
        show_frame(replay);
    replay->open = NULL;
    progress_step();
    return frame->end - frame->start - replay->waiting == frame->busy ||
           fail_diverged(replay, frame->start, error);
}

static bool is_timed(const Observation *observation)
{
    return observation->kind <= SEEN_STEP || observation->kind == SEEN_END;
}

/* The frames that one emulator traces. */
typedef struct {
    Replay *replay;
    Playthrough *playthrough;
    const TracedFrame *next, *end; /* `next` is the first that has not begun */
    GArray *kept; /* of Observation, until the part before is over; NULL for the first */
    GError *error;
} Part;

static bool take(Part *part, const Observation *observation)
{
    Replay *replay = part->replay;
    if (replay->open != NULL && observation->time >= replay->open->frame->end &&
        !close_frame(replay, &part->error))
        return false;
    if (replay->open == NULL && part->next < part->end &&
        observation->time >= part->next->frame->start) {
        replay->open = part->next++;
        replay->waiting = 0;
        threads_begin(&replay->threads, replay->open->frame->start);
    }
    if (replay->open != NULL)
        threads_add(&replay->threads, observation);
    else if (observation->kind == SEEN_IDLE)
        replay->threads.idle_wait = observation->values[0];
    return true;
}

/* Returns the time by which all is done. */
static int64_t give_orders(const Part *part)
{
    int64_t done = 0;
    for (const TracedFrame *choice = part->next; choice < part->end; choice++) {
        const GameFrame *frame = choice->frame;
        playthrough_trace(part->playthrough, frame->start, frame->end);
        done = MAX(done, frame->end);
        if (choice->groups & 1U << GROUP_WORST) {
            playthrough_photograph(part->playthrough,
                                   MIN(frame->end + frame->period, part->replay->watch->end));
            done = frame->end + (int64_t)(PICTURE_REFRESHES + 1) * frame->period;
        }
    }
    return done;
}

static void play_part(size_t index, void *parts)
{
    Part *part = (Part *)parts + index;
    int64_t done = give_orders(part);
    for (Observation seen = {0}; seen.kind != SEEN_END && seen.time < done;) {
        if (!playthrough_next(part->playthrough, &seen, &part->error))
            return;
        if (is_timed(&seen) && part->kept != NULL)
            g_array_append_val(part->kept, seen);
        else if (is_timed(&seen) && !take(part, &seen))
            return;
    }
}

/* In refreshes that are traced: one before the frame too, and about one for getting there. */
static double effort_of(const TracedFrame *choice)
{
    const GameFrame *frame = choice->frame;
    return (double)frame->busy / frame->period + MIN(frame_load(frame), 1) + 1;
}

/* The second emulator takes half of the work, or as much as is fit to keep in memory. */
static const TracedFrame *second_part(const TracedFrame *first, const TracedFrame *end)
{
    double all = 0;
    for (const TracedFrame *choice = first; choice < end; choice++)
        all += effort_of(choice);
    for (double left = MIN(all / 2, KEPT_EFFORT_MAX); effort_of(end - 1) / 2 < left;)
        left -= effort_of(--end);
    return end;
}

static bool play(Replay *replay, Playthrough **tracers, const GArray *choices, GError **error)
{
    const TracedFrame *first = (const TracedFrame *)choices->data, *end = first + choices->len;
    const TracedFrame *middle = second_part(first, end);
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(Observation));
    Part parts[TRACERS] = {{replay, tracers[0], first, middle, NULL, NULL},
                           {replay, tracers[1], middle, end, kept, NULL}};
    progress_begin("tracing", choices->len);
    parallel_for(TRACERS, TRACERS, play_part, parts);
    for (guint i = 0; i < kept->len && parts[0].error == NULL && parts[1].error == NULL; i++)
        take(&parts[1], &g_array_index(kept, Observation, i));
    progress_end();
    GError *failure = NULL;
    for (int i = 0; i < TRACERS; i++) {
        if (replay->tracing->picture == NULL)
            replay->tracing->picture = playthrough_picture(tracers[i]);
        g_clear_pointer(&tracers[i], playthrough_free);
        failure = failure != NULL ? failure : g_steal_pointer(&parts[i].error);
        g_clear_error(&parts[i].error);
    }
    if (failure != NULL)
        g_propagate_error(error, failure);
    return failure == NULL;
}

/* Without a load, a wait may be among the functions. With no bullets, nothing can grow with them.
 */
static void settle_cause(Watch *watch, const Tracing *tracing)
{
    const GroupProfile *ordinary = tracing->profiles[GROUP_ORDINARY];
    const GroupProfile *late = tracing->profiles[GROUP_LATE];
    if (!watch->has_load || ordinary->live <= 0)
        return;
    double with_count, beyond_count;
    double growth = group_profile_per_frame(late, late->live) /
                    group_profile_per_frame(ordinary, ordinary->live);
    blame_growth(tracing->functions, growth, &with_count, &beyond_count);
    bullets_settle(&watch->totals.bullets, watch->frames, with_count, beyond_count);
}

Tracing *tracing_run(Watch *watch, GError **error)
{
    const WatchOrder *order = watch->order;
    Tracing *tracing = g_new0(Tracing, 1);
    tracing->perfetto = (Perfetto){json_array(), order->setup.emulation->clock_hz, 0};
    for (int group = 0; group < GROUP_COUNT; group++)
        tracing->profiles[group] = (group >= GROUP_CALLGRIND ? group_profile_new_undivided
                                                             : group_profile_new)(order->image);
    Replay replay = {watch, tracing,
                     .threads = {.listener = {&replay, on_restart, on_step, on_wait},
                                 .cpu = order->machine->cpu}};
    for (int level = 0; level < LEVELS; level++)
        recorder_set_listener(tracing->profiles[GROUP_PERFETTO]->recorders[level], on_activation,
                              &replay);
    g_autoptr(GArray) choices = choices_of(watch);
    bool succeeded = play(&replay, watch->tracers, choices, error);
    for (int group = 0; group < GROUP_COUNT; group++)
        group_profile_finish(tracing->profiles[group]);
    tracing->functions = blame_rows(tracing->profiles, false);
    if (succeeded)
        settle_cause(watch, tracing);
    else
        g_clear_pointer(&tracing, tracing_free);
    return tracing;
}

void tracing_free(Tracing *tracing)
{
    for (int group = 0; group < GROUP_COUNT; group++)
        group_profile_free(tracing->profiles[group]);
    g_ptr_array_unref(tracing->functions);
    json_decref(tracing->perfetto.events);
    g_clear_pointer(&tracing->picture, g_bytes_unref);
    g_free(tracing);
}
