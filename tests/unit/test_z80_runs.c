/* How a run starts, counts, stops and goes on. Cycles are Zilog's, plus one for each M1 cycle. */
#include "tests/unit/test_z80_rig.h"

Test(z80_runs, each_prefix_waits_but_the_opcode_after_an_offset_does_not)
{
    const struct {
        uint8_t code[4], size, cycles;
    } cases[] = {
        {{0x00}, 1, 5},                    /* nop */
        {{0xCB, 0x3C}, 2, 10},             /* srl h */
        {{0xED, 0x52}, 2, 17},             /* sbc hl,de */
        {{0xED, 0x00}, 2, 10},             /* undefined */
        {{0xDD, 0x7E, 1}, 3, 21},          /* ld a,(ix+1) */
        {{0xDD, 0xCB, 1, 0xC6}, 4, 25},    /* set 0,(ix+1) */
        {{0xFD, 0xDD, 0xDD, 0x23}, 4, 22}, /* inc ix, after two prefixes that are cancelled */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        uint16_t end = CODE + cases[i].size;
        g_autoptr(Z80) cpu = new_rig(cases[i].code, cases[i].size, (Z80Registers){.ix = DATA});
        expect_stop(z80_run(cpu, end, PLENTY), (Z80Stop){Z80_ARRIVED, end, 0, cases[i].cycles});
    }
}

Test(z80_runs, a_loop_can_rewrite_its_own_operand)
{
    const uint8_t code[] = {
        0x21, WORD_OF(1),        /* ld hl,1 */
        0x29,                    /* add hl,hl */
        0x22, WORD_OF(CODE + 1), /* ld (the constant above),hl */
        0x10, -9,                /* djnz */
    };
    g_autoptr(Z80) cpu = new_rig(code, sizeof code, (Z80Registers){.bc = 0x0500});
    cr_expect_eq(z80_run(cpu, CODE + sizeof code, PLENTY).cause, Z80_ARRIVED);
    cr_expect_eq(z80_registers(cpu).hl, 32);
}

Test(z80_runs, code_that_has_run_can_rewrite_its_opcodes)
{
    const uint8_t code[] = {
        0x0C,                    /* inc c; then dec c */
        0xDD, 0x23,              /* inc ix; then dec ix */
        0x21, WORD_OF(CODE),     /* ld hl,the first */
        0xCB, 0xC6,              /* set 0,(hl) */
        0x3E, 0x2B,              /* ld a,2Bh */
        0x32, WORD_OF(CODE + 2), /* ld (the second's opcode),a */
        0x10, -15,               /* djnz */
    };
    g_autoptr(Z80) cpu = new_rig(code, sizeof code, (Z80Registers){.bc = 0x0410, .ix = 0x10});
    cr_expect_eq(z80_run(cpu, CODE + sizeof code, PLENTY).cause, Z80_ARRIVED);
    cr_expect_eq(z80_registers(cpu).bc, 0x10 + 1 - 3);
    cr_expect_eq(z80_registers(cpu).ix, 0x10 + 1 - 3);
}

static Z80Stop run_again(Z80 *cpu, uint16_t end)
{
    z80_set_registers(cpu, &(Z80Registers){.pc = CODE});
    return z80_run(cpu, end, PLENTY);
}

Test(z80_runs, code_that_has_run_can_be_stopped_in_replaced_and_unmapped)
{
    g_autoptr(Z80) cpu = new_rig((uint8_t[]){0}, 1, (Z80Registers){0});
    cr_expect_eq(run_again(cpu, CODE + 40).cycles, 200);
    cr_expect_eq(run_again(cpu, CODE + 20).cycles, 100);
    const uint8_t bank[64] = {[30] = 0x21, WORD_OF(7)}; /* ld hl,7 */
    z80_write(cpu, CODE, bank, sizeof bank);
    cr_expect_eq(run_again(cpu, CODE + 40).cause, Z80_ARRIVED);
    cr_expect_eq(z80_registers(cpu).hl, 7);
    z80_map(cpu, CODE + 32, 1, 0);
    expect_stop(run_again(cpu, CODE + 40),
                (Z80Stop){Z80_FORBIDDEN_FETCH, CODE + 30, CODE + 32, 150});
}

