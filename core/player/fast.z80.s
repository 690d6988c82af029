; The player that we offer. Keys and joystick merge by direction: opposites cancel.
;
; LINK IT AT A MULTIPLE OF 256: first in _CODE, with --code-loc 0x4100 or the like. SDCC's linker
; cannot align code, so _player_init checks, and stops at _player_is_misaligned if it is not.
; The code may be in ROM; only _player is written.
;
; Nothing is saved across the BIOS and no index is multiplied. The joystick's code picks a piece of
; code that reads the keys, and their code picks the piece for the merged direction. That one knows
; its signs, so it loads one step for both axes and tests one edge of each.
        .module fast
        .include "common.inc"

BACK = 0                                ; left or up. Each is also the edge that it stops at.
FORTH = LAST_PIXEL << 8

; HL = the axis moved by DE, with carry set if that is past the edge. Needs A = LAST_PIXEL, and
; carry clear to go BACK.
        .macro  ADVANCE axis, way
        ld      hl, (axis)
        .if     way
        add     hl, de
        cp      a, h
        .else
        sbc     hl, de
        .endif
        .endm

        .macro  LOAD_STEP
        ld      e, (hl)
        inc     l                       ; the tables are at even addresses
        ld      d, (hl)
        ld      a, #LAST_PIXEL
        .endm

; Goes to the address on `page` whose low byte is at offset A.
        .macro  DISPATCH page
        ld      l, a
        ld      h, #>page
        ld      l, (hl)
        jp      (hl)
        .endm

        .macro  READ_KEYS stick
with_'stick:
        xor     a, a
        call    GTSTCK
        add     a, #9 * stick           ; which also clears carry
        DISPATCH merged
        .endm

        .macro  STRAIGHT name, axis, way
go_'name:
        ld      hl, (player_speed)
        inc     l
        inc     hl
        LOAD_STEP
finish_'name:
        or      a, a
        ADVANCE axis, way
        jr      nc, 1$
        ld      hl, #way
1$:     ld      (axis), hl
        ret
        .endm

        .macro  DIAGONAL x_way, y_way, finish_y
        ld      hl, (player_speed)
        LOAD_STEP
        ADVANCE player_x, x_way
        jr      c, 1$
        ld      (player_x), hl
        ADVANCE player_y, y_way
        ld      (player_y), hl
        ret     nc
        ld      hl, #y_way
        ld      (player_y), hl
        ret
1$:     ld      hl, #x_way
        ld      (player_x), hl
        jp      finish_y
        .endm

        .area   _CODE
readers:
        .irp    stick, 0, 1, 2, 3, 4, 5, 6, 7, 8
        .db     with_'stick - readers
        .endm

_player_step::
        ld      a, #1
        call    GTSTCK
        DISPATCH readers

        .irp    stick, 0, 1, 2, 3, 4, 5, 6, 7, 8
        READ_KEYS stick
        .endm

        STRAIGHT up, player_y, BACK
        STRAIGHT down, player_y, FORTH
        STRAIGHT left, player_x, BACK
        STRAIGHT right, player_x, FORTH

        .ds     256 - (. - readers)

; A row for each code of the joystick, and a column for each of the keys.
merged: .db     <O,  <U,  <UR, <R,  <DR, <DN, <DL, <LF, <UL
        .db     <U,  <U,  <UR, <UR, <R,  <O,  <LF, <UL, <UL
        .db     <UR, <UR, <UR, <UR, <R,  <R,  <O,  <U,  <U
        .db     <R,  <UR, <UR, <R,  <DR, <DR, <DN, <O,  <U
        .db     <DR, <R,  <R,  <DR, <DR, <DR, <DN, <DN, <O
        .db     <DN, <O,  <R,  <DR, <DR, <DN, <DL, <DL, <LF
        .db     <DL, <LF, <O,  <DN, <DN, <DL, <DL, <DL, <LF
        .db     <LF, <UL, <U,  <O,  <DN, <DL, <DL, <LF, <UL
        .db     <UL, <UL, <U,  <U,  <O,  <LF, <LF, <UL, <UL

O:      ret
U:      jp      go_up
DN:     jp      go_down
LF:     jp      go_left
R:      jp      go_right
UR:     DIAGONAL FORTH, BACK, finish_up
DR:     DIAGONAL FORTH, FORTH, finish_down
DL:     DIAGONAL BACK, FORTH, finish_down
UL:     DIAGONAL BACK, BACK, finish_up

        ENTRY_FOR_C

_player_init::
        START_POSITION
        ld      a, #<readers
        or      a, a
        ret     z
_player_is_misaligned::
        jr      _player_is_misaligned

; The nine (dx, dy) rows differ only in sign, so two words hold them all.
        .macro  PLAYER_SPEED straight, diagonal
        REFUSE_IF_TOO_FAST straight
        REFUSE_IF_TOO_FAST diagonal
_player_speed_'straight::
        .dw     diagonal, straight
        .endm

        .even
speeds:
        .include "speeds.inc"
