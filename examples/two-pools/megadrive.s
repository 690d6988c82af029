/* The vectors and the cartridge's header. The game takes no interrupts. */
        .section .start, "ax"
        .long   0, start                /* the stack starts at the top of RAM */
        .rept   62
        .long   stop_here
        .endr
        .ascii  "SEGA MEGA DRIVE "
        .org    0x1A0, ' '
        .long   0, 0x1FFFF, 0xFF0000, 0xFFFFFF
        .org    0x1F0, ' '
        .ascii  "JUE"
        .org    0x200, ' '
