/* The way from reset to main, on either 68000 machine. */
        .text
        .globl  start, stop_here
start:  move.w  #0x2700, %sr
        lea     data_in_rom, %a0
        lea     data_start, %a1
        bra.s   2f
1:      move.b  (%a0)+, (%a1)+
2:      cmp.l   #data_end, %a1
        bne.s   1b
        bra.s   4f
3:      clr.b   (%a1)+
4:      cmp.l   #bss_end, %a1
        bne.s   3b
        jsr     main
stop_here:
        bra.s   stop_here
