#include "bench/export/saving.h"

#include <glib/gstdio.h>

#include "bench/export/source_text.h"
#include "support/files.h"

#define CHECKSUM_LABEL "Checksum, by which export sees that this file is unedited: "

enum { CHECKSUM_DIGITS = 12 };

char *saving_checksum(const char *bytes, size_t size)
{
    g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)bytes, size);
    return g_strndup(sum, CHECKSUM_DIGITS);
}

static char *checksum_line(const GString *text)
{
    g_autofree char *sum = saving_checksum(text->str, text->len);
    return g_strconcat(CHECKSUM_LABEL, sum, NULL);
}

void saving_append_checksum(const Dialect *dialect, GString *text)
{
    text_tidy(text);
    g_autofree char *line = checksum_line(text);
    g_string_append(text, "\n\n");
    dialect_append_comment(dialect, text, line);
}

/* A built file's checksum is in the .inc beside it. */
static bool is_listed(const char *path, const char *bytes, size_t size)
{
    g_autofree char *list_path = g_strdup_printf("%.*sinc", (int)strlen(path) - 3, path);
    g_autofree char *list = NULL;
    g_autofree char *sum = saving_checksum(bytes, size);
    return g_file_get_contents(list_path, &list, NULL, NULL) && strstr(list, sum) != NULL;
}

/* Git may have given it other line ends. */
static bool is_unedited_export(const char *path)
{
    g_autofree char *contents = NULL;
    gsize size;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &contents, &size, NULL))
        return false;
    if (g_str_has_suffix(path, ".bin"))
        return is_listed(path, contents, size);
    g_autoptr(GString) text = g_string_new(contents);
    text_replace(text, "\r", "");
    g_autofree char *found = text_find(text->str, "(" CHECKSUM_LABEL "\\w+)");
    text_replace(text, "\n\n.{0,3}" CHECKSUM_LABEL ".*\n?\\z", "");
    g_autofree char *expected = checksum_line(text);
    return g_strcmp0(found, expected) == 0;
}

static bool check_replaceable(const ExportedFile *file, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, file->name, NULL);
    return !g_file_test(path, G_FILE_TEST_EXISTS) || is_unedited_export(path) ||
           fail(error,
                "%s is not an export, or has been edited since: move it away, or choose another "
                "--prefix or --out",
                path);
}

static bool save(const ExportedFile *file, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, file->name, NULL);
    if (!output_write(path, file->text->str, (gssize)file->text->len, error))
        return false;
    /* An earlier export in the other language would be built as well, and clash. */
    char *extension = strrchr(path, '.') + 1;
    if (strcmp(extension, "c") == 0 || strcmp(extension, "s") == 0) {
        *extension = *extension == 'c' ? 's' : 'c';
        if (is_unedited_export(path))
            g_unlink(path);
    }
    return true;
}

/* Extras that an earlier export left would be built as well, and not link. */
static bool save_extras(const ExportedFile *file, const char *folder, GError **error)
{
    if (file->text == NULL)
        return true;
    g_autofree char *path = g_build_filename(folder, file->name, NULL);
    if (file->text->len > 0)
        return output_write(path, file->text->str, -1, error);
    if (is_unedited_export(path))
        g_unlink(path);
    return true;
}

bool export_save(const Export *const *exports, const char *folder, GError **error)
{
    for (const Export *const *each = exports; *each != NULL; each++) {
        if (!check_replaceable(&(*each)->header, folder, error) ||
            !check_replaceable(&(*each)->source, folder, error))
            return false;
        const ExportedFile *extras = &(*each)->extras;
        if (extras->text != NULL && extras->text->len > 0 &&
            !check_replaceable(extras, folder, error))
            return false;
    }
    for (const Export *const *each = exports; *each != NULL; each++) {
        if (!save(&(*each)->source, folder, error) || !save(&(*each)->header, folder, error) ||
            !save_extras(&(*each)->extras, folder, error))
            return false;
    }
    return true;
}
