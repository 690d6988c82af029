/* The start of a built export. It turns registers into gcc's calls. entries.m68k.inc explains each
 * entry. */
        .macro  entry name
        .globl  \name
\name:
        .endm

        .macro  entry_with_pointer name
        entry   entry_\name
        move.l  %a0, -(%sp)
        jsr     built_\name
        addq.l  #4, %sp
        rts
        .endm

        .text
#if IS_DISPLAY
        entry   entry_begin
        jsr     built_begin
        move.l  built_sprite_next, %a0
        rts

        entry   entry_keep
        move.l  %a0, built_sprite_next
        jmp     built_keep

        entry   entry_end
        move.l  %a0, built_sprite_next
        jmp     built_end
#else
        .globl  entry_spawn_cycles
        entry   entry_spawn
#if SPAWN_BY_STRUCT
entry_spawn_cycles = 100
        subq.l  #2, %sp
        move.b  %d2, (%sp)
        move.b  %d3, 1(%sp)
        movem.w %d0-%d1, -(%sp)
        move.l  %sp, -(%sp)
        jsr     built_spawn_struct
        lea     10(%sp), %sp
#else
entry_spawn_cycles = 84
        movem.l %d0-%d3, -(%sp)
        jsr     built_spawn
        lea     16(%sp), %sp
#endif
        rts

        entry   entry_move
        move.l  %a0, built_sprite_next
        jsr     built_move
        move.l  built_sprite_next, %a0
        rts

        entry_with_pointer hit

#if POOL_STEERING
        entry_with_pointer graze
        entry_with_pointer fire

        entry   built_think
        move.l  4(%sp), %a0
        move.l  think, %a1
        jmp     (%a1)

        .lcomm  think, 4
#endif

#if POOL_TOUCH
        entry   entry_touch
        move.l  %a1, answer
        pea     pass_shot(%pc)
        move.l  %a0, -(%sp)
        jsr     built_touch
        addq.l  #8, %sp
        rts

pass_shot:
        move.l  4(%sp), %a0
        move.l  answer, %a1
        jmp     (%a1)

        .lcomm  answer, 4
#endif
#endif

        entry   entry_init
        move.l  %a0, %d1
        bsr.s   set_up_ram
#if POOL_STEERING && !IS_DISPLAY
        move.l  %d1, think
#endif
        jmp     built_init

/* What a C program's start-up code does. built.ld has the names. */
set_up_ram:
        lea     data_in_rom, %a0
        lea     data_start, %a1
        bra.s   2f
1:      move.w  (%a0)+, (%a1)+
2:      cmp.l   #data_end, %a1
        bne.s   1b
        bra.s   4f
3:      clr.w   (%a1)+
4:      cmp.l   #entry_ram_end, %a1
        bne.s   3b
        rts
