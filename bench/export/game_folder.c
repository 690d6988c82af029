#include "bench/export/game_folder.h"

#include "bench/export/saving.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"
#include "targets/toolchains/compile/flags.h"

#define C_HEADERS                                                                                  \
    "the C library: assert complex ctype errno fenv float inttypes iso646 limits locale math "     \
    "setjmp signal stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn "      \
    "string tgmath threads time uchar wchar wctype\n"
#define USUAL_FOLDERS "(?i)^(inc|includes?|headers|src|sources?|res)\\z"

bool prefix_check(const char *option, const char *prefix, GError **error)
{
    return g_regex_match_simple("\\A[A-Za-z]\\w{0,23}\\z", prefix, G_REGEX_RAW, 0) ||
           fail(error,
                "%s is \"%.40s\", but it starts names in C: use a letter, then up to 23 letters, "
                "digits and _",
                option, prefix);
}

/* The paths of what the folder holds under names that match. */
static GPtrArray *paths_matching(const char *folder, const char *pattern)
{
    GPtrArray *paths = arguments_new();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        if (g_regex_match_simple(pattern, name, G_REGEX_RAW, 0))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    }
    return paths;
}

/* NULL unless the file is an export, edited or not. */
static char *read_export(const char *path)
{
    g_autofree char *text = NULL;
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                   g_file_get_contents(path, &text, NULL, NULL) && strstr(text, EXPORT_MARK) != NULL
               ? g_steal_pointer(&text)
               : NULL;
}

static bool is_export(const char *path)
{
    g_autofree char *text = read_export(path);
    return text != NULL;
}

/* The game's top folder is --out, its parent, or one above that up to the current folder. */
static GPtrArray *include_folders(const GameFolder *folder)
{
    GPtrArray *folders = arguments_new();
    g_autofree char *current = g_get_current_dir();
    g_autofree char *inside = g_strconcat(current, "/", NULL);
    g_autofree char *top = g_canonicalize_filename(folder->path, NULL);
    for (bool goes_up = strcmp(top, current) != 0;; goes_up = g_str_has_prefix(top, inside)) {
        arguments_add(folders, top, NULL);
        g_ptr_array_extend_and_steal(folders, paths_matching(top, USUAL_FOLDERS));
        g_autofree char *name = g_path_get_basename(top);
        if (!goes_up && !g_regex_match_simple(USUAL_FOLDERS, name, G_REGEX_RAW, 0))
            break;
        g_autofree char *lower = g_steal_pointer(&top);
        top = g_path_get_dirname(lower);
    }
    for (const char *const *flag = folder->flags; *flag != NULL; flag++) {
        const char *named = flag_include_folder(flag);
        if (named != NULL && strcmp(named, data_path("core")) != 0)
            arguments_add(folders, named, NULL);
    }
    return folders;
}

static char *find_games_file(const char *folder, const char *prefix, const char *extensions)
{
    g_autofree char *pattern = g_strdup_printf("(?i)^%s\\.(%s)\\z", prefix, extensions);
    g_autoptr(GPtrArray) paths = paths_matching(folder, pattern);
    for (guint i = 0; i < paths->len; i++) {
        if (!is_export(paths->pdata[i]))
            return g_strdup_printf("the game's own %s", path_for_display(paths->pdata[i]));
    }
    return NULL;
}

/* A board's headers.txt has a line for each library that its games use. */
static char *find_librarys_header(const Machine *machine, const char *prefix)
{
    const char *const *variants = machine_board(machine)->variants;
    g_autofree char *path =
        g_strdup_printf(MACHINES_FOLDER "/%s/headers.txt", variants != NULL ? variants[0] : "");
    g_autofree char *boards = NULL;
    g_file_get_contents(data_path(path), &boards, NULL, NULL);
    g_autofree char *lists = g_strconcat(C_HEADERS, boards, NULL);
    g_autofree char *pattern = g_strdup_printf("(?i)^([\\w ]+):.*? (%s)(?!\\S)", prefix);
    g_autoptr(GPtrArray) found = text_find_all(lists, pattern);
    GStrv parts = found->len > 0 ? found->pdata[0] : NULL;
    return parts != NULL ? g_strdup_printf("%s's %s.h", parts[1], parts[2]) : NULL;
}

