; The start of a built export. It turns registers into SDCC's calls, where they are not those
; already. entries.z80.inc explains each entry. Cycles are T states on an MSX.
        .module entries
        .globl  s__DATA, l__DATA, s__INITIALIZER, l__INITIALIZER, s__INITIALIZED

HAS_THINK = POOL_STEERING * (1 - IS_DISPLAY)

        .area   _CODE
        .if     IS_DISPLAY
_entry_begin::
        call    _built_begin
        ld      hl, (_built_sprite_next)
        ret

_entry_keep::
        ld      (_built_sprite_next), hl
        jp      _built_keep

_entry_end::
        ld      (_built_sprite_next), hl
        jp      _built_end

        .else
_entry_spawn::
        push    bc
        .if     SPAWN_BY_STRUCT
_entry_spawn_cycles == 121
        push    de
        push    hl
        ld      hl, #0
        add     hl, sp
        call    _built_spawn_struct
        pop     hl
        pop     hl
        pop     hl
        .else
_entry_spawn_cycles == 41
        call    _built_spawn            ; which removes its arguments
        .endif
        ret

_entry_move::
        ld      (_built_sprite_next), hl
        call    _built_move
        ld      hl, (_built_sprite_next)
        ret
        .endif

_entry_init::
        .if     HAS_THINK
        push    hl
        call    set_up_ram
        pop     hl
        ld      a, #0xC3                ; jp
        ld      (_built_think), a
        ld      (_built_think + 1), hl
        .else
        call    set_up_ram
        .endif
        jp      _built_init

; What a C program's start-up code does.
set_up_ram:
        ld      hl, #s__DATA
        ld      de, #s__DATA + 1
        ld      bc, #l__DATA - 1
        ld      (hl), #0
        ldir
        ld      bc, #l__INITIALIZER
        ld      a, b
        or      a, c
        ld      hl, #s__INITIALIZER
        ld      de, #s__INITIALIZED
        jr      z, 1$
        ldir
1$:     jp      initialise_statics

; This file is linked first, so it sets the order of the areas.
        .area   _HOME
        .area   _INITIALIZER
        .area   _GSINIT
initialise_statics:
        .area   _GSFINAL
        ret
_entry_rom_end::

        .area   _DATA
        .if     HAS_THINK
_built_think::
        .ds     3
        .endif
        .area   _INITIALIZED
        .area   _HEAP
_entry_ram_end::
