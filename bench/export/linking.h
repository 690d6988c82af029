/* An export's object, linked alone behind its entries for the addresses that a game has free. */
#ifndef EXPORT_LINKING_H
#define EXPORT_LINKING_H

#include "bench/export/export.h"

/* What a built export's source is written with. The game's prefix is only in the .inc. */
#define BUILT_PREFIX "built"

typedef struct {
    Places places;
    GString *bytes;
    GHashTable *values; /* of its global names, with no underscore first */
} Linked;

/* Only the starts of `wanted` count. Fails if it would not fit there. */
Linked *linked_new(const ExportOrder *order, const Object *object, Places wanted, GError **error);
void linked_free(Linked *linked);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Linked, linked_free)

/* The shipped file runtime/NAME.CPU.EXTENSION. A NULL extension is that of the CPU's assembly. */
const char *runtime_path(const ExportOrder *order, const char *name, const char *extension);

#endif
