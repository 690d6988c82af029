; The entry for MSX BASIC's USR: 0 initialises, 1 moves, and anything else does nothing.
; BASIC passes the argument's type in A, and an integer's value at HL + 2.
        .module usr
        .globl  _player_init, _player_move

STRING = 3
SINGLE = 4
DOUBLE = 8

        .area   _USR
_player_usr::
        cp      a, #STRING
        ret     z
        cp      a, #SINGLE
        ret     z
        cp      a, #DOUBLE              ; whose bytes at HL + 2 would often pass for 0
        ret     z
        inc     hl
        inc     hl
        ld      e, (hl)
        inc     hl
        ld      a, (hl)
        or      a, a
        ret     nz
        or      a, e
        jp      z, _player_init
        dec     a
        jp      z, _player_move
        ret
