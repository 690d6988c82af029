/* `verify --same-as`: two versions of the same code, played the same events.
 *
 * They are seven scenarios at three counts, each followed by more spawns than fit; `init` on a full
 * pool; the search of same_as_search.h, which --seed changes; and a minute of play. --scenario
 * takes the place of all four. */
#ifndef SAME_AS_H
#define SAME_AS_H

#include "bench/measure/options.h"

/* Prints the outcome, and counts the pools that differ from `reference`, a pool's name or path.
 * A difference is shrunk, and saved in `folder`. */
bool verify_same_as(const Options *options, const char *reference, const char *folder,
                    guint *different, GError **error);

#endif
