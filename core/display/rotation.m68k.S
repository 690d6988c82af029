/* Sprite rotation for the Mega Drive, on a screen 320 wide. display.h says how to call it.
 *
 * The chip draws the first 20 sprites of a line, and has 80 in all. The game's own go first. The
 * bullets follow in one order in one frame, and in the opposite order in the next, so a line may
 * hold twice its limit, and so may the table. How crowded the screen is decides the order:
 *
 * - With room to spare, it is the queue's, which costs the least.
 * - Near either limit it goes by x, because a pool's own order changes.
 * - Past twice either limit, that would never show those in the middle. So the order sweeps:
 *   always to the right and round again, from a bullet about 3/8 further on in each frame.
 *
 * To go by x, the bullets are put in a circular list of words, each the place of the next. It has
 * a marker for every few columns, at a place below 0, and each bullet goes in after its marker.
 *
 * It takes the chip's own records, or converts the X68000's. display_show sends the table by DMA,
 * which must be enabled. It sets register 15 to 2, and must not interrupt other work on the chip.
 */
#include "pool_config.h"

/* DISPLAY_TABLE is where the records go in VRAM. */
#if DISPLAY_TABLE
#define TABLE (DISPLAY_TABLE)
#else
#define TABLE 0xD800
#endif

/* 64 and 16 on a screen 256 wide. A line also ends after a screen's width of pixels, so for bullets
 * 32 wide, halve its limit. */
#ifndef DISPLAY_SLOTS
#define DISPLAY_SLOTS 80
#endif
#ifndef DISPLAY_LINE_LIMIT
#define DISPLAY_LINE_LIMIT 20
#endif

/* What is added to the X68000's records. */
#ifndef DISPLAY_CORNER
#define DISPLAY_CORNER 128
#endif

#define VDP_CONTROL 0xC00004
#define RECORD 8
#define LINK 3
#define QUEUE_RECORDS (POOL_CAPACITY + SPRITE_OTHERS)
#if SPRITE_LAYOUT == SPRITES_MEGADRIVE
#define X 6
#else
#define X 0
#endif

#if RECORD * QUEUE_RECORDS > 32767
#error "the list cannot reach so many sprites"
#endif

/* The markers cover the field, and the widest margin to its left. A sprite past them is lost. */
#define COLUMNS 512                     /* of the chip */
#define MARGIN 32
#define MARKER_COLUMNS 4
#define FIRST_COLUMN ((SPRITE_ORIGIN_X - MARGIN) & -MARKER_COLUMNS)
#if MARGIN + FIELD_MAX_X + MARKER_COLUMNS < COLUMNS
#define LAST_COLUMN ((SPRITE_ORIGIN_X + FIELD_MAX_X) & -MARKER_COLUMNS)
#else
#define LAST_COLUMN (FIRST_COLUMN + COLUMNS - MARKER_COLUMNS)
#endif
#define MARKER(column) (MARKERS + ((column) & (COLUMNS - 1)))

#define BAND 0xF0                       /* y & 0xF0: how many sprites start in those lines */
#define BAND_STEP 7                     /* the bands move, so that no crowd hides across two */
#define NEAR_LIMIT (DISPLAY_LINE_LIMIT * 3 / 4)
#define SWEEP_STEP 25033                /* in 65536ths: the golden ratio, for even turns */
#define SORT_FRAMES 8                   /* after the last crowd, as is the next */
#define SWEEP_FRAMES 4

/* The state, about the list's place 0. The bands' counts lie between the markers. */
#define MARKERS (-COLUMNS)
#define BANDS (MARKERS + 2)
#define FIRST_BULLET (MARKERS - 4)
#define TURN (MARKERS - 6)
#define SORTS_LEFT (MARKERS - 8)
#define SWEEPS_LEFT (MARKERS - 10)
#define BAND_SHIFT (MARKERS - 12)
#define STATE_BYTES (COLUMNS + 12)

#include "../pools/common/function.m68k.S"

/* Copies the record at a0 to the table at a4, with the link in d2, and counts it in its band.
 * d4 is the bands' shift, d5 BAND, d6 the corner, a5 the bands. */
        .macro  copy_record
#if SPRITE_LAYOUT == SPRITES_MEGADRIVE
        move.l  (%a0)+, %d1
        move.b  %d2, %d1
        move.l  %d1, (%a4)+
        move.l  (%a0)+, (%a4)+
        swap    %d1
#else
        move.l  (%a0)+, %d1             /* x and y */
        add.w   %d6, %d1
        move.w  %d1, (%a4)+
        move.w  (%a0)+, %a2             /* the pattern */
        move.b  (%a0), (%a4)+           /* the size */
        move.b  %d2, (%a4)+
        move.w  %a2, (%a4)+
        swap    %d1
        add.w   %d6, %d1
        move.w  %d1, (%a4)+
        swap    %d1
        addq.l  #2, %a0
#endif
        addq.b  #1, %d2
        add.w   %d4, %d1
        and.w   %d5, %d1
        addq.b  #1, (%a5, %d1.w)
        .endm

