; What the MSX's display code shares: the way to the video chip's table.
;
; display_init and display_show set the chip's address, so call them with interrupts off. The hook
; H.TIMI is such a place, if the game masks interrupts while it uses VRAM itself. They change AF, BC,
; DE and HL, and on an MSX2 the chip's register 14.
        .include "pool_config.inc"
        .globl  _sprite_queue, _sprite_next

; SPRITE_COLOUR_TABLE is 1 on an MSX2, in SCREEN 4 or above. There the chip ignores a record's attr,
; and takes a colour for each of the sprite's 16 rows from a table 512 bytes before the records.

; DISPLAY_TABLE is where the records go in VRAM, such as 0x7600 in SCREEN 5. 0 is for where the BIOS
; has them in SCREEN 1 and 2, or 4.
        .if     DISPLAY_TABLE
TABLE = DISPLAY_TABLE
        .else
TABLE = 0x1B00 + 0x300 * SPRITE_COLOUR_TABLE
        .endif

SLOTS = 32
LINE_LIMIT = 4 + 4 * SPRITE_COLOUR_TABLE
ENDING_ROW = 208 + 8 * SPRITE_COLOUR_TABLE
VDP_DATA = 0x98
VDP_CONTROL = 0x99
WRITE_TABLE = 0x4000 + (TABLE & 0x3FFF)
WRITE_COLOURS = WRITE_TABLE - 512

        .area   _DATA
is_finished:    .ds     1               ; a frame is waiting for display_show
        .if     SPRITE_COLOUR_TABLE
colours:        .ds     SLOTS           ; what the chip has for each slot
        .endif

        .area   _CODE

        .macro  set_address command
        .if     SPRITE_COLOUR_TABLE
        ld      a, #TABLE >> 14
        out     (VDP_CONTROL), a
        ld      a, #0x80 + 14           ; the register for the address's top bits
        out     (VDP_CONTROL), a
        .endif
        ld      a, #<(command)
        out     (VDP_CONTROL), a
        ld      a, #>(command)
        out     (VDP_CONTROL), a
        .endm

; Sends the record at HL to port C, and takes 4 from B. While it draws, an MSX1 takes a byte every
; 29 cycles, and an MSX2 every 15. On an MSX2, DE walks through `colours`.
        .macro  send_record
        .if     SPRITE_COLOUR_TABLE
        outi
        outi
        outi
        ld      a, (de)
        cp      a, (hl)
        call    nz, recolour
        inc     de
        .else
        .rept   3
        outi
        jp      . + 3
        .endm
        .endif
        outi
        .endm

; Leaves the chip with no sprites, and no frame waiting.
clear_table:
        .if     SPRITE_COLOUR_TABLE
        set_address WRITE_COLOURS
        ld      hl, #colours
        ld      c, #SLOTS
        xor     a, a
1$:     ld      (hl), a
        inc     hl
        ld      b, #16
2$:     out     (VDP_DATA), a
        djnz    2$
        dec     c
        jr      nz, 1$
        .endif
        xor     a, a
        call    start_table
        xor     a, a
        jr      end_table

; Starts the table with the first A records of the queue.
start_table:
        ld      hl, #is_finished
        ld      (hl), #0
        add     a, a
        add     a, a
        ld      b, a
        set_address WRITE_TABLE
        ld      c, #VDP_DATA
        .if     SPRITE_COLOUR_TABLE
        ld      de, #colours
        .endif
        ret     z
        ld      hl, #_sprite_queue
1$:     send_record
        jp      nz, 1$
        ret

; After A records in all.
end_table:
        cp      a, #SLOTS
        ret     nc
        ld      a, #ENDING_ROW
        out     (VDP_DATA), a
        ret

; A = the records in the queue, or SLOTS if there are more. HL = sprite_next.
count_queued:
        ld      hl, (_sprite_next)
        ld      a, l
        sub     a, #<_sprite_queue
        ld      c, a
        ld      a, h
        sbc     a, #>_sprite_queue
        ld      a, #SLOTS
        ret     nz
        bit     7, c
        ret     nz
        ld      a, c
        rrca
        rrca
        ret

        .if     SPRITE_COLOUR_TABLE
; Gives DE's slot the colour at HL, and returns the chip to the last byte of the slot's record.
recolour:
        ld      a, e
        sub     a, #<colours
        add     a, a
        add     a, a
        push    af
        add     a, a
        add     a, a
        out     (VDP_CONTROL), a
        ld      a, #>WRITE_COLOURS
        adc     a, #0
        out     (VDP_CONTROL), a
        ld      a, (hl)
        ld      (de), a
        .rept   15
        out     (VDP_DATA), a
        nop
        .endm
        out     (VDP_DATA), a
        pop     af
        or      a, #3
        out     (VDP_CONTROL), a
        ld      a, #>WRITE_TABLE
        out     (VDP_CONTROL), a
        ret
        .endif
