#include "bench/export/export.h"

#include "bench/export/building.h"
#include "bench/export/built.h"
#include "bench/export/contract.h"
#include "bench/export/extras.h"
#include "bench/export/linking.h"
#include "bench/export/saving.h"
#include "bench/export/source.h"
#include "bench/export/source_text.h"
#include "support/files.h"
#include "support/paths.h"

void export_free(Export *export)
{
    const ExportedFile files[] = {export->header, export->source, export->extras};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_free(files[i].name);
        if (files[i].text != NULL)
            g_string_free(files[i].text, TRUE);
    }
    g_free(export);
}

Export *export_empty(const char *prefix, const char *header_ending, const char *source_ending)
{
    Export export = {.header = {g_strconcat(prefix, header_ending, NULL), g_string_new(NULL)},
                     .source = {g_strconcat(prefix, source_ending, NULL), g_string_new(NULL)}};
    return g_memdup2(&export, sizeof export);
}

char *export_title(const char *what)
{
    g_autoptr(GString) label = g_string_new(what);
    text_replace(label, "[^\\w .,+-]", "_"); /* a file's name must not end the comment */
    return g_strdup_printf("%s. " EXPORT_MARK " " VERSION ".", label->str);
}

static char *title_of(const Subject *subject)
{
    g_autofree char *what = g_strdup_printf("The pool %s for %s, in %s", subject->pool->name,
                                            subject->machine->name, subject->format);
    return export_title(what);
}

/* Builds the two files by themselves, which also weighs them. */
static bool try_out(const ExportOrder *order, const Dialect *dialect, Export *export,
                    GError **error)
{
    g_autofree char *folder = scratch_folder_new(error);
    if (folder == NULL)
        return false;
    g_autofree char *header = g_build_filename(folder, export->header.name, NULL);
    g_autofree char *source = g_strconcat(folder, "/export", dialect->build_extension, NULL);
    if (!output_write(header, export->header.text->str, -1, error) ||
        !output_write(source, export->source.text->str, -1, error))
        return false;
    const Object *object = export_build(order, source, error);
    if (object == NULL) {
        g_prefix_error(error, "it does not build as one file with the prefix %s:\n", order->prefix);
        return false;
    }
    export->object = object;
    export->rom_bytes = object->code_bytes;
    export->ram_bytes = object->ram_bytes;
    return order_is_display(order) || !extras_are_wanted(order) ||
           extras_try_out(order, folder, export, error);
}

bool export_finish(const ExportOrder *order, GHashTable *names, const char *title, Export *export,
                   GError **error)
{
    const Dialect *dialect = source_dialect(order);
    g_string_replace(export->header.text, "@TITLE@", title, 1);
    saving_append_checksum(&c_dialect, export->header.text);
    g_autofree char *opening = g_strdup_printf("%s\n%s says how to call it.%s", title,
                                               export->header.name, dialect->advice);
    dialect_append_comment(dialect, export->source.text, opening);
    if (!source_append(order, dialect, names, export->source.text, error))
        return false;
    saving_append_checksum(dialect, export->source.text);
    return try_out(order, dialect, export, error);
}

static Export *export_source(const ExportOrder *order, GError **error)
{
    g_autoptr(Export) export = export_empty(order->prefix, ".h", source_dialect(order)->extension);
    export->extras =
        (ExportedFile){g_strconcat(order->prefix, EXTRAS_ENDING, NULL), g_string_new(NULL)};
    GString *header = export->header.text;
    if (!contract_append_header(order, header, error))
        return NULL;
    g_autoptr(GHashTable) names = contract_names(order, header);
    contract_spell_out_types(header, order->subject->machine);
    text_rename(header, names);
    if (extras_are_wanted(order) && !extras_append(order, names, export->extras.text, error))
        return NULL;
    g_autofree char *title = title_of(order->subject);
    return export_finish(order, names, title, export, error) ? g_steal_pointer(&export) : NULL;
}

Export *export_new(const ExportOrder *order, GError **error)
{
    if (order->places == NULL)
        return export_source(order, error);
    if (extras_are_wanted(order))
        return fail_null(
            error, "a margin, a list of pictures, --animate and --sgdk are written in C, so they "
                   "cannot go with --origin");
    ExportOrder plain = *order;
    plain.prefix = BUILT_PREFIX;
    g_autoptr(Export) source = export_source(&plain, error);
    g_autofree char *title = title_of(order->subject);
    return source != NULL ? built_new(order, source->object, title, error) : NULL;
}
