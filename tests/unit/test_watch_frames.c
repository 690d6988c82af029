/* Games made of numbers: from what an emulator would tell of them to the verdict. */
#include <criterion/criterion.h>

#include "bench/watch/buttons.h"
#include "bench/watch/pace.h"
#include "bench/watch/stays.h"

enum { PERIOD = 100000, HANDLER = 900, FRAMES = 200, REACTION = 100, STATE_EVERY = 30 };

typedef enum { WAITS_AFRESH, COUNTS_REFRESHES, CATCHES_UP } Habit;

typedef struct {
    Habit habit;
    int paces[FRAMES], loops[FRAMES];
    int64_t work[FRAMES];
    int pauses[FRAMES];   /* refreshes, after the work */
    bool has_second_mark; /* of loop 0, after the work; the first is then of loop 1 */
    bool cannot_be_held;
    int dark_from, dark_to; /* refreshes */
    int64_t marks[FRAMES];  /* of the play at the true speed */
    GArray *main_loops, *waits;
    Timeline played;
} Toy;

typedef struct {
    const Toy *toy;
    Timeline timeline;
    int64_t time;
    int refresh, unspent; /* the next, and those that no frame has used */
} ToyPlay;

static void see(ToyPlay *run, ObservationKind kind, int64_t time, int64_t first, int64_t second)
{
    timeline_add(&run->timeline, &(Observation){kind, time, {first, second}, ""});
}

static void pass_refresh(ToyPlay *run)
{
    bool is_dark = run->refresh >= run->toy->dark_from && run->refresh < run->toy->dark_to;
    see(run, SEEN_REFRESH, (int64_t)run->refresh * PERIOD, PERIOD, !is_dark);
    see(run, SEEN_INTERRUPT, (int64_t)run->refresh++ * PERIOD, 0, 0);
    run->unspent++;
}

static void wait_until_unspent(ToyPlay *run, int wanted)
{
    see(run, SEEN_IDLE, run->time, 0, -1);
    while (run->unspent < wanted) {
        run->time = (int64_t)run->refresh * PERIOD + HANDLER;
        pass_refresh(run);
        see(run, SEEN_IDLE, run->time, 0, -1);
    }
    see(run, SEEN_LEAVE, run->time += 20, 0, 0);
}

static Timeline play(Toy *toy, int first, Rewind rewind)
{
    ToyPlay run = {toy, timeline_new(toy->main_loops, toy->waits), (int64_t)rewind.from * PERIOD,
                   rewind.from, 0};
    pass_refresh(&run);
    wait_until_unspent(&run, 2);
    run.unspent = 0;
    for (int i = first; i < FRAMES && run.refresh <= rewind.from + rewind.refreshes + 2; i++) {
        see(&run, SEEN_PASS, run.time += 10, toy->loops[i] + toy->has_second_mark, -1);
        toy->marks[i] = toy->marks[i] == 0 ? run.time : toy->marks[i];
        if (run.time + toy->work[i] >= rewind.hold_at && !toy->cannot_be_held) {
            run.time += rewind.hold;
            rewind.hold = 0;
        }
        for (run.time += toy->work[i] * 100 / rewind.percent;
             (int64_t)run.refresh * PERIOD < run.time;)
            pass_refresh(&run);
        for (int pause = 0; pause < toy->pauses[i]; pause++) {
            wait_until_unspent(&run, run.unspent + 1);
            run.unspent = 0;
        }
        if (toy->has_second_mark)
            see(&run, SEEN_PASS, run.time += 10, 0, -1);
        run.unspent = toy->habit == WAITS_AFRESH ? 0 : run.unspent;
        wait_until_unspent(&run, toy->paces[i]);
        run.unspent = toy->habit == CATCHES_UP ? run.unspent - toy->paces[i] : 0;
    }
    return run.timeline;
}

