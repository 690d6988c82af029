/* A sprite multiplexer for the X68000, in its 256-line modes. display.h says how to call it.
 *
 * The chip has 128 slots. The game's own sprites take the first of them for the whole picture.
 * The others are a ring of three groups, which the bullets pass through from the top of the screen
 * down: when the beam has left a group behind, a raster interrupt fills it with the next bullets.
 *
 * So the bullets must be in order of y, to within a band of eight lines. They are not moved for
 * that. Each record's last word becomes a link, and the record goes on its band's list:
 *
 *     marker 0 > bullet > bullet > marker 1 > marker 2 > bullet > ... > end
 *
 * A marker is a sprite below the screen whose link is the head of a list, and each list runs on
 * into the next marker. The end is another, which links to itself. So copying needs no tests.
 *
 * Two tables of records take turns: the game fills one while the other is on the screen.
 */
#include "pool_config.h"

#if SPRITE_LAYOUT != SPRITES_X68000 || !DISPLAY_RING
#error "the ring is for the X68000's sprites, and every file needs DISPLAY_RING set to 1"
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

/* The fewest lines from one raster interrupt to the next. A group takes 5 to copy. The chip cannot
 * tell where the beam is, so if other code holds an interrupt up for longer than this, the next
 * may be missed, and the rest of that one picture has no bullets. */
#ifndef RING_GAP
#define RING_GAP 8
#endif

#define SPRITE_RAM 0xEB0000
#define RASTER 0xE80012         /* where the CRTC is to interrupt */
#define NO_RASTER 1023
#define SLOTS 128
#define LINES 256

#define GROUPS 3
#define GROUP_MAX (SLOTS / GROUPS)
#define KEPT_MAX (SLOTS - GROUPS)

/* A record, and a slot. A sprite covers the 16 lines before its y. */
#define Y 2
#define PATTERN 4
#define LINK 6                  /* in a record: the low word of the next one's address */
#define PRIORITY 6              /* in a slot */
#define RECORD 8

/* A band has as many lines as a record has bytes, so a masked y is its marker's offset. */
#define BANDS ((LINES + 16) / RECORD)
#define BAND_MASK 0x1F8
#define BELOW_SCREEN 0x200      /* added to y */

/* Records that are to be copied are counted in bytes of the code that copies them. */
#define COPY 14

/* A table starts with the end record. */
#define KEPT 8                  /* bytes of the game's own sprites */
#define RING 10                 /* bytes in all three groups */
#define GROUP 12                /* and in one */
#define FIRST_SLOT 14           /* where this frame starts the ring, in bytes from its end */
#define GROUP_COPIES 16
#define ALL_COPIES 18           /* the bullets and the markers */
#define MARKERS 20              /* with room for any y, though only BANDS are linked up */
#define RECORDS (MARKERS + BAND_MASK + RECORD)
#define QUEUE_BYTES (RECORD * (POOL_CAPACITY + SPRITE_OTHERS))
#define TABLE (RECORDS + QUEUE_BYTES + 8 * RECORD)      /* with sprite.h's slack */

/* Two tables, and a step over each 64 KB boundary that they can meet. */
#if 2 * TABLE < 0x10000
#define ROOM (3 * TABLE)
#else
#define ROOM (4 * TABLE)
#endif

#define UNROLLED 24

        .macro  routine name
        .type   \name, @function
\name:
        .endm

        .macro  end_routine name
        .size   \name, . - \name
        .endm

/* From bytes of records. Changes d1. */
        .macro  to_copies bytes
        move.w  \bytes, %d1
        lsr.w   #2, %d1
        add.w   \bytes, \bytes
        sub.w   %d1, \bytes
        .endm

        .text
        .globl  display_init, display_begin, display_keep, display_end, display_show
        .globl  display_interrupt

routine display_init
        move.w  #RECORD * KEPT_MAX, kept_before
        clr.w   first_group
        move.l  #sprite_queue, %d0
        bsr.s   make_table
        move.l  %d0, spare
        add.l   #TABLE, %d0
        bsr.s   make_table
        move.l  %d0, filling
        clr.l   finished
        bsr.s   display_begin           /* an empty frame clears the chip */
        bsr.w   display_end
        bsr.w   display_show
        bra.s   display_begin
end_routine display_init

/* Makes a table at d0. All its addresses must have one high word, so if it would cross into the
 * next 64 KB, d0 is moved on to there. A marker's y is in the band before it. */
routine make_table
        cmp.w   #0x10000 - TABLE, %d0
        bcs.s   1f
        clr.w   %d0
        add.l   #0x10000, %d0
1:      move.l  %d0, %a0
        move.l  #BELOW_SCREEN + BAND_MASK, (%a0)
        move.w  %d0, LINK(%a0)
        lea     MARKERS(%a0), %a0
        move.l  #BELOW_SCREEN - 1, %d1
