/* A result document in other tools' formats. */
#ifndef EXPORTS_H
#define EXPORTS_H

#include "bench/results/result_file.h"

/* A line for each row. */
bool export_csv(const json_t *document, const char *path, GError **error);

/* A line for each frame of each timeline. */
bool export_frames_csv(const json_t *document, const char *path, GError **error);

bool export_google_benchmark(const json_t *document, const char *path, GError **error);

#endif
