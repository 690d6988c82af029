/* The slowdown point: the most live bullets with no late frame in a minute of play. */
#ifndef SLOWDOWN_H
#define SLOWDOWN_H

#include "bench/measure/benchmark.h"

/* Counts of live bullets. Either is -1 if there is none. */
typedef struct {
    int safe; /* the largest measured count up to which no frame is late */
    int late; /* the smallest with a late frame */
} Slowdown;

/* "180"; "256+" if none was late; "80..255" or "<80" if the counts between were not measured. */
char *slowdown_text(Slowdown slowdown);

typedef struct {
    Slowdown point;
    int capacity;     /* of the larger build in which it was found, or 0 */
    Row *late_row;    /* the play in which `point.late` was late; may be NULL */
    double safe_load; /* the worst in the minute at `point.safe` */
    Hidden hidden;    /* in that minute */
} Finding;

/* The whole of a play: a minute, or all of a scenario that cannot be carried on. */
typedef struct {
    int asked, bullets; /* as in a Row */
    double worst_load;
    int late_frames;
} WholePlay;

/* Of WholePlay. NULL if this value of --bullets is not among them. */
const WholePlay *whole_play_at(const GArray *plays, int asked);

/* The values of --bullets that may be tried, and what their scenario's own frames have shown. */
typedef struct {
    const GArray *counts; /* of int, rising */
    guint on_time;        /* how many of the first are known to be on time */
    guint late_from;      /* the first that is known to be late, or counts->len */
    const GArray *shown;  /* of int, rising: played whole, whatever the search needs; may be NULL */
} Candidates;

/* Adds a WholePlay to `plays` for each count that it plays whole. */
bool slowdown_find(const Benchmark *benchmark, Candidates candidates, Finding *finding,
                   GArray *plays, GError **error);

/* If the pool kept up when full, finds the point in larger builds of it, as far as RAM allows. */
bool slowdown_find_larger(const Benchmark *benchmark, Finding *finding, GError **error);

void finding_clear(Finding *finding);

#endif
