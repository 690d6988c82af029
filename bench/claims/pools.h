/* Claims whose variants are whole pools. They are built, checked and measured as `run` does. */
#ifndef CLAIM_POOLS_H
#define CLAIM_POOLS_H

#include "bench/claims/evidence.h"

/* Fills in each Evidence of one claim. */
bool measure_pools(GArray *all, const Options *options, EvidenceDetail detail, GError **error);

#endif
