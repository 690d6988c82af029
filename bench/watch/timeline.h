/* A play boiled down to its refreshes and its passes of main loops. Nothing is judged here. */
#ifndef WATCH_TIMELINE_H
#define WATCH_TIMELINE_H

#include "bench/watch/controls.h"

enum { LOOPS_MAX = 64 };

/* An instruction that runs once a frame. A game has one for each scene with a loop of its own. */
typedef struct {
    TracedInstruction instruction;
    bool in_interrupt;
    uint64_t holds; /* a bit for each other loop that was seen to run within its frames */
} MainLoop;

typedef enum { WAIT_HALTS, WAIT_POLLS_FLAG, WAIT_POLLS_VIDEO, WAIT_FOREVER } WaitKind;

typedef struct {
    WaitCode code;
    uint32_t address; /* the lowest of its entries */
    WaitKind kind;
    bool is_named;    /* by the user */
    int64_t reaction; /* the most cycles that it takes to notice that it should end */
} Wait;

typedef struct {
    int64_t time;
    int32_t period;
    uint32_t pc;
    bool is_shown;
} Refresh;

/* From the beginning of the work in which a main loop's instruction ran, to that of the next. */
typedef struct {
    int64_t start, mark;
    int64_t idle;
    int64_t stretch_start, stretch_end; /* of its longest; it may begin in an earlier pass */
    int64_t mid_work;                   /* halfway through its own thread's part of that stretch */
    int32_t live;
    int loop, rests;
    bool waited;                     /* before its start */
    uint32_t values[CONDITIONS_MAX]; /* at its mark */
} Pass;

/* A stretch of work lasts from one true wait to the next. */
typedef struct {
    int64_t start, idle_before;
    int rests_before;
} Boundary;

typedef struct {
    int64_t cycles, last_left;
    int64_t least_delay; /* from the interrupt that ended it to the way out; 0 if not yet seen */
} WaitUse;

typedef struct {
    const GArray *loops, *waits; /* of MainLoop and Wait, by their ids */
    GArray *refreshes;           /* of Refresh */
    GArray *passes;              /* of Pass; the last is not over */
    GArray *wait_uses;           /* of WaitUse, by the wait's id */

    int idle_in; /* the wait, or -1 */
    int64_t idle_since, interrupted_at, left_at, lead;
    Boundary so_far;   /* the idle time and rests since the last pass began */
    Boundary released; /* from the last true wait */
    Boundary fell;     /* through the last wait that had nothing to wait for */
    int64_t longest_own;
    int32_t live;
    uint32_t values[CONDITIONS_MAX];
} Timeline;

bool wait_is_in(const Wait *wait, Range range);
void wait_clear(Wait *wait);

Timeline timeline_new(const GArray *loops, const GArray *waits);
void timeline_clear(Timeline *timeline);
void timeline_add(Timeline *timeline, const Observation *observation);

/* Takes the beginning from a better timeline of the same play, if the last pass of that one is in
 * both. */
bool timeline_splice(Timeline *timeline, const Timeline *beginning);

static inline const Refresh *timeline_last_refresh(const Timeline *timeline)
{
    return &g_array_index(timeline->refreshes, Refresh, timeline->refreshes->len - 1);
}

static inline Pass *timeline_last_pass(const Timeline *timeline)
{
    guint count = timeline->passes->len;
    return count > 0 ? &g_array_index(timeline->passes, Pass, count - 1) : NULL;
}

#endif
