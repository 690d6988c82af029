#include <stdio.h>

#include "bench/cli/commands/command.h"
#include "bench/profile/formats.h"
#include "bench/watch/watch.h"
#include "support/files.h"

enum { JSON, CALLGRIND, PERFETTO, SCREENSHOT, OUTPUT_COUNT };

static Settings settings;
static char *paths[OUTPUT_COUNT], *limit_text;

#define SETTING(name, setting, value, help)                                                        \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &settings.values[setting], help, value            \
    }
#define OUTPUT(name, output, help)                                                                 \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_FILENAME, &paths[output], help, "FILE"                            \
    }

static const GOptionEntry entries[] = {
    SETTING("symbols", SETTING_SYMBOLS, "FILE",
            "The game's ELF file, which gives lines too, or symbol list; repeatable"),
    SETTING("live", SETTING_LIVE, "NAME:BITS",
            "The variable that counts the live bullets, or 'sprites'"),
    SETTING("stride", SETTING_STRIDE, "N", "--live is the first of some flags, N bytes apart"),
    SETTING("capacity", SETTING_CAPACITY, "N", "How many such flags there are"),
    SETTING("seconds", SETTING_SECONDS, "N", "How long to play: 30 by default"),
    SETTING("skip", SETTING_SKIP, "N", "Leave the first N seconds out of the figures"),
    SETTING("state", SETTING_STATE, "FILE", "Start from this save state of the emulator's"),
    SETTING("input", SETTING_INPUT, "FILE", "Frames and buttons, or a .inp or .omr recording"),
    SETTING("set", SETTING_SET, "NAME:BITS=N",
            "Keep writing that; @N: once, at refresh N; repeatable"),
    SETTING("while", SETTING_WHILE, "TEST", "Judge only frames with such as 'stage:8 = 2'"),
    SETTING("timer", SETTING_TIMER, "FROM..TO", "Count the cycles between two places; repeatable"),
    SETTING("main-loop", SETTING_MAIN_LOOP, "PLACE", "An instruction that runs once a frame"),
    SETTING("idle", SETTING_IDLE, "NAME", "Where the game waits for the blank; repeatable"),
    SETTING("fps", SETTING_FPS, "N", "The frames a second that the game is meant to run at"),
    SETTING("trace", SETTING_TRACE, "N", "Trace this many late frames, and as many ordinary ones"),
    SETTING("model", SETTING_MODEL, "NAME", "The emulator's machine, such as C-BIOS_MSX2_JP"),
    SETTING("mapper", SETTING_MAPPER, "NAME", "An MSX cartridge's type, if a run does not show it"),
    SETTING("system-roms", SETTING_SYSTEM_ROMS, "DIR", "The folder of your own system ROMs"),
    SETTING("arguments", SETTING_ARGUMENTS, "TEXT", "A program's command line"),
    SETTING("driver", SETTING_DRIVER, "FILE",
            "A program to run before it, and its arguments; repeatable"),
    SETTING("disk", SETTING_DISK, "FILE", "Put this disk in the next drive; repeatable"),
    SETTING("emulator-options", SETTING_EMULATOR_OPTIONS, "TEXT", "More for the emulator"),
    {"limit-load", 0, 0, G_OPTION_ARG_FILENAME, &limit_text,
     "Exit 3 if any frame is late, or its load is above this", "N%"},
    OUTPUT("json", JSON, "Write the results, for plot and compare"),
    OUTPUT("callgrind", CALLGRIND, "Write the late frames' profile, for KCachegrind"),
    OUTPUT("perfetto", PERFETTO, "Write every call in the three worst frames, for Perfetto"),
    OUTPUT("screenshot", SCREENSHOT, "Write the worst frame's picture, as a PNG file"),
    {0},
};

static bool write_callgrind(const Watch *watch, GError **error)
{
    g_autofree char *title = g_strdup_printf("%s, %s frames", watch->order->setup.game,
                                             watch->totals.late > 0 ? "late" : "ordinary");
    return profile_write_callgrind(watch->tracing->profiles[GROUP_CALLGRIND]->main, title,
                                   paths[CALLGRIND], error);
}

static bool write_screenshot(const Watch *watch, GError **error)
{
    const FullEmulator *emulator = watch->order->setup.emulation->emulator;
    GBytes *picture = watch->tracing->picture;
    if (picture == NULL)
        return fail(error,
                    "%s %s could not draw, so there is no screenshot: it needs the Debian %s",
                    emulator->name, watch->version, emulator->packages);
    return output_write(paths[SCREENSHOT], g_bytes_get_data(picture, NULL),
                        (gssize)g_bytes_get_size(picture), error);
}

