#include <criterion/criterion.h>
#include <glib.h>

#include "support/statistics.h"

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

Test(statistics, the_99th_percentile_is_the_least_sample_that_99_in_100_do_not_exceed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int count = 1; count <= 700; count++) {
        double samples[700], most = -1;
        for (int i = 0; i < count; i++) { /* some with many ties, and some that rise */
            samples[i] = g_rand_int_range(random, 0, 1 << count % 11) + (count % 3 == 0) * i;
            most = MAX(most, samples[i]);
        }
        Figure figure = figure_of(samples, count);
        int below = 0, up_to = 0;
        for (int i = 0; i < count; i++) {
            below += samples[i] < figure.p99;
            up_to += samples[i] <= figure.p99;
        }
        cr_assert(100 * below < 99 * count && 100 * up_to >= 99 * count, "%d samples", count);
        cr_assert_float_eq(figure.max, most, 0);
    }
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
