/* The sprite table in VRAM, written through the data port or by DMA, on a screen of 320 by 224. */
#include "targets/machines/megadrive/megadrive.h"

enum { DATA_PORT = 0xC00000, CONTROL_PORT = 0xC00004, PORTS_END = 0xC00008 };
enum { TABLE = 0xD800, SPRITES = 80, RECORD_WORDS = 4, CELL = 8, LINES = 224 };
enum { TO_VRAM = 1, TARGET_BITS = 0xF, BY_DMA = 0x20 };
enum { STEP = 15, DMA_LENGTH = 19, DMA_SOURCE = 21, REGISTERS = 32 };

typedef struct {
    uint16_t table[SPRITES][RECORD_WORDS];
    uint8_t registers[REGISTERS];
    uint16_t address;
    unsigned code;
    bool has_step, has_half_a_command;
} Chip;

/* A game keeps the step at 2, so display code need not set it. */
static void write_data(Video *video, uint16_t word)
{
    Chip *chip = video->state;
    unsigned index = (uint16_t)(chip->address - TABLE) / 2;
    if ((chip->code & TARGET_BITS) == TO_VRAM && index < SPRITES * RECORD_WORDS) {
        chip->table[index / RECORD_WORDS][index % RECORD_WORDS] = word;
        video->bytes_written += 2;
    }
    chip->address += chip->has_step ? chip->registers[STEP] : 2;
}

/* The chip counts only the low 16 bits of the source, and leaves the length at 0. */
static void run_dma(Video *video)
{
    uint8_t *registers = ((Chip *)video->state)->registers, *source = registers + DMA_SOURCE;
    uint16_t words = registers[DMA_LENGTH] | registers[DMA_LENGTH + 1] << 8;
    uint16_t from = source[0] | source[1] << 8;
    if (words == 0 || source[2] & 0x80)
        video->complaint = "it starts a DMA that has no length, or that is not from memory";
    for (; words > 0; words--)
        write_data(video, memory_read_number(video->memory, (source[2] << 16 | from++) * 2, 2));
    registers[DMA_LENGTH] = registers[DMA_LENGTH + 1] = 0;
    source[0] = from;
    source[1] = from >> 8;
}

static void write_control(Video *video, uint16_t word)
{
    Chip *chip = video->state;
    if (chip->has_half_a_command) {
        chip->has_half_a_command = false;
        chip->address = (chip->address & 0x3FFF) | word << 14;
        chip->code = (chip->code & 3) | (word >> 2 & 0x3C);
        if (chip->code & BY_DMA)
            run_dma(video);
    } else if (word >> 14 == 2) {
        chip->registers[(word >> 8) % REGISTERS] = word;
        chip->has_step |= (word >> 8) % REGISTERS == STEP;
    } else {
        chip->has_half_a_command = true;
        chip->address = (chip->address & 0xC000) | (word & 0x3FFF);
        chip->code = (chip->code & ~3U) | word >> 14;
    }
}

static void write_chip(Video *video, uint32_t address, int size, uint32_t value)
{
    if (size == 4) {
        write_chip(video, address, 2, value >> 16);
        write_chip(video, address + 2, 2, value & 0xFFFF);
    } else if (address >= DATA_PORT && address < PORTS_END) {
        uint16_t word = size == 1 ? (value & 0xFF) * 0x101 : value;
        (address < CONTROL_PORT ? write_data : write_control)(video, word);
    }
}

static void end_refresh(Video *video, GArray *entries)
{
    const Chip *chip = video->state;
    int link = 0, taken = 0;
    do {
        const uint16_t *record = chip->table[link];
        TableEntry entry = {(record[3] & 0x1FF) - video->origin,
                            (record[0] & 0x1FF) - video->origin, record[2], record[1],
                            .to_line = LINES};
        if (entry.y < LINES + video->margin && entry.y + CELL * ((record[1] >> 8 & 3) + 1) > 0)
            g_array_append_val(entries, entry);
        link = record[1] & 0x7F;
    } while (link != 0 && link < SPRITES && ++taken < SPRITES);
}

const SpriteTable megadrive_sprite_table = {
    .state_bytes = sizeof(Chip),
    .record_bytes = 2 * RECORD_WORDS,
    .position_mask = 0x1FF,
    .pattern_mask = 0xFFFF,
    .attr_mask = 0x0F00,
    .write = write_chip,
    .end_refresh = end_refresh,
};
