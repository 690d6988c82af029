; pool-summary: each bullet is 31 bytes of code in RAM, with its state in the operands
; pool-cpus: z80
; pool-formats: 8.8
;
; A Z80 has one fast pointer, SP, and a pool has two things to walk: its bullets and the sprite
; queue. So the bullets become code, which the program counter walks, and SP pushes the sprites.
; pool_init fills RAM with copies of `slot`, pool_spawn writes a bullet into the operands of one,
; and pool_move jumps to the last one in use and falls through to slot 0:
;
;     slots: | unused | ... 33 32 | window | 31 ... 16 | window | 15 ... 1 0 | finish |
;
; A freed slot becomes a hole: it is marked and put on a list, and nothing is copied. Spawns fill
; holes first. The next pool_move closes any that are left, so the code that runs has none.
;
; pool_move masks interrupts, opens a window for them about every 3,000 T at most, and returns
; with them enabled. Costs here are T states on an MSX. docs/tuned-z80.md has the measurements.
        .module tuned
        .include "pool_config.inc"
        .globl  _bullet_velocity, _bullet_kinds, _sprite_next

; Where a slot keeps things. Words have the low byte first, so a pixel is at Y + 1 or X + 1.
VELOCITY_Y = 1
KIND = 4
Y = 8                                   ; in a hole, the address of the next hole's Y, or 0
X = 16
VELOCITY_X = 19
TEST = 27
SLOT_BYTES = 31
MARK = VELOCITY_Y + 1
HOLE = 0x80                             ; at MARK: no bullet is this fast

BLOCK = 16                              ; slots between windows; a power of two
WINDOW_BYTES = 11                       ; with the byte by which JP is longer than JR
FINISH_BYTES = 4                        ; no more than a window
ALL_BYTES = POOL_CAPACITY * SLOT_BYTES + ((POOL_CAPACITY - 1) / BLOCK) * WINDOW_BYTES
KIND_BYTES = 2 * 9
OPCODE_SCF = 0x37
OPCODE_SBC_H = 0x9C

        .macro  locate_slot             ; sets `offset` to where slot `index` starts
        offset = ALL_BYTES - (index + 1) * SLOT_BYTES - (index / BLOCK) * WINDOW_BYTES
        .endm

        .area   _DATA
holes:  .ds     2                       ; the first hole's Y, or 0
used:   .ds     2                       ; 4 times the slots in use, holes included
origin: .ds     2                       ; in pool_move: a slot's directory entry less its sprite
slots:  .ds     ALL_BYTES + WINDOW_BYTES ; `finish` replaces the last window
pages:  .ds     255 + 256 + KIND_BYTES  ; two tables, each from the start of a page
ROW_LIMITS = pages + 255                ; for each y, the last x inside; 0 if y is outside
KINDS = ROW_LIMITS + 256                ; a copy of bullet_kinds

        .area   _CODE
; For each slot: the address of its Y, and of the code that runs after it. An entry is as long as
; a sprite, so SP tells which slot is running.
        .dw     0, 0
directory:
        next = finish
        index = 0
        .rept   POOL_CAPACITY
        locate_slot
        .dw     slots + offset + Y, next
        next = slots + offset
        index = index + 1
        .endm
        .dw     0, next

; ---- The code that is copied to RAM ------------------------------------------------------------
; One bullet's frame, 168 T. B is the page of ROW_LIMITS, and SP is in the queue.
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
put_y:  ld      (0), hl                 ; back into this slot's Y
        ld      c, h
        ld      hl, #0                  ; X
        ld      de, #0                  ; VELOCITY_X
        add     hl, de
put_x:  ld      (0), hl
        ld      l, c
        ld      a, (bc)
        sbc     a, h                    ; TEST
; JR is 3 T faster than JP when it is not taken. It hops to the JR of a slot up to four further
; on, which is taken too, and so reaches the block's last slot. That one ends with `tail`.
hop:    jr      c, .
        push    hl
tail:   jp      c, suspect
        push    hl
