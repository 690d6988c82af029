/* Part of tuned.m68k.S: a straight bullet's motion in two longs, for 10.6 on the Mega Drive.
 *
 * The video chip ignores the top six bits of x and y. So y and x together, rotated right by six,
 * are at once the exact position and the pixel that the chip needs:
 *
 *     x's fraction (6)   y (10) | y's fraction (6)   x (10)
 *
 * One add steps both axes, but the carry from x's fraction falls off the top. So that fraction
 * is kept one frame ahead, and the next frame's addx takes its carry in at the bottom. A carry
 * that goes round like this makes the sum one's complement, and the velocity is held that way.
 *
 *     d0  position     d1  velocity     d3, d4, d5  the origin, the pixel's bits, the last pixel
 *     d6  spare
 */
#define MOTION 8                /* bytes in a loose slot: the velocity, then the position */
#define BATCH_MOTION 4          /* and in a batch, where the position is the last row's pixel */
#define LOOSE_X 6
#define LOOSE_Y 4
#define LOOSE_VX 2
#define LOOSE_VY 0
#define PIXEL_MASK 0x3FF

#define POSITION (ROW(BATCHES - 1) - MOTIONS)   /* from the velocity, in a batch */

/* Stores the Velocity at a1 at (a0)+, and leaves d0's low word with `offset` in it, and the
 * fraction of vx in its top six bits. That is how far x's fraction must start ahead. Uses a1. */
        .macro  pack_velocity offset
        move.l  (%a1), %d0
        bpl.s   .Lright\@
        subq.w  #1, %d0                 /* a negative vx borrows from vy */
.Lright\@:
        move.w  #\offset, %a1
        swap    %d0
        bpl.s   .Lforward\@
        subq.l  #1, %d0
        lea     PIXEL_MASK + 1(%a1), %a1
.Lforward\@:
        ror.l   #6, %d0
        move.l  %d0, (%a0)+
        swap    %d0
        and.w   #~PIXEL_MASK, %d0
        add.w   %a1, %d0
        .endm

/* These two store a motion at (a0)+, and keep d1. a1 is the Velocity, or the Shot. A pixel left
 * of 0 or above it spoils a fraction, but is too far out for its bullet to live. */
        .macro  motion_from_spawn
        pack_velocity SPRITE_ORIGIN_Y
        add.w   WORD_ARGUMENT(2), %d0
        move.w  %d0, (%a0)+
        move.w  WORD_ARGUMENT(1), %d0
        add_origin SPRITE_ORIGIN_X, %d0
        move.w  %d0, (%a0)+
        .endm

        .macro  motion_from_shot
        move.l  %d1, -(%sp)
        move.l  (%a1)+, %d1
        add.w   #SPRITE_ORIGIN_Y << 6, %d1
        swap    %d1
        add.w   #SPRITE_ORIGIN_X << 6, %d1
        pack_velocity 0
        ror.l   #6, %d1
        swap    %d1
        add.w   %d0, %d1
        swap    %d1
        move.l  %d1, (%a0)+
        move.l  (%sp)+, %d1
        .endm

/* The add that made this position carried if the sum is less than the velocity. */
        .macro  recall_carry
        move.l  %d0, %d6
        sub.l   %d1, %d6
        .endm

/* The macros that test a pixel end with "hi" set, or jump, if it is outside the field. */

        .macro  test_position outside
        move.l  %d0, %d6
        sub.l   %d3, %d6
        and.l   %d4, %d6
        cmp.w   %d5, %d6
        bhi.s   \outside
        cmp.l   %d5, %d6
        .endm

