/* Made-up frames whose cause is known. Work is in hundredths of a frame's budget. */
#include <criterion/criterion.h>
#include <criterion/redirect.h>
#include <math.h>

#include "bench/watch/watch.h"

enum { PERIOD = 100000, PERCENT = PERIOD / 100, FRAMES = 1800, SEEDS = 40 };

static GArray *no_frames(void)
{
    return g_array_new(FALSE, FALSE, sizeof(GameFrame));
}

static void add(GArray *frames, int live, double work)
{
    int64_t start = frames->len > 0 ? g_array_index(frames, GameFrame, frames->len - 1).end : 0;
    int64_t busy = llround(work * PERCENT), refreshes = (busy + PERIOD - 1) / PERIOD;
    GameFrame frame = {.start = start,
                       .end = start + refreshes * PERIOD,
                       .busy = busy,
                       .budget = PERIOD,
                       .period = PERIOD,
                       .live = live,
                       .pace = 1,
                       .is_late = refreshes > 1};
    g_array_append_val(frames, frame);
}

/* Waves of bullets between two counts, of a length that the seed chooses. */
static int wave(int frame, guint32 seed, int fewest, int most)
{
    double turn = frame / (25.0 + 2 * seed) + seed;
    return fewest + (int)lround((most - fewest) * (1 - cos(turn)) / 2);
}

static double noise(GRand *random, double size)
{
    return g_rand_double_range(random, -size, size);
}

Test(blame, a_ramp_gives_its_point_and_its_cost_exactly)
{
    g_autoptr(GArray) frames = no_frames();
    for (int live = 1; live <= 200; live++) {
        add(frames, live, 20 + 0.5 * live);
        Bullets bullets = bullets_of(frames, true);
        if (live < 50)
            continue;
        cr_assert_eq(bullets.cause, live > 160 ? CAUSE_BULLETS : CAUSE_NONE);
        cr_assert(bullets.point.safe == 160 && bullets.point.late == 161, "at %d", live);
        cr_assert(bullets.has_line && bullets.per_bullet == 500 && bullets.base == 20000);
    }
}

Test(blame, noise_and_a_few_spikes_do_not_hide_the_bullets)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GArray) frames = no_frames();
        for (int i = 0; i < FRAMES; i++) {
            int live = wave(i, seed, 2, 170);
            add(frames, live, 20 + 0.5 * live + noise(random, 5) + (i % 211 == 0) * 90);
        }
        Bullets bullets = bullets_of(frames, true);
        cr_assert_eq(bullets.cause, CAUSE_BULLETS, "seed %u", seed);
        cr_assert(bullets.point.late > 145 && bullets.point.late <= 161, "seed %u", seed);
        cr_assert(bullets.has_line && fabs(bullets.per_bullet - 500) < 25, "seed %u", seed);
    }
}

Test(blame, spikes_that_ignore_the_count_are_not_the_bullets)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GArray) frames = no_frames();
        int every = 3 + 11 * (int)seed;
        for (int i = 0; i < FRAMES; i++) {
            int live = wave(i, seed, 2, 80);
            add(frames, live, 20 + 0.5 * live + noise(random, 5) + (i % every == 0) * 90);
        }
        Bullets bullets = bullets_of(frames, true);
        cr_assert_eq(bullets.cause, CAUSE_OTHER, "seed %u", seed);
        cr_assert_eq(bullets.point.late, -1);
    }
}

Test(blame, a_boss_is_not_the_many_bullets_that_come_with_it)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GArray) frames = no_frames();
        for (int i = 0; i < FRAMES; i++) {
            bool has_boss = i > 1200;
            int live = wave(i, seed, 10, 40) + has_boss * 70;
            add(frames, live, 20 + 0.2 * live + noise(random, 2) + has_boss * 70);
        }
        Bullets bullets = bullets_of(frames, true);
        cr_assert_eq(bullets.cause, CAUSE_OTHER, "seed %u", seed);
        cr_assert(!bullets.has_line || fabs(bullets.per_bullet - 200) < 30, "seed %u", seed);
    }
}

Test(blame, bullets_that_move_by_turns_are_still_the_cause)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GArray) frames = no_frames();
        int turns = seed % 2 ? 2 : 4;
        for (int i = 0; i < FRAMES; i++) {
            int live = wave(i, seed, 2, 100);
            add(frames, live, 20 + (i % turns == 0) * live + noise(random, 1));
        }
        Bullets bullets = bullets_of(frames, true);
        cr_assert_eq(bullets.cause, CAUSE_BULLETS, "seed %u", seed);
        cr_assert(bullets.point.late >= 80 && bullets.point.late <= 84, "seed %u", seed);
        cr_assert(bullets.has_line && fabs(bullets.per_bullet * turns - 1000) < 60, "seed %u",
                  seed);
    }
}