Test(z80_runs, the_limit_stops_a_run_at_the_first_instruction_that_reaches_it)
{
    const uint8_t code[] = {0x00, 0x18, -3}; /* nop, and jr to it: 5 and 13 cycles */
    for (uint64_t limit = 1; limit < 100000; limit = limit * 3 + 1) {
        g_autoptr(Z80) cpu = new_rig(code, sizeof code, (Z80Registers){0});
        uint64_t rounds = (limit - 1) / 18;
        bool after_nop = limit <= 18 * rounds + 5;
        expect_stop(z80_run(cpu, UNMAPPED, limit), (Z80Stop){Z80_OUT_OF_CYCLES, CODE + after_nop, 0,
                                                             18 * rounds + (after_nop ? 5 : 18)});
        cr_expect_eq(z80_registers(cpu).r, (2 * rounds + 2 - after_nop) % 128);
    }
}

Test(z80_runs, an_end_holds_for_one_run_only)
{
    g_autoptr(Z80) cpu = new_rig((uint8_t[]){0}, 1, (Z80Registers){0});
    cr_expect_eq(z80_run(cpu, CODE + 2, PLENTY).cycles, 10);
    z80_set_registers(cpu, &(Z80Registers){.pc = CODE});
    cr_expect_eq(z80_run(cpu, CODE + 5, PLENTY).cycles, 25);
}

Test(z80_runs, a_run_goes_on_after_a_halt)
{
    const uint8_t code[] = {0x3C, 0x76, 0x3C}; /* inc a, halt, inc a */
    g_autoptr(Z80) cpu = new_rig(code, sizeof code, (Z80Registers){0});
    expect_stop(z80_run(cpu, CODE + 3, PLENTY), (Z80Stop){Z80_HALTED, CODE + 1, 0, 10});
    expect_stop(z80_run(cpu, CODE + 3, PLENTY), (Z80Stop){Z80_ARRIVED, CODE + 3, 0, 5});
    cr_expect_eq(z80_registers(cpu).af >> 8, 2);
}

Test(z80_runs, a_refused_fetch_names_the_jump_and_can_be_resumed)
{
    const uint8_t code[] = {0xCD, WORD_OF(UNMAPPED)}; /* call */
    g_autoptr(Z80) cpu = new_rig(code, sizeof code, (Z80Registers){0});
    expect_stop(z80_run(cpu, CODE + 3, PLENTY), (Z80Stop){Z80_FORBIDDEN_FETCH, CODE, UNMAPPED, 18});
    cr_expect_eq(z80_registers(cpu).pc, UNMAPPED);
    z80_map(cpu, UNMAPPED, 1, Z80_READ);
    z80_write(cpu, UNMAPPED, (uint8_t[]){0xC9}, 1);
    expect_stop(z80_run(cpu, CODE + 3, PLENTY), (Z80Stop){Z80_ARRIVED, CODE + 3, 0, 11});
}

