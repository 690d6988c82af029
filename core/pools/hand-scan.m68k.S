/* What most games have: fixed slots with a flag, in plain assembly. A spawn takes the first free
 * slot, and a move and a hit each look at every slot.
 *
 * pool-summary: fixed slots with a flag, in plain assembly, as most games have
 * pool-cpus: m68k
 * pool-formats: 16.16, 10.6, int
 * pool-steering: yes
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

/* With steering a slot is a flag and a Shot. Without, each velocity comes just before its position,
 * which is quicker to move, and the slot ends after the attribute. */
#define FLAG 0
#define BODY 2
#if POOL_STEERING
#define X BODY
#define Y (X + FIXED)
#else
#define X (BODY + FIXED)
#define Y (X + 2 * FIXED)
#endif
#define PATTERN (BODY + 4 * FIXED)
#define ATTR (PATTERN + 2)
#define WAIT (PATTERN + 4)
#define SLOT (WAIT + 4 * POOL_STEERING)

/* A move tests the flag's sign, so it passes over a child until the next frame. */
#define LIVE (-1)
#define CHILD 1
#define END 1

#include "common/function.m68k.S"

        .bss
        .balign 2
slots:          .space  POOL_CAPACITY * SLOT
slots_end:      .space  SLOT    /* its flag is END, so that a move needs no counter */
                .space  2       /* a flag that is never set, and so ends a search */
taken_to:       .space  4       /* this slot and all before it are taken */
#if POOL_STEERING
room:           .space  2
room_at_start:  .space  2       /* what this move's children may still take, or -1 */
children_end:   .space  4       /* 0 outside a move */
children:       .space  POOL_CAPACITY * 4
#endif

        .macro  search_from_the_start
        move.l  #slots - SLOT, taken_to
        .endm

/* Points a0 at the first free slot. Each spawn of a burst goes on from the last. */
        .macro  find_slot full
        move.l  taken_to, %a0
1:      lea     SLOT(%a0), %a0
        tst.w   (%a0)
        bne.s   1b
        cmp.l   #slots_end, %a0
        bhi.s   \full
        move.l  %a0, taken_to
#if POOL_STEERING
        subq.w  #1, room
#endif
        .endm

        .macro  free flag
        clr.w   \flag
#if POOL_STEERING
        addq.w  #1, room
#endif
        .endm

        .text
        .globl  pool_init, pool_spawn, pool_move, pool_hit

function pool_init
        search_from_the_start
        lea     slots, %a0
        move.w  #POOL_CAPACITY + 1, %d0
1:      clr.w   (%a0)
        lea     SLOT(%a0), %a0
        dbra    %d0, 1b
        move.w  #END, slots_end
#if POOL_STEERING
        move.w  #POOL_CAPACITY, room
        clr.l   children_end
#endif
        rts
end_function pool_init

/* An instruction on a fixed_t. */
        .macro  fixed operation, from, to
#if FIXED == 4
        \operation\().l \from, \to
#else
        \operation\().w \from, \to
#endif
        .endm

        .macro  store_position argument
#if FIXED_SHIFT == 6
        move.w  WORD_ARGUMENT(\argument), %d0
        lsl.w   #6, %d0
        move.w  %d0, (%a0)+
#else
        move.w  WORD_ARGUMENT(\argument), (%a0)+
#endif
#if FIXED_SHIFT == 16
        clr.w   (%a0)+
#endif
        .endm

function pool_spawn
        find_slot 2f
        move.w  #LIVE, (%a0)+
        moveq   #0, %d0
        move.b  BYTE_ARGUMENT(3), %d0   /* type */
        add.w   %d0, %d0
        add.w   %d0, %d0
        lea     bullet_kinds, %a1
        move.l  (%a1, %d0.w), %d1
        lsl.w   #6, %d0
        move.b  BYTE_ARGUMENT(4), %d0   /* 256 * type + angle */
        lsl.w   #VELOCITY_SHIFT, %d0
        lea     bullet_velocity, %a1
        add.w   %d0, %a1
#if POOL_STEERING
        store_position 1
        store_position 2
        .rept   FIXED / 2
        move.l  (%a1)+, (%a0)+
        .endr
        move.l  %d1, (%a0)+
        clr.b   (%a0)
#else
        .irp    axis, 1, 2
        fixed   move, (%a1)+, (%a0)+
        store_position \axis
        .endr
        move.l  %d1, (%a0)
#endif
2:      rts
end_function pool_spawn

/* Registers throughout a move:
 *
 *     d0, d1  position, then pixel               a2  sprite_put_registers, if the queue is private
 *     d2, d3  the sprites' origin, or a look     a3  slot
 *     d4, d5  the field's last x and y           a4  queue
 */
