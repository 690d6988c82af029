/* Cycles worked out from section 8 of Motorola's M68000 user's manual. */
#include "tests/unit/test_m68k_rig.h"

typedef struct {
    const char *text;
    uint16_t words[5];
    uint16_t flags;
    unsigned cycles;
    uint32_t d0, d1;
} Timing;

/* a0 and a1 point into zeroed RAM. */
static M68k *rig_for(const Timing *timing)
{
    M68kRegisters registers = {
        .d = {timing->d0, timing->d1}, .a = {DATA, DATA + 0x100}, .sr = SUPERVISOR | timing->flags};
    return new_rig(timing->words, COUNT(timing->words), registers);
}

static void check(const Timing *timings, size_t count)
{
    for (const Timing *timing = timings; timing < timings + count; timing++) {
        M68k *stepped = rig_for(timing), *run = rig_for(timing);
        M68kStop stops[] = {m68k_step(stepped), m68k_run(run, m68k_registers(stepped).pc, PLENTY)};
        for (size_t i = 0; i < COUNT(stops); i++)
            cr_expect(stops[i].cause == M68K_ARRIVED && stops[i].cycles == timing->cycles,
                      "%s: %s after %d cycles, expected %u", timing->text,
                      m68k_cause_text(stops[i].cause), (int)stops[i].cycles, timing->cycles);
        m68k_free(stepped);
        m68k_free(run);
    }
}

Test(m68k_timing, moves)
{
    static const Timing timings[] = {
        {"moveq #1,d0", {0x7001}, .cycles = 4},
        {"move.l d1,d0", {0x2001}, .cycles = 4},
        {"move.w (a0),d0", {0x3010}, .cycles = 8},
        {"move.w (a0)+,d0", {0x3018}, .cycles = 8},
        {"move.w -(a0),d0", {0x3020}, .cycles = 10},
        {"move.w 2(a0),d0", {0x3028, 2}, .cycles = 12},
        {"move.w 2(a0,d1.w),d0", {0x3030, 0x1002}, .cycles = 14},
        {"move.w DATA.w,d0", {0x3038, DATA}, .cycles = 12},
        {"move.w DATA.l,d0", {0x3039, 0, DATA}, .cycles = 16},
        {"move.w 2(pc),d0", {0x303A, 2}, .cycles = 12},
        {"move.w 2(pc,d1.w),d0", {0x303B, 0x1002}, .cycles = 14},
        {"move.l #1,d0", {0x203C, 0, 1}, .cycles = 12},
        {"move.l d0,-(a0)", {0x2100}, .cycles = 12},
        {"move.l (a0)+,(a1)+", {0x22D8}, .cycles = 20},
        {"move.l DATA.l,DATA.l", {0x23F9, 0, DATA, 0, DATA}, .cycles = 36},
        {"movem.l d0-d3,-(sp)", {0x48E7, 0xF000}, .cycles = 8 + 8 * 4},
        {"movem.l (sp)+,d0-d3", {0x4CDF, 0x000F}, .cycles = 12 + 8 * 4},
        {"movem.w d0-d2,2(a0)", {0x48A8, 0x0007, 2}, .cycles = 12 + 4 * 3},
        {"movem.w 2(a0,d1.w),d0", {0x4CB0, 0x0001, 0x1002}, .cycles = 18 + 4},
        {"movem.l (a0),nothing", {0x4CD0, 0}, .cycles = 12},
        {"movep.l d0,0(a0)", {0x01C8, 0}, .cycles = 24},
        {"lea 2(a0),a1", {0x43E8, 2}, .cycles = 8},
        {"lea 2(a0,d1.w),a1", {0x43F0, 0x1002}, .cycles = 12},
        {"pea DATA.l", {0x4879, 0, DATA}, .cycles = 20},
        {"link a0,#-4", {0x4E50, 0xFFFC}, .cycles = 16},
        {"unlk a0", {0x4E58}, .cycles = 12},
        {"exg d0,a0", {0xC188}, .cycles = 6},
        {"clr.l d0", {0x4280}, .cycles = 6},
        {"clr.l (a0)", {0x4290}, .cycles = 12 + 8},
        {"move sr,d0", {0x40C0}, .cycles = 6},
        {"move d0,ccr", {0x44C0}, .cycles = 12},
    };
    check(timings, COUNT(timings));
}

Test(m68k_timing, arithmetic)
{
    static const Timing timings[] = {
        {"add.w d1,d0", {0xD041}, .cycles = 4},
        {"add.l d1,d0", {0xD081}, .cycles = 8},
        {"add.l (a0),d0", {0xD090}, .cycles = 6 + 8},
        {"add.l d0,(a0)", {0xD190}, .cycles = 12 + 8},
        {"adda.w (a0),a1", {0xD2D0}, .cycles = 8 + 4},
        {"adda.l (a0),a1", {0xD3D0}, .cycles = 6 + 8},
        {"addq.w #1,d0", {0x5240}, .cycles = 4},
        {"addq.w #1,a0", {0x5248}, .cycles = 8},
        {"addi.w #1,(a0)", {0x0650, 1}, .cycles = 12 + 4},
        {"andi.l #1,d0", {0x0280, 0, 1}, .cycles = 16},
        {"cmp.l d1,d0", {0xB081}, .cycles = 6},
        {"cmpa.w d0,a0", {0xB0C0}, .cycles = 6},
        {"cmpi.l #1,d0", {0x0C80, 0, 1}, .cycles = 14},
        {"cmpi.l #1,(a0)", {0x0C90, 0, 1}, .cycles = 12 + 8},
        {"cmpm.l (a0)+,(a1)+", {0xB388}, .cycles = 20},
        {"tst.l d0", {0x4A80}, .cycles = 4},
        {"neg.l d0", {0x4480}, .cycles = 6},
        {"addx.l -(a0),-(a1)", {0xD388}, .cycles = 30},
        {"abcd d1,d0", {0xC101}, .cycles = 6},
        {"nbcd d0", {0x4800}, .cycles = 6},
        {"chk d1,d0", {0x4181}, .cycles = 10},
    };
    check(timings, COUNT(timings));
}

