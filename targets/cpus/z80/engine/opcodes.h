/* The opcode maps. Each applies EACH(row, column, instruction) to its opcodes, where the opcode is
 * the sum of the row and the column. The executors' tables and the handlers both come from here. */
#ifndef Z80_OPCODES_H
#define Z80_OPCODES_H

#include "targets/cpus/z80/engine/arithmetic.h"
#include "targets/cpus/z80/engine/bits.h"
#include "targets/cpus/z80/engine/blocks.h"
#include "targets/cpus/z80/engine/flow.h"
#include "targets/cpus/z80/engine/moves.h"

enum { PREFIX_BITS = 0xCB, PREFIX_IX = 0xDD, PREFIX_EXTENDED = 0xED, PREFIX_IY = 0xFD };

/* A prefix that follows an index prefix cancels it. The first then counts as an instruction that
 * does nothing, and the second is fetched again. */
INLINE bool prefix(Run *run, unsigned opcode UNUSED)
{
    run->pc--;
    run->spent -= 4 * T_STATE + M1_CYCLE;
    return true;
}

INLINE void use_index(Run *run, unsigned index_prefix)
{
    run->indexed = true;
    run->hl = index_prefix == PREFIX_IX ? IX : IY;
}

/* clang-format off */
#define ROW(EACH, row, i0, i1, i2, i3, i4, i5, i6, i7) \
    EACH(row, 0, i0) EACH(row, 1, i1) EACH(row, 2, i2) EACH(row, 3, i3) \
    EACH(row, 4, i4) EACH(row, 5, i5) EACH(row, 6, i6) EACH(row, 7, i7)
#define WHOLE_ROW(EACH, row, i) ROW(EACH, row, i, i, i, i, i, i, i, i)

/* With no prefix, or after DD or FD. The entries for the four prefixes serve only after those. */
#define MAIN_OPCODES(EACH) \
    ROW(EACH, 0x00, nop,      ld_nn,    st_a,     count_rr, count_r,  count_r,  ld_n,     rotate_a) \
    ROW(EACH, 0x08, ex_af,    add_hl,   ld_a,     count_rr, count_r,  count_r,  ld_n,     rotate_a) \
    ROW(EACH, 0x10, djnz,     ld_nn,    st_a,     count_rr, count_r,  count_r,  ld_n,     rotate_a) \
    ROW(EACH, 0x18, jr,       add_hl,   ld_a,     count_rr, count_r,  count_r,  ld_n,     rotate_a) \
    ROW(EACH, 0x20, jr,       ld_nn,    st_rr,    count_rr, count_r,  count_r,  ld_n,     daa) \
    ROW(EACH, 0x28, jr,       add_hl,   ld_rr,    count_rr, count_r,  count_r,  ld_n,     cpl) \
    ROW(EACH, 0x30, jr,       ld_nn,    st_a,     count_rr, count_r,  count_r,  ld_n,     set_carry) \
    ROW(EACH, 0x38, jr,       add_hl,   ld_a,     count_rr, count_r,  count_r,  ld_n,     set_carry) \
    WHOLE_ROW(EACH, 0x40, ld_r) \
    WHOLE_ROW(EACH, 0x48, ld_r) \
    WHOLE_ROW(EACH, 0x50, ld_r) \
    WHOLE_ROW(EACH, 0x58, ld_r) \
    WHOLE_ROW(EACH, 0x60, ld_r) \
    WHOLE_ROW(EACH, 0x68, ld_r) \
    ROW(EACH, 0x70, st_r,     st_r,     st_r,     st_r,     st_r,     st_r,     halt,     st_r) \
    WHOLE_ROW(EACH, 0x78, ld_r) \
    WHOLE_ROW(EACH, 0x80, alu_r) \
    WHOLE_ROW(EACH, 0x88, alu_r) \
    WHOLE_ROW(EACH, 0x90, alu_r) \
    WHOLE_ROW(EACH, 0x98, alu_r) \
    WHOLE_ROW(EACH, 0xA0, alu_r) \
    WHOLE_ROW(EACH, 0xA8, alu_r) \
    WHOLE_ROW(EACH, 0xB0, alu_r) \
    WHOLE_ROW(EACH, 0xB8, alu_r) \
    ROW(EACH, 0xC0, ret,      pop_rr,   jp,       jp,       call,     push_rr,  alu_n,    rst) \
    ROW(EACH, 0xC8, ret,      ret,      jp,       indexed_bits,call,     call,     alu_n,    rst) \
    ROW(EACH, 0xD0, ret,      pop_rr,   jp,       out_n,    call,     push_rr,  alu_n,    rst) \
    ROW(EACH, 0xD8, ret,      exx,      jp,       in_n,     call,     prefix,   alu_n,    rst) \
    ROW(EACH, 0xE0, ret,      pop_rr,   jp,       ex_sp,    call,     push_rr,  alu_n,    rst) \
    ROW(EACH, 0xE8, ret,      jp_hl,    jp,       ex_de,    call,     prefix,   alu_n,    rst) \
    ROW(EACH, 0xF0, ret,      pop_af,   jp,       di_ei,    call,     push_af,  alu_n,    rst) \
    ROW(EACH, 0xF8, ret,      ld_sp,    jp,       di_ei,    call,     prefix,   alu_n,    rst)

