; pool_hit, pool_graze and pool_touch, for the slots. The box's address is in HL, and the count
; ends in DE.
        .include "common/box.z80.s"

        .if     POOL_TOUCH
TOUCHING = 2
_pool_touch::
        ld      (game_function), de
        ld      a, #TOUCHING
        jr      search
        .endif

        .if     POOL_STEERING
        .area   _DATA
grazing: .ds    1                       ; 0 for a hit, 1 for a graze, or TOUCHING
        .area   _CODE
_pool_graze::
        ld      a, #1
        jr      search
        .endif

_pool_hit::
        .if     POOL_STEERING
        xor     a, a
search: ld      (grazing), a
        .endif
        read_box
        ld      hl, #0                  ; the count
        ld      iy, (first_test)
        jp      (iy)

; Called by the test of a slot that is in the box.
slot_in_box:
        .if     POOL_STEERING
        ld      a, (grazing)
        or      a, a
        jr      nz, slot_grazed
        .endif
slot_hit:
        pop     iy
        push    hl
        ld      l, 1 - TEST_BYTES (iy)  ; the test's first operand
        ld      h, 2 - TEST_BYTES (iy)
        push    de
        free_slot
        pop     de
        pop     hl
        inc     hl
        jp      (iy)
        .if     POOL_STEERING
slot_grazed:
        .if     POOL_TOUCH
        dec     a
        jp      nz, slot_touched
        .endif
        inc     hl
        ret
        .endif

; A test for each slot, the last first, so that those in use are at the end. A bullet that is not
; in the box's rows takes 35 T.
tests:  index = SLOTS
        .rept   SLOTS
        index = index - 1
        locate_slot index
        ld      a, (slots + offset + Y + 1)
        sub     a, c
        cp      a, b
        jp      nc, . + 11
        ld      a, (slots + offset + X + 1)
        sub     a, e
        cp      a, d
        call    nc, slot_in_box
        .endm
tests_end:
        .if     POOL_STEERING
        ld      a, (shot_words)
        or      a, a
        jp      nz, search_shots
        ld      a, (shot_words + 1)
        or      a, a
        jp      nz, search_shots
        .endif
        ex      de, hl
        ret
