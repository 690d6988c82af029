; pool-summary: each bullet is 32 bytes of code in RAM, with its state in the operands
; pool-cpus: z80
; pool-formats: 8.8
;
; A Z80 has one fast pointer, SP, and a pool has two things to walk: its bullets and the sprite
; queue. So the bullets become code, which the program counter walks, and SP pushes the sprites.
; pool_init fills RAM with copies of `slot`, pool_spawn writes a bullet into the operands of one,
; and pool_move jumps to the first one in use and falls through the rest:
;
;     slots: | unused ... | newest | slot | ... | window | 16 slots | window | 16 slots | jp
;
; A freed slot becomes a hole: it is marked and put on a list, and nothing is copied. Spawns fill
; holes first. The next pool_move closes any that are left, so the code that runs has none.
;
; pool_move masks interrupts, opens a window for them at least every 3,000 T, and returns with
; them enabled. Costs here are T states on an MSX. docs/tuned-z80.md has the measurements.
        .module tuned
        .include "pool_config.inc"
        .globl  _bullet_velocity, _bullet_kinds, _sprite_next

; Where a slot keeps things. Words have the low byte first, so a pixel is at Y + 1 or X + 1.
VELOCITY_Y = 1
KIND = 4
Y = 8                                   ; in a hole, the address of the next hole's Y, or 0
STORE_Y = 12
X = 16
VELOCITY_X = 19
STORE_X = 23
TEST = 27
AFTER_CALL = 31
SLOT_BYTES = 32

MARK = VELOCITY_Y + 1
HOLE = 0x80                             ; at MARK: no bullet is this fast

SLOTS_PER_WINDOW = 16                   ; a power of two
WINDOW_BYTES = 10
WINDOWS = (POOL_CAPACITY - 1) / SLOTS_PER_WINDOW
ENTRY_BYTES = 8                         ; of the directory

OPCODE_SCF = 0x37
OPCODE_LD_A = 0x3A                      ; ld a, (address)
OPCODE_SBC_H = 0x9C
OPCODE_JP = 0xC3

        .area   _DATA

holes:  .ds     2                       ; the first hole's Y, or 0
newest: .ds     2                       ; the directory entry of the lowest slot in use
slots:  .ds     POOL_CAPACITY * SLOT_BYTES + WINDOWS * WINDOW_BYTES + 3

; For each y, the last x inside the field, or 0 if the row is outside. The table is the one whole
; page in here, wherever the linker puts it.
row_limits:
        .ds     511

        .area   _CODE

; ---- The code that is copied to RAM ------------------------------------------------------------

; One bullet's frame, 171 T. B is the page of row_limits, and SP is in the queue.
;
; One subtraction tests all four edges. It also takes in the carry of the addition to x, which
; is set for a bullet that moves left. That leaves two inexact cases:
; - Moving left in the last column is a false alarm, which `suspect` dismisses.
; - In column 0 and not moving left, 0 - 0 would miss a row that is outside. Only a bullet
;   spawned in that column can be so, and it has SCF at TEST until it is out of the column.
slot:   ld      de, #0                  ; VELOCITY_Y
        ld      hl, #0                  ; KIND: pattern and colour
        push    hl
        ld      hl, #0                  ; Y
        add     hl, de
        ld      (0), hl                 ; STORE_Y: back into this slot's Y
        ld      c, h
        ld      hl, #0                  ; X
        ld      de, #0                  ; VELOCITY_X
        add     hl, de
        ld      (0), hl                 ; STORE_X
        ld      l, c
        ld      a, (bc)
        sbc     a, h                    ; TEST
        call    c, suspect
        push    hl                      ; AFTER_CALL

; Lets a waiting interrupt in, on the real stack, which is in IY.
window: ld      hl, #0
        add     hl, sp
        ld      sp, iy
        ei
        nop                             ; EI takes effect after one more instruction
        di
        ld      sp, hl

; ---- The directory -----------------------------------------------------------------------------

