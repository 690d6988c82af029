/* An IPL ROM starts at 0xFE0000, and the CPU takes its stack and its entry from 0xFF0000. */
vectors = 0;

SECTIONS
{
    .text 0xFE0000 : { LONG(0) . = 0x10000; *(.start) *(.text*) *(.rodata*) . = ALIGN(4); }
    data_in_rom = .;
    .data 0x1000 : AT(data_in_rom) { data_start = .; *(.data*) data_end = .; }
    .bss (NOLOAD) : { *(.bss*) *(COMMON) bss_end = .; }
    /DISCARD/ : { *(.eh_frame) }
}
