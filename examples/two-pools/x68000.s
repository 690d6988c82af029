/* What the CPU reads at reset. The stack starts at the top of the first megabyte. */
        .section .start, "ax"
        .long   0x100000, start
