/* A sprite multiplexer for the X68000, in its 256-line modes. display.h says how to call it.
 *
 * The chip has 128 slots. The game's own sprites take the first of them for the whole picture.
 * The others are a ring of four groups, which the bullets pass through from the top of the screen
 * down: when the beam has left a group behind, a raster interrupt fills it with the next bullets.
 *
 * So the bullets must be in order of y, to within a band of a few lines. They are not moved for
 * that. Each record's last word becomes a link, and the record goes on its band's list:
 *
 *     marker 0 > bullet > bullet > marker 1 > marker 2 > bullet > ... > end
 *
 * A marker is a sprite below the screen whose link is the head of a list, and each list runs on
 * into the next marker. The end is another, which links to itself. So copying needs no tests.
 */
#include "pool_config.h"

#if SPRITE_LAYOUT != SPRITES_X68000
#error "the ring is for the X68000's sprites"
#endif

/* Every bullet's priority against the backgrounds, in place of its attr. 3 is in front. */
#ifndef RING_PRIORITY
#define RING_PRIORITY 3
#endif

/* The screen mode: CRTC register 6, and 2 at 31 kHz or 1 at 15 kHz. */
#ifndef RING_TOP_RASTER
#define RING_TOP_RASTER 40
#endif
#ifndef RING_LINE_RASTERS
#define RING_LINE_RASTERS 2
#endif

/* The fewest lines from one raster interrupt to the next. A group takes 4 to copy. The chip cannot
 * tell where the beam is, so if other code holds the interrupt up for longer than this, the next
 * one may be missed, and the rest of that picture has no bullets. */
#ifndef RING_GAP
#define RING_GAP 6
#endif

#ifndef GROUPS
#define GROUPS 4
#endif
#ifndef BAND
#define BAND 8                  /* lines */
#endif

#define SPRITE_RAM 0xEB0000
#define RASTER 0xE80012         /* where the CRTC is to interrupt */
#define NO_RASTER 1023
#define SLOTS 128
#define LINES 256
#define BELOW_SCREEN 512        /* added to y */

/* A record, and a slot. A sprite covers the 16 lines before its y. */
#define Y 2
#define LINK 6                  /* an offset in the table; a slot has its priority here */
#define RECORD 8

#define BANDS ((LINES + 16) / BAND)
#define BAND_MASK (BELOW_SCREEN - BAND)
#define GROUP_MAX (SLOTS / GROUPS)
#define KEPT_MAX (SLOTS - GROUPS)
#define UNROLLED 16

/* A table starts with the end record. */
#define KEPT 8                  /* in bytes, as are the next two */
#define GROUP 10
#define FIRST_SLOT 12
#define ENTRY 14                /* how much of `copies` a group skips */
#define MARKERS 16              /* each at its band's first y, with room for any y at all */
#define RECORDS (MARKERS + BELOW_SCREEN)
#define QUEUE_BYTES (RECORD * (POOL_CAPACITY + SPRITE_OTHERS))
#define TABLE (RECORDS + QUEUE_BYTES + 8 * RECORD)      /* with sprite.h's slack */

#if TABLE > 32767
#error "a link cannot reach so many sprites"
#endif

        .macro  display_function name
        .globl  \name
        .type   \name, @function
\name:
        .endm

        .text
        display_function display_init
        move.w  #NO_RASTER, RASTER
        move.w  #RECORD * KEPT_MAX, kept_before
        lea     tables, %a0
        move.l  %a0, finished
        bsr.s   make_table
        lea     tables + TABLE, %a0
        bsr.s   make_table
        bsr.s   display_begin           /* an empty frame, for a blank that comes before the first */
        bsr.w   display_end
        bra.s   display_begin

/* Makes the end and the markers of the table at a0. A marker's y is in the band before it. */
make_table:
        move.l  #BELOW_SCREEN + BAND_MASK, (%a0)
        clr.l   4(%a0)
        lea     MARKERS(%a0), %a0
        move.l  #BELOW_SCREEN - 1, %d0
        moveq   #BANDS - 1, %d1
1:      move.l  %d0, (%a0)
        addq.w  #BAND / 2, %d0
        addq.w  #BAND / 2, %d0
        lea     BAND(%a0), %a0
        dbra    %d1, 1b
        rts
        .size   display_init, . - display_init

        display_function display_begin
        lea     tables, %a0
        cmp.l   finished, %a0
        bne.s   1f
        lea     TABLE(%a0), %a0