/* In any letter case, as Windows and macOS ignore it. SGDK makes a header from each .res. A source
 * of that name in --out would be built to the same object file. */
static char *find_clash(const GameFolder *folder, const char *prefix)
{
    char *clash = folder->is_built ? NULL : find_librarys_header(folder->machine, prefix);
    g_autoptr(GPtrArray) folders = include_folders(folder);
    for (guint i = 0; clash == NULL && i < folders->len; i++)
        clash = find_games_file(folders->pdata[i], prefix,
                                folder->is_built ? "inc"
                                : i == 0         ? "h|res|c|cpp|s|asm"
                                                 : "h|res");
    return clash;
}

static char *header_path(const GameFolder *folder, const char *prefix)
{
    return g_strconcat(folder->path, "/", prefix, folder->is_built ? ".inc" : ".h", NULL);
}

bool game_folder_check_name(const GameFolder *folder, const char *option, const char *prefix,
                            GError **error)
{
    /* A game that has this export already is known to build with it. */
    g_autofree char *own = header_path(folder, prefix);
    g_autofree char *clash = is_export(own) ? NULL : find_clash(folder, prefix);
    if (clash == NULL)
        return true;
    g_autofree char *other = g_strdup_printf("my_%.18s", prefix);
    for (int number = 2;; number++) {
        g_autofree char *its_clash = find_clash(folder, other);
        if (its_clash == NULL)
            break;
        g_free(other);
        other = g_strdup_printf("my_%.18s%d", prefix, number);
    }
    return fail(error, "an export named %s would clash with %s: choose another name, such as %s %s",
                prefix, clash, option, other);
}

/* Of `#define PREFIX_NAME 5` or `PREFIX_name: equ 5`; 0 if there is none. */
static uint32_t value_in(const char *text, const char *prefix, const char *name)
{
    g_autofree char *pattern =
        g_strdup_printf("(?i)^(?:#define )?%s_?%s(?::? equ)? ([$\\w]+)", prefix, name);
    g_autofree char *found = text_find(text, pattern);
    uint64_t value = 0;
    return found != NULL && read_unsigned(found, &value) ? value : 0;
}

int game_folder_sprite_table(const GameFolder *folder, const char *display)
{
    g_autofree char *path = header_path(folder, display);
    g_autofree char *text = read_export(path);
    return text != NULL ? (int)value_in(text, display, "sprite_table") : 0;
}

GArray *game_folder_neighbours(const GameFolder *folder, const char *prefix, const char *display)
{
    GArray *neighbours = g_array_new(FALSE, FALSE, sizeof(Neighbour));
    g_autoptr(GPtrArray) paths =
        paths_matching(folder->path, folder->is_built ? "^\\w+\\.inc\\z" : "^\\w+\\.h\\z");
    for (guint i = 0; i < paths->len; i++) {
        const char *name = path_stem(paths->pdata[i]);
        g_autofree char *text = strcmp(name, prefix) != 0 ? read_export(paths->pdata[i]) : NULL;
        if (text == NULL)
            continue;
        Neighbour next = {name,
                          (int)MIN(value_in(text, name, "capacity"), CAPACITY_LIMIT),
                          {{value_in(text, name, "origin"), value_in(text, name, "rom_end")},
                           {value_in(text, name, "ram"), value_in(text, name, "ram_end")}},
                          .has_links = text_find_line(text, ", link;|_sprite_link\\b") != 0};
        if (next.capacity > 0 || g_strcmp0(name, display) != 0)
            g_array_append_val(neighbours, next);
    }
    return neighbours;
}
