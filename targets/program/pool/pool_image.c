#include "targets/program/pool/pool_image.h"

#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"
#include "targets/program/host/child.h"
#include "targets/toolchains/toolchain.h"

/* A left shift of a negative pixel is how everyone converts to fixed point, and gcc defines it. */
static const char *const sanitizers[] = {"-fsanitize=address,undefined", "-fno-sanitize=shift-base",
                                         "-fno-sanitize-recover=all", "-fno-omit-frame-pointer",
                                         NULL};

static const char *const watched_heap[] = {"-Dmalloc=watched_malloc", "-Dcalloc=watched_calloc",
                                           "-Drealloc=watched_realloc", "-Dfree=watched_free",
                                           NULL};

static const char *const by_struct[] = {"-DPOOL_SPAWN_BY_STRUCT", NULL};

/* These route the calls through junk.CPU.s. */
static const char *const calls_through_junk[] = {
    "-Dpool_init=junk_pool_init",   "-Dpool_spawn=junk_pool_spawn",
    "-Dpool_move=junk_pool_move",   "-Dpool_hit=junk_pool_hit",
    "-Dpool_fire=junk_pool_fire",   "-Dpool_graze=junk_pool_graze",
    "-Dpool_touch=junk_pool_touch", NULL};
static const char *const think_through_junk[] = {"-Dbullet_think=harness_think",
                                                 "-Dharness_answer=harness_bare_answer", NULL};

enum { UNITS_MAX = 16 };

