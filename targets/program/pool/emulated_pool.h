/* A fresh copy of a trial's pool, on a guest of its own. */
#ifndef EMULATED_POOL_H
#define EMULATED_POOL_H

#include "targets/program/pool/trial.h"

typedef struct EmulatedPool EmulatedPool;

/* A later crash goes to `error` too. */
EmulatedPool *emulated_pool_new(Trial *trial, GError **error);
void emulated_pool_free(EmulatedPool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EmulatedPool, emulated_pool_free)

/* Plays the trial's events, with the machine's display code if it has any. */
bool emulated_pool_play_trial(EmulatedPool *pool);
/* As replay_events. No display code runs. */
bool emulated_pool_play(EmulatedPool *pool, const Event *events, size_t count, Outcome *outcomes);

uint32_t emulated_pool_heap_used(const EmulatedPool *pool);

#endif
