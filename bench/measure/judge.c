#include "bench/measure/judge.h"

#include "bench/measure/hidden.h"
#include "bench/measure/judge_same_as.h"

enum { SPRITES_SHOWN = 3 };

static const char *const call_names[CALL_KINDS] = {
    "pool_init", "pool_spawn", "pool_move", "pool_hit", "pool_fire", "pool_graze", "pool_touch"};

static int compare_sprites(const void *first, const void *second)
{
    const SeenSprite *a = first, *b = second;
    return a->y != b->y ? a->y - b->y : a->x != b->x ? a->x - b->x : memcmp(a, b, sizeof *a);
}

/* Lists what `these` has and `those` has not. Both are sorted. */
static void append_difference(GString *text, const char *label, const SeenSprite *these, int count,
                              const SeenSprite *those, int other_count)
{
    int listed = 0;
    g_string_append_printf(text, "; %s", label);
    for (int i = 0, j = 0; i < count; i++) {
        while (j < other_count && compare_sprites(&those[j], &these[i]) < 0)
            j++;
        if (j < other_count && compare_sprites(&those[j], &these[i]) == 0)
            j++;
        else if (listed++ < SPRITES_SHOWN)
            g_string_append_printf(text, " (x %d, y %d, pattern 0x%X, attr 0x%X)", these[i].x,
                                   these[i].y, these[i].pattern, these[i].attr);
    }
    if (listed == 0)
        g_string_append(text, " nothing there");
    if (listed > SPRITES_SHOWN)
        g_string_append_printf(text, " and %d more", listed - SPRITES_SHOWN);
}

/* SDCC 4.2's signed shift loses just the bullets from pixel 128 up. */
static bool lost_only_high_pixels(const SeenSprite *expected, int count, const SeenSprite *got,
                                  int got_count)
{
    int low = 0;
    for (int i = 0; i < count; i++)
        low += expected[i].x <= INT8_MAX && expected[i].y <= INT8_MAX;
    for (int i = 0; i < got_count; i++) {
        if (got[i].x > INT8_MAX || got[i].y > INT8_MAX)
            return false;
    }
    return low < count && low == got_count;
}

/* A run keeps only each frame's digest, so the wrong frame is played again for its sprites. */
static void describe_sprites(GString *text, const Trial *trial, const Model *model)
{
    g_autoptr(Trial) again = trial_new(trial->pool, trial->script);
    g_autofree SeenSprite *got = g_new(SeenSprite, SPRITES_SEEN_MAX);
    g_autofree SeenSprite *expected = g_new(SeenSprite, model->live + 1);
    again->count = trial->done + 1;
    again->sprites = got;
    int count = trial->outcomes[trial->done].count;
    if (count == model->live)
        g_string_append(text, "queued a wrong sprite");
    else
        g_string_append_printf(text, "queued %d sprite%s, not %d", count, count == 1 ? "" : "s",
                               model->live);
    if (!trial_play(again, NULL))
        return;
    count = again->outcomes[trial->done].count;
    for (int i = 0; i < model->live; i++)
        expected[i] = model_sprite(model, &model->bullets[i]);
    qsort(expected, model->live, sizeof *expected, compare_sprites);
    qsort(got, count, sizeof *got, compare_sprites);
    append_difference(text, "expected", expected, model->live, got, count);
    append_difference(text, "got", got, count, expected, model->live);
    if (model->rules.byte_sprites && model->rules.fixed_shift == 8 &&
        !is_assembly(trial->pool->build.source) &&
        lost_only_high_pixels(expected, model->live, got, count))
        g_string_append(text, " (SDCC 4.2 makes pixels from 128 up negative in `int16_t x = "
                              "position >> 8`: use FIXED_TO_PIXEL)");
}

static void describe_breach(GString *text, const Outcome *got)
{
    static const char *const breaches[] = {
        [BREACH_QUEUE_POINTER] =
            "left sprite_next somewhere other than a whole record past where it found it",
        [BREACH_OTHER_SPRITES] = "overwrote sprites that the game had already queued",
        [BREACH_STRAY_SPRITE] = "changed the sprite queue, which only pool_move may do",
        [BREACH_BOX] = "changed the caller's box",
        [BREACH_SHOT] = "changed the caller's shot",
        [BREACH_LINK] = "left a record of the sprite table that does not link to the next",
        [BREACH_STRAY_THINK] = "called bullet_think, which only pool_move may do",
    };
    if (got->breach < G_N_ELEMENTS(breaches))
        g_string_append(text, breaches[got->breach]);
    else
        g_string_append_printf(text, "leaks: %d block%s from malloc should have been freed by now",
                               got->count, got->count == 1 ? "" : "s");
}

static bool blame(const Trial *trial, const char *what, GError **error)
{
    if (trial->pool->game != NULL) /* the cause names the game file's line */
        return fail_as(error, ERROR_WRONG_CODE, "frame %d%s",
                       script_frame_of(trial->script, trial->done), what);
    bool heap_ran_out = trial_filled_heap(trial);
    return fail_as(error, ERROR_WRONG_CODE, "frame %d: %s%s%s",
                   script_frame_of(trial->script, trial->done),
                   call_names[event_call(&script_events(trial->script)[trial->done])], what,
                   heap_ran_out ? " (the heap was full: a leak?)" : "");
}

/* Only a build for checking watches the thinks. */
static bool thinks_differ(const Trial *trial, const Outcome *got, const Outcome *expected)
{
    return (got->thinks != expected->thinks || got->think_digest != expected->think_digest) &&
           trial->pool->build.for_checking;
}

static bool differs(const Trial *trial, const Outcome *got, const Outcome *expected)
{
    return got->breach != BREACH_NONE || got->count != expected->count ||
           got->digest != expected->digest || thinks_differ(trial, got, expected);
}

