#include "bench/results/exports.h"

#include <csv.h>

#include "bench/results/change.h"
#include "bench/results/figures.h"
#include "support/files.h"

/* The first seven say which row it is. The columns of `row_figures` follow these. */
static const char *const first_columns[] = {
    "machine",    "pool",      "scenario",   "format",    "cflags",    "capacity",  "bullets",
    "unit",       "verified",  "spawn.mean", "spawn.p99", "spawn.max", "move.mean", "move.p99",
    "move.max",   "free.mean", "free.p99",   "free.max",  "hit.mean",  "hit.p99",   "hit.max",
    "frame.mean", "frame.p99", "frame.max",  "frame.low", "frame.high"};
enum { SERIES_COLUMNS = 6, IDENTITY_COLUMNS = 7 };

/* From the summary of a row's series. Figures that are newer than these come after them, so that
 * no column ever moves. */
static const char *const slowdown_columns[] = {
    "slowdown.text",      "slowdown.safe",      "slowdown.late",         "slowdown.capacity",
    "slowdown.safe_load", "slowdown.late_load", "slowdown_hidden.share", "slowdown_hidden.longest"};
static const char figure_before_slowdown[] = "display_rom_bytes";

static void append_cell(GString *csv, const json_t *value)
{
    if (json_is_string(value)) {
        /* A spreadsheet would run any of these as a formula. */
        const char *text = json_string_value(value);
        g_autofree char *safe = g_strconcat(
            text[0] != '\0' && strchr("=+-@\t\r", text[0]) != NULL ? "'" : "", text, NULL);
        size_t size = csv_write(NULL, 0, safe, strlen(safe));
        g_string_set_size(csv, csv->len + size);
        csv_write(csv->str + csv->len - size, size, safe, strlen(safe));
    } else if (json_is_number(value)) {
        g_string_append_printf(csv, "%.13g", json_number_value(value));
    } else if (json_is_boolean(value)) {
        g_string_append(csv, json_is_true(value) ? "true" : "false");
    }
}

static GString *cells_of(const json_t *row, const char *const *columns, size_t count)
{
    GString *line = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        g_string_append(line, i > 0 ? "," : "");
        append_cell(line, json_member(row, columns[i]));
    }
    return line;
}

static GString *header_of(const char *const *columns, size_t count, const char *more)
{
    GString *csv = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(csv, "%s%s", i > 0 ? "," : "", columns[i]);
    g_strdelimit(csv->str, ".", '_');
    g_string_append_printf(csv, "%s\n", more);
    return csv;
}

/* A row's own worst load and late frames are those of a few seconds, and would flatter. */
static const char *member_for_column(const char *column)
{
    return strcmp(column, "load.max") == 0      ? "play.worst_load"
           : strcmp(column, "late_frames") == 0 ? "play.late_frames"
                                                : column;
}

/* A copy of the row, with the `slowdown` of its series. */
static json_t *with_slowdown(json_t *row, GHashTable *slowdowns)
{
    g_autoptr(GString) series = cells_of(row, first_columns, SERIES_COLUMNS);
    json_t *copy = json_copy(row), *slowdown = g_hash_table_lookup(slowdowns, series->str);
    json_object_set(copy, "slowdown", slowdown);
    json_object_set(copy, "slowdown_hidden", json_object_get(slowdown, "hidden"));
    return copy;
}

static GHashTable *slowdowns_by_series(const json_t *document)
{
    GHashTable *slowdowns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t index;
    json_t *line;
    json_array_foreach (json_object_get(document, "summary"), index, line)
        g_hash_table_insert(slowdowns,
                            g_string_free(cells_of(line, first_columns, SERIES_COLUMNS), FALSE),
                            json_object_get(line, "slowdown"));
    return slowdowns;
}

bool export_csv(const json_t *document, const char *path, GError **error)
{
    g_autoptr(GArray) names = g_array_new(FALSE, FALSE, sizeof(char *));
    g_array_append_vals(names, first_columns, G_N_ELEMENTS(first_columns));
    for (const RowFigure *figure = row_figures; figure->name != NULL; figure++) {
        if (figure->is_in_csv)
            g_array_append_val(names, figure->name);
        if (strcmp(figure->name, figure_before_slowdown) == 0)
            g_array_append_vals(names, slowdown_columns, G_N_ELEMENTS(slowdown_columns));
    }
    const char **columns = (const char **)names->data;
    g_autoptr(GString) csv = header_of(columns, names->len, "");
    for (guint i = 0; i < names->len; i++)
        columns[i] = member_for_column(columns[i]);
    const json_t *results = json_object_get(document, "results");
    g_autoptr(GHashTable) slowdowns = slowdowns_by_series(document);
    for (size_t i = 0; i < json_array_size(results); i++) {
        g_autoptr(json_t) row = with_slowdown(json_array_get(results, i), slowdowns);
        g_autoptr(GString) line = cells_of(row, columns, names->len);
        g_string_append_printf(csv, "%s\n", line->str);
    }
    return output_write(path, csv->str, -1, error);
}

