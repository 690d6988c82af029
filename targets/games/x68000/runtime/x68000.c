/* The X68000 with no operating system: 256 × 256 at 31 kHz, 128 sprites, and stars in the text
 * plane. A sprite record is already in the hardware's layout. */
#include "../../rom/runtime/game.h"

#define BLANK_VECTOR (*(volatile GameCall *)0x118)
#define RASTER_VECTOR (*(volatile GameCall *)0x138)
#define TEXT_VRAM ((volatile uint16_t *)0xE00000)
#define CRTC ((volatile uint16_t *)0xE80000)
#define PALETTES ((volatile uint16_t *)0xE82200) /* the text's, then one for each hue */
#define VIDEO_CONTROL ((volatile uint16_t *)0xE82400)
#define MFP ((volatile uint8_t *)0xE88000)
#define CONTRAST (*(volatile uint8_t *)0xE8E001)
#define SPRITES ((volatile uint32_t *)0xEB0000)
#define SPRITE_CONTROL ((volatile uint16_t *)0xEB0808)
#define PATTERNS ((volatile uint32_t *)0xEB8000)

enum { SPRITE_COUNT = 128, SPRITES_ON = 0x200 };
enum { CRTC_TEXT_X = 10, CRTC_TEXT_Y = 11, CRTC_MODE = 20, CRTC_ACCESS = 21 };
enum { MFP_EDGE = 3, MFP_DIRECTION = 5, MFP_ENABLE = 9, MFP_MASK = 0x15, MFP_VECTOR = 0x17 };
enum { MFP_RASTER_ENABLE = 7, MFP_RASTER_MASK = 0x13, RASTER_INTERRUPT = 0x40 };
enum { TEXT_ROWS = 1024, TEXT_ROW_WORDS = 64, PLANES = 4, BLANK_INTERRUPT = 0x40 };

void blank_handler(void);

static uint16_t scroll;

static void set_screen_mode(void)
{
    /* The first value must be odd: a real machine sets its lowest bit whatever is written. */
    static const uint16_t timing[] = {0x2D, 0x04, 0x06, 0x26, 0x237, 0x05, 0x28, 0x228, 0x1B};
    static const uint16_t sprite_timing[] = {0xFF, 0x0A, 0x28, 0x10};
    CRTC[CRTC_MODE] = 0x10;
    for (int i = 0; i < 9; i++)
        CRTC[i] = timing[i];
    if (stage_settings.lengthens_lines)
        CRTC[0] = timing[0] + 1;
    CRTC[CRTC_TEXT_X] = 0;
    CRTC[CRTC_ACCESS] = 0;
    for (int i = 0; i < 4; i++)
        SPRITE_CONTROL[1 + i] = sprite_timing[i];
    CONTRAST = 15;
    VIDEO_CONTROL[0] = 0;
    VIDEO_CONTROL[0x80] = 0x06E4; /* sprites in front of text */
    VIDEO_CONTROL[0x100] = 0x60;  /* both on */
}

static void load_art(void)
{
    for (int i = 0; i < 4 * (HUES + 1); i++) {
        uint16_t rgb = art_colour(i < 4 ? HUE_BLUE : i / 4 - 1, i % 4);
        PALETTES[i / 4 * 16 + i % 4] = (rgb & 0xF0) << 8 | (rgb & 0xF00) >> 1 | (rgb & 0xF) << 2;
    }
    for (int i = 0; i < 32 * SHAPES; i++)
        PATTERNS[i] = art_row(i / 32, i & 16 ? 8 : 0, i % 16);
}

static void draw_stars(void)
{
    for (uint32_t row = 0; row < PLANES * TEXT_ROWS; row++) {
        for (int word = 0; word < 16; word++)
            TEXT_VRAM[row * TEXT_ROW_WORDS + word] = 0;
    }
    for (uint32_t row = 0; row < 2 * TEXT_ROWS && !stage_settings.has_no_stars; row += 7) {
        uint8_t x = art_random();
        TEXT_VRAM[row * TEXT_ROW_WORDS + x / 16] = 1U << x % 16;
    }
}

#if DISPLAY_CODE

static void start_display(void)
{
    display_init();
    *SPRITE_CONTROL = SPRITES_ON;
    RASTER_VECTOR = display_interrupt;
    MFP[MFP_RASTER_ENABLE] = RASTER_INTERRUPT;
    MFP[MFP_RASTER_MASK] = RASTER_INTERRUPT;
}

/* The blank's handler calls display_show, as a late frame needs its picture too. */
static void upload_sprites(void)
{
}

#else

static void start_display(void)
{
}

static void upload_sprites(void)
{
    typedef uint32_t __attribute__((may_alias)) Pair;
    static uint16_t shown = SPRITE_COUNT;
    uint16_t count = sprite_next - sprite_queue;
    count = count < SPRITE_COUNT ? count : SPRITE_COUNT;
    volatile uint32_t *to = SPRITES;
    *SPRITE_CONTROL = 0; /* gives the CPU the sprite memory */
    for (const Pair *from = (Pair *)sprite_queue; from < (Pair *)(sprite_queue + count);) {
        *to++ = *from++;
        *to++ = *from++;
    }
    for (uint16_t i = count; i < shown; i++, to += 2)
        to[1] = 0;
    shown = count;
    *SPRITE_CONTROL = SPRITES_ON;
}

#endif

void hardware_start(void)
{
    set_screen_mode();
    load_art();
    draw_stars();
    start_display();
    if (stage_settings.flat_out)
        return;
    BLANK_VECTOR = blank_handler;
    MFP[MFP_VECTOR] = 0x40;
    MFP[MFP_EDGE] = 0;
    MFP[MFP_DIRECTION] = 0;
    MFP[MFP_ENABLE] = BLANK_INTERRUPT;
    MFP[MFP_MASK] = BLANK_INTERRUPT;
}

void hardware_show(void)
{
    upload_sprites();
    CRTC[CRTC_TEXT_Y] = --scroll % TEXT_ROWS;
}

void hardware_steer(SpriteRecord *ship)
{
    (void)ship;
}

void hardware_end_frame(void)
{
}