/* What the harness takes for granted, for glue/layout_checks.* to assert. */
static void add_expected_layouts(GPtrArray *flags, const SpriteLayout *sprites)
{
    int field = sprites->field_bytes, fixed = FIXED_BYTES_FOR(sprites->fixed_shift);
    const struct {
        const char *name;
        int value;
    } expected[] = {
        {"SPRITE_BYTES", sprites->bytes},
        {"FIELD_BYTES", field},
        {"X_AT", sprites->x_at},
        {"Y_AT", sprites->y_at},
        {"PATTERN_AT", sprites->pattern_at},
        {"ATTR_AT", sprites->attr_at},
        {"LINK_AT", sprites->link_at},
        {"QUEUE_SLACK", QUEUE_SLACK},
        {"KIND_BYTES", KIND_SIZE(field)},
        {"SHOT_PATTERN", SHOT_PATTERN_AT(fixed)},
        {"SHOT_WAIT", SHOT_WAIT_AT(fixed, field)},
        {"SHOT_BYTES", SHOT_SIZE(fixed, field)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        arguments_printf(flags, "-DEXPECTED_%s=%d", expected[i].name, expected[i].value);
}

/* DISPLAY_CODE, and such as DISPLAY_RING. */
static void add_display_flags(GPtrArray *flags, const BuildSettings *settings)
{
    g_autofree char *name = g_ascii_strup(settings->machine->display_code.name, -1);
    arguments_add(flags, "-DDISPLAY_CODE=1", NULL);
    if (strstr(settings->cflags, "DISPLAY_TABLE") == NULL)
        arguments_add(flags, "-DDISPLAY_TABLE=0", NULL);
    arguments_printf(flags, "-DDISPLAY_%s=1", g_strcanon(name, G_CSET_A_2_Z G_CSET_DIGITS, '_'));
}

/* Every unit of a pool's image gets the same settings, and then its own flags. */
static GPtrArray *flags_for(const Unit *unit, const PoolBuild *build)
{
    GPtrArray *flags = arguments_new();
    arguments_add(flags, "-UPOOL_STEERING", "-UPOOL_TOUCH", NULL);
    arguments_printf(flags, "-DPOOL_STEERING=%d", build->steers);
    arguments_printf(flags, "-DPOOL_TOUCH=%d", build->touches);
    if (strstr(build->settings.cflags, "POOL_MASKED_MAX") == NULL)
        arguments_printf(flags, "-DPOOL_MASKED_MAX=%d", DEFAULT_MASKED_MAX);
    if (build->settings.machine->display_code.path != NULL)
        add_display_flags(flags, &build->settings);
    if (build->for_checking)
        arguments_add(flags, "-DHARNESS_CHECKING", NULL);
    if (unit->role == ROLE_SUBJECT && build->rom_padding > 0) {
        arguments_printf(flags, "-DROM_PADDING=%d", build->rom_padding);
        arguments_printf(flags, "-DRAM_PADDING=%d", build->ram_padding);
    }
    if (unit->role == ROLE_SUBJECT && build->among_junk)
        arguments_add_all(flags, build->settings.toolchain->junk_flags);
    arguments_add_all(flags, unit->flags);
    return flags;
}

static const char *glue_path(const char *name)
{
    g_autofree char *path = g_build_filename("targets/program/glue", name, NULL);
    return data_path(path);
}

/* The glue file NAME.CPU.*; NULL if the CPU has no such file. */
static const char *cpu_glue(const PoolBuild *build, const char *name)
{
    g_autofree char *prefix = g_strdup_printf("/%s.%s.", name, build->settings.machine->cpu->name);
    g_autoptr(GPtrArray) paths = data_files("targets/program/glue", "");
    for (guint i = 0; i < paths->len; i++) {
        if (strstr(paths->pdata[i], prefix) != NULL)
            return g_intern_string(paths->pdata[i]);
    }
    return NULL;
}

static const char *assembly_glue(const PoolBuild *build, const char *name)
{
    return is_assembly(build->source) ? cpu_glue(build, name) : NULL;
}

static Unit *list_display_units(const PoolBuild *build, Unit *next)
{
    const char *code = build->settings.machine->display_code.path;
    if (code == NULL)
        return next;
    const char *interrupts = cpu_glue(build, "interrupts");
    *next++ = (Unit){code, ROLE_LIBRARY, NULL};
    *next++ = (Unit){glue_path("display_calls.c"), ROLE_CALLER, NULL};
    if (interrupts != NULL)
        *next++ = (Unit){interrupts, ROLE_LIBRARY, NULL};
    return next;
}

static void list_units(const PoolBuild *build, Unit *next)
{
    const char *junk =
        build->for_checking && !build->spawns_by_struct ? assembly_glue(build, "junk") : NULL;
    const char *layout_checks = assembly_glue(build, "layout_checks");
    bool watched = build->for_checking && !is_assembly(build->source);
    if (build->rom_padding > 0)
        *next++ = (Unit){glue_path("padding.c"), ROLE_SUBJECT, NULL};
    *next++ = (Unit){build->source, ROLE_SUBJECT, watched ? watched_heap : NULL};
    next = list_display_units(build, next);
    /* The queue follows the pool's guard bytes, so they also catch writes just before it. */
    *next++ = (Unit){data_path("core/sprite.c"), ROLE_LIBRARY, NULL};
    *next++ = (Unit){data_path(build->settings.toolchain->sprite_put_source), ROLE_LIBRARY, NULL};
    *next++ = (Unit){glue_path("caller.c"), ROLE_CALLER,
                     build->spawns_by_struct ? by_struct
                     : junk != NULL          ? calls_through_junk
                                             : NULL};
    *next++ = (Unit){glue_path("tables.c"), ROLE_LIBRARY, NULL};
    if (build->steers)
        *next++ =
            (Unit){glue_path("think.c"), ROLE_LIBRARY, junk != NULL ? think_through_junk : NULL};
    if (layout_checks != NULL)
        *next++ = (Unit){layout_checks, ROLE_LIBRARY, NULL};
    if (junk != NULL)
        *next++ = (Unit){junk, ROLE_LIBRARY, NULL};
    if (build->for_checking)
        *next++ = (Unit){glue_path("watched_heap.c"), ROLE_LIBRARY, NULL};
    if (machine_is_host(build->settings.machine)) {
        next = host_add_driver(next, "pool_driver.c");
        *next =
            (Unit){data_path("targets/program/replay/replay.c"), ROLE_LIBRARY, host_driver_flags()};
    }
}

static PoolImage *load_game(const PoolBuild *build, GError **error)
{
    const Machine *machine = build->settings.machine;
    if (machine->display_code.path != NULL)
        return fail_null(
            error,
            "%s: a game keeps its sprites in a table of its own, so the display code "
            "of %s (%s) cannot run behind it; choose a machine that has none, such as %s",
            path_for_display(build->source), machine->name, machine->display_code.name,
            machine->board->variants[0]);
    g_autoptr(Image) image = code_load(&build->game_file->code, &build->settings, error);
    if (image == NULL)
        return NULL;
    image_place_on_board(image);
    Game *game = game_new(build->game_file, image, error);
    return game != NULL ? g_memdup2(&(PoolImage){*build, g_steal_pointer(&image), .game = game},
                                    sizeof(PoolImage))
                        : NULL;
}

PoolImage *pool_image_build(const PoolBuild *build, GError **error)
{
    if (build->game_file != NULL)
        return load_game(build, error);
    BuildSettings settings = build->settings;
    const char *unfit = settings.toolchain->flags_unfit_for_pools;
    g_autofree char *flag = unfit != NULL ? text_find(settings.cflags, unfit) : NULL;
    if (flag != NULL)
        return fail_null(error,
                         "--cflags: the compiler's library and sprite_put need its default calling "
                         "convention, not %s",
                         flag);
    g_autofree PoolImage *pool = g_new(PoolImage, 1);
    *pool = (PoolImage){*build, .machine = *settings.machine};
    if (build->writes_chip_table) {
        pool->machine.sprites = machine_board(settings.machine)->chip_sprites;
        settings.machine = &pool->machine;
    }
    if (build->for_checking && machine_is_host(settings.machine))
        settings.instrumentation = sanitizers;
    Unit units[UNITS_MAX] = {0};
    list_units(build, units);
    g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    const char *layout_checks = assembly_glue(build, "layout_checks");
    for (Unit *unit = units; unit->path != NULL; unit++) {
        GPtrArray *own = flags_for(unit, build);
        if (unit->role == ROLE_CALLER || unit->path == layout_checks)
            add_expected_layouts(own, settings.machine->sprites);
        g_ptr_array_add(flags, own);
        unit->flags = arguments_vector(own);
    }
    pool->image = build_image(&settings, units, error);
    return pool->image != NULL ? g_steal_pointer(&pool) : NULL;
}

void pool_image_free(PoolImage *pool)
{
    g_clear_pointer(&pool->game, game_free);
    image_free(pool->image);
    g_free(pool);
}

static bool subject_needs(const Image *image, const char *name)
{
    for (guint i = 0; i < image->objects->len; i++) {
        const Object *object = image->objects->pdata[i];
        if (object->is_subject && object_has_name(object->needs, g_intern_string(name)))
            return true;
    }
    return false;
}

uint32_t pool_image_rom_bytes(const PoolImage *pool)
{
    const Image *image = pool->image;
    uint32_t bytes = image->code_bytes;
    if (pool->game != NULL)
        return bytes;
    if (subject_needs(image, "sprite_put") || subject_needs(image, "sprite_put_record"))
        bytes += image_object_defining(image, "sprite_put")->code_bytes;
    if (subject_needs(image, "bullet_velocity"))
        bytes +=
            (KIND_COUNT + 1) * ANGLE_COUNT * 2 * FIXED_BYTES_FOR(pool->build.settings.fixed_shift);
    if (subject_needs(image, "bullet_kinds"))
        bytes += (KIND_COUNT + 1) * KIND_SIZE(image->machine->sprites->field_bytes);
    return bytes;
}

const Object *pool_image_display(const PoolImage *pool)
{
    bool has_code = pool->image->machine->display_code.path != NULL;
    return has_code ? image_object_defining(pool->image, "display_end") : NULL;
}

PoolPort pool_image_port(const PoolImage *pool)
{
    const Image *image = pool->image;
    const Cpu *cpu = image->machine->cpu;
    PoolPort port = {
        .big_endian = cpu->big_endian,
        .pointer_bytes = cpu->pointer_bytes,
        .fixed_shift = pool->build.settings.fixed_shift,
        .sprites = *image->machine->sprites,
        .capacity = pool->build.settings.capacity,
        .x = image_address(image, "harness_x"),
        .y = image_address(image, "harness_y"),
        .type = image_address(image, "harness_type"),
        .angle = image_address(image, "harness_angle"),
        .box = image_address(image, "harness_box"),
        .queue = image_address(image, "sprite_queue"),
        .queue_next = image_address(image, "sprite_next"),
        .velocity = image_address(image, "bullet_velocity"),
        .kinds = image_address(image, "bullet_kinds"),
    };
    if (pool->build.steers) {
        port.shot = image_address(image, "harness_shot");
        port.player_x = image_address(image, "harness_player_x");
        port.player_y = image_address(image, "harness_player_y");
        port.behaviours = image_address(image, "harness_behaviours");
        port.pushes = image_address(image, "harness_pushes");
        port.bearings = image_address(image, "harness_bearings");
    }
    if (pool->build.for_checking) {
        port.heap_watch = image_address(image, "harness_heap_watch");
        port.junk = image_address(image, "harness_junk");
        port.think_watch = pool->build.steers ? image_address(image, "harness_think_watch") : 0;
    }
    return port;
}
