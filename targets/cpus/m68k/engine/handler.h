/* How handlers pass control on.
 *
 * A handler is the fast way through a common instruction. It ends by calling the next one, which
 * an optimiser turns into a jump. If anything is unusual it calls m68k_run_checked instead,
 * before it has changed anything.
 */
#ifndef M68K_HANDLER_H
#define M68K_HANDLER_H

#include "targets/cpus/m68k/engine/cpu.h"

/* Defines a handler as an inline function with its last arguments fixed. Without noinline, gcc may
 * split off a tail for several handlers to share, whose jump is then hard to predict. */
#define SPECIALISE(name, function, ...)                                                            \
    __attribute__((noinline)) static int name(M68k *cpu, Op *op, int budget)                       \
    {                                                                                              \
        return function(cpu, op, budget, __VA_ARGS__);                                             \
    }

/* The handler that suits every Op: it calls the executor. */
int m68k_run_checked(M68k *cpu, Op *op, int budget);

/* Notes a step, and then calls the Op's own handler. */
int m68k_run_traced(M68k *cpu, Op *op, int budget);

/* Goes on at an even `pc` and links `op` to it, or returns to the run loop. */
int m68k_run_unlinked(M68k *cpu, Op *op, int budget, uint32_t pc);

INLINE int run_next(M68k *cpu, Op *op, int budget)
{
    return op[1].run(cpu, op + 1, budget - op->cycles);
}

/* For an Op that always jumps to the same place. Jumps charge their own cycles first. */
INLINE int run_fixed_jump(M68k *cpu, Op *op, int budget, uint32_t pc)
{
    if (RARELY(!op->link) || RARELY(budget <= 0))
        return m68k_run_unlinked(cpu, op, budget, pc);
    return op->link->run(cpu, op->link, budget);
}

INLINE int run_jump(M68k *cpu, Op *op, int budget, uint32_t pc)
{
    if (RARELY(!op->link) || RARELY(op->link->pc != pc) || RARELY(budget <= 0))
        return m68k_run_unlinked(cpu, op, budget, pc);
    return op->link->run(cpu, op->link, budget);
}

#endif
