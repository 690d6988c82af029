#include <stdio.h>

#include "bench/cli/commands/command.h"
#include "bench/export/building.h"
#include "bench/export/game_folder.h"
#include "bench/export/places.h"
#include "bench/export/saving.h"
#include "bench/measure/judge.h"
#include "support/terminal.h"

enum { CHECKED_BULLETS = 64 };

static char *prefix, *folder, *origin, *ram;
static GStrv kinds;
static gboolean steers;

static const GOptionEntry entries[] = {
    {"prefix", 0, 0, G_OPTION_ARG_FILENAME, &prefix,
     "Names the two files, and starts every public name in them", "NAME"},
    {"out", 0, 0, G_OPTION_ARG_FILENAME, &folder, "The folder to write in", "DIR"},
    {"steering", 0, 0, G_OPTION_ARG_NONE, &steers,
     "Add NAME_fire and NAME_graze; the game then defines NAME_think", NULL},
    {"kind", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &kinds,
     "The next kind of bullet, with its speed in pixels a frame; up to 8", "SPEED,PATTERN,ATTR"},
    {"origin", 0, 0, G_OPTION_ARG_FILENAME, &origin,
     "Write NAME.bin and NAME.inc for any assembler: code that is built for this address",
     "ADDRESS"},
    {"ram", 0, 0, G_OPTION_ARG_FILENAME, &ram, "Where that code keeps its variables", "ADDRESS"},
    {0},
};

static bool check_usage(const Options *options, GError **error)
{
    if (!options_check_single(options, "an export", error))
        return false;
    if (prefix == NULL || folder == NULL || folder[0] == '\0')
        return fail(error, "name the pool with --prefix NAME, and its folder with --out DIR");
    if (kinds != NULL && g_strv_length(kinds) > KIND_COUNT)
        return fail(error, "--kind is given %u times, but a pool has at most %d kinds",
                    g_strv_length(kinds), KIND_COUNT);
    return prefix_check("--prefix", prefix, error);
}

typedef struct {
    double speed;
    int pattern, attr;
} Kind;

static Kind default_kind(const Machine *machine, int kind)
{
    const SpriteLayout *chip = machine_board(machine)->chip_sprites;
    const SpriteLayout *sprites = chip != NULL ? chip : machine->sprites;
    return (Kind){default_speeds[kind], sprites->default_pattern, sprites->default_attr};
}

static bool parse_kind(const char *text, const Subject *subject, Kind *kind, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    if (g_strv_length(parts) != 3)
        return fail(error,
                    "--kind is \"%.40s\", but takes a speed, a pattern and an attr, such as "
                    "1.5,4,15",
                    text);
    int most = subject->rules.byte_sprites ? UINT8_MAX : UINT16_MAX;
    if (!parse_number("--kind's speed", parts[0], 0, SPEED_LIMIT, &kind->speed, error) ||
        !parse_integer("--kind's pattern", parts[1], 0, most, &kind->pattern, error) ||
        !parse_integer("--kind's attr", parts[2], 0, most, &kind->attr, error))
        return false;
    return !subject->rules.attr_is_size || kind->attr % 256 == 0 ||
           fail(error,
                "--kind's attr is %d, but on the Mega Drive it is the sprite's size times 256",
                kind->attr);
}

static bool make_tables(const Subject *subject, int count, KindTables *tables, GError **error)
{
    Kind chosen[KIND_COUNT + 1] = {0};
    double speeds[KIND_COUNT + 1] = {0};
    for (int i = 1; i <= count; i++) {
        chosen[i] = default_kind(subject->machine, i);
        if (kinds != NULL && !parse_kind(kinds[i - 1], subject, &chosen[i], error))
            return false;
        speeds[i] = chosen[i].speed;
    }
    model_make_tables(&subject->rules, speeds, tables);
    for (int i = 1; i <= KIND_COUNT; i++) {
        tables->pattern[i] = (uint16_t)chosen[i].pattern;
        tables->attr[i] = (uint16_t)chosen[i].attr;
    }
    return true;
}

