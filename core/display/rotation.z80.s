; Sprite rotation for the MSX and the MSX2. display.h says how to call it.
;
; The chip draws the first four sprites of a line (eight on an MSX2), and has 32 in all. The game's
; own go first. How crowded the screen is decides the order of the bullets:
;
; - If no line can be full, it is the queue's, which costs the least.
; - Otherwise they go from left to right in one frame, and from right to left in the next, so a line
;   may hold twice its limit. They go by x because a pool's own order changes.
; - With more on a line, or an overfull table, that would never show those in the middle. So the
;   order sweeps: always to the right and round again, from a bullet about 3/8 further on each frame.
;
; No record is moved. One page of RAM holds a circular list, in which each byte is the place of the
; next. It has a marker for each 16 columns, and each bullet is put in after its marker.
        .module display
        .include "msx/table.z80.s"

; The page's bytes, by their low bits. Only a marker's place is odd.
MARKER = 15                             ; x | 15
BULLET = 2                              ; 2, 6, 10, ...: its record is at that place + `base`
BAND = 0xF0                             ; y & 0xF0: how many sprites start in those lines
BANDS = (FIELD_MAX_Y + 15) / 16 + 1     ; and the last of the page, which is above the screen
BAND_EMPTY = 127 - 2 * LINE_LIMIT       ; so that a crowd sets bit 7

SWEEP_STEP = 98                         ; in 256ths: the golden ratio, which spreads turns evenly
SWEEP_FRAMES = 4                        ; after the last crowd
BAND_STEP = 7                           ; the bands move, so that no crowd hides across two

        .area   _DATA
page:           .ds     255 + 256
PAGE = page + 255                       ; its high byte is that of a whole page
first_bullet:   .ds     2
kept:           .ds     1
listed:         .ds     1
shown:          .ds     1               ; bullets
base:           .ds     2
start:          .ds     1               ; the place before the first that is shown
window:         .ds     2               ; in bytes after first_bullet
went_right:     .ds     1               ; 1 if the last frame was the first of a pair
sweeps_left:    .ds     1
sweep:          .ds     1
band_shift:     .ds     1
state_end:

        .area   _CODE

; Makes the list of markers alone. It starts at A, and C is the step. H = the page from here on.
        .macro  link_markers
        ld      (start), a
        ld      h, #>PAGE
        ld      l, a
        .rept   16
        add     a, c
        ld      (hl), a
        ld      l, a
        .endm
        .endm

; Puts the bullet whose x is at DE into the list, at place C.
        .macro  link_bullet
        ld      a, (de)
        or      a, #MARKER
        ld      l, a
        ld      a, (hl)
        ld      (hl), c
        ld      l, c
        ld      (hl), a
        .endm

; Counts B sprites from DE on, each in its band. C is band_shift.
        .macro  count_in_bands times, ?again
again:  ld      a, (de)
        add     a, c
        and     a, #BAND
        ld      l, a
        .rept   times
        inc     (hl)
        .endm
        .rept   4
        inc     de
        .endm
        djnz    again
        .endm

        .macro  next_bullet ?again
again:  ld      l, (hl)
        bit     0, l
        jr      nz, again
        .endm

_display_init::
        ld      hl, #first_bullet
        ld      b, #state_end - first_bullet
1$:     ld      (hl), #0
        inc     hl
        djnz    1$
        ld      h, #>PAGE
        call    empty_bands
        call    clear_table
_display_begin::
        xor     a, a
        ld      (is_finished), a
        ld      (kept), a
        ld      hl, #_sprite_queue
        ld      (_sprite_next), hl
        ld      (first_bullet), hl
        ret

_display_keep::
        call    count_queued
        ld      (kept), a
        ld      (first_bullet), hl
        ret

_display_end::
        ld      a, (sweep)
        add     a, #SWEEP_STEP
        ld      (sweep), a
        call    choose_bullets
        ld      (shown), a
        or      a, a
        call    nz, order_bullets
        ld      a, #1
        ld      (is_finished), a
        ret

; Sets `listed`, and leaves first_bullet at the first of them. A = how many the table has room for.
choose_bullets:
        ld      a, (kept)
        ld      c, a
        ld      a, #SLOTS
        sub     a, c
        ld      c, a                    ; the room
        ld      hl, (_sprite_next)
        ld      de, (first_bullet)
        sbc     hl, de
        ld      a, h
        or      a, a
        jr      nz, choose_window
        ld      a, l
        rrca
        rrca
        ld      (listed), a
        cp      a, c
        ret     c
        ret     z
        jr      is_overfull

; The page has no places for 64 bullets or more, so each frame takes the next tableful of the
; queue. HL = the bullets' bytes.
choose_window:
        ld      a, c
        ld      (listed), a
        push    bc
        push    de
        add     a, a
        add     a, a
        ld      c, a
        ld      b, #0
        sbc     hl, bc
        ex      de, hl                  ; the last window
        ld      hl, (window)
        sbc     hl, de
        ld      hl, #0
        jr      nc, 1$
        ld      hl, (window)
        ld      d, h
        ld      e, l
        add     hl, bc
1$:     ld      (window), hl
        pop     hl
        add     hl, de
        ld      (first_bullet), hl
        pop     bc
is_overfull:
        ld      a, #SWEEP_FRAMES
        ld      (sweeps_left), a
        ld      a, c
        ret

