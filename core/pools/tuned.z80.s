; pool-summary: each bullet is 32 bytes of code in RAM, with its state in the operands
; pool-cpus: z80
; pool-formats: 8.8
; pool-fields: wide
; pool-steering: yes
; pool-touch: yes
;
; A Z80 has one fast pointer, SP, and a pool has two things to walk: its bullets and the sprite
; queue. So the bullets become code, which the program counter walks, and SP pushes the sprites.
; pool_init fills RAM with copies of `slot`, pool_spawn writes a bullet into the operands of one,
; and pool_move jumps to the last one that has been used and falls through to slot 0:
;
;     slots: | unused | ... 35 34 | window | 33 ... 17 | window | 16 ... 1 0 | finish |
;
; Slots come into use four at a time. A free one starts with a jump to the next.
;
; It does not plan frames ahead, as the 68000's does. That would treble the RAM and slow each spawn,
; and bursts of spawns are already the worst frames.
;
; pool_move masks interrupts for at most POOL_MASKED_MAX T states at a time, and returns with them
; enabled. Costs here are T states on an MSX. docs/tuned-z80.md says what it asks of a game.
        .module tuned
        .include "pool_config.inc"
        .globl  _bullet_velocity, _bullet_kinds, _sprite_next

WIDE = FIELD_MAX_X / 255                ; 1 if the field takes all 256 columns

; With steering, a bullet needs room for both of its forms. A large pool would not fit in an MSX,
; so it has fewer slots, and keeps the straight bullets that are left over with the steered ones.
SLOTS = POOL_CAPACITY
        .ifgt   POOL_STEERING * POOL_CAPACITY - 160
SLOTS = 160
        .endif

; Where a slot keeps things. Words have the low byte first, so a pixel is at Y + 1 or X + 1.
Y = 1
VELOCITY_Y = 4
KIND = 8
X = 16
VELOCITY_X = 19
COMPARE = 27
CALL = 28
SLOT_BYTES = 32
SLOT_TIME = 171
TEST_BYTES = 16                         ; of each slot's part of pool_hit

OPCODE_JR = 0x18
OPCODE_LD_HL = 0x21
ROW_OF_FREE = 255                       ; the y of a free slot

        .include "tuned/masking.z80.s"

GROUP = 4                               ; slots that come into use together
BLOCK = MASKED_FOR_BULLETS / SLOT_TIME  ; slots between two windows
ALL_BYTES = SLOTS * SLOT_BYTES + ((SLOTS - 1) / BLOCK) * WINDOW_BYTES

        .area   _DATA
slots:  .ds     ALL_BYTES + WINDOW_BYTES ; `finish` replaces the last window
first_slot: .ds 2                       ; the last slot that has been used, which runs first
first_test: .ds 2                       ; and its test in pool_hit
; A stack of the free slots, which starts at `next_free`. Each live slot has taken a word from it,
; so `next_free` also counts them. See `first_stack` for the words whose high byte is 0.
free_slots: .ds 2 * (SLOTS + 1)
next_free: .ds  2

        .area   _CODE
        .if     WIDE
        .include "tuned/wide.z80.s"
        .else
        .include "tuned/narrow.z80.s"
        .endif

; Sets DE to the next free slot. If none of those in use is free it jumps to `unused`, which should
; be a take_unused_slot. Both keep A and C.
        .macro  take_slot unused
        ld      hl, (next_free)
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        inc     hl
        inc     d
        dec     d                       ; RAM is never in page 0
        jr      z, unused
        ld      (next_free), hl
        .endm

; Brings a group into use, sets DE to its last slot and jumps to `taken`. If no group is left, it
; runs on.
        .macro  take_unused_slot taken, ?none
        inc     e
        dec     e
        jr      z, none
        ld      (next_free), hl
        dec     d
        ld      hl, (first_test)
        add     hl, de
        ld      (first_test), hl
        inc     hl
        ld      e, (hl)                 ; a test starts with its slot's Y + 1
        inc     hl
        ld      d, (hl)
        dec     de
        dec     de
        ld      (first_slot), de
        jp      taken
none:
        .endm

; Sets `offset` to where a slot lies in `slots`.
        .macro  locate_slot number
        offset = ALL_BYTES - (number + 1) * SLOT_BYTES - (number / BLOCK) * WINDOW_BYTES
        .endm

; Frees the slot that has its Y + 1 at HL, and sets DE to its start.
        .macro  free_slot
        ld      (hl), #ROW_OF_FREE
        dec     hl
        ld      (hl), #SLOT_BYTES - 2
        dec     hl
        ld      (hl), #OPCODE_JR
        ex      de, hl
        ld      hl, (next_free)
        dec     hl
        ld      (hl), d
        dec     hl
        ld      (hl), e
        ld      (next_free), hl
        .endm

; ---- The code that is copied to RAM ------------------------------------------------------------
; One bullet's frame. SP is in the queue.
slot:   ld      hl, #0                  ; Y
        ld      de, #0                  ; VELOCITY_Y
        add     hl, de
        ld      de, #0                  ; KIND: pattern and colour
        push    de
put_y:  ld      (0), hl                 ; back into this slot's Y
        keep_y
        ld      hl, #0                  ; X
        ld      de, #0                  ; VELOCITY_X
        add     hl, de
put_x:  ld      (0), hl
        test_edges                      ; sets L to y, and calls `suspect` if it may be outside
        push    hl
        window
finish: leave_queue
        ret
FINISH_BYTES = . - finish

; ---- void pool_init(void) ----------------------------------------------------------------------
_pool_init::
        prepare_edges
        ld      hl, #tests + 1          ; pool_hit's tests are the list of the slots' addresses
