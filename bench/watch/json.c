/* The result file's member `watch`. The file has no rows, and what is not known is null.
 *
 * answer, notes        The opening lines, and the printed notes.
 * game, machine, seconds, emulator, work
 *                      What was played. The emulator has name, version, model and clock_hz.
 * cycles_per_refresh, pace, budget
 *                      The refresh's length, the usual pace, and the cycles of a load of 100%.
 * main_loops, waits    Each one's address and text; a wait's kind and share of the time.
 * frames               Each one's time, refreshes, cycles of work, load, live and late.
 * left_out             Each gap's time, seconds and why.
 * late_frames, lost_refreshes, load, worst
 *                      The two counts, the mean and max load, and the worst frame's time and live.
 * cause                If a frame was late: kind, which is "bullets" or "other", and function. If
 *                      settled is false, "other" means only that the bullets were not shown to be.
 * slowdown             safe, late and text, as in a summary; seen, if the cause is the bullets;
 *                      extrapolated; mostly_late.
 * counted              What live counts: "bullets" or "sprites".
 * hidden               The share of sprites left out in whole or part, the frames with any, the
 *                      most at once and its time, and the longest run of frames with one unseen.
 * timers               Each one's name, runs, least, mean and most cycles, and the most's time.
 * per_bullet, fit      The cost; its line's base, r_squared, margin, and counts from and to.
 * functions            name, address, interrupt; and cycles, inclusive and calls a frame, each also
 *                      with late_ and worst_ before it.
 * lines                The dearest: file, line, function, interrupt and the three cycles.
 * traced               For ordinary, late and worst: the frames, and their mean main, interrupts,
 *                      waiting and length.
 * screenshot           A PNG file, in base64.
 */
#include <math.h>

#include "bench/results/result_file.h"
#include "bench/results/work.h"
#include "bench/watch/answer.h"

enum { LINES_KEPT = 200 };

static json_t *figure_or_null(bool is_known, double value)
{
    return is_known ? json_figure(value) : json_null();
}

static json_t *seconds_json(const Watch *watch, int64_t time)
{
    return json_figure(round(order_seconds(watch->order, time) * 1e3) / 1e3);
}

static json_t *frames_json(const Watch *watch)
{
    json_t *list = json_array();
    for (guint i = 0; i < watch->frames->len; i++) {
        const GameFrame *frame = &g_array_index(watch->frames, GameFrame, i);
        // clang-format off
        json_array_append_new(list, json_pack("{so so so so so sb}",
            "time", seconds_json(watch, frame->start),
            "refreshes", json_figure(round(frame_refreshes(frame) * 100) / 100),
            "cycles", figure_or_null(watch->has_load || frame->pace == 0, (double)frame->busy),
            "load", figure_or_null(watch->has_load, frame_load(frame)),
            "live", figure_or_null(frame->live >= 0, frame->live),
            "late", frame->is_late));
        // clang-format on
    }
    return list;
}

static json_t *left_out_json(const Watch *watch)
{
    json_t *list = json_array();
    for (guint i = 0; i < watch->left_out->len; i++) {
        const LeftOut *gap = &g_array_index(watch->left_out, LeftOut, i);
        json_array_append_new(list, json_pack("{so so ss}", "time", seconds_json(watch, gap->start),
                                              "seconds", seconds_json(watch, gap->end - gap->start),
                                              "why", left_out_name(gap->reason)));
    }
    return list;
}

static json_t *place_json(const Watch *watch, uint32_t address)
{
    g_autofree char *text = order_describe_code(watch->order, address);
    return json_pack("{sI so}", "address", (json_int_t)address, "text", json_text(text));
}

static json_t *main_loops_json(const Watch *watch)
{
    json_t *list = json_array();
    for (guint i = 0; i < watch->main_loops->len; i++)
        json_array_append_new(list,
                              place_json(watch, g_array_index(watch->main_loops, uint32_t, i)));
    return list;
}

