/* The result file, as JSON in memory. docs/results.md describes it. */
#ifndef RESULT_FILE_H
#define RESULT_FILE_H

#include <jansson.h>

#include "bench/measure/series.h"

enum { RESULT_SCHEMA = 1 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef enum {
    RESULTS_FULL,
    RESULTS_BRIEF, /* no timelines or tracks, and only the counts that were asked for */
} ResultDetail;

json_t *results_to_json(const Plan *plan, const GPtrArray *series, const Options *options,
                        ResultDetail detail);

/* A whole number stays one; any other is cut to the digits that mean something. */
json_t *json_figure(double value);

/* One array element a line, so that git shows a change as one. */
bool json_write(const json_t *document, const char *path, GError **error);

#endif
