; Every entry keeps IX, and may change all other registers, the alternate set included.
; Added cycles are T states on an MSX, on top of the pool's own. `bulletbench run` also counts a
; caller's loading of the arguments and its call, which are now yours.

; Empties the pool. Call it before any other entry.
;   In: HL = your think routine, which is explained below@?built_think@
;   Adds 23 cycles for each byte of RAM, which it clears, and under 250 more.
NAME_init: equ @entry_init@

; Adds a bullet, unless the pool is full.
;   In: HL = x and DE = y, in pixels; C = kind; B = angle, where 0 is right and 64 is down
;   Adds @=entry_spawn_cycles@ cycles.
NAME_spawn: equ @entry_spawn@

; Moves each bullet and frees those outside the field. Writes a sprite record for every other.
;   In: HL = where the first record goes, with room for NAME_room records
;   Out: HL = after the last record
;   Adds 63 cycles. It may mask interrupts for a while, and return with them enabled.
NAME_move: equ @entry_move@

; Frees the bullets whose pixel is inside a box.
;   In: HL = the box: four words, which are its left, top, right and bottom pixels
;   Out: DE = how many
;   Adds no cycles.
NAME_hit: equ @built_hit@

; The same, but it only counts them.
NAME_graze: equ @built_graze@

; Copies a shot into the pool, unless that is full.
;   In: HL = the shot
;   Adds no cycles.
NAME_fire: equ @built_fire@

; NAME_move calls your think routine for each bullet whose wait has run out.@?built_think@
;   In: HL = the shot. You may change any field, and call NAME_fire, but no other entry.
;   Out: A = 0 to free the bullet, or anything else to keep it
;   It must keep IX. The way to it adds 11 cycles.

; Calls your routine for each bullet whose pixel is inside a box.
;   In: HL = the box; DE = your routine
;   Out: DE = how many were freed
;   The routine gets HL = the shot, which it must not change. It returns A = 0 to free the bullet,
;   keeps IX, and calls no entry of this pool.
;   Adds no cycles.
NAME_touch: equ @built_touch@
