/* Finds the main loop in a probe. Its instruction runs again and again from one end of the probe to
 * the other, and no more often than the screen refreshes. */
#include "bench/watch/probe.h"

/* A pass of fewer steps only goes from one wait to the next. */
enum { WORK_STEPS_MIN = 16 };
/* An interrupt that runs fewer instructions of the game only counts the time. */
enum { HOOK_STEPS_MIN = 6 };

typedef struct {
    TracedInstruction instruction;
    int count, depth;
    int unwaited;                 /* its passes with no wait in them */
    guint first, last, shortest;  /* in steps */
    int longest;                  /* in refreshes */
    guint since_wait, until_next; /* steps, at its last run: to the next of its kind */
    guint stretch;                /* the most steps from wait to wait that it was among */
    int guards;                   /* the jumps that could have skipped it */
    uint64_t known_as;            /* its bit, if it is a main loop already */
    bool is_branch;
} Candidate;

static Candidate *candidate_of(GHashTable *table, TracedInstruction instruction)
{
    gint64 key = (gint64)((guint64)instruction.code << 32 | instruction.address);
    Candidate *candidate = g_hash_table_lookup(table, &key);
    if (candidate == NULL) {
        candidate = g_memdup2(&(Candidate){instruction, .shortest = G_MAXUINT}, sizeof *candidate);
        g_hash_table_insert(table, g_memdup2(&key, sizeof key), candidate);
    }
    return candidate;
}

static GHashTable *count_runs(const Probe *probe, bool in_interrupt)
{
    const GArray *thread = in_interrupt ? probe->interrupts : probe->main;
    GHashTable *table = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
    const ProbeStep *steps = (const ProbeStep *)thread->data;
    for (guint i = 0, woke = 0, rested = 0; i < thread->len; i++) {
        woke = i == rested ? i : woke;
        while (rested < thread->len && steps[rested].waits == steps[i].waits)
            rested++;
        Candidate *candidate = candidate_of(table, steps[i].instruction);
        if (candidate->count++ == 0) {
            candidate->first = i;
        } else {
            candidate->unwaited += steps[i].waits == steps[candidate->last].waits;
            candidate->shortest = MIN(candidate->shortest, i - candidate->last);
            candidate->longest =
                MAX(candidate->longest, steps[i].refreshes - steps[candidate->last].refreshes);
        }
        candidate->last = i;
        candidate->depth = MAX(steps[i].depth, in_interrupt ? candidate->depth : 0);
        candidate->since_wait = i - woke;
        /* A stretch that the probe cuts short holds only some of the instructions that it would. */
        if (woke > 0 && rested < thread->len)
            candidate->stretch = MAX(candidate->stretch, rested - woke);
    }
    return table;
}

/* Those that recur throughout, in the order of their first runs. */
static GPtrArray *recurring(const Probe *probe, const GArray *thread, GHashTable *table, int most)
{
    GPtrArray *found = g_ptr_array_new();
    const ProbeStep *steps = (const ProbeStep *)thread->data;
    Candidate *previous = NULL;
    for (guint i = 0, since = 0; i < thread->len; i++) {
        /* An interrupt that breaks into another's work does not cut that work in two. */
        bool is_nested = thread == probe->interrupts && steps[i].depth > 0;
        since += !is_nested;
        Candidate *one = candidate_of(table, steps[i].instruction);
        /* What a wait calls is seen to return once a refresh, and truly does so far oftener. */
        Decoded decoded = traced_decode(probe->cpu, one->instruction);
        if (one->count < 2 || one->count > most || decoded.kind == INSTRUCTION_HALT ||
            (decoded.kind == INSTRUCTION_RETURN && thread == probe->main) ||
            MAX(steps[one->first].refreshes, probe->refreshes - steps[one->last].refreshes) >
                2 * one->longest + 1 ||
            g_hash_table_contains(probe->bios, GUINT_TO_POINTER(one->instruction.address)))
            continue;
        if (one->first == i)
            g_ptr_array_add(found, one);
        if (is_nested)
            continue;
        if (previous != NULL && since > 1 &&
            !g_hash_table_contains(probe->bios, GUINT_TO_POINTER(steps[i - 1].instruction.address)))
            previous->until_next = MAX(previous->until_next, since);
        previous = one;
        since = 0;
    }
    return found;
}

/* An interrupt may skip the whole of a frame, or only a branch of it, such as the bullets on every
 * other frame. A branch is followed by a call that is made in more interrupts than it is. */
static void find_branches(const Probe *probe, GHashTable *table)
{
    const ProbeStep *steps = (const ProbeStep *)probe->interrupts->data;
    int most = 0;
    for (guint i = probe->interrupts->len; i-- > 0;) {
        Candidate *one = candidate_of(table, steps[i].instruction);
        if (i + 1 < probe->interrupts->len && steps[i].waits != steps[i + 1].waits)
            most = 0;
        one->is_branch |= most > one->count - one->unwaited + 1;
        if (one->depth == 0 &&
            traced_decode(probe->cpu, one->instruction).kind == INSTRUCTION_CALL &&
            !g_hash_table_contains(probe->bios, GUINT_TO_POINTER(one->instruction.address)))
            most = MAX(most, one->count - one->unwaited);
    }
}

