#include "bench/watch/inspection.h"

#include "bench/watch/probe.h"
#include "bench/watch/verdict.h"
#include "support/terminal.h"

/* A look is long enough for two passes at the slowest pace; a deep one is for games that crawl. */
enum { LOOK_REFRESHES = 14, DEEP_LOOK_REFRESHES = 40, DEEP_LOOK_TURN = 4 };

/* How many states in a row have had each reason for a look. */
typedef struct {
    guint silent, busy, in_step, running, long_passes, spinning;
    guint passes; /* at the last state */
} Reasons;

static Playthrough *start(const Inspection *inspection, PlayPurpose purpose, GError **error)
{
    Playthrough *playthrough = playthrough_start(&inspection->order->setup, purpose, error);
    for (guint i = 0; playthrough != NULL && i < inspection->waits->len; i++)
        playthrough_follow(playthrough, i, &g_array_index(inspection->waits, Wait, i).code);
    return playthrough;
}

Playthrough *inspection_restart(const Inspection *inspection, bool uses_states, GError **error)
{
    PlayPurpose skipping = {.replays = inspection->play, .skips = true};
    return start(inspection, uses_states ? skipping : (PlayPurpose){0}, error);
}

static Playthrough *start_counting(const Inspection *inspection, PlayPurpose purpose,
                                   GError **error)
{
    Playthrough *playthrough = start(inspection, purpose, error);
    for (guint i = 0; playthrough != NULL && i < inspection->marks->len; i++) {
        const Mark *mark = &g_array_index(inspection->marks, Mark, i);
        playthrough_count_passes(playthrough, mark->loop, mark->instruction);
    }
    const GArray *conditions = inspection->order->controls.conditions;
    for (guint i = 0; playthrough != NULL && purpose.replays == NULL && i < conditions->len; i++)
        playthrough_read_at_passes(playthrough, i,
                                   &g_array_index(conditions, Condition, i).variable);
    return playthrough;
}

bool inspection_replay(Inspection *inspection, Rewind rewind, Timeline *timeline, GError **error)
{
    *timeline = timeline_new(inspection->loops, inspection->waits);
    if (!playthrough_rewind(inspection->replay, rewind, error))
        return false;
    Refresh first = g_array_index(inspection->timeline.refreshes, Refresh, rewind.from);
    g_array_append_val(timeline->refreshes, first);
    for (Observation seen = {0}; seen.kind != SEEN_END;) {
        if (!playthrough_next(inspection->replay, &seen, error))
            return false;
        timeline_add(timeline, &seen);
    }
    return true;
}

static bool is_silent(const Timeline *timeline)
{
    const Pass *last = timeline_last_pass(timeline);
    const Refresh *now = timeline_last_refresh(timeline);
    int64_t usual = timeline->passes->len > 1 ? last->start - last[-1].start : 0;
    return last == NULL || now->time - last->start > MIN(usual, 8 * now->period) + 2 * now->period;
}

/* Counts a reason, and says whether it is the 1st, 2nd, 4th, 8th... time. */
static bool is_due(guint *count)
{
    ++*count;
    return (*count & (*count - 1)) == 0;
}

/* Of the passes from `first` on that are over, the one with most work; or NULL. */
static const Pass *busiest_pass(const Timeline *timeline, guint first, int64_t *busy)
{
    const Pass *pass = (const Pass *)timeline->passes->data, *busiest = NULL;
    *busy = 0;
    for (guint i = first; i + 1 < timeline->passes->len; i++) {
        int64_t own = pass[i + 1].start - pass[i].start - pass[i].idle;
        busiest = own > *busy ? &pass[i] : busiest;
        *busy = MAX(*busy, own);
    }
    return busiest;
}

static int refresh_before(const Timeline *timeline, int64_t time)
{
    int refresh = (int)timeline->refreshes->len - 1;
    while (refresh > 0 && g_array_index(timeline->refreshes, Refresh, refresh).time >= time)
        refresh--;
    return refresh;
}

/* A pause with a wait of its own may come and go between two looks. It passes for a long frame's
 * work, but a faster CPU does not shorten it. */
