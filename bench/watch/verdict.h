/* What `watch` concludes: the frames of play, and the time that was left out. */
#ifndef WATCH_VERDICT_H
#define WATCH_VERDICT_H

#include "bench/watch/timeline.h"

enum { PACE_MAX = 6 }; /* that --fps may give */
/* A wait ends within about a scan line of the same place, which is this part of a refresh. */
enum { LINE_SHARE = 256 };

/* One pass of the main loop. */
typedef struct {
    int64_t start, end;
    int64_t busy;   /* its cycles outside the waits: all of them, if it never waited */
    int64_t budget; /* the most that `busy` could be without being late; above 0 */
    int32_t period; /* of a refresh */
    int32_t live;   /* when its work was done, or -1 */
    int pace;       /* the refreshes that it takes on a faster CPU; 0 if it never waits */
    int lost;       /* refreshes by which it put the game behind for good */
    bool is_late;

    /* What the verdict rests on. */
    int64_t mark;     /* when it passed its loop's instruction */
    int64_t stretch;  /* its longest work without a wait */
    int64_t mid_work; /* a time in the thick of that, clear of the code around the waits */
    int loop;
    int allowance; /* the refreshes that a stretch may take: fewer than the pace, in some games */
    bool may_have_more; /* no frame or replay showed that its allowance is all that it has */
    bool starts_waited, ends_waited; /* so that it began, or ended, in step with the screen */
    uint32_t values[CONDITIONS_MAX]; /* as in its Pass */
} GameFrame;

typedef enum {
    LEFT_OUT_SKIPPED, /* by --skip */
    LEFT_OUT_START_UP,
    LEFT_OUT_SCREEN_OFF,
    LEFT_OUT_NO_LOOP, /* no main loop was seen to run: the one kind that counts as not judged */
    LEFT_OUT_WHILE,
    LEFT_OUT_COUNT
} LeftOutReason;

typedef struct {
    int64_t start, end;
    LeftOutReason reason;
} LeftOut;

typedef enum {
    LOAD_KNOWN,
    LOAD_NO_WAIT,   /* the game never waits, or its wait was not found */
    LOAD_DISAGREES, /* the waits found would put a frame on the wrong side of 100% */
    /* Nothing showed how much of its refreshes the heaviest frame may use.
     * --limit-load passes if the highest possible load would. */
    LOAD_NO_DEADLINE,
} LoadState;

typedef struct {
    GArray *frames;   /* of GameFrame, in order; there are gaps where time was left out */
    GArray *left_out; /* of LeftOut, in order */
    LoadState load_state;
} Verdict;

/* The passes that are frames, with nothing judged yet: `pace` is 0 throughout. */
Verdict verdict_outline(const Timeline *timeline, int64_t skip);

/* A game's first passes are still start-up for as long as each takes more refreshes than the next,
 * unless the game goes on to have frames like it.
 */
guint verdict_count_start_up(const Verdict *verdict);
void verdict_leave_out_start_up(Verdict *verdict, guint count);

/* Leaves out the frames in which any of these does not hold. `conditions` is of Condition. */
void verdict_keep_while(Verdict *verdict, const GArray *conditions);

/* Judges the frames, once each has its pace and its allowance. */
void verdict_judge(Verdict *verdict);
void verdict_clear(Verdict *verdict);

/* Whether it outlasted this many refreshes. */
bool frame_outlasts(const GameFrame *frame, int refreshes);

/* The refreshes that its longest stretch of work reached into. */
int frame_reach(const GameFrame *frame);
/* The same, less a last one that it enters by no more than a wait's end can vary. */
int frame_sure_reach(const GameFrame *frame);

const char *left_out_name(LeftOutReason reason);

/* It means something only if the load is known, but it always serves to rank frames. */
static inline double frame_load(const GameFrame *frame)
{
    return (double)frame->busy / (double)frame->budget;
}

static inline double frame_refreshes(const GameFrame *frame)
{
    return (double)(frame->end - frame->start) / frame->period;
}

#endif
