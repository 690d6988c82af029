/* An assembly pool that is built for checking is called through these, and calls the game
 * through one. They fill the scratch registers and the flags from harness_junk, where compiled
 * code would often leave zeros. */
#include "pool_config.h"

        .macro  spoil
        movem.l harness_junk, %d0-%d1/%a0-%a1
        move.w  harness_junk + 2, %ccr
        .endm

        .macro  entry name
        .globl  junk_\name
junk_\name:
        spoil
        jmp     \name
        .endm

        .macro  callback name, function
        .globl  \name
\name:
        move.l  4(%sp), -(%sp)
        jsr     \function
        addq.l  #4, %sp
        not.l   4(%sp)                  /* a function may change its arguments */
        move.b  %d0, -(%sp)
        spoil
        move.b  (%sp)+, %d0
        move.w  harness_junk + 6, %ccr
        rts
        .endm

        .text
        entry   pool_init
        entry   pool_spawn
        entry   pool_move
        entry   pool_hit
#if POOL_STEERING
        entry   pool_fire
        entry   pool_graze
        callback bullet_think, harness_think
#endif
#if POOL_TOUCH
        entry   pool_touch
        callback harness_answer, harness_bare_answer
#endif
