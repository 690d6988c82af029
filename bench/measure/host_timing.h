/* Timing pools on the host. docs/measuring.md explains the method. */
#ifndef HOST_TIMING_H
#define HOST_TIMING_H

#include "bench/measure/costs.h"

typedef struct {
    Trial *trial; /* NULL to sit this one out */
    /* Set by host_time: one or the other. */
    Row *row;
    GError *error;
} Contender;

/* Frames enough that a branch predictor cannot learn them, yet quick to play. */
int host_frames_for(int bullets);

/* Checks each pool, then times them in turns, so that noise falls on all alike. */
void host_time(Contender *contenders, size_t count);

#endif
