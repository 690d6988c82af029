#include "targets/machines/msx/banks.h"
#include "targets/machines/msx/msx.h"

#define RECORDS                                                                                    \
    .number = 2, .bytes = 4, .field_bytes = 1, .y_at = 0, .x_at = 1, .pattern_at = 2,              \
    .attr_at = 3, .position_mask = 0xFF, .attr_mask = 0xFF, .fixed_shift = 8, .field_max = 191,    \
    .default_attr = WHITE

enum { WHITE = 15 };

static const SpriteLayout sprites = {RECORDS, .ending_row = MSX_ENDING_ROW};
static const SpriteLayout msx2_sprites = {RECORDS, .ending_row = MSX2_ENDING_ROW,
                                          .colour_rows = MSX2_COLOUR_ROWS};

static const Bios bios = {
    .path = "/usr/share/cbios/cbios_main_msx1_jp.rom",
    .package = "cbios",
    .size = PAGE,
    .work_area = {0xF380, 0xFFFF},
    .cartridge_format = &msx_cartridge_format,
    .cartridge_header = {'A', 'B', 0x10, 0x40},
    .cartridge_entry = 0x4010,
    .entries = msx_bios_entries,
};

/* Register C chooses what the disk system is to do. */
static char *name_msx_call(uint16_t opcode G_GNUC_UNUSED, const Registers *registers)
{
    return g_strdup_printf("bdos_%02x",
                           registers->values[cpu_register(&z80_cpu, "c", NULL)->number] & 0xFF);
}

extern const SpriteChip msx_sprite_chip; /* sprite_chip.c */

const Board msx_board = {
    .variants = (const char *const[]){"msx", "msx-pal", "msx2", NULL},
    .cpu = &z80_cpu,
    .ram = {0x8000, 0xFFFF},
    .linked_rom = {0x4000, 0xC000},
    .linked_ram = {0xC000, 0xF380},
    .devices = (const Device[]){{"the slot registers", {0xFFFF, 0x10000}, .answer = 0}, {0}},
    .ports = (const Device[]){{"the sound chips", {0x7C, 0x7E}, .answer = 0},
                              {"the video chip", {0x98, 0x99}, .answer = 0},
                              {"the video chip", {0x99, 0x9C}, .answer = 0x80, .toggles = 0xE0},
                              {"the sound chips", {0xA0, 0xA4}, .answer = 0xFF},
                              {"the slot registers", {0xA8, 0xA9}, .answer = 0},
                              {"the keyboard", {0xA9, 0xAC}, .answer = 0xFF},
                              {"other ports", {0, 0x100}, .answer = 0xFF},
                              {0}},
    .switching = {.reset = mapper_reset,
                  .write = mapper_write,
                  .read_port = slots_read,
                  .write_port = slots_write,
                  .before_call = slots_before_call,
                  .bank_at = mapper_bank_at,
                  .select_bank = mapper_select_bank},
    .bios = &bios,
    .formats = (const FileFormat *const[]){&bload_format, &msx_cartridge_format, NULL},
    .takes_intel_hex = true,
    .sprites = &sprites,
    .later_variant = "msx2",
    .later_sprites = &msx2_sprites,
    .sprite_chip = &msx_sprite_chip,
    .sprite_table = &msx_sprite_table,
    .system_entries = {0x0005, 0xF37D},
    .name_system_call = name_msx_call,
    .system_call_names = "bdos_[0-9a-f]+",
};
