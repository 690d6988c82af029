#include "bench/results/result_file.h"

#include "bench/results/figures.h"
#include "bench/results/tracks.h"
#include "bench/results/work.h"
#include "targets/toolchains/toolchain.h"

static json_t *figure_if(bool is_wanted, double value)
{
    return is_wanted ? json_figure(value) : NULL;
}

static json_t *display_json(const DisplayStep *step)
{
    // clang-format off
    return json_pack("{si so so so* so* so*}",
        "up_to", step->up_to,
        "base", json_figure(step->base),
        "per_sprite", json_figure(step->per_sprite),
        "submit", figure_if(step->submit > 0, step->submit),
        "convert", figure_if(step->convert > 0, step->convert),
        "most", figure_if(step->most > 0, step->most));
    // clang-format on
}

static json_t *scene_json(const Machine *machine)
{
    SpriteScene scene;
    return machine_sprite_scene(machine, &scene)
               ? json_pack("{si si si}", "shown", scene.limits.per_screen, "per_line",
                           scene.limits.per_line, "size", scene.side)
               : NULL;
}

static json_t *machine_json(const Machine *machine)
{
    json_t *display = json_array(), *interrupt = json_array();
    for (int i = 0; i < machine->display_steps; i++)
        json_array_append_new(display, display_json(&machine->display[i]));
    for (int i = 0; i < machine->interrupt.count; i++)
        json_array_append_new(interrupt, json_integer(machine->interrupt.cycles[i]));
    // clang-format off
    return json_pack("{ss ss so so so so si si si si si so* so ss* so so ss}",
        "title", machine->title,
        "cpu", machine->cpu->name,
        "clock_hz", json_figure(machine->clock_hz),
        "refresh_hz", json_figure(machine->refresh_hz),
        "cycles_per_frame", json_figure(machine_cycles_per_frame(machine)),
        "memory_overhead", json_figure(machine->memory_overhead),
        "m1_wait", machine->m1_wait,
        "field_max_x", machine->field_max_x,
        "field_max_y", machine->field_max_y,
        "ram_bytes", !machine_is_host(machine) ? machine->ram_bytes : 0,
        "sprite_limit", machine->sprite_limit,
        "sprites", scene_json(machine),
        "reserve_cycles", json_figure(machine_reserve_cycles(machine)),
        "display_code", machine->display_code.name,
        "display", display,
        "interrupt", interrupt,
        "note", machine->note);
    // clang-format on
}

/* Of the bullets that it fires under fixed rules, so that rewording the file changes nothing. */
static char *scenario_hash(const Scenario *scenario)
{
    const Rules rules = {16, .capacity = CAPACITY_LIMIT, .field_max_x = 319, .field_max_y = 223};
    g_autoptr(Script) script =
        script_from_scenario(scenario, &rules, &(ScriptOptions){DEFAULT_CAPACITY, .seed = 1}, NULL);
    return script != NULL ? script_digest(script) : NULL;
}

static json_t *scenarios_json(const Options *options)
{
    json_t *scenarios = json_object();
    for (guint i = 0; i < options->scenarios->len; i++) {
        const Scenario *scenario = options->scenarios->pdata[i];
        g_autofree char *hash = scenario_hash(scenario);
        json_object_set_new(
            scenarios, scenario->name,
            json_pack("{so ss*}", "summary", json_text(scenario->summary), "hash", hash));
    }
    return scenarios;
}

/* NULL unless a game file names one. */
static const char *own_compiler(const Subject *subject)
{
    const GameFile *game = subject->build.game_file;
    return game != NULL && game->code.compiler != NULL
               ? toolchain_version(subject->image->image->toolchain, NULL)
               : NULL;
}

/* NULL unless it is a game's own code. */
static json_t *game_notes_json(const Subject *subject)
{
    if (subject->image->game == NULL)
        return NULL;
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    game_add_notes(subject->image->game, notes);
    json_t *list = json_array();
    for (guint i = 0; i < notes->len; i++)
        json_array_append_new(list, json_text(notes->pdata[i]));
    return list;
}

static json_t *context_json(const Plan *plan, const Options *options)
{
    json_t *compilers = json_object(), *machines = json_object(), *pools = json_object();
    for (guint i = 0; i < plan->subjects->len; i++) {
        const Subject *subject = plan->subjects->pdata[i];
        const Machine *machine = subject->machine;
        json_object_set_new(
            compilers, machine->cpu->name,
            json_string(toolchain_version(subject->build.settings.toolchain, NULL)));
        json_object_set_new(machines, machine->name, machine_json(machine));
        const char *summary = g_array_index(subject->pool->files, PoolFile, 0).summary;
        json_object_set_new(
            pools, subject->pool->name,
            json_pack("{so ss* so*}", "summary", json_text(summary != NULL ? summary : ""),
                      "compiler", own_compiler(subject), "game_notes", game_notes_json(subject)));
    }
    return json_pack("{ss ss so so so so sI}", "version", VERSION, "free_method", "paired",
                     "compilers", compilers, "machines", machines, "scenarios",
                     scenarios_json(options), "pools", pools, "seed", (json_int_t)options->seed);
}

