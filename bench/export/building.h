/* What an export takes from the build of the pool that was measured. */
#ifndef EXPORT_BUILDING_H
#define EXPORT_BUILDING_H

#include "bench/export/export.h"

static inline bool order_is_display(const ExportOrder *order)
{
    return order->tables == NULL;
}

static inline bool object_is_elf(const Object *object)
{
    return g_str_has_suffix(object->path, ".o");
}

/* Builds another file just as the pool was built. */
const Object *export_build(const ExportOrder *order, const char *path, GError **error);
const Object *export_build_with(const ExportOrder *order, const char *path,
                                const char *const *flags, GError **error);

#endif
