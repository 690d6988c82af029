; Every entry may change d0, d1, a0 and a1, and keeps the other registers.
; Added cycles are on top of the display code's own.
; bulletbench's docs/display.md says how to set the machine up for it.

; Call it once, before the blank's interrupt can call NAME_show.
;   Adds 18 cycles for each byte of RAM, which it clears, and under 200 more.
NAME_init: equ @entry_init@

; Starts a frame. After a NAME_end, wait for a blank first.
;   Out: a0 = an empty table, for @=others@ records of your own and then the pools' @=capacity@
;   Adds 56 cycles.
NAME_begin: equ @entry_begin@

; The records so far are never dropped, and the first of them is in front.
;   In: a0 = after the last of them
;   Adds 32 cycles.
NAME_keep: equ @entry_keep@

; The frame is finished, and its records now belong to the display.
;   In: a0 = after the last record
;   Adds 32 cycles.
NAME_end: equ @entry_end@

; Sends the newest finished frame to the video chip. Call it early in every vertical blank.
;   Adds no cycles.
NAME_show: equ @built_show@

; The handler of the raster interrupt, which keeps every register. Put its address in the vector.
NAME_interrupt: equ @built_interrupt@
