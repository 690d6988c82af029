/* Part of tuned.m68k.S: a straight bullet's motion as x, y, vx and vy in 16.16, which holds every
 * format exactly. A plan adds by words, which is as quick as by longs and leaves the pixel ready:
 *
 *     d0, d1  x: whole, fraction     d4, d5  vx
 *     d2, d3  y                      d6, a1  vy
 */
#define MOTION 16               /* bytes in a loose slot */
#define BATCH_MOTION 16         /* and in a batch */
#define LOOSE_X 0
#define LOOSE_Y 4
#define LOOSE_VX 8
#define LOOSE_VY 12
#define PIXEL_MASK 0xFFFF

#define POSITION %d0-%d3
#define POSITION_AND_VELOCITY %d0-%d6/%a1

/* Stores the fixed_t at (a1)+ in 16.16 at (a0)+. Uses d0. */
        .macro  widen origin
        .if     FIXED_SHIFT == 6
        move.w  (%a1)+, %d0
        swap    %d0
        clr.w   %d0
        asr.l   #6, %d0
        move.l  %d0, (%a0)+
        .elseif FIXED_SHIFT == 0
        move.w  (%a1)+, (%a0)+
        clr.w   (%a0)+
        .else
        move.l  (%a1)+, (%a0)+
        .endif
        add_origin \origin, -4(%a0)
        .endm

        .macro  store_whole argument, origin
        .if     \origin
        move.w  WORD_ARGUMENT(\argument), %d0
        add.w   #\origin, %d0
        move.w  %d0, (%a0)+
        .else
        move.w  WORD_ARGUMENT(\argument), (%a0)+
        .endif
        clr.w   (%a0)+
        .endm

/* These two store a motion at (a0)+, and keep d1. a1 is the Velocity, or the Shot. */
        .macro  motion_from_spawn
        store_whole 1, SPRITE_ORIGIN_X
        store_whole 2, SPRITE_ORIGIN_Y
        widen   0
        widen   0
        .endm

        .macro  motion_from_shot
        widen   SPRITE_ORIGIN_X
        widen   SPRITE_ORIGIN_Y
        widen   0
        widen   0
        .endm

        .macro  step
        add.w   %d5, %d1
        addx.w  %d4, %d0
        add.w   %a1, %d3
        addx.w  %d6, %d2
        .endm

/* The macros that test a pixel end with "hi" set, or jump, if it is outside the field. */

        .macro  test_axis pixel, origin, last, spare=%d0
        .if     \origin
        move.w  \pixel, \spare
        sub.w   #\origin, \spare
        cmp.w   #\last, \spare
        .else
        cmp.w   #\last, \pixel
        .endif
        .endm

/* Tests the loose bullet at a0. Uses d0. */
        .macro  test_loose outside
        test_axis LOOSE_X(%a0), SPRITE_ORIGIN_X, FIELD_MAX_X
        bhi.s   \outside
        test_axis LOOSE_Y(%a0), SPRITE_ORIGIN_Y, FIELD_MAX_Y
        .endm

/* A loose bullet is added by longs, which takes fewer registers. step_loose moves the one at a0,
 * and leaves a0 STEPPED_TO bytes into its slot. Then either put_loose or take_back follows. */
        .macro  add_velocity
        move.l  (%a0)+, %d0
        move.l  (%a0)+, %d1
        add.l   (%a0)+, %d0
        add.l   (%a0)+, %d1
        movem.l %d0-%d1, -MOTION(%a0)
        .endm

#if FOR_MEGADRIVE
#define STEPPED_TO LOOSE_SLOT

        .macro  begin_loose
        begin_links
        move.w  #FIELD_MAX_X, %d3
        move.l  #PAIR(FIELD_MAX_Y, 0xFFFF), %d4
        move.w  #SPRITE_ORIGIN_X, %d5
        move.l  #PAIR(SPRITE_ORIGIN_Y, 0), %d6
        .endm

/* The record is written first, because the tests take the origin off. */
        .macro  step_loose outside
        add_velocity
        put_y_and_size %d1
        move.w  (%a0)+, (%a4)+
        swap    %d0
        move.w  %d0, (%a4)+
        sub.w   %d5, %d0
        cmp.w   %d3, %d0
        bhi.s   \outside
        sub.l   %d6, %d1
        cmp.l   %d4, %d1
        .endm

        .macro  put_loose
        next_link
        .endm

        .macro  take_back
        subq.l  #8, %a4
        .endm
