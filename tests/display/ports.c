/* Display code in C for the chips that are written through a port. It sends the queue's sprites,
 * of which there must be at most 16, each SHIFT pixels to the right. */
#include "display/display.h"
#include "sprite.h"

enum { SHOWN_MAX = 16, SHIFT = 0 };

static SpriteRecord table[SHOWN_MAX];
static uint8_t count;

void display_init(void)
{
}

void display_begin(void)
{
    sprite_next = sprite_queue;
}

void display_keep(void)
{
}

void display_end(void)
{
    const uint8_t *from = (const uint8_t *)sprite_queue;
    for (uint8_t *to = (uint8_t *)table; to < (uint8_t *)(table + SHOWN_MAX);)
        *to++ = *from++;
    count = sprite_next - sprite_queue;
}

#ifdef __SDCC
__sfr __at(0x98) data_port;
__sfr __at(0x99) control_port;

void display_show(void)
{
    control_port = 0x00;
    control_port = 0x5B;
    for (uint8_t i = 0; i < count; i++) {
        data_port = table[i].y;
        data_port = table[i].x + SHIFT;
        data_port = table[i].pattern;
        data_port = table[i].attr;
    }
    data_port = 208;
}
#elif SPRITE_LAYOUT == SPRITES_MEGADRIVE
void display_show(void)
{
    volatile uint16_t *data_port = (volatile uint16_t *)0xC00000;
    *(volatile uint32_t *)0xC00004 = 0x58000003;
    for (uint8_t i = 0; i < count; i++) {
        *data_port = table[i].y;
        *data_port = table[i].size << 8 | (i + 1 < count ? i + 1 : 0);
        *data_port = table[i].pattern;
        *data_port = table[i].x + SHIFT;
    }
}
#endif
