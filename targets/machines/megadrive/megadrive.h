/* The Sega Mega Drive. */
#ifndef MEGADRIVE_H
#define MEGADRIVE_H

#include "targets/machines/board.h"

/* The video chip lets the CPU or a DMA at its memory in a few slots of each scan line. A slot takes
 * a byte of VRAM, or a word of colours or scrolling. A line of the blank, or with the screen off,
 * has many more than one that is drawn. Wide is 320 pixels, and narrow 256. */
enum {
    MEGADRIVE_WIDE_DRAWN_SLOTS = 18,
    MEGADRIVE_WIDE_BLANK_SLOTS = 204,
    MEGADRIVE_NARROW_DRAWN_SLOTS = 16,
    MEGADRIVE_NARROW_BLANK_SLOTS = 166,
    /* Of a blank line's, those that a DMA at a word a slot misses while the memory is refreshed. */
    MEGADRIVE_WIDE_MISSED_SLOTS = 6,
    MEGADRIVE_NARROW_MISSED_SLOTS = 5,
    MEGADRIVE_FIFO_WORDS = 4,
    MEGADRIVE_Z80_BUS_CYCLES = 8, /* that the 68000 loses when the Z80 reads the cartridge */
    MEGADRIVE_INTERRUPT_WAIT_CYCLES = 11, /* on average, beyond the manual's 44 */
};

extern const Board megadrive_board;
extern const SpriteTable megadrive_sprite_table;
extern const FileFormat megadrive_cartridge_format;

#endif