static bool check_pool(const Subject *subject, const Script *script, GError **error)
{
    g_autoptr(Trial) trial = trial_new(subject->image, script);
    if (trial_run(trial, error))
        return true;
    g_autofree char *label = subject_label(subject);
    g_prefix_error(error, "nothing was exported, because %s fails its check: ", label);
    return false;
}

static void describe(const Export *export, const Subject *subject)
{
    g_autofree char *label = subject_label(subject);
    printf("wrote %s and %s in %s: %s, with a capacity of %d\n", export->header.name,
           export->source.name, folder, label, subject->rules.capacity);
    printf("With its tables it takes %s bytes of ROM and %s of RAM.\n",
           format_number(export->rom_bytes), format_number(export->ram_bytes));
    if (origin != NULL)
        printf("After it, ROM is free from %s and RAM from %s.\n",
               address_text(subject->machine, export->places.rom.end),
               address_text(subject->machine, export->places.ram.end));
    if (machine_board(subject->machine)->chip_sprites != NULL && !subject->build.writes_chip_table)
        fprintf(stderr,
                "%s does not write the video chip's own records, so the game must convert them.\n",
                subject->pool->name);
    int ending_row = subject->machine->sprites->ending_row;
    if (ending_row != 0 && subject->rules.field_max_y >= ending_row)
        fprintf(stderr,
                "This field has a row at y = %d. A sprite there, or at 216 in an MSX2's "
                "own modes, hides all those after it.\n",
                ending_row);
}

static bool export_subject(const Subject *subject, const Scenario *scenario, const Places *places,
                           GError **error)
{
    g_autofree KindTables *tables = g_new(KindTables, 1);
    ExportOrder order = {subject, prefix, tables,
                         kinds != NULL ? (int)g_strv_length(kinds) : KIND_COUNT, .places = places};
    GameFolder game = {folder, subject->machine, export_pool_object(&order)->flags, places != NULL};
    if (!game_folder_check_name(&game, "--prefix", prefix, error) ||
        !make_tables(subject, order.kinds, tables, error))
        return false;
    ScriptOptions options = {.bullets = MIN(subject->rules.capacity, CHECKED_BULLETS), .seed = 1};
    g_autoptr(Script) script = script_from_scenario(scenario, &subject->rules, &options, error);
    if (script == NULL || !check_pool(subject, script, error))
        return false;
    g_autoptr(GArray) neighbours = game_folder_neighbours(&game, prefix);
    order.script = script;
    order.neighbours = neighbours;
    g_autoptr(Export) export = export_new(&order, error);
    if (export == NULL || !export_save((const Export *const[]){export, NULL}, folder, error))
        return false;
    describe(export, subject);
    return true;
}

/* An exported pool fills the game's own table, so no sprite library stands in its way. */
static void open_the_queue(Machine *machine)
{
    for (int i = 0; i < machine->display_steps; i++)
        machine->display[i].submit = 0;
}

/* The scenario that checks the pool also decides whether it is built with steering. */
static ExitCode run(const Options *options, GError **error)
{
    Scenario *scenario =
        check_usage(options, error) ? scenario_load(steers ? "splitting" : "aimed", error) : NULL;
    if (scenario == NULL)
        return EXIT_BAD_INPUT;
    g_ptr_array_add(options->scenarios, scenario);
    Machine *machine = options->machines->pdata[0];
    bool is_built = origin != NULL || ram != NULL;
    Places places = {0};
    if (is_built && !places_parse(machine, origin, ram, &places, error))
        return EXIT_BAD_INPUT;
    open_the_queue(machine);
    g_autoptr(Plan) plan = plan_new(options, PLAN_TO_MEASURE, error);
    return plan != NULL && export_subject(plan->subjects->pdata[0], scenario,
                                          is_built ? &places : NULL, error)
               ? EXIT_FINE
               : EXIT_BAD_INPUT;
}

const Command export_command = {
    .name = "export",
    .summary = "Write a pool as one header and one source file, for your game",
    .example = "export --pool tuned --machine megadrive --prefix enemy --capacity 64 --out src",
    .shared = OPTION_MACHINE | OPTION_POOL | OPTION_CAPACITY | OPTION_FORMAT | OPTION_CFLAGS,
    .defaults = {.pools = (const char *const[]){"tuned", NULL}},
    .entries = entries,
    .run = run,
};
