/* Moving values between registers, memory, the stack and ports. */
#ifndef Z80_MOVES_H
#define Z80_MOVES_H

#include "targets/cpus/z80/engine/flags.h"

/* LD r,r and LD r,(HL) */
INLINE bool ld_r(Run *run, unsigned opcode)
{
    unsigned value;
    if (!read_operand(run, low_field(opcode), &value))
        return false;
    set_register(run, middle_field(opcode), value);
    return true;
}

/* LD (HL),r */
INLINE bool st_r(Run *run, unsigned opcode)
{
    unsigned address;
    return locate(run, 5, &address) &&
           store(run, address, BYTE, get_register(run, low_field(opcode)));
}

/* LD r,n and LD (HL),n */
INLINE bool ld_n(Run *run, unsigned opcode)
{
    unsigned address, value;
    if (middle_field(opcode) == AT_HL)
        return locate(run, 2, &address) && fetch(run, BYTE, &value) &&
               store(run, address, BYTE, value);
    if (!fetch(run, BYTE, &value))
        return false;
    set_register(run, middle_field(opcode), value);
    return true;
}

/* (BC), (DE) or (nn) */
INLINE bool locate_for_a(Run *run, unsigned opcode, unsigned *address)
{
    if (opcode & 0x20)
        return fetch(run, WORD, address);
    *address = run->state->pairs[opcode >> 4];
    return true;
}

INLINE bool ld_a(Run *run, unsigned opcode)
{
    unsigned address, value;
    if (!locate_for_a(run, opcode, &address) || !load(run, address, BYTE, &value))
        return false;
    run->state->a = value;
    set_wz(run, address + 1);
    return true;
}

INLINE bool st_a(Run *run, unsigned opcode)
{
    unsigned address, a = run->state->a;
    if (!locate_for_a(run, opcode, &address))
        return false;
    set_wz(run, a << 8 | ((address + 1) & 0xFF));
    return store(run, address, BYTE, a);
}

/* LD rr,nn */
INLINE bool ld_nn(Run *run, unsigned opcode)
{
    unsigned value;
    return fetch(run, WORD, &value) && set_pair(run, pair_field(run, opcode), value);
}

/* LD rr,(nn) */
INLINE bool ld_rr(Run *run, unsigned opcode)
{
    unsigned address, value;
    if (!fetch(run, WORD, &address) || !load(run, address, WORD, &value))
        return false;
    set_wz(run, address + 1);
    return set_pair(run, pair_field(run, opcode), value);
}

/* LD (nn),rr */
INLINE bool st_rr(Run *run, unsigned opcode)
{
    unsigned address;
    if (!fetch(run, WORD, &address))
        return false;
    set_wz(run, address + 1);
    return store(run, address, WORD, run->state->pairs[pair_field(run, opcode)]);
}

/* LD SP,HL */
INLINE bool ld_sp(Run *run, unsigned opcode UNUSED)
{
    spend(run, 2);
    return set_pair(run, SP, run->state->pairs[run->hl]);
}

/* LD I,A and LD R,A */
INLINE bool ld_ir(Run *run, unsigned opcode)
{
    State *state = run->state;
    spend(run, 1);
    if (opcode & 8) {
        state->r_top = state->a & 0x80;
        state->r_count = state->a - m1_cycles(run->start + run->spent);
    } else {
        state->i = state->a;
    }
    return true;
}

/* LD A,I and LD A,R */
INLINE bool ld_a_ir(Run *run, unsigned opcode)
{
    State *state = run->state;
    unsigned r = state->r_top | ((state->r_count + m1_cycles(run->start + run->spent)) & 0x7F);
    spend(run, 1);
    state->a = opcode & 8 ? r : state->i;
    set_flags(run, old_flags(run, CARRY) | result_flags(state->a) | (state->iff2 ? PARITY : 0));
    return true;
}

INLINE unsigned get_af(const State *state)
{
    return state->a << 8 | state->f;
}