2:      move.l  %d1, (%a0)
        addq.l  #RECORD, %a0
        addq.w  #RECORD, %d1
        cmp.w   #BELOW_SCREEN + RECORD * (BANDS - 1), %d1
        bcs.s   2b
        rts
end_routine make_table

routine display_begin
        move.l  filling, %a0
        cmp.l   finished, %a0
        bne.s   1f
        move.l  spare, filling
        move.l  %a0, spare
        move.l  filling, %a0
1:      clr.w   KEPT(%a0)
        lea     RECORDS(%a0), %a0
        move.l  %a0, sprite_next
        add.l   #QUEUE_BYTES, %a0
        move.l  %a0, sprite_end
        rts
end_routine display_begin

routine display_keep
        move.l  filling, %a0
        move.w  sprite_next + 2, %d0
        sub.w   %a0, %d0
        sub.w   #RECORDS, %d0
        cmp.w   #RECORD * KEPT_MAX, %d0
        bls.s   1f
        move.w  #RECORD * KEPT_MAX, %d0
1:      move.w  %d0, KEPT(%a0)
        rts
end_routine display_keep

/* On a crowded line the chip draws the first slots, and in a crowded band the last of the list come
 * too late. So that bullets lose in turn, each frame starts the ring at another group, and the
 * lists at another bullet. */
routine display_end
        movem.l %d2-%d6/%a2, -(%sp)
        move.l  filling, %a1
        addq.w  #1, frames
        bsr.s   divide_ring
        bsr.w   empty_bands
        lea     RECORDS(%a1), %a0
        move.w  %a0, %d5
        add.w   KEPT(%a1), %d5          /* the first bullet */
        move.w  sprite_next + 2, %d4    /* past the last */
        move.w  %d4, %d6
        sub.w   %d5, %d6
        move.w  %d6, %d0
        to_copies %d0
        add.w   #COPY * BANDS, %d0
        move.w  %d0, ALL_COPIES(%a1)
        move.w  frames, %d0
        mulu    #40503, %d0             /* steps of the golden ratio spread the starts evenly */
        mulu    %d0, %d6
        swap    %d6
        and.w   #-RECORD, %d6
        add.w   %d5, %d6                /* this frame's start */
        move.w  %d6, %d1
        bsr.w   link_records
        move.w  %d5, %d1
        move.w  %d6, %d4
        bsr.w   link_records
        move.l  %a1, finished           /* one write, as the blank may come at any moment */
        movem.l (%sp)+, %d2-%d6/%a2
        rts
end_routine display_end

/* Shares out the slots that the table at a1 does not keep. Any left over come before the groups. */
routine divide_ring
        move.l  #RECORD * SLOTS, %d0
        sub.w   KEPT(%a1), %d0
        divu    #GROUPS, %d0
        and.w   #-RECORD, %d0
        move.w  %d0, GROUP(%a1)
        move.w  %d0, %d1
        mulu    #GROUPS, %d1
        move.w  %d1, RING(%a1)
        move.w  first_group, %d1
        subq.w  #1, %d1
        bgt.s   1f
        moveq   #GROUPS, %d1
1:      move.w  %d1, first_group
        mulu    %d0, %d1
        move.w  %d1, FIRST_SLOT(%a1)
        to_copies %d0
        move.w  %d0, GROUP_COPIES(%a1)
        rts
end_routine divide_ring

/* Links each marker of the table at a1 to the next, and the last to the end. */
routine empty_bands
        moveq   #MARKERS, %d0
        add.w   %a1, %d0
        .set    .Lmarker, MARKERS
        .rept   BANDS - 1
        addq.w  #RECORD, %d0
        move.w  %d0, .Lmarker + LINK(%a1)
        .set    .Lmarker, .Lmarker + RECORD
        .endr
        move.w  %a1, .Lmarker + LINK(%a1)
        rts
end_routine empty_bands

/* Puts a record at the head of its band's list. d1 is its address, and it is `at` bytes from a0. */
        .macro  link_record at
        move.w  \at + Y(%a0), %d0
        and.w   %d2, %d0
        add.w   %d3, %d0
        move.l  %d0, %a2                /* the link of the band's marker */
        move.w  (%a2), \at + LINK(%a0)
        move.w  %d1, (%a2)
        addq.w  #RECORD, %d1
        .endm

/* Links the records of the table at a1, from d1 up to d4. Both are low words of addresses. */
routine link_records
        move.l  %a1, %d0
        move.w  %d1, %d0
        move.l  %d0, %a0
        move.w  #BAND_MASK, %d2
        moveq   #MARKERS + LINK, %d3
        add.w   %a1, %d3
        sub.w   #RECORD * UNROLLED, %d4
        bra.w   2f
1:      .set    .Lat, 0
        .rept   UNROLLED
        link_record .Lat
        .set    .Lat, .Lat + RECORD
        .endr
        lea     RECORD * UNROLLED(%a0), %a0
