/* Plays the game and records it. Where no known main loop runs, a second emulator goes on from a
 * saved state and looks for the loop and its waits, so the play itself is never disturbed. */
#ifndef WATCH_INSPECTION_H
#define WATCH_INSPECTION_H

#include "bench/watch/order.h"
#include "bench/watch/sprite_log.h"

enum { STATE_REFRESHES = 30, FAST_PERCENT = 400 };

/* A main loop's instruction, or a copy of it. */
typedef struct {
    guint loop;
    TracedInstruction instruction;
} Mark;

typedef struct {
    const WatchOrder *order;
    GArray *loops, *waits; /* of MainLoop and Wait; an id is a place in these */
    GArray *marks;         /* of Mark */
    Timeline timeline;
    GArray *sprites;     /* of SpriteCount */
    GArray *timers;      /* of Timer */
    bool *was_kept;      /* for each write: whether it ever read back */
    int64_t changed_at;  /* when the picture was last new */
    int64_t found_at;    /* when the last loop or wait was, or 0 */
    Playthrough *play;   /* which keeps the states */
    Playthrough *replay; /* which goes back to them */
    GHashTable *refused; /* the addresses of the loops that were shown not to be waits */
} Inspection;

/* A crash is an error. */
Inspection *inspection_run(const WatchOrder *order, GError **error);
void inspection_free(Inspection *inspection);

/* Starts an emulator for tracing, with the waits followed. Without states it plays everything. */
Playthrough *inspection_restart(const Inspection *inspection, bool uses_states, GError **error);

/* Records some refreshes from the state that was saved at refresh `from`, with the CPU at another
 * speed. */
bool inspection_replay(Inspection *inspection, Rewind rewind, Timeline *timeline, GError **error);

/* Looks for waits and a main loop there, and has both emulators follow what it finds. */
bool inspection_look(Inspection *inspection, Rewind rewind, bool is_last_resort, GError **error);

#endif
