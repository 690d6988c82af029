/* From reset to the game, on either 68000 machine. */
        .text
        .globl  boot, boot_ram_words, blank_handler, other_handler, hardware_blanks
        .globl  hardware_sleep
boot:   move.w  #0x2700, %sr
        lea     DATA_START, %sp
        move.l  %sp, %a0
1:      clr.l   (%a0)+
        cmp.l   #__heap_start, %a0
        bcs.s   1b
        move.l  boot_ram_words, %a1
        bra.s   3f
2:      move.l  %d0, %a0
        move.w  (%a1)+, (%a0)
3:      move.l  (%a1)+, %d0
        bne.s   2b
        jsr     runtime_start
        move.w  #0x2000, %sr            /* no device interrupts until the game asks it to */
        jmp     game_main

/* The harness points this at a list of address and value, for each word that is not to be 0. */
boot_ram_words:
        .long   0

/* ../boot_m68k.h has this handler's cost. */
blank_handler:
        addq.b  #1, hardware_blanks
#if DISPLAY_CODE
        movem.l %d0-%d1/%a0-%a1, -(%sp)
        jsr     display_show
        movem.l (%sp)+, %d0-%d1/%a0-%a1
#endif
        rte

hardware_sleep:
        stop    #0x2000
        rts

other_handler:
        bra.s   other_handler

        .bss
        .even
hardware_blanks:
        .skip   2