#if SPRITE_LAYOUT == SPRITES_MEGADRIVE
#define SAVED %d2-%d5/%a3-%a4
#elif SPRITE_QUEUE_PRIVATE
#define SAVED %d2-%d3/%a2-%a3
#else
#define SAVED %d4-%d5/%a3-%a4
#endif
#define SUBMITS (SPRITE_QUEUE_PRIVATE && SPRITE_LAYOUT != SPRITES_MEGADRIVE)

/* How far into its slot a3 is when `draw` finds a bullet outside. */
#define LEFT_AT (PATTERN + 4 * SUBMITS)

        .macro  to_pixel position
#if FIXED_SHIFT == 16
        swap    \position
#elif FIXED_SHIFT == 6
        asr.w   #6, \position
#endif
        .endm

/* Queues the sprite, and takes a3 from the pattern to the next slot. */
        .macro  draw outside
        to_pixel %d0
#if SUBMITS
        to_pixel %d1
        move.w  (%a3)+, %d2
        move.w  (%a3)+, %d3
        jsr     (%a2)
        beq.s   \outside
#else
        cmp.w   %d4, %d0
        bhi.s   \outside
        to_pixel %d1
        cmp.w   %d5, %d1
        bhi.s   \outside
#if SPRITE_LAYOUT == SPRITES_MEGADRIVE
        add.w   %d3, %d1
        move.w  %d1, (%a4)+
        move.b  ATTR - PATTERN(%a3), (%a4)
        addq.l  #2, %a4                 /* the link is there already */
        move.w  (%a3), (%a4)+
        add.w   %d2, %d0
        move.w  %d0, (%a4)+
        addq.l  #SLOT - PATTERN, %a3
#else
        move.w  %d0, (%a4)+
        move.w  %d1, (%a4)+
        move.l  (%a3)+, (%a4)+
#endif
#endif
#if POOL_STEERING && SPRITE_LAYOUT != SPRITES_MEGADRIVE
        addq.l  #SLOT - WAIT, %a3
#endif
        .endm

function pool_move
        movem.l SAVED, -(%sp)
#if SUBMITS
        lea     sprite_put_registers, %a2
#else
        move.l  sprite_next, %a4
        move.w  #FIELD_MAX_X, %d4
        move.w  #FIELD_MAX_Y, %d5
#endif
#if SPRITE_LAYOUT == SPRITES_MEGADRIVE
        move.w  #SPRITE_ORIGIN_X, %d2
        move.w  #SPRITE_ORIGIN_Y, %d3
#endif
        lea     slots, %a3
#if POOL_STEERING
        move.w  room, room_at_start
        move.l  #children, children_end
#endif
        tst.w   (%a3)+
        bpl.s   .Lskip
.Llive:
#if POOL_STEERING
        subq.b  #1, WAIT - BODY(%a3)
        bls.s   .Lwait_is_over
.Lstep: fixed   move, (%a3)+, %d0
        fixed   move, (%a3)+, %d1
        fixed   add, (%a3)+, %d0
        fixed   add, (%a3)+, %d1
        fixed   movem, %d0-%d1, X-PATTERN(%a3)
#else
        .irp    position, %d0, %d1
        fixed   move, (%a3)+, \position
        fixed   add, (%a3), \position
        fixed   move, \position, (%a3)+
        .endr
#endif
        draw    .Lleft
        tst.w   (%a3)+
        bmi.s   .Llive
        beq.s   .Lskip
        bra.s   .Lchild_or_end

#if POOL_STEERING
.Lwait_is_over:
        beq.s   1f
        clr.b   WAIT - BODY(%a3)           /* it was 0, for never */
        bra.s   .Lstep
1:      move.l  %a3, -(%sp)
        jsr     bullet_think
        addq.l  #4, %sp
        tst.b   %d0
        bne.s   .Lstep
        bra.s   .Lfree
#endif

.Lleft: lea     BODY - LEFT_AT(%a3), %a3
.Lfree: free    FLAG-BODY(%a3)
.Lskip: lea     SLOT - BODY(%a3), %a3   /* empty slots come in runs */
        tst.w   (%a3)+
        beq.s   .Lskip
        bmi.s   .Llive
.Lchild_or_end:
#if POOL_STEERING
        cmp.l   #slots_end + BODY, %a3
        bne.s   .Lskip
        move.l  children_end, %a1
        clr.l   children_end
        cmp.l   #children, %a1
        beq.s   1f
        bsr.s   draw_children
1:
#endif
        search_from_the_start
