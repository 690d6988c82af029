/* What instructions are made of: machine cycles, each of which counts its own time.
 *
 * An instruction is written once, as an inline function of its opcode, and compiled twice. Its
 * executor makes every check. Its handlers, one for each opcode, take only plain memory: for
 * anything else the function returns false, and the executor starts the instruction again. So
 * an instruction changes no register until its accesses are sure to succeed.
 */
#ifndef Z80_INSTRUCTION_H
#define Z80_INSTRUCTION_H

#include <endian.h>
#include <string.h>

#include "targets/cpus/z80/engine/cpu.h"

enum { BYTE = 1, WORD = 2 };

/* An instruction under way. */
typedef struct {
    Z80 *cpu;
    State *state;
    size_t pc;          /* of its next byte */
    Clock start, spent; /* added only at its end, so that a handler needs one addition */
    unsigned q;
    bool sets_wz;
    uint16_t wz;
    unsigned hl;  /* the pair that stands for HL: IX or IY after their prefixes */
    bool indexed; /* whether there was such a prefix */
    bool checked; /* in an executor */
} Run;

/* Returns false after a fault, or in a handler if the executor is needed. */
typedef bool Instruction(Run *run, unsigned opcode);

/* The fields of an opcode: xx mmm lll, or xx pp x lll. */
INLINE unsigned middle_field(unsigned opcode)
{
    return opcode >> 3 & 7;
}

INLINE unsigned low_field(unsigned opcode)
{
    return opcode & 7;
}

INLINE unsigned pair_field(const Run *run, unsigned opcode)
{
    unsigned pair = opcode >> 4 & 3;
    return pair == HL ? run->hl : pair;
}

INLINE void spend(Run *run, int t_states)
{
    run->spent += t_states * T_STATE;
}

INLINE void set_wz(Run *run, uint16_t address)
{
    run->sets_wz = true;
    run->wz = address;
}

/* The hidden registers change only once the instruction is sure to complete. */
INLINE void complete(const Run *run)
{
    run->state->q = run->q;
    if (run->sets_wz)
        run->state->wz = run->wz;
}

/* Whether `size` bytes have none of these barriers, and do not wrap. */
INLINE bool is_plain(const Z80 *cpu, size_t address, int size, unsigned barriers)
{
    if (size == BYTE)
        return !(cpu->barriers[address] & barriers);
    uint16_t found;
    memcpy(&found, cpu->barriers + address, WORD);
    return !(found & barriers * 0x0101);
}

INLINE unsigned load_plain(const Z80 *cpu, size_t address, int size)
{
    if (size == BYTE)
        return cpu->memory[address];
    uint16_t word;
    memcpy(&word, cpu->memory + address, WORD);
    return le16toh(word);
}

/* A handler runs only where the longest instruction would be readable. */
INLINE bool fetch(Run *run, int size, unsigned *value)
{
    size_t address = run->pc;
    run->pc += size;
    spend(run, 3 * size);
    if (run->checked)
        return z80_load(run->cpu, Z80_FETCH, address, size, value);
    *value = load_plain(run->cpu, address, size);
    return true;
}

INLINE bool fetch_opcode(Run *run, unsigned *opcode)
{
    run->spent += T_STATE + M1_CYCLE;
    return fetch(run, BYTE, opcode);
}

INLINE bool load(Run *run, size_t address, int size, unsigned *value)
{
    spend(run, 3 * size);
    if (run->checked)
        return z80_load(run->cpu, Z80_LOAD, address, size, value);
    if (RARELY(!is_plain(run->cpu, address, size, UNREADABLE)))
        return false;
    *value = load_plain(run->cpu, address, size);
    return true;
}

/* A load after which a handler may change registers, as its store there cannot fail. */
INLINE bool load_to_change(Run *run, size_t address, int size, unsigned *value)
{
    return (run->checked || is_plain(run->cpu, address, size, UNREADABLE | UNWRITABLE | DECODED)) &&
           load(run, address, size, value);
}

INLINE bool store_in_order(Run *run, size_t address, int size, bool pushed, unsigned value)
{
    spend(run, 3 * size);
    if (run->checked)
        return z80_store(run->cpu, address, size, pushed, value);
    if (RARELY(!is_plain(run->cpu, address, size, UNWRITABLE | DECODED)))
        return false;
    uint16_t word = htole16(value);
    memcpy(run->cpu->memory + address, &word, size);
    return true;
}

INLINE bool store(Run *run, size_t address, int size, unsigned value)
{
    return store_in_order(run, address, size, false, value);
}

INLINE bool push(Run *run, unsigned word)
{
    uint16_t sp = run->state->pairs[SP] - WORD;
    if (!store_in_order(run, sp, WORD, true, word))
        return false;
    run->state->pairs[SP] = sp;
    return true;
}

INLINE bool pop(Run *run, unsigned *word)
{
    unsigned sp = run->state->pairs[SP];
    if (!load(run, sp, WORD, word))
        return false;
    run->state->pairs[SP] = (uint16_t)(sp + WORD);
    return true;
}

INLINE bool use_port(Run *run, Z80Transfer transfer, uint16_t port, uint8_t *byte)
{
    spend(run, 4);
    return run->checked && z80_ask_bus(run->cpu, transfer, port, byte);
}

/* Whether SP may be `sp` while interrupts are as `enabled` says. */
INLINE bool check_stack(Run *run, uint16_t sp, bool enabled)
{
    Z80 *cpu = run->cpu;
    if (!RARELY(enabled && (sp < cpu->lowest_sp || sp > cpu->highest_sp)))
        return true;
    if (run->checked)
        cpu->stop = (Z80Stop){.cause = Z80_STACK_EXPOSED, .address = sp};
    return false;
}

/* ---- Operands ------------------------------------------------------------------------------- */

/* Byte operands, numbered as in an opcode. */
enum { B, C, D, E, H, L, AT_HL, A };

INLINE bool set_pair(Run *run, unsigned pair, uint16_t value)
{
    if (pair == SP && !check_stack(run, value, run->state->iff1))
        return false;
    run->state->pairs[pair] = value;
    return true;
}

INLINE uint32_t *pair_holding(const Run *run, unsigned number)
{
    return &run->state->pairs[number / 2 == HL ? run->hl : number / 2];
}

INLINE unsigned get_register(const Run *run, unsigned number)
{
    if (number == A)
        return run->state->a;
    return number & 1 ? *pair_holding(run, number) & 0xFF : *pair_holding(run, number) >> 8;
}

INLINE void set_register(Run *run, unsigned number, uint8_t value)
{
    if (number == A) {
        run->state->a = value;
        return;
    }
    uint32_t *pair = pair_holding(run, number);
    *pair = number & 1 ? (*pair & 0xFF00) | value : (*pair & 0xFF) | value << 8;
}

/* The address of (HL), (IX+d) or (IY+d). In such an instruction H and L are themselves. */
INLINE bool locate(Run *run, int t_states_to_add, unsigned *address)
{
    *address = run->state->pairs[run->hl];
    if (!run->indexed)
        return true;
    unsigned offset;
    if (!fetch(run, BYTE, &offset))
        return false;
    spend(run, t_states_to_add);
    *address = (uint16_t)(*address + (int8_t)offset);
    set_wz(run, *address);
    run->hl = HL;
    return true;
}

INLINE bool read_operand(Run *run, unsigned number, unsigned *value)
{
    unsigned address;
    if (number == AT_HL)
        return locate(run, 5, &address) && load(run, address, BYTE, value);
    *value = get_register(run, number);
    return true;
}

#endif