/* Moves d0 on to the place of the next bullet. */
        .macro  next_bullet
9:      move.w  (%a1, %d0.w), %d0
        bmi.s   9b
        .endm

/* Puts the bullet whose x is at a0 into the list, at place d1, which is also at `link`. */
        .macro  link_bullet link
        move.w  (%a0), %d0
        or.w    %d2, %d0
        and.w   %d3, %d0
        move.w  (%a1, %d0.w), \link
        move.w  %d1, (%a1, %d0.w)
        .endm

        .text
        .globl  display_init, display_begin, display_keep, display_end, display_show

function display_init
        lea     state, %a0
        move.w  #STATE_BYTES / 2 - 1, %d0
1:      clr.w   (%a0)+
        dbra    %d0, 1b
        lea     dma_commands, %a0
        move.l  #0x94009300, (%a0)+     /* the length */
        move.l  #display_table, %d0
        lsr.l   #1, %d0
        move.l  #0x96009500, (%a0)      /* the source */
        movep.w %d0, 1(%a0)
        swap    %d0
        and.w   #0x7F, %d0
        or.w    #0x9700, %d0
        move.w  %d0, 4(%a0)
        move.w  #0x8F02, 6(%a0)
        move.l  #0x40000080 + ((TABLE & 0x3FFF) << 16) + (TABLE >> 14), 8(%a0)
#if SPRITE_LAYOUT == SPRITES_MEGADRIVE
        lea     sprite_queue + LINK, %a0        /* as sprite_queue_init does */
        moveq   #1, %d1
        move.w  #QUEUE_RECORDS + 8 - 1, %d0
2:      move.b  %d1, (%a0)
        addq.b  #1, %d1
        addq.l  #RECORD, %a0
        dbra    %d0, 2b
#endif
        sf      is_finished
        bra.w   display_begin
end_function display_init

function display_begin
        lea     sprite_queue, %a0
        move.l  %a0, sprite_next
        move.l  %a0, list + FIRST_BULLET
        rts
end_function display_begin

function display_keep
        move.l  sprite_next, list + FIRST_BULLET
        rts
end_function display_keep

/* Throughout, a1 is the list, a3 the first bullet and a6 how many there are. */
function display_end
        movem.l %d2-%d7/%a2-%a6, -(%sp)
        sf      is_finished
        lea     list, %a1
        lea     BANDS(%a1), %a5
        lea     display_table, %a4
        lea     sprite_queue, %a0
        move.l  FIRST_BULLET(%a1), %a3
        move.l  sprite_next, %d0
        sub.l   %a3, %d0
        lsr.w   #3, %d0
        move.w  %d0, %a6
        moveq   #1, %d2
        addq.w  #BAND_STEP, BAND_SHIFT(%a1)
        move.w  BAND_SHIFT(%a1), %d4
        move.w  #BAND, %d5
#if SPRITE_LAYOUT != SPRITES_MEGADRIVE
        move.w  #DISPLAY_CORNER, %d6
#endif
        addq.w  #1, TURN(%a1)
        moveq   #DISPLAY_SLOTS, %d7     /* the room */
1:      cmp.l   %a3, %a0
        bcc.s   2f
        copy_record
        addq.b  #1, (%a5, %d1.w)        /* twice, as it takes its room in both frames */
        subq.w  #1, %d7
        bne.s   1b
        bra.s   3f
2:      move.w  %a6, %d0
        beq.s   3f
        bsr     copy_bullets
        tst.b   %d2
        beq.s   5f
3:      clr.b   LINK - RECORD(%a4)
5:      bsr     empty_bands
        move.l  %a4, %d0
        sub.l   #display_table, %d0
        bne.s   4f
        clr.l   (%a4)                   /* the chip always draws the first, so hide it */
        moveq   #RECORD, %d0
4:      lsr.w   #1, %d0
        lea     dma_commands, %a0
        movep.w %d0, 1(%a0)
        st      is_finished
        movem.l (%sp)+, %d2-%d7/%a2-%a6
        rts
end_function display_end

/* There is at least one, and d7 is the room, which is not 0. Clears d2 if it has ended the links. */
function copy_bullets
        cmp.w   %d7, %d0
        bhi.s   .Loverfull
        move.w  %d0, %d7
        subq.w  #1, SORTS_LEFT(%a1)
        bcc     copy_by_x
        clr.w   SORTS_LEFT(%a1)
        subq.w  #1, %d7
        btst    #0, TURN + 1(%a1)
        bne.s   2f
1:      copy_record
        dbra    %d7, 1b
        rts
2:      move.l  sprite_next, %a0
        subq.l  #RECORD, %a0
3:      copy_record
        lea     -2 * RECORD(%a0), %a0
        dbra    %d7, 3b
        rts
.Loverfull:
        move.w  #SORT_FRAMES, SORTS_LEFT(%a1)
        sub.w   %d7, %d0
        cmp.w   %d7, %d0
        bls.s   4f
        move.w  #SWEEP_FRAMES, SWEEPS_LEFT(%a1)
