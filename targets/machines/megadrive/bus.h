/* What answers on a Mega Drive's bus, where that is more than a constant.
 *
 * Sega's mapper is at 0xA130F3 to 0xA130FF, if the header says "SEGA SSF" or the file is over 4 MB.
 * Save RAM starts as 0xFF; where it shares addresses with ROM, 0xA130F1 switches it in. The beam
 * follows the counted cycles, for a screen of 320 by 224, and runs on from call to call. */
#ifndef MEGADRIVE_BUS_H
#define MEGADRIVE_BUS_H

#include "targets/machines/board.h"

/* The board's Switching: Sega's mapper, and the save RAM that the cartridge's header declares. */
bool megadrive_read(Banks *banks, uint32_t address, int size, uint32_t *value);
bool megadrive_write(Banks *banks, uint32_t address, int size, uint32_t value);

/* Each Device's more_bits. */
uint16_t megadrive_version_bits(const Banks *banks);
uint16_t megadrive_status_bits(const Banks *banks);
uint16_t megadrive_beam(const Banks *banks);

#endif
