#include "bench/watch/probe.h"

#include "bench/watch/threads.h"

enum { TURNS_MIN = 3, STEP_CYCLES_MAX = 24 };

Probe probe_new(const Cpu *cpu)
{
    return (Probe){cpu, g_array_new(FALSE, FALSE, sizeof(ProbeStep)),
                   g_array_new(FALSE, FALSE, sizeof(ProbeStep)),
                   .bios = g_hash_table_new(NULL, NULL)};
}

void probe_clear(Probe *probe)
{
    g_clear_pointer(&probe->main, g_array_unref);
    g_clear_pointer(&probe->interrupts, g_array_unref);
    g_clear_pointer(&probe->bios, g_hash_table_unref);
}

typedef struct {
    Probe *probe;
    GArray *calls; /* of uint32_t: the main thread's stack pointer before each open call */
    uint32_t sp;
    int waits; /* before the main thread's next step, which is only told once it is over */
    int interrupts;
    bool in_game[LEVELS]; /* and not in the BIOS, which may let in the next before it returns */
    uint32_t first_sp;    /* these three are of the outermost interrupt */
    guint first_step;
    int open_calls;
    bool has_switched;
} Reader;

static int depth_of(const Reader *reader, int level)
{
    int depth = level == 0 ? (int)reader->calls->len : 0;
    for (int outer = 1; outer < level; outer++)
        depth += reader->in_game[outer];
    return depth;
}

static void on_restart(void *context, int level, uint32_t sp, int64_t time G_GNUC_UNUSED)
{
    Reader *reader = context;
    reader->sp = level == 0 ? sp : reader->sp;
    if (level == 1) {
        reader->first_sp = sp;
        reader->first_step = reader->probe->interrupts->len;
        reader->open_calls = reader->has_switched = 0;
    }
    reader->interrupts += level > 0 && depth_of(reader, level) == 0;
}

/* An interrupt that returns from higher up the stack goes on in another task. What it did until
 * then happens every refresh, however late the game is, and is forgotten. */
static void notice_task_switch(Reader *reader, const Step *step, Decoded decoded)
{
    reader->open_calls += decoded.kind == INSTRUCTION_CALL;
    if (decoded.kind != INSTRUCTION_RETURN || reader->has_switched || reader->open_calls-- != 0 ||
        step->next_sp <= reader->first_sp || step->next_pc == step->pc)
        return;
    reader->has_switched = reader->probe->switches_tasks = true;
    g_array_set_size(reader->probe->interrupts, reader->first_step);
}

static void on_step(void *context, int level, const Step *step, TracedInstruction instruction,
                    int64_t time G_GNUC_UNUSED)
{
    Reader *reader = context;
    Probe *probe = reader->probe;
    GArray *calls = reader->calls;
    ProbeStep probed = {instruction,
                        step->next_pc,
                        step->stack_top,
                        depth_of(reader, level),
                        level == 0 ? reader->waits : reader->interrupts,
                        probe->refreshes};
    g_array_append_val(level == 0 ? probe->main : probe->interrupts, probed);
    reader->in_game[level] =
        !g_hash_table_contains(probe->bios, GUINT_TO_POINTER(instruction.address));
    if (level == 1)
        notice_task_switch(reader, step, traced_decode(probe->cpu, instruction));
    if (level > 0)
        return;
    if (traced_decode(probe->cpu, instruction).kind == INSTRUCTION_CALL)
        g_array_append_val(calls, reader->sp);
    reader->sp = step->next_sp;
    reader->waits = probe->waits;
    while (calls->len > 0 && g_array_index(calls, uint32_t, calls->len - 1) <= reader->sp)
        g_array_set_size(calls, calls->len - 1);
}

static void on_wait(void *context G_GNUC_UNUSED, int64_t from G_GNUC_UNUSED,
                    int64_t to G_GNUC_UNUSED)
{
}

