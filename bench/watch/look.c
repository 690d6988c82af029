/* One look at the game from a saved state: a probe, its waits, and its main loop. */
#include "bench/watch/inspection.h"
#include "bench/watch/stays.h"

enum { ROUNDS_MAX = 3 };

static bool is_named(const WatchOrder *order, const Wait *wait)
{
    for (guint i = 0; i < order->idle_places->len; i++) {
        if (wait_is_in(wait, g_array_index(order->idle_places, IdlePlace, i).range))
            return true;
    }
    return false;
}

/* The suspects have the ids that follow those of the waits. */
static bool replay_suspects(Inspection *inspection, Rewind rewind, const GArray *suspects,
                            Stays *stays, GError **error)
{
    if (!playthrough_rewind(inspection->replay, rewind, error))
        return false;
    for (Observation seen = {0}; seen.kind != SEEN_END;) {
        if (!playthrough_next(inspection->replay, &seen, error))
            return false;
        for (guint i = 0; i < suspects->len; i++) {
            if (seen.kind == SEEN_INTERRUPT || seen.values[0] == inspection->waits->len + i)
                stays_add(&stays[i], &g_array_index(suspects, Suspect, i).wait, &seen);
        }
    }
    return true;
}

static bool try_suspects(Inspection *inspection, Rewind rewind, const Probe *probe,
                         GArray *suspects, bool *passed, GError **error)
{
    guint count = suspects->len;
    g_autofree Stays *stays = g_new(Stays, 2 * (size_t)count);
    for (guint i = 0; i < 2 * count; i++)
        stays[i] = stays_new();
    for (guint i = 0; i < count; i++)
        playthrough_follow(inspection->replay, inspection->waits->len + i,
                           &g_array_index(suspects, Suspect, i).wait.code);
    Rewind fast = {rewind.from, rewind.refreshes, .percent = rewind.percent * FAST_PERCENT / 100};
    bool succeeded = replay_suspects(inspection, rewind, suspects, stays, error) &&
                     replay_suspects(inspection, fast, suspects, stays + count, error);
    for (guint i = 0; i < count; i++) {
        playthrough_drop(inspection->replay, inspection->waits->len + i);
        passed[i] =
            stays_show_wait(&g_array_index(suspects, Suspect, i), &stays[i], &stays[count + i],
                            timeline_last_refresh(&inspection->timeline)->period,
                            probe->interrupts->len / (guint)rewind.refreshes);
        stays_clear(&stays[i]);
        stays_clear(&stays[count + i]);
    }
    return succeeded;
}

/* Of two loops that both end in step with the screen, it is the inner that waits. */
static bool holds_another(const Probe *probe, const GArray *suspects, const bool *passed, guint one)
{
    const Suspect *outer = &g_array_index(suspects, Suspect, one);
    for (guint i = 0; i < suspects->len; i++) {
        const Suspect *inner = &g_array_index(suspects, Suspect, i);
        if (i == one || !passed[i] || inner->turn >= outer->turn)
            continue;
        uint32_t jump = g_array_index(probe->main, ProbeStep, inner->first).instruction.address;
        for (guint step = outer->first; step < outer->last; step++) {
            if (g_array_index(probe->main, ProbeStep, step).instruction.address == jump)
                return true;
        }
    }
    return false;
}

static void accept(Inspection *inspection, Wait *wait)
{
    playthrough_follow(inspection->play, inspection->waits->len, &wait->code);
    playthrough_follow(inspection->replay, inspection->waits->len, &wait->code);
    g_array_append_val(inspection->waits, *wait);
    wait->code = (WaitCode){0};
    inspection->found_at = timeline_last_refresh(&inspection->timeline)->time + 1;
}

