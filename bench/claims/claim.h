/* A rule of thumb, as its file declares it in `claim-...:` lines. docs/writing-claims.md has the
 * format. */
#ifndef CLAIM_H
#define CLAIM_H

#include "support/numbers.h"

enum { VARIANTS_MAX = 8, EXPECTATIONS_MAX = 8, NO_VARIANT = -1 };

typedef enum {
    /* Of a claim whose variants are routines in its own file. */
    FIGURE_COST,
    FIGURE_RESULT,
    /* Of one whose variants are pools. */
    FIGURE_SPAWN,
    FIGURE_MOVE,
    FIGURE_FRAME,
    FIGURE_LOAD,
    FIGURE_SLOWDOWN,
} FigureKind;

typedef struct {
    const char *name;
    const char *pool; /* a name or a path */
    int bullets;
} Variant;

typedef enum {
    RELATION_LESS,
    RELATION_NO_MORE,
    RELATION_MORE,
    RELATION_SAME,
    RELATION_AGREES
} Relation;

/* Such as "padded < indexed", or "array-scan = 80". */
typedef struct {
    const char *text;
    Relation relation;
    int left, right; /* variants */
    double number;   /* if `right` is NO_VARIANT */
} Expectation;

/* Its strings are interned. */
typedef struct {
    const char *path, *name, *title, *note;
    int number; /* from a file named NUMBER-NAME; otherwise 0 */
    FigureKind figure;
    Amount tolerance;
    const char *machines; /* a list of the only ones that it is about, or NULL */
    const char *function; /* where its disassembly starts */
    int inputs, timed_inputs;
    const char *scenario;
    int capacity;
    Variant variants[VARIANTS_MAX];
    int variant_count;
    Expectation expectations[EXPECTATIONS_MAX];
    int expectation_count;
} Claim;

/* Of Claim: those named by number, name or path, or all the shipped ones if `names` is empty. */
GPtrArray *claims_load(const char *const *names, GError **error);

static inline bool claim_is_about_pools(const Claim *claim)
{
    return claim->figure >= FIGURE_SPAWN;
}

/* Such as "VARIANT_BY_POINTER". Interned. */
const char *variant_macro(const Variant *variant);

#endif
