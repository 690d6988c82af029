#include "bench/export/built.h"

#include "bench/export/building.h"
#include "bench/export/built_check.h"
#include "bench/export/places.h"
#include "bench/export/saving.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

static void set_value(GHashTable *values, const char *name, uint32_t value)
{
    g_hash_table_insert(values, g_strdup(name), GUINT_TO_POINTER(value));
}

static void add_layouts(const ExportOrder *order, GHashTable *values)
{
    const Rules *rules = &order->subject->rules;
    SpriteLayout sprites = pool_image_port(order->subject->image).sprites;
    int fixed = FIXED_BYTES_FOR(rules->fixed_shift), field = sprites.field_bytes;
    const struct {
        const char *name;
        int value;
    } layouts[] = {
        {"capacity", order->capacity},
        {"others", OTHER_SPRITES_MAX},
        {"room", rules->capacity + QUEUE_SLACK},
        {"max_x", rules->field_max_x},
        {"max_y", rules->field_max_y},
        {"shift", rules->fixed_shift},
        {"fixed_bytes", fixed},
        {"kinds", order->kinds},
        {"kind_bytes", KIND_SIZE(field)},
        {"sprite_origin", sprites.origin},
        {"sprite_x", sprites.x_at},
        {"sprite_y", sprites.y_at},
        {"sprite_pattern", sprites.pattern_at},
        {"sprite_attr", sprites.attr_at},
        {"sprite_size", sprites.bytes},
        {"shot_vx", SHOT_NUMBER_AT(fixed, 2)},
        {"shot_vy", SHOT_NUMBER_AT(fixed, 3)},
        {"shot_pattern", SHOT_PATTERN_AT(fixed)},
        {"shot_attr", SHOT_ATTR_AT(fixed, field)},
        {"shot_wait", SHOT_WAIT_AT(fixed, field)},
        {"shot_step", SHOT_STEP_AT(fixed, field)},
        {"shot_state", SHOT_STATE_AT(fixed, field)},
        {"shot_size", SHOT_SIZE(fixed, field)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++)
        set_value(values, layouts[i].name, layouts[i].value);
    if (order_is_display(order) && order->sprite_table != 0)
        set_value(values, "sprite_table", order->sprite_table);
    if (sprites.link_at != 0)
        set_value(values, "sprite_link", sprites.link_at);
}

/* In a template, @name@ is an address, @=name@ a number and @?name@ nothing. A paragraph is left
 * out if one of its names has no value, but a later line of it with @?name@ goes alone. */
static void append_paragraph(const Machine *machine, GHashTable *values, const char *paragraph,
                             GString *text)
{
    g_autoptr(GString) filled = g_string_new(paragraph);
    g_autoptr(GPtrArray) found = text_find_all(paragraph, "@([=?]?)([a-z]\\w*)@");
    for (guint i = 0; i < found->len; i++) {
        GStrv parts = found->pdata[i];
        gpointer value;
        if (!g_hash_table_lookup_extended(values, parts[2], NULL, &value)) {
            g_autofree char *line = g_strdup_printf("\n.*@\\?%s@", parts[2]);
            text_replace(filled, line, "");
            if (strstr(filled->str, parts[0]) != NULL)
                return;
            continue;
        }
        g_autofree char *number = g_strdup_printf("%u", GPOINTER_TO_UINT(value));
        g_string_replace(filled, parts[0],
                         parts[1][0] == '='   ? number
                         : parts[1][0] == '?' ? ""
                                              : address_text(machine, GPOINTER_TO_UINT(value)),
                         0);
    }
    g_string_append_printf(text, "\n%s\n", filled->str);
}

static bool write_list(const ExportOrder *order, const Linked *linked, GString *text,
                       GError **error)
{
    bool is_display = order_is_display(order);
    const char *const templates[] = {
        data_path("bench/export/runtime/places.inc"),
        runtime_path(order, is_display ? "display" : "entries", ".inc"),
        is_display ? NULL : data_path("bench/export/runtime/pool.inc"), NULL};
    set_value(linked->values, "origin", linked->places.rom.start);
    set_value(linked->values, "ram", linked->places.ram.start);
    add_layouts(order, linked->values);
    for (size_t i = 0; templates[i] != NULL; i++) {
        g_autofree char *template = text_file_read(templates[i], 1, error);
        if (template == NULL)
            return false;
        g_auto(GStrv) paragraphs = g_strsplit(template, "\n\n", -1);
        for (char **paragraph = paragraphs; *paragraph != NULL; paragraph++)
            append_paragraph(order->subject->machine, linked->values, *paragraph, text);
    }
    g_autofree char *checksum = saving_checksum(linked->bytes->str, linked->bytes->len);
    g_autofree char *start =
        g_strconcat(order->prefix, g_str_has_suffix(order->prefix, "_") ? "\\1" : "\\1\\2", NULL);
    g_string_replace(text, "@CHECKSUM@", checksum, 1);
    text_replace(text, "\\bNAME(?:(\\.)|(_))", start);
    if (order->omits_colons)
        text_replace(text, "^(\\w+):", "\\1");
    return true;
}

Export *built_new(const ExportOrder *order, const Object *object, const char *title, GError **error)
{
    g_autoptr(Linked) linked = linked_new(order, object, *order->places, error);
    if (linked == NULL || (!order_is_display(order) && !built_check(order, object, linked, error)))
        return NULL;
    g_autoptr(Export) export = export_empty(order->prefix, ".inc", ".bin");
    g_string_append_len(export->source.text, linked->bytes->str, (gssize)linked->bytes->len);
    export->places = linked->places;
    export->rom_bytes = linked->bytes->len;
    export->ram_bytes = linked->places.ram.end - linked->places.ram.start;
    if (!write_list(order, linked, export->header.text, error))
        return NULL;
    g_autofree char *opening = g_strdup_printf("; %s\n", title);
    g_string_prepend(export->header.text, opening);
    saving_append_checksum(&sdas_dialect, export->header.text);
    return g_steal_pointer(&export);
}
