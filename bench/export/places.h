/* The addresses of a built export. */
#ifndef EXPORT_PLACES_H
#define EXPORT_PLACES_H

#include "bench/export/export.h"

/* Below it are a CPU's vectors. */
enum { LOWEST_ADDRESS = 0x100 };

/* Sets the two starts from --origin and --ram. */
bool places_parse(const Machine *machine, const char *origin, const char *ram, Places *places,
                  GError **error);

/* Fails unless the machine has that memory, and neither part overlaps the other or a neighbour. */
bool places_check(const ExportOrder *order, Places places, GError **error);

/* As the CPU's assemblers write it: 0C000h or $FF0000. Interned. */
const char *address_text(const Machine *machine, uint32_t address);

#endif
