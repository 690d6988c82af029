; An assembly pool that is built for checking is called through these, and calls the game
; through one. They fill the scratch registers and the flags from harness_junk, where compiled
; code would often leave zeros.
        .module junk
        .include "pool_config.inc"

        .area   _CODE
; Each of these spoils its own register and all those after it.
spoil_hl:
        ld      hl, (_harness_junk)
spoil_de:
        ld      de, (_harness_junk + 2)
spoil_bc:
        exx
        ld      hl, (_harness_junk + 4)
        ld      de, (_harness_junk + 6)
        ld      bc, (_harness_junk + 8)
        push    bc
        pop     af
        ex      af, af'
        push    de
        pop     af
        exx
        ld      bc, (_harness_junk + 10)
        ld      iy, (_harness_junk + 12)
        ret

_junk_pool_init::
        call    spoil_hl
        jp      _pool_init
_junk_pool_spawn::
        call    spoil_bc
        jp      _pool_spawn
_junk_pool_move::
        call    spoil_hl
        jp      _pool_move
_junk_pool_hit::
        call    spoil_de
        jp      _pool_hit

        .if     POOL_STEERING
_junk_pool_fire::
        call    spoil_de
        jp      _pool_fire
_junk_pool_graze::
        call    spoil_de
        jp      _pool_graze

        .if     POOL_TOUCH
_junk_pool_touch::
        call    spoil_bc
        jp      _pool_touch

_harness_answer::
        call    _harness_bare_answer
        jr      spoil_all_but_a
        .endif

_bullet_think::
        call    _harness_think
spoil_all_but_a:
        push    af
        call    spoil_hl
        ex      (sp), hl
        ld      a, h
        pop     hl
        ret
        .endif
