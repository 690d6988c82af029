; NAME.bin works only at NAME_origin, so put it there with incbin. It uses your stack, and the RAM
; from NAME_ram. Each end is the first address that is yours again.
; Checksum of NAME.bin: @CHECKSUM@
NAME_origin: equ @origin@
NAME_rom_end: equ @entry_rom_end@
NAME_ram: equ @ram@
NAME_ram_end: equ @entry_ram_end@

; Where in VRAM it keeps the video chip's table. A later export keeps this.
NAME_sprite_table: equ @sprite_table@
