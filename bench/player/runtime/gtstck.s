; Stands in for the BIOS's GTSTCK, and is as unkind as that is allowed to be: it changes every
; register and flag. The harness puts a jump to it at 0x00D5, and varies the junk.
        .module gtstck

        .area   _DATA
_harness_sticks::
        .ds     2
_harness_junk::
        .ds     2

        .area   _CODE
_harness_gtstck::
        ld      hl, (_harness_junk)
        ld      b, l
        ld      c, h
        ld      d, l
        ld      e, h
        exx
        ld      hl, (_harness_junk)
        ld      b, l
        ld      d, l
        ld      e, h
        push    hl
        pop     ix
        ld      iy, (_harness_junk)
        ld      c, a
        push    hl
        pop     af
        ex      af, af'
        ld      a, (_harness_sticks)
        dec     c
        jp      m, 1$
        ld      a, (_harness_sticks + 1)
        jr      z, 1$
        xor     a, a                    ; any other device is not connected
1$:     ld      h, a
        push    hl
        pop     af
        ld      h, e
        ld      c, e
        ret
