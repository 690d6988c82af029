/* The verdicts, with their figures and code, in the terminal or as a page. */
#ifndef CLAIM_REPORT_H
#define CLAIM_REPORT_H

#include "bench/claims/evidence.h"

typedef struct {
    const Claim *claim;
    GArray *evidence; /* of Evidence; empty if the claim is about none of the machines */
} Finding;

void finding_print(const Finding *finding);

/* `findings` have their code. */
char *findings_markdown(const GArray *findings, const Options *options, GError **error);

#endif
