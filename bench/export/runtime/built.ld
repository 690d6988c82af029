/* A built export for the 68000. The harness defines ORIGIN_AT and RAM_AT. */
SECTIONS
{
    /DISCARD/ : { *(.eh_frame .note .note.* .comment) }

    .text ORIGIN_AT : { KEEP(*subject.o(.text .text.* .rodata*)) *(.text .text.* .rodata*) . = ALIGN(2); }
    data_in_rom = .;
    .data RAM_AT : AT(data_in_rom) { data_start = .; *(.data .data.*) . = ALIGN(2); data_end = .; }
    .bss data_end (NOLOAD) : { *(.bss .bss.*) *(COMMON) . = ALIGN(2); entry_ram_end = .; }
    entry_rom_end = data_in_rom + SIZEOF(.data);
}