static void count_guards(const Probe *probe, GPtrArray *candidates)
{
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *jump = candidates->pdata[i];
        Decoded decoded = traced_decode(probe->cpu, jump->instruction);
        for (guint j = 0; decoded.kind == INSTRUCTION_JUMP && j < candidates->len; j++) {
            Candidate *one = candidates->pdata[j];
            one->guards += decoded.is_conditional && one->instruction.address < decoded.target &&
                           one->instruction.address > jump->instruction.address;
        }
    }
}

/* In the main thread: the outermost, with a wait and work in every pass, in every frame, with
 * the bulk of the work, and soonest after the wait. In an interrupt: the last before the bulk of
 * the work, which is past any test for being busy already. */
static bool is_better(const Candidate *a, const Candidate *b, bool in_interrupt)
{
    const int64_t reasons[] = {
        b->depth - a->depth,
        b->is_branch - a->is_branch,
        (3 * a->unwaited < a->count) - (3 * b->unwaited < b->count),
        (a->shortest >= WORK_STEPS_MIN) - (b->shortest >= WORK_STEPS_MIN),
        in_interrupt ? (int64_t)a->until_next - b->until_next : 0,
        a->count > b->count + 1 ? 1 : -(b->count > a->count + 1),
        (a->stretch > 2 * b->stretch) - (b->stretch > 2 * a->stretch),
        (a->known_as != 0) - (b->known_as != 0),
        b->guards - a->guards,
        (int64_t)b->since_wait - a->since_wait,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(reasons); i++) {
        if (reasons[i] != 0)
            return reasons[i] > 0;
    }
    return false;
}

static bool has_idle_main_thread(const Probe *probe)
{
    return probe->waits_for_ever ||
           (!probe->may_leave_wait &&
            probe->main->len - probe->lead_in <= 3 * (guint)probe->waits + WORK_STEPS_MIN);
}

/* `halt` and a jump back to it, say. */
static bool only_waits(const Probe *probe, const GPtrArray *candidates)
{
    for (guint i = 0; i < candidates->len; i++) {
        Decoded decoded =
            traced_decode(probe->cpu, ((Candidate *)candidates->pdata[i])->instruction);
        if (decoded.is_conditional || decoded.kind == INSTRUCTION_CALL)
            return false;
    }
    return has_idle_main_thread(probe) || candidates->len <= 1;
}

/* A call by the loop itself, and how many of the loop's own steps led up to it. */
typedef struct {
    const ProbeStep *step;
    guint lead;
} OwnCall;

static GArray *calls_of_first_pass(const Probe *probe, const Candidate *loop)
{
    const ProbeStep *steps = (const ProbeStep *)probe->main->data;
    GArray *calls = g_array_new(FALSE, FALSE, sizeof(OwnCall));
    guint lead = 0, i = loop->first;
    do {
        Decoded decoded = traced_decode(probe->cpu, steps[i].instruction);
        if (steps[i].depth == 0 && decoded.kind == INSTRUCTION_CALL) {
            g_array_append_vals(calls, &(OwnCall){&steps[i], lead}, 1);
            lead = 0;
        } else if (steps[i].depth == 0) {
            lead += decoded.kind != INSTRUCTION_JUMP || decoded.is_conditional;
        }
    } while (steps[++i].instruction.address != loop->instruction.address);
    if (calls->len > 0)
        g_array_index(calls, OwnCall, 0).lead += lead;
    return calls;
}

static bool is_copy(const OwnCall *call, const OwnCall *earlier)
{
    return call->lead == earlier->lead && call->step->next_pc == earlier->step->next_pc &&
           call->step->waits > earlier->step->waits;
}

/* A compiler may write a short loop's body out twice, and then each copy begins a frame. */
static void find_copies(const Probe *probe, const Candidate *loop, MainLoop *found, GArray *copies)
{
    g_autoptr(GArray) calls = calls_of_first_pass(probe, loop);
    const OwnCall *call = (const OwnCall *)calls->data;
    guint lowest = 0;
    for (guint i = 0; i < calls->len; i++)
        lowest =
            call[i].step->instruction.address < call[lowest].step->instruction.address ? i : lowest;
    for (guint body = 1; 2 * body <= calls->len && copies->len == 0; body++) {
        bool repeats = calls->len % body == 0;
        for (guint i = body; repeats && i < calls->len; i++)
            repeats = is_copy(&call[i], &call[i - body]);
        for (guint i = body; repeats && i < calls->len; i += body) {
            found->instruction = call[lowest].step->instruction;
            g_array_append_val(copies, call[(lowest + i) % calls->len].step->instruction);
        }
    }
}

