/* The bytes are as the CPU sees them: the 128 sprites from 0xEB0000, the 9 registers from 0xEB0800,
 * and the one at 0xE82600 that turns each layer on. */
#include "targets/machines/sprite_chip.h"

enum { SPRITES = 128, SIDE = 16, PER_LINE = 32 };
enum { CONTROL = 4 * SPRITES + 4, RESOLUTION = CONTROL + 4, LAYERS };

static unsigned word(const uint8_t *bytes, size_t size, size_t number)
{
    return 2 * number + 1 < size ? (unsigned)bytes[2 * number] << 8 | bytes[2 * number + 1] : 0;
}

static void read_sprites(const uint8_t *bytes, size_t size, SpriteScreen *screen)
{
    unsigned resolution = word(bytes, size, RESOLUTION);
    bool is_on = word(bytes, size, CONTROL) & 0x200 && word(bytes, size, LAYERS) & 0x40;
    /* A game may widen the 256-pixel mode by the CRTC alone, so only 512 is surely outside. */
    screen->limits = (SpriteLimits){512, resolution & 0xC ? 512 : 256, SPRITES, PER_LINE, 0};
    screen->count = 0;
    for (size_t first = 0; is_on && first < 4 * (size_t)SPRITES; first += 4) {
        int x = (int)word(bytes, size, first) & 0x3FF;
        int y = (int)word(bytes, size, first + 1) & 0x3FF;
        if (word(bytes, size, first + 3) & 3) /* a priority of 0 turns it off */
            screen->sprites[screen->count++] =
                (PlacedSprite){x - SIDE, y - SIDE, SIDE, SIDE, false};
    }
}

const SpriteChip x68000_sprite_chip = {
    read_sprites, {{256, 256, SPRITES, PER_LINE, 0}, SIDE, .left = -SIDE, .top = -SIDE}};
