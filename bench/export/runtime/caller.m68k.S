/* A pool that only calls a built export, as entries.m68k.inc says to. So the model can judge the
 * built bytes. The addresses of their entries are put before this text. */
        .macro  pass_pointer name
        .globl  pool_\name
pool_\name:
        move.l  4(%sp), %a0
        jmp     entry_\name
        .endm

        .text
        .globl  pool_handles_wide_field, pool_init, pool_spawn, pool_move
pool_handles_wide_field:

pool_init:
#if POOL_STEERING
        lea     think, %a0
#endif
        jmp     entry_init

/* The rest of each register is junk. */
pool_spawn:
        movem.l %d2-%d3, -(%sp)
        move.w  14(%sp), %d0
        move.w  18(%sp), %d1
        move.b  23(%sp), %d2
        move.b  27(%sp), %d3
        jsr     entry_spawn
        movem.l (%sp)+, %d2-%d3
        rts

pool_move:
        move.l  sprite_next, %a0
        jsr     entry_move
        move.l  %a0, sprite_next
        rts

        pass_pointer hit

#if POOL_STEERING
        pass_pointer graze
        pass_pointer fire

think:  move.l  %a0, -(%sp)
        jsr     bullet_think
        addq.l  #4, %sp
        rts
#endif

#if POOL_TOUCH
        .globl  pool_touch
pool_touch:
        move.l  4(%sp), %a0
        lea     answer, %a1
        jmp     entry_touch

answer: move.l  %a0, -(%sp)
        jsr     harness_answer
        addq.l  #4, %sp
        rts
#endif