/* A probe may begin within an interrupt. Those that break into that one are no frames. */
static void end_lead_in(Reader *reader)
{
    reader->probe->lead_in = reader->probe->main->len;
    g_array_set_size(reader->probe->interrupts, 0);
    reader->first_step = 0;
}

bool probe_read(Probe *probe, const Cpu *cpu, const GArray *waits, Playthrough *playthrough,
                GError **error)
{
    probe_clear(probe);
    *probe = probe_new(cpu);
    g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Reader reader = {.probe = probe, .calls = calls};
    Threads threads = {.listener = {&reader, on_restart, on_step, on_wait}, .cpu = cpu};
    threads_begin(&threads, 0);
    int64_t since_wait = 0, previous = -1, staying_in = -1;
    guint steps_before_stay = 0;
    for (Observation seen = {0}; seen.kind != SEEN_END;) {
        if (!playthrough_next(playthrough, &seen, error))
            return false;
        /* The first step after a wait may be told twice. */
        since_wait = seen.kind == SEEN_LEAVE ? 0 : since_wait + 1;
        if (seen.kind == SEEN_STEP && since_wait == 2 && seen.values[0] == previous)
            continue;
        previous = seen.kind == SEEN_STEP ? seen.values[0] : -1;
        seen.time = threads.time + 1; /* a probe has an order, and no clock */
        threads_add(&threads, &seen);
        probe->refreshes += seen.kind == SEEN_REFRESH;
        if (seen.kind == SEEN_STEP && seen.values[5] != 0)
            g_hash_table_add(probe->bios, GUINT_TO_POINTER((guint)seen.values[0]));
        staying_in = seen.kind == SEEN_LEAVE ? -1 : staying_in;
        if (seen.kind == SEEN_IDLE) {
            /* An interrupt may return into what a wait calls. That is no work of the game's. */
            if (staying_in == seen.values[0])
                g_array_set_size(probe->main, steps_before_stay);
            staying_in = seen.values[0];
            steps_before_stay = probe->main->len;
            WaitKind kind = g_array_index(waits, Wait, seen.values[0]).kind;
            if (probe->waits++ == 0)
                end_lead_in(&reader);
            probe->may_leave_wait |= kind != WAIT_FOREVER && kind != WAIT_HALTS;
            probe->waits_for_ever = kind == WAIT_FOREVER;
        }
    }
    return true;
}

static Suspect suspect_new(uint32_t address)
{
    return (Suspect){.wait = {{.entries = g_array_new(FALSE, FALSE, sizeof(TracedInstruction)),
                               .exits = g_array_new(FALSE, FALSE, sizeof(uint32_t))},
                              .address = address}};
}

static bool has_entry(const WaitCode *code, uint32_t address)
{
    for (guint i = 0; i < code->entries->len; i++) {
        if (g_array_index(code->entries, TracedInstruction, i).address == address)
            return true;
    }
    return false;
}

static void add_exit(WaitCode *code, uint32_t address)
{
    for (guint i = 0; i < code->exits->len; i++) {
        if (g_array_index(code->exits, uint32_t, i) == address)
            return;
    }
    if (!has_entry(code, address))
        g_array_append_val(code->exits, address);
}

/* What the loop calls is no entry, since other code may call it too. The exits are every way that
 * a jump could have gone and did not. */
static void describe_loop(Suspect *suspect, const Probe *probe, int depth)
{
    WaitCode *code = &suspect->wait.code;
    for (guint i = suspect->first; i <= suspect->last; i++) {
        const ProbeStep *step = &g_array_index(probe->main, ProbeStep, i);
        if (step->depth == depth && !has_entry(code, step->instruction.address))
            g_array_append_val(code->entries, step->instruction);
    }
    for (guint i = 0; i < code->entries->len; i++) {
        TracedInstruction entry = g_array_index(code->entries, TracedInstruction, i);
        Decoded decoded = traced_decode(probe->cpu, entry);
        code->returns |= decoded.kind == INSTRUCTION_RETURN && decoded.is_conditional;
        if (decoded.kind == INSTRUCTION_JUMP && decoded.is_conditional) {
            add_exit(code, decoded.target);
            add_exit(code, entry.address + decoded.size);
        }
    }
    suspect->wait.reaction = 2 * (int64_t)STEP_CYCLES_MAX * suspect->turn;
    suspect->wait.kind = code->exits->len == 0 && !code->returns ? WAIT_FOREVER : WAIT_POLLS_FLAG;
}

