/* An assembled 68000 object, written out again as words.
 *
 * xdev68k's converter takes no GNU as macros, and its assembler shortens instructions, which would
 * break a pool's computed jumps. Words pass through both unchanged.
 */
#ifndef FLAT_H
#define FLAT_H

#include "support/error.h"

typedef struct {
    const char *object;  /* its path */
    const char *label;   /* starts the names of its sections */
    GHashTable *names;   /* for its global symbols */
    const char *topmost; /* a symbol whose every use becomes the highest address; may be NULL */
    bool has_comments;   /* with each instruction beside its words */
} Flattening;

bool flat_append(const Flattening *flattening, GString *text, GError **error);

#endif