static void describe_thinks(GString *text, const Outcome *got, const Outcome *expected)
{
    if (got->thinks != expected->thinks)
        g_string_append_printf(text, "called bullet_think %d time%s, not %d", got->thinks,
                               got->thinks == 1 ? "" : "s", expected->thinks);
    else
        g_string_append(text, "gave bullet_think a wrong shot: its wait must be 0, its position "
                              "the one before this move's step, and the rest as it was left");
}

static void describe_touches(GString *text, const Outcome *got, const Outcome *expected)
{
    if (got->thinks != expected->thinks)
        g_string_append_printf(text, "called the game %d time%s, not %d", got->thinks,
                               got->thinks == 1 ? "" : "s", expected->thinks);
    else
        g_string_append(text, "handed over a wrong shot: each bullet inside comes once, as it is "
                              "now, but with step and state 0 if its wait is 0");
}

static bool fail_mismatch(const Trial *trial, const Model *model, Outcome expected, GError **error)
{
    const Event *event = &script_events(trial->script)[trial->done];
    const Outcome *got = &trial->outcomes[trial->done];
    g_autoptr(GString) text = g_string_new(" ");
    if (got->breach != BREACH_NONE)
        describe_breach(text, got);
    else if (thinks_differ(trial, got, &expected))
        (event->is_touch ? describe_touches : describe_thinks)(text, got, &expected);
    else if (event->kind == EVENT_MOVE)
        describe_sprites(text, trial, model);
    else
        g_string_append_printf(
            text, "returned the wrong count for the box (%d, %d, %d, %d); expected %d; got %d",
            event->x, event->y, event->right, event->bottom, expected.count, got->count);
    return blame(trial, text->str, error);
}

/* No model can judge such code, so what is live comes from the code itself. */
static bool judge_own_motion(Trial *trial, GError **error)
{
    const Script *script = trial->script;
    int live = 0;
    trial->refused = 0;
    for (size_t i = 0, played = trial->done; i < played; i++) {
        const Event *event = &script_events(script)[i];
        if (trial->outcomes[i].breach != BREACH_NONE) {
            g_autoptr(GString) text = g_string_new(" ");
            describe_breach(text, &trial->outcomes[trial->done = i]);
            return blame(trial, text->str, error);
        }
        int after = live_after(trial->pool, live, event, &trial->outcomes[i]);
        bool is_measured = i >= script->measured_begin && i < script->measured_end;
        trial->refused +=
            is_measured && event->kind == EVENT_SPAWN && live == script->rules.capacity;
        /* A move can raise the count: some games count only then, and bullets may fire others. */
        trial->live[i] = event->kind == EVENT_MOVE ? MAX(live, after) : live;
        live = after;
    }
    return true;
}

/* Whether each of its outcomes is one that the model has already given for another pool. */
static bool follows_precedent(const Trial *trial)
{
    const Trial *precedent = trial->precedent;
    if (precedent == NULL || !precedent->has_passed || precedent->count != trial->done)
        return false;
    for (size_t i = 0; i < precedent->count; i++) {
        const Outcome *got = &trial->outcomes[i], *expected = &precedent->outcomes[i];
        if (differs(trial, got, expected) || got->was_refused != expected->was_refused)
            return false;
    }
    return true;
}

static bool judge_by_model(Trial *trial, GError **error)
{
    bool is_right = follows_precedent(trial);
    if (is_right && trial->drawn == NULL) {
        memcpy(trial->live, trial->precedent->live, trial->done * sizeof *trial->live);
        trial->refused = trial->precedent->refused;
        return true;
    }
    g_autoptr(Model) model = model_new(&trial->script->rules, &trial->script->tables);
    model->skips_digests = is_right; /* it is then needed only to follow what is hidden */
    g_autoptr(HiddenMeter) meter =
        trial->drawn != NULL ? hidden_meter_new(trial->drawn, model->rules.capacity) : NULL;
    trial->refused = 0;
    for (size_t i = 0, played = trial->done; i < played; i++) {
        const Outcome *got = &trial->outcomes[i];
        trial->live[i] = model->live;
        size_t refused = model->refused;
        const Event *event = &script_events(trial->script)[i];
        Outcome expected = got->was_refused ? (Outcome){0} : model_apply(model, event);
        bool is_measured = i >= trial->script->measured_begin && i < trial->script->measured_end;
        if (is_measured)
            trial->refused += model->refused - refused;
        if (!is_right && differs(trial, got, &expected)) {
            trial->done = i;
            return fail_mismatch(trial, model, expected, error);
        }
        if (meter != NULL && is_measured && event->kind == EVENT_MOVE)
            hidden_meter_add(meter, model);
    }
    if (meter != NULL)
        trial->hidden = hidden_meter_read(meter);
    return true;
}

bool trial_run(Trial *trial, GError **error)
{
    g_autoptr(GError) cause = NULL;
    const PoolImage *pool = trial->pool;
    trial->has_passed = false;
    trial_play(trial, &cause);
    if (cause != NULL && !error_is(cause, ERROR_WRONG_CODE))
        return fail(error, "%s", cause->message);
    /* A wrong result before a crash is nearer the bug, so it is the one reported. */
    if (!(pool->same_as != NULL        ? judge_same_as
          : pool->build.has_own_motion ? judge_own_motion
                                       : judge_by_model)(trial, error))
        return false;
    trial->has_passed = cause == NULL;
    if (trial->has_passed)
        return true;
    if (trial->display_failed) {
        trial->done = MIN(trial->done, trial->count - 1);
        return fail_as(error, ERROR_WRONG_CODE, "%s", cause->message);
    }
    g_autofree char *what = g_strconcat(": ", cause->message, NULL);
    return blame(trial, what, error);
}
