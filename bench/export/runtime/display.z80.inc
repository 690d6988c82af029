; Every entry keeps IX, and may change all other registers, the alternate set included.
; Added cycles are T states on an MSX, on top of the display code's own.
; NAME_init and NAME_show set the video chip's address, so call them with interrupts off.

; Call it once, before the blank's interrupt can call NAME_show.
;   Adds 23 cycles for each byte of RAM, which it clears, and under 250 more.
NAME_init: equ @entry_init@

; Starts a frame. After a NAME_end, wait for a blank first.
;   Out: HL = an empty table, for @=others@ records of your own and then the pools' @=capacity@
;   Adds 46 cycles.
NAME_begin: equ @entry_begin@

; The records so far are never dropped, and the first of them is in front.
;   In: HL = after the last of them
;   Adds 28 cycles.
NAME_keep: equ @entry_keep@

; The frame is finished, and its records now belong to the display.
;   In: HL = after the last record
;   Adds 28 cycles.
NAME_end: equ @entry_end@

; Sends the newest finished frame to the video chip. Call it early in every vertical blank.
;   Adds no cycles.
NAME_show: equ @built_show@
