; A pool that only calls a built export, as entries.z80.inc says to. So the model can judge the
; built bytes. The addresses of their entries are put before this text.
        .module caller
        .area   _CODE
_pool_handles_wide_field::

_pool_init::
        .if     POOL_STEERING
        ld      hl, #_bullet_think
        .endif
        jp      entry_init

_pool_spawn::
        pop     af
        pop     bc
        push    af
        jp      entry_spawn

_pool_move::
        ld      hl, (_sprite_next)
        call    entry_move
        ld      (_sprite_next), hl
        ret

_pool_hit::
        jp      built_hit

        .if     POOL_STEERING
_pool_fire::
        jp      built_fire
_pool_graze::
        jp      built_graze
        .endif

        .if     POOL_TOUCH
_pool_touch::
        jp      built_touch
        .endif
