/* The MSX1 in SCREEN 1, or the MSX2 in SCREEN 4 with 212 lines: 32 sprites, and a player. A sprite
 * record is already in the video chip's layout. msx.z80.s has the ports. */
#include "../../rom/runtime/game.h"
#include "player/player.h"

/* The BIOS scans the keyboard in the interrupt that counts this down to 0. */
#define SCNCNT (*(volatile uint8_t *)0xF3F6)
/* Once this has counted down too, each scan costs twice as much. C-BIOS gets there after 13 s
 * and stays, so the machine's profile has that cost, and the game starts with it. */
#define REPCNT (*(volatile uint8_t *)0xF3F7)

enum { NAMES = 0x1800, COLOURS = 0x2000, SPRITE_PATTERNS = 0x3800 };
enum { WRITING = 0x4000, SPRITE_COUNT = 32, LAST_SPRITE = 208 };
enum { DISPLAY_ON = 0xC2, BLANK_INTERRUPT = 0x20, SCAN_PERIOD = 3 };
enum { TILE_STAR = 1, TILE_PANEL = 8, FIELD_COLUMNS = (FIELD_MAX_X + 16) / 8 + 1 };
enum { STAR_COLOURS = 0x51, PANEL_COLOURS = 0x41 };

#if SPRITE_COLOUR_TABLE
#if !DISPLAY_CODE
#error "an MSX2's colour table needs display code: give the profile [display] code = in-order"
#endif
/* Each row of a tile has a colour. The registers' low bits are masks, which are set so that the
 * screen's thirds share their tiles. */
enum { SPRITES = 0x1E00, ROWS = 27, PANEL_COLOURS_AT = 8 * TILE_PANEL };
static const uint8_t registers[] = {4,
                                    0x82,
                                    NAMES >> 10,
                                    COLOURS >> 6 | 0x1F,
                                    0,
                                    SPRITES >> 7 | 3,
                                    SPRITE_PATTERNS >> 11,
                                    1,
                                    0x08,
                                    0x80,
                                    0,
                                    0,
                                    0,
                                    0,
                                    0};
#else
/* Eight tiles share a colour. */
enum { SPRITES = 0x1B00, ROWS = 24, PANEL_COLOURS_AT = TILE_PANEL / 8 };
static const uint8_t registers[] = {0, 0x82,         NAMES >> 10,           COLOURS >> 6,
                                    0, SPRITES >> 7, SPRITE_PATTERNS >> 11, 1};
#endif

/* The low byte goes first: a register's value, or an address. */
void vdp_control(uint16_t word);
void vdp_write(const void *bytes, uint16_t count);

static uint8_t until_scan = SCAN_PERIOD;

static void set_register(uint8_t number, uint8_t value)
{
    vdp_control((0x80U | number) << 8 | value);
}

static void put(uint8_t byte)
{
    vdp_write(&byte, 1);
}

static void load_sprites(void)
{
    vdp_control(WRITING | SPRITE_PATTERNS);
    for (int i = 0; i < 32 * SHAPES; i++) {
        uint8_t bits = 0;
        for (uint8_t x = 0; x < 8; x++)
            bits = bits << 1 | (art_shade(i / 32, i & 16 ? 8 + x : x, i % 16) > 1);
        put(bits);
    }
}

static void draw_background(void)
{
    static const uint8_t tiles[] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x10, 0, 0, 0, 0, 0};
    static const uint8_t panel[] = {0xFE, 0x82, 0xBA, 0xAA, 0xBA, 0x82, 0xFE, 0x00};
    vdp_control(WRITING);
    vdp_write(tiles, sizeof tiles);
    vdp_control(WRITING | 8 * TILE_PANEL);
    vdp_write(panel, sizeof panel);
    vdp_control(WRITING | COLOURS);
    for (int i = 0; i < PANEL_COLOURS_AT + 8; i++)
        put(i < PANEL_COLOURS_AT ? STAR_COLOURS : PANEL_COLOURS);
    vdp_control(WRITING | NAMES);
    for (unsigned cell = 0; cell < 32 * ROWS; cell++)
        put(cell % 32 >= FIELD_COLUMNS ? TILE_PANEL : art_random() < 20 ? TILE_STAR : 0);
}

void hardware_start(void)
{
    for (uint8_t i = 0; i < (uint8_t)sizeof registers; i++)
        set_register(i, registers[i]);
    load_sprites();
    draw_background();
    player_init();
#if DISPLAY_CODE
    __asm__("di");
    display_init();
#endif
    set_register(1, stage_settings.flat_out ? DISPLAY_ON : DISPLAY_ON | BLANK_INTERRUPT);
}

void hardware_show(void)
{
#if DISPLAY_CODE
    __asm__("di");
    stage_display_calls[DISPLAY_SHOW]();
    __asm__("ei");
#else
    uint16_t bytes = (uint8_t *)sprite_next - (uint8_t *)sprite_queue;
    vdp_control(WRITING | SPRITES);
    if (bytes >= 4 * SPRITE_COUNT) {
        vdp_write(sprite_queue, 4 * SPRITE_COUNT);
    } else {
        vdp_write(sprite_queue, bytes);
        put(LAST_SPRITE);
    }
#endif
}

void hardware_steer(SpriteRecord *ship)
{
    player_move();
    ship->x = (uint8_t)(player.x >> 8);
    ship->y = (uint8_t)(player.y >> 8);
    until_scan = until_scan == 1 ? SCAN_PERIOD : until_scan - 1;
}

/* The scan is slow. Keeping it to every third frame of the game, however many blanks were
 * missed, makes it fall on the frames where the machine's profile puts it. */
void hardware_end_frame(void)
{
    SCNCNT = until_scan;
    REPCNT = 1;
}
