#include "bench/watch/watch.h"

#include "bench/watch/pace.h"

enum { STUCK_BYTES = 32, UNJUDGED_PERCENT_MAX = 10 };

static bool check_idle_places(const Watch *watch, GError **error)
{
    const WatchOrder *order = watch->order;
    for (guint i = 0; i < order->idle_places->len; i++) {
        const IdlePlace *place = &g_array_index(order->idle_places, IdlePlace, i);
        bool is_used = false;
        for (guint j = 0; j < watch->inspection->waits->len; j++)
            is_used |= wait_is_in(&g_array_index(watch->inspection->waits, Wait, j), place->range);
        if (!is_used)
            return fail(error,
                        "the game was never seen to loop or halt in %s. Name the function that "
                        "holds the loop itself, or leave this out to have it looked for",
                        place->name) ||
                   setting_fail(order->settings, SETTING_IDLE, error);
    }
    return true;
}

static bool check_writes(const Watch *watch, GError **error)
{
    const WatchOrder *order = watch->order;
    for (guint i = 0; i < order->controls.writes->len; i++) {
        if (!watch->inspection->was_kept[i])
            return fail(
                       error, "%s: the value did not stay there. %s",
                       order->settings->values[SETTING_SET][i],
                       order->setup.recording != NULL
                           ? "The place is not RAM, or the emulator allows no change to a recording"
                           : "The place is not RAM") ||
                   setting_fail(order->settings, SETTING_SET, error);
    }
    return true;
}

/* Whether the game stayed in the same few bytes from then to the end. */
static bool is_stuck(const Timeline *timeline, int64_t since)
{
    const Refresh *last = timeline_last_refresh(timeline);
    guint near = 0, all = 0;
    for (const Refresh *refresh = last; all < timeline->refreshes->len && refresh->time > since;
         refresh--, all++)
        near += refresh->pc - last->pc + STUCK_BYTES <= 2 * STUCK_BYTES;
    return 2 * near > all;
}

static bool check_judged(const Watch *watch, GError **error)
{
    const WatchOrder *order = watch->order;
    const Timeline *timeline = &watch->inspection->timeline;
    const LeftOut *longest = NULL, *last = NULL;
    int64_t unjudged = 0, skipped = 0;
    for (guint i = 0; i < watch->left_out->len; i++) {
        last = &g_array_index(watch->left_out, LeftOut, i);
        skipped += last->reason == LEFT_OUT_SKIPPED ? last->end - last->start : 0;
        if (last->reason != LEFT_OUT_NO_LOOP)
            continue;
        unjudged += last->end - last->start;
        if (longest == NULL || last->end - last->start > longest->end - longest->start)
            longest = last;
    }
    bool has_run = watch->frames->len > 0;
    int64_t stopped =
        has_run ? g_array_index(watch->frames, GameFrame, watch->frames->len - 1).end : 0;
    bool has_stopped = 100 * (watch->end - stopped) > UNJUDGED_PERCENT_MAX * (watch->end - skipped);
    if (has_stopped && is_stuck(timeline, stopped) && !order->has_main_loop) {
        g_autofree char *place = order_describe_code(order, timeline_last_refresh(timeline)->pc);
        return fail_as(error, ERROR_WRONG_CODE,
                       "%s is stuck at %s from %.2f seconds on: it has crashed or stopped, or it "
                       "wants a button that --input does not press",
                       order->setup.game, place, order_seconds(order, stopped));
    }
    if (!has_run && order->has_main_loop)
        return fail(error, "the game never passed there twice with its screen on") ||
               setting_fail(order->settings, SETTING_MAIN_LOOP, error);
    if (!has_run)
        return fail(error,
                    "%s never ran a main loop with its screen on. Play it for more --seconds, or "
                    "name the loop with --main-loop",
                    order->setup.game);
    return longest == NULL || 100 * unjudged <= UNJUDGED_PERCENT_MAX * (watch->end - skipped) ||
           fail(
               error,
               "%.1f of the %.1f seconds of %s cannot be judged: no main loop was seen to run, as "
               "from %.2f to %.2f s. Name one with --main-loop, or leave that part out with --skip "
               "or --seconds",
               order_seconds(order, unjudged), order_seconds(order, watch->end - skipped),
               order->setup.game, order_seconds(order, longest->start),
               order_seconds(order, longest->end));
}

