/* The 68000's fastest pool. Most of what a plain loop spends on a bullet goes on fetching it,
 * testing it and putting it back, so this pool does those once in six frames.
 *
 * The bullets are dealt into six batches, and each frame one batch is planned: a bullet is
 * loaded, stepped six times in registers, and its next pixels are written down. It flies
 * straight, so if the sixth pixel is in the field they all are. In the other five frames its
 * sprite is two move.l, with no sum, test or branch.
 *
 * A bullet with no plan is loose: it is new since its batch's turn, or leaves before the next.
 * Loose bullets follow the planned ones in their batch, and are stepped and tested every frame.
 *
 *     batch:  header | one look a bullet | planned slots ... loose slots ... unused slots
 *
 * pool-summary: assembly that plans six frames of a bullet at a time, then only copies
 * pool-cpus: m68k
 * pool-formats: 16.16, int
 */
#include "pool_config.h"

#if FIXED_SHIFT == 16
#define VELOCITY_SHIFT 3        /* log2 of sizeof(Velocity) */
#elif FIXED_SHIFT == 0
#define VELOCITY_SHIFT 2
#else
#error "this pool needs FIXED_SHIFT 16 or 0"
#endif

#define BATCHES 6               /* not a setting: it is what a 32-byte slot holds */
#define BATCH_CAPACITY ((POOL_CAPACITY + BATCHES - 1) / BATCHES)
/* Pixels a frame, on either axis. Only pool_hit counts on it. */
#define SPEED_LIMIT 16

/* A slot. A plan's first pixel goes straight to the queue, the next four to the path, and the
 * sixth is the new position. A pixel is x and y, as a sprite record starts. */
#define PIXEL 0
#define FRACTIONS 4             /* of x and y */
#define VELOCITY 8              /* x and y, both 16.16 */
#define PATH 16
#define PLAN_AFTER_FIRST PATH, PATH+4, PATH+8, PATH+12, PIXEL   /* pixels 2 to 6 */
#define SLOT_SHIFT 5
#define SLOT (1 << SLOT_SHIFT)

/* A batch. A look is the pattern and attribute, as a sprite record ends. */
#define OLDER 0                 /* a ring: the batch whose turn is one frame before this one's */
#define PLANNED_END 4           /* the address of the first loose slot */
#define COPIER 8                /* where to enter copy_planned */
#define PLANNED 12              /* how many of each */
#define LOOSE 14
#define LOOKS 16
#define SLOTS (LOOKS + 4 * BATCH_CAPACITY)
#define BATCH (SLOTS + SLOT * BATCH_CAPACITY)

#define COPY_BYTES 6            /* of copy_planned's code, for each bullet */

/* An argument is at the low end of its stack slot. */
#define WORD_ARGUMENT(n) (2 + 4 * (n))(%sp)
#define BYTE_ARGUMENT(n) (3 + 4 * (n))(%sp)

        .macro  function name
        .type   \name, @function
\name:
        .endm

        .macro  end_function name
        .size   \name, . - \name
        .endm

        .bss
        .balign 2
batches:        .space  BATCHES * BATCH
due_batch:      .space  4       /* the next move plans it */
spawn_batch:    .space  4       /* took the last spawn */
room:           .space  2

        .text
        .globl  pool_init, pool_spawn, pool_move, pool_hit

function pool_init
        lea     batches, %a0
        lea     batches + (BATCHES - 1) * BATCH, %a1
        move.l  %a0, due_batch
        move.l  %a0, spawn_batch
        move.w  #POOL_CAPACITY, room
        moveq   #BATCHES - 1, %d0
1:      move.l  %a1, OLDER(%a0)
        lea     SLOTS(%a0), %a1
        move.l  %a1, PLANNED_END(%a0)
        move.l  #move_loose, COPIER(%a0)
        clr.l   PLANNED(%a0)            /* and LOOSE */
        move.l  %a0, %a1
        lea     BATCH(%a0), %a0
        dbra    %d0, 1b
        rts
end_function pool_init

/* The batches take spawns in turn, which keeps them level, and so the frames' costs too. */
function pool_spawn
        subq.w  #1, room
        bcc.s   .Lhas_room
        clr.w   room
        rts
.Lhas_room:
        move.l  spawn_batch, %a0
