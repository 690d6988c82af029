/* Our pool for the 68000. Most of what a plain loop spends on a bullet goes on fetching it,
 * testing it and putting it back, so this pool does those once in several frames.
 *
 * A bullet is in one of three places:
 *
 *   planned   In one of the batches. Each frame one batch is planned: its bullets are loaded,
 *             stepped in registers until the batch's next turn, and their pixels are written
 *             down. They fly straight, so if the last pixel is in the field they all are. A
 *             frame then only copies a row of pixels from each batch to the sprite queue.
 *   loose     In an array that is stepped and tested every frame. It is new, or about to leave,
 *             or the pool holds too few bullets for plans to pay.
 *   steered   In an array of Shots, while it has a think to come.
 *
 * This file has the memory and the entry points. Each part in tuned-68000/ has one job.
 *
 * pool-summary: assembly that plans six frames of a bullet at a time, then only copies
 * pool-cpus: m68k
 * pool-formats: 16.16, 10.6, int
 * pool-steering: yes
 * pool-touch: yes
 * pool-sprites: megadrive
 */
#include "pool_config.h"

#if FIXED_SHIFT == 16
#define FIXED 4                 /* sizeof(fixed_t) */
#define VELOCITY_SHIFT 3        /* log2 of sizeof(Velocity) */
#elif FIXED_SHIFT == 6 || FIXED_SHIFT == 0
#define FIXED 2
#define VELOCITY_SHIFT 2
#else
#error "this pool needs FIXED_SHIFT 16, 6 or 0"
#endif

#define FOR_MEGADRIVE (SPRITE_LAYOUT == SPRITES_MEGADRIVE)

#define BATCHES 6               /* and frames in a plan. Not a setting: each takes a register. */
#define BATCH_CAPACITY ((POOL_CAPACITY + BATCHES - 1) / BATCHES)

/* With fewer straight bullets than this, plans make the busiest frames slower, not quicker. A game
 * that is short of RAM can set it above the capacity, and so do without the batches. */
#ifndef PLAN_FROM
#define PLAN_FROM 50
#endif
#define PLANS (POOL_CAPACITY >= PLAN_FROM)

/* Batches that are in use must be visited anyway, so they go on taking bullets down to this. */
#define PLAN_DOWN_TO (PLAN_FROM / 2)

/* A box that moves no more pixels a frame than this is quicker to test: see watch.m68k.S. */
#define DRIFT 6

#include "common/function.m68k.S"

/* Two words in one long. */
#define PAIR(high, low) (0x10000 * (high) + (low))

        .macro  advance bytes, pointer
        .if     \bytes
        lea     \bytes(\pointer), \pointer
        .endif
        .endm

#include "tuned-68000/sprites.m68k.S"

/* A loose slot is a motion and a look. */
#define LOOSE_SLOT (MOTION + 4)

/* A batch is a header and several arrays with an entry for each bullet. All but the motions have
 * entries of four bytes, so one address, the bullet's place, reaches them all: the batch's
 * address plus four times the bullet's number. */
#define OLDER 0                 /* a ring: the batch whose turn is one frame before this one's */
#define COPIER 4                /* where to enter copy_sprites */
#define ARRAY (4 * BATCH_CAPACITY)
#if CHAINS_LOOKS
#define LOOK_STEPS 8
#define LOOKS (LOOK_STEPS + ARRAY + 8)  /* after a spare step, and a look that is always 0 */
#else
#define LOOKS 8
#endif
#define ROW(frame) (LOOKS + ARRAY * (1 + (frame)))      /* the pixels of a frame of the plan */
#define MOTIONS ROW(BATCHES)
#define NEWER (MOTIONS + BATCH_MOTION * BATCH_CAPACITY)
#define COUNT (NEWER + 4)
#define NEAR_COUNT (COUNT + 2)  /* see watch.m68k.S */
#define NEAR (NEAR_COUNT + 2)
#define BATCH (NEAR + ARRAY)

/* A Shot. */
#define SHOT_Y SHOT_NUMBER_AT(FIXED, 1)
#define SHOT_LOOK SHOT_PATTERN_AT(FIXED)
#define SHOT_WAIT SHOT_WAIT_AT(FIXED, 2)
#define SHOT SHOT_SIZE(FIXED, 2)

