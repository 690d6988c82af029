; The MSX's plainest display code: the first 32 sprites of the queue, as they come. On an MSX2 it
; also keeps the colour table. display.h says how to call it.
        .module display
        .include "msx/table.z80.s"

        .area   _DATA
shown:  .ds     1

        .area   _CODE
_display_init::
        call    clear_table
_display_begin::
        xor     a, a
        ld      (is_finished), a
        ld      hl, #_sprite_queue
        ld      (_sprite_next), hl
_display_keep::
        ret

_display_end::
        call    count_queued
        ld      (shown), a
        ld      a, #1
        ld      (is_finished), a
        ret

_display_show::
        ld      a, (is_finished)
        or      a, a
        ret     z
        ld      a, (shown)
        call    start_table
        ld      a, (shown)
        jp      end_table