1:      move.l  OLDER(%a0), %a0
        move.w  PLANNED(%a0), %d0
        add.w   LOOSE(%a0), %d0
        cmp.w   #BATCH_CAPACITY, %d0
        beq.s   1b
        move.l  %a0, spawn_batch
        addq.w  #1, LOOSE(%a0)

        lsl.w   #2, %d0
        moveq   #0, %d1
        move.b  BYTE_ARGUMENT(3), %d1   /* type */
        add.w   %d1, %d1
        add.w   %d1, %d1
        lea     bullet_kinds, %a1
        move.l  (%a1, %d1.w), LOOKS(%a0, %d0.w)
        lsl.w   #SLOT_SHIFT - 2, %d0
        lea     SLOTS(%a0), %a0
        add.w   %d0, %a0

        lsl.w   #6, %d1
        move.b  BYTE_ARGUMENT(4), %d1   /* 256 * type + angle */
        lsl.w   #VELOCITY_SHIFT, %d1
        lea     bullet_velocity, %a1
        add.w   %d1, %a1
        move.w  WORD_ARGUMENT(1), %d0
        move.w  WORD_ARGUMENT(2), %d1
        move.w  %d0, (%a0)+
        move.w  %d1, (%a0)+
        clr.l   (%a0)+
#if FIXED_SHIFT == 16
        move.l  (%a1)+, (%a0)+
        move.l  (%a1), (%a0)+
#else
        move.w  (%a1)+, (%a0)+
        clr.w   (%a0)+
        move.w  (%a1), (%a0)+
        clr.w   (%a0)+
#endif
        cmp.w   #FIELD_MAX_X, %d0
        bhi.s   .Loutside
        cmp.w   #FIELD_MAX_Y, %d1
        bhi.s   .Loutside
        rts

/* A plan tests only its last pixel, so it would miss a bullet that flies in too late. Such a
 * bullet holds its slot until the move, far enough out to fail any test. */
.Loutside:
        add.w   VELOCITY - PATH(%a0), %d0
        add.w   VELOCITY + 4 - PATH(%a0), %d1
        cmp.w   #FIELD_MAX_X, %d0
        bhi.s   1f
        cmp.w   #FIELD_MAX_Y, %d1
        bls.s   2f
1:      move.w  #0x8000, PIXEL - PATH(%a0)
2:      rts
end_function pool_spawn

/* Registers throughout a move:
 *
 *     d0, d1  pixel           d4, d5  x velocity: whole, fraction     a0  slot     a4  queue
 *     d2, d3  fractions       d6, a2  y velocity: whole, fraction     a1  look     a6  batch
 *     d7      bullets left    a3, a5  the field's last x and y
 *
 * Adding by words is as quick as by longs, and leaves the pixel ready, with nothing to shift. */
#define POSITION %d0-%d3
#define BULLET %d0-%d6/%a2

        .macro  step
        add.w   %d5, %d2
        addx.w  %d4, %d0
        add.w   %a2, %d3
        addx.w  %d6, %d1
        .endm

        .macro  put_pixel to
        move.w  %d0, (\to)+
        move.w  %d1, (\to)+
        .endm

/* Points a2 at the slot d7 after a0's, and makes d6 the distance between their looks. */
        .macro  find_last
        move.w  %d7, %d6
        add.w   %d6, %d6
        add.w   %d6, %d6
        move.w  %d6, %d0
        lsl.w   #SLOT_SHIFT - 2, %d0
        lea     (%a0, %d0.w), %a2
        .endm

function pool_move
        movem.l %d2-%d7/%a2-%a6, -(%sp)
        move.l  sprite_next, %a4
        move.w  #FIELD_MAX_X, %a3
        move.w  #FIELD_MAX_Y, %a5
        move.l  due_batch, %a6
        bsr.s   plan                            /* then move_loose */

        /* Each older batch is one pixel further along its plan. */
        .irp    pixel, PLAN_AFTER_FIRST
        move.l  OLDER(%a6), %a6
        movem.l PLANNED_END(%a6), %a0/%a2       /* and COPIER */
        lea     LOOKS(%a6), %a1
        .if     \pixel
        lea     \pixel(%a0), %a0
        .endif
        jsr     (%a2)                           /* copy_planned, then move_loose */
        .endr

        move.l  %a6, due_batch
        move.l  %a4, sprite_next
        movem.l (%sp)+, %d2-%d7/%a2-%a6
        rts
end_function pool_move

/* Plans every bullet of the batch that stays six more frames, and queues its sprite. The rest
 * become loose, and have not moved yet. */
function plan
        lea     SLOTS(%a6), %a0
        lea     LOOKS(%a6), %a1
        move.w  PLANNED(%a6), %d7
        add.w   LOOSE(%a6), %d7
        move.w  %d7, PLANNED(%a6)
        clr.w   LOOSE(%a6)
        dbra    %d7, .Lplan_one
        bra     .Lplanned