static GArray *replay(void *context, Rewind rewind, GError **error G_GNUC_UNUSED)
{
    Toy *toy = context;
    int first = 0;
    while (toy->marks[first] < (int64_t)rewind.from * PERIOD)
        first++;
    Timeline timeline = play(toy, first, rewind);
    Verdict outline = verdict_outline(&timeline, 0);
    timeline_clear(&timeline);
    g_array_unref(outline.left_out);
    return outline.frames;
}

static Toy toy_of(Habit habit, int pace, double work)
{
    Toy toy = {.habit = habit};
    for (int i = 0; i < FRAMES; i++) {
        toy.paces[i] = pace;
        toy.work[i] = (int64_t)(work * PERIOD);
    }
    return toy;
}

static Verdict judge(Toy *toy)
{
    g_autoptr(GArray) loops = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(MainLoop)), 2);
    g_autoptr(GArray) waits = g_array_new(FALSE, TRUE, sizeof(Wait));
    toy->main_loops = loops;
    toy->waits = g_array_append_vals(waits, &(Wait){.reaction = REACTION}, 1);
    Timeline played = play(toy, 0, (Rewind){0, G_MAXINT / 2, .percent = 100});
    Verdict verdict = verdict_outline(&played, 0);
    cr_assert(pace_find(verdict.frames, 0,
                        &(Replayer){replay, toy, played.refreshes, STATE_EVERY, 0}, NULL));
    verdict_judge(&verdict);
    timeline_clear(&played);
    return verdict;
}

static const GameFrame *frame_at(const Verdict *verdict, guint place)
{
    return &g_array_index(verdict->frames, GameFrame, place);
}

Test(watch_frames, late_frames_are_those_whose_work_did_not_fit)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int game = 0; game < 30; game++) {
        int pace = game % 3 + 1, room = game % 2 == 0 ? 1 : pace;
        Toy toy = toy_of(game % 2 == 0 ? WAITS_AFRESH : COUNTS_REFRESHES, pace, 0);
        for (int i = 0; i < FRAMES; i++) {
            bool is_late = g_rand_int_range(random, 0, 12) == 0;
            double load = g_rand_double_range(random, 0.1, 0.9) + is_late;
            toy.work[i] = (int64_t)(load * room * PERIOD);
        }
        Verdict verdict = judge(&toy);
        cr_assert(verdict.frames->len == FRAMES - 1 && verdict.load_state == LOAD_KNOWN, "%d",
                  game);
        for (guint i = 0; i < verdict.frames->len; i++) {
            double load = (double)toy.work[i] / room / PERIOD;
            cr_assert_eq(frame_at(&verdict, i)->is_late, load > 1, "game %d, frame %u", game, i);
            cr_assert_float_eq(frame_load(frame_at(&verdict, i)), load, 0.03, "%d %u", game, i);
        }
        verdict_clear(&verdict);
    }
}

Test(watch_frames, a_game_that_catches_up_is_late_and_loses_nothing)
{
    for (Habit habit = WAITS_AFRESH; habit <= CATCHES_UP; habit += CATCHES_UP) {
        Toy toy = toy_of(habit, 1, 0.4);
        toy.work[50] = 2.5 * PERIOD;
        Verdict verdict = judge(&toy);
        int late = 0, lost = 0;
        for (guint i = 0; i < verdict.frames->len; i++) {
            late += frame_at(&verdict, i)->is_late;
            lost += frame_at(&verdict, i)->lost;
        }
        cr_assert(late == 1 && lost == (habit == CATCHES_UP ? 0 : 2));
        verdict_clear(&verdict);
    }
}

Test(watch_frames, a_frame_that_overruns_even_on_the_faster_cpu_keeps_the_games_pace)
{
    Toy toy = toy_of(COUNTS_REFRESHES, 2, 0.4);
    toy.work[50] = 24.5 * PERIOD;
    Verdict verdict = judge(&toy);
    cr_assert(frame_at(&verdict, 50)->pace == 2 && frame_at(&verdict, 50)->is_late);
    verdict_clear(&verdict);
}

