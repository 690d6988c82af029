; game.c again, in assembly for the MSX1, with two built exports. The ship stands still.
        include "enemy.inc"
        include "shots.inc"

LDIRVM: equ 005Ch
CHGMOD: equ 005Fh
COLOURS: equ 0F3E9h                     ; the text's, the background's and the border's
SPRITE_TABLE: equ 1B00h
SPRITE_PATTERNS: equ 3800h
TABLE_END: equ 208

SEED_KIND: equ 1
PETAL_KIND: equ 2
MIDDLE: equ enemy_max_x / 2
SHIP_Y: equ enemy_max_y - 24
BOSS_Y: equ 16
BOSS_SWAY: equ 32

boss_x: equ 0E000h                      ; the first six start as `first_values`
boss_step: equ boss_x + 1
boss_health: equ boss_x + 2
until_seed: equ boss_x + 3
until_shot: equ boss_x + 4
seeds: equ boss_x + 5
boss_box: equ boss_x + 6
seed: equ boss_box + 8
sprites: equ seed + enemy_shot_size

        org 4000h
        db "AB"
        dw start, 0, 0, 0, 0, 0, 0

start:  ld sp, 0F380h
        ld hl, 0101h
        ld (COLOURS + 1), hl
        ld a, 1
        call CHGMOD
        ld hl, shapes
        ld de, SPRITE_PATTERNS + 8
        ld bc, 6 * 8
        call LDIRVM
        ld hl, first_values
        ld de, boss_x
        ld bc, 6 + 8
        ldir
        ld hl, think
        call enemy_init
        call shots_init

frame:  call fire_shot
        call move_boss
        ld hl, sprites
        call draw_ship_and_boss
        call enemy_move                 ; each pool appends at HL
        call shots_move
        push hl
        call collide
        pop hl
        call show
        ld a, (boss_health)
        or a
        jr nz, frame
stop:   jr stop

fire_shot:
        ld hl, until_shot
        dec (hl)
        ret nz
        ld (hl), 12
        ld hl, MIDDLE
        ld de, SHIP_Y
        ld bc, 192 * 256 + 1            ; straight up, and kind 1
        jp shots_spawn

move_boss:
        ld a, (boss_step)
        ld hl, boss_x
        add a, (hl)
        ld (hl), a
        cp MIDDLE - BOSS_SWAY
        jr z, turn_back
        cp MIDDLE + BOSS_SWAY
        jr nz, drop_seed
turn_back:
        ld a, (boss_step)
        neg
        ld (boss_step), a
drop_seed:
        ld hl, until_seed
        dec (hl)
        ret nz
        ld (hl), 32
        ld ix, seed
        ld a, (boss_x)
        ld (ix + enemy_shot_x), 0
        ld (ix + enemy_shot_x + 1), a
        ld (ix + enemy_shot_y), 0
        ld (ix + enemy_shot_y + 1), BOSS_Y
        ld (ix + enemy_shot_wait), 40
        ld (ix + enemy_shot_step), 0
        ld hl, seeds
        ld a, (hl)
        add a, 16
        ld (hl), a
        and 48
        add a, 40
        ld c, SEED_KIND
fire_at_angle:
        call set_course
        push ix
        pop hl
        jp enemy_fire

; Gives the shot at IX the kind in C and the angle in A, which it keeps as its state.
set_course:
        ld (ix + enemy_shot_state), a
        ld l, a
        ld h, c
        add hl, hl
        add hl, hl
        ld de, enemy_velocity
        add hl, de
        push ix
        ex (sp), hl
        ld de, enemy_shot_vx
        add hl, de
        ex de, hl
        pop hl
        ld a, c
        ld bc, 4
        ldir                            ; vx and vy, after which come pattern and attr
        add a, a
        ld c, a
        ld hl, enemy_kinds
        add hl, bc
        ldi
        ldi
        ret

; enemy_move calls this for each bullet whose wait has run out. Its step counts its turns.
think:  push ix
        push hl
        pop ix
        ld a, (ix + enemy_shot_step)
        inc (ix + enemy_shot_step)
        cp 6
        jr nc, last_turn
        ld (ix + enemy_shot_wait), 8
last_turn:
        or a
        ld a, (ix + enemy_shot_state)
        jr z, burst
        add a, 6
        ld c, PETAL_KIND
        call set_course
        ld a, 1
        pop ix
        ret
burst:  sub 72
        ld b, 4
petal:  push bc
        ld c, PETAL_KIND
        call fire_at_angle
        pop bc
        ld a, (ix + enemy_shot_state)
        add a, 36
        djnz petal
        xor a
        pop ix
        ret

; Appends three records at HL.
draw_ship_and_boss:
        ld de, SHIP_Y * 256 + MIDDLE
        ld bc, 0107h
        call draw
        ld a, (boss_x)
        sub 4
        ld d, BOSS_Y
        ld e, a
        ld bc, 0202h
        call draw
        add a, 8
        ld e, a
        inc b
draw:   ld (hl), d
        inc hl
        ld (hl), e
        inc hl
        ld (hl), b
        inc hl
        ld (hl), c
        inc hl
        ret

; Each bullet that hits the ship gives the boss some health back.
collide:
        ld hl, ship_box
        call enemy_hit
        push de
        ld a, (boss_x)
        sub 8
        ld (boss_box), a
        add a, 16
        ld (boss_box + 4), a
        ld hl, boss_box
        call shots_hit
        pop bc
        ld a, (boss_health)
        add a, c
        sub e
        ld (boss_health), a
        ret

; Waits for the vertical blank, and uploads the table up to HL.
show:   ld (hl), TABLE_END
        ld de, sprites - 1
        or a
        sbc hl, de
        ld b, h
        ld c, l
        ei
        halt
        ld hl, sprites
        ld de, SPRITE_TABLE
        jp LDIRVM

first_values:
        db MIDDLE, 1, 6, 1, 1, 48
        dw 0, BOSS_Y - 4, 0, BOSS_Y + 4
ship_box:
        dw MIDDLE - 2, SHIP_Y - 2, MIDDLE + 2, SHIP_Y + 2
shapes: db 18h, 18h, 3Ch, 3Ch, 0BDh, 0FFh, 0FFh, 99h
        db 87h, 0CFh, 0FFh, 0F3h, 7Fh, 3Fh, 26h, 42h
        db 0E1h, 0F3h, 0FFh, 0CFh, 0FEh, 0FCh, 64h, 42h
        db 00h, 3Ch, 7Eh, 7Eh, 7Eh, 7Eh, 3Ch, 00h
        db 00h, 00h, 18h, 3Ch, 3Ch, 18h, 00h, 00h
        db 18h, 18h, 18h, 18h, 18h, 18h, 00h, 00h

        ds enemy_origin - $
        incbin "enemy.bin"
        ds shots_origin - $
        incbin "shots.bin"
        ds 8000h - $
