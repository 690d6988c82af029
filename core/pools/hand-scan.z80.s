; pool-summary: fixed slots with a flag, in ordinary assembly, as most real games have
; pool-cpus: z80
; pool-formats: 8.8
; pool-fields: wide
; pool-steering: yes
; pool-touch: yes
;
; Every slot has a flag, and each function walks all the slots with HL. The fields lie in the order
; in which a move reads them. One more slot ends the table, so that no loop needs a counter.
        .module hand_scan
        .include "pool_config.inc"
        .globl  _bullet_velocity, _bullet_kinds, _sprite_next

WIDE = FIELD_MAX_X / 255                ; 1 if the field takes all 256 columns

; A slot. An axis is four bytes: the fractions of its velocity and position, then their whole parts.
FLAG = 0
AXIS_Y = 1
Y = AXIS_Y + 3                          ; the pixel
AXIS_X = 5
X = AXIS_X + 3
PATTERN = 9                             ; and the colour
WAIT = 11                               ; then step and state; these exist only with steering
FIRST_WAIT = 15
SLOT_BYTES = 11 + 5 * POOL_STEERING

; The flag. It is odd if the slot is taken.
FREE = 0
LIVE = 255
END = 2
NEWBORN = 3                             ; fired by a think during this move

        .area   _DATA
slots:  .ds     POOL_CAPACITY * SLOT_BYTES
last:   .ds     SLOT_BYTES
taken_to: .ds   2                       ; this slot and all before it are taken

        .area   _CODE
        .if     WIDE
_pool_handles_wide_field::
        .endif

        .macro  search_from_the_start
        ld      hl, #slots - SLOT_BYTES
        ld      (taken_to), hl
        .endm

_pool_init::
        search_from_the_start
        ld      hl, #slots
        ld      de, #slots + 1
        ld      bc, #POOL_CAPACITY * SLOT_BYTES - 1
        ld      (hl), #FREE
        ldir
        ld      a, #END
        ld      (de), a
        .if     POOL_STEERING
        ld      (birth_flag), a
        .endif
        ret

; Points HL at the first free slot, or jumps to `full`. Each spawn of a burst goes on from the last.
        .macro  find_free_slot full
        ld      hl, (taken_to)
        ld      de, #SLOT_BYTES
        ld      a, #1
1$:     add     hl, de
        and     a, (hl)
        jp      nz, 1$
        or      a, (hl)
        jr      nz, full
        ld      (taken_to), hl
        .endm

; Fills the axis at HL from the velocity at DE and a pixel, and steps past it.
        .macro  start_axis pixel
        ld      a, (de)
        inc     de
        ld      (hl), a
        inc     hl
        ld      (hl), #0
        inc     hl
        ld      a, (de)
        ld      (hl), a
        inc     hl
        ld      (hl), pixel
        inc     hl
        .endm

; x in HL, y in DE; type and angle on the stack, for the callee to remove.
_pool_spawn::
        pop     iy                      ; the return address
        ld      b, l
        ld      c, e
        find_free_slot 2$
        ld      (hl), #LIVE
        inc     hl
        ex      de, hl
        pop     hl
        push    hl
        ld      a, l                    ; type
        ld      l, h
        ld      h, a
        add     hl, hl
        add     hl, hl
        push    bc
        ld      bc, #_bullet_velocity + 2
        add     hl, bc
        pop     bc
        ex      de, hl
        start_axis c
        .rept   3
        dec     de
        .endm
        start_axis b
        ex      de, hl
        pop     bc
        sla     c
        ld      b, #0
        ld      hl, #_bullet_kinds
        add     hl, bc
        ldi
        ldi
        .if     POOL_STEERING
        xor     a, a
        ld      (de), a                 ; WAIT
        .endif
        jp      (iy)
2$:     pop     hl
        jp      (iy)

