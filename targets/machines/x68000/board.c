#include "targets/cpus/m68k/decoder.h"
#include "targets/machines/x68000/x68000.h"

static char *name_x68000_call(uint16_t opcode, const Registers *registers)
{
    enum { IOCS_TRAP = 0x4E4F, FIRST_DOS_CALL = 0xFF00, FIRST_FLOAT_CALL = 0xFE00 };
    if (opcode >= FIRST_FLOAT_CALL)
        return g_strdup_printf("%s_%04x", opcode >= FIRST_DOS_CALL ? "dos" : "fpack", opcode);
    return opcode == IOCS_TRAP ? g_strdup_printf("iocs_%02x", registers->values[0] & 0xFF)
                               : m68k_name_trap(opcode, registers);
}

/* A port that is all ones is a joystick or a keyboard with nothing pressed. */
extern const SpriteChip x68000_sprite_chip; /* sprite_chip.c */

const Board x68000_board = {
    .variants = (const char *const[]){"x68000", "x68000-xvi", NULL},
    .cpu = &m68k_cpu,
    .ram = {0, 0xC00000},
    .linked_rom = {0x1000, 0x500000},
    .linked_ram = {0x500000, 0xC00000},
    .devices =
        (const Device[]){{"video memory", {0xC00000, 0xE80000}, .is_memory = true},
                         {"the video registers", {0xE80000, 0xE84000}, .is_memory = true},
                         {"the DMA controller", {0xE84000, 0xE86000}, .answer = 0x8080},
                         {"the MFP", {0xE88000, 0xE8A000}, .answer = 0x00AF, .toggles = 0x00D0},
                         {"the system ports", {0xE8A000, 0xE90000}, .answer = 0xFFFF},
                         {"the sound chips", {0xE90000, 0xE94000}, .answer = 0},
                         {"the joystick ports", {0xE9A000, 0xE9C000}, .answer = 0xFFFF},
                         {"sprite RAM", {0xEB0000, 0xEC0000}, .is_memory = true},
                         {0}},
    .formats = (const FileFormat *const[]){&human68k_format, NULL},
    .sprites = &word_sprites,
    .sprite_chip = &x68000_sprite_chip,
    .sprite_table = &x68000_sprite_table,
    .prefers_flat_assembly = true,
    .name_system_call = name_x68000_call,
    .system_call_names = "(iocs|dos|fpack|trap)_[0-9a-f]+",
};
