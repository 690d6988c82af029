/* The real preprocessor or assembler decides each condition. It is given the text with a marker
 * after every directive, and the lines there are taken if their marker comes out. */
#include "bench/export/conditions.h"

#include "bench/export/building.h"
#include "bench/export/source_text.h"
#include "support/files.h"
#include "support/paths.h"

#define MARKER "export_branch_"
/* Names that start with __ are the compiler's, but for those that tell the CPU or the language. */
#define COMPILERS_NAME "\\b__(?!SDCC\\b|m68k__|ASSEMBLER__)"

typedef struct {
    int start, end; /* in the text, with its line end */
    char *keyword, *rest;
    guint opening; /* the index of its group's #if */
    bool stays;    /* of an #if: the group is left as it is */
} Directive;

static void clear_directive(gpointer data)
{
    g_free(((Directive *)data)->keyword);
    g_free(((Directive *)data)->rest);
}

static bool is_keyword(const Directive *directive, const char *pattern)
{
    return g_regex_match_simple(pattern, directive->keyword, G_REGEX_ANCHORED, 0);
}

#define REPEATED "macro|rept|irp"
#define OPENING "if|" REPEATED
#define CLOSING "end"

/* A macro that is defined in a group that stays is as unknown as the compiler's own. */
static GArray *list_conditionals(const Dialect *dialect, const char *text)
{
    GArray *directives = g_array_new(FALSE, FALSE, sizeof(Directive));
    g_array_set_clear_func(directives, clear_directive);
    g_autoptr(GString) unknown = g_string_new(COMPILERS_NAME);
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autofree char *code = dialect->is_preprocessed ? text_blank_comments(text) : g_strdup(text);
    g_autoptr(GRegex) regex = text_pattern(dialect->directive_pattern);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, code, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        Directive next = {.keyword = g_match_info_fetch(match, 1),
                          .rest = g_match_info_fetch(match, 2)};
        g_match_info_fetch_pos(match, 0, &next.start, &next.end);
        next.opening = open->len > 0 ? g_array_index(open, guint, open->len - 1) : 0;
        next.stays = open->len > 0 && g_array_index(directives, Directive, next.opening).stays;
        if (is_keyword(&next, "define") || (open->len == 0 && !is_keyword(&next, OPENING))) {
            g_autofree char *macro = next.stays ? text_find(next.rest, "(\\w+)") : NULL;
            if (macro != NULL)
                g_string_append_printf(unknown, "|\\b%s\\b", macro);
            clear_directive(&next);
            continue;
        }
        if (is_keyword(&next, OPENING)) {
            next.opening = directives->len;
            g_array_append_val(open, next.opening);
        } else if (is_keyword(&next, CLOSING)) {
            g_array_set_size(open, open->len - 1);
        }
        g_array_append_val(directives, next);
        g_array_index(directives, Directive, next.opening).stays |=
            is_keyword(&next, REPEATED) ||
            g_regex_match_simple(unknown->str, next.rest, G_REGEX_RAW, 0);
    }
    return directives;
}

static bool is_resolved(const GArray *directives, guint index)
{
    return !g_array_index(directives, Directive,
                          g_array_index(directives, Directive, index).opening)
                .stays;
}

static char *mark(const Dialect *dialect, const char *text, const GArray *directives)
{
    GString *marked = g_string_new(NULL);
    int copied = 0;
    for (guint i = 0; i < directives->len; i++) {
        int end = g_array_index(directives, Directive, i).end;
        g_string_append_len(marked, text + copied, end - copied);
        if (is_resolved(directives, i))
            g_string_append_printf(marked, "_" MARKER "%u_%s\n", i,
                                   dialect->is_preprocessed ? "" : " == 0");
        copied = end;
    }
    return g_string_free(g_string_append(marked, text + copied), FALSE);
}

/* Some text that has the markers which are left. */
static char *ask_toolchain(const ExportOrder *order, const Dialect *dialect, const char *marked,
                           GError **error)
{
    g_autofree char *folder = scratch_folder_new(error);
    if (folder == NULL)
        return NULL;
    g_autofree char *path = g_strconcat(folder, "/marked", dialect->build_extension, NULL);
    if (!output_write(path, marked, -1, error))
        return NULL;
    if (!dialect->is_preprocessed) {
        const Object *object = export_build(order, path, error);
        return object != NULL ? g_strjoinv(" ", (char **)object->defines->pdata) : NULL;
    }
    const Toolchain *toolchain = order->subject->build.settings.toolchain;
    Compilation compilation = {path, order->object->flags, .object_name = "marked"};
    g_autofree char *taken = NULL;
    return toolchain->preprocess(toolchain, &compilation, &taken, error) ? g_steal_pointer(&taken)
                                                                         : NULL;
}

bool conditions_resolve(const ExportOrder *order, const Dialect *dialect, GString *text,
                        GError **error)
{
    /* While it skips lines, sdasz80 overlooks a condition that follows a label. */
    if (!dialect->is_preprocessed)
        text_replace(text, "^([\\w$]+::?)\\h*(?=\\.(?:" OPENING "|else|end))", "\\1\n        ");
    g_autofree char *whole = g_strdup(text->str);
    g_autoptr(GArray) directives = list_conditionals(dialect, whole);
    g_autofree char *marked = mark(dialect, whole, directives);
    g_autofree char *taken = ask_toolchain(order, dialect, marked, error);
    if (taken == NULL)
        return false;
    g_string_truncate(text, 0);
    int copied = 0;
    bool is_taken = true;
    for (guint i = 0; i < directives->len; i++) {
        const Directive *directive = &g_array_index(directives, Directive, i);
        if (!is_resolved(directives, i))
            continue;
        if (is_taken)
            g_string_append_len(text, whole + copied, directive->start - copied);
        g_autofree char *marker = g_strdup_printf(MARKER "%u_", i);
        is_taken = strstr(taken, marker) != NULL;
        copied = directive->end;
    }
    g_string_append(text, whole + copied);
    return true;
}
