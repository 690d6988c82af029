/* The sprite table in VRAM, where the BIOS puts it: in SCREEN 1 and 2, or 4 on an MSX2. */
#include "targets/machines/msx/msx.h"

enum { DATA_PORT = 0x98, CONTROL_PORT = 0x99, REGISTER = 0x80, WRITING = 0x40, HIGH_BITS = 14 };
enum { VRAM_BYTES = 0x4000, SPRITES = 32, RECORD_BYTES = 4 };

typedef struct {
    unsigned table, colours; /* 0 for no colour table */
    int ending_row, lines;
} Mode;

typedef struct {
    uint8_t vram[VRAM_BYTES];
    unsigned address;
    uint8_t first_byte, high_bits;
    bool has_first_byte;
} Chip;

static Mode mode_of(const Video *video)
{
    return strcmp(video->variant, msx_board.later_variant) == 0
               ? (Mode){0x1E00, 0x1C00, MSX2_ENDING_ROW, 212}
               : (Mode){0x1B00, 0, MSX_ENDING_ROW, 192};
}

static void write_control(Chip *chip, uint8_t value)
{
    chip->has_first_byte = !chip->has_first_byte;
    if (chip->has_first_byte)
        chip->first_byte = value;
    else if (value == REGISTER + HIGH_BITS)
        chip->high_bits = chip->first_byte;
    else if (!(value & REGISTER)) /* an address for reading is stepped at once */
        chip->address = (value << 8 | chip->first_byte) + !(value & WRITING);
}

static void write_port(Video *video, uint8_t port, uint8_t value)
{
    Chip *chip = video->state;
    if (port == CONTROL_PORT)
        write_control(chip, value);
    if (port != DATA_PORT)
        return;
    unsigned address = chip->address++ % VRAM_BYTES;
    chip->has_first_byte = false;
    if (chip->high_bits != 0)
        return;
    chip->vram[address] = value;
    video->bytes_written += address - mode_of(video).table < SPRITES * RECORD_BYTES;
}

static uint8_t colour_of(Video *video, const uint8_t *rows)
{
    if (memcmp(rows, rows + 1, MSX2_COLOUR_ROWS - 1) != 0)
        video->complaint = "the rows of a sprite differ in the colour table";
    return rows[0];
}

static void end_refresh(Video *video, GArray *entries)
{
    const Chip *chip = video->state;
    Mode mode = mode_of(video);
    const uint8_t *record = chip->vram + mode.table;
    for (size_t i = 0; i < SPRITES && record[0] != mode.ending_row; i++, record += RECORD_BYTES) {
        const uint8_t *rows = chip->vram + mode.colours + MSX2_COLOUR_ROWS * i;
        TableEntry entry = {record[1], record[0], record[2],
                            mode.colours != 0 ? colour_of(video, rows) : record[3],
                            .to_line = mode.lines};
        g_array_append_val(entries, entry);
    }
}

const SpriteTable msx_sprite_table = {
    .state_bytes = sizeof(Chip),
    .record_bytes = RECORD_BYTES,
    .position_mask = 0xFF,
    .pattern_mask = 0xFF,
    .attr_mask = 0xFF,
    .write_port = write_port,
    .end_refresh = end_refresh,
};