Test(z80_runs, a_fault_leaves_registers_and_memory_as_they_were)
{
    enum { ROM = DATA + 1 };
    const struct {
        uint8_t code[4];
        Z80Cause cause;
        uint16_t address;
    } cases[] = {
        {{0x2A, WORD_OF(RAM_END - 1)}, Z80_FORBIDDEN_LOAD, RAM_END}, /* ld hl,(nn) */
        {{0x22, WORD_OF(DATA)}, Z80_FORBIDDEN_STORE, ROM},           /* ld (nn),hl */
        {{0xDD, 0xCB, 1, 0x10}, Z80_FORBIDDEN_STORE, ROM},           /* rl (ix+1),b */
        {{0xED, 0xB0}, Z80_FORBIDDEN_STORE, ROM},                    /* ldir */
        {{0xD3, 0x98}, Z80_FORBIDDEN_OUTPUT, 0x1298},                /* out (n),a */
        {{0xED, 0x78}, Z80_FORBIDDEN_INPUT, 0x0304},                 /* in a,(c) */
        {{0x31, WORD_OF(DATA)}, Z80_STACK_EXPOSED, DATA},            /* ld sp,nn */
        {{0x33}, Z80_STACK_EXPOSED, STACK + 1},                      /* inc sp */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Z80) cpu = new_rig(
            cases[i].code, 4,
            (Z80Registers){0x12FF, 0x0304, ROM, CODE + 1, DATA, .iff1 = true, .iff2 = true});
        z80_map(cpu, ROM, 1, Z80_READ);
        z80_guard_stack(cpu, STACK - 64, STACK);
        Z80Registers before = z80_registers(cpu);
        expect_stop(z80_run(cpu, UNMAPPED, PLENTY),
                    (Z80Stop){cases[i].cause, CODE, cases[i].address, 0});
        g_autofree char *change = compare_z80_registers(z80_registers(cpu), before);
        cr_expect_null(change, "case %zu: %s", i, change);
        cr_expect_eq(get_word(cpu, DATA), 0);
    }
}

Test(z80_runs, the_stack_pointer_may_roam_until_interrupts_are_enabled)
{
    const uint8_t code[] = {0xF3, 0x31, WORD_OF(DATA), 0xFB}; /* di, ld sp, ei */
    g_autoptr(Z80) cpu = new_rig(code, sizeof code, (Z80Registers){.iff1 = true});
    z80_guard_stack(cpu, STACK - 64, STACK);
    expect_stop(z80_run(cpu, UNMAPPED, PLENTY), (Z80Stop){Z80_STACK_EXPOSED, CODE + 4, DATA, 16});
}

Test(z80_runs, code_and_words_wrap_round)
{
    g_autoptr(Z80) cpu = z80_new(0);
    z80_map(cpu, 0xFFFE, 4, Z80_READ);
    z80_write(cpu, 0xFFFE, (uint8_t[]){0x2A, 0xFF, 0xFF, 0x00}, 4); /* ld hl,(0xFFFF), nop */
    z80_set_registers(cpu, &(Z80Registers){.pc = 0xFFFE});
    expect_stop(z80_run(cpu, 2, PLENTY), (Z80Stop){Z80_ARRIVED, 2, 0, 20});
    cr_expect_eq(z80_registers(cpu).hl, 0xFFFF);
}

enum { BANK = 0x8000, BANK_BYTES = 0x2000 };

/* A write to the bank selects another, which is `ld a,number` and `ret`. */
static bool switch_bank(void *cpu, Z80Transfer transfer, uint16_t address, uint8_t *byte)
{
    if (transfer != Z80_STORE || address != BANK)
        return false;
    z80_map(cpu, BANK, BANK_BYTES, Z80_READ);
    z80_write(cpu, BANK, (uint8_t[]){0x3E, *byte, 0xC9}, 3);
    return true;
}

Test(z80_runs, the_bus_can_switch_banks)
{
    const uint8_t code[] = {0x36, 5, 0xCD, WORD_OF(BANK), 0x47,  /* bank 5, call it, ld b,a */
                            0x36, 9, 0xCD, WORD_OF(BANK), 0x4F}; /* bank 9, call it, ld c,a */
    g_autoptr(Z80) cpu = new_rig(code, sizeof code, (Z80Registers){.hl = BANK});
    z80_set_bus(cpu, switch_bank, cpu);
    cr_expect_eq(z80_run(cpu, CODE + sizeof code, PLENTY).cause, Z80_ARRIVED);
    cr_expect_eq(z80_registers(cpu).bc, 0x0509);
}
