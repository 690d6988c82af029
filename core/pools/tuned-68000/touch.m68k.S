/* Part of tuned.m68k.S: handing a bullet to pool_touch's function. A straight bullet is not kept as
 * a Shot, so one is made for it on the stack.
 *
 * The three `ask` functions set "eq" if the game wants the bullet freed, and keep d1, d2 and a0.
 */
#define ASKING %d1-%d2/%a0      /* some compilers let a function change d2 */
#define ASKING_BYTES 12

/* The argument after the box. Above it are the return addresses of an `ask` and of its caller. */
#define GAME_FUNCTION (ASKING_BYTES + 8 + BOX + 4)

/* Calls the game with the Shot at a1, and returns. `pushed` bytes are taken off the stack. */
        .macro  call_game pushed
        move.l  GAME_FUNCTION + \pushed(%sp), %a0
        move.l  %a1, -(%sp)
        jsr     (%a0)
        lea     4 + \pushed(%sp), %sp
        movem.l (%sp)+, ASKING
        tst.b   %d0
        rts
        .endm

/* Pushes the end of a Shot: a straight bullet's look, and no wait, step or state. Uses d1. */
        .macro  push_look look
        pea     0.w
#if FOR_MEGADRIVE
        move.l  \look, %d1
        swap    %d1
        move.l  %d1, -(%sp)
#else
        move.l  \look, -(%sp)
#endif
        .endm

/* a0 has just passed the bullet, in a scan. */
function ask_shot
        movem.l ASKING, -(%sp)
        lea     -SHOT - SHOT_Y(%a0), %a1
        call_game 0
end_function ask_shot

function ask_loose
        movem.l ASKING, -(%sp)
        lea     -LOOSE_SLOT - LOOSE_Y(%a0), %a1
        push_look MOTION(%a1)
        push_loose_motion
        move.l  %sp, %a1
        call_game SHOT
end_function ask_loose

#if PLANS
/* d0 is the bullet's number in batch a6, and a1 has just passed its y in this frame's row. */
function ask_planned
        movem.l ASKING, -(%sp)
        add.w   %d0, %d0
        add.w   %d0, %d0
        lea     (%a6, %d0.w), %a0
        push_look LOOKS(%a0)
        push_planned_motion
        move.l  %sp, %a1
        call_game SHOT
end_function ask_planned
#endif
