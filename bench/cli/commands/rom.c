#include <stdio.h>

#include "bench/cli/commands/command.h"
#include "bench/rom/play.h"
#include "support/files.h"

static char *path, *symbols_path;
static bool uses_stdout;

static const GOptionEntry entries[] = {
    {"out", 0, 0, G_OPTION_ARG_FILENAME, &path, "The file to write", "FILE"},
    {"symbols", 0, 0, G_OPTION_ARG_FILENAME, &symbols_path,
     "Also write its symbols, for `watch` or a debugger", "FILE"},
    {0},
};

static bool check_usage(const Options *options, GError **error)
{
    if (!options_check_single(options, "a ROM", error))
        return false;
    if (path == NULL)
        return fail(error, "name the file to write with --out FILE");
    return rom_check_machine(options->machines->pdata[0], error) &&
           outputs_check((char *const[]){path, symbols_path}, 2, &uses_stdout, error);
}

static void describe(const Play *play, const PlayOrder *order, size_t size)
{
    g_autofree char *label = subject_label(order->subject);
    if (play->frames_cut > 0)
        fprintf(stderr, "%s is too long for this ROM: it plays the first %d of %d frames\n",
                order->scenario->name, play->frames, play->frames + play->frames_cut);
    if (uses_stdout)
        return;
    printf("wrote %s: %zu KB, %s, playing %d frames of %s", path, size >> 10, label, play->frames,
           order->scenario->name);
    if (scenario_scales(order->scenario))
        printf(" with %d bullets", order->bullets);
    puts(" over and over");
}

static bool write_rom(const Subject *subject, const Options *options, GError **error)
{
    g_autoptr(Rom) rom = rom_build(subject->image, error);
    if (rom == NULL)
        return false;
    int bullets = options->bullets->len > 0 ? g_array_index(options->bullets, int, 0)
                                            : MIN(subject->rules.capacity, rom_bullets_shown(rom));
    PlayOrder order = {subject, rom,           options->scenarios->pdata[0],
                       bullets, options->seed, .reserve = machine_reserve_cycles(subject->machine)};
    g_autoptr(Play) play = play_new(&order, error);
    if (play == NULL)
        return false;
    if (!play_check(play, error)) {
        g_autofree char *label = subject_label(subject);
        g_prefix_error(error, "no ROM was written, because %s fails its check: ", label);
        return false;
    }
    g_autoptr(GBytes) file = rom_file(rom, &play->stage, error);
    if (file == NULL ||
        !output_write(path, g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file), error))
        return false;
    g_autofree char *symbols = rom_symbols(rom);
    if (symbols_path != NULL && !output_write(symbols_path, symbols, -1, error))
        return false;
    describe(play, &order, g_bytes_get_size(file));
    return true;
}

static ExitCode run(const Options *options, GError **error)
{
    if (!check_usage(options, error))
        return EXIT_BAD_INPUT;
    /* The tables for steering leave an MSX's cartridge no room for a large pool. */
    const Scenario *scenario = options->scenarios->pdata[0];
    Options own = scenario->needs_steering ? play_options_for(options, options->machines->pdata[0])
                                           : *options;
    g_autoptr(Plan) plan = plan_new(&own, PLAN_TO_MEASURE, error);
    return plan != NULL && write_rom(plan->subjects->pdata[0], options, error) ? EXIT_FINE
                                                                               : EXIT_BAD_INPUT;
}

const Command rom_command = {
    .name = "rom",
    .summary = "Build a pool into a game that boots on an X68000, a Mega Drive or an MSX",
    .details =
        "To run it:\n"
        "  blastem game.bin\n"
        "  openmsx -machine C-BIOS_MSX1_JP -carta game.rom -romtype page12\n"
        "  mame x68000 -bios ipl10 -rompath DIR\n"
        "For MAME, save it as DIR/x68000/iplrom.dat, beside a cgrom.dat of 786,432 zero bytes.\n"
        "\n"
        "By default the pool is tuned, and --bullets is what the video chip can show, or the\n"
        "capacity with the ring. On the MSX a scenario that steers gets a capacity of 64.\n"
        "A reserve becomes a loop that uses up those cycles. Your own profile gets the ROM of the\n"
        "machine that it is like, or that its board key names. An MSX's field must end above\n"
        "y = 208. A pool that fails against the reference model gets no ROM.\n"
        "\n"
        "The scenario takes 6 bytes for each spawn and move, 12 for each hit, and 24 or 30 for\n"
        "each shot that steers. An MSX's cartridge has 32 KB, a Mega Drive's 4 MB, and the X68000\n"
        "has 64 KB for it. One that is too long is cut, unless even its warm-up does not fit.\n\n",
    .example =
        "rom --machine megadrive --pool my_pool.c --scenario aimed --bullets 70 --out game.bin",
    .shared = OPTIONS_ALL & ~OPTION_JOBS,
    .defaults = {.pools = (const char *const[]){"tuned", NULL}},
    .entries = entries,
    .run = run,
};
