/* The bytes are words: the first 16 registers, and then the table. */
#include "targets/machines/sprite_chip.h"

enum { REGISTERS = 16, ORIGIN = 128, CELL = 8 };

static const SpriteLimits narrow = {256, 224, .per_screen = 64, .per_line = 16,
                                    .pixels_per_line = 256};
static const SpriteLimits wide = {320, 224, .per_screen = 80, .per_line = 20,
                                  .pixels_per_line = 320};

/* The links are followed past the point where the chip stops, to find what the game meant. */
static void read_sprites(const uint8_t *bytes, size_t size, SpriteScreen *screen)
{
    unsigned mode = sprite_word(bytes, size, 12);
    bool is_interlaced = (mode & 6) == 6, is_linked[SCREEN_SPRITES_MAX] = {0};
    screen->limits = mode & 1 ? wide : narrow;
    screen->limits.height = sprite_word(bytes, size, 1) & 8 ? 240 : 224;
    screen->count = 0;
    int entries = screen->limits.per_screen;
    for (int entry = 0; !is_linked[entry];) {
        size_t first = REGISTERS + 4 * (size_t)entry;
        int y = (int)sprite_word(bytes, size, first) >> is_interlaced & 0x1FF;
        int shape = (int)sprite_word(bytes, size, first + 1);
        int x = (int)sprite_word(bytes, size, first + 3) & 0x1FF;
        if (entry >= entries && screen->count < screen->limits.per_screen)
            screen->limits.per_screen = screen->count;
        screen->sprites[screen->count++] =
            (PlacedSprite){x - ORIGIN, y - ORIGIN, CELL * ((shape >> 10 & 3) + 1),
                           CELL * ((shape >> 8 & 3) + 1), false};
        is_linked[entry] = true;
        entry = shape & 0x7F;
    }
}

const SpriteChip megadrive_sprite_chip = {read_sprites, {{320, 224, 80, 20, 320}, .side = 16}};
