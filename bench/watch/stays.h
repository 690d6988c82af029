/* Tells a wait from a loop of work, or from one that waits for a command to finish. When the CPU is
 * four times as fast, a wait still ends at the same place in the refresh, and the others do not. */
#ifndef WATCH_STAYS_H
#define WATCH_STAYS_H

#include "bench/watch/probe.h"

/* The stays in one loop, during one replay. */
typedef struct {
    GArray *ends; /* of int64_t: when each was let go */
    int64_t cycles;
    guint by_interrupt;
    int64_t entered, interrupted, resumed; /* of the stay under way, or -1 */
} Stays;

Stays stays_new(void);
void stays_clear(Stays *stays);

/* Takes the interrupts, and the observations of that loop. */
void stays_add(Stays *stays, const Wait *wait, const Observation *observation);

/* Also says which kind of wait it is. `interrupt_steps` is the interrupts' work in a refresh. */
bool stays_show_wait(Suspect *suspect, const Stays *normal, const Stays *fast, int64_t period,
                     guint interrupt_steps);

#endif
