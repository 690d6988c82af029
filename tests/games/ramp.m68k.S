/* A game for the Mega Drive or the X68000 that gains a bullet a frame, up to MOST. Each costs
 * exactly 1,000 cycles. Macros choose the machine, how it waits, and what else happens to it. */
#ifndef MOST
#define MOST 250
#endif
#define VDP 0xC00004
#define MFP 0xE88000
#define EVENT_COUNT 60

        .text
#ifdef X68000
        .long   0x20000, start
#else
        .long   0xFFFE00, start
        .fill   26, 4, 0x200
        .long   on_line, 0x200, on_blank, 0x200, on_yield
        .org    0x100
        .ascii  "SEGA MEGA DRIVE "
        .org    0x1F0
        .ascii  "U"
        .org    0x200
        bra.s   .
#endif

.macro  function name
        .globl  \name
        .type   \name, @function
\name:
.endm

.macro  end name
        .size   \name, . - \name
.endm

/* Clears Z during the blank. */
.macro  test_blank
#ifdef X68000
        move.b  MFP + 1, %d0
        not.b   %d0
        btst    #4, %d0
#else
        move.w  VDP, %d0
        btst    #3, %d0
#endif
.endm

        function start
        lea     blanks, %a0
        move.w  #(variables_end - blanks) / 2 - 1, %d0
1:      clr.w   (%a0)+
        dbra    %d0, 1b
#ifdef X68000
        lea     crtc, %a0
        lea     0xE80000, %a1
        move.w  #0x10, 40(%a1)
        moveq   #8, %d0
1:      move.w  (%a0)+, (%a1)+
        dbra    %d0, 1b
        move.l  #on_blank, 0x118
        move.b  #0x40, MFP + 0x17
        move.b  #0x40, MFP + 9
        move.b  #0x40, MFP + 0x15
#ifdef TIMER_D
        move.l  #on_timer, 0x110
        move.b  #23, MFP + 0x25         /* every 11,500 cycles */
        move.b  #7, MFP + 0x1D
        move.b  #0x50, MFP + 9
        move.b  #0x50, MFP + 0x15
#endif
#else
        move.w  #0x8164, VDP
#ifdef LINE_INTERRUPTS
        move.w  #0x8A00, VDP
        move.w  #0x8014, VDP
#endif
#endif
#ifndef WAIT_VIDEO
        move.w  #0x2000, %sr
#endif
#ifdef TITLE
1:      bsr     wait_blank
#ifdef X68000
        move.b  #0x92, 0xE9A007
        btst    #5, 0xE9A001
#else
        move.b  #0x40, 0xA10009
        move.b  #0x40, 0xA10003
        btst    #4, 0xA10003            /* B */
#endif
        bne.s   1b
#endif
#ifdef COPIED_TEST
1:      bsr     wait_blank              /* only on the way in */
2:      tst.w   bullet_count
        bmi.s   4f
3:      bsr     frame
        bsr     wait_blank
        cmp.w   #40, bullet_count
        bne.s   2b                      /* or else a copy of the loop's test */
        tst.w   bullet_count
        bpl.s   3b
4:      bra.s   4b
#endif
1:      bsr     wait_blank
#ifdef WAIT_TWICE
        bsr     wait_blank
#endif
        bsr     frame
#ifdef UNROLLED
        bsr     wait_blank
        bsr     frame
#endif
        bra.s   1b
        end     start

        function wait_blank
#if defined WAIT_HALT
        stop    #0x2000
#elif defined WAIT_VIDEO
1:      test_blank
        bne.s   1b
2:      test_blank
        beq.s   2b
#elif defined WAIT_FOREVER
        bra.s   .
#elif defined WAIT_IN_TASK
        trap    #0
#elif defined WAIT_CATCHING_UP
1:      tst.w   blanks
        beq.s   1b
        clr.w   blanks
#elif defined WAIT_LONG_JUMP
        clr.w   blanks
