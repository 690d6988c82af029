#include "bench/export/source.h"

#include "bench/export/building.h"
#include "bench/export/conditions.h"
#include "bench/export/contract.h"
#include "bench/export/flat.h"
#include "bench/export/includes.h"
#include "bench/export/source_text.h"
#include "support/paths.h"

/* A game owns its sprite table, and promises room in it. So sprite_put's test for a full queue is
 * made against the highest address: it costs what it did when measured, and never fails. */
#define QUEUE_SYMBOL "sprite_queue"
/* With the ring, it tests against this variable, which becomes a constant with that address. */
#define END_SYMBOL "sprite_end"

typedef struct {
    const ExportOrder *order;
    const Dialect *dialect;
    GHashTable *names;
    const Object *pool;
    const Object *sprite_put; /* NULL if the pool does not call it */
} Writer;

static bool needs(const Object *object, const char *name)
{
    return object_has_name(object->needs, g_intern_string(name));
}

/* SGDK passes assembly through the preprocessor, and takes | for an operator, where GNU as would
 * otherwise start a comment. */
static bool suits_sgdk(const Object *pool)
{
    g_autoptr(GString) text = g_string_new(NULL);
    IncludeRules rules = {gnu_dialect.include_pattern, pool->flags, NULL};
    if (!g_str_has_suffix(pool->source, ".S") || !includes_expand(&rules, pool->source, text, NULL))
        return false;
    text_drop_comments(text);
    g_autofree char *obstacle = text_find(text->str, "(^(?!\\h*#).*\\||\\.inc(lude|bin))");
    return obstacle == NULL;
}

const Dialect *source_dialect(const ExportOrder *order)
{
    const Object *pool = order->object;
    if (!is_assembly(pool->source))
        return &c_dialect;
    if (!object_is_elf(pool))
        return &sdas_dialect;
    if (machine_is_host(order->subject->machine))
        return &gnu_dialect;
    return !machine_board(order->subject->machine)->prefers_flat_assembly && suits_sgdk(pool)
               ? &gnu_dialect
               : &flat_dialect;
}

static void trim_shipped_file(const char *path, GString *text)
{
    /* The build's own settings come first, and stand in for these defaults. */
    if (strcmp(path, data_path("core/pool_config.inc")) == 0)
        g_string_truncate(text, 0);
    contract_trim(path, text);
    /* xdev68k reads sources as Shift JIS, and stops at a byte that is not. */
    if (g_str_has_prefix(path, data_path("core"))) {
        g_autofree char *ascii = g_str_to_ascii(text->str, "C");
        g_string_assign(text, ascii);
    }
}

static void append_renamed(const Writer *writer, const Dialect *dialect, GString *part,
                           GString *text)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    GHashTableIter each;
    gpointer name, renamed;
    for (g_hash_table_iter_init(&each, writer->names);
         g_hash_table_iter_next(&each, &name, &renamed);)
        g_hash_table_insert(names, g_strconcat(dialect->symbol_start, name, NULL),
                            g_strconcat(dialect->symbol_start, renamed, NULL));
    text_rename(part, names);
    g_string_append(text, part->str);
}

static bool append_expanded(const Object *object, const Dialect *dialect, GString *text,
                            GError **error)
{
    IncludeRules rules = {dialect->include_pattern, object->flags, trim_shipped_file};
    return includes_expand(&rules, object->source, text, error);
}

static bool append_flat(const Writer *writer, const Object *object, GString *text, GError **error)
{
    g_autofree char *label =
        g_strconcat(writer->order->prefix, object == writer->pool ? "_section" : "_put", NULL);
    Flattening flattening = {object->path, label, writer->names,
                             order_is_display(writer->order) ? NULL : QUEUE_SYMBOL,
                             .has_comments = writer->dialect != &c_dialect};
    return flat_append(&flattening, text, error);
}

static void append_c_opening(const Writer *writer, GString *text)
{
    /* Link-time optimisation cannot see that sprite_put's assembly needs the pointer. */
    bool is_used_unseen = writer->sprite_put != NULL && object_is_elf(writer->sprite_put);
    g_string_append_printf(
        text, "#include \"%s.h\"\n%s\n%sSpriteRecord *sprite_next;\n\n", writer->order->prefix,
        writer->order->subject->build.spawns_by_struct ? "#undef pool_spawn\n" : "",
        is_used_unseen ? "__attribute__((used)) " : "");
}

static bool append_pool(const Writer *writer, GString *text, GError **error)
{
    const Dialect *dialect = writer->dialect;
    if (dialect == &flat_dialect)
        return append_flat(writer, writer->pool, text, error);
    g_autoptr(GString) pool = g_string_new(NULL);
    if (!append_expanded(writer->pool, dialect, pool, error))
        return false;
    if (writer->sprite_put != NULL && !is_assembly(writer->sprite_put->source)) {
        if (!append_expanded(writer->sprite_put, dialect, pool, error))
            return false;
        text_replace(pool, "^(#define QUEUE_END) \\(" QUEUE_SYMBOL ".*",
                     "\\1 ((SpriteRecord *)-1)");
    }
    if (!conditions_resolve(writer->order, dialect, pool, error))
        return false;
    text_replace(pool, "^#define (\\w+_H)\n(?!(?s:.*?)\\b\\1\\b)", ""); /* spent include guards */
    text_replace(pool, "^\\h*\\.module.*\n", ""); /* two exports would have the same name */
    g_autoptr(GString) whole = g_string_new(NULL);
    if (dialect == &c_dialect)
        append_c_opening(writer, whole);
    contract_append_settings(whole, writer->pool->flags, dialect->setting);
    g_string_append_printf(whole, "\n%s", pool->str);
    if (dialect == &c_dialect)
        contract_spell_out_types(whole, writer->order->subject->machine);
    append_renamed(writer, dialect, whole, text);
    return true;
}