Test(watch_frames, a_fade_sets_no_pace_for_the_frame_after_it)
{
    Toy toy = toy_of(COUNTS_REFRESHES, 1, 0.4);
    toy.paces[49] = 13;
    toy.work[50] = 8.5 * PERIOD;
    Verdict verdict = judge(&toy);
    cr_assert(frame_at(&verdict, 49)->pace == 13 && frame_at(&verdict, 50)->pace == 1);
    verdict_clear(&verdict);
}

Test(watch_frames, a_pause_after_work_that_fits_is_not_late)
{
    Toy toy = toy_of(COUNTS_REFRESHES, 3, 1.2);
    toy.work[20] = 2.7 * PERIOD;
    toy.pauses[50] = 25;
    Verdict verdict = judge(&toy);
    cr_assert(!frame_at(&verdict, 50)->is_late && verdict.load_state == LOAD_KNOWN);
    cr_assert_float_eq(frame_load(frame_at(&verdict, 50)), 0.4, 0.02);
    verdict_clear(&verdict);
}

Test(watch_frames, a_blank_on_the_step_into_the_wait_makes_no_frame_late)
{
    Toy toy = toy_of(COUNTS_REFRESHES, 1, 0.4);
    toy.work[50] = PERIOD;
    toy.work[60] = PERIOD + HANDLER;
    Verdict verdict = judge(&toy);
    cr_assert(!frame_at(&verdict, 50)->is_late && frame_at(&verdict, 60)->is_late);
    verdict_clear(&verdict);
}

Test(watch_frames, a_slow_scene_by_design_and_one_that_is_always_late_are_told_apart)
{
    Toy toy = toy_of(COUNTS_REFRESHES, 1, 1.5);
    for (int i = 0; i < FRAMES / 2; i++)
        toy.paces[i] = 2;
    Verdict verdict = judge(&toy);
    for (guint i = 0; i < verdict.frames->len; i++)
        cr_assert_eq(frame_at(&verdict, i)->is_late, i >= FRAMES / 2, "frame %u", i);
    verdict_clear(&verdict);
}

Test(watch_frames, a_slower_cpu_finds_the_deadline_of_a_game_that_never_nears_it)
{
    for (Habit habit = WAITS_AFRESH; habit <= COUNTS_REFRESHES; habit++) {
        Toy toy = toy_of(habit, 2, 0.6);
        Verdict verdict = judge(&toy);
        cr_assert_float_eq(frame_load(frame_at(&verdict, 9)), habit == WAITS_AFRESH ? 0.6 : 0.3,
                           0.02);
        verdict_clear(&verdict);
    }
}

Test(watch_frames, a_frame_too_light_for_the_slowest_cpu_is_held_up)
{
    for (Habit habit = WAITS_AFRESH; habit <= COUNTS_REFRESHES; habit++) {
        Toy toy = toy_of(habit, 3, 0.12);
        Verdict verdict = judge(&toy);
        cr_assert_eq(verdict.load_state, LOAD_KNOWN);
        cr_assert_float_eq(frame_load(frame_at(&verdict, 9)), habit == WAITS_AFRESH ? 0.12 : 0.04,
                           0.02);
        verdict_clear(&verdict);
    }
}

Test(watch_frames, a_deadline_that_no_replay_shows_gives_no_load)
{
    Toy toy = toy_of(COUNTS_REFRESHES, 2, 0.1);
    toy.cannot_be_held = true;
    Verdict verdict = judge(&toy);
    cr_assert(verdict.load_state == LOAD_NO_DEADLINE && !frame_at(&verdict, 9)->is_late);
    verdict_clear(&verdict);
}