/* A loop that only reads may have failed for want of a chance to wait, so it is tried again. */
static bool is_worth_trying(const Inspection *inspection, const Suspect *suspect)
{
    for (guint i = 0; i < inspection->waits->len; i++) {
        if (g_array_index(inspection->waits, Wait, i).address == suspect->wait.address &&
            g_array_index(g_array_index(inspection->waits, Wait, i).code.entries, TracedInstruction,
                          0)
                    .code == g_array_index(suspect->wait.code.entries, TracedInstruction, 0).code)
            return false;
    }
    if (inspection->order->idle_places->len > 0)
        return is_named(inspection->order, &suspect->wait);
    return suspect->is_still ||
           !g_hash_table_contains(inspection->refused, GUINT_TO_POINTER(suspect->wait.address));
}

static bool find_waits(Inspection *inspection, Rewind rewind, const Probe *probe, GError **error)
{
    bool are_named = inspection->order->idle_places->len > 0;
    g_autoptr(GArray) suspects = probe_suspects(probe, are_named ? G_MAXUINT : SUSPECTS_MAX);
    for (guint i = suspects->len; i-- > 0;) {
        if (!is_worth_trying(inspection, &g_array_index(suspects, Suspect, i)))
            g_array_remove_index(suspects, i);
    }
    if (suspects->len == 0)
        return true;
    g_autofree bool *passed = g_new(bool, suspects->len);
    memset(passed, true, suspects->len);
    if (!are_named && !g_array_index(suspects, Suspect, 0).wait.code.halts &&
        !try_suspects(inspection, rewind, probe, suspects, passed, error))
        return false;
    for (guint i = 0; i < suspects->len; i++) {
        Wait *wait = &g_array_index(suspects, Suspect, i).wait;
        wait->is_named = are_named;
        if (!passed[i] && probe->waits > 0)
            g_hash_table_add(inspection->refused, GUINT_TO_POINTER(wait->address));
        else if (passed[i] && !holds_another(probe, suspects, passed, i))
            accept(inspection, wait);
    }
    return true;
}

static void add_mark(Inspection *inspection, Mark mark)
{
    playthrough_count_passes(inspection->play, mark.loop, mark.instruction);
    playthrough_count_passes(inspection->replay, mark.loop, mark.instruction);
    g_array_append_val(inspection->marks, mark);
}

static void add_loop(Inspection *inspection, MainLoop found, const GArray *copies)
{
    for (guint i = 0; i < inspection->loops->len; i++) {
        MainLoop *loop = &g_array_index(inspection->loops, MainLoop, i);
        if (loop->instruction.address == found.instruction.address &&
            loop->instruction.code == found.instruction.code) {
            loop->holds |= found.holds;
            return;
        }
    }
    if (inspection->loops->len == LOOPS_MAX)
        return;
    add_mark(inspection, (Mark){inspection->loops->len, found.instruction});
    for (guint i = 0; i < copies->len; i++)
        add_mark(inspection,
                 (Mark){inspection->loops->len, g_array_index(copies, TracedInstruction, i)});
    g_array_append_val(inspection->loops, found);
    inspection->found_at = timeline_last_refresh(&inspection->timeline)->time + 1;
}

bool inspection_look(Inspection *inspection, Rewind rewind, bool is_last_resort, GError **error)
{
    g_auto(Probe) probe = {0};
    Rewind probing = rewind;
    probing.probes = true;
    guint known = G_MAXUINT;
    for (int round = 0; round < ROUNDS_MAX && known != inspection->waits->len; round++) {
        known = inspection->waits->len;
        if (!playthrough_rewind(inspection->replay, probing, error) ||
            !probe_read(&probe, inspection->order->machine->cpu, inspection->waits,
                        inspection->replay, error) ||
            !find_waits(inspection, rewind, &probe, error))
            return false;
    }
    MainLoop found;
    g_autoptr(GArray) copies = g_array_new(FALSE, FALSE, sizeof(TracedInstruction));
    if (!inspection->order->has_main_loop &&
        probe_main_loop(&probe, inspection->loops, is_last_resort, &found, copies))
        add_loop(inspection, found, copies);
    return true;
}
