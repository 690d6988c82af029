/* Turns a guest's steps into a profile's sites, functions and arcs. */
#ifndef RECORDER_H
#define RECORDER_H

#include "bench/profile/profile.h"

typedef struct Recorder Recorder;

Recorder *recorder_new(Profile *profile);
Observer recorder_observer(Recorder *recorder);

/* Closes the last call, and frees the recorder. */
void recorder_finish(Recorder *recorder);

#endif
