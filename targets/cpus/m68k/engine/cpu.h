/* The engine's state, and the decoded form of an instruction. Internal: callers use m68k.h. */
#ifndef M68K_CPU_H
#define M68K_CPU_H

#include <stdbool.h>

#include "targets/cpus/m68k/engine/m68k.h"

#define INLINE static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)

enum { BYTE = 1, WORD = 2, LONG = 4 };
enum { MEMORY_SIZE = 1 << 24, ADDRESS_MASK = MEMORY_SIZE - 1, MAX_OPS = 1 << 16 };

/* Register numbers. ZERO always holds 0, so a constant is a register plus an offset too. */
enum { D0 = 0, A0 = 8, SP = 15, ZERO = 16, REGISTER_COUNT };

enum { SR_SUPERVISOR = 0x2000, SR_SYSTEM_BITS = 0xA700 };

/* The twelve addressing modes come down to four once their extension words are read. */
typedef enum {
    DIRECT,   /* the value is base + offset: Dn, An, #n */
    OFFSET,   /* the address is base + offset: (An), d(An), d(PC), absolute */
    STEPPING, /* the same, and then base moves by `step`: (An)+, -(An) */
    INDEXED,  /* the address is base + offset + index */
    MODE_COUNT
} Mode;

typedef struct {
    uint32_t offset;
    uint8_t mode;
    uint8_t base;
    uint8_t index;
    union {
        int8_t step;
        bool long_index;
    };
} Operand;

typedef struct Op Op;
typedef struct Operation Operation;

/* Carries out one instruction with every check. Each instruction has one. */
typedef void Executor(M68k *cpu, const Op *op);

/* Carries out an instruction and those after it. Returns what is left of the cycle budget. */
typedef int Handler(M68k *cpu, Op *op, int budget);

struct Op {
    Handler *run;
    Operand source, target;
    int cycles; /* the part that is known at decode time */
    uint32_t pc;
    Op *link; /* where it last jumped to */
    Executor *execute;
    const Operation *operation;
    uint16_t detail; /* a condition, a register list or a cause */
    uint8_t size;    /* of the operands */
    uint8_t length;  /* of the instruction */
    bool privileged;
    bool ends_block;
};

typedef struct {
    int64_t nz;      /* N when negative, Z when the low 32 bits are 0: one store sets both */
    uint8_t v, c, x; /* 0 or 1. As a bool, v would cost each addition a second store. */
} Flags;

typedef struct {
    uint32_t r[REGISTER_COUNT];
    uint32_t other_sp;
    uint32_t pc;     /* stale while handlers run: each Op knows its own */
    uint16_t system; /* the high byte of SR */
    Flags flags;
} State;

/* Handlers come back to the run loop at the first jump after this many cycles. No instruction takes
 * fewer than 4, so the stack stays small even where their calls are not turned into jumps. */
enum { SLICE_CYCLES = 8192 };

/* Blocks run on through conditional branches. This bounds them, and so the overshoot of a slice. */
enum { MAX_BLOCK_OPS = 96 };

typedef struct {
    Tracer tracer;
    bool wraps_ops; /* each Op's handler is m68k_run_traced, and its own is in `handlers` */
    Step *step;     /* of the instruction under way; its cycles are still the budget at its start */
    Step steps[1 + SLICE_CYCLES / 4 + MAX_BLOCK_OPS + 1]; /* the first is a stand-in */
    Handler *handlers[MAX_OPS];
} Trace;

/* Large, but only the pages in use are ever backed by memory. */
struct M68k {
    State state;
    M68kStop stop;
    M68kBus bus;
    uint64_t clock;       /* right between slices, and for an instruction that may reach the bus */
    uint64_t slice_end;   /* the clock when the budget is spent */
    int extra_cycles;     /* the part of this instruction's time that depends on its operands */
    uint32_t fetch_blame; /* the jump that led to pc, or pc itself */
    uint32_t op_count;
    uint32_t code_start, code_end; /* bounds of the decoded bytes */
    Op ops[MAX_OPS];
    Trace trace;
    uint8_t memory[MEMORY_SIZE];
    uint8_t access[MEMORY_SIZE + 64]; /* never mapped past the end, so wrapping fails fast checks */
    uint32_t op_at[MEMORY_SIZE / 2];  /* for each word, 1 + its index in ops, or 0 */
    uint8_t run_ends[MEMORY_SIZE / 16]; /* a bit for each word: was it ever m68k_run's `end`? */
};

INLINE uint32_t size_mask(int size)
{
    return size == BYTE ? UINT8_MAX : size == WORD ? UINT16_MAX : UINT32_MAX;
}

INLINE int32_t sign_extend(uint32_t value, int size)
{
    return size == BYTE ? (int8_t)value : size == WORD ? (int16_t)value : (int32_t)value;
}

/* A register after its low `size` bytes are replaced. */
INLINE uint32_t merge(uint32_t old, uint32_t value, int size)
{
    return (old & ~size_mask(size)) | (value & size_mask(size));
}

INLINE uint32_t next_pc(const Op *op)
{
    return op->pc + op->length;
}

INLINE bool has_faulted(const M68k *cpu)
{
    return cpu->stop.cause != M68K_ARRIVED;
}

/* Records an instruction's first fault. Its executor carries on, but can no longer write to
 * memory, and its changes to registers are undone afterwards. */
void m68k_fault(M68k *cpu, M68kCause cause, uint32_t address);

uint16_t m68k_sr(const M68k *cpu);
void m68k_set_sr(M68k *cpu, uint16_t sr);
void m68k_set_ccr(M68k *cpu, uint16_t ccr);

#endif
