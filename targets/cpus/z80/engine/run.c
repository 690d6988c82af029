/* The run loop, and the way through an instruction that makes every check. */
#include "targets/cpus/z80/engine/handler.h"

/* Handlers come back to the loop after this many T states. No instruction takes fewer than 4, so
 * the stack stays small even where their calls are not turned into jumps. */
enum { SLICE_T_STATES = 8192 };

enum { STEPS_IN_A_BATCH = 512 };

#define LIST(row, column, instruction) [(row) + (column)] = (instruction),

static Instruction *const main_executors[256] = {MAIN_OPCODES(LIST)};
static Instruction *const extended_executors[256] = {EXTENDED_OPCODES(LIST)};

static bool decode_and_execute(Run *run)
{
    unsigned opcode;
    if (!fetch_opcode(run, &opcode))
        return false;
    switch (opcode) {
    case PREFIX_BITS:
        return fetch_opcode(run, &opcode) && bits(run, opcode);
    case PREFIX_EXTENDED:
        return fetch_opcode(run, &opcode) &&
               (!extended_executors[opcode] || extended_executors[opcode](run, opcode));
    case PREFIX_IX:
    case PREFIX_IY:
        use_index(run, opcode);
        return fetch_opcode(run, &opcode) && main_executors[opcode](run, opcode);
    default:
        return main_executors[opcode](run, opcode);
    }
}

/* Runs the instruction at the state's pc. After a fault the registers and the clock are as they
 * were. */
static Clock execute(Z80 *cpu, Clock clock)
{
    State before = cpu->state;
    Run run = {cpu, &cpu->state, before.pc, clock, .hl = HL, .checked = true};
    if (!decode_and_execute(&run)) {
        bool never_began = cpu->stop.cause == Z80_FORBIDDEN_FETCH && cpu->stop.address == before.pc;
        cpu->stop.pc = never_began ? cpu->previous_pc : before.pc;
        cpu->state = before;
        return clock;
    }
    cpu->stop.pc = cpu->previous_pc = before.pc;
    cpu->state.pc = run.pc;
    complete(&run);
    return clock + run.spent;
}

Clock z80_run_checked(Z80 *cpu, size_t pc, Clock clock)
{
    cpu->state.pc = pc;
    clock = execute(cpu, clock);
    return cpu->stop.cause == Z80_ARRIVED ? run_next(cpu, cpu->state.pc, clock, pc) : clock;
}

/* The handlers for the byte that follows a prefix. NULL if this is none. */
static Handler *const *handlers_after(unsigned byte)
{
    return byte == PREFIX_BITS       ? z80_bit_handlers
           : byte == PREFIX_EXTENDED ? z80_extended_handlers
           : byte == PREFIX_IX       ? z80_ix_handlers
           : byte == PREFIX_IY       ? z80_iy_handlers
                                     : NULL;
}

/* Chooses the handler for an instruction, and keeps it for the next time. */
static Handler *decode(Z80 *cpu, size_t pc)
{
    if (pc == cpu->end || !is_plain(cpu, pc, WORD, UNREADABLE) ||
        !is_plain(cpu, pc + WORD, WORD, UNREADABLE))
        return z80_run_checked;
    Handler *const *prefixed = handlers_after(cpu->memory[pc]);
    size_t opcode_at = pc + (prefixed != NULL);
    Handler *handler = (prefixed ? prefixed : z80_main_handlers)[cpu->memory[opcode_at]];
    cpu->barriers[pc] |= DECODED;
    cpu->barriers[opcode_at] |= DECODED;
    return cpu->handlers[pc] = handler ? handler : z80_run_checked;
}

Clock z80_run_unusual(Z80 *cpu, size_t pc, Clock clock, size_t previous_pc)
{
    cpu->previous_pc = previous_pc;
    cpu->state.pc = pc;
    if (clock >= 0 || cpu->state.pc == cpu->end)
        return clock;
    return decode(cpu, cpu->state.pc)(cpu, cpu->state.pc, clock);
}

/* Brings R up to date, and returns the cycles that passed. */
static uint64_t finish_slice(Z80 *cpu, Clock elapsed)
{
    cpu->state.r_count += m1_cycles(elapsed);
    return (uint32_t)elapsed / T_STATE + (uint64_t)m1_cycles(elapsed) * cpu->m1_wait;
}

static uint64_t run_slice(Z80 *cpu, uint64_t cycles_left)
{
    /* The clock knows nothing of wait states, so leave room for them. */
    uint64_t t_states = (cycles_left - 1) / (1 + (uint64_t)cpu->m1_wait) + 1;
    Clock start = -T_STATE * (Clock)(t_states < SLICE_T_STATES ? t_states : SLICE_T_STATES);
    return finish_slice(cpu, run_next(cpu, cpu->state.pc, start, cpu->previous_pc) - start);
}

/* A handler that is given a clock of zero runs just its own instruction. */
static uint64_t trace_slice(Z80 *cpu, Tracer tracer, uint64_t cycles_left)
{
    Step steps[STEPS_IN_A_BATCH], *step = steps;
    const Step *batch_end = steps + (tracer.one_by_one ? 1 : STEPS_IN_A_BATCH);
    uint64_t cycles = 0;
    size_t pc = cpu->state.pc;
    do {
        Handler *handler = cpu->handlers[pc] ? cpu->handlers[pc] : decode(cpu, pc);
        uint32_t taken = finish_slice(cpu, handler(cpu, pc, 0));
        unsigned sp = cpu->state.pairs[SP];
        unsigned top = cpu->memory[sp] | cpu->memory[(uint16_t)(sp + 1)] << 8;
        *step = (Step){pc, taken, cpu->state.pc, sp, top};
        step += taken > 0;
        cycles += taken;
        pc = cpu->state.pc;
    } while (step < batch_end && cycles < cycles_left && pc != cpu->end &&
             cpu->stop.cause == Z80_ARRIVED);
    tracer.take(tracer.context, steps, step - steps);
    return cycles;
}

static Z80Stop stop_after(const Z80 *cpu, uint64_t cycles)
{
    if (cpu->stop.cause != Z80_ARRIVED)
        return (Z80Stop){cpu->stop.cause, cpu->stop.pc, cpu->stop.address, cycles};
    return (Z80Stop){.cause = Z80_ARRIVED, .pc = cpu->state.pc, .cycles = cycles};
}

Z80Stop z80_run(Z80 *cpu, uint16_t end, uint64_t cycle_limit)
{
    uint64_t cycles = 0;
    cpu->stop.cause = Z80_ARRIVED;
    cpu->end = end;
    cpu->handlers[end] = NULL;
    while (cpu->stop.cause == Z80_ARRIVED && cpu->state.pc != end) {
        if (cycles >= cycle_limit)
            return (Z80Stop){.cause = Z80_OUT_OF_CYCLES, .pc = cpu->state.pc, .cycles = cycles};
        uint64_t left = cycle_limit - cycles;
        cycles += cpu->tracer.take ? trace_slice(cpu, cpu->tracer, left) : run_slice(cpu, left);
    }
    return stop_after(cpu, cycles);
}

Z80Stop z80_step(Z80 *cpu)
{
    cpu->stop.cause = Z80_ARRIVED;
    return stop_after(cpu, finish_slice(cpu, execute(cpu, 0)));
}
