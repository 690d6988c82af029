#include "bench/watch/answer.h"

#include <math.h>

#include "support/terminal.h"

enum { STILL_SECONDS = 5 };

#define say g_string_append_printf

/* Takes the text, and leaves it empty. */
static void add_sentence(json_t *list, GString *text)
{
    if (text->len > 0)
        json_array_append_new(list, json_text(text->str));
    g_string_truncate(text, 0);
}

static const char *whole(double value)
{
    return format_number(round(value));
}

static const char *counted(const Watch *watch)
{
    return watch->counts_sprites ? "sprite" : "bullet";
}

/* The late frames, or the others, with their first and last times and their range of counts. */
typedef struct {
    double from, to;
    int fewest, most;
} Extent;

static Extent extent_of(const Watch *watch, bool is_late)
{
    Extent extent = {INFINITY, 0, G_MAXINT, -1};
    for (guint i = 0; i < watch->frames->len; i++) {
        const GameFrame *frame = &g_array_index(watch->frames, GameFrame, i);
        double time = order_seconds(watch->order, frame->start);
        if (frame->is_late == is_late)
            extent = (Extent){fmin(extent.from, time), time, MIN(extent.fewest, frame->live),
                              MAX(extent.most, frame->live)};
    }
    return extent;
}

static void say_counts(GString *text, Extent extent)
{
    if (extent.fewest < extent.most)
        say(text, "%d to ", extent.fewest);
    say(text, "%d", extent.most);
}

static void say_whether(const Watch *watch, GString *text)
{
    const Totals *totals = &watch->totals;
    Extent late = extent_of(watch, true);
    if (totals->pace == 0 && totals->late == 0) {
        double cycles = 0;
        for (guint i = 0; i < watch->frames->len; i++)
            cycles += (double)g_array_index(watch->frames, GameFrame, i).busy / watch->frames->len;
        say(text,
            "The game was never seen to wait, so no frame can be called late. Its %s frames take "
            "%s cycles on average, and %s at worst.",
            whole(totals->played), whole(cycles), whole((double)watch->worst->busy));
        return;
    }
    if (totals->late == 0) {
        say(text, "No slowdown: none of %s frames was late.", whole(totals->played));
    } else {
        say(text, "%s: %s of %s frames %s late, ",
            totals->lost > 0 ? "It slows down" : "It stutters, but catches up", whole(totals->late),
            whole(totals->played), totals->late > 1 ? "were" : "was");
        if (totals->late > 1)
            say(text, "between %.2f and %.2f s", late.from, late.to);
        else
            say(text, "at %.2f s", late.from);
        say(text, ", and %s %s lost.", totals->lost > 0 ? whole(totals->lost) : "no",
            totals->lost > 1 ? "refreshes were" : "refresh was");
    }
    if (watch->has_load)
        say(text, " The worst load is %.1f%%.", 100 * frame_load(watch->worst));
}

static void say_room(const Watch *watch, GString *text)
{
    const Bullets *bullets = &watch->totals.bullets;
    if (bullets->most < 0)
        say(text, "No bullets were counted: name their count with --live to learn how many fit.");
    else if (bullets->is_extrapolated)
        say(text, "It had up to %d %ss. By extrapolation, it has room for about %s.", bullets->most,
            counted(watch), whole(bullets->point.safe));
    else
        say(text, "It had up to %d %s%s. How many more would fit is not known: %s.", bullets->most,
            counted(watch), bullets->most == 1 ? "" : "s",
            !watch->has_load ? "there is no load"
                             : "that needs a stretch of play in which the load follows the count");
}

static void say_point(const Watch *watch, GString *text)
{
    const Bullets *bullets = &watch->totals.bullets;
    guint others = watch->totals.late - bullets->explained;
    say(text, "It is the %ss: the game ", counted(watch));
    if (bullets->point.safe >= 0)
        say(text, "keeps up with %d, and ", bullets->point.safe);
    say(text, "is first late with %d.", bullets->point.late);
    if (bullets->mostly_late > bullets->point.late)
        say(text, " It is mostly slowed from %d up.", bullets->mostly_late);
    if (others > 0)
        say(text, " The count does not explain %s of the late frames.", whole(others));
}

static void say_bullets(const Watch *watch, GString *text)
{
    Cause cause = watch->totals.bullets.cause;
    Extent late = extent_of(watch, true), on_time = extent_of(watch, false);
    if (cause == CAUSE_NONE || cause == CAUSE_BULLETS) {
        (cause == CAUSE_NONE ? say_room : say_point)(watch, text);
        return;
    }
    say(text, "%s the %ss: ",
        cause == CAUSE_OTHER    ? "It is not"
        : cause == CAUSE_PARTLY ? "It is only partly"
                                : "It may or may not be",
        counted(watch));
    if (cause == CAUSE_NO_COUNT) {
        say(text, "none were counted. Name their count with --live.");
        return;
    }
    if (cause == CAUSE_STEADY_COUNT) {
        say(text, "the count was always %d. Check --live, or play a stretch in which it varies.",
            late.most);
        return;
    }
    say(text, "late frames had ");
    say_counts(text, late);
    if (on_time.most >= 0) {
        say(text, ", and the others ");
        say_counts(text, on_time);
    }
    say(text, "%s",
        cause == CAUSE_OTHER         ? ". The count does not account for the extra work."
        : cause == CAUSE_PARTLY      ? ". They raise the load, and other work tips it over."
        : cause == CAUSE_ALWAYS_LATE ? ". Play a stretch in which the game keeps up, too."
        : cause == CAUSE_DISPUTED ? ". The loads and the functions' cycles disagree on it. Trace "
                                    "more frames with --trace, "
                                    "or play a stretch in which only the count varies."
        : !watch->has_load        ? ". A load would tell: name the game's wait with --idle."
                           : ". Play a stretch in which the count varies while little else does.");
}

