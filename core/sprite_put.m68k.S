/* sprite_put.c for the 68000. X68000 games call a sprite library written in assembly, whose
 * submit call takes 168 cycles. gcc's code for the same work takes 242, which would count
 * against every pool that calls it.
 */
#include "pool_config.h"

#if DISPLAY_RING
#define QUEUE_END sprite_end    /* a variable, as its two tables take turns */
#else
#define QUEUE_END #(sprite_queue + 8 * (POOL_CAPACITY + SPRITE_OTHERS))
#endif
/* A 16-bit argument is the low word of its stack slot. */
#define WORD_ARGUMENT(n) (2 + 4 * (n))(%sp)

        .text
        .globl  sprite_put
        .type   sprite_put, @function
sprite_put:
        move.w  WORD_ARGUMENT(1), %d0
        cmp.w   #FIELD_MAX_X, %d0
        bhi.s   1f
        move.w  WORD_ARGUMENT(2), %d1
        cmp.w   #FIELD_MAX_Y, %d1
        bhi.s   1f
        move.l  sprite_next, %a0
        cmp.l   QUEUE_END, %a0
        bcc.s   1f
#if SPRITE_LAYOUT == SPRITES_MEGADRIVE
        add.w   #SPRITE_ORIGIN_Y, %d1
        move.w  %d1, (%a0)+
        move.b  WORD_ARGUMENT(4), (%a0) /* the size is the attribute's first byte */
        addq.l  #2, %a0                 /* the link is there already */
        move.w  WORD_ARGUMENT(3), (%a0)+
        add.w   #SPRITE_ORIGIN_X, %d0
        move.w  %d0, (%a0)+
#else
        move.w  %d0, (%a0)+
        move.w  %d1, (%a0)+
        move.w  WORD_ARGUMENT(3), (%a0)+
        move.w  WORD_ARGUMENT(4), (%a0)+
#endif
        move.l  %a0, sprite_next
1:      rts
        .size   sprite_put, . - sprite_put

        .globl  sprite_put_record
        .type   sprite_put_record, @function
sprite_put_record:
        move.l  4(%sp), %a1
        move.l  sprite_next, %a0
        cmp.l   QUEUE_END, %a0
        bcc.s   1f
#if SPRITE_LAYOUT == SPRITES_MEGADRIVE
        move.w  (%a1)+, %d0             /* y */
        move.w  %d0, (%a0)+
        sub.w   #SPRITE_ORIGIN_Y, %d0
        cmp.w   #FIELD_MAX_Y, %d0
        bhi.s   1f
        move.b  (%a1), (%a0)            /* the size, without the link */
        addq.l  #2, %a0
        move.l  2(%a1), %d0             /* the pattern and x */
        move.l  %d0, (%a0)+
        sub.w   #SPRITE_ORIGIN_X, %d0
        cmp.w   #FIELD_MAX_X, %d0
        bhi.s   1f
#else
        move.l  (%a1)+, %d0             /* x and y */
        cmp.w   #FIELD_MAX_Y, %d0
        bhi.s   1f
        move.l  %d0, (%a0)+
        swap    %d0
        cmp.w   #FIELD_MAX_X, %d0
        bhi.s   1f
        move.l  (%a1), (%a0)+
#endif
        move.l  %a0, sprite_next
1:      rts
        .size   sprite_put_record, . - sprite_put_record

#if SPRITE_QUEUE_PRIVATE && SPRITE_LAYOUT == SPRITES_X68000
/* For callers in assembly, with the registers and the 132 cycles of XSP's xsp_set_asm. d0 to d3
 * hold x, y, pattern and attr. It changes a0, and for a sprite outside the field it clears d0 and
 * sets Z. The queue must have room, as it does in pool_move. */
        .globl  sprite_put_registers
        .type   sprite_put_registers, @function
sprite_put_registers:
        cmp.w   #FIELD_MAX_X, %d0
        bhi.s   1f
        cmp.w   #FIELD_MAX_Y, %d1
        bhi.s   1f
        move.l  sprite_next, %a0
        .rept   3                       /* the rest of what XSP spends on testing for room */
        nop
        .endr
        move.w  %d0, (%a0)+
        move.w  %d1, (%a0)+
        move.w  %d2, (%a0)+
        move.w  %d3, (%a0)+
        move.l  %a0, sprite_next
        rts
1:      moveq   #0, %d0
        rts
        .size   sprite_put_registers, . - sprite_put_registers
#endif
