/* Asks the game what it meant, by playing parts of it again with the CPU at another speed. */
#ifndef WATCH_PACE_H
#define WATCH_PACE_H

#include "bench/watch/verdict.h"

typedef struct {
    /* Of GameFrame, from verdict_outline; or NULL with an error. */
    GArray *(*replay)(void *context, Rewind rewind, GError **error);
    void *context;
    const GArray *refreshes; /* of Refresh */
    int state_refreshes;     /* from one saved state to the next */
    int given_pace;          /* or 0 */
} Replayer;

/* Gives each frame its pace and its allowance. The first `start_up` of them keep a replay in step
 * with the play, but say nothing of the others' allowance. */
bool pace_find(GArray *frames, guint start_up, const Replayer *replayer, GError **error);

#endif