.Lkeep: movem.w POSITION, -SLOT(%a0)
.Lplan_one:
        movem.w (%a0)+, BULLET
        step
        put_pixel %a4
        move.l  (%a1)+, (%a4)+
        .rept   BATCHES - 2
        step
        put_pixel %a0
        .endr
        step
        cmp.w   %a3, %d0
        bhi.s   .Lleaves
        cmp.w   %a5, %d1
        dbhi    %d7, .Lkeep
        bhi.s   .Lleaves
        movem.w POSITION, -SLOT(%a0)

.Lplanned:
        move.l  %a0, PLANNED_END(%a6)
        move.w  PLANNED(%a6), %d0
        mulu.w  #COPY_BYTES, %d0
        lea     move_loose(%pc), %a2
        sub.w   %d0, %a2
        move.l  %a2, COPIER(%a6)
        bra     move_loose

/* Takes the sprite back, and swaps the bullet with the last one that is still to be planned. */
.Lleaves:
        subq.l  #8, %a4
        subq.l  #4, %a1
        lea     -SLOT(%a0), %a0
        subq.w  #1, PLANNED(%a6)
        addq.w  #1, LOOSE(%a6)
        tst.w   %d7
        beq.s   .Lplanned
        find_last
        move.l  (%a1), %d0
        move.l  (%a1, %d6.w), (%a1)
        move.l  %d0, (%a1, %d6.w)
        movem.l (%a2), %d0-%d3
        .rept   4
        move.l  (%a0)+, (%a2)+
        .endr
        movem.l %d0-%d3, -(%a0)
        subq.w  #1, %d7
        bra     .Lplan_one
end_function plan

/* Queues the planned bullets' sprites. Entered as many copies from its end as there are
 * bullets, with a0 at this frame's pixel in the slot after their last. Runs on into move_loose. */
function copy_planned
        .set    .Lbefore, BATCH_CAPACITY
        .rept   BATCH_CAPACITY
        move.l  -SLOT * .Lbefore(%a0), (%a4)+
        move.l  (%a1)+, (%a4)+
        .set    .Lbefore, .Lbefore - 1
        .endr
end_function copy_planned

/* Steps the batch's loose bullets, whose looks start at a1. */
function move_loose
        move.w  LOOSE(%a6), %d7
        bne.s   .Lsome_loose
        rts
.Lsome_loose:
        move.l  PLANNED_END(%a6), %a0
        subq.w  #1, %d7
1:      movem.w (%a0), BULLET
        step
        cmp.w   %a3, %d0
        bhi.s   2f
        cmp.w   %a5, %d1
        bhi.s   2f
        movem.w POSITION, (%a0)
        put_pixel %a4
        move.l  (%a1)+, (%a4)+
        lea     SLOT(%a0), %a0
        dbra    %d7, 1b
        rts

2:      addq.w  #1, room                /* it has left: the last one takes its slot */
        subq.w  #1, LOOSE(%a6)
        tst.w   %d7
        beq.s   3f
        find_last
        move.l  (%a1, %d6.w), (%a1)
        movem.l (%a2), %d0-%d3
        movem.l %d0-%d3, (%a0)
        dbra    %d7, 1b
3:      rts
end_function move_loose

/* Registers throughout a hit:
 *
 *     d2, d3  the box's left, and right - left    a0  a pixel's y     d7  bullets left
 *     d4, d5  its top, and bottom - top           a6  batch           d6  hits
 */
#define BOX (4 + 4 * 8)         /* the argument, above the saved registers */
#define LEFT 0                  /* top and bottom are each 2 further on */
#define RIGHT 4

/* Calls `found` for each of the d7 slots before a0 whose pixel is in the box. It goes backwards,
 * so a bullet that fills a freed slot has been tested already. */
        .macro  scan found
        subq.w  #1, %d7
1:      lea     -SLOT(%a0), %a0
        move.w  (%a0), %d0
        sub.w   %d4, %d0
        cmp.w   %d5, %d0
        dbls    %d7, 1b
        bhi.s   3f
        move.w  -2(%a0), %d0
        sub.w   %d2, %d0
        cmp.w   %d3, %d0
        dbls    %d7, 1b
        bhi.s   3f
        bsr     \found
        dbra    %d7, 1b
3:
        .endm

