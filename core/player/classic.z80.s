; The player as MSX tutorials teach it, kept as the baseline. It ORs the two direction codes, which
; is safe with a table of 16 rows, but steers wrongly when both are held: up with up-right is right.
;
; player-merge: or
        .module classic
        .include "common.inc"

        .area   _CODE
_player_init::
        START_POSITION
        ret

        ENTRY_FOR_C

_player_step::
        xor     a, a                    ; the cursor keys
        call    GTSTCK
        push    af
        ld      a, #1                   ; joystick 1
        call    GTSTCK
        pop     bc
        or      a, b

        ld      ix, #_player
        ld      l, a                    ; IY = the speed table + 4 * code
        ld      h, #0
        add     hl, hl
        add     hl, hl
        ld      e, 4 (ix)
        ld      d, 5 (ix)
        add     hl, de
        push    hl
        pop     iy

        ld      l, 0 (ix)
        ld      h, 1 (ix)
        ld      e, 0 (iy)
        ld      d, 1 (iy)
        add     hl, de
        ld      a, h
        cp      a, #LAST_PIXEL + 1
        jr      c, 1$
        ld      hl, #LAST_PIXEL << 8
        cp      a, #224
        jr      c, 1$
        ld      h, #0
1$:     ld      0 (ix), l
        ld      1 (ix), h

        ld      l, 2 (ix)
        ld      h, 3 (ix)
        ld      e, 2 (iy)
        ld      d, 3 (iy)
        add     hl, de
        ld      a, h
        cp      a, #LAST_PIXEL + 1
        jr      c, 2$
        ld      hl, #LAST_PIXEL << 8
        cp      a, #224
        jr      c, 2$
        ld      h, #0
2$:     ld      2 (ix), l
        ld      3 (ix), h
        ret

; (dx, dy) for each code. The OR can give 9 to 15, which stand still.
        .macro  PLAYER_SPEED straight, diagonal
        REFUSE_IF_TOO_FAST straight
        REFUSE_IF_TOO_FAST diagonal
_player_speed_'straight::
        .dw     0, 0
        .dw     0, -straight
        .dw     diagonal, -diagonal
        .dw     straight, 0
        .dw     diagonal, diagonal
        .dw     0, straight
        .dw     -diagonal, diagonal
        .dw     -straight, 0
        .dw     -diagonal, -diagonal
        .rept   7
        .dw     0, 0
        .endm
        .endm

speeds:
        .include "speeds.inc"
