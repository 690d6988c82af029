#include "support/statistics.h"

#include <math.h>
#include <stdlib.h>

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The least of the maxima of `rank` stretches. So at least `rank` samples are as large. */
static double floor_of_largest(const double *samples, size_t count, size_t rank)
{
    double least = INFINITY;
    for (size_t stretch = 0, i = 0; stretch < rank; stretch++) {
        double most = samples[i];
        for (size_t end = i + count / rank; i < end; i++)
            most = samples[i] > most ? samples[i] : most;
        least = fmin(least, most);
    }
    return least;
}

/* Only the few samples that could lie above the 99th percentile are sorted. */
Figure figure_of(double *samples, size_t count)
{
    if (count == 0)
        return (Figure){0};
    size_t rank = count / 100 + 1, above = 0;
    double total = 0, least = floor_of_largest(samples, count, rank);
    for (size_t i = 0; i < count; i++) {
        double sample = samples[i];
        total += sample;
        if (sample > least) {
            samples[i] = samples[above];
            samples[above++] = sample;
        }
    }
    qsort(samples, above, sizeof *samples, compare_doubles);
    return (Figure){.count = count,
                    .mean = total / (double)count,
                    .p99 = above >= rank ? samples[above - rank] : least,
                    .max = above > 0 ? samples[above - 1] : least};
}

Estimate median_of(double *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, compare_doubles);
    /* The number of samples below the true median is binomial. Trim while its tail allows. */
    size_t trimmed = 0;
    double exactly = pow(0.5, (double)count), tail = exactly;
    for (; trimmed + 1 < count / 2; trimmed++) {
        exactly *= (double)(count - trimmed) / (double)(trimmed + 1);
        tail += exactly;
        if (tail > 0.025)
            break;
    }
    return (Estimate){(samples[(count - 1) / 2] + samples[count / 2]) / 2, samples[trimmed],
                      samples[count - 1 - trimmed]};
}

bool intervals_overlap(const Figure *a, const Figure *b)
{
    return a->has_interval && b->has_interval && a->low <= b->high && b->low <= a->high;
}
