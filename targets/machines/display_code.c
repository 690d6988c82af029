#include "targets/machines/display_code.h"

#include "support/names.h"
#include "support/paths.h"

/* A file's name up to its first dot. Interned. */
static const char *name_of(const char *path)
{
    g_autofree char *stem = g_strdup(path_stem(path));
    return g_intern_string(g_strdelimit(stem, ".", '\0'));
}

static const char *find_shipped(const char *name, const Cpu *cpu, GError **error)
{
    g_autofree char *for_cpu = g_strconcat(".", cpu->name, NULL);
    g_autoptr(GPtrArray) paths = data_files(DISPLAY_FOLDER, "");
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (!g_str_has_suffix(path_stem(path), for_cpu))
            continue;
        if (g_ascii_strcasecmp(name_of(path), name) == 0)
            return g_intern_string(path);
        g_ptr_array_add(names, (gpointer)name_of(path));
    }
    g_autofree char *what = g_strdup_printf("%s display code", cpu->name);
    fail_unknown(error, what, name, (const char *const *)names->pdata);
    return NULL;
}

static const char *find_own(const char *name, const char *profile, GError **error)
{
    g_autofree char *relative = g_path_get_dirname(profile);
    g_autofree char *folder = g_canonicalize_filename(relative, NULL);
    g_autofree char *path = g_canonicalize_filename(name, folder);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR)
               ? g_intern_string(path)
               : fail_null(error, "there is no file %s", path_for_display(path));
}

bool display_code_find(const char *name, const char *profile, Machine *machine, GError **error)
{
    if (machine_board(machine)->sprite_table == NULL)
        return fail(error, "display code needs a video chip: give the profile a board that has its "
                           "cpu, with \"like\" or \"board\"");
    const char *path = names_a_file(name) ? find_own(name, profile, error)
                                          : find_shipped(name, machine->cpu, error);
    if (path != NULL)
        machine->display_code = (DisplayCode){name_of(path), path};
    return path != NULL;
}