; Moves the axis at HL. Leaves HL at the pixel, which is also in A.
        .macro  move_axis keeps_velocity
        ld      a, (hl)
        inc     hl
        add     a, (hl)
        ld      (hl), a
        inc     hl
        ld      a, (hl)
        .if     keeps_velocity
        ld      c, a
        .endif
        inc     hl
        adc     a, (hl)
        ld      (hl), a
        .endm

_pool_move::
        .if     POOL_STEERING
        call    think_all
        .endif
        ld      hl, #slots
        ld      de, (_sprite_next)
        ld      a, (hl)
        inc     a
        jr      nz, not_live
live:   inc     hl
        move_axis 0
        cp      a, #FIELD_MAX_Y + 1
        jr      nc, left_by_y
        ldi
        move_axis WIDE
        .if     WIDE
        sbc     a, a                    ; a bullet that stays carries exactly when it moves left
        xor     a, c
        jp      m, left_by_x
        .else
        sub     a, #FIELD_MAX_X + 1
        jr      nc, left_by_x
        .endif
draw_from_x:
        ldi
        ldi
        ldi
        .if     POOL_STEERING
        ld      bc, #SLOT_BYTES - WAIT
        add     hl, bc
        .endif
        .if     WIDE
        or      a, (hl)                 ; A is under 128
        jp      m, live
        .else
        cp      a, (hl)                 ; A is over every other flag. If it is 255, not_live decides
        jp      c, live
        .endif
not_live:
        ld      bc, #SLOT_BYTES
        xor     a, a
        or      a, (hl)
        jr      nz, taken
skip:   add     hl, bc
        or      a, (hl)
        jp      z, skip
taken:  jp      m, live
        .if     POOL_STEERING
        rra
        jp      c, newborn
        .endif
        ld      (_sprite_next), de
        search_from_the_start
        ret

left_by_x:
        dec     de
        ld      bc, #FLAG - X
        jr      free_slot
left_by_y:
        ld      bc, #FLAG - Y
free_slot:
        add     hl, bc
        ld      (hl), #FREE
        ld      c, #SLOT_BYTES
        xor     a, a
        ld      b, a
        jp      skip

        .include "common/box.z80.s"

; The box's address in HL; the count in DE.
_pool_hit::
        .if     POOL_STEERING
        xor     a, a                    ; FREE
search: ld      (flag_if_inside), a
        .endif
        read_box
        push    de
        ld      a, c
        ld      (last + Y), a           ; in the box, so the loop stops there
        ld      a, e
        dec     a
        ld      (last + X), a
        ld      iy, #0
        ld      hl, #slots + Y - SLOT_BYTES
1$:     ld      de, #SLOT_BYTES
2$:     .rept   3
        add     hl, de
        ld      a, (hl)
        sub     a, c
        cp      a, b
        jr      c, 3$
        .endm
        add     hl, de
        ld      a, (hl)
        sub     a, c
        cp      a, b
        jp      nc, 2$
3$:     ld      e, #X - Y
        add     hl, de
        ld      a, (hl)
        pop     de
        push    de
        sub     a, e
        cp      a, d
        jr      nc, 4$
        ld      de, #Y - X
        add     hl, de
        jp      1$
4$:     ld      de, #FLAG - X
        add     hl, de
        ld      a, (hl)
        cp      a, #END
        jr      z, 6$
        jr      c, 5$                   ; FREE
        inc     iy
        ld      de, #slots - SLOT_BYTES
        ld      (taken_to), de
        .if     POOL_STEERING
        ld      a, (flag_if_inside)
        .if     POOL_TOUCH
        cp      a, #ASK
        call    z, ask_game
        .endif
        ld      (hl), a
        .else
        ld      (hl), #FREE
        .endif
5$:     ld      de, #Y - FLAG
        add     hl, de
        jp      1$
6$:     pop     de
        push    iy
        pop     de
        ret

        .if     POOL_STEERING
        .include "hand-scan/steering.z80.s"
        .endif