#if !SUBMITS
        move.l  %a4, sprite_next
#endif
        movem.l (%sp)+, SAVED
        rts
end_function pool_move

#if POOL_STEERING
/* The children, below a1, are drawn where they were fired. If one did not fit, none is born. */
function draw_children
1:      move.l  -(%a1), %a0
        tst.w   room_at_start
        bmi.s   4f
        move.w  #LIVE, (%a0)
        fixed   movem, X(%a0), %d0-%d1
        lea     PATTERN(%a0), %a3
        draw    3f
2:      cmp.l   #children, %a1
        bne.s   1b
        rts
3:      move.l  (%a1), %a0
4:      free    (%a0)
        bra.s   2b
end_function draw_children

        .globl  pool_fire, pool_graze

function pool_fire
        move.l  children_end, %d0
        beq.s   2f
        subq.w  #1, room_at_start
        bpl.s   2f
        move.w  #-1, room_at_start
        rts
2:      find_slot 5f
        moveq   #LIVE, %d1
        tst.l   %d0
        beq.s   4f
        move.l  %d0, %a1
        move.l  %a0, (%a1)+
        move.l  %a1, children_end
        moveq   #CHILD, %d1
4:      move.w  %d1, (%a0)+
        move.l  4(%sp), %a1
        .rept   (SLOT - BODY) / 4
        move.l  (%a1)+, (%a0)+
        .endr
5:      rts
end_function pool_fire
#endif

/* Turns one axis of the box into a start and a size, in the units of a position's first word. */
        .macro  measure low, high, last, empty
#if FIXED_SHIFT == 6
        tst.w   \low
        bpl.s   1f
        moveq   #0, \low
1:      cmp.w   #\last, \high
        ble.s   2f
        move.w  #\last, \high
2:
#endif
        sub.w   \low, \high
        blt     \empty
#if FIXED_SHIFT == 6
        lsl.w   #6, \low
        lsl.w   #6, \high
        add.w   #63, \high
#endif
        .endm

/* Few slots are level with the box, so y is tested first and the flag last.
 *
 *     d2, d4  the box's left and width     a0  a slot's y     d1  slots left
 *     d3, d5  its top and height           a1  bullets found
 */
        .macro  search frees, asks=0
        movem.l %d2-%d5, -(%sp)
        sub.l   %a1, %a1
        move.l  4 + 16(%sp), %a0
        movem.w (%a0), %d2-%d5
        measure %d2, %d4, FIELD_MAX_X, 5f
        measure %d3, %d5, FIELD_MAX_Y, 5f
        lea     slots + Y - SLOT, %a0
        move.w  #POOL_CAPACITY - 1, %d1
3:      lea     SLOT(%a0), %a0
        move.w  (%a0), %d0
        sub.w   %d3, %d0
        cmp.w   %d5, %d0
        dbls    %d1, 3b
        bhi.s   5f
        move.w  X - Y(%a0), %d0
        sub.w   %d2, %d0
        cmp.w   %d4, %d0
        dbls    %d1, 3b
        bhi.s   5f
        tst.b   FLAG - Y(%a0)
        beq.s   4f
        .if     \asks
        ask_game
        bne.s   4f
        .endif
        addq.l  #1, %a1
        .if     \frees
        clr.w   FLAG - Y(%a0)
        .endif
4:      dbra    %d1, 3b
5:      move.l  %a1, %d0
        movem.l (%sp)+, %d2-%d5
        .endm

        .macro  search_and_free asks
        search  frees=1, asks=\asks
        bne.s   6f                      /* on the count, since movem sets no flags */
        rts
6:      search_from_the_start
#if POOL_STEERING
        add.w   %d0, room
#endif
        rts
        .endm

function pool_hit
        search_and_free asks=0
end_function pool_hit

#if POOL_STEERING
function pool_graze
        search  frees=0
        rts
end_function pool_graze
#endif

#if POOL_TOUCH
/* Sets "eq" if the game frees the bullet. Some compilers let a function change d2. */
        .macro  ask_game
        tst.b   WAIT - Y(%a0)
        bne.s   7f
        clr.l   WAIT - Y(%a0)           /* its step and state */
7:      movem.l %d1-%d2/%a0-%a1, -(%sp)
        move.l  8 + 16 + 16(%sp), %a1
        pea     BODY - Y(%a0)
        jsr     (%a1)
        addq.l  #4, %sp
        movem.l (%sp)+, %d1-%d2/%a0-%a1
        tst.b   %d0
        .endm

        .globl  pool_touch
function pool_touch
        search_and_free asks=1
end_function pool_touch
#endif
