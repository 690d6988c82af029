/* The MSX, with C-BIOS unless the user has other system ROMs. */
#include "support/files.h"
#include "targets/games/emulators/launch.h"
#include "targets/games/emulators/playthrough.h"
#include "targets/machines/msx/msx.h"

#define RUNTIME "targets/games/msx/runtime/"
#define CBIOS_FOLDER "/usr/share/cbios"

enum { ROM_START = 0x4000 };

static SpriteLook sprite_look(Shape shape, Hue hue)
{
    static const uint8_t colours[HUES] = {
        [HUE_BLUE] = 7, [HUE_PINK] = 9, [HUE_GOLD] = 11, [HUE_GREEN] = 3};
    return (SpriteLook){4 * shape, colours[hue]};
}

static void write_header(const Image *image, uint8_t *file, size_t size G_GNUC_UNUSED)
{
    enum { HEADER_BYTES = 16 };
    uint32_t boot = image_address(image, "boot");
    file[0] = 'A';
    file[1] = 'B';
    cpu_store(&z80_cpu, file + 2, ROM_START + HEADER_BYTES, 2);
    memcpy(file + HEADER_BYTES, file + boot - ROM_START, image_address(image, "boot_end") - boot);
}

/* Nothing is pressed. */
static void stub_bios(Guest *guest)
{
    static const uint8_t stub[] = {0xAF, 0xC9}; /* xor a; ret */
    memory_map(guest_memory(guest), (Range){GTSTCK, GTSTCK + sizeof stub}, ACCESS_READ);
    memory_write(guest_memory(guest), GTSTCK, stub, sizeof stub);
}

/* Debian does not tell openMSX of all C-BIOS's ROMs. */
static bool link_system_roms(const Launch *launch, const char *folder, GError **error)
{
    g_autofree char *roms = g_canonicalize_filename(folder != NULL ? folder : CBIOS_FOLDER, NULL);
    return link_into_folder(launch->folder, "systemroms", roms, error);
}

static bool insert_rom(Launch *launch, GBytes *rom, GError **error)
{
    arguments_add(launch->arguments, "-carta", "game.bin", "-romtype", "page12", NULL);
    return link_system_roms(launch, NULL, error) && launch_write(launch, "game.bin", rom, error);
}

/* Where the BIOS starts a cartridge, or 0. The header is at 0x4000, which a ROM that begins at
 * address 0 has 16 KB in. */
static unsigned cartridge_entry(GBytes *rom)
{
    gsize size;
    const uint8_t *bytes = g_bytes_get_data(rom, &size);
    for (gsize at = 0; at <= 0x4000 && at + 4 <= size; at += 0x4000) {
        if (bytes[at] == 'A' && bytes[at + 1] == 'B')
            return bytes[at + 2] | bytes[at + 3] << 8;
    }
    return 0;
}

static bool add_disk(Launch *launch, const char *path, char *drive, GError **error)
{
    arguments_printf(launch->arguments, "-disk%c", (*drive)++);
    return launch_add_copy(launch, path, error);
}

static bool add_cartridge(const PlaySetup *setup, Launch *launch, GError **error)
{
    if (cartridge_entry(setup->contents) == 0 && setup->system_roms == NULL)
        return fail(error,
                    "%s is not an MSX cartridge that C-BIOS can start: it has no \"AB\" header "
                    "with a start address",
                    setup->game);
    arguments_add(launch->arguments, "-carta", "game.rom", NULL);
    if (setup->mapper != NULL)
        arguments_add(launch->arguments, "-romtype", setup->mapper, NULL);
    return launch_write(launch, "game.rom", setup->contents, error);
}

static bool check_needs_no_disk_system(const PlaySetup *setup, GError **error)
{
    BuiltFile file = {.bytes = g_bytes_get_data(setup->contents, NULL),
                      .size = g_bytes_get_size(setup->contents)};
    bool is_com = file_has_extension(setup->game, ".com");
    bool is_bload = bload_format.recognises(&file) && cartridge_entry(setup->contents) == 0 &&
                    !file_has_extension(setup->game, ".dsk");
    return (!is_com && !is_bload) ||
           fail(error,
                "%s is %s, which C-BIOS lacks. Put it on a .dsk that starts it from %s, and watch "
                "that with --model for a machine with a drive and --system-roms for its ROMs: see "
                "docs/programs.md",
                setup->game, is_com ? "a program for MSX-DOS" : "a BLOAD file for Disk BASIC",
                is_com ? "AUTOEXEC.BAT" : "AUTOEXEC.BAS");
}

static bool insert_game(Launch *launch, const PlaySetup *setup, GError **error)
{
    if (!check_needs_no_disk_system(setup, error))
        return false;
    char drive = 'a';
    bool is_disk = file_has_extension(setup->game, ".dsk");
    if ((is_disk || setup->disks != NULL) && g_str_has_prefix(setup->model, "C-BIOS"))
        return fail(error, "C-BIOS cannot read a disk: name a machine that can with --model, and "
                           "the folder of its ROMs with --system-roms");
    if (!(is_disk ? add_disk(launch, setup->game, &drive, error)
                  : add_cartridge(setup, launch, error)))
        return false;
    for (const char *const *disk = setup->disks; disk != NULL && *disk != NULL; disk++) {
        if (!add_disk(launch, *disk, &drive, error))
            return false;
    }
    arguments_add(launch->environment, "entry", NULL);
    arguments_printf(launch->environment, "%u", is_disk ? 0 : cartridge_entry(setup->contents));
    return link_system_roms(launch, setup->system_roms, error);
}

static const Emulation emulations[] = {
    {"msx", &openmsx_emulator, "C-BIOS_MSX1_JP", .clock_hz = 3579545},
    /* In later versions C-BIOS_MSX1 runs at 60 Hz. */
    {"msx-pal", &openmsx_emulator, "C-BIOS_MSX1", 3579545, "C-BIOS_MSX1_EU", .renamed_in = 19},
    {"msx2", &openmsx_emulator, "C-BIOS_MSX2_JP", .clock_hz = 3579545},
    {0},
};

/* The code starts a page, as it does when it is measured, and the player follows msx.z80.s. */
const Platform msx_platform = {
    .board = &msx_board,
    .sources = (const char *const[]){ROM_RUNTIME "probe_ram.c", RUNTIME "msx.c",
                                     RUNTIME "msx.z80.s", "core/player/fast.z80.s", NULL},
    .file = {ROM_START, 0xC000},
    .code = {0x4100, 0xC000},
    .ram = {0xC000, 0xF380},
    .devices = (const Range[]){{0xF380, 0x10000}, {0}},
    .sprite_count = 32,
    .sprite_look = sprite_look,
    .write_header = write_header,
    .default_capacity = 64, /* at 256, the array pools are late even when empty */
    .has_player = true,
    .stub_bios = stub_bios,
    /* C-BIOS's GTSTCK with nothing pressed, for the keys and then the joystick. */
    .bios_cycles = 290 + 459 - 2 * (5 + 11),
    .emulations = emulations,
    .insert_rom = insert_rom,
    .insert_game = insert_game,
};
