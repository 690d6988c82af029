/* Claims whose variants are routines in the claim's own file. */
#ifndef CLAIM_ROUTINES_H
#define CLAIM_ROUTINES_H

#include "bench/claims/evidence.h"

/* Fills in each Evidence of one claim. */
bool measure_routines(GArray *all, const Options *options, EvidenceDetail detail, GError **error);

#endif