Test(watch_frames, a_faster_cpu_finds_the_deadline_where_only_late_frames_are_heavy)
{
    for (Habit habit = WAITS_AFRESH; habit <= COUNTS_REFRESHES; habit++) {
        Toy toy = toy_of(habit, 2, 0.1);
        toy.work[50] = 2.6 * PERIOD;
        Verdict verdict = judge(&toy);
        cr_assert_eq(verdict.load_state, LOAD_KNOWN);
        cr_assert_float_eq(frame_load(frame_at(&verdict, 50)), habit == WAITS_AFRESH ? 2.6 : 1.3,
                           0.02);
        verdict_clear(&verdict);
    }
}

Test(watch_frames, a_slower_replay_reaches_a_frame_that_follows_a_long_one)
{
    Toy toy = toy_of(COUNTS_REFRESHES, 2, 0.3);
    toy.work[16] = 20.5 * PERIOD;
    toy.work[17] = 0.6 * PERIOD;
    Verdict verdict = judge(&toy);
    cr_assert_float_eq(frame_load(frame_at(&verdict, 17)), 0.3, 0.02);
    verdict_clear(&verdict);
}

Test(watch_frames, a_frame_with_two_marks_begins_at_its_wait_even_if_that_falls_through)
{
    Toy toy = toy_of(COUNTS_REFRESHES, 1, 0.4);
    toy.has_second_mark = true;
    toy.work[50] = 1.3 * PERIOD;
    Verdict verdict = judge(&toy);
    cr_assert_float_eq(frame_load(frame_at(&verdict, 50)), 1.3, 0.02);
    cr_assert_float_eq(frame_load(frame_at(&verdict, 51)), 0.4, 0.02);
    verdict_clear(&verdict);
}

Test(watch_frames, an_inner_loop_makes_no_frames_of_the_one_that_the_play_ends_in)
{
    g_autoptr(GArray) loops = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(MainLoop)), 2);
    g_autoptr(GArray) waits = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Wait)), 1);
    Toy toy = toy_of(WAITS_AFRESH, 1, 0.5);
    ToyPlay run = {&toy, .timeline = timeline_new(loops, waits)};
    pass_refresh(&run);
    for (int frame = 0; frame < 10; frame++) {
        for (int pass = 0; pass < 4; pass++)
            see(&run, SEEN_PASS, run.time += 1000, pass > 0, -1);
        wait_until_unspent(&run, run.unspent + 1);
    }
    Verdict verdict = verdict_outline(&run.timeline, 0);
    cr_assert_eq(verdict.frames->len, 9);
    verdict_clear(&verdict);
    timeline_clear(&run.timeline);
}

Test(watch_frames, what_is_left_out_has_its_reason)
{
    Toy toy = toy_of(WAITS_AFRESH, 1, 0.5);
    toy.work[40] = toy.work[99] = toy.work[150] = 3.2 * PERIOD;
    toy.dark_from = 42;
    toy.dark_to = 44;
    for (int i = 100; i < FRAMES; i++)
        toy.loops[i] = 1;
    Verdict verdict = judge(&toy);
    const LeftOutReason reasons[] = {LEFT_OUT_START_UP, LEFT_OUT_SCREEN_OFF, LEFT_OUT_NO_LOOP};
    cr_assert_eq(verdict.left_out->len, G_N_ELEMENTS(reasons));
    for (guint i = 0; i < verdict.left_out->len; i++)
        cr_assert_eq(g_array_index(verdict.left_out, LeftOut, i).reason, reasons[i]);
    cr_assert(verdict.frames->len == FRAMES - 3 && frame_at(&verdict, 148)->is_late);
    verdict_clear(&verdict);
}

Test(watch_frames, a_late_frame_with_time_to_spare_leaves_no_load)
{
    GameFrame frame = {0,
                       2 * PERIOD,
                       PERIOD / 2,
                       .period = PERIOD,
                       .pace = 1,
                       .allowance = 1,
                       .starts_waited = true,
                       .ends_waited = true};
    Verdict verdict = {g_array_append_vals(g_array_new(FALSE, FALSE, sizeof frame), &frame, 1),
                       NULL, LOAD_KNOWN};
    verdict_judge(&verdict);
    cr_assert(frame_at(&verdict, 0)->is_late && verdict.load_state == LOAD_DISAGREES);
    verdict_clear(&verdict);
}