/* These two skip to the scan's last label when there is nothing to scan. */
        .macro  scan_loose
        move.w  LOOSE(%a6), %d7
        beq.s   3f
        move.w  %d7, %d0
        lsl.w   #SLOT_SHIFT, %d0
        move.l  PLANNED_END(%a6), %a0
        lea     PIXEL + 2(%a0, %d0.w), %a0
        scan    free_loose
        .endm

        .macro  scan_planned pixel, found
        move.w  PLANNED(%a6), %d7
        beq.s   3f
        move.l  PLANNED_END(%a6), %a0
        lea     \pixel + 2(%a0), %a0
        scan    \found
        .endm

/* Widens one axis of the box by a frame's flight each way. A size that overflows takes all. */
        .macro  grow low, size
        sub.w   #SPEED_LIMIT, \low
        add.w   #2 * SPEED_LIMIT, \size
        bcc.s   1f
        moveq   #-1, \size
1:
        .endm

function pool_hit
        movem.l %d2-%d7/%a2/%a6, -(%sp)
        moveq   #0, %d6
        move.l  BOX(%sp), %a0
        move.w  (%a0)+, %d2
        move.w  (%a0)+, %d4
        move.w  (%a0)+, %d3
        move.w  (%a0), %d5
        sub.w   %d2, %d3
        blt     .Lscanned
        sub.w   %d4, %d5
        blt     .Lscanned

        move.l  due_batch, %a6
        move.l  OLDER(%a6), %a6         /* round the ring: the batch just planned */
        .irp    pixel, PLAN_AFTER_FIRST
        move.l  OLDER(%a6), %a6
        scan_loose
        scan_planned \pixel, free_planned
        .endr

        /* That batch kept no pixel for this frame, so look near the box for the next frame's. */
        move.l  OLDER(%a6), %a6
        scan_loose
        grow    %d2, %d3
        grow    %d4, %d5
        scan_planned PATH, free_if_inside_now
        add.w   %d6, room
.Lscanned:
        move.l  %d6, %d0
        movem.l (%sp)+, %d2-%d7/%a2/%a6
        rts
end_function pool_hit

/* Takes one axis five steps back from the plan's end, and tests it against the caller's box. */
function free_if_inside_now
        lea     -PATH - 2(%a0), %a1
        move.l  4 + BOX(%sp), %a2
        .irp    axis, 1, 0
        move.l  PIXEL + 2 * \axis(%a1), %d0
        move.w  FRACTIONS + 2 * \axis(%a1), %d0
        move.l  VELOCITY + 4 * \axis(%a1), %d1
        sub.l   %d1, %d0
        lsl.l   #2, %d1
        sub.l   %d1, %d0
        swap    %d0
        cmp.w   LEFT + 2 * \axis(%a2), %d0
        blt.s   1f
        cmp.w   RIGHT + 2 * \axis(%a2), %d0
        bgt.s   1f
        .endr
        bra.s   free_planned
1:      rts
end_function free_if_inside_now

/* The last planned bullet fills slot d7, and the last loose one fills the slot that it left. */
function free_planned
        addq.w  #1, %d6
        subq.w  #1, PLANNED(%a6)
        addq.l  #COPY_BYTES, COPIER(%a6)
        moveq   #SLOT, %d0
        sub.l   %d0, PLANNED_END(%a6)
        move.w  PLANNED(%a6), %d0
        cmp.w   %d7, %d0
        beq.s   1f
        move.w  %d7, %d1
        bsr.s   copy_bullet
        move.w  PLANNED(%a6), %d0
1:      move.w  %d0, %d1
        add.w   LOOSE(%a6), %d0
        cmp.w   %d1, %d0
        bne.s   copy_bullet
        rts
end_function free_planned

/* The last loose bullet fills loose slot d7. */
function free_loose
        addq.w  #1, %d6
        subq.w  #1, LOOSE(%a6)
        move.w  PLANNED(%a6), %d0
        move.w  %d0, %d1
        add.w   LOOSE(%a6), %d0
        add.w   %d7, %d1
        cmp.w   %d1, %d0
        bne.s   copy_bullet
        rts
end_function free_loose

/* Copies the batch's bullet number d0 over number d1. */
function copy_bullet
        lsl.w   #2, %d0
        lsl.w   #2, %d1
        move.l  LOOKS(%a6, %d0.w), LOOKS(%a6, %d1.w)
        lsl.w   #SLOT_SHIFT - 2, %d0
        lsl.w   #SLOT_SHIFT - 2, %d1
        lea     SLOTS(%a6), %a1
        lea     (%a1, %d1.w), %a2
        add.w   %d0, %a1
        .rept   SLOT / 4
        move.l  (%a1)+, (%a2)+
        .endr
        rts
end_function copy_bullet
