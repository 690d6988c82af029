/* Plays a script to a built export's bytes, through their entries, for the model to judge. */
#ifndef EXPORT_BUILT_CHECK_H
#define EXPORT_BUILT_CHECK_H

#include "bench/export/linking.h"

/* `linked` is of `object`. */
bool built_check(const ExportOrder *order, const Object *object, const Linked *linked,
                 GError **error);

#endif
