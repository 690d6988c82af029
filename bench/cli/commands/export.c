#include <stdio.h>

#include "bench/cli/commands/command.h"
#include "bench/export/display.h"
#include "bench/export/extras.h"
#include "bench/export/game_folder.h"
#include "bench/export/places.h"
#include "bench/export/saving.h"
#include "bench/measure/judge.h"
#include "support/terminal.h"

enum { CHECKED_BULLETS = 64 };

static char *prefix, *folder, *origin, *ram, *margin, *display_prefix, *sprite_table;
static GStrv kinds;
static gboolean steers, touches, animates, is_for_sgdk, omits_colons;

static const GOptionEntry entries[] = {
    {"prefix", 0, 0, G_OPTION_ARG_FILENAME, &prefix,
     "Names the two files, and starts every public name in them", "NAME"},
    {"out", 0, 0, G_OPTION_ARG_FILENAME, &folder, "The folder to write in", "DIR"},
    {"steering", 0, 0, G_OPTION_ARG_NONE, &steers,
     "Add NAME_fire and NAME_graze; the game then defines NAME_think", NULL},
    {"touch", 0, 0, G_OPTION_ARG_NONE, &touches, "Add NAME_touch, and all that --steering does",
     NULL},
    {"kind", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &kinds,
     "The next kind of bullet, with its speed in pixels a frame; up to 8", "SPEED,PATTERN,ATTR"},
    {"margin", 0, 0, G_OPTION_ARG_FILENAME, &margin,
     "Let bullets live this far above the screen and left of it", "PIXELS"},
    {"animate", 0, 0, G_OPTION_ARG_NONE, &animates, "Add NAME_animate", NULL},
    {"sgdk", 0, 0, G_OPTION_ARG_NONE, &is_for_sgdk,
     "Add NAME_show, which shares the sprite table with SGDK's SPR_update", NULL},
    {"origin", 0, 0, G_OPTION_ARG_FILENAME, &origin,
     "Write NAME.bin and NAME.inc for any assembler: code that is built for this address",
     "ADDRESS"},
    {"ram", 0, 0, G_OPTION_ARG_FILENAME, &ram, "Where that code keeps its variables", "ADDRESS"},
    {"no-colons", 0, 0, G_OPTION_ARG_NONE, &omits_colons, "Write NAME.inc as asMSX needs it", NULL},
    {"display-prefix", 0, 0, G_OPTION_ARG_FILENAME, &display_prefix,
     "Names the files of the machine's display code, if it has any (display)", "NAME"},
    {"sprite-table", 0, 0, G_OPTION_ARG_FILENAME, &sprite_table,
     "Where in VRAM that code keeps the chip's table; later exports remember it", "ADDRESS"},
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
    if (omits_colons && origin == NULL)
        return fail(error, "--no-colons is for the list that --origin writes");
    return prefix_check("--prefix", prefix, error) &&
           (display_prefix == NULL || prefix_check("--display-prefix", display_prefix, error));
}

