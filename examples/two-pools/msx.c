/* The MSX1, in SCREEN 1. msx.s has the calls to the BIOS. */
#include "machine.h"

/* The BIOS's copy of the keyboard's row 8, where a pressed key is 0. */
#define CURSOR_KEYS (*(volatile unsigned char *)0xFBED)

enum { SPRITE_TABLE = 0x1B00, SPRITE_PATTERNS = 0x3800, TABLE_END = 208 };

void set_screen(void);
void copy_to_vram(const void *from, unsigned to, unsigned count);

static enemy_Sprite sprites[SPRITES];

void machine_start(void)
{
    set_screen();
    copy_to_vram(shapes, SPRITE_PATTERNS, sizeof shapes);
}

unsigned char machine_read_pad(void)
{
    unsigned char keys = ~CURSOR_KEYS;
    return (keys & 0x20 ? PAD_UP : 0) | (keys & 0x40 ? PAD_DOWN : 0) |
           (keys & 0x10 ? PAD_LEFT : 0) | (keys & 0x80 ? PAD_RIGHT : 0);
}

enemy_Sprite *machine_begin(void)
{
    return sprites;
}

/* The chip gives the first in the table the best chance as it is. */
void machine_keep(enemy_Sprite *end)
{
    (void)end;
}

void machine_draw(enemy_Sprite *sprite, short x, short y, unsigned char shape)
{
    enum { GREEN = 2, CYAN = 7 };
    sprite->y = y;
    sprite->x = x;
    sprite->pattern = shape;
    sprite->attr = shape == SHIP ? CYAN : GREEN;
}

/* The two pools and the game have 31 sprites at most, so the end mark is within the chip's 32. */
void machine_show(enemy_Sprite *end)
{
    end->y = TABLE_END;
    __asm__("halt");
    copy_to_vram(sprites, SPRITE_TABLE, (char *)end - (char *)sprites + 1);
}
