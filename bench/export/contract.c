#include "bench/export/contract.h"

#include "bench/export/building.h"
#include "bench/export/conditions.h"
#include "bench/export/extras.h"
#include "bench/export/includes.h"
#include "bench/export/source_text.h"
#include "support/paths.h"

#define TYPEDEF_OF(name) "^typedef (?:struct \\{[^}]*\\}|\\w+) " name ";"

/* With what follows the prefix in each one's exported name. */
static const char *const types[][2] = {
    {"fixed_t", "fixed"},
    {"sprite_field_t", "field"},
    {"SpriteRecord", "Sprite"},
    {"PoolBox", "Box"},
    {"Box", "Box"},
    {"BulletKind", "Kind"},
    {"Velocity", "Velocity"},
    {"SpawnArguments", "SpawnArguments"},
    {"Shot", "Shot"},
};

void contract_append_settings(GString *text, const char *const *flags, const char *format)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gssize start = (gssize)text->len;
    /* Backwards, because the last flag for a name is the one that holds. */
    for (guint i = g_strv_length((char **)flags); i-- > 0;) {
        bool is_apart = i > 0 && strcmp(flags[i - 1], "-D") == 0;
        if (!is_apart && (!g_str_has_prefix(flags[i], "-D") || flags[i][2] == '\0'))
            continue;
        g_auto(GStrv) parts = g_strsplit(flags[i] + (is_apart ? 0 : 2), "=", 2);
        g_autofree char *line = g_strdup_printf(format, parts[0], parts[1] ? parts[1] : "1");
        if (g_hash_table_add(seen, g_strdup(parts[0])))
            g_string_insert(text, start, line);
    }
}

/* Replaces each @NAME@ with the contract's type of that name, or with that macro's value. */
static void fill_in(GString *header, const char *contract)
{
    for (char *name; (name = text_find(header->str, "@(?!TITLE)(\\w+)@")) != NULL; g_free(name)) {
        g_autofree char *pattern =
            g_strdup_printf("(?|(" TYPEDEF_OF("%s") ")|^#define %s (.*))", name, name);
        g_autofree char *found = text_find(contract, pattern);
        g_autofree char *placeholder = g_strdup_printf("@%s@", name);
        g_assert(found != NULL);
        g_string_replace(header, placeholder, found, 0);
    }
}

bool contract_append_text(const ExportOrder *order, const char *path, GString *out, GError **error)
{
    static const char border[] = "export_header_starts\n";
    const char *const *flags = order->object->flags;
    const PoolBuild *build = &order->subject->build;
    g_autoptr(GString) text = g_string_new(NULL);
    contract_append_settings(text, flags, "#define %s %s\n");
    g_string_append_printf(text, "#define KINDS %d\n%s", order->kinds,
                           build->spawns_by_struct ? "#define POOL_SPAWN_BY_STRUCT\n" : "");
    extras_append_settings(order, text);
    IncludeRules rules = {c_dialect.include_pattern, flags, NULL};
    if (!includes_expand(&rules, data_path("core/pool.h"), text, error))
        return false;
    g_string_append(text, border);
    if (!includes_expand(&rules, data_path(path), text, error) ||
        !conditions_resolve(order, &c_dialect, text, error))
        return false;
    g_auto(GStrv) halves = g_strsplit(text->str, border, 2);
    g_string_append(out, halves[1]);
    g_string_replace(out, "@#", "#", 0); /* the include guard, hidden from conditions_resolve */
    fill_in(out, halves[0]);
    return true;
}

bool contract_append_header(const ExportOrder *order, GString *header, GError **error)
{
    return contract_append_text(order, "bench/export/header.h.in", header, error);
}

void contract_trim(const char *path, GString *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (strcmp(folder, data_path("core")) != 0 || !g_str_has_suffix(path, ".h"))
        return;
    text_drop_comments(text);
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        g_autofree char *pattern = g_strdup_printf(TYPEDEF_OF("%s") "\n", types[i][0]);
        text_replace(text, pattern, "");
    }
    text_replace(text, "^(?:extern .*|\\w+ (?:pool|bullet|sprite_queue)_\\w+\\(.*\\));\n", "");
    text_replace(text, "^#define sprite_queue_clear.*|\n(?=\n)", "");
}

static void add_name(GHashTable *names, const char *prefix, const char *name, const char *rest)
{
    const char *joint = g_str_has_suffix(prefix, "_") ? "" : "_";
    g_hash_table_insert(names, g_strdup(name), g_strconcat(prefix, joint, rest, NULL));
}

static void add_link_name(GHashTable *names, const char *prefix, const char *name)
{
    g_autofree char *rest = text_find(name, "^(?:pool_|bullet_)?(.+)");
    add_name(names, prefix, name, rest);
}

GHashTable *contract_names(const ExportOrder *order, const GString *header)
{
    static const char *const sprite_names[] = {"sprite_next", "sprite_put", "sprite_put_record"};
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    const char *prefix = order->prefix;
    for (gpointer *name = order->object->defines->pdata; *name != NULL; name++)
        add_link_name(names, prefix, *name);
    g_auto(GStrv) words = g_regex_split_simple("\\W+", header->str, G_REGEX_RAW, 0);
    for (char **word = words; *word != NULL; word++) {
        if (g_str_has_prefix(*word, "pool_") || g_str_has_prefix(*word, "bullet_"))
            add_link_name(names, prefix, *word);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(sprite_names); i++)
        add_link_name(names, prefix, sprite_names[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        add_name(names, prefix, types[i][0], types[i][1]);
    return names;
}

void contract_spell_out_types(GString *text, const Machine *machine)
{
    bool has_short_int = machine->cpu->int_bytes < 4;
    const char *const spellings[][2] = {
        {"int8_t", "signed char"},
        {"uint8_t", "unsigned char"},
        {"int16_t", "short"},
        {"uint16_t", "unsigned short"},
        {"int32_t", has_short_int ? "long" : "int"},
        {"uint32_t", has_short_int ? "unsigned long" : "unsigned"},
        {"NULL", "((void *)0)"},
        {"offsetof", "__builtin_offsetof"},
    };
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        g_hash_table_insert(names, (gpointer)spellings[i][0], (gpointer)spellings[i][1]);
    text_rename(text, names);
    /* A pool of the user's own may want more of the two headers. */
    g_autofree char *code = text_blank_comments(text->str);
    if (!g_regex_match_simple("\".*\"(*SKIP)(*FAIL)|"
                              "\\b(u?int\\w+_t|size_t|ptrdiff_t|U?INT\\w+_(MAX|MIN|C)|SIZE_MAX)\\b",
                              code, G_REGEX_RAW, 0))
        text_replace(text, "^\\h*#\\h*include\\h*<std(int|def)\\.h>.*\n", "");
}