; An entry for each slot, in the slots' order. pool_hit runs it, from `newest` on, to find the
; bullets in a range of rows. Everything else reads it as a table of the slots' addresses.
        .rept   ENTRY_BYTES
        nop                             ; not an entry: a spawn that gets here finds the pool full
        .endm
directory:
        offset = 0
        remaining = POOL_CAPACITY
        .rept   POOL_CAPACITY
        ld      a, (slots + offset + Y + 1)
        sub     a, c
        cp      a, b
        call    nc, in_rows
        offset = offset + SLOT_BYTES
        remaining = remaining - 1
        .ifeq   remaining % SLOTS_PER_WINDOW
        offset = offset + WINDOW_BYTES
        .endif
        .endm
directory_end:
        ret

; From a directory entry in HL to its slot's Y + 1. Changes A.
        .macro  entry_to_slot
        inc     hl
        ld      a, (hl)
        inc     hl
        ld      h, (hl)
        ld      l, a
        .endm

; ---- void pool_init(void) ----------------------------------------------------------------------

_pool_init::
        ld      hl, #0
        ld      (holes), hl
        ld      hl, #directory_end
        ld      (newest), hl
        call    write_row_limits
        ld      de, #slots
        ld      bc, #POOL_CAPACITY
1$:     push    bc
        call    write_slot
        pop     bc
        dec     bc
        ld      a, b
        or      a, c
        jr      z, 2$
        ld      a, c
        and     a, #SLOTS_PER_WINDOW - 1
        jr      nz, 1$
        push    bc
        ld      hl, #window
        ld      bc, #WINDOW_BYTES
        ldir
        pop     bc
        jr      1$
2$:     ex      de, hl
        ld      (hl), #OPCODE_JP
        inc     hl
        ld      (hl), #<after_slots
        inc     hl
        ld      (hl), #>after_slots
        ret

write_row_limits:
        ld      hl, #row_limits + 255
        ld      l, #0
1$:     ld      a, l
        cp      a, #FIELD_MAX_Y + 1
        sbc     a, a
        and     a, #FIELD_MAX_X
        ld      (hl), a
        inc     l
        jr      nz, 1$
        ret

; Writes a slot at DE, and advances DE.
write_slot:
        push    de
        pop     iy
        ld      hl, #slot
        ld      bc, #SLOT_BYTES
        ldir
        ld      hl, #Y - SLOT_BYTES
        add     hl, de
        ld      STORE_Y (iy), l
        ld      STORE_Y + 1 (iy), h
        ld      hl, #X - SLOT_BYTES
        add     hl, de
        ld      STORE_X (iy), l
        ld      STORE_X + 1 (iy), h
        ret

; ---- void pool_spawn(x, y, type, angle) --------------------------------------------------------

; x in HL, y in DE; type and angle on the stack, for the callee to remove.
_pool_spawn::
        pop     iy                      ; the return address
        ld      a, l
        ld      c, e
        ld      hl, (holes)
        inc     h
        dec     h
        jr      z, take_unused_slot
        ld      e, (hl)
        ld      (hl), #0
        inc     hl
        ld      d, (hl)
        ld      (holes), de
write_position:                         ; HL at Y + 1, A = x, C = y
        ld      (hl), c
        ld      de, #X - (Y + 1)
        add     hl, de
        ld      (hl), d
        inc     hl
        ld      (hl), a
        or      a, a
        jr      z, watch_column_0
write_the_rest:                         ; HL at X + 1
        inc     hl
        inc     hl
        ex      de, hl
        pop     hl
        ld      a, l                    ; type
        ld      l, h
        ld      h, a
        add     hl, hl
        add     hl, hl
        ld      bc, #_bullet_velocity
        add     hl, bc
        ldi
        ldi
        ex      de, hl
        ld      bc, #VELOCITY_Y - (VELOCITY_X + 2)
        add     hl, bc
        ex      de, hl
        ldi
        ldi
        inc     de                      ; KIND
        add     a, a
        add     a, #<_bullet_kinds
        ld      l, a
        adc     a, #>_bullet_kinds
        sub     a, l
        ld      h, a
        ldi
        ldi
        jp      (iy)