/* RAM may start as all ones, and stay so for as long as the title screen does. */
static void forget_unset_counts(GArray *frames, const Live *live)
{
    int64_t all_ones = live->kind == LIVE_COUNT ? (INT64_C(1) << live->place.bits) - 1
                       : live->kind == LIVE_FLAGS && live->free == 0 ? live->capacity
                                                                     : CAPACITY_LIMIT + 1;
    GameFrame *frame = (GameFrame *)frames->data;
    guint unset = 0;
    while (unset < frames->len &&
           (frame[unset].live == all_ones || frame[unset].live > CAPACITY_LIMIT))
        unset++;
    if (live->kind == LIVE_LIST && unset == frames->len)
        return; /* a list that never ends is for live_check_count to refuse */
    for (guint i = 0; i < unset; i++)
        frame[i].live = 0;
}

static GArray *replay_frames(void *inspection, Rewind rewind, GError **error)
{
    Timeline timeline;
    Verdict outline = {0};
    if (inspection_replay(inspection, rewind, &timeline, error))
        outline = verdict_outline(&timeline, 0);
    GArray *frames = g_steal_pointer(&outline.frames);
    verdict_clear(&outline);
    timeline_clear(&timeline);
    return frames;
}

static bool judge_frames(Watch *watch, GError **error)
{
    const WatchOrder *order = watch->order;
    const Timeline *timeline = &watch->inspection->timeline;
    Verdict verdict =
        verdict_outline(timeline, (int64_t)(order->skip * play_clock_hz(&order->setup)));
    watch->frames = verdict.frames;
    watch->left_out = verdict.left_out;
    watch->end = timeline_last_refresh(timeline)->time;
    watch->changed_at = watch->inspection->changed_at;
    Replayer replayer = {replay_frames, watch->inspection, timeline->refreshes, STATE_REFRESHES,
                         order->pace};
    bool is_from_power_on = order->skip == 0 && order->setup.state == NULL;
    guint start_up = is_from_power_on ? verdict_count_start_up(&verdict) : 0;
    if (!check_judged(watch, error) || !pace_find(verdict.frames, start_up, &replayer, error))
        return false;
    verdict_leave_out_start_up(&verdict, start_up);
    verdict_keep_while(&verdict, order->controls.conditions);
    if (verdict.frames->len == 0)
        return fail(error, "it held in no frame of the %.1f seconds played",
                    order_seconds(order, watch->end)) ||
               setting_fail(order->settings, SETTING_WHILE, error);
    verdict_judge(&verdict);
    watch->load_state = watch->inspection->waits->len > 0 ? verdict.load_state : LOAD_NO_WAIT;
    watch->has_load = watch->load_state == LOAD_KNOWN;
    if (order->setup.live.kind != LIVE_UNKNOWN)
        forget_unset_counts(watch->frames, &order->setup.live);
    else
        sprite_log_count_live(watch->inspection->sprites, watch->frames);
    return true;
}

static void add_up_frames(Watch *watch)
{
    Totals *totals = &watch->totals;
    *totals = (Totals){watch->frames->len, .bullets = bullets_of(watch->frames, watch->has_load)};
    totals->hidden = sprite_log_hidden(watch->inspection->sprites, watch->frames);
    watch->counts_sprites =
        watch->order->setup.live.kind == LIVE_UNKNOWN && totals->hidden.sprites > 0;
    guint paces[PACE_MAX + 1] = {0};
    for (guint i = 0; i < watch->frames->len; i++) {
        const GameFrame *frame = &g_array_index(watch->frames, GameFrame, i);
        totals->late += frame->is_late;
        totals->lost += (guint)frame->lost;
        totals->mean_load += frame_load(frame) / totals->played;
        if (frame_load(frame) >= totals->worst_load) {
            totals->worst_load = frame_load(frame);
            totals->worst = i;
        }
        if (frame->pace <= PACE_MAX && ++paces[frame->pace] > paces[totals->pace])
            totals->pace = frame->pace;
    }
    watch->worst = &g_array_index(watch->frames, GameFrame, totals->worst);
}

