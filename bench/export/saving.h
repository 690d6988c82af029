/* Writing an export into a game's folder, where every other file is the user's. */
#ifndef EXPORT_SAVING_H
#define EXPORT_SAVING_H

#include "bench/export/dialect.h"

/* In the first line of each exported text. */
#define EXPORT_MARK "Exported by bulletbench"

char *saving_checksum(const char *bytes, size_t size);

/* Ends a text with a comment that has the checksum of the rest. */
void saving_append_checksum(const Dialect *dialect, GString *text);

/* Replaces only earlier exports that have not been edited since. The list ends with NULL. */
bool export_save(const Export *const *exports, const char *folder, GError **error);

#endif
