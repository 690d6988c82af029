/* Sprite RAM and the raster interrupt, on a screen of 256 by 256 at 31 kHz. A write changes the
 * picture from the first line that the beam has not begun. */
#include <math.h>

#include "targets/machines/x68000/x68000.h"

enum { SPRITE_RAM = 0xEB0000, SPRITE_CONTROL = 0xEB0808, RASTER_REGISTER = 0xE80012 };
enum { SPRITES = 128, RECORD_BYTES = 8, SIDE = 16, SPRITES_ON = 0x200, TEN_BITS = 0x3FF };
enum { RASTERS = 568, BLANK_RASTER = 552, FIRST_RASTER = 40, LINES = 256, RASTERS_A_LINE = 2 };
enum { PRIORITY = 3, USES_MAX = 48 };

typedef struct {
    uint64_t record; /* its first byte is the highest */
    int from_line;
    double changed_at; /* in this refresh, or 0 */
    int use_count;
    TableEntry uses[USES_MAX]; /* what it has shown in this refresh */
} Slot;

typedef struct {
    Slot slots[SPRITES];
    bool is_off, has_raster;
    int raster;
    double raster_set_at; /* the interrupt only comes if the beam gets there after this */
} Chip;

static double time_of_raster(int raster)
{
    return (double)((raster + RASTERS - BLANK_RASTER) % RASTERS) / RASTERS;
}

static int next_line(const Video *video)
{
    double rasters = (video->now - time_of_raster(FIRST_RASTER)) * RASTERS;
    return rasters < 0 ? 0 : (int)MIN(rasters / RASTERS_A_LINE + 1, LINES);
}

static uint16_t field(const Slot *slot, int number)
{
    return (uint16_t)(slot->record >> 16 * (3 - number));
}

static void end_use(Video *video, Slot *slot, int line)
{
    int y = field(slot, 1) & TEN_BITS;
    bool is_on = field(slot, 3) & PRIORITY;
    if (!is_on || MAX(y - SIDE, slot->from_line) >= MIN(y, line))
        return;
    if (slot->use_count == USES_MAX)
        video->complaint = "it changes one of the chip's sprites every few lines";
    else
        slot->uses[slot->use_count++] = (TableEntry){
            field(slot, 0) & TEN_BITS, y, field(slot, 2), field(slot, 3), slot->from_line, line};
}

/* A record takes more than one write, so what a slot holds for less than a raster is not counted.
 */
static void write_record(Video *video, uint32_t offset, int size, uint32_t value)
{
    Slot *slot = &((Chip *)video->state)->slots[offset / RECORD_BYTES];
    unsigned shift = 8 * (RECORD_BYTES - offset % RECORD_BYTES - size);
    uint64_t mask = ((UINT64_C(1) << 8 * size) - 1) << shift;
    uint64_t record = (slot->record & ~mask) | (uint64_t)value << shift;
    video->bytes_written += size;
    if (record == slot->record)
        return;
    int line = next_line(video);
    if (video->now - slot->changed_at >= 1.0 / RASTERS)
        end_use(video, slot, line);
    slot->record = record;
    slot->from_line = line;
    slot->changed_at = video->now;
}

static void write_chip(Video *video, uint32_t address, int size, uint32_t value)
{
    Chip *chip = video->state;
    bool is_record = address - SPRITE_RAM < SPRITES * RECORD_BYTES;
    if (size == 4 && !(is_record && address % 4 == 0)) {
        write_chip(video, address, 2, value >> 16);
        write_chip(video, address + 2, 2, value & 0xFFFF);
    } else if (is_record) {
        write_record(video, address - SPRITE_RAM, size, value);
    } else if (address / 2 == RASTER_REGISTER / 2) {
        chip->raster = (int)memory_read_number(video->memory, RASTER_REGISTER, 2) & TEN_BITS;
        chip->has_raster = chip->raster < RASTERS;
        chip->raster_set_at = video->now;
    } else if (address == SPRITE_CONTROL) {
        bool was_off = chip->is_off;
        chip->is_off = !(memory_read_number(video->memory, SPRITE_CONTROL, 2) & SPRITES_ON);
        if (was_off != chip->is_off && next_line(video) % LINES != 0)
            video->complaint = "it has the sprites turned off while the picture is drawn";
    }
}

static double take_interrupt(Video *video)
{
    Chip *chip = video->state;
    double time = time_of_raster(chip->raster);
    if (!chip->has_raster || time <= chip->raster_set_at)
        return -1;
    return chip->raster_set_at = time;
}

static void end_refresh(Video *video, GArray *entries)
{
    Chip *chip = video->state;
    for (Slot *slot = chip->slots; slot < chip->slots + SPRITES; slot++) {
        end_use(video, slot, LINES);
        g_array_append_vals(entries, slot->uses, chip->is_off ? 0 : slot->use_count);
        slot->use_count = slot->from_line = 0;
        slot->changed_at = 0;
    }
    chip->raster_set_at = -1;
}

const SpriteTable x68000_sprite_table = {
    .state_bytes = sizeof(Chip),
    .record_bytes = RECORD_BYTES,
    .position_mask = TEN_BITS,
    .pattern_mask = 0xFFFF,
    .attr_mask = 0, /* the priority, which display code may choose */
    .attr_on = PRIORITY,
    .write = write_chip,
    .take_interrupt = take_interrupt,
    .end_refresh = end_refresh,
};
