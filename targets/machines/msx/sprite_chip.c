/* The bytes are the first 24 registers, the kilobyte of VRAM that holds the table, and the
 * patterns. An MSX1 has 0 in the registers that it lacks. */
#include "targets/machines/sprite_chip.h"

enum { KILOBYTE = 24, PATTERNS = KILOBYTE + 1024, SIZE = PATTERNS + 2048 };
enum { SPRITES = 32, EARLY = 0x80, EARLY_PIXELS = 32, COLOUR_ROWS = 16 };

static bool has_pixels(const uint8_t *pattern, int side, int row)
{
    return pattern[row] != 0 || (side == 16 && pattern[16 + row] != 0);
}

/* Mode 1 has one colour for a sprite, and mode 2 one for each of its rows. */
static PlacedSprite place(const uint8_t *bytes, const uint8_t *record, const uint8_t *colours)
{
    int side = bytes[1] & 2 ? 16 : 8, scaled = side << (bytes[1] & 1);
    const uint8_t *pattern =
        bytes + PATTERNS + 8 * (size_t)(record[2] & (side == 16 ? 0xFC : 0xFF));
    int y = (record[0] + 1 - bytes[23]) & 0xFF;
    PlacedSprite sprite = {record[1], y + scaled > 256 ? y - 256 : y, scaled, scaled, true};
    for (int row = 0; row < side && sprite.is_blank; row++) {
        int colour = colours != NULL ? colours[row] : record[3];
        sprite.is_blank = !has_pixels(pattern, side, row) || !(colour & 0xF || bytes[8] & 0x20);
        sprite.x = record[1] - (colour & EARLY ? EARLY_PIXELS : 0);
    }
    return sprite;
}

static void read_sprites(const uint8_t *bytes, size_t size, SpriteScreen *screen)
{
    *screen = (SpriteScreen){0};
    if (size != SIZE || bytes[1] & 0x10 || bytes[8] & 2) /* a text mode, or sprites turned off */
        return;
    bool is_mode_2 = bytes[0] & 0xC;
    screen->limits =
        (SpriteLimits){256, bytes[9] & 0x80 ? 212 : 192, SPRITES, is_mode_2 ? 8 : 4, 0};
    const uint8_t *record = bytes + KILOBYTE + (is_mode_2 ? 512 : (bytes[5] & 7) << 7);
    for (size_t i = 0; i < SPRITES && record[0] != (is_mode_2 ? 216 : 208); i++, record += 4)
        screen->sprites[screen->count++] =
            place(bytes, record, is_mode_2 ? bytes + KILOBYTE + COLOUR_ROWS * i : NULL);
}

const SpriteChip msx_sprite_chip = {read_sprites,
                                    {{256, 192, SPRITES, 4, 0}, .side = 16, .top = 1}};
