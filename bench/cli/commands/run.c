#include <stdio.h>

#include "bench/cli/commands/command.h"
#include "bench/measure/runner.h"
#include "bench/player/cost.h"
#include "bench/results/exports.h"
#include "bench/results/ranked_table.h"
#include "support/files.h"
#include "targets/program/display/display_run.h"

enum { JSON, CSV, FRAMES, GOOGLE_BENCHMARK, OUTPUT_COUNT };

static char *paths[OUTPUT_COUNT];
static bool (*const writers[OUTPUT_COUNT])(const json_t *, const char *, GError **) = {
    json_write, export_csv, export_frames_csv, export_google_benchmark};

static gboolean search, grow, brief, with_player;
static char *load_limit_text, *earlier_path;

static const GOptionEntry entries[] = {
    {"slowdown", 0, 0, G_OPTION_ARG_NONE, &search,
     "With --bullets: still find the exact slowdown point, up to the pool's capacity", NULL},
    {"grow", 0, 0, G_OPTION_ARG_NONE, &grow,
     "If a pool keeps up when full, find its slowdown point in a larger build", NULL},
    {"limit-load", 0, 0, G_OPTION_ARG_FILENAME, &load_limit_text,
     "Exit 3 if a frame takes more than this share of a refresh, or a spawn is refused", "N%"},
    {"player", 0, 0, G_OPTION_ARG_NONE, &with_player, "Also measure the player's move", NULL},
    {"json", 0, 0, G_OPTION_ARG_FILENAME, &paths[JSON],
     "Write the result file; - is standard output", "FILE"},
    {"csv", 0, 0, G_OPTION_ARG_FILENAME, &paths[CSV], "Write the results as CSV", "FILE"},
    {"frames", 0, 0, G_OPTION_ARG_FILENAME, &paths[FRAMES], "Write the cost of each frame as CSV",
     "FILE"},
    {"google-benchmark", 0, 0, G_OPTION_ARG_FILENAME, &paths[GOOGLE_BENCHMARK],
     "Write Google Benchmark's JSON", "FILE"},
    {"brief", 0, 0, G_OPTION_ARG_NONE, &brief, "Keep the result file small: no timelines or tracks",
     NULL},
    {"merge", 0, 0, G_OPTION_ARG_FILENAME, &earlier_path,
     "Also put this earlier run's results in the files written", "FILE"},
    {0},
};

static bool check_outputs(bool *to_stdout, GError **error)
{
    if (!outputs_check(paths, OUTPUT_COUNT, to_stdout, error))
        return false;
    return !(brief && paths[FRAMES] != NULL) ||
           fail(error, "--brief leaves out what --frames writes");
}

static bool has_outputs(void)
{
    bool has_one = false;
    for (size_t i = 0; i < OUTPUT_COUNT; i++)
        has_one |= paths[i] != NULL;
    return has_one;
}

static bool write_outputs(json_t *document, const json_t *earlier, bool quietly, GError **error)
{
    if (earlier != NULL && !results_merge(document, earlier, earlier_path, error))
        return false;
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        if (paths[i] != NULL && !writers[i](document, paths[i], error))
            return false;
        if (paths[i] != NULL && !quietly)
            printf("wrote %s\n", paths[i]);
    }
    return true;
}

/* A pool that refused spawns did less than it was asked to, so its load proves nothing. */
static ExitCode check_loads(const GPtrArray *series, double limit)
{
    ExitCode code = EXIT_FINE;
    for (guint i = 0; i < series->len; i++) {
        const Series *one = series->pdata[i];
        const Row *row = series_last_row(one);
        double load = series_worst_load(one);
        if (load <= limit && row->refused == 0)
            continue;
        g_autofree char *label = subject_label(one->subject);
        fprintf(stderr, "OVER THE LIMIT of %g%%: %s in %s ", 100 * limit, label,
                one->scenario->name);
        if (load > limit)
            fprintf(stderr, "takes %.2f%% of a frame with %d bullets\n", 100 * load, row->bullets);
        else
            fprintf(stderr, "refused %d spawns, so its load is not known\n", row->refused);
        code = EXIT_OVER_LIMIT;
    }
    return code;
}

static ExitCode report_failures(const GPtrArray *series)
{
    ExitCode code = EXIT_FINE;
    bool has_model = false;
    fflush(stdout);
    for (guint i = 0; i < series->len; i++) {
        const Series *one = series->pdata[i];
        if (one->failure == NULL)
            continue;
        g_autofree char *label = subject_label(one->subject);
        fprintf(stderr, "FAILED %s in %s: %s\n", label, one->scenario->name, one->failure->message);
        code = EXIT_WRONG;
        has_model |= !one->subject->build.has_own_motion && !display_run_is_blamed(one->failure);
    }
    if (has_model)
        fputs("A pool that fails gets no figures. \"bulletbench verify\" cuts a failure down to a "
              "few calls.\nIf its bullets are meant to move by rules of their own, the comment "
              "\"pool-motion: own\" measures it unchecked.\n",
              stderr);
    return code;
}

static CountPolicy count_policy(const Options *options)
{
    return grow                                   ? COUNTS_PAST_FULL
           : search || options->bullets->len == 0 ? COUNTS_TO_SLOWDOWN
                                                  : COUNTS_LISTED;
}

static ExitCode run(const Options *options, GError **error)
{
    bool to_stdout = false;
    double load_limit = 0;
    if (!check_outputs(&to_stdout, error) ||
        (load_limit_text != NULL && !parse_load_limit(load_limit_text, &load_limit, error)))
        return EXIT_BAD_INPUT;
    g_autoptr(json_t) earlier = earlier_path != NULL ? results_read(earlier_path, error) : NULL;
    g_autoptr(Plan) plan = *error == NULL ? plan_new(options, PLAN_TO_MEASURE, error) : NULL;
    g_autoptr(GPtrArray) series =
        plan != NULL ? measure_plan(plan, options, count_policy(options), error) : NULL;
    g_autoptr(json_t) player = series != NULL && with_player ? player_costs(options, error) : NULL;
    if (series == NULL || (with_player && player == NULL))
        return EXIT_BAD_INPUT;
    g_autofree char *skips = plan_describe_skips(plan);
    if (!to_stdout)
        print_rankings(series, options);
    if (!to_stdout && with_player)
        print_player_costs(player);
    g_autofree char *notes = plan_describe_games(plan);
    fprintf(to_stdout ? stderr : stdout, "%s%s", skips, notes);
    ExitCode code = report_failures(series);
    if (has_outputs()) {
        g_autoptr(json_t) document =
            results_to_json(plan, series, options, brief ? RESULTS_BRIEF : RESULTS_FULL);
        if (player != NULL)
            json_object_set(document, "player", player);
        if (!write_outputs(document, earlier, to_stdout, error))
            return EXIT_BAD_INPUT;
    }
    fflush(stdout);
    return code == EXIT_FINE && load_limit_text != NULL ? check_loads(series, load_limit) : code;
}

const Command run_command = {
    .name = "run",
    .summary = "Measure pools, and rank them",
    .details = "By default it measures every built-in pool on the x68000, in the scenario steady,\n"
               "from 0 bullets up to a full pool. \"bulletbench list\" has the names.\n"
               "docs/measuring.md explains the figures, and docs/results.md the files.\n\n",
    .example = "run --machine msx --pool my_pool.c --pool tuned --bullets 64 --json mine.json",
    .shared = OPTIONS_ALL,
    .entries = entries,
    .takes_own_motion = true,
    .run = run,
};