static bool look_for_missed_wait(Inspection *inspection, Reasons *reasons, GError **error)
{
    const Timeline *timeline = &inspection->timeline;
    int64_t busy, fast_busy, period = timeline_last_refresh(timeline)->period;
    const Pass *pass = busiest_pass(timeline, MAX(reasons->passes, 1) - 1, &busy);
    if (busy <= PACE_MAX * period || busy > (STATE_REFRESHES + LOOK_REFRESHES) * period)
        return true;
    int first = refresh_before(timeline, pass->start),
        last = refresh_before(timeline, pass[1].start);
    if (!g_array_index(timeline->refreshes, Refresh, (first + last) / 2).is_shown ||
        !is_due(&reasons->long_passes))
        return true;
    int state = first / STATE_REFRESHES * STATE_REFRESHES;
    Timeline fast;
    bool succeeded = inspection_replay(
        inspection, (Rewind){state, last - state + PACE_MAX, .percent = FAST_PERCENT}, &fast,
        error);
    busiest_pass(&fast, 0, &fast_busy);
    timeline_clear(&fast);
    Rewind rewind = {state, MIN(first + LOOK_REFRESHES, last) - state, .percent = 100};
    return succeeded && (2 * fast_busy < busy || inspection_look(inspection, rewind, false, error));
}

/* A main loop that is passed oftener than the screen refreshes is part of a wait, which had nothing
 * to wait for when it was looked at. */
static bool look_for_spinning_loop(Inspection *inspection, Reasons *reasons, GError **error)
{
    const Timeline *timeline = &inspection->timeline;
    guint passes = timeline->passes->len - reasons->passes;
    if (passes <= STATE_REFRESHES * (inspection->loops->len + 1) || !is_due(&reasons->spinning))
        return true;
    int middle = refresh_before(
        timeline, g_array_index(timeline->passes, Pass, reasons->passes + passes / 2).mark);
    int state = middle / STATE_REFRESHES * STATE_REFRESHES;
    Rewind rewind = {state, MAX(middle - state + PACE_MAX, LOOK_REFRESHES), .percent = 100};
    return inspection_look(inspection, rewind, false, error);
}

static bool look_back(Inspection *inspection, Reasons *reasons, GError **error)
{
    return look_for_missed_wait(inspection, reasons, error) &&
           look_for_spinning_loop(inspection, reasons, error);
}

/* Work alone does not keep time with the screen, so such a game has a wait that is not known. */
static bool is_in_step_without_waiting(const Timeline *timeline)
{
    const Pass *pass = (const Pass *)timeline->passes->data, *last = timeline_last_pass(timeline);
    int64_t period = timeline_last_refresh(timeline)->period;
    for (int i = (int)timeline->passes->len - 2; i >= 0 && pass[i].idle == 0; i--) {
        int64_t early = period - (last->mark - pass[i].mark);
        if (early < period / LINE_SHARE)
            return -early < period / LINE_SHARE;
    }
    return false;
}

/* A game that is never seen to wait is late, or has a wait that is not yet known. One that does
 * wait may have gone on to a loop that calls the known one. */
static bool look_if_due(Inspection *inspection, Reasons *reasons, int state, GError **error)
{
    const Timeline *timeline = &inspection->timeline;
    const Pass *last = timeline_last_pass(timeline);
    if (!look_back(inspection, reasons, error))
        return false;
    bool has_run = timeline->passes->len != reasons->passes;
    reasons->passes = timeline->passes->len;
    reasons->silent = has_run ? 0 : reasons->silent;
    bool is_in_step = is_in_step_without_waiting(timeline);
    reasons->in_step = is_in_step ? reasons->in_step : 0;
    if (!timeline_last_refresh(timeline)->is_shown && state > 0)
        return true;
    Rewind rewind = {state, LOOK_REFRESHES, .percent = 100};
    if (is_silent(timeline)) {
        reasons->busy = reasons->running = 0;
        if (!is_due(&reasons->silent) && reasons->silent != DEEP_LOOK_TURN - 1)
            return true;
        if (reasons->silent == DEEP_LOOK_TURN)
            rewind.percent = FAST_PERCENT;
    } else if (!last->waited || (timeline->passes->len > 1 && last[-1].rests == 0)) {
        guint *count = is_in_step ? &reasons->in_step : &reasons->busy;
        if (!is_due(count) || *count % 3 != 1)
            return true;
    } else if (!is_due(&reasons->running) || reasons->running % 3 != 1) {
        return true;
    }
    return inspection_look(inspection, rewind, false, error);
}

