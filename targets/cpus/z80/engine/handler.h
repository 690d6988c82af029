/* How handlers pass control on.
 *
 * A handler is the fast way through one opcode. It ends by calling the next one, which an
 * optimiser turns into a jump. The program counter and the clock travel as arguments.
 */
#ifndef Z80_HANDLER_H
#define Z80_HANDLER_H

#include "targets/cpus/z80/engine/opcodes.h"

extern Handler *const z80_main_handlers[256];
extern Handler *const z80_ix_handlers[256], *const z80_iy_handlers[256];
extern Handler *const z80_bit_handlers[256];
extern Handler *const z80_extended_handlers[256]; /* NULL for those that do nothing */

/* The handler that suits every instruction: it calls the executor. */
Handler z80_run_checked;

/* Goes on at `pc`, or stops there, when run_next has met something out of the ordinary. */
Clock z80_run_unusual(Z80 *cpu, size_t pc, Clock clock, size_t previous_pc);

INLINE Clock run_next(Z80 *cpu, size_t pc, Clock clock, size_t previous_pc)
{
    if (RARELY(clock >= 0) || RARELY(!cpu->handlers[pc]))
        return z80_run_unusual(cpu, pc, clock, previous_pc);
    return cpu->handlers[pc](cpu, pc, clock);
}

/* An instruction just after its opcode, which has `prefixes` bytes before it. */
INLINE Run start_handler(Z80 *cpu, size_t pc, Clock clock, int prefixes)
{
    return (Run){.cpu = cpu,
                 .state = &cpu->state,
                 .pc = pc + prefixes + 1,
                 .start = clock,
                 .spent = (prefixes + 1) * (4 * T_STATE + M1_CYCLE),
                 .hl = HL};
}

INLINE Clock finish_handler(const Run *run, bool done, size_t pc, Clock clock)
{
    if (RARELY(!done))
        return z80_run_checked(run->cpu, pc, clock);
    complete(run);
    return run_next(run->cpu, run->pc, clock + run->spent, pc);
}

#endif
