/* What the frames say about bullets: their cost, and whether they made the late frames late. */
#ifndef WATCH_BULLETS_H
#define WATCH_BULLETS_H

#include "bench/measure/slowdown.h"
#include "bench/watch/verdict.h"

enum { TURNS = 12 }; /* frames this far apart have the same turn, be it of 2, 3, 4 or 6 */

typedef enum {
    CAUSE_NONE, /* no frame was late */
    CAUSE_BULLETS,
    CAUSE_OTHER,
    /* In the rest, the evidence does not settle it. */
    CAUSE_PARTLY, /* the bullets raised the load, and something else tipped it over */
    CAUSE_NO_COUNT,
    CAUSE_STEADY_COUNT,
    CAUSE_ALWAYS_LATE,
    CAUSE_IN_DOUBT, /* late frames had more bullets, but may have had more of something else */
    CAUSE_DISPUTED, /* the line of load against bullets says one thing, and the functions another */
} Cause;

static inline bool cause_is_settled(Cause cause)
{
    return cause == CAUSE_BULLETS || cause == CAUSE_OTHER;
}

typedef struct {
    int fewest, most; /* live */

    bool has_line; /* cycles = base + per_bullet × live, and that explains the frames */
    double base, per_bullet, r_squared;
    double margin; /* of per_bullet */
    int fitted_fewest, fitted_most;

    Cause cause;
    Slowdown point;  /* seen if the cause is the bullets; perhaps extrapolated if there is none */
    int mostly_late; /* from this count up, the game was mostly slowed; or -1 */
    guint explained; /* the late frames that the count explains */
    bool is_extrapolated;
} Bullets;

/* `frames` is of GameFrame. */
Bullets bullets_of(const GArray *frames, bool has_load);

/* The greatest pace of any late frame. A frame with a greater one, such as a pause, was on time
 * only since it had longer, so it is no example of keeping up. */
int slowest_late_pace(const GArray *frames);

/* Tests the cause against the shares of the late frames' extra cycles that were in functions which
 * grew as the count did, and in functions which grew too much for that. */
void bullets_settle(Bullets *bullets, const GArray *frames, double with_count, double beyond_count);

#endif
