#include "support/declarations.h"

/* The whole match and its groups, or NULL. */
static GStrv match_parts(const GRegex *regex, const char *line)
{
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, line, 0, &match) ? g_match_info_fetch_all(match) : NULL;
}

GArray *declarations_find(const char *text, const char *prefix, ValueLength length)
{
    const GRegexCompileFlags flags = G_REGEX_RAW | G_REGEX_NEWLINE_LF | G_REGEX_CASELESS;
    g_autofree char *start = g_strconcat(prefix, "-", NULL);
    g_autofree char *pattern =
        g_strdup_printf("^[\\s/*;|#]*%s(\\w+)\\s*:\\s*(.*?)\\s*(\\*/.*)?$", start);
    g_autoptr(GRegex) first = g_regex_new(pattern, flags, 0, NULL);
    g_autoptr(GRegex) further =
        g_regex_new("^(?: \\*|//)? {3,}(\\w.*?|[^*/ ].*?)\\s*(\\*/.*)?$", flags, 0, NULL);
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(IniEntry));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i] != NULL; i++) {
        /* Every command reads every pool, and each try of a pattern allocates 20 KB. */
        bool may_match = strcasestr(lines[i], start) != NULL;
        g_auto(GStrv) parts = may_match ? match_parts(first, lines[i]) : NULL;
        if (parts == NULL)
            continue;
        g_autofree char *key = g_ascii_strdown(parts[1], -1);
        IniEntry entry = {g_intern_string(key), .line = i + 1};
        g_autoptr(GString) value = g_string_new(parts[2]);
        for (; length == VALUES_MAY_GO_ON && lines[i + 1] != NULL && strstr(lines[i], "*/") == NULL;
             i++) {
            g_auto(GStrv) more = match_parts(further, lines[i + 1]);
            if (more == NULL || g_regex_match(first, lines[i + 1], 0, NULL))
                break;
            g_string_append_printf(value, " %s", more[1]);
        }
        entry.value = g_intern_string(value->str);
        g_array_append_val(entries, entry);
    }
    return entries;
}
