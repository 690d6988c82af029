/* The engine has no interrupts, so the harness calls these in their place. Each turns the call's
 * return address into an exception's frame, and comes to the handler after exactly the 44 cycles
 * in which a 68000 does so. */
        .macro  interrupt name, handler
        .globl  \name
        .type   \name, @function
\name:  move.w  #0x2000, -(%sp)         /* 12 */
        move.w  #0x2600, %sr            /* 16 */
        nop                             /*  4 */
        jmp     (\handler).l            /* 12 */
        .size   \name, . - \name
        .endm

        .text
        .weak   display_interrupt
        interrupt enter_raster_interrupt, display_interrupt
        interrupt enter_blank_interrupt, show_in_blank

/* The least that a game's handler of the blank can be. */
        .type   show_in_blank, @function
show_in_blank:
        movem.l %d0-%d1/%a0-%a1, -(%sp)
        jsr     display_show
        movem.l (%sp)+, %d0-%d1/%a0-%a1
        rte
        .size   show_in_blank, . - show_in_blank