; Lets a waiting interrupt in, on the real stack, which is in IY. The last block has `finish`.
window: ld      hl, #0
        add     hl, sp
        ld      sp, iy
        ei
        nop                             ; EI takes effect after one more instruction
        di
        ld      sp, hl
finish: ld      sp, iy
        ei
        ret

; ---- void pool_init(void) ----------------------------------------------------------------------
        .macro  copy_to_de from, bytes
        ld      hl, #from
        ld      bc, #bytes
        ldir
        .endm

_pool_init::
        ld      hl, #0
        ld      (holes), hl
        ld      (used), hl
        ld      d, #>ROW_LIMITS
        ld      e, l
1$:     ld      a, e
        cp      a, #FIELD_MAX_Y + 1
        sbc     a, a
        and     a, #FIELD_MAX_X
        ld      (de), a
        inc     e
        jr      nz, 1$
        inc     d
        copy_to_de _bullet_kinds, KIND_BYTES
        ld      de, #slots
        ld      bc, #POOL_CAPACITY
2$:     dec     bc
        push    bc
        call    write_slot
        pop     bc
        ld      a, b
        or      a, c
        jr      nz, 2$
        ld      de, #slots + ALL_BYTES + 1
        copy_to_de finish, FINISH_BYTES
        ret

; Writes slot number BC at DE, and advances DE.
write_slot:
        ld      a, c
        push    de
        pop     iy
        copy_to_de slot, SLOT_BYTES
        ld      hl, #Y - SLOT_BYTES
        add     hl, de
        ld      put_y + 1 - slot (iy), l
        ld      put_y + 2 - slot (iy), h
        ld      hl, #X - SLOT_BYTES
        add     hl, de
        ld      put_x + 1 - slot (iy), l
        ld      put_x + 2 - slot (iy), h
        and     a, #BLOCK - 1           ; how many slots follow in the block
        jr      z, 2$
        ld      b, a
        ld      a, #-2
1$:     add     a, #SLOT_BYTES
        ret     pe                      ; too far for a JR
        ld      hop + 1 - slot (iy), a
        djnz    1$
        ret
2$:     dec     de
        dec     de
        dec     de
        copy_to_de tail, WINDOW_BYTES+3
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
        jr      z, take_unused_slot     ; RAM is never in page 0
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
        ld      l, a
        ld      h, #>KINDS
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
        ld      de, (used)
        ld      hl, #directory
        add     hl, de
        ld      b, (hl)
        inc     hl
        ld      h, (hl)
        ld      l, b
        inc     h
        dec     h
        jr      z, 1$
        ld      (hl), #0
        inc     hl
        .rept   4
        inc     de
        .endm
        ld      (used), de
        jp      write_position
1$:     pop     hl                      ; the pool is full
        jp      (iy)

; ---- void pool_move(void) ----------------------------------------------------------------------
_pool_move::
        ld      a, (holes + 1)
        or      a, a
        call    nz, close_holes
        ld      de, (_sprite_next)
        ld      hl, #directory
        sbc     hl, de                  ; neither OR nor close_holes leaves a carry
        ld      (origin), hl
        ex      de, hl
        ld      bc, (used)
        add     hl, bc
        ld      (_sprite_next), hl      ; pushes go downward from here
        ld      b, #>ROW_LIMITS
        ld      iy, #0
        add     iy, sp
        di
        ld      sp, hl
        add     hl, de                  ; the first unused slot's entry
        inc     hl
        inc     hl
        ld      a, (hl)
        inc     hl
        ld      h, (hl)
        ld      l, a
        jp      (hl)

; Once a slot's sprite is pushed: saves SP in DE, and pops the slot's Y from its entry into HL.
        .macro  find_running_slot
        ld      hl, #0
        add     hl, sp
        ex      de, hl
        ld      hl, (origin)
        add     hl, de
        ld      sp, hl
        pop     hl
        .endm

; A slot's bullet may be outside: H = x, L = C = y, and its kind is pushed.
suspect:
        ld      a, (bc)
        cp      a, h
        jr      nc, false_alarm
