/* `verify --player`: every version against the model, over its whole range. */
#ifndef PLAYER_PROOF_H
#define PLAYER_PROOF_H

#include "bench/commands/command.h"

typedef enum {
    SWEEP_EACH_DIRECTION, /* every position, for each direction that the inputs merge to */
    SWEEP_EACH_PAIR,      /* every position, for each of the 81 input pairs */
} SweepKind;

/* Prints the outcome. `paths` is NULL for the built-in versions. */
ExitCode prove_player(const Options *options, const char *const *paths, SweepKind kind,
                      GError **error);

#endif
