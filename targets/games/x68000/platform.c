/* The X68000. Our ROMs take the place of its IPL ROM, so they need none of Sharp's. */
#include "support/files.h"
#include "support/paths.h"
#include "targets/games/emulators/launch.h"
#include "targets/games/rom/boot_m68k.h"
#include "targets/games/x68000/disks.h"
#include "targets/machines/x68000/x68000.h"

#define IPL_FILE "^iplrom\\.dat$"

enum { IPL_BYTES = 128 << 10 };

static SpriteLook sprite_look(Shape shape, Hue hue)
{
    enum { IN_FRONT = 3 };
    return (SpriteLook){(hue + 1) << 8 | shape, IN_FRONT};
}

static void write_header(const Image *image, uint8_t *file, size_t size)
{
    store_reset_vectors(image, file + size / 2);
}

static bool write_blank(const Launch *launch, const char *name, size_t size, GError **error)
{
    g_autoptr(GBytes) zeros = g_bytes_new_take(g_malloc0(size), size);
    return launch_write(launch, name, zeros, error);
}

/* MAME wants every ROM to be there, and only warns that they are not the vendor's. */
static bool insert_rom(Launch *launch, GBytes *ipl, GError **error)
{
    arguments_add(launch->arguments, "-bios", "ipl10", "-rompath", ".", NULL);
    return write_blank(launch, "x68000/cgrom.dat", 768 << 10, error) &&
           write_blank(launch, "x68000/scsiinco.bin", 8 << 10, error) &&
           launch_write(launch, "x68000/iplrom.dat", ipl, error);
}

/* Other emulators keep the ROMs loose, in any letter case. MAME finds a set of its own by itself.
 */
static bool add_system_roms(Launch *launch, const char *folder, GError **error)
{
    g_autofree char *ipl_path = find_in_folder(folder, IPL_FILE);
    g_autofree char *font = find_in_folder(folder, "^cgrom.*\\.(dat|tmp)$");
    if (ipl_path == NULL)
        return true;
    g_autoptr(GBytes) ipl = binary_file_read(ipl_path, 1, error);
    return ipl != NULL &&
           (g_bytes_get_size(ipl) == IPL_BYTES ||
            fail(error, "%s is not an IPL ROM, which has 128 KB", ipl_path)) &&
           insert_rom(launch, ipl, error) &&
           (font == NULL || launch_copy(launch, font, "x68000/cgrom.dat", error));
}

static bool add_disk(Launch *launch, const char *path, int *drives, GError **error)
{
    if (file_has_extension(path, ".hdf"))
        arguments_add(launch->arguments, "-sasi", NULL);
    else
        arguments_printf(launch->arguments, "-flop%d", ++*drives);
    return launch_add_copy(launch, path, error);
}

static bool insert_booted(Launch *launch, const char *booted, int *drives, GError **error)
{
    g_autofree char *disk = g_build_filename(booted, SYSTEM_DISK, NULL);
    g_autofree char *state = g_build_filename(booted, "start.sta", NULL);
    arguments_add(launch->environment, "booted", booted, NULL);
    if (g_file_test(state, G_FILE_TEST_EXISTS))
        arguments_add(launch->arguments, "-state", state, NULL);
    return add_disk(launch, disk, drives, error);
}

static bool insert_game(Launch *launch, const PlaySetup *setup, GError **error)
{
    int drives = 0;
    if (setup->booted != NULL) {
        if (!add_system_roms(launch, setup->system_roms, error) ||
            !insert_booted(launch, setup->booted, &drives, error))
            return false;
    } else if (g_bytes_get_size(setup->contents) == IPL_BYTES) {
        if (!insert_rom(launch, setup->contents, error))
            return false;
    } else if (setup->system_roms == NULL) {
        return fail(error,
                    "%s is not a 128 KB IPL image, and a disk needs the X68000's own ROMs: name "
                    "their folder with --system-roms",
                    setup->game);
    } else if (!add_system_roms(launch, setup->system_roms, error) ||
               !add_disk(launch, setup->game, &drives, error)) {
        return false;
    }
    for (const char *const *disk = setup->disks; disk != NULL && *disk != NULL; disk++) {
        if (!add_disk(launch, *disk, &drives, error))
            return false;
    }
    return true;
}