1$:     ld      e, (hl)
        inc     hl
        ld      d, (hl)
        push    hl
        call    write_slot
        pop     hl
        ld      de, #TEST_BYTES - 1
        add     hl, de
        ld      de, #tests_end + 1
        sbc     hl, de
        add     hl, de
        jr      nz, 1$
        ld      hl, #finish
        ld      de, #slots + ALL_BYTES
        ld      bc, #FINISH_BYTES
        ldir
        .if     POOL_STEERING
        call    init_shots
        .endif
        ld      hl, #first_stack
        ld      de, #free_slots
        ld      (next_free), de
        ld      bc, #2 * (SLOTS + 1)
        ldir
        ld      hl, #tests_end
        ld      (first_test), hl
        ret

; The free slots at the start. In place of its last slot, each group begins with the step back
; over its tests, as one negative byte. A word of 0 ends the stack.
first_stack:
        index = 0
        .rept   SLOTS
        .ifeq   index % GROUP
        members = GROUP
        .iflt   SLOTS - index - GROUP
        members = SLOTS - index
        .endif
        .dw     256 - members * TEST_BYTES
        .else
        previous = index - 1
        locate_slot previous
        .dw     slots + offset
        .endif
        index = index + 1
        .endm
        .dw     0

; Writes a free slot that has its Y + 1 at DE, and a window, which the next slot may overwrite.
write_slot:
        dec     de
        dec     de
        push    de
        pop     iy
        ld      hl, #slot
        ld      bc, #SLOT_BYTES + WINDOW_BYTES
        ldir
        ld      0 (iy), #OPCODE_JR
        ld      1 (iy), #SLOT_BYTES - 2
        ld      Y + 1 (iy), #ROW_OF_FREE
        ld      hl, #Y - (SLOT_BYTES + WINDOW_BYTES)
        add     hl, de
        ld      put_y + 1 - slot (iy), l
        ld      put_y + 2 - slot (iy), h
        ld      de, #X - Y
        add     hl, de
        ld      put_x + 1 - slot (iy), l
        ld      put_x + 2 - slot (iy), h
        ret

; ---- void pool_spawn(x, y, type, angle) --------------------------------------------------------
; Pops the type into A and the angle, and points HL at their velocity.
        .macro  pop_velocity
        pop     hl
        ld      a, l
        ld      l, h
        ld      h, a
        add     hl, hl
        add     hl, hl
        ld      bc, #_bullet_velocity
        add     hl, bc
        .endm

; Copies the pattern and colour of type A to DE.
        .macro  copy_kind
        add     a, a
        add     a, #<_bullet_kinds
        ld      l, a
        adc     a, #>_bullet_kinds
        sub     a, l
        ld      h, a
        ldi
        ldi
        .endm

; Sets HL to minus twice the bullets that there is room for, and the carry if there is any room.
        .macro  measure_room free, words
        ld      hl, (free)
        ld      de, (words)
        add     hl, de
        ld      de, #free_slots + 2 * POOL_CAPACITY
        sbc     hl, de
        .endm

spawn_in_unused_slot:
        take_unused_slot spawn_in_slot
        .ifne   SLOTS - POOL_CAPACITY
        jp      spawn_among_shots
        .endif
spawn_refused:
        pop     hl
        jp      (iy)

; x in HL, y in DE; type and angle on the stack, for the callee to remove.
_pool_spawn::
        pop     iy                      ; the return address
        ld      a, l
        ld      c, e
        .if     POOL_STEERING
        measure_room next_free, shot_words
        jr      nc, spawn_refused
        .endif
        take_slot spawn_in_unused_slot
spawn_in_slot:
        ex      de, hl
        ld      (hl), #OPCODE_LD_HL
        inc     hl
        ld      (hl), #0
        inc     hl
        ld      (hl), c
        ld      de, #X - (Y + 1)
        add     hl, de
        ld      (hl), d
        inc     hl
        ld      (hl), a
        inc     hl
        inc     hl
        ex      de, hl
        note_column
        pop_velocity
        ldi
        note_direction
        ld      bc, #VELOCITY_Y - NOTED
        add     hl, bc
        ex      de, hl
        ldi
        ldi
        inc     de
        inc     de
        copy_kind
        jp      (iy)

; ---- void pool_move(void) ----------------------------------------------------------------------
_pool_move::
        .if     POOL_STEERING
        ld      hl, (shot_words)
        ld      a, h
        or      a, l
        jp      nz, move_with_shots
        .endif
        ld      hl, (next_free)
move_slots_up_to_hl:
        ld      de, #free_slots
        or      a, a
        sbc     hl, de
        ret     z
        reserve_sprites
        load_edges
        di
        ld      sp, hl
        ld      hl, (first_slot)
        jp      (hl)

; A slot's bullet may be outside. Its kind is pushed, and the call has taken its position's place.
suspect:
        dismiss_false_alarm
leave:  pop     de
        unqueue_sprite
        pause_queue
        ld      hl, #Y + 1 - (CALL + 3)
        add     hl, de
        free_slot
resume_slots:                           ; at DE
        load_edges
        resume_queue

false_alarm:
        ex      (sp), hl
        ex      de, hl
        pause_queue
        end_false_alarm
        inc     de
        jp      resume_slots

        .include "tuned/hit.z80.s"
        .if     POOL_STEERING
        .include "tuned/shots.z80.s"
        .include "tuned/steering.z80.s"
        .endif
        .if     POOL_TOUCH
        .include "tuned/touch.z80.s"
        .endif
