/* The built form of an export: NAME.bin, and NAME.inc with the addresses of its entries. */
#ifndef EXPORT_BUILT_H
#define EXPORT_BUILT_H

#include "bench/export/export.h"

/* `object` is the export's source, built. A pool's bytes are checked against the model. */
Export *built_new(const ExportOrder *order, const Object *object, const char *title,
                  GError **error);

#endif