/* After ED. The opcodes that are left out do nothing. */
#define EXTENDED_OPCODES(EACH) \
    ROW(EACH, 0x40, in_c,     out_c,    carry_hl, st_rr,    neg,      retn,     im,       ld_ir) \
    ROW(EACH, 0x48, in_c,     out_c,    carry_hl, ld_rr,    neg,      retn,     im,       ld_ir) \
    ROW(EACH, 0x50, in_c,     out_c,    carry_hl, st_rr,    neg,      retn,     im,       ld_a_ir) \
    ROW(EACH, 0x58, in_c,     out_c,    carry_hl, ld_rr,    neg,      retn,     im,       ld_a_ir) \
    ROW(EACH, 0x60, in_c,     out_c,    carry_hl, st_rr,    neg,      retn,     im,       digits) \
    ROW(EACH, 0x68, in_c,     out_c,    carry_hl, ld_rr,    neg,      retn,     im,       digits) \
    ROW(EACH, 0x70, in_c,     out_c,    carry_hl, st_rr,    neg,      retn,     im,       nop) \
    ROW(EACH, 0x78, in_c,     out_c,    carry_hl, ld_rr,    neg,      retn,     im,       nop) \
    ROW(EACH, 0xA0, ldi,      cpi,      ini,      outi,     nop,      nop,      nop,      nop) \
    ROW(EACH, 0xA8, ldi,      cpi,      ini,      outi,     nop,      nop,      nop,      nop) \
    ROW(EACH, 0xB0, ldi,      cpi,      ini,      outi,     nop,      nop,      nop,      nop) \
    ROW(EACH, 0xB8, ldi,      cpi,      ini,      outi,     nop,      nop,      nop,      nop)

/* After CB. */
#define BIT_OPCODES(EACH) \
    WHOLE_ROW(EACH, 0x00, bits) WHOLE_ROW(EACH, 0x08, bits) \
    WHOLE_ROW(EACH, 0x10, bits) WHOLE_ROW(EACH, 0x18, bits) \
    WHOLE_ROW(EACH, 0x20, bits) WHOLE_ROW(EACH, 0x28, bits) \
    WHOLE_ROW(EACH, 0x30, bits) WHOLE_ROW(EACH, 0x38, bits) \
    WHOLE_ROW(EACH, 0x40, bits) WHOLE_ROW(EACH, 0x48, bits) \
    WHOLE_ROW(EACH, 0x50, bits) WHOLE_ROW(EACH, 0x58, bits) \
    WHOLE_ROW(EACH, 0x60, bits) WHOLE_ROW(EACH, 0x68, bits) \
    WHOLE_ROW(EACH, 0x70, bits) WHOLE_ROW(EACH, 0x78, bits) \
    WHOLE_ROW(EACH, 0x80, bits) WHOLE_ROW(EACH, 0x88, bits) \
    WHOLE_ROW(EACH, 0x90, bits) WHOLE_ROW(EACH, 0x98, bits) \
    WHOLE_ROW(EACH, 0xA0, bits) WHOLE_ROW(EACH, 0xA8, bits) \
    WHOLE_ROW(EACH, 0xB0, bits) WHOLE_ROW(EACH, 0xB8, bits) \
    WHOLE_ROW(EACH, 0xC0, bits) WHOLE_ROW(EACH, 0xC8, bits) \
    WHOLE_ROW(EACH, 0xD0, bits) WHOLE_ROW(EACH, 0xD8, bits) \
    WHOLE_ROW(EACH, 0xE0, bits) WHOLE_ROW(EACH, 0xE8, bits) \
    WHOLE_ROW(EACH, 0xF0, bits) WHOLE_ROW(EACH, 0xF8, bits)
/* clang-format on */

#endif