static json_t *waits_json(const Watch *watch)
{
    static const char *const ways[][2] = {
        {"halt", "halts until an interrupt"},
        {"flag", "polls a flag that an interrupt sets"},
        {"video", "polls the video chip"},
        {"forever", "loops for ever, and works in its interrupt"},
        {"named", "waits, as --idle says"},
    };
    json_t *list = json_array();
    for (guint i = 0; i < watch->waits->len; i++) {
        const WaitSummary *wait = &g_array_index(watch->waits, WaitSummary, i);
        const char *way = "waits";
        for (size_t j = 0; j < G_N_ELEMENTS(ways); j++)
            way = strcmp(ways[j][0], wait->kind) == 0 ? ways[j][1] : way;
        json_t *json = place_json(watch, wait->address);
        json_object_update_new(
            json, json_pack("{ss so so}", "kind", wait->kind, "text",
                            json_sprintf("at %s it %s", json_text_of(json, "text"), way), "share",
                            json_figure((double)wait->cycles / (double)watch->end)));
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *slowdown_json(const Bullets *bullets)
{
    if (bullets->most <= 0)
        return json_null();
    Slowdown point = bullets->point;
    bool is_seen = bullets->cause == CAUSE_BULLETS;
    g_autofree char *text = MAX(point.safe, point.late) >= 0 ? slowdown_text(point) : NULL;
    return json_pack("{ss? so so sb sb so}", "text", text, "safe",
                     figure_or_null(point.safe >= 0, point.safe), "late",
                     figure_or_null(point.late >= 0, point.late), "seen", is_seen, "extrapolated",
                     bullets->is_extrapolated, "mostly_late",
                     figure_or_null(is_seen && bullets->mostly_late >= 0, bullets->mostly_late));
}

static json_t *hidden_json(const Watch *watch)
{
    const HiddenSprites *hidden = &watch->totals.hidden;
    if (hidden->sprites == 0)
        return json_null();
    return json_pack("{so si si si so}", "share",
                     json_figure((double)hidden->left_out / (double)hidden->sprites), "longest",
                     hidden->longest, "frames", hidden->frames, "most", hidden->most, "time",
                     hidden->most > 0 ? seconds_json(watch, hidden->most_at) : json_null());
}

static json_t *timers_json(const Watch *watch)
{
    json_t *list = json_array();
    for (guint i = 0; i < watch->inspection->timers->len; i++) {
        const Timer *timer = &g_array_index(watch->inspection->timers, Timer, i);
        bool has_run = timer->runs > 0;
        // clang-format off
        json_array_append_new(list, json_pack("{so sI so so so so}",
            "name", json_text(watch->order->settings->values[SETTING_TIMER][i]),
            "runs", (json_int_t)timer->runs,
            "least", figure_or_null(has_run, (double)timer->least),
            "mean", figure_or_null(has_run, (double)timer->total / (double)MAX(timer->runs, 1)),
            "most", figure_or_null(has_run, (double)timer->most),
            "time", has_run ? seconds_json(watch, timer->most_at) : json_null()));
        // clang-format on
    }
    return list;
}

static json_t *cause_json(const Watch *watch)
{
    Cause cause = watch->totals.bullets.cause;
    const Cost *culprit = blame_culprit(watch->tracing->functions, GROUP_LATE);
    if (cause == CAUSE_NONE)
        return json_null();
    return json_pack("{ss so sb}", "kind", cause == CAUSE_BULLETS ? "bullets" : "other", "function",
                     culprit != NULL ? json_text(culprit->name) : json_null(), "settled",
                     cause_is_settled(cause));
}

static json_t *fit_json(const Bullets *bullets)
{
    if (!bullets->has_line)
        return json_null();
    return json_pack("{so so so si si}", "margin", json_figure(bullets->margin), "base",
                     json_figure(bullets->base), "r_squared", json_figure(bullets->r_squared),
                     "from", bullets->fitted_fewest, "to", bullets->fitted_most);
}

static void set_figures(json_t *json, const char *name, const double *figures)
{
    static const char *const prefixes[GROUPS_SHOWN] = {"", "late_", "worst_"};
    for (int group = 0; group < GROUPS_SHOWN; group++) {
        g_autofree char *key = g_strconcat(prefixes[group], name, NULL);
        json_object_set_new(json, key, json_figure(figures[group]));
    }
}

static json_t *functions_json(const GPtrArray *costs)
{
    json_t *list = json_array();
    for (guint i = 0; i < costs->len; i++) {
        const Cost *cost = costs->pdata[i];
        json_t *json =
            json_pack("{so so sb}", "name", json_text(cost->name), "address",
                      figure_or_null(!cost->function->has_no_entry, cost->function->entry),
                      "interrupt", cost->in_interrupt);
        set_figures(json, "cycles", cost->cycles);
        set_figures(json, "inclusive", cost->inclusive);
        set_figures(json, "calls", cost->calls);
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *lines_json(const Tracing *tracing)
{
    g_autoptr(GPtrArray) costs = blame_rows(tracing->profiles, true);
    json_t *list = json_array();
    for (guint i = 0; i < MIN(costs->len, LINES_KEPT); i++) {
        const Cost *cost = costs->pdata[i];
        g_autofree char *file = g_path_get_basename(cost->line->file);
        json_t *json =
            json_pack("{so si so sb}", "file", json_text(file), "line", cost->line->line,
                      "function", json_text(cost->name), "interrupt", cost->in_interrupt);
        set_figures(json, "cycles", cost->cycles);
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *mean_json(const GroupProfile *profiled, int64_t total)
{
    return json_figure(group_profile_per_frame(profiled, (double)total));
}

static json_t *traced_json(const GroupProfile *group)
{
    return json_pack("{si so so so so}", "frames", group->frames, "main",
                     mean_json(group, (int64_t)group->main->cycles), "interrupts",
                     mean_json(group, (int64_t)group->interrupts->cycles), "waiting",
                     mean_json(group, group->waiting), "length", mean_json(group, group->length));
}

static json_t *picture_json(GBytes *picture)
{
    if (picture == NULL)
        return json_null();
    g_autofree char *text =
        g_base64_encode(g_bytes_get_data(picture, NULL), g_bytes_get_size(picture));
    return json_string(text);
}

static void add_input(json_t *work, const Buttons *buttons)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < buttons->holds->len; i++) {
        const Hold *hold = &g_array_index(buttons->holds, Hold, i);
        g_string_append_printf(text, "%d %d %d %s\n", hold->first, hold->last, hold->every,
                               (const char *)buttons->names->pdata[hold->button]);
    }
    if (text->len > 0)
        work_add_digest(work, "input", text->str, text->len);
}

/* The settings that change what is played, or how it is judged. */
static json_t *work_json(const WatchOrder *order)
{
    static const char *const names[SETTING_COUNT] = {
        [SETTING_LIVE] = "live",           [SETTING_CAPACITY] = "capacity",
        [SETTING_STRIDE] = "stride",       [SETTING_IDLE] = "idle",
        [SETTING_MAIN_LOOP] = "main_loop", [SETTING_FPS] = "fps",
        [SETTING_SKIP] = "skip",           [SETTING_EMULATOR_OPTIONS] = "emulator_options",
        [SETTING_ARGUMENTS] = "arguments", [SETTING_SET] = "set",
        [SETTING_WHILE] = "while"};
    GStrv const *values = order->settings->values;
    json_t *work = json_object();
    for (int i = 0; i < SETTING_COUNT; i++) {
        for (char **text = values[i]; names[i] != NULL && text != NULL && *text != NULL; text++)
            work_add(work, names[i], *text);
    }
    for (char **path = values[SETTING_DRIVER]; path != NULL && *path != NULL; path++) {
        g_autofree char *name = g_path_get_basename(*path);
        work_add(work, "driver", name);
    }
    /* A saved state belongs to one build, so those of two builds are never alike. */
    if (values[SETTING_STATE] != NULL)
        work_add(work, "state", "saved");
    add_input(work, &order->buttons);
    return work;
}

json_t *watch_to_json(const Watch *watch)
{
    const PlaySetup *setup = &watch->order->setup;
    const Totals *totals = &watch->totals;
    const GameFrame *worst = watch->worst;
    GroupProfile *const *profiles = watch->tracing->profiles;
    g_autofree char *game = g_path_get_basename(setup->game);
    json_t *document = results_empty_json(watch->order->machine);
    // clang-format off
    json_object_set_new(document, "watch", json_pack(
        "{so so ss s{ss ss so si} so si si sI so so so si si so s{so so} s{so so} so so so"
        " ss? so so s{so so so} so so so so so}",
        "answer", answer_json(watch),
        "game", json_text(game),
        "machine", watch->order->machine->name,
        "emulator",
            "name", setup->emulation->emulator->name,
            "version", watch->version,
            "model", json_text(setup->model),
            "clock_hz", setup->emulation->clock_hz,
        "seconds", seconds_json(watch, watch->end),
        "cycles_per_refresh", worst->period,
        "pace", totals->pace,
        "budget", (json_int_t)worst->budget,
        "main_loops", main_loops_json(watch),
        "waits", waits_json(watch),
        "notes", notes_json(watch),
        "late_frames", (int)totals->late,
        "lost_refreshes", (int)totals->lost,
        "cause", cause_json(watch),
        "load",
            "mean", figure_or_null(watch->has_load, totals->mean_load),
            "max", figure_or_null(watch->has_load, frame_load(worst)),
        "worst",
            "time", seconds_json(watch, worst->start),
            "live", figure_or_null(worst->live >= 0, worst->live),
        "per_bullet", figure_or_null(totals->bullets.has_line, totals->bullets.per_bullet),
        "fit", fit_json(&totals->bullets),
        "slowdown", slowdown_json(&totals->bullets),
        "counted", watch->counts_sprites ? "sprites" : totals->bullets.most >= 0 ? "bullets" : NULL,
        "hidden", hidden_json(watch),
        "timers", timers_json(watch),
        "traced",
            "ordinary", traced_json(profiles[GROUP_ORDINARY]),
            "late", traced_json(profiles[GROUP_LATE]),
            "worst", traced_json(profiles[GROUP_WORST]),
        "functions", functions_json(watch->tracing->functions),
        "lines", lines_json(watch->tracing),
        "frames", frames_json(watch),
        "left_out", left_out_json(watch),
        "screenshot", picture_json(watch->tracing->picture)));
    // clang-format on
    json_object_set_new(json_object_get(document, "watch"), "work", work_json(watch->order));
    return document;
}