/* A stay lasts while the game keeps between the jump and its target, or in what is called from
 * there. A loop that holds a known wait is none itself. */
static void add_loop(GArray *suspects, const Probe *probe, guint jump_at)
{
    const ProbeStep *steps = (const ProbeStep *)probe->main->data, *jump = &steps[jump_at];
    Range body = {jump->next_pc, jump->instruction.address + 1};
    Suspect suspect = suspect_new(body.start);
    guint first = 0, previous = 0, turns = 0, all_turns = 0, changes = 0;
    int depth = 0;
    for (guint i = jump_at; i < probe->main->len; i++) {
        const ProbeStep *step = &steps[i];
        if (turns > 0 &&
            (step->waits != steps[first].waits || step->depth < steps[first].depth ||
             (step->depth == steps[first].depth && !range_holds(body, step->instruction.address))))
            turns = 0;
        if (step->instruction.address != jump->instruction.address || step->next_pc != body.start)
            continue;
        first = turns++ == 0 ? i : first;
        if (turns > 1) {
            all_turns++;
            changes += step->registers != steps[previous].registers;
            suspect.steps += i - previous;
            suspect.turn = MAX(suspect.turn, i - previous);
        }
        if (turns >= TURNS_MIN && i - first > suspect.last - suspect.first) {
            suspect.first = first;
            suspect.last = i;
            depth = step->depth;
        }
        previous = i;
    }
    if (suspect.last == 0) {
        wait_clear(&suspect.wait);
        return;
    }
    suspect.is_background = probe->switches_tasks && 2 * suspect.steps > probe->main->len;
    suspect.is_still = 2 * changes < all_turns;
    describe_loop(&suspect, probe, depth);
    g_array_append_val(suspects, suspect);
}

static void add_halt(GArray *suspects, TracedInstruction halt, uint32_t size)
{
    Suspect suspect = suspect_new(halt.address);
    g_array_append_val(suspect.wait.code.entries, halt);
    add_exit(&suspect.wait.code, halt.address + size);
    suspect.wait.code.halts = true;
    suspect.wait.kind = WAIT_HALTS;
    suspect.wait.reaction = 2 * (int64_t)STEP_CYCLES_MAX;
    g_array_append_val(suspects, suspect);
}

static int by_steps(gconstpointer a, gconstpointer b)
{
    return (int)((const Suspect *)b)->steps - (int)((const Suspect *)a)->steps;
}

GArray *probe_suspects(const Probe *probe, guint most)
{
    GArray *suspects = g_array_new(FALSE, FALSE, sizeof(Suspect));
    g_array_set_clear_func(suspects, (GDestroyNotify)wait_clear);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (int halts = 1; halts >= 0 && suspects->len == 0; halts--) {
        for (guint i = 0; i < probe->main->len; i++) {
            const ProbeStep *step = &g_array_index(probe->main, ProbeStep, i);
            uint32_t address = step->instruction.address;
            Decoded decoded = traced_decode(probe->cpu, step->instruction);
            bool jumps_back = decoded.kind == INSTRUCTION_JUMP && decoded.has_target &&
                              decoded.target == step->next_pc && decoded.target <= address;
            if (!(halts ? decoded.kind == INSTRUCTION_HALT : jumps_back) ||
                !g_hash_table_add(seen, GUINT_TO_POINTER(address)))
                continue;
            if (halts)
                add_halt(suspects, step->instruction, decoded.size);
            else
                add_loop(suspects, probe, i);
        }
    }
    g_array_sort(suspects, by_steps);
    return g_array_set_size(suspects, MIN(suspects->len, most));
}