1:      tst.w   blanks
        bne.s   2f
        jmp     (1b).l
2:
#elif defined WAIT_FOR_TWO
1:      cmp.w   #2, blanks
        bcs.s   1b
        clr.w   blanks
#elif defined WAIT_IN_THREE_PLACES      /* one after another, as the bullets come */
        clr.w   blanks
        .irp    count, 50, 110, 1000
        cmp.w   #\count, bullet_count
        bcc.s   2f
1:      tst.w   blanks
        beq.s   1b
        rts
2:
        .endr
#elif !defined WAIT_NEVER
        clr.w   blanks
1:
#ifdef WAIT_STIRRING
        addq.l  #1, %d7
#endif
        tst.w   blanks
        beq.s   1b
#endif
        rts
        end     wait_blank

        function frame
        bsr     spawn
        bsr     delay
        bsr     move_bullets
#ifdef EVENT
        cmp.w   #EVENT_COUNT, bullet_count
        beq     EVENT
#endif
        rts
        end     frame

/* The count is also kept as flags four bytes apart, and as a list. */
        function spawn
        move.w  bullet_count, %d0
        cmp.w   #MOST, %d0
        scs     %d1
        ext.w   %d1
        sub.w   %d1, %d0
        move.w  %d0, bullet_count
        lsl.w   #2, %d0
        lea     flags - 4, %a0
        st      (%a0, %d0.w)
        lea     links - 4, %a0
        add.w   %d0, %a0
        move.l  %a0, newest
        lea     4(%a0), %a1
        move.l  %a0, (%a1)
        rts
        end     spawn

/* A tight loop that is not a wait. */
        function delay
        move.w  #799, %d0
#ifdef COUNTS_IN_PATTERNS               /* which MAME's states leave out */
        addq.w  #1, 0xEB8000
        add.w   0xEB8000, %d0
#endif
1:      dbra    %d0, 1b
        rts
        end     delay

        function move_bullets
        move.w  bullet_count, %d0
        subq.w  #1, %d0
1:      .rept   45
        lsl.l   #7, %d1                 /* 22 cycles */
        .endr
        dbra    %d0, 1b
        rts
        end     move_bullets

load_stage:
        moveq   #30, %d1
        bra.s   1f

        function bomb
        moveq   #1, %d1
1:      move.w  #7999, %d0
2:      dbra    %d0, 2b
        dbra    %d1, 1b
        rts
        end     bomb

        function crash
        illegal
hang:   move.w  #0x2700, %sr
        bra.s   .
        end     crash

        function on_blank
        addq.w  #1, blanks
#ifdef WAIT_IN_TASK
        btst    #5, (%sp)
        bne.s   1f
        addq.l  #6, %sp                 /* back to the game, and not to the task */
1:
#endif
#ifdef WAIT_FOREVER
        tst.b   is_busy
        bne.s   1f
        st      is_busy
        move.w  #0x2000, %sr
        bsr     frame
        sf      is_busy
1:
#endif
        rte
        end     on_blank

/* Runs a task in user mode, until the next blank. */
on_yield:
        pea     1f
        clr.w   -(%sp)
        rte
1:      addq.l  #1, %d7
        bne.s   1b
        bra.s   1b

        function on_line
        rte
        end     on_line

#ifdef TIMER_D
/* Long enough that the blank's interrupt often has to wait for it. */
        function on_timer
        move.w  %d0, -(%sp)
        move.w  #599, %d0
1:      dbra    %d0, 1b
        move.w  (%sp)+, %d0
        rte
        end     on_timer
#endif

crtc:   .word   0x2D, 0x04, 0x06, 0x26, 0x237, 0x05, 0x28, 0x228, 0x1B

        .bss
        .globl  bullet_count, flags, newest
blanks: .skip   2
is_busy:
        .skip   2
bullet_count:
        .skip   2
newest: .skip   4
flags:  .skip   4 * MOST
links:  .skip   4 * MOST + 4
variables_end:
