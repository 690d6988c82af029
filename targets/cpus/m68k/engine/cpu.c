/* An engine's lifetime, its registers and its faults. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE /* NOLINT: the C library's own switch for MAP_ANONYMOUS */
#endif

#include "targets/cpus/m68k/engine/cpu.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "targets/cpus/m68k/engine/flags.h"

enum { SPARES = 16, LEAST_PAGE = 4096 };

/* A sweep makes an engine for each count, and fresh pages for each would take half of its time. */
static _Atomic(M68k *) spares[SPARES];

/* Zeroes the pages that are in memory and gives back the rest, so that it is as a new mapping. */
static bool wipe(M68k *cpu)
{
    unsigned char in_memory[sizeof *cpu / LEAST_PAGE + 1];
    size_t page = (size_t)sysconf(_SC_PAGESIZE), pages = (sizeof *cpu + page - 1) / page;
    if (mincore(cpu, sizeof *cpu, in_memory) != 0)
        return false;
    for (size_t first = 0, end = 0; first < pages; first = end) {
        bool is_in = in_memory[first] & 1;
        while (end < pages && (in_memory[end] & 1) == is_in)
            end++;
        char *start = (char *)cpu + first * page;
        if (is_in)
            memset(start, 0, (end - first) * page);
        else if (madvise(start, (end - first) * page, MADV_DONTNEED) != 0)
            return false;
    }
    return true;
}

static M68k *zeroed_engine(void)
{
    for (int i = 0; i < SPARES; i++) {
        M68k *spare = atomic_exchange(&spares[i], NULL);
        if (spare && wipe(spare))
            return spare;
        if (spare)
            munmap(spare, sizeof *spare);
    }
    /* Fresh pages are zero and cost nothing until touched, as long as they are small ones. */
    M68k *cpu = mmap(NULL, sizeof *cpu, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (cpu == MAP_FAILED) {
        perror("cannot allocate the 68000's memory");
        abort();
    }
    madvise(cpu, sizeof *cpu, MADV_NOHUGEPAGE);
    return cpu;
}

M68k *m68k_new(void)
{
    M68k *cpu = zeroed_engine();
    m68k_set_ccr(cpu, 0);
    return cpu;
}

void m68k_free(M68k *cpu)
{
    for (int i = 0; cpu && i < SPARES; i++)
        cpu = atomic_exchange(&spares[i], cpu);
    if (cpu)
        munmap(cpu, sizeof *cpu);
}

uint16_t m68k_sr(const M68k *cpu)
{
    const Flags *flags = &cpu->state.flags;
    return cpu->state.system | flags->x << 4 | is_negative(flags) << 3 | is_zero(flags) << 2 |
           flags->v << 1 | flags->c;
}

void m68k_set_ccr(M68k *cpu, uint16_t ccr)
{
    Flags *flags = &cpu->state.flags;
    flags->x = ccr >> 4 & 1;
    set_n_and_z(flags, ccr & 8, ccr & 4);
    flags->v = ccr >> 1 & 1;
    flags->c = ccr & 1;
}

void m68k_set_sr(M68k *cpu, uint16_t sr)
{
    State *state = &cpu->state;
    if ((state->system ^ sr) & SR_SUPERVISOR) {
        uint32_t sp = state->r[SP];
        state->r[SP] = state->other_sp;
        state->other_sp = sp;
    }
    state->system = sr & SR_SYSTEM_BITS;
    m68k_set_ccr(cpu, sr);
}

void m68k_set_registers(M68k *cpu, const M68kRegisters *registers)
{
    State *state = &cpu->state;
    m68k_set_sr(cpu, registers->sr);
    memcpy(&state->r[D0], registers->d, sizeof registers->d);
    memcpy(&state->r[A0], registers->a, sizeof registers->a);
    state->other_sp = registers->other_sp;
    state->pc = cpu->fetch_blame = registers->pc;
}

M68kRegisters m68k_registers(const M68k *cpu)
{
    const State *state = &cpu->state;
    M68kRegisters registers = {.other_sp = state->other_sp, .pc = state->pc, .sr = m68k_sr(cpu)};
    memcpy(registers.d, &state->r[D0], sizeof registers.d);
    memcpy(registers.a, &state->r[A0], sizeof registers.a);
    return registers;
}

void m68k_fault(M68k *cpu, M68kCause cause, uint32_t address)
{
    if (has_faulted(cpu))
        return;
    cpu->stop.cause = cause;
    cpu->stop.address = address & ADDRESS_MASK;
}

const char *m68k_cause_text(M68kCause cause)
{
    static const char *const texts[] = {
        [M68K_ARRIVED] = "no fault",
        [M68K_OUT_OF_CYCLES] = "cycle limit reached",
        [M68K_ODD_READ] = "read from an odd address",
        [M68K_ODD_WRITE] = "write to an odd address",
        [M68K_FORBIDDEN_READ] = "read outside readable memory",
        [M68K_FORBIDDEN_WRITE] = "write outside writable memory",
        [M68K_ILLEGAL_INSTRUCTION] = "illegal instruction",
        [M68K_LINE_A] = "line-A instruction",
        [M68K_LINE_F] = "line-F instruction",
        [M68K_PRIVILEGE_VIOLATION] = "privilege violation",
        [M68K_DIVISION_BY_ZERO] = "division by zero",
        [M68K_CHK] = "CHK out of bounds",
        [M68K_TRAPV] = "TRAPV on overflow",
        [M68K_TRAP] = "TRAP instruction",
        [M68K_STOPPED] = "STOP instruction",
    };
    return texts[cause];
}
