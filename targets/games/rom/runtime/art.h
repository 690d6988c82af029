/* The game's pictures. The harness has them too, to check an emulator's screen by. */
#ifndef ART_H
#define ART_H

#include "stage.h"

/* The left half of each shape; the right is its mirror image. */
static const char art_halves[SHAPES][16][9] = {
    [SHAPE_SHIP] = {".......3", ".......3", "......23", "......23", "......21", ".....221",
                    "..3..221", "..2..223", "..2.2223", ".2222223", "22222233", "22122233",
                    "22.12223", "2...1222", ".....31.", ".....3.."},
    [SHAPE_ENEMY] = {"2.......", "22...222", "222.2233", "22222333", "23222222", "23221122",
                     "23221312", "22222112", "22.22222", "22.22222", "2...2233", "2...22.3",
                     "3...2..3", "....2..2", "....3...", "........"},
    [SHAPE_BALL] = {"........", "........", "........", "........", "......22", ".....222",
                    "....2233", "....2333", "....2333", "....2233", ".....222", "......22",
                    "........", "........", "........", "........"},
    [SHAPE_STAR] = {"........", "........", "........", ".......2", ".......2", "......22",
                    ".....223", "...22233", "...22233", ".....223", "......22", ".......2",
                    ".......2", "........", "........", "........"},
};

static const uint16_t art_colours[HUES][4] = {
    [HUE_BLUE] = {0x002, 0x248, 0x4AF, 0xEFF},
    [HUE_PINK] = {0x002, 0x824, 0xF48, 0xFEF},
    [HUE_GOLD] = {0x002, 0x842, 0xFA2, 0xFFE},
    [HUE_GREEN] = {0x002, 0x142, 0x4C6, 0xEFA},
};

static inline uint8_t art_shade_at(uint8_t shape, uint8_t x, uint8_t y)
{
    char mark = art_halves[shape][y][x < 8 ? x : 15 - x];
    return mark == '.' ? 0 : mark - '0';
}

#endif
