#include <math.h>
#include <stdio.h>

#include "bench/scenario/event_list.h"
#include "bench/scenario/steering_section.h"
#include "bench/verify/shrink.h"
#include "bench/verify/verdict.h"
#include "support/files.h"
#include "support/terminal.h"

enum { LINES_SHOWN = 24 };

/* A bit for each kind that is spawned, and for each that those fire in turn. */
static unsigned kinds_used(const Stream *stream)
{
    unsigned used = 0;
    for (guint i = 0; i < stream->script->events->len; i++) {
        for (int type = script_events(stream->script)[i].type; type != 0 && !(used >> type & 1);
             type = stream->steering[type].child)
            used |= stream->steering[type].scramble > 0 ? ~0U : 1U << type; /* it may become any */
    }
    return used;
}

/* The [speeds] and [steering] sections of a scenario file. */
static char *kinds_text(const Stream *stream)
{
    GString *text = g_string_new("[speeds]\n");
    g_autoptr(GString) sections = g_string_new("\n");
    unsigned used = kinds_used(stream);
    for (int type = 1; type <= KIND_COUNT; type++) {
        if (!(used >> type & 1))
            continue;
        g_string_append_printf(text, "%d = %.15g\n", type, stream->speeds[type]);
        g_autofree char *section = steering_section_text(&stream->steering[type]);
        if (stream->steering[type].every > 0)
            g_string_append_printf(sections, "%s\n", section);
    }
    return g_string_free(g_string_append(text, sections->str), FALSE);
}

/* Each [steering] section on one line. */
static void print_steering(const Stream *stream)
{
    g_autofree char *text = kinds_text(stream);
    g_auto(GStrv) sections = g_strsplit(text, "[steering]\n", -1);
    for (int i = 1; sections[i] != NULL; i++) {
        g_autoptr(GString) keys = g_string_new(g_strchomp(sections[i]));
        g_string_replace(keys, "\n", ", ", 0);
        printf("%s  bullet_think has: %s\n", i == 1 ? "\n" : "", keys->str);
    }
}

static void print_call(const Stream *stream, const Event *event, guint times)
{
    if (event->is_shot)
        printf("    pool_fire(&shot);  // kind %d at (%.9g, %.9g), velocity (%.7g, %.7g), wait %d",
               event->type, event->x + ldexp(event->x_fraction, -16),
               event->y + ldexp(event->y_fraction, -16), ldexp(event->vx, -16),
               ldexp(event->vy, -16), event->wait);
    else if (event->kind == EVENT_SPAWN)
        printf("    pool_spawn(%d, %d, %d, %d);  // %g px a frame%s", event->x, event->y,
               event->type, event->angle, stream->speeds[event->type],
               event->heap_is_full ? ", and malloc fails" : "");
    else if (event->is_touch)
        printf(
            "    pool_touch(&(PoolBox){%d, %d, %d, %d}, touch);  // frees if 0x%02X >> x %% 8 & 1",
            event->x, event->y, event->right, event->bottom, event->angle);
    else if (event->kind == EVENT_HIT)
        printf("    pool_%s(&(PoolBox){%d, %d, %d, %d});", event->is_graze ? "graze" : "hit",
               event->x, event->y, event->right, event->bottom);
    else
        printf("    %s();", event->kind == EVENT_MOVE ? "pool_move" : "pool_init");
    if (event->has_own_fields) {
        ShotValues shot = shot_of_event(&stream->script->tables, event, 0);
        printf(", pattern 0x%X, attr 0x%X, step 0x%X, state 0x%X", shot.pattern, shot.attr,
               shot.step, shot.state);
    }
    if (event->others > 0)
        printf("  // after %d of the game's own sprites", event->others);
    if (times > 1)
        printf("  // %u times", times);
    putchar('\n');
}

/* By the game file's own names for them. */
static void print_game_calls(const Stream *stream)
{
    g_autofree char *text =
        event_list_text(script_events(stream->script), stream->script->events->len);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", LINES_SHOWN + 1);
    puts("    ; after init. A spawn has x, y, type and angle.");
    for (int i = 0; lines[i] != NULL; i++)
        printf("    %s\n", i == LINES_SHOWN                         ? "; and more"
                           : g_str_has_prefix(lines[i], "move = 0") ? "move"
                                                                    : lines[i]);
}