static bool parse_sprite_table(const Machine *machine, int *address, GError **error)
{
    enum { STEP = 128, VRAM_BYTES = 128 << 10 }; /* the finest and the most that any chip has */
    if (machine->display_code.path == NULL)
        return fail(error, "--sprite-table is for display code, and %s has none", machine->name);
    return parse_integer("--sprite-table", sprite_table, STEP, VRAM_BYTES - STEP, address, error) &&
           (*address % STEP == 0 ||
            fail(error, "--sprite-table is %.40s, but must be a multiple of %d", sprite_table,
                 STEP));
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

static void describe(const Export *export, const Export *display, const Subject *subject)
{
    g_autofree char *label = subject_label(subject);
    printf("wrote %s and %s in %s: %s, with a capacity of %d\n", export->header.name,
           export->source.name, folder, label, subject->rules.capacity);
    if (export->extras.text != NULL && export->extras.text->len > 0)
        printf("Build %s as well.\n", export->extras.name);
    printf("With its tables it takes %s bytes of ROM and %s of RAM.\n",
           format_number(export->rom_bytes), format_number(export->ram_bytes));
    if (origin != NULL)
        printf("After it, ROM is free from %s and RAM from %s%s.\n",
               address_text(subject->machine, export->places.rom.end),
               address_text(subject->machine, export->places.ram.end),
               display != NULL ? " for another pool" : "");
    if (display != NULL)
        printf("wrote %s and %s, which all the pools there share: %s bytes of ROM and %s of RAM\n",
               display->header.name, display->source.name, format_number(display->rom_bytes),
               format_number(display->ram_bytes));
    if (display == NULL && machine_board(subject->machine)->chip_sprites != NULL &&
        !subject->build.writes_chip_table)
        fprintf(stderr,
                "%s does not write the video chip's own records, so the game must convert them.\n",
                subject->pool->name);
    if (subject->machine->margin_x < subject->machine->margin_y)
        fprintf(stderr,
                "This field has all 256 columns already, so it has no margin on the left.\n");
    int ending_row = subject->machine->sprites->ending_row;
    if (ending_row != 0 && subject->rules.field_max_y - subject->machine->margin_y >= ending_row)
        fprintf(stderr,
                "This field has a row at y = %d. A sprite there, or at 216 in an MSX2's "
                "own modes, hides all those after it.\n",
                ending_row);
}

static bool export_subject(const Subject *subject, const Scenario *scenario, const Places *places,
                           GError **error)
{
    g_autofree Kinds *looks = kinds_parse((const char *const *)kinds, subject, error);
    if (looks == NULL)
        return false;
    ExportOrder order = {subject,
                         prefix,
                         &looks->tables,
                         looks->count,
                         .places = places,
                         .looks = looks,
                         .animates = animates,
                         .is_for_sgdk = is_for_sgdk,
                         .object = image_object_defining(subject->image->image, "pool_move"),
                         .capacity = subject->rules.capacity,
                         .omits_colons = omits_colons};
    const char *display_name = pool_image_display(subject->image) == NULL ? NULL
                               : display_prefix != NULL                   ? display_prefix
                                                                          : "display";
    GameFolder game = {folder, subject->machine, order.object->flags, places != NULL};
    if (!game_folder_check_name(&game, "--prefix", prefix, error) ||
        (display_name != NULL &&
         !game_folder_check_name(&game, "--display-prefix", display_name, error)))
        return false;
    if (display_name != NULL)
        order.sprite_table = game_folder_sprite_table(&game, display_name);
    if (sprite_table != NULL && !parse_sprite_table(subject->machine, &order.sprite_table, error))
        return false;
    ScriptOptions options = {.bullets = MIN(subject->rules.capacity, CHECKED_BULLETS), .seed = 1};
    g_autoptr(Script) script = script_from_scenario(scenario, &subject->rules, &options, error);
    if (script == NULL || !check_pool(subject, script, error))
        return false;
    g_autoptr(GArray) neighbours = game_folder_neighbours(&game, prefix, display_name);
    order.script = script;
    order.neighbours = neighbours;
    g_autoptr(Export) export = export_new(&order, error);
    if (export == NULL)
        return false;
    g_autoptr(Export) display =
        display_name != NULL ? display_export_new(&order, export, display_name, error) : NULL;
    if ((display_name != NULL && display == NULL) ||
        !export_save((const Export *const[]){export, display, NULL}, folder, error))
        return false;
    describe(export, display, subject);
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
    const char *check = touches ? "touching" : steers ? "splitting" : "aimed";
    Scenario *scenario = check_usage(options, error) ? scenario_load(check, error) : NULL;
    if (scenario == NULL)
        return EXIT_BAD_INPUT;
    g_ptr_array_add(options->scenarios, scenario);
    Machine *machine = options->machines->pdata[0];
    bool is_built = origin != NULL || ram != NULL;
    Places places = {0};
    if (is_built && !places_parse(machine, origin, ram, &places, error))
        return EXIT_BAD_INPUT;
    if (!extras_take_margin(machine, margin, error))
        return EXIT_BAD_INPUT;
    open_the_queue(machine);
    MovedMachine moved;
    g_autoptr(Plan) plan = plan_new(options, PLAN_TO_MEASURE, error);
    return plan != NULL && extras_move_origin(plan->subjects->pdata[0], &moved, error) &&
                   export_subject(plan->subjects->pdata[0], scenario, is_built ? &places : NULL,
                                  error)
               ? EXIT_FINE
               : EXIT_BAD_INPUT;
}

const Command export_command = {
    .name = "export",
    .summary = "Write a pool as one header and one source file, for your game",
    .details =
        "The pool is tuned unless you name one. --machine decides the CPU, the sprite record and\n"
        "the field. --cflags takes -I folders, and -D settings such as -DPOOL_MASKED_MAX=700.\n"
        "\n"
        "Each --kind has 256 velocities, which take 2 KB of ROM in 16.16 and 1 KB otherwise, and\n"
        "one more table is left empty. Without --kind there are eight kinds, at speeds of 0.75,\n"
        "0.5, 1, 1.5, 2, 3, 4 and 5.66. PATTERN and ATTR may be lists, such as 16:20:24:28.\n"
        "--sprite-table is 0xD800 on the Mega Drive, 0x1B00 on the MSX and 0x1E00 on the MSX2 by\n"
        "default. SCREEN 5 has it at 7600h.\n"
        "\n"
        "A prefix is refused if it would hide a header of the C library, SGDK, MSXgl, xdev68k or\n"
        "your game. Yours are looked for in --out, in the usual folders above and beside it, such\n"
        "as inc, and in each -I. A pool of your own must write its sprites at sprite_next or\n"
        "through sprite_put, and must not name sprite_queue.\n"
        "\n"
        "With --origin, the built code is checked at your addresses if they leave room for the\n"
        "checker, and otherwise at the two ends of memory. Addresses that the machine lacks, or\n"
        "that another export in the folder has, are refused. So is a pool that calls malloc.\n"
        "Display code goes in display.bin, after the last pool in ROM and in RAM.\n\n",
    .example = "export --pool tuned --machine megadrive --prefix enemy --capacity 64 --out src",
    .shared = OPTION_MACHINE | OPTION_POOL | OPTION_CAPACITY | OPTION_FORMAT | OPTION_CFLAGS,
    .defaults = {.pools = (const char *const[]){"tuned", NULL}},
    .entries = entries,
    .run = run,
};
