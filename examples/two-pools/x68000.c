/* The X68000 with no operating system, at 256 x 256. The ring, which export writes as display.h and
 * display.s, shows more bullets than the chip has sprites. The field starts 16 pixels off the
 * screen, as the chip's positions do. */
#include "display.h"
#include "machine.h"

#define CRTC ((volatile unsigned short *)0xE80000)
#define SPRITE_COLOURS ((volatile unsigned short *)0xE82220)
#define VIDEO_CONTROL ((volatile unsigned short *)0xE82400)
#define MFP ((volatile unsigned char *)0xE88000)
#define CONTRAST (*(volatile unsigned char *)0xE8E001)
#define PAD (*(volatile unsigned char *)0xE9A001)
#define SPRITE_CONTROL ((volatile unsigned short *)0xEB0808)
#define PATTERNS ((volatile unsigned long *)0xEB8000)

enum { CRTC_MODE = 20, SPRITES_ON = 0x200, PALETTE_1 = 0x100, IN_FRONT = 3 };
enum { MFP_EDGE = 3, MFP_DIRECTION = 5, MFP_VECTOR = 0x17, INTERRUPT_BIT = 0x40 };
enum { RASTER_ENABLE = 7, BLANK_ENABLE = 9, RASTER_MASK = 0x13, BLANK_MASK = 0x15 };
enum { BLANK_VECTOR = 0x46, RASTER_VECTOR = 0x4E };

extern void (*volatile vectors[256])(void); /* x68000.ld puts it at 0 */
static volatile unsigned char blanks;

__attribute__((interrupt_handler)) static void on_blank(void)
{
    display_show();
    blanks++;
}

static void set_screen(void)
{
    static const unsigned short timing[] = {0x2D, 0x04, 0x06, 0x26, 0x237, 0x05, 0x28, 0x228, 0x1B};
    static const unsigned short sprite_timing[] = {0xFF, 0x0A, 0x28, 0x10};
    CRTC[CRTC_MODE] = 0x10;
    for (int i = 0; i < 9; i++)
        CRTC[i] = timing[i];
    for (int i = 0; i < 4; i++)
        SPRITE_CONTROL[1 + i] = sprite_timing[i];
    CONTRAST = 15;
    VIDEO_CONTROL[0] = 0;
    VIDEO_CONTROL[0x80] = 0x12E4;
    VIDEO_CONTROL[0x100] = 0x40; /* sprites alone */
}

/* Shape n is drawn in colour n, in the first quarter of pattern n. */
static void load_shapes(void)
{
    static const unsigned short colours[SHAPES] = {0,      0xC238, 0xC110, 0xC110,
                                                   0xC710, 0x6718, 0xFFFE};
    for (int shape = 0; shape < SHAPES; shape++) {
        SPRITE_COLOURS[shape] = colours[shape];
        for (int row = 0; row < 32; row++) {
            unsigned long pixels = 0;
            for (int bit = 0x80; bit != 0 && row < 8; bit >>= 1)
                pixels = pixels << 4 | (shapes[shape][row] & bit ? shape : 0);
            PATTERNS[32 * shape + row] = pixels;
        }
    }
}

void machine_start(void)
{
    set_screen();
    load_shapes();
    display_init();
    *SPRITE_CONTROL = SPRITES_ON;
    vectors[BLANK_VECTOR] = on_blank;
    vectors[RASTER_VECTOR] = display_interrupt;
    MFP[MFP_VECTOR] = 0x40;
    MFP[MFP_EDGE] = MFP[MFP_DIRECTION] = 0;
    MFP[BLANK_ENABLE] = MFP[BLANK_MASK] = INTERRUPT_BIT;
    MFP[RASTER_ENABLE] = MFP[RASTER_MASK] = INTERRUPT_BIT;
    __asm__ volatile("move.w #0x2000, %%sr" ::: "memory");
}

unsigned char machine_read_pad(void)
{
    return ~PAD & 15;
}

enemy_Sprite *machine_begin(void)
{
    display_begin();
    return display_sprite_next;
}

void machine_draw(enemy_Sprite *sprite, short x, short y, unsigned char shape)
{
    sprite->x = x;
    sprite->y = y;
    sprite->pattern = PALETTE_1 + shape;
    sprite->attr = IN_FRONT;
}

void machine_keep(enemy_Sprite *end)
{
    display_sprite_next = end;
    display_keep();
}

void machine_show(enemy_Sprite *end)
{
    display_sprite_next = end;
    display_end();
    for (unsigned char seen = blanks; blanks == seen;)
        ;
}