1:      move.l  %a0, filling
        clr.w   KEPT(%a0)
        lea     RECORDS(%a0), %a0
        move.l  %a0, sprite_next
        lea     QUEUE_BYTES(%a0), %a0
        move.l  %a0, sprite_end
        rts
        .size   display_begin, . - display_begin

        display_function display_keep
        move.l  filling, %a0
        move.l  sprite_next, %d0
        sub.l   %a0, %d0
        sub.w   #RECORDS, %d0
        cmp.w   #RECORD * KEPT_MAX, %d0
        bls.s   1f
        move.w  #RECORD * KEPT_MAX, %d0
1:      move.w  %d0, KEPT(%a0)
        rts
        .size   display_keep, . - display_keep

/* Where a line is crowded, the chip draws the first slots, and where the ring is too short, the
 * last of a list are lost. So each frame starts the ring at another group, and the lists at another
 * bullet: it is `turn` 65,536ths of the way along. Steps of the golden ratio spread those evenly. */
        display_function display_end
        movem.l %d2-%d5, -(%sp)
        move.l  filling, %a1
        addq.w  #1, frames
        bsr.s   divide_ring
        bsr.w   empty_bands
        move.w  KEPT(%a1), %d4
        add.w   #RECORDS, %d4           /* the first bullet */
        move.l  sprite_next, %d3
        sub.l   %a1, %d3                /* past the last */
        move.w  %d3, %d5
        sub.w   %d4, %d5
        move.w  frames, %d0
        mulu    #40503, %d0
        mulu    %d0, %d5
        swap    %d5
        and.w   #-RECORD, %d5
        add.w   %d4, %d5                /* this frame's start */
        move.w  %d5, %d1
        bsr.s   link_records
        move.w  %d4, %d1
        move.w  %d5, %d3
        bsr.s   link_records
        move.l  %a1, finished           /* one write, as the blank may come at any moment */
        movem.l (%sp)+, %d2-%d5
        rts

/* Shares out the slots that are not kept. The few left over come before the first group. */
divide_ring:
        move.l  #RECORD * SLOTS, %d0
        sub.w   KEPT(%a1), %d0
        divu    #GROUPS, %d0
        and.w   #-RECORD, %d0
        move.w  %d0, GROUP(%a1)
        moveq   #0, %d1
        move.w  frames, %d1
        divu    #GROUPS, %d1
        swap    %d1
        addq.w  #1, %d1
        mulu    %d0, %d1
        neg.w   %d1
        move.w  %d1, FIRST_SLOT(%a1)    /* back from the end of the ring */
        neg.w   %d0
        add.w   #RECORD * GROUP_MAX, %d0
        move.w  %d0, %d1
        lsr.w   #2, %d1
        add.w   %d1, %d0                /* a copy is ten bytes of code */
        move.w  %d0, ENTRY(%a1)
        rts

/* Links the records of the table at a1, from offset d1 up to d3. */
link_records:
        lea     0(%a1,%d1.w), %a0
        move.w  #BAND_MASK, %d2
        sub.w   #RECORD * UNROLLED, %d3
        bra.w   2f

        .macro  link_record at
        move.w  \at + Y(%a0), %d0
        and.w   %d2, %d0
        move.w  MARKERS + LINK(%a1,%d0.w), \at + LINK(%a0)
        move.w  %d1, MARKERS + LINK(%a1,%d0.w)
        addq.w  #RECORD, %d1
        .endm

1:      .set    at, 0
        .rept   UNROLLED
        link_record at
        .set    at, at + RECORD
        .endr
        lea     RECORD * UNROLLED(%a0), %a0
2:      cmp.w   %d3, %d1
        bls.w   1b
        add.w   #RECORD * UNROLLED, %d3
        bra.s   4f
3:      link_record 0
        addq.l  #RECORD, %a0
4:      cmp.w   %d3, %d1
        bcs.s   3b
        rts

empty_bands:
        .set    at, MARKERS
        .rept   BANDS - 1
        move.w  #at + BAND, at + LINK(%a1)
        .set    at, at + BAND
        .endr
        clr.w   at + LINK(%a1)
        rts
        .size   display_end, . - display_end

        display_function display_show
        movem.l %a2-%a3, -(%sp)
        move.l  finished, %a2
        lea     RECORDS(%a2), %a0
        lea     SPRITE_RAM, %a1
        move.w  KEPT(%a2), %d1
        move.w  %d1, %d0
        bra.s   2f
