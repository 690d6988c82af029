/* From figures to a verdict. */
#ifndef CLAIM_VERDICT_H
#define CLAIM_VERDICT_H

#include "bench/claims/evidence.h"

typedef enum {
    RULING_HOLDS,
    RULING_NO_DIFFERENCE,
    RULING_BACKFIRES,     /* the figures are the other way round, or the results differ */
    RULING_DOES_NOT_HOLD, /* two figures are not the same, or one misses a stated number */
    RULING_CANNOT_TELL,   /* a slowdown point that decides it was never reached */
} Ruling;

Ruling ruling_on(const Expectation *expectation, const Evidence *evidence);
const char *ruling_name(Ruling ruling);

/* How two variants' results differ, or NULL if they do not. Interned. */
const char *disagreement(const Evidence *evidence, int left, int right);

#endif