order_bullets:
        ld      hl, #went_right
        ld      a, (sweeps_left)
        cp      a, (hl)
        ld      (hl), #0
        jp      c, list_leftwards       ; it did, and no sweep has begun
        call    count_sprites
        call    find_busy_lines
        sbc     a, a
        ld      b, a                    ; -1 if there are none
        call    empty_bands
        ld      a, (sweeps_left)
        jp      p, 1$
        ld      a, #SWEEP_FRAMES
1$:     sub     a, #1
        jr      nc, list_to_sweep
        inc     b
        jr      z, keep_all
        ld      a, #1
        ld      (went_right), a
        jr      list_rightwards

keep_all:
        ld      hl, #shown
        ld      a, (kept)
        add     a, (hl)
        ld      (kept), a
        ld      (hl), b
        ret

list_to_sweep:
        ld      (sweeps_left), a
        call    list_rightwards
; Moves `start` on by sweep / 256 of the list.
        ld      a, (sweep)
        ld      e, a
        ld      a, (listed)
        ld      d, a
        xor     a, a
        ld      b, #8
3$:     srl     e
        jr      nc, 4$
        add     a, d
4$:     rra
        djnz    3$
        or      a, a
        ret     z
        ld      b, a
        ld      l, #MARKER
5$:     next_bullet
        djnz    5$
        ld      a, l
        ld      (start), a
        ret

; The queue is read backwards, so that bullets after one marker come out in the queue's order.
list_rightwards:
        ld      a, #MARKER
        ld      c, #16
        link_markers
        ld      hl, (first_bullet)
        dec     hl
        dec     hl
        ld      (base), hl
        ld      a, (listed)
        add     a, a
        add     a, a
        sub     a, #4 - BULLET
        ld      c, a
        ld      b, #0
        add     hl, bc
        inc     hl
        ex      de, hl
        ld      h, #>PAGE
1$:     link_bullet
        .rept   4
        dec     de
        .endm
        ld      a, c
        sub     a, #4
        ld      c, a
        jp      nc, 1$
        ret

; The very opposite order. The bullets take the last places of the page.
list_leftwards:
        ld      a, (listed)
        add     a, a
        add     a, a
        neg
        add     a, #BULLET
        ld      b, a
        ld      de, (first_bullet)
        ld      a, e
        sub     a, b
        ld      l, a
        ld      a, d
        sbc     a, #0
        ld      h, a
        ld      (base), hl
        ld      a, #0xF0 + MARKER
        ld      c, #-16
        link_markers
        ld      c, b
        inc     de
1$:     link_bullet
        .rept   4
        inc     de
        .endm
        ld      a, c
        add     a, #4
        ld      c, a
        jp      nc, 1$
        ret

; The game's own count twice, as they take their room in both frames. Leaves the page in H.
count_sprites:
        ld      a, (band_shift)
        add     a, #BAND_STEP
        and     a, #15
        ld      (band_shift), a
        ld      c, a
        ld      h, #>PAGE
        ld      a, (listed)
        ld      b, a
        ld      de, (first_bullet)
        count_in_bands 1
        ld      a, (kept)
        or      a, a
        ret     z
        ld      b, a
        ld      de, #_sprite_queue
        count_in_bands 2
        ret

; Sets the carry if there are none. A line's sprites all start in one band or the next.
find_busy_lines:
        ld      l, #BAND
        ld      a, (hl)
band = 0
        .rept   BANDS
        ld      l, #(16 * band) & BAND
        add     a, (hl)
        ccf
        ret     nc
        cp      a, #2 * BAND_EMPTY + LINE_LIMIT + 1
        ret     nc
        ld      a, (hl)
band = band + 1
        .endm
        ret

; Sets the sign flag if any band was crowded.
empty_bands:
        ld      c, #BAND_EMPTY
        xor     a, a
band = 15
        .rept   BANDS + 1
        ld      l, #(16 * band) & BAND
        or      a, (hl)
        ld      (hl), c
band = band + 1
        .endm
        ret

_display_show::
        ld      a, (is_finished)
        or      a, a
        ret     z
        ld      a, (kept)
        call    start_table
        ld      a, (shown)
        add     a, a
        call    nz, send_bullets
        ld      hl, #shown
        ld      a, (kept)
        add     a, (hl)
        jp      end_table

; A / 2 of them.
send_bullets:
        add     a, a
        ld      b, a
        ld      hl, (start)
        ld      h, #>PAGE
        .if     SPRITE_COLOUR_TABLE
1$:     next_bullet
        push    hl
        ld      a, l
        ld      hl, (base)
        add     a, l
        ld      l, a
        jr      nc, 2$
        inc     h
2$:     send_record
        pop     hl
        jp      nz, 1$
        .else
; An MSX1 needs 11 cycles between two OUTIs. The next bullet is found in those.
        next_bullet
        ex      de, hl
        ld      a, (base)
1$:     add     a, e
        ld      l, a
        ld      a, (base + 1)
        adc     a, #0
        ld      h, a
        outi
        ld      a, (de)
        ld      e, a
        outi
        rrca
        jr      nc, 3$
2$:     ld      a, (de)
        ld      e, a
        rrca
        jr      c, 2$
3$:     outi
        ld      a, (base)
        outi
        jp      nz, 1$
        .endif
        ret