Test(blame, a_heavier_scene_has_its_own_point_and_no_line_fits_both)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GArray) frames = no_frames();
        for (int i = 0; i < FRAMES; i++) {
            int live = wave(i, seed, 2, 100);
            add(frames, live, (i < FRAMES / 2 ? 10 : 70) + 0.4 * live);
        }
        Bullets bullets = bullets_of(frames, true);
        cr_assert_eq(bullets.cause, CAUSE_BULLETS, "seed %u", seed);
        cr_assert(bullets.point.late >= 76 && bullets.point.late <= 78, "seed %u", seed);
        cr_assert(!bullets.has_line);
    }
}

Test(blame, a_load_that_hardly_follows_the_count_gives_no_cost)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GArray) frames = no_frames();
        for (int i = 0; i < FRAMES; i++)
            add(frames, wave(i, seed, 2, 40), 20 + 0.2 * wave(i, seed, 2, 40) + wave(i, 50, 0, 40));
        Bullets bullets = bullets_of(frames, true);
        cr_assert(!bullets.has_line && !bullets.is_extrapolated, "seed %u", seed);
    }
}

static GArray *two_levels(int few, int many)
{
    GArray *frames = no_frames();
    for (int i = 0; i < 300; i++)
        add(frames, i / 100 == 1 ? many : few, i / 100 == 1 ? 120 : 40);
    return frames;
}

Test(blame, no_verdict_is_given_without_evidence)
{
    g_autoptr(GArray) uncounted = two_levels(-1, -1);
    g_autoptr(GArray) steady = two_levels(20, 20);
    g_autoptr(GArray) behind = no_frames();
    for (int i = 0; i < 300; i++)
        add(behind, wave(i, 0, 200, 250), 20 + 0.5 * wave(i, 0, 200, 250));
    cr_assert_eq(bullets_of(uncounted, true).cause, CAUSE_NO_COUNT);
    cr_assert_eq(bullets_of(steady, true).cause, CAUSE_STEADY_COUNT);
    cr_assert_eq(bullets_of(behind, true).cause, CAUSE_ALWAYS_LATE);
}

/* 20 bullets and then 70, with one function that has all the extra cycles. */
static Bullets settled(double ordinary, double late)
{
    g_autoptr(GArray) frames = two_levels(20, 70);
    g_autoptr(GPtrArray) costs = g_ptr_array_new();
    g_ptr_array_add(costs, &(Cost){.cycles = {ordinary, late}, .extra = {0, late - ordinary}});
    Bullets bullets = bullets_of(frames, true);
    cr_assert(bullets.cause == CAUSE_IN_DOUBT && !bullets.has_line);
    double with_count, beyond_count;
    blame_growth(costs, 70.0 / 20, &with_count, &beyond_count);
    bullets_settle(&bullets, frames, with_count, beyond_count);
    return bullets;
}

Test(blame, with_two_counts_only_the_functions_can_tell)
{
    Bullets bullets = settled(32000, 112000);
    cr_assert(bullets.cause == CAUSE_BULLETS && bullets.point.safe == 20 &&
              bullets.point.late == 70);
    cr_assert_eq(settled(0, 80000).cause, CAUSE_OTHER);
    cr_assert_eq(settled(10000, 90000).cause, CAUSE_IN_DOUBT);
}

Test(blame, a_pause_is_no_example_of_keeping_up)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GArray) frames = no_frames();
        for (int i = 0; i < 200; i++) {
            int live = 10 + (i + (int)seed) % 23;
            add(frames, live, i == 100 ? 3990 : 10 + live + (i > 30 && i < 90) * 100);
        }
        GameFrame *pause = &g_array_index(frames, GameFrame, 100);
        pause->pace = 40;
        pause->budget = pause->end - pause->start;
        pause->is_late = false;
        Bullets bullets = bullets_of(frames, true);
        cr_assert_eq(bullets.cause, CAUSE_OTHER, "seed %u", seed);
        g_autofree guint8 *groups = choose_frames(frames, &bullets, 200);
        cr_assert(!(groups[100] & 1U << GROUP_ORDINARY) && (groups[99] & 1U << GROUP_ORDINARY));
    }
}

