#include "support/text.h"

#define BYTES_AND_LINES (G_REGEX_RAW | G_REGEX_MULTILINE)

GRegex *text_pattern(const char *pattern)
{
    return g_regex_new(pattern, BYTES_AND_LINES, 0, NULL);
}

GMatchInfo *text_match(const char *text, const char *pattern, GRegexCompileFlags flags)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, BYTES_AND_LINES | flags, 0, NULL);
    GMatchInfo *match = NULL;
    g_regex_match(regex, text, 0, &match);
    return match;
}

char *text_find(const char *text, const char *pattern)
{
    g_autoptr(GMatchInfo) match = text_match(text, pattern, 0);
    return g_match_info_matches(match) ? g_match_info_fetch(match, 1) : NULL;
}

GPtrArray *text_find_all(const char *text, const char *pattern)
{
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GMatchInfo) match = text_match(text, pattern, 0);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL))
        g_ptr_array_add(all, g_match_info_fetch_all(match));
    return all;
}

int text_find_line(const char *text, const char *pattern)
{
    g_autoptr(GMatchInfo) match = text_match(text, pattern, 0);
    int start = 0, line = 1;
    if (!g_match_info_matches(match))
        return 0;
    g_match_info_fetch_pos(match, 0, &start, NULL);
    for (int i = 0; i < start; i++)
        line += text[i] == '\n';
    return line;
}

void text_replace(GString *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = text_pattern(pattern);
    g_autofree char *result = g_regex_replace(regex, text->str, -1, 0, replacement, 0, NULL);
    g_string_assign(text, result);
}