static void append_frames(GString *csv, const json_t *row)
{
    g_autoptr(GString) identity = cells_of(row, first_columns, IDENTITY_COLUMNS);
    const json_t *sprites = json_member(row, "timeline.sprites"),
                 *costs = json_member(row, "timeline.cost");
    const json_t *loads = json_member(row, "timeline.load");
    long long first = json_integer_value(json_member(row, "timeline.first_frame"));
    for (size_t i = 0; i < json_array_size(costs); i++) {
        double load = json_number_value(json_array_get(loads, i));
        g_string_append_printf(csv, "%s,%lld,%.0f,%.13g,%.13g,%s\n", identity->str,
                               first + (long long)i, json_number_value(json_array_get(sprites, i)),
                               json_number_value(json_array_get(costs, i)), load,
                               load > 1 ? "true" : "false");
    }
}

bool export_frames_csv(const json_t *document, const char *path, GError **error)
{
    g_autoptr(GString) csv =
        header_of(first_columns, IDENTITY_COLUMNS, ",frame,sprites,cost,load,late");
    const json_t *results = json_object_get(document, "results");
    for (size_t i = 0; i < json_array_size(results); i++)
        append_frames(csv, json_array_get(results, i));
    return output_write(path, csv->str, -1, error);
}

/* Dashboards take only times, so cycles become the emulated CPU's own nanoseconds. */
static json_t *benchmark_json(const json_t *row, const char *operation, double clock_hz,
                              bool names_flags)
{
    const json_t *figure = json_object_get(row, operation);
    double cost = json_number_value(json_object_get(figure, "mean")), time = cost * 1e9 / clock_hz;
    g_autofree char *name = g_strdup_printf(
        "%s/%s/%s/%s%s%s/capacity:%.0f/%s/%.0f", json_text_of(row, "machine"),
        json_text_of(row, "pool"), json_text_of(row, "scenario"), json_text_of(row, "format"),
        names_flags ? "/" : "", names_flags ? json_text_of(row, "cflags") : "",
        json_number_of(row, "capacity"), operation, json_number_of(row, "bullets"));
    g_autofree char *label =
        g_strconcat(json_text_of(row, "cflags"),
                    json_is_false(json_member(row, "verified")) ? " (unchecked)" : "", NULL);
    bool counted = strcmp(json_text_of(row, "unit"), "cycles") == 0;
    return json_pack("{ss ss ss ss si si si sO so so ss so*}", "name", name, "run_name", name,
                     "label", label, "run_type", "iteration", "repetitions", 1, "repetition_index",
                     0, "threads", 1, "iterations", json_object_get(figure, "count"), "real_time",
                     json_figure(time), "cpu_time", json_figure(time), "time_unit", "ns", "cycles",
                     counted ? json_figure(cost) : NULL);
}

/* compare.py pairs two files' benchmarks by name, so flags are in a name only if they must be. */
static bool has_several_builds_of_a_pool(const json_t *results)
{
    g_autoptr(json_t) flags_by_pool = json_object();
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *row = json_array_get(results, i);
        const json_t *earlier = json_object_get(flags_by_pool, json_text_of(row, "pool"));
        if (earlier != NULL && !json_equal(earlier, json_member(row, "cflags")))
            return true;
        json_object_set(flags_by_pool, json_text_of(row, "pool"), json_object_get(row, "cflags"));
    }
    return false;
}

bool export_google_benchmark(const json_t *document, const char *path, GError **error)
{
    static const char *const operations[] = {"frame", "spawn", "move", "free", "hit"};
    const json_t *results = json_object_get(document, "results");
    json_t *benchmarks = json_array();
    bool names_flags = has_several_builds_of_a_pool(results);
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *row = json_array_get(results, i);
        const json_t *machine = json_object_get(json_member(document, "context.machines"),
                                                json_text_of(row, "machine"));
        for (size_t j = 0; j < G_N_ELEMENTS(operations); j++) {
            if (figure_is_firm(json_member(row, operations[j])))
                json_array_append_new(
                    benchmarks, benchmark_json(row, operations[j],
                                               json_number_of(machine, "clock_hz"), names_flags));
        }
    }
    g_autoptr(json_t) exported = json_pack("{s{ss ss} so}", "context", "executable", "bulletbench",
                                           "library_version", VERSION, "benchmarks", benchmarks);
    return json_write(exported, path, error);
}