1:      move.l  (%a0)+, (%a1)+
        move.l  (%a0)+, (%a1)+
2:      subq.w  #RECORD, %d0
        bcc.s   1b

        /* Slots that were kept or are left over: hide them, and give them the ring's priority. */
        move.w  kept_before, %d0
        move.w  %d1, kept_before
        sub.w   %d1, %d0
        bcc.s   3f
        moveq   #0, %d0
3:      add.w   #RECORD * (GROUPS - 1), %d0
        moveq   #RING_PRIORITY, %d1
4:      move.w  #0, Y(%a1)
        move.w  %d1, LINK(%a1)
        addq.l  #RECORD, %a1
        subq.w  #RECORD, %d0
        bcc.s   4b

        lea     MARKERS(%a2), %a0
        lea     SPRITE_RAM + RECORD * SLOTS, %a1
        add.w   FIRST_SLOT(%a2), %a1
        lea     rasters, %a3
        moveq   #GROUPS - 1, %d1
        move.w  #RING_TOP_RASTER, (%a3)+
5:      bsr.s   fill_group
        dbra    %d1, 5b
        move.w  #NO_RASTER, %d0
        cmp.l   %a2, %a0
        beq.s   6f
        move.w  -2 * GROUPS(%a3), %d0
6:      move.w  %d0, RASTER
        movem.l %a0-%a3, progress
        movem.l (%sp)+, %a2-%a3
        rts
        .size   display_show, . - display_show

/* It asks for the next interrupt first, so that the copying cannot make it miss that raster. */
        display_function display_interrupt
        movem.l %d0/%a0-%a3, -(%sp)
        movem.l progress, %a0-%a3
        move.w  -2 * (GROUPS - 1)(%a3), RASTER
        bsr.s   fill_group
        cmp.l   %a2, %a0
        bne.s   1f
        move.w  #NO_RASTER, RASTER
1:      movem.l %a0-%a3, progress
        movem.l (%sp)+, %d0/%a0-%a3
        rte
        .size   display_interrupt, . - display_interrupt

/* Copies a group of records from a0, in the table at a2, to the slots at a1. Then adds to the list
 * at a3 the raster at which the beam will have passed them all. Changes d0. */
        .type   fill_group, @function
fill_group:
        move.w  ENTRY(%a2), %d0
        jmp     copies(%pc,%d0.w)
copies:
        .rept   GROUP_MAX
        move.l  (%a0)+, (%a1)+          /* x and y */
        move.w  (%a0)+, (%a1)           /* the pattern */
        addq.l  #4, %a1
        move.w  (%a0), %a0
        add.l   %a2, %a0
        .endr
        cmp.l   #SPRITE_RAM + RECORD * SLOTS, %a1
        bne.s   1f
        .rept   GROUPS
        sub.w   GROUP(%a2), %a1
        .endr
1:      move.w  Y(%a0), %d0             /* the next record's band is no earlier than any of theirs */
        and.w   #BAND_MASK, %d0
#if RING_LINE_RASTERS == 2
        add.w   %d0, %d0
#endif
        add.w   #RING_TOP_RASTER + RING_LINE_RASTERS * (BAND - 1 - RING_GAP), %d0
        cmp.w   -2(%a3), %d0
        bcc.s   2f
        move.w  -2(%a3), %d0
2:      add.w   #RING_LINE_RASTERS * RING_GAP, %d0
        cmp.w   #RING_TOP_RASTER + RING_LINE_RASTERS * LINES, %d0
        bcs.s   3f
        move.w  #NO_RASTER, %d0
3:      move.w  %d0, (%a3)+
        rts
        .size   fill_group, . - fill_group

        .bss
        .even
        .globl  sprite_end
sprite_end:     .skip   4
finished:       .skip   4       /* the newest whole table */
filling:        .skip   4       /* the other */
progress:       .skip   16      /* fill_group's a0 to a3, between interrupts */
frames:         .skip   2
kept_before:    .skip   2       /* by the last picture */
rasters:        .skip   2 * (1 + GROUPS + LINES / RING_GAP + 1)
tables:         .skip   2 * TABLE
