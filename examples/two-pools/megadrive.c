/* The Mega Drive, at 320 x 224. The pools write the video chip's own records. */
#include "machine.h"

#define VERSION (*(volatile unsigned char *)0xA10001)
#define PAD (*(volatile unsigned char *)0xA10003)
#define PAD_DIRECTIONS (*(volatile unsigned char *)0xA10009)
#define VDP_LOCK (*(volatile unsigned long *)0xA14000)
#define VDP_DATA (*(volatile unsigned short *)0xC00000)
#define VDP_DATA_PAIR (*(volatile unsigned long *)0xC00000)
#define VDP_CONTROL (*(volatile unsigned short *)0xC00004)
#define VDP_ADDRESS (*(volatile unsigned long *)0xC00004)

#define VRAM_AT(address) (0x40000000UL | ((address)&0x3FFFUL) << 16 | (address) >> 14)
#define COLOURS 0xC0000000UL
#define SPRITE_TABLE 0xD800UL

enum { BY_DMA = 0x80, IN_BLANK = 8, SCREEN_CORNER = 128 };

static enemy_Sprite sprites[SPRITES];

static void set_register(unsigned number, unsigned char value)
{
    VDP_CONTROL = 0x8000 | number << 8 | value;
}

/* Shape n is drawn in colour n. */
static void load_shapes(void)
{
    static const unsigned short colours[SHAPES] = {0, 0xEC4, 0x4C2, 0x4C2, 0x4CE, 0x66E, 0xEEE};
    VDP_ADDRESS = COLOURS;
    for (int shape = 0; shape < SHAPES; shape++)
        VDP_DATA = colours[shape];
    VDP_ADDRESS = VRAM_AT(0UL);
    for (int row = 0; row < 0x4000; row++) {
        unsigned long pixels = 0;
        for (int bit = 0x80; bit != 0 && row < 8 * SHAPES; bit >>= 1)
            pixels = pixels << 4 | (shapes[row >> 3][row & 7] & bit ? row >> 3 : 0);
        VDP_DATA_PAIR = pixels;
    }
}

void machine_start(void)
{
    static const unsigned char registers[] = {
        0x04, 0x14, 0x30, 0x3C, 0x07, SPRITE_TABLE >> 9, 0, 0, 0, 0, 0xFF, 0, 0x81, 0x37,
        0,    2,    0x01, 0,    0};
    if ((VERSION & 15) != 0)
        VDP_LOCK = 0x53454741;
    for (unsigned i = 0; i < sizeof registers; i++)
        set_register(i, registers[i]);
    load_shapes();
    set_register(1, 0x54);
    PAD_DIRECTIONS = 0x40;
    PAD = 0x40;
    /* The pools count on each record linking to the next. */
    for (int i = 0; i < SPRITES; i++)
        sprites[i].link = i + 1;
}

unsigned char machine_read_pad(void)
{
    return ~PAD & 15;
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
    sprite->y = SCREEN_CORNER + y;
    sprite->size = 0;
    sprite->pattern = shape;
    sprite->x = SCREEN_CORNER + x;
}

void machine_show(enemy_Sprite *end)
{
    volatile unsigned char *last_link = &end[-1].link;
    unsigned count = end - sprites;
    unsigned long from = ((unsigned long)sprites & 0xFFFFFF) / 2;
    while (VDP_CONTROL & IN_BLANK)
        ;
    while (!(VDP_CONTROL & IN_BLANK))
        ;
    *last_link = 0;
    set_register(19, 4 * count);
    set_register(20, 4 * count >> 8);
    set_register(21, from);
    set_register(22, from >> 8);
    set_register(23, from >> 16);
    /* The chip needs the last word of a DMA's command to come from RAM. */
    volatile unsigned short last_word = (VRAM_AT(SPRITE_TABLE) | BY_DMA) & 0xFFFF;
    VDP_CONTROL = VRAM_AT(SPRITE_TABLE) >> 16;
    VDP_CONTROL = last_word;
    *last_link = count;
}
