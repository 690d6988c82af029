/* A cycle-counting Z80.
 *
 * It runs code, not a machine: there are no interrupts, and devices are the caller's business.
 * Memory is 64 KB with a permission for each byte; none is accessible until it is mapped.
 *
 *     Z80 *cpu = z80_new(1); // one wait state in every M1 cycle, as on an MSX
 *     z80_map(cpu, 0x4000, sizeof code, Z80_READ);
 *     z80_write(cpu, 0x4000, code, sizeof code);
 *     z80_set_registers(cpu, &(Z80Registers){.pc = 0x4000});
 *     Z80Stop stop = z80_run(cpu, 0x4000 + sizeof code, 1000000);
 *     // stop.cause is Z80_ARRIVED and stop.cycles is what the code cost
 *     z80_free(cpu);
 *
 * Code may rewrite itself, and does so at full speed if it changes only operands. Switching a bank
 * is just a z80_write of the new bank. All state is in the Z80, so each thread can run its own.
 */
#ifndef Z80_H
#define Z80_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "targets/cpus/step.h"

typedef struct Z80 Z80;

typedef struct {
    uint16_t af, bc, de, hl, ix, iy, sp, pc;
    uint16_t other_af, other_bc, other_de, other_hl;
    uint8_t i, r, interrupt_mode;
    bool iff1, iff2;
    /* Hidden registers, which show only in bits 3 and 5 of F. */
    uint16_t wz; /* an address that was last worked out */
    uint8_t q;   /* F if the last instruction set flags, and otherwise 0 */
} Z80Registers;

/* Readable memory can also be executed. */
enum { Z80_NO_ACCESS = 0, Z80_READ = 1, Z80_WRITE = 2 };

typedef enum {
    Z80_FETCH, /* of any byte of an instruction */
    Z80_LOAD,
    Z80_STORE,
    Z80_INPUT,
    Z80_OUTPUT,
} Z80Transfer;

/* Gets every use of a port, and each byte that the permissions refuse. It returns true once it
 * has supplied or taken `*byte`, and false for a fault. It may map, read and write memory. */
typedef bool Z80Bus(void *context, Z80Transfer transfer, uint16_t address, uint8_t *byte);

/* After a fault the registers are as they were before the instruction, so a run can resume. */
typedef enum {
    Z80_ARRIVED, /* no fault: the end address was reached, or the step is done */
    Z80_OUT_OF_CYCLES,
    Z80_HALTED, /* the HALT is done, and a further run goes on as if an interrupt had come */
    Z80_FORBIDDEN_FETCH,
    Z80_FORBIDDEN_LOAD,
    Z80_FORBIDDEN_STORE,
    Z80_FORBIDDEN_INPUT,
    Z80_FORBIDDEN_OUTPUT,
    Z80_STACK_EXPOSED, /* see z80_guard_stack */
} Z80Cause;

typedef struct {
    Z80Cause cause;
    uint16_t pc;      /* the instruction that faulted or halted; for a bad jump, the jump itself */
    uint16_t address; /* the forbidden byte or port, or the exposed stack pointer */
    uint64_t cycles;  /* of the instructions that completed, with their wait states */
} Z80Stop;

Z80 *z80_new(unsigned m1_wait);
void z80_free(Z80 *cpu);

/* Sets what the guest may do with these bytes. */
void z80_map(Z80 *cpu, uint16_t address, size_t size, unsigned access);

/* Without a bus, whatever would go to it is a fault. */
void z80_set_bus(Z80 *cpu, Z80Bus *bus, void *context);

/* Code may point SP at its data, but only while no interrupt can push onto it. From now on it is
 * a fault to load, increment or decrement SP to outside these bounds with interrupts enabled, or
 * to enable them while it is there. */
void z80_guard_stack(Z80 *cpu, uint16_t lowest, uint16_t highest);

/* From now on z80_run tells the tracer of every instruction. */
void z80_set_tracer(Z80 *cpu, Tracer tracer);

/* The host's own access, whatever the permissions. */
void z80_write(Z80 *cpu, uint16_t address, const void *bytes, size_t size);
void z80_read(const Z80 *cpu, uint16_t address, void *bytes, size_t size);

void z80_set_registers(Z80 *cpu, const Z80Registers *registers);
Z80Registers z80_registers(const Z80 *cpu);

/* Runs until the program counter is `end`, which need not be mapped, or until an instruction
 * brings the cycles up to the limit. */
Z80Stop z80_run(Z80 *cpu, uint16_t end, uint64_t cycle_limit);

/* Runs one instruction, or one round of a repeating one such as LDIR. */
Z80Stop z80_step(Z80 *cpu);

/* A cause in words, such as "write outside writable memory". */
const char *z80_cause_text(Z80Cause cause);

#endif