watch_column_0:
        ex      de, hl
        ld      hl, #TEST - (X + 1)
        add     hl, de
        ld      (hl), #OPCODE_SCF
        ex      de, hl
        jp      write_the_rest

take_unused_slot:
        ld      b, a
        ld      hl, (newest)
        ld      de, #-ENTRY_BYTES
        add     hl, de
        ld      a, (hl)
        cp      a, #OPCODE_LD_A
        jr      nz, 1$
        ld      (newest), hl
        entry_to_slot
        dec     hl
        ld      (hl), #0
        inc     hl
        ld      a, b
        jp      write_position
1$:     pop     hl                      ; the pool is full
        jp      (iy)

; ---- void pool_move(void) ----------------------------------------------------------------------

; Pushes go downward, so they start where the queue would end if no bullet left.
_pool_move::
        ld      hl, (holes)
        ld      a, h
        or      a, a
        call    nz, close_holes
        ld      de, (newest)
        ld      hl, #directory_end
        xor     a, a
        sbc     hl, de
        ret     z
        rr      h                       ; 8 bytes an entry, 4 a sprite
        rr      l
        ld      bc, (_sprite_next)
        add     hl, bc
        push    hl
        ex      de, hl
        entry_to_slot
        ld      bc, #-(Y + 1)
        add     hl, bc
        ld      b, #>(row_limits + 255)
        ld      iy, #0
        add     iy, sp
        ex      de, hl
        di
        ld      sp, hl
        ex      de, hl
        jp      (hl)

; Called by a slot whose bullet may be outside: H = x, L = C = y, and its kind is pushed.
; Either way out has a window, so that a run of these masks interrupts for no longer.
suspect:
        pop     de
        ld      a, (bc)
        or      a, a
        jr      z, 1$
        cp      a, h
        jr      nc, false_alarm
1$:     ld      hl, #MARK - AFTER_CALL
        add     hl, de
        ld      (hl), #HOLE
        ld      hl, #Y - AFTER_CALL
        add     hl, de
        ld      bc, (holes)
        ld      (holes), hl
        ld      (hl), c
        inc     hl
        ld      (hl), b
        ld      b, #>(row_limits + 255)
        ld      hl, #2                  ; takes the kind back
next_slot:
        add     hl, sp
        ld      sp, iy
        ei
        inc     de
        di
        ld      sp, hl
        ex      de, hl
        jp      (hl)

false_alarm:
        push    hl
        ld      a, h
        or      a, a
        jr      z, 1$
        ld      hl, #TEST - AFTER_CALL
        add     hl, de
        ld      (hl), #OPCODE_SBC_H
1$:     ld      hl, #0
        jp      next_slot

; Bullets that left have made a gap below the sprites. The highest sprites move into it.
after_slots:
        ld      hl, #0
        add     hl, sp
        ld      sp, iy
        ei
        ld      de, (_sprite_next)
        sbc     hl, de                  ; the addition left no carry
        ld      b, h
        ld      c, l                    ; BC = the gap's size
        pop     hl
        jr      nz, 1$
        ld      (_sprite_next), hl
        ret
1$:     sbc     hl, bc
        ld      (_sprite_next), hl
        sbc     hl, de                  ; HL = the sprites' size
        ret     z
        sbc     hl, bc
        add     hl, bc
        jr      nc, 2$
        push    hl                      ; the gap is the larger, so they all move
        ld      h, b
        ld      l, c
        pop     bc
2$:     add     hl, de
3$:     ldi
        ldi
        ldi
        ldi
        jp      pe, 3$
        ret

; Closes the list of holes at HL, by giving up the lowest slots and moving their bullets.
close_holes:
        ld      iy, (newest)
        ex      de, hl
