#include "bench/measure/catalog.h"

#include "bench/scenario/scenario.h"
#include "support/declarations.h"
#include "support/files.h"
#include "support/names.h"
#include "support/paths.h"
#include "targets/toolchains/compile/build.h"

enum { SOURCE_LIMIT_MB = 16 };

const char *const format_names[] = {"16.16", "8.8", "10.6", "int", NULL};
static const int format_shifts[] = {16, 8, 6, 0};

/* Any other file in the pools' folder comes after these. */
static const char *const teaching_order[] = {
    "parallel-arrays", "array-scan",    "array-padded", "malloc-list", "static-freelist",
    "struct-argument", "pointer-table", "hand-scan",    "dense",       "tuned"};

bool format_parse(const char *name, int *fixed_shift, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(format_shifts); i++) {
        if (g_ascii_strcasecmp(name, format_names[i]) == 0) {
            *fixed_shift = format_shifts[i];
            return true;
        }
    }
    fail_unknown(error, "format", name, format_names);
    return false;
}

const char *format_name(int fixed_shift)
{
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(format_shifts) && format_shifts[i] != fixed_shift)
        i++;
    return format_names[i];
}

static bool needs_wide_field(int fixed_shift, const Machine *machine)
{
    return field_is_wide(&(Rules){fixed_shift, .field_max_x = machine->field_max_x});
}

const char *format_obstacle(int fixed_shift, const Machine *machine)
{
    int field = MAX(needs_wide_field(fixed_shift, machine) ? 0 : machine->field_max_x,
                    machine->field_max_y);
    /* A bullet that leaves by either edge must land on a pixel that is outside. */
    int least, most;
    format_spawn_range(fixed_shift, &least, &most);
    bool is_bytes = machine->sprites->field_bytes == 1 && fixed_shift != 8;
    int limit = is_bytes ? UINT8_MAX : most - SPEED_LIMIT;
    if (field <= limit)
        return NULL;
    g_autofree char *reason =
        g_strdup_printf("%s %s a field of up to %d, and this one reaches %d",
                        is_bytes ? "one-byte sprite positions" : format_name(fixed_shift),
                        is_bytes ? "hold" : "holds", limit, field);
    return g_intern_string(reason);
}

/* Whether `value` is the second of two choices. */
static bool parse_either(const char *what, const char *value, const char *const *choices,
                         bool *second, GError **error)
{
    *second = strcmp(value, choices[1]) == 0;
    return g_strv_contains(choices, value) || fail_unknown(error, what, value, choices);
}

/* "queue", or the name of a board whose video chip has records of its own. */
static bool parse_sprite_layout(const char *value, const Board **chip_board, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_ptr_array_add(names, (gpointer) "queue");
    *chip_board = NULL;
    for (const Board *const *board = boards; *board != NULL; board++) {
        if ((*board)->chip_sprites == NULL)
            continue;
        g_ptr_array_add(names, (gpointer)(*board)->variants[0]);
        *chip_board = strcmp(value, (*board)->variants[0]) == 0 ? *board : *chip_board;
    }
    const char *const *choices = (const char *const *)names->pdata;
    return g_strv_contains(choices, value) || fail_unknown(error, "sprite layout", value, choices);
}

static bool declare(PoolFile *file, const char *key, const char *text, GError **error)
{
    static const char *const keys[] = {"summary", "rounding", "spawn",   "cpus",
                                       "formats", "steering", "sprites", "fields",
                                       "motion",  "touch",    NULL};
    if (!g_strv_contains(keys, key))
        return fail_unknown(error, "declaration", key, keys);
    if (strcmp(key, "summary") == 0) {
        file->summary = g_intern_string(text);
        return true;
    }
    g_autofree char *value = g_ascii_strdown(text, -1);
    if (strcmp(key, "rounding") == 0)
        return parse_either(key, value, (const char *const[]){"floor", "toward-zero", NULL},
                            &file->toward_zero, error);
    if (strcmp(key, "spawn") == 0)
        return parse_either("kind of spawn", value,
                            (const char *const[]){"by-value", "by-struct", NULL},
                            &file->spawns_by_struct, error);
    if (strcmp(key, "motion") == 0)
        return parse_either(key, value, (const char *const[]){"contract", "own", NULL},
                            &file->has_own_motion, error);
    if (strcmp(key, "steering") == 0 || strcmp(key, "touch") == 0)
        return parse_either("answer", value, (const char *const[]){"no", "yes", NULL},
                            strcmp(key, "touch") == 0 ? &file->touches : &file->steers, error);
    if (strcmp(key, "sprites") == 0)
        return parse_sprite_layout(value, &file->chip_board, error);
    if (strcmp(key, "fields") == 0)
        return parse_either("kind of field", value, (const char *const[]){"narrow", "wide", NULL},
                            &file->handles_wide_field, error);
    bool is_cpus = strcmp(key, "cpus") == 0;
    GStrv *list = is_cpus ? &file->cpus : &file->formats;
    g_strfreev(*list);
    *list = split_list(value);
    for (char **word = *list; *word != NULL; word++) {
        if (!(is_cpus ? cpu_named(*word, error) != NULL : format_parse(*word, &(int){0}, error)))
            return false;
    }
    return **list != NULL || fail(error, "pool-%s has no value", key);
}