static json_t *identity_json(const Series *series)
{
    const Subject *subject = series->subject;
    return json_pack("{ss ss ss ss ss si}", "machine", subject->machine->name, "pool",
                     subject->pool->name, "scenario", series->scenario->name, "format",
                     subject->format, "cflags", subject->cflags, "capacity",
                     subject->rules.capacity);
}

static json_t *figure_json(const Figure *figure)
{
    // clang-format off
    return json_pack("{so so so sI so* so*}",
        "mean", json_figure(figure->mean),
        "p99", json_figure(figure->p99),
        "max", json_figure(figure->max),
        "count", (json_int_t)figure->count,
        "low", figure_if(figure->has_interval, figure->low),
        "high", figure_if(figure->has_interval, figure->high));
    // clang-format on
}

/* A minute of play, and the host's stream, go on far past the scenario's own frames. Only as many
 * as those are kept, from the start or around the first late one. */
static json_t *timeline_json(const Series *series, const Row *row)
{
    json_t *cost = json_array(), *load = json_array(), *sprites = json_array(),
           *late = json_array();
    const Frame *frames = (const Frame *)row->frames->data;
    int total = (int)row->frames->len, first = 0;
    int count = series->scenario->frames > 0 ? MIN(series->scenario->frames, total) : total;
    while (row->late_frames > 0 && frames[first].load <= 1)
        first++;
    first = CLAMP(first - count / 2, 0, total - count);
    for (int i = first; i < first + count; i++) {
        json_array_append_new(cost, json_figure(frames[i].cost));
        json_array_append_new(load, json_figure(frames[i].load));
        json_array_append_new(sprites, json_integer(frames[i].sprites));
        if (frames[i].load > 1)
            json_array_append_new(late, json_integer(row->first_frame + i));
    }
    return json_pack("{si so so so so}", "first_frame", row->first_frame + first, "cost", cost,
                     "load", load, "sprites", sprites, "late", late);
}

static json_t *play_json(const WholePlay *play)
{
    return play != NULL ? json_pack("{so si}", "worst_load", json_figure(play->worst_load),
                                    "late_frames", play->late_frames)
                        : json_null();
}

static json_t *hidden_json(Hidden hidden)
{
    return hidden.is_known ? json_pack("{so si so}", "share", json_figure(hidden.share), "longest",
                                       hidden.longest, "unseen", json_figure(hidden.unseen))
                           : json_null();
}

static json_t *row_json(const Series *series, const Row *row)
{
    json_t *json = identity_json(series);
    /* "live" and "refused" are filled in last. They are named here to keep their place. */
    // clang-format off
    json_object_update_new(json, json_pack(
        "{si so* s{} sn ss sb so so so so so}",
        "bullets", row->bullets,
        "asked", figure_if(scenario_scales(series->scenario) && row->asked != row->bullets, row->asked),
        "live", "refused",
        "unit", series->subject->machine->cpu->unit,
        "verified", !series->subject->build.has_own_motion, /* one that fails has no rows */
        "spawn", figure_json(&row->spawn),
        "move", figure_json(&row->move),
        "free", figure_json(&row->free),
        "hit", figure_json(&row->hit),
        "frame", figure_json(&row->frame)));
    // clang-format on
    row_figures_write(row, json);
    if (!row->hidden.is_known)
        json_object_set_new(json, "hidden", json_null());
    json_object_set_new(json, "play", play_json(series_whole_play(series, row)));
    return json;
}

static void add_rows(json_t *results, const Series *series, const Options *options,
                     ResultDetail detail)
{
    for (guint i = 0; i < series->rows->len; i++) {
        const Row *row = series->rows->pdata[i];
        json_t *json = row_json(series, row);
        if (detail == RESULTS_FULL && row->frames != NULL)
            json_object_set_new(json, "timeline", timeline_json(series, row));
        if (detail == RESULTS_FULL && row == series_last_row(series) &&
            !machine_is_host(series->subject->machine) && !series->subject->build.has_own_motion)
            tracks_write(series, options->seed, json);
        json_array_append_new(results, json);
    }
}

static json_t *count_or_null(int count)
{
    return count >= 0 ? json_integer(count) : json_null();
}