/* Whether the target of a conditional jump is among the main thread's steps `from` up to `to`. */
static bool lands_among(const Probe *probe, Decoded jump, guint from, guint to)
{
    for (guint i = from; jump.is_conditional && i < to; i++) {
        if (g_array_index(probe->main, ProbeStep, i).instruction.address == jump.target)
            return true;
    }
    return false;
}

/* A compiler may copy the test of `while (running)` to the end of a rare branch, which then skips
 * the original. So the call that waits stands in for such a test, if no jump could skip it. */
static const Candidate *past_loop_test(const Probe *probe, GHashTable *table, const Candidate *best)
{
    const ProbeStep *steps = (const ProbeStep *)probe->main->data;
    guint test = best->first, call = test, end = test + 1;
    for (; steps[end].instruction.address != best->instruction.address; end++)
        call = steps[end].depth == 0 && steps[end].waits == steps[test].waits ? end : call;
    while (test < call && steps[test + 1].depth == 0 &&
           !traced_decode(probe->cpu, steps[test].instruction).is_conditional)
        test++;
    Decoded way_out = traced_decode(probe->cpu, steps[test].instruction);
    const Candidate *waiting = candidate_of(table, steps[call].instruction);
    if (way_out.kind != INSTRUCTION_JUMP || !way_out.is_conditional ||
        lands_among(probe, way_out, 0, probe->main->len) || steps[end].waits == steps[call].waits ||
        traced_decode(probe->cpu, waiting->instruction).kind != INSTRUCTION_CALL ||
        abs(waiting->count - best->count) > 1)
        return best;
    for (guint i = test; i < call; i++) {
        if (steps[i].depth == 0 &&
            lands_among(probe, traced_decode(probe->cpu, steps[i].instruction), call + 1, end + 1))
            return best;
    }
    return waiting;
}

/* Two loops that run by turns must not hold each other, or the frames of a replay would be those of
 * whichever it met first. */
static void find_held(const Probe *probe, const GArray *known, GHashTable *table,
                      const Candidate *best, MainLoop *found)
{
    g_autoptr(GHashTable) others = count_runs(probe, !found->in_interrupt);
    for (guint i = 0; i < known->len; i++) {
        const MainLoop *loop = &g_array_index(known, MainLoop, i);
        int runs = candidate_of(table, loop->instruction)->count +
                   candidate_of(others, loop->instruction)->count;
        found->holds |= (uint64_t)(runs > (loop->holds & best->known_as ? best->count + 1 : 1))
                        << i;
    }
}

static bool pick(const Probe *probe, const GArray *known, int most, MainLoop *found, GArray *copies)
{
    const GArray *thread = found->in_interrupt ? probe->interrupts : probe->main;
    g_autoptr(GHashTable) table = count_runs(probe, found->in_interrupt);
    g_autoptr(GPtrArray) candidates = recurring(probe, thread, table, most);
    if (found->in_interrupt ? candidates->len < HOOK_STEPS_MIN : only_waits(probe, candidates))
        return false;
    count_guards(probe, candidates);
    if (found->in_interrupt)
        find_branches(probe, table);
    for (guint i = 0; i < known->len; i++)
        candidate_of(table, g_array_index(known, MainLoop, i).instruction)->known_as = 1ULL << i;
    const Candidate *best = candidates->pdata[0];
    for (guint i = 1; i < candidates->len; i++)
        best = is_better(candidates->pdata[i], best, found->in_interrupt) ? candidates->pdata[i]
                                                                          : best;
    if (!found->in_interrupt && best->depth == 0 && best->known_as == 0)
        best = past_loop_test(probe, table, best);
    found->instruction = best->instruction;
    find_held(probe, known, table, best, found);
    if (!found->in_interrupt && best->depth == 0)
        find_copies(probe, best, found, copies);
    /* What recurs only within calls or another interrupt, or only between two waits, is part of
     * one long job. */
    bool ever_waits = found->in_interrupt || best->unwaited + 1 < best->count;
    return (best->depth == 0 && ever_waits) || probe->waits == 0;
}

bool probe_main_loop(const Probe *probe, const GArray *known, bool is_last_resort, MainLoop *found,
                     GArray *copies)
{
    int most = probe->refreshes + 1;
    *found = (MainLoop){0};
    if (probe->waits == 0)
        return is_last_resort &&
               pick(probe, known, (int)probe->main->len / WORK_STEPS_MIN, found, copies);
    if (!probe->waits_for_ever && pick(probe, known, most, found, copies))
        return true;
    /* A main thread that may wake is only pausing, and its interrupt is not the game. Nor is it
     * ever the game while the main thread does more. */
    found->in_interrupt = true;
    bool does_most = probe->interrupts->len > probe->main->len - probe->lead_in;
    return ((is_last_resort && does_most) || has_idle_main_thread(probe)) &&
           pick(probe, known, most, found, copies);
}