static Stays stays_of(const Wait *wait, int64_t from, int64_t to)
{
    Stays stays = stays_new();
    for (int64_t refresh = 0; refresh < 5 * PERIOD; refresh += PERIOD) {
        stays_add(&stays, wait, &(Observation){.kind = SEEN_IDLE, .time = refresh + from});
        stays_add(&stays, wait, &(Observation){.kind = SEEN_LEAVE, .time = refresh + to});
    }
    return stays;
}

Test(watch_stays, only_a_wait_ends_at_the_same_place_on_a_faster_cpu)
{
    /* A wait, a loop of work, and a wait for a command that takes 20,000 cycles. */
    const int64_t fast_ends[] = {60000, 15000, 30000};
    for (size_t i = 0; i < G_N_ELEMENTS(fast_ends); i++) {
        Suspect suspect = {{.kind = WAIT_POLLS_FLAG, .reaction = REACTION}, .is_still = true};
        Stays normal = stays_of(&suspect.wait, 40000, 60000);
        Stays fast = stays_of(&suspect.wait, 10000, fast_ends[i]);
        cr_assert_eq(stays_show_wait(&suspect, &normal, &fast, PERIOD, 0), i == 0);
        stays_clear(&normal);
        stays_clear(&fast);
    }
}

/* Stays that an interrupt breaks into, and that end `after` it. */
static Stays interrupted_stays(const Wait *wait, int64_t after)
{
    Stays stays = stays_new();
    for (int64_t refresh = PERIOD; refresh < 10 * PERIOD; refresh += 2 * PERIOD) {
        int64_t own_end = refresh == PERIOD ? HANDLER : after;
        stays_add(&stays, wait, &(Observation){.kind = SEEN_IDLE, .time = refresh - PERIOD / 2});
        stays_add(&stays, wait, &(Observation){.kind = SEEN_INTERRUPT, .time = refresh});
        stays_add(&stays, wait, &(Observation){.kind = SEEN_IDLE, .time = refresh + HANDLER});
        stays_add(&stays, wait, &(Observation){.kind = SEEN_LEAVE, .time = refresh + own_end});
    }
    return stays;
}

Test(watch_stays, a_loop_with_long_turns_must_end_on_an_interrupt_at_both_speeds)
{
    /* A wait, and work that ended there once at the true speed. */
    const int64_t normal_ends[] = {HANDLER, PERIOD / 2};
    for (size_t i = 0; i < G_N_ELEMENTS(normal_ends); i++) {
        Suspect suspect = {.wait = {.kind = WAIT_POLLS_FLAG, .reaction = PERIOD / 8}};
        Stays normal = interrupted_stays(&suspect.wait, normal_ends[i]);
        Stays fast = interrupted_stays(&suspect.wait, HANDLER);
        cr_assert_eq(stays_show_wait(&suspect, &normal, &fast, PERIOD, 0), i == 0);
        stays_clear(&normal);
        stays_clear(&fast);
    }
}

Test(watch_buttons, holds_that_overlap_are_one_press)
{
    Buttons buttons = buttons_none();
    g_ptr_array_add(buttons.names, g_strdup("a"));
    const Hold holds[] = {{10, 20, 0, 0, 1}, {15, 30, 0, 0, 2}, {50, G_MAXINT, 20, 0, 3}};
    g_array_append_vals(buttons.holds, holds, G_N_ELEMENTS(holds));
    g_autoptr(GArray) presses = buttons_presses(&buttons, 75);
    const int changes[] = {10, 31, 50, 56, 70};
    cr_assert_eq(presses->len, G_N_ELEMENTS(changes));
    for (guint i = 0; i < presses->len; i++) {
        const Press *press = &g_array_index(presses, Press, i);
        cr_assert(press->refresh == changes[i] && press->is_down == (i % 2 == 0));
    }
    buttons_clear(&buttons);
}