static bool read_declarations(PoolFile *file, GError **error)
{
    g_autofree char *text = text_file_read(file->path, SOURCE_LIMIT_MB, error);
    if (text == NULL)
        return false;
    file->steers = strstr(text, "pool_fire") != NULL && strstr(text, "pool_graze") != NULL &&
                   strstr(text, "bullet_think") != NULL;
    file->touches = strstr(text, "pool_touch") != NULL;
    file->steers_always = strstr(text, "POOL_STEERING") == NULL;
    g_autoptr(GArray) declarations = declarations_find(text, "pool", VALUES_END_WITH_THE_LINE);
    for (guint i = 0; i < declarations->len; i++) {
        const IniEntry *entry = &g_array_index(declarations, IniEntry, i);
        if (!declare(file, entry->key, entry->value, error))
            return fail_at(error, file->path, entry->line);
    }
    return true;
}

static void clear_file(gpointer file)
{
    g_clear_pointer(&((PoolFile *)file)->game, game_file_free);
    g_strfreev(((PoolFile *)file)->cpus);
    g_strfreev(((PoolFile *)file)->formats);
}

static Pool *pool_new(const char *name, bool is_built_in)
{
    Pool pool = {name, is_built_in, g_array_new(FALSE, FALSE, sizeof(PoolFile))};
    g_array_set_clear_func(pool.files, clear_file);
    return g_memdup2(&pool, sizeof pool);
}

void pool_free(Pool *pool)
{
    g_array_unref(pool->files);
    g_free(pool);
}

static bool add_file(Pool *pool, const char *path, GError **error)
{
    g_array_append_vals(pool->files, &(PoolFile){.path = g_intern_string(path), .summary = ""}, 1);
    return read_declarations(&g_array_index(pool->files, PoolFile, pool->files->len - 1), error);
}

static size_t teaching_rank(const Pool *pool)
{
    size_t rank = 0;
    while (rank < G_N_ELEMENTS(teaching_order) && strcmp(teaching_order[rank], pool->name) != 0)
        rank++;
    return rank;
}

static int compare_pools(gconstpointer a, gconstpointer b)
{
    return (int)teaching_rank(*(Pool *const *)a) - (int)teaching_rank(*(Pool *const *)b);
}

static bool is_source(const char *path)
{
    return g_regex_match_simple("\\.c$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0) ||
           is_assembly(path);
}

GPtrArray *catalog_pools(GError **error)
{
    g_autoptr(GPtrArray) pools = g_ptr_array_new_with_free_func((GDestroyNotify)pool_free);
    g_autoptr(GPtrArray) paths = data_files(POOLS_FOLDER, "");
    Pool *pool = NULL;
    for (guint i = 0; i < paths->len; i++) {
        if (!is_source(paths->pdata[i]))
            continue;
        const char *name = path_stem(path_stem(paths->pdata[i]));
        if (pool == NULL || pool->name != name) {
            pool = pool_new(name, true);
            g_ptr_array_add(pools, pool);
        }
        if (!add_file(pool, paths->pdata[i], error))
            return NULL;
    }
    g_ptr_array_sort(pools, compare_pools);
    return g_steal_pointer(&pools);
}

static Pool *built_in_pool(const char *name, GError **error)
{
    g_autoptr(GPtrArray) pools = catalog_pools(error);
    if (pools == NULL)
        return NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint i = 0; i < pools->len; i++) {
        const Pool *pool = pools->pdata[i];
        if (g_ascii_strcasecmp(pool->name, name) == 0)
            return g_ptr_array_steal_index(pools, i);
        g_ptr_array_add(names, (gpointer)pool->name);
    }
    g_autofree char *file = g_strconcat(name, ".c", NULL);
    if (g_file_test(file, G_FILE_TEST_EXISTS))
        g_ptr_array_add(names, file);
    fail_unknown(error, "pool", name, (const char *const *)names->pdata);
    return NULL;
}