INLINE void set_af(State *state, unsigned af)
{
    state->a = af >> 8;
    state->f = af & 0xFF;
}

INLINE bool push_rr(Run *run, unsigned opcode)
{
    spend(run, 1);
    return push(run, run->state->pairs[pair_field(run, opcode)]);
}

INLINE bool push_af(Run *run, unsigned opcode UNUSED)
{
    spend(run, 1);
    return push(run, get_af(run->state));
}

INLINE bool pop_rr(Run *run, unsigned opcode)
{
    unsigned value;
    if (!pop(run, &value))
        return false;
    run->state->pairs[pair_field(run, opcode)] = value;
    return true;
}

INLINE bool pop_af(Run *run, unsigned opcode UNUSED)
{
    unsigned value;
    if (!pop(run, &value))
        return false;
    set_af(run->state, value);
    return true;
}

INLINE bool ex_af(Run *run, unsigned opcode UNUSED)
{
    unsigned af = get_af(run->state);
    set_af(run->state, run->state->other_af);
    run->state->other_af = af;
    return true;
}

INLINE void exchange_with_other(State *state, unsigned pair)
{
    unsigned value = state->pairs[pair];
    state->pairs[pair] = state->other_pairs[pair];
    state->other_pairs[pair] = value;
}

INLINE bool exx(Run *run, unsigned opcode UNUSED)
{
    exchange_with_other(run->state, BC);
    exchange_with_other(run->state, DE);
    exchange_with_other(run->state, HL);
    return true;
}

/* EX DE,HL, which no prefix changes */
INLINE bool ex_de(Run *run, unsigned opcode UNUSED)
{
    uint32_t *pairs = run->state->pairs, de = pairs[DE];
    pairs[DE] = pairs[HL];
    pairs[HL] = de;
    return true;
}

/* EX (SP),HL */
INLINE bool ex_sp(Run *run, unsigned opcode UNUSED)
{
    State *state = run->state;
    unsigned value;
    spend(run, 3);
    if (!load(run, state->pairs[SP], WORD, &value) ||
        !store_in_order(run, state->pairs[SP], WORD, true, state->pairs[run->hl]))
        return false;
    state->pairs[run->hl] = value;
    set_wz(run, value);
    return true;
}

/* IN A,(n) */
INLINE bool in_n(Run *run, unsigned opcode UNUSED)
{
    State *state = run->state;
    unsigned port;
    uint8_t byte = 0xFF;
    if (!fetch(run, BYTE, &port) || !use_port(run, Z80_INPUT, state->a << 8 | port, &byte))
        return false;
    set_wz(run, (state->a << 8 | port) + 1);
    state->a = byte;
    return true;
}

/* OUT (n),A */
INLINE bool out_n(Run *run, unsigned opcode UNUSED)
{
    State *state = run->state;
    unsigned port;
    uint8_t byte = state->a;
    if (!fetch(run, BYTE, &port) || !use_port(run, Z80_OUTPUT, state->a << 8 | port, &byte))
        return false;
    set_wz(run, state->a << 8 | ((port + 1) & 0xFF));
    return true;
}

/* IN r,(C). In place of (HL) it only sets the flags. */
INLINE bool in_c(Run *run, unsigned opcode)
{
    uint8_t byte = 0xFF;
    if (!use_port(run, Z80_INPUT, run->state->pairs[BC], &byte))
        return false;
    set_wz(run, run->state->pairs[BC] + 1);
    if (middle_field(opcode) != AT_HL)
        set_register(run, middle_field(opcode), byte);
    set_flags(run, old_flags(run, CARRY) | logic_flags(byte));
    return true;
}

/* OUT (C),r. In place of (HL) an NMOS chip writes 0. */
INLINE bool out_c(Run *run, unsigned opcode)
{
    uint8_t byte = middle_field(opcode) == AT_HL ? 0 : get_register(run, middle_field(opcode));
    set_wz(run, run->state->pairs[BC] + 1);
    return use_port(run, Z80_OUTPUT, run->state->pairs[BC], &byte);
}

#endif