static void list_loops_and_waits(Watch *watch)
{
    static const char *const kinds[] = {"halt", "flag", "video", "forever"};
    const Inspection *inspection = watch->inspection;
    guint frames[LOOPS_MAX] = {0}, most = 0;
    for (guint i = 0; i < watch->frames->len; i++)
        frames[g_array_index(watch->frames, GameFrame, i).loop]++;
    for (guint i = 0; i < inspection->loops->len; i++) {
        const MainLoop *loop = &g_array_index(inspection->loops, MainLoop, i);
        if (frames[i] > 0)
            g_array_insert_val(watch->main_loops, frames[i] > most ? 0 : watch->main_loops->len,
                               loop->instruction.address);
        most = MAX(most, frames[i]);
    }
    /* One that only the start-up used, such as the system's for a key, is no part of the answer. */
    int64_t start = g_array_index(watch->frames, GameFrame, 0).start;
    for (guint i = 0; i < inspection->timeline.wait_uses->len; i++) {
        WaitUse use = g_array_index(inspection->timeline.wait_uses, WaitUse, i);
        const Wait *wait = &g_array_index(inspection->waits, Wait, i);
        WaitSummary summary = {wait->address, wait->is_named ? "named" : kinds[wait->kind],
                               use.cycles};
        g_array_append_vals(watch->waits, &summary, use.cycles > 0 && use.last_left > start);
    }
}

static bool check_play(const Watch *watch, GError **error)
{
    const PlaySetup *setup = &watch->order->setup;
    if (setup->live.kind == LIVE_UNKNOWN)
        return watch->counts_sprites ||
               setting_text(watch->order->settings, SETTING_LIVE) == NULL ||
               fail(error,
                    "%s never showed a sprite. Get it to the action with --input or --state, or "
                    "name its count of bullets with --live",
                    setup->game);
    if (watch->totals.bullets.most == 0)
        return fail(error,
                    "the count at 0x%04X was 0 in every frame of %s, and the picture last changed "
                    "at %.1f of %.1f seconds. Check that address, or get the game to its bullets "
                    "with --input or --state",
                    setup->live_address, setup->game,
                    order_seconds(watch->order, watch->changed_at),
                    order_seconds(watch->order, watch->end));
    if (live_check_count(&setup->live, watch->totals.bullets.most, error))
        return true;
    if (setup->live.line > 0)
        return fail_at(error, watch->order->file->path, setup->live.line);
    g_prefix_error(error, "0x%04X: ", setup->live_address);
    return false;
}

static bool start_tracers(Watch *watch, bool use_states, GError **error)
{
    for (int i = 0; i < TRACERS; i++) {
        watch->tracers[i] = inspection_restart(watch->inspection, use_states, error);
        if (watch->tracers[i] == NULL)
            return false;
    }
    return true;
}

/* A game may depend on something that the emulator's states leave out. Tracing then finds that it
 * went another way, and it is traced from its start instead. */
static Tracing *trace(Watch *watch, bool used_states, GError **error)
{
    Tracing *tracing = tracing_run(watch, used_states ? NULL : error);
    if (tracing == NULL && used_states && start_tracers(watch, false, error))
        tracing = tracing_run(watch, error);
    return tracing;
}

Watch *watch_run(const WatchOrder *order, GError **error)
{
    const FullEmulator *emulator = order->setup.emulation->emulator;
    g_autoptr(Watch) watch = g_new(Watch, 1);
    *watch = (Watch){.order = order,
                     .version = emulator_version(emulator, error),
                     .main_loops = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                     .waits = g_array_new(FALSE, FALSE, sizeof(WaitSummary))};
    watch->inspection = watch->version != NULL ? inspection_run(order, error) : NULL;
    /* A state does not hold the place in a file of recorded buttons. */
    bool use_states = order->setup.recording == NULL;
    /* The tracers get ready while the frames are judged. */
    if (watch->inspection == NULL || !check_writes(watch, error) ||
        !check_idle_places(watch, error) || !start_tracers(watch, use_states, error) ||
        !judge_frames(watch, error))
        return NULL;
    add_up_frames(watch);
    list_loops_and_waits(watch);
    if (check_play(watch, error))
        watch->tracing = trace(watch, use_states, error);
    return watch->tracing != NULL ? g_steal_pointer(&watch) : NULL;
}

void watch_free(Watch *watch)
{
    for (int i = 0; i < TRACERS; i++)
        g_clear_pointer(&watch->tracers[i], playthrough_free);
    g_clear_pointer(&watch->tracing, tracing_free);
    g_clear_pointer(&watch->frames, g_array_unref);
    g_clear_pointer(&watch->left_out, g_array_unref);
    g_clear_pointer(&watch->inspection, inspection_free);
    g_array_unref(watch->main_loops);
    g_array_unref(watch->waits);
    g_free(watch);
}