static Pool *game_pool(const char *path, GError **error)
{
    g_autoptr(GameFile) read = game_file_read(path, error);
    if (read == NULL || !game_file_find_capacity(read, error))
        return NULL;
    GameFile *game = g_steal_pointer(&read);
    Pool *pool = pool_new(path_stem(path), false);
    PoolFile file = {game->path, game->summary, .handles_wide_field = true, .has_own_motion = true,
                     .game = game};
    g_array_append_val(pool->files, file);
    return pool;
}

bool pools_check_motion(const GPtrArray *pools, const char *consequence, GError **error)
{
    for (guint i = 0; i < pools->len; i++) {
        const PoolFile *file = &g_array_index(((const Pool *)pools->pdata[i])->files, PoolFile, 0);
        if (file->has_own_motion)
            return fail(error, "%s moves its bullets by its own rules, so %s", file->path,
                        consequence);
    }
    return true;
}

const char *pool_machine(const Pool *pool)
{
    const GameFile *game = pool_game_file(pool);
    return game == NULL ? NULL : game->machine != NULL ? game->machine : code_machine(&game->code);
}

/* Why code that moves by its own rules cannot run on this machine (interned), or NULL. */
static const char *own_motion_obstacle(const Pool *pool, const Machine *machine)
{
    if (machine_is_host(machine))
        return "code that moves by its own rules is measured on emulated machines only";
    g_autofree Machine *own =
        pool_machine(pool) != NULL ? machine_load(pool_machine(pool), NULL) : NULL;
    if (own == NULL || (own->cpu == machine->cpu && machine_board(own) == machine_board(machine)))
        return NULL;
    g_autofree char *reason = g_strdup_printf("it is for %s", own->name);
    return g_intern_string(reason);
}

Pool *pool_load(const char *name, GError **error)
{
    if (!names_a_file(name))
        return built_in_pool(name, error);
    if (is_game_file(name))
        return game_pool(name, error);
    if (!is_source(name)) {
        (void)fail(error,
                   "%s: a pool is a .c, .s, .S or .asm file, or a game file that ends in .ini",
                   name);
        return NULL;
    }
    g_autoptr(Pool) pool = pool_new(path_stem(name), false);
    return add_file(pool, name, error) ? g_steal_pointer(&pool) : NULL;
}

static bool allows(GStrv list, const char *name)
{
    return list == NULL || g_strv_contains((const char *const *)list, name);
}

const PoolFile *pool_file_for(const Pool *pool, const Machine *machine, int fixed_shift,
                              const char **reason)
{
    const char *cpu = machine->cpu->name;
    bool has_cpu = false;
    for (guint i = 0; i < pool->files->len; i++) {
        const PoolFile *file = &g_array_index(pool->files, PoolFile, i);
        has_cpu |= allows(file->cpus, cpu);
        if (!allows(file->cpus, cpu) || !allows(file->formats, format_name(fixed_shift)))
            continue;
        *reason = file->has_own_motion ? own_motion_obstacle(pool, machine) : NULL;
        if (*reason != NULL)
            return NULL;
        if (file->handles_wide_field || !needs_wide_field(fixed_shift, machine))
            return file;
        *reason =
            "in 8.8, a field of 256 columns needs a pool that declares \"pool-fields: wide\", "
            "or a profile with field_max_x = 239";
        return NULL;
    }
    g_autofree char *text =
        has_cpu ? g_strdup_printf("it is not written for %s on %s", format_name(fixed_shift), cpu)
                : g_strdup_printf("it is not written for %s", cpu);
    *reason = g_intern_string(text);
    return NULL;
}
