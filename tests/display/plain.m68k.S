/* The simplest display code for the X68000: the queue's first 128 sprites. The tests put faults in
 * place of the comments in capitals. */
#define SPRITE_RAM 0xEB0000
#define RASTER 0xE80012

        .text
        .globl  display_init, display_begin, display_keep, display_end, display_show
        .globl  display_interrupt
display_begin:
        move.l  #sprite_queue, sprite_next
display_init:
display_keep:
        rts

display_end:
        /* END */
        lea     sprite_queue, %a0
        lea     table, %a1
        moveq   #127, %d0
1:      clr.l   4(%a1)
        cmp.l   sprite_next, %a0
        bcc.s   2f
        move.l  (%a0)+, (%a1)
        move.l  (%a0)+, 4(%a1)
2:      addq.l  #8, %a1
        dbra    %d0, 1b
        rts

display_show:
        lea     table, %a0
        lea     SPRITE_RAM, %a1
        move.w  #255, %d0
1:      move.l  (%a0)+, (%a1)+
        dbra    %d0, 1b
        /* SHOW */
        rts

display_interrupt:
        /* INTERRUPT */
        rte

        .bss
table:  .skip   8 * 128