1$:     ld      a, (iy)
        cp      a, #OPCODE_LD_A
        jr      nz, 4$                  ; the pool is empty
        ld      l, 1 (iy)
        ld      h, 2 (iy)
        ld      bc, #MARK - (Y + 1)
        add     hl, bc
        ld      a, (hl)
        cp      a, #HOLE
        jr      z, 3$
2$:     ld      a, d                    ; HL at the lowest bullet's MARK, DE at a hole's Y
        or      a, a
        jr      z, 4$
        ex      de, hl
        ld      c, (hl)
        inc     hl
        ld      b, (hl)
        push    bc
        ex      de, hl
        ld      a, l
        sub     a, e
        ld      a, h
        sbc     a, d
        call    c, copy_bullet          ; unless that hole has been given up
        pop     de
        jr      nc, 2$
3$:     ld      bc, #ENTRY_BYTES
        add     iy, bc
        jp      1$
4$:     ld      (newest), iy
        ld      hl, #0
        ld      (holes), hl
        ret

; From the slot with its MARK at HL to the one with its Y + 1 at DE. Sets the carry.
copy_bullet:
        dec     hl
        ex      de, hl
        ld      bc, #VELOCITY_Y - (Y + 1)
        add     hl, bc
        ex      de, hl
        .rept   Y + 2 - VELOCITY_Y
        ldi
        .endm
        ld      bc, #X - (Y + 2)
        add     hl, bc
        ex      de, hl
        add     hl, bc
        ex      de, hl
        .rept   VELOCITY_X + 2 - X
        ldi
        .endm
        ld      bc, #TEST - (VELOCITY_X + 2)
        add     hl, bc
        ld      a, (hl)
        ex      de, hl
        add     hl, bc
        ld      (hl), a
        scf
        ret

; ---- uint16_t pool_hit(const Box *box) ---------------------------------------------------------

; The box's address in HL; the count in DE.
_pool_hit::
        push    ix
        ld      ix, #0                  ; the count
        push    hl
        call    read_range
        pop     hl
        jr      c, 1$
        push    bc
        inc     hl
        inc     hl
        call    read_range
        pop     de
        ld      hl, (newest)
        call    nc, 2$
1$:     ex      (sp), ix
        pop     de
        ret
2$:     jp      (hl)

; Reads one axis of a box at HL, and cuts it to 0..255. Sets the carry if nothing is left.
; Otherwise a pixel is inside when (pixel - C) & 255 is at least B.
read_range:
        ld      e, (hl)
        inc     hl
        ld      a, (hl)
        or      a, a
        jr      z, 1$
        rla
        ccf
        ret     c                       ; it starts past 255
        ld      e, #0
1$:     inc     hl
        inc     hl
        inc     hl
        ld      c, (hl)
        inc     hl
        ld      a, (hl)
        or      a, a
        jr      z, 2$
        rla
        ret     c                       ; it ends before 0
        ld      c, #255
2$:     ld      a, c
        sub     a, e
        cpl
        ld      b, a
        inc     c
        ret

; Called by the directory entry of a slot in the box's rows. DE is the range of columns.
in_rows:
        pop     iy
        ld      l, 1 - ENTRY_BYTES (iy)
        ld      h, 2 - ENTRY_BYTES (iy)
        push    de
        ld      de, #X - Y
        add     hl, de
        pop     de
        ld      a, (hl)
        sub     a, e
        cp      a, d
        jr      c, 2$
        push    de
        ld      de, #MARK - (X + 1)
        add     hl, de
        ld      a, #HOLE
        cp      a, (hl)
        jr      z, 1$
        ld      (hl), a
        ld      de, #Y - MARK
        add     hl, de
        ld      de, (holes)
        ld      (holes), hl
        ld      (hl), e
        inc     hl
        ld      (hl), d
        inc     ix
1$:     pop     de
2$:     jp      (iy)
