; hand-scan's steering. A slot is laid out for the move, so a bullet is copied to a Shot to think.
        .globl  _bullet_think
        .include "common/shot.z80.s"

        .area   _DATA
shot:   .ds     SHOT_BYTES
birth_flag: .ds 1                       ; NEWBORN during the thinks
overfull: .ds   1                       ; not 0 once a child of this move has found no slot
flag_if_inside: .ds 1

        .area   _CODE
_pool_graze::
        ld      a, #LIVE
        jp      search

; Copies the axis at HL into the shot, and steps past it.
        .macro  read_axis velocity, position
        .irp    part, e, c, d, b
        ld      part, (hl)
        inc     hl
        .endm
        ld      (shot + velocity), de
        ld      (shot + position), bc
        .endm

; Copies the slot at HL into the shot.
        .macro  read_slot
        inc     hl
        read_axis SHOT_VY, SHOT_Y
        read_axis SHOT_VX, SHOT_X
        ld      de, #shot + SHOT_PATTERN
        .rept   6
        ldi
        .endm
        .endm

        .macro  write_axis velocity, position
        ld      de, (shot + velocity)
        ld      bc, (shot + position)
        .irp    part, e, c, d, b
        ld      (hl), part
        inc     hl
        .endm
        .endm

        .macro  advance_de step
        ex      de, hl
        ld      bc, #step
        add     hl, bc
        ex      de, hl
        .endm

; Copies the word at HL to the two places that it has in an axis, from DE on.
        .macro  spread_word
        ldi
        inc     de
        ldi
        .endm

; The shot's address in HL.
_pool_fire::
        push    hl
        find_free_slot 2$
        ex      de, hl
        pop     hl
        ld      a, (birth_flag)
        cp      a, #NEWBORN
        jr      z, 3$
        ld      a, #LIVE
        ld      (de), a
        jr      write_slot
2$:     pop     hl
        ld      (overfull), a
        ret
3$:     ld      (de), a                 ; its wait is put aside, so that think_all passes it by
        call    write_slot
        ld      hl, #WAIT - FIRST_WAIT
        add     hl, de
        ld      a, (hl)
        ld      (hl), #0
        ld      (de), a
        ret

; From the shot at HL to the slot at DE, which ends at FIRST_WAIT.
write_slot:
        advance_de AXIS_X+1
        spread_word                     ; x
        advance_de AXIS_Y+1-PATTERN
        spread_word                     ; y
        spread_word                     ; vx
        advance_de AXIS_Y-X
        spread_word                     ; vy
        advance_de PATTERN-Y
        .rept   6
        ldi
        .endm
        ret

think_all:
        ld      a, #NEWBORN
        ld      (birth_flag), a
        xor     a, a
        ld      (overfull), a
        inc     a
        ld      (last + WAIT), a        ; the last slot is always due, so the loop stops there
        ld      hl, #slots + WAIT - SLOT_BYTES
1$:     ld      de, #SLOT_BYTES
2$:     add     hl, de
        ld      a, (hl)
        or      a, a
        jr      z, 2$
        dec     (hl)
        jp      nz, 2$
        push    hl
        ld      de, #FLAG - WAIT
        add     hl, de
        ld      a, (hl)
        cp      a, #END
        jr      z, 3$
        inc     a                       ; LIVE
        call    z, think
        pop     hl
        jp      1$
3$:     pop     hl
        ld      (birth_flag), a
        ret

; HL at the slot.
think:  push    hl
        read_slot
        ld      hl, #shot
        call    _bullet_think
        pop     hl
        or      a, a
        jr      z, 1$
        inc     hl
        write_axis SHOT_VY, SHOT_Y
        write_axis SHOT_VX, SHOT_X
        ex      de, hl
        ld      hl, #shot + SHOT_PATTERN
        .rept   6
        ldi
        .endm
        ret
1$:     ld      de, #Y - 1              ; its slot is not for a child: let the move free it
        add     hl, de
        ld      (hl), a
        inc     hl
        ld      (hl), #ROW_OUTSIDE
        ret

; The move has come to a child, at HL. It is drawn where it was fired, unless it or any other
; child found no room.
newborn:
        ld      (hl), #LIVE
        push    hl
        pop     iy
        ld      a, FIRST_WAIT (iy)
        ld      WAIT (iy), a
        ld      bc, #Y
        add     hl, bc
        ld      a, (overfull)
        or      a, a
        jp      nz, left_by_y
        ld      a, (hl)
        cp      a, #FIELD_MAX_Y + 1
        jp      nc, left_by_y
        ldi
        inc     hl
        inc     hl
        inc     hl
        ld      a, #FIELD_MAX_X
        cp      a, (hl)
        jp      c, left_by_x
        ld      a, #127                 ; what draw_from_x needs to test the next flag
        jp      draw_from_x

        .if     POOL_TOUCH
ASK = 4                                 ; in flag_if_inside: the game says which flag

        .area   _DATA
game_function: .ds 2
        .area   _CODE
_pool_touch::
        ld      (game_function), de
        ld      a, #ASK
        jp      search

; Sets A to the flag for the slot at HL. The search has counted it in IY as freed.
ask_game:
        push    bc
        push    hl
        push    iy
        read_slot
        ld      a, (shot + SHOT_WAIT)
        or      a, a
        jr      nz, 1$
        ld      h, a
        ld      l, a
        ld      (shot + SHOT_WAIT), hl
        ld      (shot + SHOT_WAIT + 2), hl
1$:     ld      hl, #shot
        call    2$
        pop     iy
        pop     hl
        pop     bc
        or      a, a
        ret     z                       ; FREE
        dec     iy
        ld      a, #LIVE
        ret
2$:     ld      de, (game_function)
        push    de
        ret
        .endif
