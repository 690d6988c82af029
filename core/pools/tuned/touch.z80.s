; Handing a bullet to pool_touch's function, which may change every register but IX.

        .area   _DATA
game_function: .ds 2
        .area   _CODE

; The Shot is at HL. The answer is in A.
call_game:
        ld      de, (game_function)
        push    de
        ret

; Pushes a word of the slot that has its Y + 1 at IY.
        .macro  push_operand operand
        ld      l, operand - Y - 1 (iy)
        ld      h, operand - Y (iy)
        push    hl
        .endm

; As slot_in_box. A slot is code, so a Shot is made for it on the stack.
slot_touched:
        pop     iy
        push    iy
        push    bc
        push    de
        push    hl
        ld      l, 1 - TEST_BYTES (iy)
        ld      h, 2 - TEST_BYTES (iy)
        push    hl
        pop     iy
        ld      hl, #0                  ; wait, step and state
        push    hl
        push    hl
        push_operand KIND
        push_operand VELOCITY_Y
        push_operand VELOCITY_X
        push_operand Y
        push_operand X
        ld      hl, #0
        add     hl, sp
        call    call_game
        ld      hl, #SHOT_BYTES
        add     hl, sp
        ld      sp, hl
        pop     hl
        pop     de
        pop     bc
        or      a, a
        ret     nz
        jp      slot_hit

; For search_shots, which has counted the shot that has its y's pixel at HL. Sets A to 0 to have it
; freed, and otherwise takes it off the count.
shot_touched:
        push    bc
        push    hl
        push    iy
        .ifne   SLOTS - POOL_CAPACITY
        push    hl
        ld      de, #LEFT_OVER - (SHOT_Y + 1)
        add     hl, de
        bit     0, (hl)
        jr      z, 1$
        .rept   SHOT_BYTES - SHOT_WAIT  ; it will never think, so these mean nothing
        dec     hl
        ld      (hl), d
        .endm
1$:     pop     hl
        .endif
        ld      de, #-(SHOT_Y + 1)
        add     hl, de
        call    call_game
        pop     iy
        pop     hl
        pop     bc
        or      a, a
        ret     z
        dec     iy
        ret