static bool fail_crashed(const WatchOrder *order, const Observation *crash, GError **error)
{
    g_autofree char *place = order_describe_code(order, (uint32_t)crash->values[0]);
    return fail_as(error, ERROR_WRONG_CODE, "%s crashed after %.2f seconds: %s%s%s",
                   order->setup.game, order_seconds(order, crash->time), crash->text,
                   crash->values[0] != 0 ? " near " : "", crash->values[0] != 0 ? place : "");
}

static bool fail_exited(const WatchOrder *order, const Observation *exit, GError **error)
{
    return fail_as(error, ERROR_WRONG_CODE,
                   "%s exited with code %d after %.2f seconds. If it could not find a file, see "
                   "docs/programs.md; if that is its end, play fewer --seconds",
                   order->setup.game, (int)exit->values[0], order_seconds(order, exit->time));
}

/* These do not depend on the main loops, so the first play has them whole. */
static void order_measurements(const Inspection *inspection)
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < 2 * inspection->timers->len; i++) {
        const Timer *timer = &g_array_index(inspection->timers, Timer, i / 2);
        uint32_t address = i % 2 ? timer->to.address : timer->from.address;
        if (g_hash_table_add(places, GUINT_TO_POINTER(address)))
            playthrough_tell_when_reached(inspection->play, address);
    }
    playthrough_show_sprites(inspection->play);
}

static void add_measurement(Inspection *inspection, const Observation *seen)
{
    for (guint i = 0; seen->kind == SEEN_REACHED && i < inspection->timers->len; i++)
        timer_add(&g_array_index(inspection->timers, Timer, i), seen);
    if (seen->kind == SEEN_SPRITES)
        sprite_log_add(inspection->sprites, machine_board(inspection->order->machine)->sprite_chip,
                       seen);
    else if (seen->kind == SEEN_KEPT)
        inspection->was_kept[seen->values[0]] = true;
}

static bool play(Inspection *inspection, GError **error)
{
    Reasons reasons = {0};
    order_measurements(inspection);
    for (Observation seen = {0}; seen.kind != SEEN_END;) {
        if (!playthrough_next(inspection->play, &seen, error))
            return false;
        timeline_add(&inspection->timeline, &seen);
        add_measurement(inspection, &seen);
        if (seen.kind == SEEN_REFRESH)
            progress_step();
        else if (seen.kind == SEEN_CHANGED)
            inspection->changed_at = seen.time;
        else if (seen.kind == SEEN_UNKNOWN)
            return order_fail_button(inspection->order, (guint)seen.values[0], error);
        else if (seen.kind == SEEN_CRASH)
            return fail_crashed(inspection->order, &seen, error);
        else if (seen.kind == SEEN_EXIT)
            return fail_exited(inspection->order, &seen, error);
        else if (seen.kind == SEEN_SAVED &&
                 !look_if_due(inspection, &reasons, (int)seen.values[0], error))
            return false;
    }
    return look_back(inspection, &reasons, error);
}

/* A loop that never waits may be a loader's. It is the game's if the play ends in it. */
static bool look_at_the_end(Inspection *inspection, GError **error)
{
    const Timeline *timeline = &inspection->timeline;
    const Pass *last = timeline_last_pass(timeline);
    int state = ((int)timeline->refreshes->len - 2) / STATE_REFRESHES * STATE_REFRESHES;
    int earlier = MAX(state - STATE_REFRESHES, 0);
    if (last != NULL && last->mark > g_array_index(timeline->refreshes, Refresh, earlier).time)
        return true;
    guint known = inspection->loops->len;
    int64_t found_at = inspection->found_at;
    if (!inspection_look(inspection, (Rewind){state, LOOK_REFRESHES, .percent = FAST_PERCENT}, true,
                         error) ||
        (inspection->loops->len == known &&
         !inspection_look(inspection, (Rewind){state, DEEP_LOOK_REFRESHES, .percent = 100}, true,
                          error)))
        return false;
    inspection->found_at = inspection->found_at != found_at ? INT64_MAX : found_at;
    return true;
}

