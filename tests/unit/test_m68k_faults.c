#include "tests/unit/test_m68k_rig.h"

enum { READ_ONLY = 0x6000 };

typedef struct {
    const char *text;
    uint16_t words[2];
    M68kCause cause;
    uint32_t a0, address;
    uint16_t sr;
} Fault;

static const Fault faults[] = {
    {"move.w (a0)+,d0", {0x3018}, M68K_ODD_READ, .a0 = DATA + 1, .address = DATA + 1},
    {"move.l d0,-(a0)", {0x2100}, M68K_ODD_WRITE, .a0 = DATA + 5, .address = DATA + 1},
    {"clr.w (a0)", {0x4250}, M68K_ODD_READ, .a0 = DATA + 1, .address = DATA + 1},
    {"movem.l (a0),nothing", {0x4CD0, 0}, M68K_ODD_READ, .a0 = DATA + 1, .address = DATA + 1},
    {"jsr (a0)", {0x4E90}, M68K_ODD_READ, .a0 = DATA + 1, .address = DATA + 1},
    {"bra.s", {0x6001}, M68K_ODD_READ, .address = CODE + 5},
    {"dbra, counted out", {0x51C8, 1}, M68K_ODD_READ, .address = CODE + 5},
    {"move.l (a0),d0", {0x2010}, M68K_FORBIDDEN_READ, .a0 = RAM_END - 2, .address = RAM_END},
    {"movem.l (a0)+,d0-d1",
     {0x4CD8, 3},
     M68K_FORBIDDEN_READ,
     .a0 = RAM_END - 4,
     .address = RAM_END},
    {"unlk a0", {0x4E58}, M68K_FORBIDDEN_READ, .a0 = UNMAPPED, .address = UNMAPPED},
    {"addq.b #1,(a0)", {0x5210}, M68K_FORBIDDEN_WRITE, .a0 = READ_ONLY, .address = READ_ONLY},
    {"move.w (sp)+,(a0)", {0x309F}, M68K_FORBIDDEN_WRITE, .a0 = UNMAPPED, .address = UNMAPPED},
    {"illegal", {ILLEGAL}, .cause = M68K_ILLEGAL_INSTRUCTION},
    {"the 68020's extb.l", {0x49C0}, .cause = M68K_ILLEGAL_INSTRUCTION},
    {"the 68020's muls.l", {0x4C01, 0x0800}, .cause = M68K_ILLEGAL_INSTRUCTION},
    {"the 68020's tst.l a0", {0x4A88}, .cause = M68K_ILLEGAL_INSTRUCTION},
    {"line A", {0xA000}, .cause = M68K_LINE_A},
    {"line F", {0xFF00}, .cause = M68K_LINE_F},
    {"move d0,sr", {0x46C0}, .cause = M68K_PRIVILEGE_VIOLATION},
    {"reset", {0x4E70}, .cause = M68K_PRIVILEGE_VIOLATION},
    {"divu d1,d0", {0x80C1}, .cause = M68K_DIVISION_BY_ZERO},
    {"divs (a0)+,d0", {0x81D8}, M68K_DIVISION_BY_ZERO, .a0 = DATA},
    {"chk #-1,d0", {0x41BC, 0xFFFF}, .cause = M68K_CHK},
    {"trapv", {0x4E76}, M68K_TRAPV, .sr = FLAG_V},
    {"trap #15", {0x4E4F}, .cause = M68K_TRAP},
    {"stop", {0x4E72, 0x2700}, M68K_STOPPED, .sr = SUPERVISOR},
};

Test(m68k_faults, name_the_instruction_and_leave_the_registers_as_before_it)
{
    for (const Fault *fault = faults; fault < faults + COUNT(faults); fault++) {
        const uint16_t code[] = {NOP, fault->words[0], fault->words[1]};
        M68k *cpu = new_rig(code, COUNT(code), (M68kRegisters){.a = {fault->a0}, .sr = fault->sr});
        m68k_map(cpu, READ_ONLY, 2, M68K_READ);
        M68kStop stop = m68k_run(cpu, UNMAPPED, PLENTY);
        M68kRegisters after = m68k_registers(cpu);
        cr_expect(stop.cause == fault->cause && stop.address == fault->address, "%s: %s at %x",
                  fault->text, m68k_cause_text(stop.cause), stop.address);
        cr_expect(stop.pc == CODE + 2 && after.pc == CODE + 2 && stop.cycles == 4, "%s",
                  fault->text);
        cr_expect(after.a[0] == fault->a0 && after.a[7] == STACK && after.sr == fault->sr, "%s",
                  fault->text);
        m68k_free(cpu);
    }
}

