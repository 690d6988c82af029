/* A comparison in words and verdicts. docs/results.md describes the file. */
#include <math.h>

#include "bench/results/comparison.h"
#include "bench/results/figures.h"

static json_t *verdict_json(const char *text, bool is_gain, bool is_loss)
{
    return json_pack("{ss ss}", "text", text, "verdict",
                     is_gain   ? "gain"
                     : is_loss ? "loss"
                               : "neither");
}

static json_t *change_verdict(const Change *change)
{
    double size = fabs(change->percent);
    g_autofree char *amount = isinf(size)  ? g_strdup("far")
                              : size < 0.1 ? g_strdup("under 0.1%")
                                           : g_strdup_printf("%.1f%%", size);
    g_autofree char *text = g_strjoin(" ", amount, change->percent > 0 ? "more" : "less", NULL);
    return verdict_json(text, change->is_gain, change->is_worse);
}

/* A pool gains nothing by leaving work to the display code. Files of 0.1.0 have no handover. */
static Change cost_change(const json_t *old, const json_t *new)
{
    if (row_is_timed(new) || !both_have_number(old, new, "shares.handover"))
        return change_of_mean(old, new, "frame");
    return change_of(json_number_of(old, "frame.mean") + json_number_of(old, "shares.handover"),
                     json_number_of(new, "frame.mean") + json_number_of(new, "shares.handover"));
}

static json_t *cost_verdict(const json_t *old, const json_t *new, bool is_same_work)
{
    if (old == NULL)
        return verdict_json("no count in common", false, false);
    Change change = cost_change(old, new);
    if (change.percent == 0)
        return verdict_json(change.old_value == change.new_value ? "no change"
                                                                 : "no clear difference",
                            false, false);
    change.is_gain &= is_same_work;
    json_t *verdict = change_verdict(&change);
    if (!is_same_work)
        json_object_set_new(verdict, "text",
                            json_sprintf("%s, on other work", json_text_of(verdict, "text")));
    return verdict;
}

/* "160" and "100+" do not disagree, so there is an arrow only where the point has moved. */
static json_t *slowdown_verdict(const StoredSeries *series, bool is_same_setting)
{
    const json_t *old = series->partner->summary, *new = series->summary;
    const char *before = json_text_of(old, "slowdown.text"),
               *after = json_text_of(new, "slowdown.text");
    Change change =
        json_is_number(json_member(new, "slowdown.late_frames"))
            ? change_of(json_number_of(stored_series_last_row(series->partner), "late_frames"),
                        json_number_of(stored_series_last_row(series), "late_frames"))
            : series_slowdown_change(series);
    g_autofree char *text =
        change.is_gain || change.is_worse ? g_strjoin(" → ", before, after, NULL) : g_strdup(after);
    return verdict_json(text, change.is_gain && is_same_setting, change.is_worse);
}

static char *hidden_text(double share, double longest)
{
    return g_strdup_printf("%s, %.0f frame%s", share_text(share), longest, longest == 1 ? "" : "s");
}

/* NULL unless both rows have the figure, and one of them hides something. */
static json_t *hidden_verdict(const json_t *old, const json_t *new, bool is_same_setting)
{
    double before = json_number_of(old, "hidden.share"),
           after = json_number_of(new, "hidden.share");
    if (!both_have_number(old, new, "hidden.share") || before + after == 0)
        return NULL;
    double longest_before = json_number_of(old, "hidden.longest"),
           longest = json_number_of(new, "hidden.longest");
    bool is_worse = after > before || longest > longest_before;
    bool is_better = !is_worse && (after < before || longest < longest_before);
    g_autofree char *was = hidden_text(before, longest_before), *now = hidden_text(after, longest);
    g_autofree char *text =
        is_worse || is_better ? g_strjoin(" → ", was, now, NULL) : g_strdup(now);
    return verdict_json(text, is_better && is_same_setting, is_worse);
}

static json_t *per_bullet_json(const json_t *row, double cost)
{
    double live = json_number_of(row, json_member(row, "live") != NULL ? "live.mean" : "bullets");
    return json_figure(cost / (live > 0 ? live : 1));
}

/* The two are set side by side at the largest count that both have. */
static json_t *series_json(const Comparison *comparison, const StoredSeries *series)
{
    const json_t *old = NULL, *new = NULL;
    for (guint i = series->rows->len; i > 0 && old == NULL; i--) {
        new = series->rows->pdata[i - 1];
        old = stored_series_row(series->partner, json_number_of(new, "bullets"));
    }
    // clang-format off
    return json_pack("{so so sO* so* so* so so* so}",
        "old", series_identity_of(stored_series_last_row(series->partner)),
        "new", series_identity_of(new),
        "bullets", json_member(old, "bullets"),
        "before", old != NULL ? per_bullet_json(old, cost_change(old, new).old_value) : NULL,
        "after", old != NULL ? per_bullet_json(new, cost_change(old, new).new_value) : NULL,
        "cost", cost_verdict(old, new, comparison_is_of_same_work(comparison, series)),
        "hidden", hidden_verdict(old, new, comparison_is_of_same_setting(comparison, series)),
        "slowdown", slowdown_verdict(series, comparison_is_of_same_setting(comparison, series)));
    // clang-format on
}

static json_t *change_json(const Change *change, double limit)
{
    // clang-format off
    json_t *json = json_pack("{ss ss so* so so ss sb}",
        "of", change->of,
        "figure", change->figure,
        "bullets", change->bullets >= 0 ? json_integer(change->bullets) : NULL,
        "old", json_figure(change->old_value),
        "new", json_figure(change->new_value),
        "unit", change->unit,
        "over_limit", change->worse_by > limit);
    // clang-format on
    json_object_update_new(json, change_verdict(change));
    return json;
}

static json_t *texts_json(const GPtrArray *texts)
{
    json_t *list = json_array();
    for (guint i = 0; i < texts->len; i++)
        json_array_append_new(list, json_string(texts->pdata[i]));
    return list;
}

json_t *comparison_to_json(const Comparison *comparison, double limit)
{
    json_t *series = json_array(), *changes = json_array();
    for (guint i = 0; i < comparison->new_series->len; i++) {
        const StoredSeries *one = comparison->new_series->pdata[i];
        if (one->partner != NULL)
            json_array_append_new(series, series_json(comparison, one));
    }
    for (guint i = 0; i < comparison->changes->len; i++)
        json_array_append_new(changes,
                              change_json(&g_array_index(comparison->changes, Change, i), limit));
    return json_pack("{so so so so so}", "differences", texts_json(comparison->differences),
                     "vanished", texts_json(comparison->vanished), "other_work",
                     texts_json(comparison->other_work), "series", series, "changes", changes);
}
