/* Regular expressions over a whole file's text. The text is bytes, as it may be in any encoding,
 * and ^ and $ match at each line. */
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include <glib.h>

GRegex *text_pattern(const char *pattern);

/* At the first match, if there is any. The text must outlast it. */
GMatchInfo *text_match(const char *text, const char *pattern, GRegexCompileFlags flags);

/* The first group of the first match, or NULL. */
char *text_find(const char *text, const char *pattern);

/* A GStrv for each match: all of it, and then its groups, up to the last that took part. */
GPtrArray *text_find_all(const char *text, const char *pattern);

/* The number of the line on which the first match starts, or 0. */
int text_find_line(const char *text, const char *pattern);

void text_replace(GString *text, const char *pattern, const char *replacement);

#endif