/* The timeline lacks each loop and wait from before it was found, so that much is played again. */
static bool record_the_beginning(Inspection *inspection, GError **error)
{
    g_autoptr(Playthrough) again = start_counting(inspection, (PlayPurpose){0}, error);
    Timeline beginning = timeline_new(inspection->loops, inspection->waits);
    bool succeeded = again != NULL, is_spliced = false;
    for (Observation seen = {0}; succeeded && !is_spliced && seen.kind != SEEN_END;) {
        succeeded = playthrough_next(again, &seen, error);
        timeline_add(&beginning, &seen);
        if (seen.kind == SEEN_REFRESH)
            progress_step();
        const Pass *last = timeline_last_pass(&beginning);
        if (succeeded && seen.kind == SEEN_PASS && last != NULL &&
            last->start > inspection->found_at)
            is_spliced = timeline_splice(&inspection->timeline, &beginning);
    }
    timeline_clear(is_spliced ? &beginning : &inspection->timeline);
    if (!is_spliced)
        inspection->timeline = beginning;
    return succeeded;
}

Inspection *inspection_run(const WatchOrder *order, GError **error)
{
    Inspection *inspection = g_new(Inspection, 1);
    *inspection = (Inspection){order,
                               g_array_new(FALSE, FALSE, sizeof(MainLoop)),
                               g_array_new(FALSE, FALSE, sizeof(Wait)),
                               g_array_new(FALSE, FALSE, sizeof(Mark)),
                               .refused = g_hash_table_new(NULL, NULL),
                               .sprites = g_array_new(FALSE, FALSE, sizeof(SpriteCount)),
                               .timers = g_array_copy(order->controls.timers),
                               .was_kept = g_new0(bool, order->controls.writes->len)};
    g_array_set_clear_func(inspection->waits, (GDestroyNotify)wait_clear);
    if (order->has_main_loop) {
        TracedInstruction named = {
            .address = order->main_loop,
            .bank = bank_named(order->image, setting_text(order->settings, SETTING_MAIN_LOOP))};
        g_array_append_vals(inspection->loops, &(MainLoop){.instruction = named}, 1);
        g_array_append_vals(inspection->marks, &(Mark){0, named}, 1);
    }
    inspection->timeline = timeline_new(inspection->loops, inspection->waits);
    inspection->play =
        start_counting(inspection, (PlayPurpose){.save_every = STATE_REFRESHES}, error);
    if (inspection->play != NULL)
        inspection->replay =
            start_counting(inspection, (PlayPurpose){.replays = inspection->play}, error);
    progress_begin("playing", (size_t)order->setup.refreshes + 1);
    bool succeeded =
        inspection->replay != NULL && play(inspection, error) && look_at_the_end(inspection, error);
    progress_end();
    if (succeeded && inspection->found_at > 0) {
        progress_begin("playing the beginning again", (size_t)order->setup.refreshes + 1);
        succeeded = record_the_beginning(inspection, error);
        progress_end();
    }
    if (!succeeded)
        g_clear_pointer(&inspection, inspection_free);
    return inspection;
}

void inspection_free(Inspection *inspection)
{
    g_clear_pointer(&inspection->replay, playthrough_free);
    g_clear_pointer(&inspection->play, playthrough_free);
    timeline_clear(&inspection->timeline);
    g_array_unref(inspection->loops);
    g_array_unref(inspection->waits);
    g_array_unref(inspection->marks);
    g_hash_table_unref(inspection->refused);
    g_array_unref(inspection->sprites);
    g_array_unref(inspection->timers);
    g_free(inspection->was_kept);
    g_free(inspection);
}
