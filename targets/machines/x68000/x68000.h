/* The Sharp X68000. */
#ifndef X68000_H
#define X68000_H

#include "targets/machines/board.h"

extern const Board x68000_board;
extern const SpriteTable x68000_sprite_table;
extern const FileFormat human68k_format;

#endif
