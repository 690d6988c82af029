; player_read_stick for the MSX, which portable.c needs. The device and the result are both in A.
        .module read_stick
GTSTCK = 0x00D5

        .area   _CODE
_player_read_stick::
        push    ix                      ; the BIOS may change it, and C counts on it
        call    GTSTCK
        pop     ix
        ret
