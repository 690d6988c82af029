/* The MSX. */
#ifndef MSX_H
#define MSX_H

#include "targets/machines/board.h"

enum { GTSTCK = 0x00D5 }; /* the BIOS's entry that reads the joystick */

enum { MSX_ENDING_ROW = 208, MSX2_ENDING_ROW = 216, MSX2_COLOUR_ROWS = 16 };

extern const Board msx_board;
extern const SpriteTable msx_sprite_table;
extern const FileFormat msx_cartridge_format, bload_format;
extern const BiosEntry msx_bios_entries[];

#endif
