#include "bench/export/linking.h"

#include "bench/export/building.h"
#include "bench/export/places.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"
#include "targets/toolchains/sdcc/sdcc.h"

typedef struct {
    const Image *measured;
    const Object *entries, *object;
    const char *folder;
    Linked *linked;
} Link;

const char *runtime_path(const ExportOrder *order, const char *name, const char *extension)
{
    const Toolchain *toolchain = order->subject->build.settings.toolchain;
    g_autofree char *path =
        g_strdup_printf("bench/export/runtime/%s.%s%s", name, order->subject->machine->cpu->name,
                        extension != NULL ? extension : strrchr(toolchain->sprite_put_source, '.'));
    return data_path(path);
}

static void add_value(Linked *linked, const char *name, const char *hex)
{
    g_hash_table_insert(linked->values, g_strdup(name),
                        GUINT_TO_POINTER(g_ascii_strtoull(hex, NULL, 16)));
}

static char *read_output(const Link *link, const char *name, gsize *size, GError **error)
{
    g_autofree char *path = g_build_filename(link->folder, name, NULL);
    char *contents = NULL;
    g_file_get_contents(path, &contents, size, error);
    return contents;
}

/* Each linker leaves the values of the names, and image.bin. */
static bool link_with_sdcc(const Link *link, GError **error)
{
    Linked *linked = link->linked;
    g_autoptr(GPtrArray) arguments = arguments_new();
    arguments_add(arguments, link->measured->toolchain->compiler, "-mz80", "--no-std-crt0", "-o",
                  "image.ihx", "entries.rel", "object.rel", "--code-loc", NULL);
    arguments_printf(arguments, "%u", linked->places.rom.start);
    arguments_add(arguments, "--data-loc", NULL);
    arguments_printf(arguments, "%u", linked->places.ram.start);
    g_autofree char *start = g_strdup_printf("%u", linked->places.rom.start);
    const char *const to_binary[] = {"makebin", "-s",        "65536",     "-o",
                                     start,     "image.ihx", "image.bin", NULL};
    if (!link_into_folder(link->folder, "entries.rel", link->entries->path, error) ||
        !link_into_folder(link->folder, "object.rel", link->object->path, error) ||
        !sdcc_run(link->folder, arguments_vector(arguments), NULL, error) ||
        !sdcc_run(link->folder, to_binary, NULL, error))
        return false;
    g_autofree char *list = read_output(link, "image.noi", NULL, error);
    if (list == NULL)
        return false;
    g_autoptr(GPtrArray) found = text_find_all(list, "^DEF _([a-z]\\w*) (\\w+)");
    for (guint i = 0; i < found->len; i++)
        add_value(linked, ((GStrv)found->pdata[i])[1], ((GStrv)found->pdata[i])[2]);
    return true;
}

static bool link_with_gcc(const Link *link, GError **error)
{
    const Toolchain *toolchain = link->measured->toolchain;
    const GPtrArray *objects = link->measured->objects;
    Linked *linked = link->linked;
    g_autoptr(GPtrArray) arguments = arguments_new();
    arguments_add(arguments, toolchain->compiler, "-m68000", "-nostdlib", "-static", "-oimage.elf",
                  "-Wl,--build-id=none,--nmagic,--gc-sections,--entry=entry_init,-z,noexecstack",
                  link->entries->path, link->object->path, NULL);
    /* The run-time library, of which only what is called stays. */
    for (guint i = objects->len - g_strv_length((char **)toolchain->runtime_sources);
         i < objects->len; i++)
        arguments_add(arguments, ((const Object *)objects->pdata[i])->path, NULL);
    arguments_printf(arguments, "-Wl,--defsym=ORIGIN_AT=%u,--defsym=RAM_AT=%u",
                     linked->places.rom.start, linked->places.ram.start);
    arguments_add(arguments, "-T", data_path("bench/export/runtime/built.ld"), NULL);
    const char *const to_binary[] = {toolchain->objcopy, "-Obinary", "image.elf", "image.bin",
                                     NULL};
    const char *const nm[] = {toolchain->nm, "-g", "image.elf", NULL};
    g_autofree char *list = NULL;
    if (!process_run(&(Process){arguments_vector(arguments), .folder = link->folder}, NULL,
                     error) ||
        !process_run(&(Process){to_binary, .folder = link->folder}, NULL, error) ||
        !process_run(&(Process){nm, .folder = link->folder}, &list, error))
        return false;
    g_autoptr(GPtrArray) found = text_find_all(list, "^(\\w+) \\w ([a-z]\\w*)");
    for (guint i = 0; i < found->len; i++)
        add_value(linked, ((GStrv)found->pdata[i])[2], ((GStrv)found->pdata[i])[1]);
    return true;
}

static bool check_needs(const ExportOrder *order, const Object *object, GError **error)
{
    static const char *const heap_names[] = {"malloc", "calloc", "realloc"};
    for (size_t i = 0; i < G_N_ELEMENTS(heap_names); i++) {
        if (object_has_name(object->needs, g_intern_string(heap_names[i])))
            return fail(error, "%s calls %s, and a built export has no heap: choose another --pool",
                        order->subject->pool->name, heap_names[i]);
    }
    return true;
}

static const Object *build_entries(const ExportOrder *order, GError **error)
{
    g_autoptr(GPtrArray) flags = arguments_new();
    arguments_add_all(flags, order->object->flags);
    arguments_printf(flags, "-DSPAWN_BY_STRUCT=%d", order->subject->build.spawns_by_struct);
    arguments_printf(flags, "-DIS_DISPLAY=%d", order_is_display(order));
    return export_build_with(order, runtime_path(order, "entries", NULL), arguments_vector(flags),
                             error);
}

void linked_free(Linked *linked)
{
    g_string_free(linked->bytes, TRUE);
    g_hash_table_unref(linked->values);
    g_free(linked);
}

Linked *linked_new(const ExportOrder *order, const Object *object, Places wanted, GError **error)
{
    const Image *measured = order->subject->image->image;
    bool is_elf = object_is_elf(object);
    g_autoptr(Linked) linked = g_new(Linked, 1);
    *linked = (Linked){wanted, g_string_new(NULL),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    Places *places = &linked->places;
    g_autofree char *folder = check_needs(order, object, error) ? scratch_folder_new(error) : NULL;
    const Object *entries = folder != NULL ? build_entries(order, error) : NULL;
    if (entries == NULL)
        return NULL;
    /* A linker's own complaint would be obscure, so these sizes are tried first. They lack only
     * the compiler's library. */
    places->rom.end = places->rom.start + entries->code_bytes + object->code_bytes;
    places->ram.end = places->ram.start + entries->ram_bytes + object->ram_bytes;
    Link link = {measured, entries, object, folder, linked};
    if (!places_check(order, *places, error) ||
        !(is_elf ? link_with_gcc : link_with_sdcc)(&link, error))
        return NULL;
    places->rom.end = GPOINTER_TO_UINT(g_hash_table_lookup(linked->values, "entry_rom_end"));
    places->ram.end = GPOINTER_TO_UINT(g_hash_table_lookup(linked->values, "entry_ram_end"));
    gsize size = 0;
    g_autofree char *bytes =
        places_check(order, *places, error) ? read_output(&link, "image.bin", &size, error) : NULL;
    if (bytes == NULL)
        return NULL;
    g_string_append_len(linked->bytes, bytes,
                        (gssize)MIN(size, places->rom.end - places->rom.start));
    return g_steal_pointer(&linked);
}
