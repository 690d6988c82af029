/* The Mega Drive: 320 × 224, 80 sprites, and stars in plane A. A sprite's pattern is its tile
 * word, and its attr is its size. */
#include "../../rom/runtime/game.h"

#define VERSION_PORT (*(volatile uint8_t *)0xA10001)
#define VDP_LOCK (*(volatile uint32_t *)0xA14000)
#define VDP_DATA (*(volatile uint16_t *)0xC00000)
#define VDP_DATA_PAIR (*(volatile uint32_t *)0xC00000)
#define VDP_CONTROL (*(volatile uint16_t *)0xC00004)
#define VDP_ADDRESS (*(volatile uint32_t *)0xC00004)

#define VRAM_AT(address) (0x40000000 | ((address)&0x3FFFUL) << 16 | (address) >> 14)
#define COLOURS_AT(address) (0xC0000000 | (uint32_t)(address) << 16)
#define SCROLL_START 0x40000010
#define SET_REGISTER(number, value) (VDP_CONTROL = 0x8000U | (number) << 8 | (value))

#define PLANE_A 0xC000UL
#define SPRITE_TABLE 0xD800UL

enum { SPRITE_COUNT = 80, DISPLAY_ON = 0x54, BY_DMA = 0x80, BLANK_INTERRUPT = 0x20 };
enum { SCREEN_CORNER = 128 };
/* Tile 0 is empty, 1 and 2 are stars, and the shapes take four each from 4. */
enum { TILE_ROWS = 8, PLANE_CELLS = 64 * 32 };

static uint16_t scroll;

static void set_screen_mode(void)
{
    static const uint8_t registers[] = {
        0x04, 0x04, PLANE_A >> 10, 0x3C, 0x07, SPRITE_TABLE >> 9, 0, 0, 0, 0, 0xFF, 0, 0x81, 0x37,
        0,    2,    0x01,          0,    0};
    if ((VERSION_PORT & 15) != 0)
        VDP_LOCK = 0x53454741; /* later consoles keep the chip locked until they read this */
    (void)VDP_CONTROL;
    for (unsigned i = 0; i < sizeof registers; i++)
        SET_REGISTER(i, registers[i]);
    VDP_ADDRESS = VRAM_AT(0UL);
    for (int i = 0; i < 0x4000; i++)
        VDP_DATA_PAIR = 0;
}

static void load_art(void)
{
    for (int i = 0; i < 4 * HUES; i++) {
        uint16_t rgb = art_colour(i / 4, i % 4);
        VDP_ADDRESS = COLOURS_AT(i / 4 * 32 + i % 4 * 2);
        VDP_DATA = ((rgb & 0xF) << 8 | (rgb & 0xF0) | rgb >> 8) & 0xEEE;
    }
    VDP_ADDRESS = VRAM_AT(0UL);
    for (int i = 0; i < 4 * TILE_ROWS; i++)
        VDP_DATA_PAIR = i == TILE_ROWS + 2 ? 0x100 : i == 2 * TILE_ROWS + 5 ? 0x2000000 : 0;
    for (int i = 0; i < 32 * SHAPES; i++)
        VDP_DATA_PAIR = art_row(i / 32, i & 16 ? 8 : 0, i % 16);
    VDP_ADDRESS = VRAM_AT(PLANE_A);
    for (int i = 0; i < PLANE_CELLS; i++) {
        uint8_t chance = art_random();
        VDP_DATA = chance < 16 ? 1 + chance % 2 : 0;
    }
}

void hardware_start(void)
{
    set_screen_mode();
    load_art();
#if DISPLAY_CODE
    display_init();
#elif SPRITE_LAYOUT == SPRITES_MEGADRIVE
    sprite_queue_init();
#endif
    SET_REGISTER(1, stage_settings.flat_out ? DISPLAY_ON : DISPLAY_ON | BLANK_INTERRUPT);
}

#if DISPLAY_CODE

/* The blank's handler has sent them. */
static void upload_sprites(void)
{
}

#elif SPRITE_LAYOUT == SPRITES_MEGADRIVE

/* The queue is the chip's own table. ../hardware.c has what the DMA costs. */
static void upload_sprites(void)
{
    uint16_t words = 4 * sprite_queue_finish();
    uint32_t from = (uint32_t)sprite_queue / 2;
    SET_REGISTER(19, words & 0xFF);
    SET_REGISTER(20, words >> 8);
    SET_REGISTER(21, from & 0xFF);
    SET_REGISTER(22, from >> 8 & 0xFF);
    SET_REGISTER(23, from >> 16);
    /* The chip needs the last word of a DMA's command to come from RAM. */
    volatile uint16_t last_word = (VRAM_AT(SPRITE_TABLE) | BY_DMA) & 0xFFFF;
    VDP_CONTROL = VRAM_AT(SPRITE_TABLE) >> 16;
    VDP_CONTROL = last_word;
    sprite_queue_clear();
}

#else

static inline void show_sprite(const SpriteRecord *sprite, uint16_t link)
{
    VDP_DATA = sprite->y + SCREEN_CORNER;
    VDP_DATA = sprite->attr | link;
    VDP_DATA = sprite->pattern;
    VDP_DATA = sprite->x + SCREEN_CORNER;
}

/* Each sprite links to the next, and the last to 0. */
static void upload_sprites(void)
{
    uint16_t count = sprite_next - sprite_queue;
    count = count < SPRITE_COUNT ? count : SPRITE_COUNT;
    const SpriteRecord *sprite = sprite_queue;
    VDP_ADDRESS = VRAM_AT(SPRITE_TABLE);
    for (uint16_t link = 1; link < count; link++)
        show_sprite(sprite++, link);
    show_sprite(sprite, 0);
}

#endif

void hardware_show(void)
{
    upload_sprites();
    VDP_ADDRESS = SCROLL_START;
    VDP_DATA = --scroll;
}

void hardware_steer(SpriteRecord *ship)
{
    (void)ship;
}

void hardware_end_frame(void)
{
}
