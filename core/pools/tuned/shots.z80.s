; Where tuned keeps a bullet that has yet to think. It is a Shot in a gapless array, so that
; bullet_think works on it in place. Unrolled code in ROM moves it.
        .include "common/shot.z80.s"

; In a pool with fewer slots than bullets, one more byte marks a shot that will never think.
LEFT_OVER = SHOT_BYTES
STRIDE = SHOT_BYTES
        .ifne   SLOTS - POOL_CAPACITY
STRIDE = SHOT_BYTES + 1
        .endif

        .area   _DATA
sentinel: .ds   STRIDE                  ; every walk goes from the last shot down to here
shots:  .ds     POOL_CAPACITY * STRIDE
shots_end: .ds  2
shot_words: .ds 2                       ; twice the number of shots

        .area   _CODE
init_shots:
        ld      hl, #shots
        ld      (shots_end), hl
        ld      hl, #0
        ld      (shot_words), hl
        xor     a, a
        ld      (progress), a
        ret

; Sets Z if HL is at that field of the sentinel.
        .macro  test_for_sentinel field
        ld      a, l
        cp      a, #<(sentinel + field)
        jr      nz, . + 5
        ld      a, h
        cp      a, #>(sentinel + field)
        .endm

; Adds the shot at HL to the array. If there is a byte for it, A is its mark.
add_shot:
        ld      de, (shots_end)
        .rept   SHOT_BYTES
        ldi
        .endm
        .ifne   SLOTS - POOL_CAPACITY
        ld      (de), a
        inc     de
        .endif
        ld      (shots_end), de
        ld      hl, (shot_words)
        inc     hl
        inc     hl
        ld      (shot_words), hl
        ret

; The last shot takes the place of the one at DE.
remove_shot:
        ld      hl, (shot_words)
        dec     hl
        dec     hl
        ld      (shot_words), hl
        ld      hl, (shots_end)
        ld      bc, #-STRIDE
        add     hl, bc
        ld      (shots_end), hl
copy_shot:                              ; from HL to DE
        .rept   STRIDE
        ldi
        .endm
        ret

; ---- The move ----------------------------------------------------------------------------------
LIMITS = COLUMN_LIMIT * 256 + FIELD_MAX_Y + 1 ; in BC: the first column and row outside

; Moves and draws the first HL / 2 shots.
move_shots:
        ex      de, hl
        ld      hl, #first_steps
        add     hl, de
        ld      a, (hl)
        inc     hl
        ld      h, (hl)
        ld      l, a
        ex      de, hl
        reserve_sprites
        ld      bc, #LIMITS
        di
        ld      sp, hl
        ex      de, hl
        jp      (hl)

; A shot is outside. The last shot, which replaces it, has had its turn.
shot_left:
        pop     de
        unqueue_sprite
        pause_queue
        inc     de
        push    de
        ld      hl, #1 - STEP_BYTES
        add     hl, de
        ld      e, (hl)                 ; the step's first operand
        inc     hl
        ld      d, (hl)
        ld      hl, #-SHOT_PATTERN
        add     hl, de
        ex      de, hl
        call    remove_shot
        pop     de
        ld      bc, #LIMITS
        resume_queue

; A step for each shot, the last first.
STEP_BYTES = 37 + WIDE
STEP_TIME = 226
STEP_BLOCK = MASKED_FOR_BULLETS / STEP_TIME
        index = POOL_CAPACITY
        .rept   POOL_CAPACITY
        index = index - 1
        offset = index * STRIDE
        ld      hl, (shots + offset + SHOT_PATTERN)
        push    hl
        ld      hl, (shots + offset + SHOT_Y)
        ld      de, (shots + offset + SHOT_VY)
        add     hl, de
        ld      (shots + offset + SHOT_Y), hl
        ld      a, h
        cp      a, c
        jr      nc, . + 16 + WIDE       ; to the call
        ld      hl, (shots + offset + SHOT_X)
        ld      de, (shots + offset + SHOT_VX)
        add     hl, de
        ld      (shots + offset + SHOT_X), hl
        ld      l, a
        column_to_a
        cp      a, b
        call    nc, shot_left
        push    hl
        .ifeq   index % STEP_BLOCK
        .ifne   index
        window
        .endif
        .endif
        .endm
steps_end:
        leave_queue
        ret

; For each number of shots, the step to start at.
first_steps:
        .dw     steps_end
        index = 0
        .rept   POOL_CAPACITY
        .dw     steps_end - (index + 1) * STEP_BYTES - (index / STEP_BLOCK) * WINDOW_BYTES
        index = index + 1
        .endm

; ---- The rest of a search -----------------------------------------------------------------------
; BC and DE are the box's ranges, and HL is the count so far.
search_shots:
        push    hl
        pop     iy
        push    de
        ld      a, c
        ld      (sentinel + SHOT_Y + 1), a ; in the box's rows, so the loop stops there
        ld      hl, (shots_end)
        ld      de, #SHOT_Y + 1
        add     hl, de
1$:     ld      de, #-STRIDE
2$:     .rept   7
        add     hl, de
        ld      a, (hl)
        sub     a, c
        cp      a, b
        jr      c, 4$
        .endm
        add     hl, de
        ld      a, (hl)
        sub     a, c
        cp      a, b
        jp      nc, 2$
4$:     pop     de
        test_for_sentinel SHOT_Y+1
        jr      z, 3$
        push    de
        dec     hl
        dec     hl
        ld      a, (hl)
        inc     hl
        inc     hl
        sub     a, e
        cp      a, d
        jp      c, 1$
        inc     iy
        ld      a, (grazing)
        .if     POOL_TOUCH
        cp      a, #TOUCHING
        call    z, shot_touched
        .endif
        or      a, a
        jp      nz, 1$
        push    bc
        push    hl
        ld      de, #-(SHOT_Y + 1)
        add     hl, de
        ex      de, hl
        call    remove_shot
        pop     hl
        pop     bc
        jp      1$
3$:     push    iy
        pop     de
        ret
