/* The headers in core/, as an export has them. What a game needs of them goes into its header,
 * which header.h.in lays out, and the rest stays with the pool's source. */
#ifndef EXPORT_CONTRACT_H
#define EXPORT_CONTRACT_H

#include "bench/export/export.h"

/* Still with the contract's own names, and with @TITLE@ for its first line. */
bool contract_append_header(const ExportOrder *order, GString *header, GError **error);

/* The same for another text of ours, with the same conditions and @NAMES@. */
bool contract_append_text(const ExportOrder *order, const char *path, GString *out, GError **error);

/* For IncludeRules: takes out of a header in core/ what the exported header has. */
void contract_trim(const char *path, GString *text);

/* Appends a line for each -D among the flags. `format` takes the name and the value. */
void contract_append_settings(GString *text, const char *const *flags, const char *format);

/* From each public name to its prefixed one. The pool's own global names count as public. */
GHashTable *contract_names(const ExportOrder *order, const GString *header);

/* SGDK has no standard headers, and its own uint8_t clashes with theirs. So an export spells out
 * what it would take from <stdint.h> and <stddef.h>. */
void contract_spell_out_types(GString *text, const Machine *machine);

#endif
