; A move writes no further than NAME_room records. Some of them are only scratch space.
NAME_capacity: equ @=capacity@
NAME_room: equ @=room@

; The last pixel inside the field.
NAME_max_x: equ @=max_x@
NAME_max_y: equ @=max_y@

; One pixel is 1 shifted left by NAME_shift in a position or a speed, which takes @=fixed_bytes@ bytes.
NAME_shift: equ @=shift@

; The kinds of bullet are numbered from 1 to NAME_kind_count, and each table starts with an unused
; kind 0. In NAME_kinds a kind has its pattern and attr, in @=kind_bytes@ bytes. In NAME_velocity it
; has an x speed and a y speed for each of 256 angles.
NAME_kind_count: equ @=kinds@
NAME_kinds: equ @built_kinds@
NAME_velocity: equ @built_velocity@

; Where a sprite record keeps things. The field's corner is at @=sprite_origin@, @=sprite_origin@.
NAME_sprite_x: equ @=sprite_x@
NAME_sprite_y: equ @=sprite_y@
NAME_sprite_pattern: equ @=sprite_pattern@
NAME_sprite_attr: equ @=sprite_attr@
NAME_sprite_size: equ @=sprite_size@

; Before a move, record n must link to n + 1. So set all the links once, end the chain for each
; upload by making one link 0, and put that link back afterwards.
NAME_sprite_link: equ @=sprite_link@

; Where a shot keeps things. wait is a byte: the moves until it thinks, or 0 for never.@?built_think@
; step, a byte, and state, a word, are yours. No speed may be more than 16 pixels.
NAME_shot_x: equ 0
NAME_shot_y: equ @=fixed_bytes@
NAME_shot_vx: equ @=shot_vx@
NAME_shot_vy: equ @=shot_vy@
NAME_shot_pattern: equ @=shot_pattern@
NAME_shot_attr: equ @=shot_attr@
NAME_shot_wait: equ @=shot_wait@
NAME_shot_step: equ @=shot_step@
NAME_shot_state: equ @=shot_state@
NAME_shot_size: equ @=shot_size@