static bool gather_system(const PlaySetup *setup, GError **error)
{
    const char *folder = setup->system_roms;
    bool has_system = false;
    g_autofree char *ipl =
        folder != NULL ? find_in_folder(folder, IPL_FILE "|^x68000(\\.zip|\\.7z)?$") : NULL;
    if (folder != NULL && !disks_gather_system(folder, setup->booted, &has_system, error))
        return false;
    if (ipl != NULL && has_system)
        return true;
    g_autofree char *lack =
        folder == NULL ? g_strdup("Name their folder with --system-roms")
                       : g_strdup_printf("%s has no %s", folder, ipl ? "HUMAN.SYS" : "IPLROM.DAT");
    return fail(error,
                "%s is a Human68k program, and needs two of Sharp's files: IPLROM.DAT, and "
                "HUMAN.SYS or a system disk (.xdf or .dim) that has it. Sharp made them free for "
                "non-commercial use: they come with the emulator XEiJ, in data/ of "
                "https://github.com/yunkya2/xeij. %s",
                setup->game, lack);
}

/* boot.lua answers with the address, or with 0 and what went wrong. */
static bool boot(const PlaySetup *setup, uint32_t *origin, GError **error)
{
    enum { TIME_LIMIT = 600 };
    g_autoptr(Launch) launch = launch_game(setup, error);
    if (launch == NULL)
        return false;
    launch->takes_orders = true;
    arguments_add(launch->arguments, "-autoboot_script", data_path(X68000_RUNTIME "boot.lua"),
                  NULL);
    if (!launch_start(launch, TIME_LIMIT, error))
        return false;
    char line[256], *reason;
    if (fgets(line, sizeof line, launch->lines) == NULL) {
        launch_end(launch);
        return launch_explain(launch, error);
    }
    *origin = strtoul(line, &reason, 10);
    return *origin != 0 || fail(error, "%s did not start: %s", setup->game, g_strstrip(reason));
}

static bool boot_program(PlaySetup *setup, uint32_t *origin, GError **error)
{
    BuiltFile file = {.path = setup->game};
    file.bytes = g_bytes_get_data(setup->contents, &file.size);
    if (!human68k_format.recognises(&file))
        return true;
    if (setup->state != NULL || setup->recording != NULL)
        return fail(error,
                    "%s is played from a disk that is made for it, where no state or recording "
                    "would fit: get to the action with a button file",
                    setup->game);
    setup->booted = scratch_folder_new(error);
    return setup->booted != NULL && gather_system(setup, error) &&
           disks_make(setup, setup->booted, error) && boot(setup, origin, error);
}

static const Emulation emulations[] = {
    {"x68000", &mame_emulator, "x68000", 10000000, .has_short_lines = true},
    {"x68000-xvi", &mame_emulator, "x68kxvi", 16665000, .has_short_lines = true},
    {0},
};

const Platform x68000_platform = {
    .board = &x68000_board,
    .sources = (const char *const[]){ROM_RUNTIME "boot.m68k.S", ROM_RUNTIME "probe_ram.c",
                                     X68000_RUNTIME "x68000.c", NULL},
    .file = {0xFE0000, 0x1000000},
    .code = {0xFF0010, 0xFFFFF0},
    .data = {0xFE0000, 0xFF0000},
    .ram = {0x1000, 0x100000},
    .devices = (const Range[]){{0x118, 0x13C}, {0xE00000, 0xEC0000}, {0}},
    .sprite_count = 128,
    .blank_cycles = M68K_BLANK_CYCLES,
    .sprite_look = sprite_look,
    .write_header = write_header,
    .mame_script = X68000_RUNTIME "mame.lua",
    .emulations = emulations,
    .insert_rom = insert_rom,
    .insert_game = insert_game,
    .boot_program = boot_program,
};
