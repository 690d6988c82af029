/* The engine's state. Internal: callers use z80.h. */
#ifndef Z80_CPU_H
#define Z80_CPU_H

#include "targets/cpus/z80/engine/z80.h"

#define INLINE static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define UNUSED __attribute__((unused))

enum { MEMORY_SIZE = 1 << 16, LONGEST_INSTRUCTION = 4 };

/* The first four are numbered as in an opcode. */
enum { BC, DE, HL, SP, IX, IY, PAIR_COUNT };

/* What stands in the way of a byte's use. Zero lets one test pass several bytes. DECODED marks a
 * prefix or an opcode from which one of `handlers` was chosen. Operands are always read afresh. */
enum { UNREADABLE = Z80_READ, UNWRITABLE = Z80_WRITE, DECODED = 4 };

/* T states and M1 cycles in one number, so that one addition counts both. It starts a slice of a
 * run below zero, and the slice is over when it is no longer negative. */
typedef int32_t Clock;
enum { M1_CYCLE = 1, T_STATE = 1 << 16 };

INLINE unsigned m1_cycles(Clock clock)
{
    return (uint16_t)clock;
}

/* A register is always stored whole, in a word of its own. The host would stall on loading a
 * pair of which it had just stored one half. */
typedef struct {
    uint32_t pairs[PAIR_COUNT];
    uint32_t a, f;
    uint16_t wz;
    uint8_t q;
    uint16_t other_pairs[HL + 1], other_af;
    uint16_t pc; /* stale while handlers run: they pass it along */
    uint8_t i, interrupt_mode;
    uint8_t r_top;   /* bit 7 of R, which does not count */
    uint8_t r_count; /* the rest of R, less the M1 cycles of this slice */
    bool iff1, iff2;
} State;

/* Carries out the instruction at `pc` and those after it. Returns the clock when it stops. */
typedef Clock Handler(Z80 *cpu, size_t pc, Clock clock);

struct Z80 {
    State state;
    Z80Stop stop;
    uint16_t previous_pc; /* of the instruction that led to pc */
    uint16_t end;
    uint16_t lowest_sp, highest_sp;
    unsigned m1_wait;
    Z80Bus *bus;
    void *bus_context;
    Tracer tracer;
    uint8_t memory[MEMORY_SIZE];
    /* Never cleared past the end, so whatever wraps fails the handlers' checks. */
    uint8_t barriers[MEMORY_SIZE + LONGEST_INSTRUCTION];
    /* For each address, NULL until an instruction has been run there. It stays so at `end`, and
     * wherever the longest instruction would not be readable. */
    Handler *handlers[MEMORY_SIZE + LONGEST_INSTRUCTION];
};

/* Hands a transfer to the bus, and records a fault if that does not serve it. */
bool z80_ask_bus(Z80 *cpu, Z80Transfer transfer, uint16_t address, uint8_t *byte);

/* The guest's accesses, with every check. A word is stored high byte first if it is pushed. */
bool z80_load(Z80 *cpu, Z80Transfer transfer, uint16_t address, int size, unsigned *value);
bool z80_store(Z80 *cpu, uint16_t address, int size, bool pushed, unsigned value);

#endif
