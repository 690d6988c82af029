#include "bench/export/display.h"

#include "bench/export/building.h"
#include "bench/export/built.h"
#include "bench/export/includes.h"
#include "bench/export/linking.h"
#include "bench/export/saving.h"
#include "bench/export/source.h"
#include "bench/export/source_text.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/process.h"

static void add_name(GHashTable *names, const char *prefix, const char *name)
{
    g_autofree char *rest = text_find(name, "^(?:display_)?(.+)");
    g_hash_table_insert(names, g_strdup(name),
                        g_strconcat(prefix, g_str_has_suffix(prefix, "_") ? "" : "_", rest, NULL));
}

static GHashTable *list_names(const ExportOrder *order)
{
    static const char *const others[] = {"sprite_next", "sprite_queue", "display_H",
                                         "display_OWN_SPRITES", "display_SPRITE_TABLE"};
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (gpointer *name = order->object->defines->pdata; *name != NULL; name++)
        add_name(names, order->prefix, *name);
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        add_name(names, order->prefix, others[i]);
    return names;
}

static void fill_in_number(GString *text, const char *placeholder, int value)
{
    g_autofree char *number = g_strdup_printf("%d", value);
    g_string_replace(text, placeholder, number, 1);
}

/* The functions that this code has, with the contract's comments. */
static bool append_header(const ExportOrder *order, GString *header, GError **error)
{
    g_autofree char *template = text_file_read(data_path("bench/export/display.h.in"), 1, error);
    g_autofree char *contract =
        template != NULL ? text_file_read(data_path("core/display/display.h"), 1, error) : NULL;
    if (contract == NULL)
        return false;
    g_autoptr(GString) functions = g_string_new(NULL);
    g_autoptr(GPtrArray) found = text_find_all(contract, "^/\\*(?:.+\n)+?void (\\w+)\\(void\\);\n");
    for (guint i = 0; i < found->len; i++) {
        GStrv parts = found->pdata[i];
        if (object_has_name(order->object->defines, g_intern_string(parts[1])))
            g_string_append_printf(functions, "%s\n", parts[0]);
    }
    text_replace(functions, ", in place of sprite_queue_clear", "");
    g_string_append(header, template);
    g_autofree char *table = g_strdup_printf(
        "/* Where in VRAM it keeps the video chip's table. A later export keeps this. */\n"
        "#define display_SPRITE_TABLE 0x%X\n\n",
        order->sprite_table);
    g_string_replace(header, "@TABLE@\n", order->sprite_table != 0 ? table : "", 1);
    g_string_replace(header, "@FUNCTIONS@", functions->str, 1);
    fill_in_number(header, "@CAPACITY@", order->capacity);
    fill_in_number(header, "@OTHERS@", OTHER_SPRITES_MAX);
    return true;
}

static Export *export_source(const ExportOrder *order, const char *title, GError **error)
{
    const Dialect *dialect = source_dialect(order);
    g_autoptr(Export) export = export_empty(order->prefix, ".h", dialect->extension);
    g_autoptr(GHashTable) names = list_names(order);
    if (!append_header(order, export->header.text, error))
        return NULL;
    text_rename(export->header.text, names);
    return export_finish(order, names, title, export, error) ? g_steal_pointer(&export) : NULL;
}

static bool takes_table_address(const Object *object)
{
    g_autoptr(GString) text = g_string_new(NULL);
    IncludeRules rules = {"^\\h*[#.]\\h*include\\h*\"([^\"]+)\"", object->flags, NULL};
    return includes_expand(&rules, object->source, text, NULL) &&
           text_find_line(text->str, "^\\h*[#.]\\h*if.*DISPLAY_TABLE") != 0;
}

/* Only its room and that address differ from what was measured and checked. */
static const Object *build_with_room(const ExportOrder *order, GError **error)
{
    const Object *measured = pool_image_display(order->subject->image);
    g_autoptr(GPtrArray) flags = arguments_new();
    arguments_add_all(flags, measured->flags);
    arguments_add(flags, "-UPOOL_CAPACITY", NULL);
    arguments_printf(flags, "-DPOOL_CAPACITY=%d", order->capacity);
    if (order->sprite_table != 0) {
        if (!takes_table_address(measured))
            return fail_null(error, "--sprite-table: on %s the table has a fixed place",
                             order->subject->machine->name);
        arguments_add(flags, "-UDISPLAY_TABLE", NULL);
        arguments_printf(flags, "-DDISPLAY_TABLE=0x%X", order->sprite_table);
    }
    return export_build_with(order, measured->source, arguments_vector(flags), error);
}

Export *display_export_new(const ExportOrder *order, const Export *pool, const char *prefix,
                           GError **error)
{
    g_autoptr(GArray) pools = g_array_copy((GArray *)order->neighbours);
    Neighbour own = {order->prefix, order->capacity, pool->places,
                     pool_image_port(order->subject->image).sprites.link_at != 0};
    g_array_append_val(pools, own);
    ExportOrder display = {order->subject, order->places != NULL ? BUILT_PREFIX : prefix,
                           .neighbours = pools, .omits_colons = order->omits_colons,
                           .sprite_table = order->sprite_table};
    Places places = {0};
    for (guint i = 0; i < pools->len; i++) {
        const Neighbour *each = &g_array_index(pools, Neighbour, i);
        if (g_ascii_strcasecmp(each->prefix, prefix) == 0)
            return fail_null(error,
                             "the display code and a pool would both be named %s: give "
                             "another --display-prefix",
                             prefix);
        if (each->capacity > 0 && each->has_links != own.has_links)
            return fail_null(error,
                             "%s and %s write different kinds of sprite record, so they cannot "
                             "share display code: choose another --pool",
                             order->prefix, each->prefix);
        display.capacity += each->capacity;
        places.rom.start = MAX(places.rom.start, each->places.rom.end);
        places.ram.start = MAX(places.ram.start, each->places.ram.end);
    }
    display.object = build_with_room(&display, error);
    if (display.object == NULL)
        return NULL;
    const Machine *machine = order->subject->machine;
    g_autofree char *what =
        g_strdup_printf("The display code %s for %s", machine->display_code.name, machine->name);
    g_autofree char *title = export_title(what);
    g_autoptr(Export) source = export_source(&display, title, error);
    if (source == NULL || order->places == NULL)
        return g_steal_pointer(&source);
    display.prefix = prefix;
    display.places = &places;
    Export *built = built_new(&display, source->object, title, error);
    if (built == NULL)
        g_prefix_error(error, "the display code goes after the last pool in the folder; ");
    return built;
}