/* How a straight bullet's position and velocity are held. Both files define the same macros. */
#if FOR_MEGADRIVE && FIXED_SHIFT == 6 && SPRITE_ORIGIN_X >= 32 && SPRITE_ORIGIN_X <= 416 && \
    SPRITE_ORIGIN_Y >= 32 && SPRITE_ORIGIN_Y <= 416
#include "tuned-68000/packed.m68k.S"
#else
#include "tuned-68000/words.m68k.S"
#endif

        .bss
        .balign 2
/* pool_spawn counts on the order of these three. */
room:           .space  2
loose_count:    .space  2
loose_end:      .space  4
loose_start:    .space  4
#if PLANS
planned_count:  .space  2
old_loose:      .space  2       /* loose_count when the last move ended */
top_speed:      .space  2       /* of any planned bullet on an axis, or DRIFT if that is more */
newest_batch:   .space  4       /* the last move planned it */
batches:        .space  BATCHES * BATCH
/* Loose bullets grow both ways from new_slots: upwards those that still want a plan, and
 * downwards those whose last plan failed. */
leaving_slots:  .space  BATCH_CAPACITY * LOOSE_SLOT
#endif
new_slots:      .space  POOL_CAPACITY * LOOSE_SLOT

        .text
#include "tuned-68000/loose.m68k.S"
#if PLANS
#include "tuned-68000/batches.m68k.S"
#endif
#if POOL_STEERING
#include "tuned-68000/steered.m68k.S"
#endif
#include "tuned-68000/hit.m68k.S"

        .globl  pool_init, pool_spawn, pool_move

function pool_init
        move.w  #POOL_CAPACITY, room
        move.w  #SCANS_BEFORE_INDEX, scans_left
        empty_loose
#if PLANS
        empty_batches
        clr.w   watched
#endif
#if POOL_STEERING
        empty_steered
#endif
        rts
end_function pool_init

function pool_spawn
        lea     room, %a0
        subq.w  #1, (%a0)+
        bcs.s   .Lfull
        addq.w  #1, (%a0)+
        move.l  (%a0), %a0
        moveq   #0, %d0
        move.b  BYTE_ARGUMENT(3), %d0   /* type */
        add.w   %d0, %d0
        add.w   %d0, %d0
        lea     bullet_kinds, %a1
        move.l  (%a1, %d0.w), %d1
        lsl.w   #6, %d0
        move.b  BYTE_ARGUMENT(4), %d0   /* 256 * type + angle */
        .rept   VELOCITY_SHIFT
        add.w   %d0, %d0
        .endr
        lea     bullet_velocity, %a1
        add.w   %d0, %a1
        motion_from_spawn
        store_look %d1
        move.l  %a0, loose_end
        rts
.Lfull: clr.w   -(%a0)
        rts
end_function pool_spawn

/* A move saves the registers that loose and steered bullets need, and the rest only for plans. */
#if FOR_MEGADRIVE
#define LOOSE_REGISTERS %d2-%d7/%a4
#define PLAN_REGISTERS %a2-%a3/%a5-%a6
#else
#define LOOSE_REGISTERS %d3-%d4/%d7/%a4
#define PLAN_REGISTERS %d2/%d5-%d6/%a2-%a3/%a5-%a6
#endif
#if POOL_STEERING
#define MOVE_REGISTERS LOOSE_REGISTERS/%a3
#else
#define MOVE_REGISTERS LOOSE_REGISTERS
#endif

/* Thinks come first, since one may turn a steered bullet into a loose one. */
function pool_move
        movem.l MOVE_REGISTERS, -(%sp)
        expect_boxes
#if POOL_STEERING
        move_steered
#endif
#if PLANS
        move.w  planned_count, %d0
        bne.s   1f
        cmp.w   #PLAN_FROM, old_loose
        bcs.s   2f
        move.w  #DRIFT, top_speed
1:      movem.l PLAN_REGISTERS, -(%sp)
        bsr     move_batches
        movem.l (%sp)+, PLAN_REGISTERS
        age_watch
2:      move_loose
        move.w  loose_count, old_loose
#else
        move_loose
#endif
#if POOL_STEERING
        draw_children
#endif
        movem.l (%sp)+, MOVE_REGISTERS
        rts
end_function pool_move