/* The manual gives only upper bounds for division. The microcode's own extremes are 76 to 136
 * for DIVU and 120 to 156 for DIVS, with an early way out on overflow. */
Test(m68k_timing, operand_dependent)
{
    static const Timing timings[] = {
        {"mulu 0", {0xC0C1}, .cycles = 38},
        {"mulu 0x00FF", {0xC0C1}, .cycles = 38 + 2 * 8, .d1 = 0x123400FF},
        {"mulu 0xFFFF", {0xC0C1}, .cycles = 70, .d1 = 0xFFFF},
        {"muls -1", {0xC1C1}, .cycles = 38 + 2, .d1 = 0xFFFF},
        {"muls 0x5555", {0xC1C1}, .cycles = 70, .d1 = 0x5555},
        {"divu, slowest", {0x80C1}, .cycles = 136, .d1 = 1},
        {"divu, fastest", {0x80C1}, .cycles = 76, .d0 = 0xFFFEFFFF, .d1 = 0xFFFF},
        {"divu, overflow", {0x80C1}, .cycles = 10, .d0 = 0x10000, .d1 = 1},
        {"divs, slowest", {0x81C1}, .cycles = 156, .d0 = -1, .d1 = 2},
        {"divs 32767 by 1", {0x81C1}, .cycles = 122, .d0 = 0x7FFF, .d1 = 1},
        {"divs, overflow", {0x81C1}, .cycles = 18, .d0 = 0x80000000, .d1 = -1},
        {"lsl.w #8,d0", {0xE148}, .cycles = 6 + 2 * 8},
        {"asr.l #1,d0", {0xE280}, .cycles = 8 + 2},
        {"lsr.l by 63", {0xE2A8}, .cycles = 8 + 2 * 63, .d1 = 63},
        {"lsr.l by 64", {0xE2A8}, .cycles = 8, .d1 = 64},
        {"rol.w (a0)", {0xE7D0}, .cycles = 8 + 4},
        {"btst #31,d0", {0x0800, 31}, .cycles = 10},
        {"bset bit 15", {0x03C0}, .cycles = 6, .d1 = 15},
        {"bset bit 16", {0x03C0}, .cycles = 8, .d1 = 16},
        {"bclr #16,d0", {0x0880, 16}, .cycles = 14},
        {"bchg #1,(a0)", {0x0850, 1}, .cycles = 12 + 4},
        {"seq d0, false", {0x57C0}, .cycles = 4},
        {"seq d0, true", {0x57C0}, .cycles = 6, .flags = FLAG_Z},
    };
    check(timings, COUNT(timings));
}

Test(m68k_timing, flow)
{
    static const Timing timings[] = {
        {"beq.s, taken", {0x6710}, .cycles = 10, .flags = FLAG_Z},
        {"beq.s, not taken", {0x6710}, .cycles = 8},
        {"beq.w, taken", {0x6700, 0x10}, .cycles = 10, .flags = FLAG_Z},
        {"beq.w, not taken", {0x6700, 0x10}, .cycles = 12},
        {"bne.s to an odd address, not taken", {0x6611}, .cycles = 8, .flags = FLAG_Z},
        {"dbeq, true", {0x57C8, 0x10}, .cycles = 12, .flags = FLAG_Z},
        {"dbeq, looping", {0x57C8, 0x10}, .cycles = 10, .d0 = 1},
        {"dbeq, counted out", {0x57C8, 0x10}, .cycles = 14},
        {"bsr.s", {0x6110}, .cycles = 18},
        {"jmp (a0)", {0x4ED0}, .cycles = 8},
        {"jmp 2(a0,d1.w)", {0x4EF0, 0x1002}, .cycles = 14},
        {"jsr DATA.l", {0x4EB9, 0, DATA}, .cycles = 20},
        {"rts", {RTS}, .cycles = 16},
        {"rte", {0x4E73}, .cycles = 20},
        {"nop", {NOP}, .cycles = 4},
        {"trapv, no overflow", {0x4E76}, .cycles = 4},
        {"reset", {0x4E70}, .cycles = 132},
    };
    check(timings, COUNT(timings));
}

Test(m68k_timing, a_long_loop_adds_up)
{
    const uint16_t code[] = {0xD081, 0x51CA, 0xFFFC}; /* add.l d1,d0; dbra d2 */
    M68k *cpu = new_rig(code, COUNT(code), (M68kRegisters){.d = {0, 3, 49999}});
    M68kStop stop = m68k_run(cpu, CODE + sizeof code, UINT64_MAX);
    cr_expect_eq(stop.cycles, 50000 * 8 + 49999 * 10 + 14);
    cr_expect_eq(m68k_registers(cpu).d[0], 150000);
    m68k_free(cpu);
}