#else
#define STEPPED_TO MOTION

        .macro  begin_loose
        move.l  #PAIR(FIELD_MAX_X, 0xFFFF), %d3
        move.w  #FIELD_MAX_Y, %d4
        .endm

        .macro  step_loose outside
        add_velocity
        cmp.l   %d3, %d0
        bhi.s   \outside
        swap    %d1
        cmp.w   %d4, %d1
        .endm

        .macro  put_loose
        move.w  %d1, %d0
        move.l  %d0, (%a4)+
        put_look %a0
        .endm

        .macro  take_back
        .endm
#endif

/* These three copy a motion, and advance both pointers. */
        .macro  batch_to_batch from, to
        .rept   MOTION / 4
        move.l  (\from)+, (\to)+
        .endr
        .endm

#define loose_to_batch batch_to_batch
#define batch_to_loose batch_to_batch

/* Points the registers at the rows of the bullet whose place is a1. a0 is its motion. There is no
 * register left for the first row, so it is reached from the second's. */
        .macro  begin_plans
        .irp    row, 2, 3, 4, 5, 6
        lea     ROW(\row - 1)(%a1), %a\row
        .endr
        .endm

/* Writes down a bullet's pixels and tests the last. The bullet stays put until keep_plan. */
        .macro  plan_one outside
        movem.w (%a0)+, POSITION_AND_VELOCITY
        step
#if FOR_MEGADRIVE
        move.w  %d2, PIXEL_Y - ARRAY(%a2)
        move.w  %d0, PIXEL_X - ARRAY(%a2)
#else
        movem.w %d0/%d2, -ARRAY(%a2)
#endif
        .irp    row, %a2, %a3, %a4, %a5, %a6
        step
#if FOR_MEGADRIVE
        move.w  %d2, (\row)+
        move.w  %d0, (\row)+
#else
        move.w  %d0, (\row)+
        move.w  %d2, (\row)+
#endif
        .endr
        test_axis %d0, SPRITE_ORIGIN_X, FIELD_MAX_X, %d4
        bhi.s   \outside
        test_axis %d2, SPRITE_ORIGIN_Y, FIELD_MAX_Y, %d4
        .endm

        .macro  keep_plan
        movem.w POSITION, -MOTION(%a0)
        .endm

/* Points a1 at the place of the bullet that was planned last. */
        .macro  find_place
        lea     -ROW(1) - 4(%a2), %a1
        .endm

#if POOL_TOUCH
/* Pushes the 16.16 number in `from` as a fixed_t of 16 bits. Uses d2. */
        .macro  push_narrowed from
        move.l  \from, %d2
        .if     FIXED_SHIFT
        lsl.l   #FIXED_SHIFT, %d2
        .endif
        swap    %d2
        move.w  %d2, -(%sp)
        .endm

/* Pushes the motion that is in d0, d1, a0 and a1 as the start of a Shot. */
        .macro  push_motion
        .if     SPRITE_ORIGIN_X + SPRITE_ORIGIN_Y
        sub.l   #PAIR(SPRITE_ORIGIN_X, 0), %d0
        sub.l   #PAIR(SPRITE_ORIGIN_Y, 0), %d1
        .endif
        .if     FIXED_SHIFT == 16
        movem.l %d0-%d1/%a0-%a1, -(%sp)
        .else
        .irp    number, %a1, %a0, %d1, %d0
        push_narrowed \number
        .endr
        .endif
        .endm

/* These two push the start of a Shot, and use d0 to d2, a0 and a1. Here a1 is the slot. */
        .macro  push_loose_motion
        movem.l (%a1), %d0-%d1/%a0-%a1
        push_motion
        .endm

/* a0 is the bullet's place, d0 how far that is into batch a6, and a1 has just passed its y in
 * this frame's row. The motion is that of the last row, so it is stepped back to this one. */
        .macro  push_planned_motion
        lea     ROW(BATCHES - 1) + PIXEL_Y + 2(%a0), %a0
        move.w  %a0, %d2
        sub.w   %a1, %d2
        to_motions %d0
        lea     MOTIONS(%a6), %a0
        movem.l (%a0, %d0.w), %d0-%d1/%a0-%a1
        bra.s   2f
1:      sub.l   %a0, %d0
        sub.l   %a1, %d1
2:      sub.w   #ARRAY, %d2
        bcc.s   1b
        push_motion
        .endm
#endif
