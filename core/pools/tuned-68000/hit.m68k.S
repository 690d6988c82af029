/* Part of tuned.m68k.S: pool_hit, pool_graze and pool_touch, which are one search. d6's high word
 * says which it is. scan.m68k.S lists the other registers. */
#include "scan.m68k.S"
#include "index.m68k.S"
#if PLANS
#include "watch.m68k.S"
#endif

/* Counts a bullet, and has it freed unless d6's sign says that this is a graze. */
        .macro  found free
        addq.w  #1, %d6
#if POOL_STEERING
        tst.l   %d6
        bmi.s   .Lgrazed\@
#endif
        bsr     \free
.Lgrazed\@:
        .endm

#if POOL_TOUCH
#define TOUCHING 16             /* a bit of d6 */

        .macro  unless_touching free
        btst    #TOUCHING, %d6
        beq.s   \free
        .endm

/* Starts a function that frees a found bullet. In a touch, the game may keep it. */
        .macro  return_if_kept ask
        unless_touching .Lfree\@
        bsr     \ask
        bne     not_freed
.Lfree\@:
        .endm
#endif

/* Starts from the newest batch, in a6. */
        .macro  for_each_batch action
        .set    .Lframe, 0
        .rept   BATCHES
        .if     .Lframe
        move.l  OLDER(%a6), %a6
        .endif
        \action .Lframe, "found hit_planned"
        .set    .Lframe, .Lframe + 1
        .endr
        .endm

        .macro  begin_loose_scan
        move.l  loose_start, %a0
        addq.l  #LOOSE_Y, %a0
        .endm

        .macro  scan_loose
        scan    loose_count, begin_loose_scan, LOOSE_SLOT, LOOSE_X-LOOSE_Y-LOOSE_SLOT, \
                "found hit_loose"
        .endm

/* A Shot has no origin, and its y is tested without shifting it. So they come last. */
        .macro  begin_shot_scan
        remove_origin SPRITE_ORIGIN_X, %d2
        remove_origin SPRITE_ORIGIN_Y, %d3
#if FIXED_SHIFT == 6
        lsl.w   #6, %d3
        lsl.w   #6, %d5
        add.w   #63, %d5
#endif
        lea     shots + SHOT_Y, %a0
        .endm

        .macro  scan_shots
        scan    shot_count, begin_shot_scan, SHOT, -SHOT_Y-SHOT, "found hit_shot", \
                mask=0xFFFF, x_shift=FIXED_SHIFT%16
        .endm

#if PLANS
#define SAVED %d2-%d6/%a6
#define SAVED_BYTES 24
#else
#define SAVED %d2-%d6
#define SAVED_BYTES 20
#endif
#define BOX (4 + SAVED_BYTES)   /* the argument, above the saved registers */

#if POOL_TOUCH
#include "touch.m68k.S"

function not_freed
        subq.w  #1, %d6
        rts
end_function not_freed

        .globl  pool_touch
function pool_touch
        movem.l SAVED, -(%sp)
        move.l  #1 << TOUCHING, %d6
        bra.s   .Lsearch
end_function pool_touch
#endif

#if POOL_STEERING
        .globl  pool_graze
function pool_graze
        movem.l SAVED, -(%sp)
        moveq   #-1, %d6
        bra.s   .Lsearch
end_function pool_graze
#endif

        .globl  pool_hit
function pool_hit
        movem.l SAVED, -(%sp)
        moveq   #0, %d6
.Lsearch:
        move.l  BOX(%sp), %a0
        movem.w (%a0), %d2-%d5
#if FIXED_SHIFT == 6                    /* y is tested in fewer bits, so cut the box to the field */
        tst.w   %d3
        bpl.s   1f
        moveq   #0, %d3
1:      cmp.w   #FIELD_MAX_Y, %d5
        ble.s   2f
        move.w  #FIELD_MAX_Y, %d5
2:
#endif
        sub.w   %d2, %d4
        blt.s   .Lnone
        sub.w   %d3, %d5
        blt.s   .Lnone
        add_origin SPRITE_ORIGIN_X, %d2
        add_origin SPRITE_ORIGIN_Y, %d3
        subq.w  #1, scans_left
        bpl.s   .Lscan
        bcc.s   1f
        bsr     build_index
1:      ask_index .Lscan
.Lnone: moveq   #0, %d0
        movem.l (%sp)+, SAVED
        rts

.Lscan: clr.w   %d6
#if PLANS
        tst.w   planned_count
        beq     .Lscan_loose
        move.l  newest_batch, %a6
        watch   .Lscan_batches
        for_each_batch scan_if_near
#endif
.Lscan_loose:
        scan_loose
#if POOL_STEERING
        scan_shots
#endif
        moveq   #0, %d0
        move.w  %d6, %d0
        movem.l (%sp)+, SAVED
        rts

#if PLANS
.Lscan_batches:
        for_each_batch scan_row
        bra     .Lscan_loose
#endif
end_function pool_hit

function hit_loose
#if POOL_TOUCH
        return_if_kept ask_loose
#endif
        free_loose (LOOSE_SLOT+LOOSE_Y)
        addq.l  #LOOSE_Y, %a0
        rts
end_function hit_loose

#if PLANS
/* The batch's last bullet takes the freed place. Any that are hit as well go first, uncopied, so
 * that a bomb is cheap. */
function hit_planned
#if POOL_TOUCH
        move.w  COUNT(%a6), %d0
        sub.w   %d1, %d0
        subq.w  #1, %d0
        move.l  %a0, %a1
        return_if_kept ask_planned
#endif
.Lfree_planned:
        addq.w  #1, room
        subq.w  #1, planned_count
        subq.w  #1, COUNT(%a6)
        addq.l  #COPY_BYTES, COPIER(%a6)
        move.w  %d1, %d0
        beq.s   2f
        subq.w  #1, %d1
        add.w   %d0, %d0
        add.w   %d0, %d0
        lea     (%a0, %d0.w), %a1
        move.w  ROW_Y(%a1), %d0
        test_y
        bhi.s   1f
        move.w  ROW_X(%a1), %d0
        test_x
        bhi.s   1f
#if POOL_TOUCH
        unless_touching 3f
        move.w  COUNT(%a6), %d0
        bsr     ask_planned
        bne.s   1f
3:
#endif
        addq.w  #1, %d6
        bra.s   .Lfree_planned
2:      rts

1:      movem.l %a2-%a3, -(%sp)
        move.w  COUNT(%a6), %d0
        sub.w   %d1, %d0
        subq.w  #1, %d0
        add.w   %d0, %d0
        add.w   %d0, %d0
        lea     (%a6, %d0.w), %a1       /* the freed place */
        to_motions %d0
        lea     MOTIONS(%a6), %a3
        add.w   %d0, %a3
        move.w  %d1, %d0
        addq.w  #1, %d0
        add.w   %d0, %d0
        add.w   %d0, %d0
        lea     (%a1, %d0.w), %a2       /* the last */
        .irp    frame, 0, 1, 2, 3, 4, 5
        move.l  ROW(\frame)(%a2), ROW(\frame)(%a1)
        .endr
        take_over
        movem.l (%sp)+, %a2-%a3
        rts
end_function hit_planned
#endif

#if POOL_STEERING
function hit_shot
#if POOL_TOUCH
        return_if_kept ask_shot
#endif
        addq.w  #1, room
        drop_shot %a0, (SHOT+SHOT_Y)
        addq.l  #SHOT_Y, %a0
        rts
end_function hit_shot
#endif
