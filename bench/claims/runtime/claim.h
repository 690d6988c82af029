/* What a claim's file defines. It is built once for each variant, with VARIANT_NAME defined. */
#ifndef CLAIM_CASE_H
#define CLAIM_CASE_H

#include "pool.h"

/* For each input, these are called in this order. Only claim_run is measured. */
void claim_prepare(uint16_t input);
void claim_run(void);
int32_t claim_result(void);

/* Makes calls to a function real ones, as if it were in another file. SDCC's always are. */
#if defined(__GNUC__) && !defined(__clang__)
#define NOT_INLINED __attribute__((noipa))
#else
#define NOT_INLINED
#endif

/* One result that stands for all the bytes from `start` up to `end`. */
int32_t fold_bytes(const void *start, const void *end);

#endif
