/* Works a scenario out into a script, for one set of rules and one bullet count. */
#ifndef GENERATOR_H
#define GENERATOR_H

#include "bench/model/model.h"
#include "bench/scenario/scenario.h"
#include "targets/program/game/live_counter.h"

typedef struct {
    int bullets;
    uint32_t seed;
    int stretch_to; /* go on to about this many frames, if the scenario has no end of its own */
    const PoolImage *pool; /* if it has its own motion, it says what is live; may be NULL */
    bool may_set;          /* a game's variables */
} ScriptOptions;

/* One with only the first pool_init in it. */
Script *script_new(const Rules *rules, const double *speeds);

Script *script_from_scenario(const Scenario *scenario, const Rules *rules,
                             const ScriptOptions *options, GError **error);

/* A hash of the work that a script is: its events, speeds and steering. Free it with g_free. */
char *script_digest(const Script *script);

#endif
