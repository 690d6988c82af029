/* One script played to a fresh copy of one pool, on any machine. */
#ifndef TRIAL_H
#define TRIAL_H

#include "targets/program/host/child.h"
#include "targets/program/pool/pool_image.h"
#include "targets/program/pool/script.h"
#include "targets/program/replay/drawn.h"

typedef struct Trial {
    const PoolImage *pool;
    const Script *script;

    /* The caller may change these before it is played. */
    size_t count;         /* of the events to play: all of them */
    SeenSprite *sprites;  /* NULL, or room for SPRITES_SEEN_MAX: gets the last move's */
    Observer observer;    /* emulated CPUs: sees every instruction of the events' calls */
    const bool *observed; /* for each event, whether the observer sees it; NULL for all */
    DrawnLog *drawn;      /* NULL, or an empty log: gets what the chip draws of an emulated pool */
    /* NULL, or another pool's trial of this script: if it passed, it stands in for the model. */
    const struct Trial *precedent;

    Outcome *outcomes; /* for each event */
    uint16_t *live;    /* for each event, the bullets that are live before it, once judged */
    size_t refused;    /* by a full pool in the measured frames, children too, once judged */
    Hidden hidden;     /* in the measured frames, once judged, if there is a `drawn` */
    DisplayWork *display_work; /* for each move, its frame's; NULL if no display code runs */
    bool display_failed;       /* then the error says all, and the pool may not be to blame */
    volatile size_t done;      /* the event being played; after a failure, the one that failed */
    bool has_passed;
    uint32_t heap_used; /* in bytes */
    const char *folder; /* where a host pool runs; NULL for the current one */
} Trial;

Trial *trial_new(const PoolImage *pool, const Script *script);
void trial_free(Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)

/* On an emulated CPU the outcomes get exact costs; on the host they get none. A crash is an
 * ERROR_WRONG_CODE. */
bool trial_play(Trial *trial, GError **error);

/* Whether it used the emulated heap right up to its end. */
bool trial_filled_heap(const Trial *trial);

/* A process that has the host pool and the script, ready for PoolRequests. Its shared memory is a
 * PoolShared. */
HostChild *trial_start_child(const Trial *trial, GError **error);

#endif
