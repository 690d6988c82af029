#include "targets/cpus/m68k/decoder.h"
#include "targets/machines/megadrive/bus.h"
#include "targets/machines/megadrive/megadrive.h"

static const SpriteLayout chip_sprites = {
    .number = 3,
    .bytes = 8,
    .field_bytes = 2,
    .y_at = 0,
    .attr_at = 2,
    .link_at = 3,
    .pattern_at = 4,
    .x_at = 6,
    .position_mask = 0x1FF,
    .attr_mask = 0xFF00, /* the size */
    .origin = 128,
    .fixed_shift = 16,
    .field_max = 272,
    .default_pattern = 1, /* tile 0 is usually blank */
};

extern const SpriteChip megadrive_sprite_chip; /* sprite_chip.c */

const Board megadrive_board = {
    .variants = (const char *const[]){"megadrive", "megadrive-pal", NULL},
    .cpu = &m68k_cpu,
    .ram = {0xFF0000, 0x1000000},
    .mirrors = {0xE00000, 0xFF0000},
    .loses_tas_writes = true,
    .linked_rom = {0x1000, 0x401000},
    .linked_ram = {0xFF0000, 0x1000000},
    .devices =
        (const Device[]){{"the sound CPU's memory", {0xA00000, 0xA04000}, .is_memory = true},
                         {"the sound chips", {0xA04000, 0xA10000}, .answer = 0},
                         {"the version register",
                          {0xA10000, 0xA10002},
                          .answer = 0xA1A1,
                          .more_bits = megadrive_version_bits},
                         {"the joypad ports", {0xA10002, 0xA10008}, .answer = 0x7F7F},
                         {"the joypad ports", {0xA10008, 0xA10020}, .answer = 0},
                         {"the sound CPU's bus", {0xA11000, 0xA11300}, .toggles = 0x0101},
                         {"the cartridge's registers", {0xA13000, 0xA14200}, .answer = 0},
                         {"the video chip", {0xC00000, 0xC00004}, .answer = 0},
                         {"the video chip",
                          {0xC00004, 0xC00008},
                          .answer = 0x3600,
                          .toggles = 0x000C,
                          .more_bits = megadrive_status_bits},
                         {"the line counter",
                          {0xC00008, 0xC00010},
                          .more_bits = megadrive_beam,
                          .caution = "it read the line counter, which runs on from call to call as "
                                     "for a screen of 320 by 224; a wait for a line is counted"},
                         {"the sound chips", {0xC00010, 0xC00020}, .answer = 0},
                         {0}},
    .switching = {.read = megadrive_read, .write = megadrive_write},
    .formats = (const FileFormat *const[]){&megadrive_cartridge_format, NULL},
    .sprites = &word_sprites,
    .sprite_chip = &megadrive_sprite_chip,
    .sprite_table = &megadrive_sprite_table,
    .chip_sprites = &chip_sprites,
    .name_system_call = m68k_name_trap,
    .system_call_names = "trap_[0-9]+",
};