static bool append_put_assembly(const Writer *writer, GString *text, GError **error)
{
    if (needs(writer->sprite_put, END_SYMBOL)) {
        char *name = g_strconcat(writer->order->prefix, "_" END_SYMBOL, NULL);
        g_string_append_printf(text, "%s%s:\n\t.word 0xFFFF,0xFFFF\n", flat_dialect.rom, name);
        g_hash_table_insert(writer->names, g_strdup(END_SYMBOL), name);
    }
    if (object_is_elf(writer->sprite_put))
        return append_flat(writer, writer->sprite_put, text, error);
    g_autoptr(GString) code = g_string_new(NULL);
    contract_append_settings(code, writer->pool->flags, sdas_dialect.setting);
    if (!append_expanded(writer->sprite_put, &sdas_dialect, code, error))
        return false;
    text_replace(code, "_" QUEUE_SYMBOL " \\+ QUEUE_BYTES", "0xFFFF");
    text_replace(code, "^\\h*\\.module.*\n|\\h*;.*|_" QUEUE_SYMBOL ", ", "");
    append_renamed(writer, &sdas_dialect, code, text);
    return true;
}

static bool append_sprite_put(const Writer *writer, GString *text, GError **error)
{
    if (writer->sprite_put == NULL || !is_assembly(writer->sprite_put->source))
        return true;
    g_autoptr(GString) code = g_string_new(NULL);
    if (!append_put_assembly(writer, code, error))
        return false;
    g_string_append_c(text, '\n');
    dialect_append_comment(writer->dialect, text,
                           "The routines that write a sprite, as they were measured.");
    if (writer->dialect != &c_dialect) {
        g_string_append(text, code->str);
        return true;
    }
    text_replace(code, "^\n", "");
    text_replace(code, "\t", "\\\\t");
    text_replace(code, "^(.+)", "    \"\\1\\\\n\"");
    /* #NO_APP tells xdev68k's converter that what follows is for GNU as. SDCC takes assembly only
     * in a function. */
    if (object_is_elf(writer->sprite_put))
        g_string_append_printf(text, "__asm__(\"\\n#NO_APP\\n\"\n%s);\n", code->str);
    else
        g_string_append_printf(
            text, "static void put_routines(void) __naked\n{\n__asm__(\n%s);\n}\n", code->str);
    return true;
}

static void append_variable(const Dialect *dialect, const char *name, int bytes, GString *text)
{
    g_string_append_printf(text, "\t.globl %s%s\n%s%s:\n\t%s %d\n", dialect->symbol_start, name,
                           dialect->symbol_start, name, dialect->space, bytes);
}

/* It gets the variables that core/sprite.c would give it. */
static bool append_display(const Writer *writer, GString *text, GError **error)
{
    const Dialect *dialect = writer->dialect;
    PoolPort port = pool_image_port(writer->order->subject->image);
    if (!append_pool(writer, text, error))
        return false;
    g_autoptr(GString) variables = g_string_new("\n");
    g_string_append(variables, dialect->ram);
    append_variable(dialect, "sprite_next", port.pointer_bytes, variables);
    int records = writer->order->capacity + OTHER_SPRITES_MAX + QUEUE_SLACK;
    if (needs(writer->pool, QUEUE_SYMBOL))
        append_variable(dialect, QUEUE_SYMBOL, records * port.sprites.bytes, variables);
    append_renamed(writer, dialect, variables, text);
    return true;
}

bool source_append(const ExportOrder *order, const Dialect *dialect, GHashTable *names,
                   GString *text, GError **error)
{
    Writer writer = {order, dialect, names, .pool = order->object};
    if (order_is_display(order))
        return append_display(&writer, text, error);
    if (needs(writer.pool, QUEUE_SYMBOL))
        return fail(error,
                    "%s: the pool uses " QUEUE_SYMBOL ", but the game owns an export's sprite "
                    "table. Write at sprite_next, or call sprite_put.",
                    path_for_display(writer.pool->source));
    if (needs(writer.pool, "sprite_put") || needs(writer.pool, "sprite_put_record"))
        writer.sprite_put = image_object_defining(order->subject->image->image, "sprite_put");
    if (!append_pool(&writer, text, error) || !append_sprite_put(&writer, text, error))
        return false;
    g_autoptr(GString) tables = g_string_new(NULL);
    dialect_append_tables(dialect, tables, order);
    append_renamed(&writer, dialect, tables, text);
    return true;
}