static void say_name(GString *text, const Cost *cost)
{
    say(text, "%s%s", cost->name,
        cost->in_interrupt && strstr(cost->name, "interrupt") == NULL ? ", in an interrupt" : "");
}

static void say_function(const Watch *watch, GString *text)
{
    const Tracing *tracing = watch->tracing;
    Group group = watch->totals.late > 0 ? GROUP_LATE : GROUP_ORDINARY;
    const Cost *cost = blame_culprit(tracing->functions, group);
    const Cost *worst = blame_culprit(tracing->functions, GROUP_WORST);
    bool has_both = group == GROUP_LATE && tracing->profiles[GROUP_ORDINARY]->frames > 0;
    if (cost == NULL) {
        say(text, "No function ran in the frames that were traced.");
        return;
    }
    say(text, has_both ? "The function to blame is " : "The dearest function is ");
    say_name(text, cost);
    say(text, ": %s cycles in a %sframe", whole(cost->cycles[group]), has_both ? "late " : "");
    if (has_both)
        say(text, ", and %s in an ordinary one", whole(cost->cycles[GROUP_ORDINARY]));
    if (has_both && worst != cost && worst->extra[GROUP_WORST] > cost->extra[GROUP_LATE]) {
        say(text, ". In the worst frame it is ");
        say_name(text, worst);
    }
    say(text, !watch->has_load && watch->totals.pace > 0 ? ". That may be a wait." : ".");
}

static void say_hidden(const Watch *watch, GString *text)
{
    const HiddenSprites *hidden = &watch->totals.hidden;
    if (hidden->left_out == 0)
        return;
    double percent = 100 * (double)hidden->left_out / (double)hidden->sprites;
    say(text,
        "The video chip left out %s%.1f%% of the sprites, in whole or part: up to %d at once, at "
        "%.2f s.",
        percent < 0.1 ? "under " : "", fmax(percent, 0.1), hidden->most,
        order_seconds(watch->order, hidden->most_at));
    if (hidden->longest > 1)
        say(text, " One or another was wholly unseen for %s frames in a row.",
            whole(hidden->longest));
}

json_t *answer_json(const Watch *watch)
{
    json_t *list = json_array();
    g_autoptr(GString) text = g_string_new(NULL);
    say_whether(watch, text);
    add_sentence(list, text);
    say_bullets(watch, text);
    if (watch->counts_sprites)
        say(text, " It counted sprites, not bullets: --live names the game's own count.");
    add_sentence(list, text);
    say_function(watch, text);
    add_sentence(list, text);
    say_hidden(watch, text);
    add_sentence(list, text);
    return list;
}

static void note_title_screen(const Watch *watch, GString *text)
{
    const WatchOrder *order = watch->order;
    double changed = order_seconds(order, watch->changed_at);
    double seconds = order_seconds(order, watch->end);
    if (!watch->counts_sprites && watch->totals.bullets.most > MAX(watch->totals.bullets.fewest, 0))
        return;
    if (seconds - changed > MAX(STILL_SECONDS, seconds / 2))
        say(text,
            "The picture shows nothing new after %.0f seconds, so the game may never have "
            "left its title screen. Get it to the action with --input or --state.",
            changed);
    else if (order->setup.state == NULL && setting_text(order->settings, SETTING_INPUT) == NULL)
        say(text, "No button was pressed, so these may be the figures of a title screen. "
                  "--input or --state gets a game to the action.");
}

json_t *notes_json(const Watch *watch)
{
    const PlaySetup *setup = &watch->order->setup;
    json_t *list = json_array();
    g_autoptr(GString) text = g_string_new(NULL);
    if (watch->load_state == LOAD_NO_DEADLINE)
        say(text, "There is no load, since no frame showed how many of its refreshes "
                  "the game may work through. Play a busier scene with --input or --state.");
    else if (!watch->has_load)
        say(text,
            "There is no load, since %s. If the game has a wait that is not listed, name it "
            "with --idle; if the main loop is wrong, name that with --main-loop.",
            watch->waits->len == 0 ? "no wait for the blank was found"
            : watch->load_state == LOAD_NO_WAIT
                ? "one of the main loops never waits"
                : "the waits found do not agree with the late frames");
    add_sentence(list, text);
    if (watch->totals.pace > 1)
        say(text, "A frame takes %d refreshes by design.", watch->totals.pace);
    add_sentence(list, text);
    note_title_screen(watch, text);
    add_sentence(list, text);
    const char *mapper = watch->order->mapper_note;
    if (mapper != NULL)
        say(text, "%c%s.", g_ascii_toupper(mapper[0]), mapper + 1);
    add_sentence(list, text);
    if (setup->recording != NULL && setup->emulation->emulator->has_no_wait_states)
        say(text,
            "A recording plays back at the timing that it was made with, without the time "
            "that a real machine loses to its memory and video chip. The true load is higher, and "
            "more frames may be late. A button file or a state has no such limit.");
    add_sentence(list, text);
    return list;
}
