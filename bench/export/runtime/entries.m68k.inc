; Every entry may change d0, d1, a0 and a1, and keeps the other registers.
; Added cycles are on top of the pool's own. `bulletbench run` also counts a caller's loading of the
; arguments and its jsr, which are now yours.

; Empties the pool. Call it before any other entry.
;   In: a0 = your think routine, which is explained below@?built_think@
;   Adds 18 cycles for each byte of RAM, which it clears, and under 200 more.
NAME_init: equ @entry_init@

; Adds a bullet, unless the pool is full.
;   In: d0.w = x and d1.w = y, in pixels; d2.b = kind; d3.b = angle, where 0 is right and 64 is down
;   Adds @=entry_spawn_cycles@ cycles.
NAME_spawn: equ @entry_spawn@

; Moves each bullet and frees those outside the field. Writes a sprite record for every other.
;   In: a0 = where the first record goes, with room for NAME_room records
;   Out: a0 = after the last record
;   Adds 76 cycles.
NAME_move: equ @entry_move@

; Frees the bullets whose pixel is inside a box.
;   In: a0 = the box: four words, which are its left, top, right and bottom pixels
;   Out: d0.w = how many
;   Adds 56 cycles.
NAME_hit: equ @entry_hit@

; The same, but it only counts them.
NAME_graze: equ @entry_graze@

; Copies a shot into the pool, unless that is full.
;   In: a0 = the shot
;   Adds 56 cycles.
NAME_fire: equ @entry_fire@

; NAME_move calls your think routine for each bullet whose wait has run out.@?built_think@
;   In: a0 = the shot. You may change any field, and call NAME_fire, but no other entry.
;   Out: d0.b = 0 to free the bullet, or anything else to keep it
;   It must keep d2 to d7 and a2 to a6. The way to it adds 44 cycles.

; Calls your routine for each bullet whose pixel is inside a box.
;   In: a0 = the box; a1 = your routine
;   Out: d0.w = how many were freed
;   The routine gets a0 = the shot, which it must not change. It returns d0.b = 0 to free the
;   bullet, keeps d2 to d7 and a2 to a6, and calls no entry of this pool.
;   Adds 92 cycles, and 44 for each call of the routine.
NAME_touch: equ @entry_touch@