4:      tst.w   SWEEPS_LEFT(%a1)
        bne.s   copy_by_x
        btst    #1, TURN + 1(%a1)
        beq.s   copy_by_x
/* A bullet that only one direction brings into the table may be late in its line there. So in
 * every other pair of frames, the chip is linked through the same bullets backwards. The first
 * stays where it is, since the chip may have to start there. */
        cmp.w   #3, %d7
        bcs.s   copy_by_x
        move.l  %a4, -(%sp)
        subq.b  #2, %d2
        bsr.s   copy_by_x
        move.l  (%sp)+, %a0
        move.b  #DISPLAY_SLOTS - 1, LINK(%a0)
        clr.b   RECORD + LINK(%a0)
        moveq   #0, %d2
        rts
end_function copy_bullets

/* Copies d7 of them. */
function copy_by_x
        movem.w %d2/%d7, -(%sp)
        move.w  #MARKERS, %d2
        moveq   #-MARKER_COLUMNS, %d3
        move.w  %a6, %d7
        subq.w  #1, %d7
        subq.w  #1, SWEEPS_LEFT(%a1)
        bcc.s   1f
        clr.w   SWEEPS_LEFT(%a1)
        btst    #0, TURN + 1(%a1)
        bne.s   6f
        bsr     list_rightwards
        bra.s   3f
6:      bsr     list_leftwards
        bra.s   3f
1:      bsr     list_rightwards
        move.w  TURN(%a1), %d1
        mulu.w  #SWEEP_STEP, %d1
        move.w  %a6, %d7
        mulu.w  %d1, %d7
        swap    %d7
        bra.s   5f
2:      next_bullet
5:      dbra    %d7, 2b
3:      movem.w (%sp)+, %d2/%d7
        subq.w  #1, %d7
4:      next_bullet
        move.w  %d0, %d1
        add.w   %d1, %d1
        add.w   %d1, %d1
        lea     (%a3, %d1.w), %a0
        copy_record
        dbra    %d7, 4b
        rts
end_function copy_by_x

/* Makes the list of markers alone. */
        .macro  link_markers first, step
        .set    column, \first
        .rept   (LAST_COLUMN - FIRST_COLUMN) / MARKER_COLUMNS
        move.w  #MARKER(column + \step), MARKER(column)(%a1)
        .set    column, column + \step
        .endr
        move.w  #MARKER(\first), MARKER(column)(%a1)
        .endm

/* Both list d7 + 1 bullets, and leave the first marker in d0. This one reads the queue backwards,
 * so that the bullets after one marker come out in the queue's order. */
function list_rightwards
        link_markers (FIRST_COLUMN), MARKER_COLUMNS
        move.w  %a6, %d1
        add.w   %d1, %d1
        lea     (%a1, %d1.w), %a2
        move.l  sprite_next, %a0
        lea     X(%a0), %a0
1:      subq.l  #RECORD, %a0
        subq.w  #2, %d1
        link_bullet -(%a2)
        dbra    %d7, 1b
        move.w  #MARKER(FIRST_COLUMN), %d0
        rts
end_function list_rightwards

function list_leftwards
        link_markers (LAST_COLUMN), -MARKER_COLUMNS
        moveq   #0, %d1
        move.l  %a1, %a2
        lea     X(%a3), %a0
1:      link_bullet (%a2)+
        addq.l  #RECORD, %a0
        addq.w  #2, %d1
        dbra    %d7, 1b
        move.w  #MARKER(LAST_COLUMN), %d0
        rts
end_function list_leftwards

/* The fullest band decides how the next frames are ordered. */
function empty_bands
        moveq   #0, %d0
        moveq   #0, %d1
        .set    band, 0
        .rept   16
        cmp.b   band(%a5), %d0
        bcc.s   1f
        move.b  band(%a5), %d0
1:      move.b  %d1, band(%a5)
        .set    band, band + 16
        .endr
        cmp.b   #NEAR_LIMIT, %d0
        bls.s   2f
        move.w  #SORT_FRAMES, SORTS_LEFT(%a1)
        cmp.b   #2 * DISPLAY_LINE_LIMIT, %d0
        bls.s   2f
        move.w  #SWEEP_FRAMES, SWEEPS_LEFT(%a1)
2:      rts
end_function empty_bands

function display_show
        bclr    #0, is_finished
        beq.s   1f
        lea     dma_commands, %a0
        lea     VDP_CONTROL, %a1
        move.l  (%a0)+, (%a1)
        move.l  (%a0)+, (%a1)
        move.l  (%a0)+, (%a1)
        move.w  (%a0)+, (%a1)
        move.w  (%a0), (%a1)            /* the chip needs this last word to come from RAM */
1:      rts
end_function display_show

        .bss
        .balign 2
                .space  RECORD          /* an empty table's last link */
display_table:  .space  RECORD * DISPLAY_SLOTS
dma_commands:   .space  16
state:          .space  STATE_BYTES
list:           .space  2 * QUEUE_RECORDS
is_finished:    .space  2               /* a frame is waiting for display_show */
