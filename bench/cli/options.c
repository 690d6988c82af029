#include "bench/cli/options.h"

#include "bench/measure/catalog.h"
#include "bench/scenario/scenario.h"
#include "support/process.h"
#include "targets/toolchains/compile/build.h"

enum { JOBS_LIMIT = 256 };

/* In the order of SharedOption's bits. Values are kept as typed: a path need not be UTF-8. */
enum {
    MACHINE,
    POOL,
    SCENARIO,
    BULLETS,
    CAPACITY,
    FORMAT,
    CFLAGS,
    SEED,
    JOBS,
    RESERVE,
    COMPILER,
    SHARED_COUNT
};

static const struct {
    const char *name, *value, *help;
} descriptions[SHARED_COUNT] = {
    {"machine", "NAME|FILE", "A built-in machine, or your own INI file; repeatable"},
    {"pool", "NAME|FILE", "A pool, your own C or assembly file, or a game file; repeatable"},
    {"scenario", "NAME|FILE", "What is fired: a built-in name, an INI file or a log; repeatable"},
    {"bullets", "COUNTS", "How many: 80, a list 1,80,256, a range 0:256, or every 8th 0:256:8"},
    {"capacity", "N|sprites",
     "The pool's size: 256 by default, 4096 at most, or the sprites that the machine shows"},
    {"format", "FORMAT", "How positions are stored: 16.16, 10.6, 8.8 or int; repeatable"},
    {"cflags", "FLAGS", "Compiler flags to add to -O2; repeat it to compare settings"},
    {"seed", "N", "For the scenarios' random choices: 1 by default"},
    {"jobs", "N", "Threads to use: every core by default"},
    {"reserve", "N|N%", "Cycles, or the share of a frame, that the rest of the game takes"},
    {"compiler", "PATH", "Your own gcc or SDCC, for the emulated machines"},
};

static GStrv typed[SHARED_COUNT];

void options_register(GOptionContext *context, unsigned wanted)
{
    for (int i = 0; i < SHARED_COUNT; i++) {
        GOptionEntry entries[2] = {{descriptions[i].name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY,
                                    &typed[i], descriptions[i].help, descriptions[i].value}};
        if (wanted & 1U << i)
            g_option_context_add_main_entries(context, entries, NULL);
    }
}

static const char *last_typed(int option)
{
    return typed[option] != NULL ? typed[option][g_strv_length(typed[option]) - 1] : NULL;
}

static bool load_integer(int option, int min, int max, int *value, GError **error)
{
    g_autofree char *what = g_strconcat("--", descriptions[option].name, NULL);
    return typed[option] == NULL || parse_integer(what, last_typed(option), min, max, value, error);
}

static const char *const *names_for(int option, const char *const *defaults)
{
    return typed[option] != NULL ? (const char *const *)typed[option] : defaults;
}

static bool typed_earlier(const char *const *names, const char *const *name)
{
    while (names < name && strcmp(*names, *name) != 0)
        names++;
    return names < name;
}

/* Machines, pools and scenarios all start with their interned name, which results go by. */
_Static_assert(offsetof(Machine, name) + offsetof(Pool, name) + offsetof(Scenario, name) == 0,
               "the name comes first");

static bool load_each(int option, const char *const *defaults,
                      void *(*load)(const char *, GError **), GPtrArray *loaded, GError **error)
{
    const char *const *names = names_for(option, defaults);
    for (const char *const *name = names; *name != NULL; name++) {
        if (typed_earlier(names, name))
            continue;
        const char **item = load(*name, error);
        if (item == NULL)
            return false;
        g_ptr_array_add(loaded, item);
        for (guint i = 0; i + 1 < loaded->len; i++) {
            if (*(const char **)loaded->pdata[i] == *item)
                return fail(error, "%s: another %s is also named \"%s\"; rename the file", *name,
                            descriptions[option].name, *item);
        }
    }
    return true;
}

static void *load_machine(const char *name, GError **error)
{
    g_autofree Machine *machine = machine_load(name, error);
    if (machine == NULL ||
        (typed[RESERVE] != NULL &&
         !parse_amount("--reserve", last_typed(RESERVE), 0, 1e9, &machine->reserve, error)))
        return NULL;
    return g_steal_pointer(&machine);
}

static void *load_pool(const char *name, GError **error)
{
    return pool_load(name, error);
}

static void *load_scenario(const char *name, GError **error)
{
    return scenario_load(name, error);
}

