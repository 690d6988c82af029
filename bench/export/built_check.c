/* The harness is linked around runtime/caller.CPU.s, in memory that the export leaves free. */
#include "bench/export/built_check.h"

#include "bench/export/places.h"
#include "bench/measure/judge.h"
#include "support/files.h"
#include "support/paths.h"

enum { GLUE_RAM_BYTES = 1024, HEAP_HEADER_BYTES = 16, JUNK = 0xA5 };

static char *write_caller(const ExportOrder *order, const Linked *linked, GError **error)
{
    const char *original = runtime_path(order, "caller", NULL);
    g_autofree char *code = text_file_read(original, 1, error);
    g_autofree char *folder = code != NULL ? scratch_folder_new(error) : NULL;
    if (folder == NULL)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    GHashTableIter each;
    gpointer name, value;
    for (g_hash_table_iter_init(&each, linked->values);
         g_hash_table_iter_next(&each, &name, &value);) {
        if (g_str_has_prefix(name, "entry_") || g_str_has_prefix(name, BUILT_PREFIX "_"))
            g_string_append_printf(text, "%s = %u\n", (char *)name, GPOINTER_TO_UINT(value));
    }
    g_string_append(text, code);
    g_autofree char *path = g_strconcat(folder, strrchr(original, '/'), NULL);
    return output_write(path, text->str, -1, error) ? g_steal_pointer(&path) : NULL;
}

/* The harness's RAM goes as high as it can, and its code in the largest gap below that. */
static bool find_room(Places taken, uint32_t ram_bytes, Machine *machine)
{
    uint32_t top = machine_board(machine)->linked_ram.end;
    Range low = taken.rom.start < taken.ram.start ? taken.rom : taken.ram;
    Range high = taken.rom.start < taken.ram.start ? taken.ram : taken.rom;
    Range gaps[] = {{high.end, top}, {low.end, high.start}, {LOWEST_ADDRESS, low.start}};
    machine->ram_start = machine->rom_bytes = 0;
    for (Range *gap = gaps; gap < gaps + G_N_ELEMENTS(gaps); gap++) {
        if (machine->ram_start == 0 && gap->end - gap->start >= ram_bytes)
            gap->end = machine->ram_start = (gap->end - ram_bytes) & ~3U;
        if (machine->ram_start != 0 && (int)(gap->end - gap->start) > machine->rom_bytes) {
            machine->rom_start = gap->start;
            machine->rom_bytes = (int)(gap->end - gap->start);
        }
    }
    machine->ram_bytes = (int)(top - machine->ram_start);
    return machine->rom_bytes > 0;
}

/* The toolchain gave the heap all the RAM above the harness's data, but nothing here uses one. */
static void add_export(Image *image, const Linked *linked)
{
    Range rom = linked->places.rom, ram = linked->places.ram;
    image->heap.end = image->heap.start + HEAP_HEADER_BYTES;
    if (image->stack.start > image->heap.start)
        image->stack = (Range){image->heap.end, image->heap.end + image->machine->stack_bytes};
    image->rom = (Range){MIN(image->rom.start, rom.start), MAX(image->rom.end, rom.end)};
    image->subject_data = ram;
    g_autofree char *junk = g_strnfill(ram.end - ram.start, (char)JUNK);
    image_add_segment(image, rom.start, linked->bytes->str, linked->bytes->len);
    image_add_segment(image, ram.start, junk, ram.end - ram.start);
}

/* The export has the game's own kinds, and may have fewer than the script uses. */
static Script *script_with_kinds(const ExportOrder *order)
{
    Script *script = g_memdup2(order->script, sizeof *script);
    script->events = g_array_copy(script->events);
    for (int kind = 1; kind <= order->kinds; kind++) {
        memcpy(script->tables.velocity[kind], order->tables->velocity[kind],
               sizeof script->tables.velocity[kind]);
        script->tables.pattern[kind] = order->tables->pattern[kind];
        script->tables.attr[kind] = order->tables->attr[kind];
    }
    for (guint i = 0; i < script->events->len; i++) {
        Event *event = &script_events(script)[i];
        if (event_call(event) == CALL_SPAWN)
            event->type = 1 + i % order->kinds;
    }
    return script;
}

static bool check_in_place(const ExportOrder *order, const Linked *linked, GError **error)
{
    const PoolImage *measured = order->subject->image;
    Machine machine = *order->subject->machine;
    machine.display_code = (DisplayCode){0};
    int records = measured->build.settings.capacity + OTHER_SPRITES_MAX + QUEUE_SLACK;
    if (!find_room(linked->places,
                   records * measured->machine.sprites->bytes + machine.stack_bytes +
                       GLUE_RAM_BYTES,
                   &machine))
        return fail_as(error, ERROR_TOO_LARGE, "there is no memory left to check it in");
    g_autofree char *caller = write_caller(order, linked, error);
    if (caller == NULL)
        return false;
    PoolBuild build = measured->build;
    build.source = caller;
    build.settings.machine = &machine;
    build.spawns_by_struct = false;
    build.for_checking = true;
    g_autoptr(PoolImage) pool = pool_image_build(&build, error);
    if (pool == NULL)
        return false;
    add_export(pool->image, linked);
    g_autoptr(Script) script = script_with_kinds(order);
    g_autoptr(Trial) trial = trial_new(pool, script);
    return trial_run(trial, error);
}

/* Where the export leaves no gap that holds the harness, the same object is checked at the two ends
 * of memory. */
static bool check_moved(const ExportOrder *order, const Object *object, Range ram, GError **error)
{
    ExportOrder alone = *order;
    g_autoptr(GArray) nobody = g_array_new(FALSE, FALSE, sizeof(Neighbour));
    alone.neighbours = nobody;
    uint32_t top = machine_board(order->subject->machine)->linked_ram.end;
    Places ends = {{.start = LOWEST_ADDRESS}, {.start = top - (ram.end - ram.start)}};
    g_autoptr(Linked) moved = linked_new(&alone, object, ends, error);
    return moved != NULL && check_in_place(order, moved, error);
}

bool built_check(const ExportOrder *order, const Object *object, const Linked *linked,
                 GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (!check_in_place(order, linked, &cause) && error_is(cause, ERROR_TOO_LARGE)) {
        g_clear_error(&cause);
        check_moved(order, object, linked->places.ram, &cause);
    }
    if (cause == NULL)
        return true;
    g_propagate_prefixed_error(error, g_steal_pointer(&cause),
                               "nothing was exported, because the built file fails its check: ");
    return false;
}