Test(blame, no_line_stands_against_the_functions)
{
    g_autoptr(GArray) ramp = no_frames();
    g_autoptr(GArray) spikes = no_frames();
    for (int i = 1; i <= 200; i++) {
        add(ramp, i, 20 + 0.5 * i);
        add(spikes, i, 20 + 0.1 * i + (i % 10 == 0) * 90);
    }
    for (int is_ramp = 0; is_ramp < 2; is_ramp++) {
        const GArray *frames = is_ramp ? ramp : spikes;
        Bullets borne_out = bullets_of(frames, true), gainsaid = borne_out;
        bullets_settle(&borne_out, frames, is_ramp, !is_ramp);
        bullets_settle(&gainsaid, frames, !is_ramp, is_ramp);
        cr_assert_eq(borne_out.cause, is_ramp ? CAUSE_BULLETS : CAUSE_OTHER);
        cr_assert(gainsaid.cause == CAUSE_DISPUTED && gainsaid.point.late == -1);
    }
}

Test(blame, bullets_that_move_by_turns_are_traced_on_their_turn)
{
    g_autoptr(GArray) frames = no_frames();
    for (int i = 0; i < FRAMES; i++)
        add(frames, wave(i, 3, 2, 100), 60 + (i % 2) * 0.5 * wave(i, 3, 2, 100));
    Bullets bullets = bullets_of(frames, true);
    g_autofree guint8 *groups = choose_frames(frames, &bullets, 8);
    int on_turn = 0;
    for (int i = 1; i < FRAMES; i += 2)
        on_turn += (groups[i] & 1U << GROUP_ORDINARY) != 0;
    cr_assert_eq(on_turn, 8);
}

Test(blame, other_work_is_set_beside_frames_with_as_many_bullets)
{
    g_autoptr(GArray) frames = no_frames();
    for (int i = 0; i < 300; i++) {
        bool is_crowded = i >= 140 && i < 170;
        int live = (is_crowded ? 80 : 30) + i % 7;
        add(frames, live, live + (is_crowded && i % 10 == 5) * 30);
    }
    Bullets bullets = bullets_of(frames, true);
    cr_assert_eq(bullets.cause, CAUSE_PARTLY);
    g_autofree guint8 *groups = choose_frames(frames, &bullets, 8);
    int crowded = 0;
    for (int i = 140; i < 170; i++)
        crowded += (groups[i] & 1U << GROUP_ORDINARY) != 0;
    cr_assert_eq(crowded, 8);
}

Test(blame, late_frames_are_set_beside_their_own_stretch_of_play)
{
    g_autoptr(GArray) frames = no_frames();
    for (int i = 0; i < FRAMES; i++) /* a title, a stage that is late as it starts, and another */
        add(frames, -1, i < 900 ? 5 : i < 910 ? 130 : i < 1200 ? 60 : 40);
    Bullets bullets = bullets_of(frames, true);
    g_autofree guint8 *groups = choose_frames(frames, &bullets, 8);
    int ordinary = 0, late = 0;
    for (int i = 0; i < FRAMES; i++) {
        bool is_ordinary = groups[i] & 1U << GROUP_ORDINARY;
        cr_assert(!is_ordinary || (i >= 910 && i < 1200), "frame %d", i);
        ordinary += is_ordinary;
        late += (groups[i] & 1U << GROUP_LATE) != 0;
    }
    cr_assert(ordinary == 8 && late == 8);
}

Test(blame, the_rest_is_never_the_largest_row, .init = cr_redirect_stdout)
{
    g_autoptr(json_t) watch = json_pack("{s[] s{s{si} s{si}}}", "functions", "traced", "ordinary",
                                        "frames", 1, "late", "frames", 1);
    for (int i = 0; i < 60; i++)
        json_array_append_new(json_object_get(watch, "functions"),
                              json_pack("{ss si si}", "name", "f", "cycles", i > 0 ? 20 : 300,
                                        "late_cycles", i > 0 ? 21 : 900));
    watch_print(watch);
    fclose(stdout);
    char text[8192] = "";
    cr_assert(fread(text, 1, sizeof text - 1, cr_get_redirected_stdout()) > 0);
    const char *rest = strstr(text, "the rest");
    cr_assert_not_null(rest);
    cr_assert_eq(strtol(rest + strlen("the rest"), NULL, 10), 280);
}