static bool load_pools(Options *options, const OptionDefaults *defaults, GError **error)
{
    if (names_for(POOL, defaults->pools) != NULL)
        return load_each(POOL, defaults->pools, load_pool, options->pools, error);
    GPtrArray *all = catalog_pools(error);
    if (all != NULL)
        g_ptr_array_extend_and_steal(options->pools, all);
    return all != NULL;
}

static bool load_lists(Options *options, const OptionDefaults *defaults, GError **error)
{
    for (char **text = typed[BULLETS]; text != NULL && *text != NULL; text++) {
        if (!parse_bullets(*text, options->capacity, options->bullets, error))
            return false;
    }
    const char *const *formats = names_for(FORMAT, defaults->formats);
    for (const char *const *name = formats; name != NULL && *name != NULL; name++) {
        int shift;
        if (!format_parse(*name, &shift, error))
            return false;
        if (!typed_earlier(formats, name))
            g_array_append_val(options->formats, shift);
    }
    const char *const *cflags = names_for(CFLAGS, (const char *const[]){DEFAULT_CFLAGS, NULL});
    for (const char *const *flags = cflags; *flags != NULL; flags++) {
        if (!g_utf8_validate(*flags, -1, NULL))
            return fail(error, "--cflags is not UTF-8");
        if (!typed_earlier(cflags, flags))
            arguments_add(options->cflags, *flags, NULL);
    }
    return true;
}

/* A game has a capacity and a machine of its own, and other pools are measured beside it. */
static bool follow_games(Options *options, const char **machine, GError **error)
{
    bool has_game = false;
    for (guint i = 0; i < options->pools->len; i++) {
        const GameFile *game = pool_game_file(options->pools->pdata[i]);
        *machine = *machine != NULL ? *machine : pool_machine(options->pools->pdata[i]);
        if (game == NULL || game->live.capacity == 0)
            continue;
        if (typed[CAPACITY] != NULL &&
            (options->fits_sprites || options->capacity != game->live.capacity))
            return fail(error, "%s: the game holds %d bullets, and --capacity cannot change that",
                        game->path, game->live.capacity);
        options->capacity =
            has_game ? MAX(options->capacity, game->live.capacity) : game->live.capacity;
        has_game = true;
    }
    return true;
}

static bool load_all(Options *options, unsigned wanted, const OptionDefaults *defaults,
                     GError **error)
{
    static const char *const machines[] = {"x68000", NULL}, *const scenarios[] = {"steady", NULL};
    int seed = 1;
    const char *own_machine[2] = {NULL};
    options->fits_sprites = g_strcmp0(last_typed(CAPACITY), "sprites") == 0;
    if ((!options->fits_sprites &&
         !load_integer(CAPACITY, 1, CAPACITY_LIMIT, &options->capacity, error)) ||
        !load_integer(SEED, 0, G_MAXINT, &seed, error) ||
        !load_integer(JOBS, 1, JOBS_LIMIT, &options->jobs, error) ||
        (wanted & OPTION_POOL && !load_pools(options, defaults, error)) ||
        !follow_games(options, own_machine, error) || !load_lists(options, defaults, error))
        return false;
    options->seed = seed;
    options->compiler = last_typed(COMPILER);
    return (!(wanted & OPTION_MACHINE) ||
            load_each(MACHINE,
                      own_machine[0] != NULL       ? own_machine
                      : defaults->machines != NULL ? defaults->machines
                                                   : machines,
                      load_machine, options->machines, error)) &&
           (!(wanted & OPTION_SCENARIO) ||
            load_each(SCENARIO, defaults->scenarios != NULL ? defaults->scenarios : scenarios,
                      load_scenario, options->scenarios, error));
}

bool options_load(Options *options, unsigned wanted, const OptionDefaults *defaults, GError **error)
{
    *options = (Options){.machines = g_ptr_array_new_with_free_func(g_free),
                         .pools = g_ptr_array_new_with_free_func((GDestroyNotify)pool_free),
                         .scenarios = g_ptr_array_new_with_free_func((GDestroyNotify)scenario_free),
                         .bullets = g_array_new(FALSE, FALSE, sizeof(int)),
                         .formats = g_array_new(FALSE, FALSE, sizeof(int)),
                         .cflags = arguments_new(),
                         .capacity = DEFAULT_CAPACITY,
                         .jobs = (int)MIN(g_get_num_processors(), JOBS_LIMIT)};
    for (int i = 0; i < SHARED_COUNT; i++)
        options->given |= (unsigned)(typed[i] != NULL) << i;
    return load_all(options, wanted, defaults, error);
}