/* Tests the loose bullet at a0. Uses d0. */
        .macro  test_loose outside
        move.l  LOOSE_Y(%a0), %d0
        sub.l   #PAIR(SPRITE_ORIGIN_Y, SPRITE_ORIGIN_X), %d0
        and.l   #PAIR(PIXEL_MASK, PIXEL_MASK), %d0
        cmp.w   #FIELD_MAX_X, %d0
        bhi.s   \outside
        cmp.l   #PAIR(FIELD_MAX_Y, FIELD_MAX_X), %d0
        .endm

        .macro  load_field
        move.l  #PAIR(SPRITE_ORIGIN_Y, SPRITE_ORIGIN_X), %d3
        move.l  #PAIR(PIXEL_MASK, PIXEL_MASK), %d4
        move.l  #PAIR(FIELD_MAX_Y, FIELD_MAX_X), %d5
        .endm

        .macro  begin_loose
        begin_links
        load_field
        .endm

/* Moves the loose bullet at a0, and leaves a0 STEPPED_TO bytes into its slot. Then either
 * put_loose or take_back follows. */
#define STEPPED_TO MOTION

        .macro  step_loose outside
        move.l  (%a0)+, %d1
        move.l  (%a0), %d0
        recall_carry
        addx.l  %d1, %d0
        move.l  %d0, (%a0)+
        test_position \outside
        .endm

        .macro  put_loose
        move.w  %d0, %d1
        put_y_and_size %d0
        move.w  (%a0)+, (%a4)+
        move.w  %d1, (%a4)+
        next_link
        .endm

        .macro  take_back
        .endm

/* These three copy a motion, and advance both pointers. */
        .macro  loose_to_batch from, to
        move.l  (\from)+, (\to)+
        move.l  (\from)+, POSITION - 4(\to)
        .endm

        .macro  batch_to_loose from, to
        move.l  (\from)+, (\to)+
        move.l  POSITION - 4(\from), (\to)+
        .endm

        .macro  batch_to_batch from, to
        move.l  POSITION(\from), POSITION(\to)
        move.l  (\from)+, (\to)+
        .endm

/* Points the registers at the rows of the bullet whose place is a1. a0 is its motion. */
        .macro  begin_plans
        load_field
        .irp    row, 2, 3, 4, 5, 6
        lea     ROW(\row - 1)(%a1), %a\row
        .endr
        lea     ROW(0)(%a1), %a1
        .endm

/* Writes down a bullet's pixels and tests the last. The bullet stays put until keep_plan. */
        .macro  plan_one outside
        move.l  (%a0)+, %d1
        move.l  (%a6), %d0
        recall_carry
        .irp    row, %a1, %a2, %a3, %a4, %a5
        addx.l  %d1, %d0
        move.l  %d0, (\row)+
        .endr
        addx.l  %d1, %d0
        test_position \outside
        .endm

        .macro  keep_plan
        move.l  %d0, (%a6)+
        .endm

/* Points a1 at the place of the bullet that was planned last. */
        .macro  find_place
        lea     -ROW(0) - 4(%a1), %a1
        .endm

#if POOL_TOUCH
/* Undoes motion_from_shot: pushes the position in d0 and the velocity in d1 as the start of a
 * Shot. Uses d2. */
        .macro  push_motion
        rol.l   #6, %d1
        bpl.s   1f
        addq.l  #1, %d1                 /* out of one's complement */
1:      rol.l   #6, %d0
        move.w  %d0, %d2
        sub.w   %d1, %d2                /* x's fraction was a frame ahead, and its pixel was not */
        eor.w   %d0, %d2
        and.w   #63, %d2
        eor.w   %d2, %d0
        sub.w   #SPRITE_ORIGIN_X << 6, %d0
        swap    %d0
        sub.w   #SPRITE_ORIGIN_Y << 6, %d0
        swap    %d1
        bpl.s   2f
        addq.w  #1, %d1                 /* a negative vx borrowed from vy */
2:      movem.l %d0-%d1, -(%sp)
        .endm

/* These two push the start of a Shot, and use d0 to d2. Here a1 is the slot. */
        .macro  push_loose_motion
        move.l  (%a1)+, %d1
        move.l  (%a1), %d0
        push_motion
        .endm

/* a0 is the bullet's place, and a1 has just passed its y in this frame's row. That pixel is
 * the exact position. */
        .macro  push_planned_motion
        move.l  MOTIONS(%a0), %d1
        move.l  -2(%a1), %d0
        push_motion
        .endm
#endif