static json_t *slowdown_json(const Series *series, ResultDetail detail)
{
    const Finding *finding = &series->finding;
    g_autofree char *text = series_slowdown_text(series);
    bool has_timeline = detail == RESULTS_FULL && finding->late_row != NULL;
    const WholePlay *late = finding->late_row != NULL && finding->capacity == 0
                                ? series_whole_play(series, finding->late_row)
                                : NULL;
    // clang-format off
    return json_pack("{ss so so so so* so* so* so* so* so*}",
        "text", text,
        "safe", count_or_null(finding->point.safe),
        "late", count_or_null(finding->point.late),
        "hidden", hidden_json(finding->hidden),
        "safe_load", figure_if(finding->safe_load > 0, finding->safe_load),
        "late_load", late != NULL ? json_figure(late->worst_load) : NULL,
        "seconds", figure_if(series_plays_minutes(series), PLAY_SECONDS),
        "capacity", figure_if(finding->capacity > 0, finding->capacity),
        "late_frames",
            figure_if(!scenario_scales(series->scenario), series_last_row(series)->late_frames),
        "timeline", has_timeline ? timeline_json(series, finding->late_row) : NULL);
    // clang-format on
}

static json_t *summary_json(const Ranking *ranking, guint place, ResultDetail detail)
{
    const Series *series = ranking->series->pdata[place];
    const Row *row = series_last_row(series);
    bool compared = ranking->baseline != NULL;
    json_t *json = identity_json(series);
    // clang-format off
    json_object_update_new(json, json_pack("{si so so so so* ss* ss* sb so}",
        "bullets", row->bullets,
        "per_bullet", json_figure(row_per_bullet(row)),
        "worst_spawn", json_figure(row->spawn.max),
        "worst_load", json_figure(series_worst_load(series)),
        "speedup", compared ? json_figure(ranking_speedup(ranking, series)) : NULL,
        "baseline", compared ? ranking->baseline->subject->pool->name : NULL,
        "baseline_cflags", compared ? ranking->baseline->subject->cflags : NULL,
        "tied_with_next", ranking_is_tied(ranking, place),
        "slowdown", slowdown_json(series, detail)));
    // clang-format on
    if (series->subject->build.game_file != NULL) {
        json_t *work = json_object();
        work_add_game(work, series->subject->build.game_file, EVENT_HIT);
        json_object_set_new(json, "work", work);
    }
    return json;
}

/* A message's path to a file depends on the working folder, and has no place in a shared result. */
static json_t *reason_json(const char *reason)
{
    g_autoptr(GRegex) folders = g_regex_new("(?<=\\w \\().*?/(?=[^/]*?:\\d+\\))",
                                            G_REGEX_RAW | G_REGEX_NEWLINE_LF, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(folders, reason, -1, 0, "", 0, NULL);
    return json_text(plain);
}

json_t *results_to_json(const Plan *plan, const GPtrArray *series, const Options *options,
                        ResultDetail detail)
{
    json_t *results = json_array(), *summary = json_array(), *skipped = json_array(),
           *failures = json_array();
    for (guint i = 0; i < series->len; i++) {
        const Series *one = series->pdata[i];
        add_rows(results, one, options, detail);
        if (one->failure != NULL) {
            json_t *failure = identity_json(one);
            json_object_set_new(failure, "reason", reason_json(one->failure->message));
            json_array_append_new(failures, failure);
        }
    }
    g_autoptr(GArray) rankings = rank_series(series);
    for (guint i = 0; i < rankings->len; i++) {
        const Ranking *ranking = &g_array_index(rankings, Ranking, i);
        for (guint place = 0; place < ranking->series->len; place++)
            json_array_append_new(summary, summary_json(ranking, place, detail));
    }
    for (guint i = 0; i < plan->skips->len; i++) {
        const Skip *skip = &g_array_index(plan->skips, Skip, i);
        json_array_append_new(skipped, json_pack("{ss ss ss so}", "machine", skip->machine->name,
                                                 "pool", skip->pool->name, "format", skip->format,
                                                 "reason", json_text(skip->reason)));
    }
    return json_pack("{si so so so so so}", "schema", RESULT_SCHEMA, "context",
                     context_json(plan, options), "results", results, "summary", summary, "skipped",
                     skipped, "failures", failures);
}

json_t *results_empty_json(const Machine *machine)
{
    return json_pack("{si s{ss s{so}} s[] s[] s[] s[]}", "schema", RESULT_SCHEMA, "context",
                     "version", VERSION, "machines", machine->name, machine_json(machine),
                     "results", "summary", "skipped", "failures");
}
