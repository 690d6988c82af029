/* A machine's display code, as an export of its own that all the pools in a folder share. */
#ifndef EXPORT_DISPLAY_H
#define EXPORT_DISPLAY_H

#include "bench/export/export.h"

/* `pool` is the export of `order`. The display has room for it and its neighbours, and a built one
 * lies after the last of them. */
Export *display_export_new(const ExportOrder *order, const Export *pool, const char *prefix,
                           GError **error);

#endif