Test(m68k_faults, a_jump_to_nowhere_is_blamed_on_the_jump)
{
    const uint16_t code[] = {NOP, 0x4EF8, UNMAPPED};
    M68k *cpu = new_rig(code, COUNT(code), (M68kRegisters){0});
    M68kStop stop = m68k_run(cpu, 0, PLENTY);
    cr_expect(stop.cause == M68K_FORBIDDEN_READ && stop.pc == CODE + 2 && stop.address == UNMAPPED);

    restart(cpu, (M68kRegisters){0});
    cr_expect_eq(m68k_run(cpu, UNMAPPED, PLENTY).cause, M68K_ARRIVED, "unless that is the end");
    m68k_free(cpu);
}

Test(m68k_faults, a_cut_off_instruction_is_not_run)
{
    const uint16_t code[] = {NOP, 0x203C, 1, 2}; /* move.l #$10002,d0 */
    M68k *cpu = new_rig(code, COUNT(code), (M68kRegisters){0});
    m68k_map(cpu, CODE + 6, 2, M68K_NO_ACCESS);
    M68kStop stop = m68k_run(cpu, CODE + sizeof code, PLENTY);
    cr_expect(stop.cause == M68K_FORBIDDEN_READ && stop.pc == CODE + 2 && stop.address == CODE + 6);
    m68k_free(cpu);
}

Test(m68k_faults, prefetch_and_the_extra_read_of_movem_need_no_mapping)
{
    const uint16_t code[] = {0x4CD8, 0x0003}; /* movem.l (a0)+,d0-d1 */
    M68k *cpu = new_rig(code, COUNT(code), (M68kRegisters){.a = {RAM_END - 8}});
    m68k_map(cpu, CODE + sizeof code, 16, M68K_NO_ACCESS);
    cr_expect_eq(m68k_step(cpu).cause, M68K_ARRIVED);
    restart(cpu, (M68kRegisters){.a = {RAM_END - 8}});
    cr_expect_eq(m68k_run(cpu, CODE + sizeof code, PLENTY).cause, M68K_ARRIVED);
    m68k_free(cpu);
}

Test(m68k_faults, endless_recursion_stops_at_the_foot_of_the_stack)
{
    M68k *cpu = new_rig((uint16_t[]){0x61FE}, 1, (M68kRegisters){0}); /* bsr.s to itself */
    m68k_map(cpu, DATA - 1, 1, M68K_NO_ACCESS);
    M68kStop stop = m68k_run(cpu, 0, PLENTY);
    cr_expect(stop.cause == M68K_FORBIDDEN_WRITE && stop.pc == CODE && stop.address == DATA - 1);
    cr_expect_eq(stop.cycles, (STACK - DATA) / 4 * 18);
    cr_expect_eq(m68k_registers(cpu).a[7], DATA);
    cr_expect_eq(get_long(cpu, DATA - 4), 0, "no part of the refused write lands");
    m68k_free(cpu);
}

Test(m68k_faults, an_endless_loop_runs_out_of_cycles)
{
    M68k *cpu = new_rig((uint16_t[]){0x60FE}, 1, (M68kRegisters){0}); /* bra.s to itself */
    M68kStop stop = m68k_run(cpu, 0, 10 * PLENTY + 1);
    cr_expect(stop.cause == M68K_OUT_OF_CYCLES && stop.pc == CODE);
    cr_expect_eq(stop.cycles, 10 * PLENTY + 10);
    m68k_free(cpu);
}

Test(m68k_faults, the_68000_has_45815_legal_opcodes)
{
    M68k *cpu = new_rig(NULL, 0, (M68kRegisters){0});
    m68k_map(cpu, CODE + 10, 2, M68K_NO_ACCESS); /* keeps blocks short */
    int legal = 0;
    for (unsigned opcode = 0; opcode <= UINT16_MAX; opcode++) {
        put_words(cpu, CODE, (uint16_t[]){opcode}, 1);
        restart(cpu, (M68kRegisters){0});
        M68kCause cause = m68k_step(cpu).cause;
        legal += cause != M68K_ILLEGAL_INSTRUCTION && cause != M68K_LINE_A && cause != M68K_LINE_F;
    }
    cr_expect_eq(legal, 45815, "%d", legal);
    m68k_free(cpu);
}