static bool write_outputs(const Watch *watch, const json_t *document, GError **error)
{
    return (paths[JSON] == NULL || json_write(document, paths[JSON], error)) &&
           (paths[CALLGRIND] == NULL || write_callgrind(watch, error)) &&
           (paths[PERFETTO] == NULL ||
            perfetto_write(&watch->tracing->perfetto, paths[PERFETTO], error)) &&
           (paths[SCREENSHOT] == NULL || write_screenshot(watch, error));
}

static ExitCode check_load(const Watch *watch, double limit, GError **error)
{
    fflush(stdout);
    if (!watch->has_load && watch->totals.late > 0) {
        fprintf(stderr, "OVER THE LIMIT of %g%%: %s has %u late frames\n", 100 * limit,
                watch->order->setup.game, watch->totals.late);
        return EXIT_OVER_LIMIT;
    }
    /* With no deadline shown, the frames hold the most that their load could be. */
    bool is_bounded = watch->has_load || watch->load_state == LOAD_NO_DEADLINE;
    if (is_bounded && frame_load(watch->worst) <= limit && watch->totals.late == 0)
        return EXIT_FINE;
    if (!watch->has_load) {
        (void)fail(error, "there is no load to hold to --limit-load: %s",
                   is_bounded ? "play a busier scene with --input or --state"
                              : "name the game's wait with --idle");
        return EXIT_BAD_INPUT;
    }
    fprintf(stderr,
            "OVER THE LIMIT of %g%%: %s has a load of %.2f%% at %.2f s, and %u late frames\n",
            100 * limit, watch->order->setup.game, 100 * frame_load(watch->worst),
            order_seconds(watch->order, watch->worst->start), watch->totals.late);
    return EXIT_OVER_LIMIT;
}

static ExitCode watch_game(const Options *options, GError **error)
{
    double limit = 0;
    if (options->machines->len > 1) {
        (void)fail(error, "a game is watched on one machine");
        return EXIT_BAD_INPUT;
    }
    const Machine *machine = options->given & OPTION_MACHINE ? options->machines->pdata[0] : NULL;
    g_autoptr(WatchOrder) order = order_new(options->operands[0], machine, &settings, error);
    bool to_stdout = false;
    if (order == NULL || !outputs_check(paths, OUTPUT_COUNT, &to_stdout, error) ||
        (limit_text != NULL && !parse_load_limit(limit_text, &limit, error)))
        return EXIT_BAD_INPUT;
    if (order->machine->display_code.path != NULL)
        fprintf(stderr, "The game runs its own display code, so that of %s (%s) plays no part.\n",
                order->machine->name, order->machine->display_code.name);
    g_autoptr(Watch) watch = watch_run(order, error);
    if (watch == NULL)
        return EXIT_BAD_INPUT;
    g_autoptr(json_t) document = watch_to_json(watch);
    if (!to_stdout)
        watch_print(json_member(document, "watch"));
    if (!write_outputs(watch, document, error))
        return EXIT_BAD_INPUT;
    for (int i = 0; i < OUTPUT_COUNT && !to_stdout; i++) {
        if (paths[i] != NULL)
            printf("wrote %s\n", paths[i]);
    }
    return limit_text != NULL ? check_load(watch, limit, error) : EXIT_FINE;
}

static ExitCode run(const Options *options, GError **error)
{
    ExitCode code = watch_game(options, error);
    settings_clear(&settings);
    return code;
}

const Command watch_command = {
    .name = "watch",
    .summary = "Play a finished game on MAME or openMSX, and say when it slows down and why",
    .operands = "GAME",
    .operands_min = 1,
    .operands_max = 1,
    .details =
        "GAME is a ROM, a program, a disk or a game file. docs/watch.md has the rest.\n\n"
        "--set, --while and --timer take names, addresses or struct members. --while also\n"
        "takes !=, < and >, and is tested at the main loop's instruction; up to four must all\n"
        "hold. A timer runs from the last pass of FROM to the next of TO, with any interrupts,\n"
        "over the whole play. If no frame is late, --callgrind has the ordinary ones.\n\n"
        "The exit code is 1 if the game crashes or gets stuck. It is 2 if no main loop ran in\n"
        "over a tenth of the play, if the symbols are of another build, or if the count stays\n"
        "at 0 or passes its capacity.\n\n",
    .example = "watch out/release/rom.bin --symbols out/release/rom.out --live bullet_count:16",
    .shared = OPTION_MACHINE,
    .entries = entries,
    .run = run,
};
