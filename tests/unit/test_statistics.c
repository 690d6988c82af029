#include <criterion/criterion.h>

#include "bench/measure/free_cost.h"

Test(statistics, a_figure_has_the_mean_the_99th_percentile_and_the_maximum)
{
    double samples[200];
    for (int i = 0; i < 200; i++)
        samples[i] = (i * 7 % 200) + 1;
    Figure figure = figure_of(samples, 200);
    cr_assert_float_eq(figure.mean, 100.5, 1e-9);
    cr_assert_float_eq(figure.p99, 198, 0);
    cr_assert_float_eq(figure.max, 200, 0);
    cr_assert_eq(figure_of(samples, 0).count, 0);
}

Test(statistics, the_interval_of_15_samples_is_from_the_4th_to_the_12th)
{
    double samples[] = {9, 2, 14, 5, 1000, 7, 12, 1, 8, 3, 11, 6, 13, 4, 10};
    Estimate estimate = median_of(samples, 15);
    cr_assert_float_eq(estimate.median, 8, 0);
    cr_assert_float_eq(estimate.low, 4, 0);
    cr_assert_float_eq(estimate.high, 12, 0);
}

Test(statistics, the_interval_covers_the_true_median_95_times_in_100)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t count = 6; count <= 30; count += 3) {
        int covered = 0;
        for (int trial = 0; trial < 2000; trial++) {
            double samples[30];
            for (size_t i = 0; i < count; i++) /* a long tail, as timings have; the median is 2 */
                samples[i] = 1 / (1 - g_rand_double(random));
            Estimate estimate = median_of(samples, count);
            covered += estimate.low <= 2 && 2 <= estimate.high;
        }
        cr_assert(covered >= 1885 && covered < 1995, "%d of 2000 with %zu samples", covered, count);
    }
}

Test(statistics, only_intervals_that_meet_overlap)
{
    Figure low = {.has_interval = true, .low = 1, .high = 2};
    Figure middle = {.has_interval = true, .low = 2, .high = 3};
    Figure high = {.has_interval = true, .low = 2.5, .high = 4};
    cr_assert(intervals_overlap(&low, &middle) && intervals_overlap(&high, &middle));
    cr_assert_not(intervals_overlap(&low, &high) || intervals_overlap(&high, &low));
    cr_assert_not(intervals_overlap(&(Figure){0}, &(Figure){0}), "counted figures are never tied");
}

Test(free_cost, is_recovered_exactly_from_a_pool_whose_costs_are_linear)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int trial = 0; trial < 100; trial++) {
        double empty = g_rand_int_range(random, 30, 20000),
               stay = g_rand_int_range(random, 100, 900);
        double leave = g_rand_int_range(random, 50, 2000);
        int fewest_leavers = trial % 2; /* with 1, there is no quiet frame */
        Frame frames[100];
        for (int i = 0; i < 100; i++) {
            int moved = g_rand_int_range(random, 20, 24);
            int leavers = g_rand_int_range(random, fewest_leavers, 6);
            frames[i] = (Frame){.move_cost = empty + stay * (moved - leavers) + leave * leavers,
                                .moved = moved,
                                .sprites = moved - leavers};
        }
        Figure figure = free_cost_of(frames, 100, empty);
        cr_assert_float_eq(figure.mean, leave, 1e-6);
        cr_assert_float_eq(figure.max, leave, 1e-6);
    }
}

Test(free_cost, has_no_samples_when_nothing_leaves)
{
    const Frame frames[] = {{.move_cost = 500, .moved = 4, .sprites = 4},
                            {.move_cost = 600, .moved = 5, .sprites = 5}};
    cr_assert_eq(free_cost_of(frames, 2, 100).count, 0);
}