static void print_calls(const Stream *stream)
{
    const Event *events = script_events(stream->script);
    guint count = stream->script->events->len;
    for (guint i = 0, lines = 0, times; i < count; i += times, lines++) {
        times = event_run_length(events + i, count - i);
        if (lines == LINES_SHOWN) {
            printf("    // and %u more calls\n", count - i);
            break;
        }
        print_call(stream, &events[i], times);
    }
}

static void print_word(const char *option, const char *word)
{
    printf(" %s %s", option, quoted_for_pasting(word));
}

/* Calls that need less would otherwise be played to a plainer build. */
static const char *flag_for_build(const Subject *subject, const Script *script)
{
    Features needed = FEATURES_STRAIGHT;
    for (guint i = 0; i < script->events->len; i++)
        needed = MAX(needed, event_features(&script_events(script)[i]));
    return subject->plays[needed]   ? ""
           : subject->build.touches ? " -DPOOL_TOUCH=1"
                                    : " -DPOOL_STEERING=1";
}

static void print_replay_command(const Verdict *verdict, const char *path)
{
    const Subject *subject = verdict->subject;
    printf("  To replay it: bulletbench verify");
    print_word("--pool", subject->pool->is_built_in ? subject->pool->name : subject->build.source);
    if (subject->image->same_as != NULL)
        print_word("--same-as", subject->image->same_as->build.source);
    print_word("--machine", subject->machine->origin);
    print_word("--format", subject->format);
    if (subject->rules.capacity != DEFAULT_CAPACITY)
        printf(" --capacity %d", subject->rules.capacity);
    g_autofree char *cflags =
        g_strconcat(subject->cflags, flag_for_build(subject, verdict->stream.script), NULL);
    if (strcmp(cflags, DEFAULT_CFLAGS) != 0 && *subject->build.settings.cflags != '\0')
        print_word("--cflags", cflags);
    print_word("--scenario", path);
    putchar('\n');
}

static void save(const Verdict *verdict, const char *folder)
{
    const Stream *stream = &verdict->stream;
    g_autofree char *name = g_strconcat(verdict->subject->pool->name, ".failure.ini", NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *kinds = kinds_text(stream);
    g_autofree char *events =
        event_list_text(script_events(stream->script), stream->script->events->len);
    g_autofree char *text = g_strdup_printf("; Written by bulletbench verify. The pool goes wrong "
                                            "at the last event.\n%s[events]\n%s",
                                            kinds, events[0] != '\0' ? events : "move = 0\n");
    g_autoptr(GError) error = NULL;
    if (output_write(path, text, -1, &error))
        print_replay_command(verdict, path);
    else
        printf("  Not saved: %s\n", error->message);
}

void verdict_explain(Verdict *verdict, const char *folder)
{
    shrink_script(verdict->failed->image, verdict->stream.script, &verdict->failure);
    g_autofree char *label = subject_label(verdict->subject);
    printf("\nFAILED %s, in \"%s\". These calls show it:\n\n", label, verdict->stream.name);
    (verdict->subject->image->game != NULL ? print_game_calls : print_calls)(&verdict->stream);
    print_steering(&verdict->stream);
    /* A mismatch is "what happened; expected ...; got ...". */
    g_autoptr(GString) message = g_string_new(verdict->failure->message);
    g_string_replace(message, "; expected ", "\n    expected: ", 1);
    g_string_replace(message, "; got ", "\n    got:      ", 1);
    printf("\n  %s\n", message->str);
    if (verdict->failed != verdict->subject)
        printf("  It fails only in the second build. That has a field that ends at (%d, %d), other "
               "addresses,\n  and junk in unset variables and below the stack pointer.\n",
               verdict->failed->rules.field_max_x, verdict->failed->rules.field_max_y);
    save(verdict, folder);
}
