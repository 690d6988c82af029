#ifndef STATISTICS_H
#define STATISTICS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t count; /* of samples; with none, the rest is 0 */
    double mean, p99, max;
    bool has_interval; /* host figures: the 95% confidence interval of `mean` */
    double low, high;
} Figure;

typedef struct {
    double median, low, high;
} Estimate;

/* Both reorder the samples. p99 is by nearest rank. */
Figure figure_of(double *samples, size_t count);

/* The interval is between two order statistics, so it assumes nothing about the noise. It
 * covers the median with at least 95% confidence, given 6 samples or more. */
Estimate median_of(double *samples, size_t count);

bool intervals_overlap(const Figure *a, const Figure *b);

#endif