leave:  pop     hl                      ; the queue's last sprite moves into this one's place
        ld      hl, (_sprite_next)
        .rept   2
        dec     hl
        ld      d, (hl)
        dec     hl
        ld      e, (hl)
        push    de
        .endm
        ld      (_sprite_next), hl
        find_running_slot
        ld      bc, (holes)
        ld      (holes), hl
        ld      (hl), c
        inc     hl
        ld      (hl), b
        ld      bc, #MARK - (Y + 1)
        add     hl, bc
        ld      (hl), #HOLE
resume: pop     hl
        ld      sp, iy                  ; a window, so that a run of leavers masks for no longer
        ei
        ld      b, #>ROW_LIMITS
        ex      de, hl
        di
        ld      sp, hl
        ex      de, hl
        jp      (hl)

false_alarm:
        or      a, a
        jr      z, leave                ; column 0 of a row that is outside
        push    hl
        ld      a, h
        find_running_slot
        or      a, a
        jr      z, resume
        ld      bc, #TEST - Y
        add     hl, bc
        ld      (hl), #OPCODE_SBC_H
        jr      resume

; Gives up slots from the last down, moving the bullet in each into a hole, until none is left.
close_holes:
        ld      iy, #directory
        ld      de, (used)
        add     iy, de
        ld      de, (holes)
1$:     ld      l, -4 (iy)
        ld      h, -3 (iy)
        ld      bc, #MARK - Y
        add     hl, bc
        jr      nc, 4$                  ; the 0 before the directory: the pool is empty
        ld      a, (hl)
        cp      a, #HOLE
        jr      z, 3$
2$:     ld      a, d                    ; HL at the last bullet's MARK, DE at a hole's Y
        or      a, a
        jr      z, 4$
        ex      de, hl
        ld      c, (hl)
        inc     hl
        ld      b, (hl)
        push    bc
        ex      de, hl
        sbc     hl, de
        add     hl, de
        call    c, copy_bullet          ; unless that hole has been given up
        pop     de
        jr      nc, 2$
3$:     ld      bc, #-4
        add     iy, bc
        jp      1$
4$:     push    iy
        pop     hl
        ld      de, #directory
        sbc     hl, de
        ld      (used), hl
        sbc     hl, hl
        ld      (holes), hl
        ret

; From the slot with its MARK at HL to the one with its Y + 1 at DE. Sets the carry.
copy_bullet:
        dec     hl
        ex      de, hl
        ld      bc, #VELOCITY_Y - (Y + 1)
        add     hl, bc
        ex      de, hl
        ld      bc, #Y + 2 - VELOCITY_Y
        ldir
        ld      c, #X - (Y + 2)
        add     hl, bc
        ex      de, hl
        add     hl, bc
        ex      de, hl
        ld      c, #VELOCITY_X + 2 - X
        ldir
        ld      c, #TEST - (VELOCITY_X + 2)
        add     hl, bc
        ld      a, (hl)
        ex      de, hl
        add     hl, bc
        ld      (hl), a
        scf
        ret

; ---- uint16_t pool_hit(const Box *box) ---------------------------------------------------------
_pool_hit::                             ; the box's address in HL; the count in DE
        push    ix
        ld      ix, #0                  ; the count
        call    read_range
        jr      c, 1$
        push    bc
        dec     hl
        dec     hl
        dec     hl
        call    read_range
        pop     de
        call    nc, 2$
1$:     ex      (sp), ix
        pop     de
        ret
2$:     push    de
        ld      de, (used)              ; a test is 8 bytes
        ld      hl, #row_tests_end
        sbc     hl, de
        sbc     hl, de
        pop     de
        jp      (hl)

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

; A test for each slot, the last first, so that those in use are at the end. 35 T each.
        index = POOL_CAPACITY
        .rept   POOL_CAPACITY
        index = index - 1
        locate_slot
        ld      a, (slots + offset + Y + 1)
        sub     a, c
        cp      a, b
        call    nc, in_rows
        .endm
row_tests_end:
        ret

; Called by the test of a slot in the box's rows. DE is the range of columns.
in_rows:
        pop     iy
        ld      l, -7 (iy)              ; the test's operand
        ld      h, -6 (iy)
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