2:      cmp.w   %d4, %d1
        bls.w   1b
        add.w   #RECORD * UNROLLED, %d4
        bra.s   4f
3:      link_record 0
        addq.l  #RECORD, %a0
4:      cmp.w   %d4, %d1
        bcs.s   3b
        rts
end_routine link_records

routine display_show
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
4:      move.w  #0, Y(%a1)
        move.w  #RING_PRIORITY, PRIORITY(%a1)
        addq.l  #RECORD, %a1
        subq.w  #RECORD, %d0
        bcc.s   4b

        lea     MARKERS(%a2), %a0
        lea     SPRITE_RAM + RECORD * SLOTS, %a1
        sub.w   FIRST_SLOT(%a2), %a1
        lea     rasters, %a3
        move.w  #RING_TOP_RASTER - RING_LINE_RASTERS * RING_GAP, (%a3)+
        move.l  %a2, %d0
        move.w  ALL_COPIES(%a2), copies_left
        .rept   GROUPS                  /* whole groups, which wipes out the last picture */
        move.w  GROUP_COPIES(%a2), %d0
        sub.w   %d0, copies_left
        bsr.w   fill_group
        .endr
        move.w  -2 * GROUPS(%a3), %d0
        move.w  copies_left, %d1
        cmp.w   ALL_COPIES(%a2), %d1
        bcs.s   5f
        clr.w   copies_left             /* it has gone below 0 */
        move.w  #NO_RASTER, %d0
5:      movem.l %a0-%a3, progress
        move.w  %d0, RASTER
        movem.l (%sp)+, %a2-%a3
        rts
end_routine display_show

/* It asks for the next interrupt first, so that the copying cannot make it miss that raster. */
routine display_interrupt
        movem.l %d0-%d1/%a0-%a3, -(%sp)
        movem.l progress, %a0-%a3
        move.l  %a2, %d0
        move.w  -2 * (GROUPS - 1)(%a3), RASTER
        move.w  GROUP_COPIES(%a2), %d0
        sub.w   %d0, copies_left
        bhi.s   1f
        move.w  #NO_RASTER, RASTER      /* the last group may be short */
        add.w   copies_left, %d0
        clr.w   copies_left
1:      bsr.s   fill_group
        movem.l %a0-%a3, progress
        movem.l (%sp)+, %d0-%d1/%a0-%a3
        rte
end_routine display_interrupt

/* Copies records of the table at a2, from a0 on, to the slots at a1. The low word of d0 says how
 * many, and its high word is a2's. Then it adds to the list at a3 the raster at which that group
 * can be filled again. Changes d1. */
routine fill_group
        add.w   GROUP(%a2), %a1
        sub.w   #COPY * GROUP_MAX, %d0
        neg.w   %d0
        jmp     .Lcopies(%pc, %d0.w)
.Lcopies:
        .set    .Lslot, -RECORD * GROUP_MAX
        .rept   GROUP_MAX
        move.l  (%a0)+, %d1
        move.w  (%a0)+, .Lslot + PATTERN(%a1)
        move.l  %d1, .Lslot(%a1)        /* x and y last: the beam may be on this bullet already */
        move.w  (%a0), %d0              /* the link */
        move.l  %d0, %a0
        .set    .Lslot, .Lslot + RECORD
        .endr
        cmp.l   #SPRITE_RAM + RECORD * SLOTS, %a1
        bne.s   1f
        sub.w   RING(%a2), %a1

        /* The later of: the end of the next record's band, and RING_GAP after the last raster. */
1:      move.w  Y(%a0), %d0
        and.w   #BAND_MASK, %d0
        .if     RING_LINE_RASTERS == 2
        add.w   %d0, %d0
        .endif
        add.w   #RING_TOP_RASTER + RING_LINE_RASTERS * (RECORD - 1 - RING_GAP), %d0
        cmp.w   -2(%a3), %d0
        bge.s   2f
        move.w  -2(%a3), %d0
2:      add.w   #RING_LINE_RASTERS * RING_GAP, %d0
        cmp.w   #RING_TOP_RASTER + RING_LINE_RASTERS * LINES, %d0
        bcs.s   3f
        move.w  #NO_RASTER, %d0
3:      move.w  %d0, (%a3)+
        rts
end_routine fill_group

        .bss
        .even
        .globl  sprite_queue, sprite_end
sprite_end:     .space  4       /* of the room in the table that is being filled */
filling:        .space  4       /* that table */
spare:          .space  4       /* the other one */
finished:       .space  4       /* whichever has the newest whole frame */
progress:       .space  16      /* fill_group's a0 to a3, between interrupts */
copies_left:    .space  2
frames:         .space  2
first_group:    .space  2       /* counted from the ring's end */
kept_before:    .space  2       /* by the last picture */
rasters:        .space  2 * (1 + GROUPS + LINES / RING_GAP + 1)
sprite_queue:   .space  ROOM
