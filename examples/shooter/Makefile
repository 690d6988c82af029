# A small Mega Drive shooter that slows down. `make` writes game.bin and game.elf.
# Its start-up code and its video code are those of the example beside it.

MACHINE := ../two-pools
include $(MACHINE)/m68k.mk

game.bin: game.elf
	m68k-linux-gnu-objcopy -O binary --pad-to 0x20000 $< $@

game.elf: $(wildcard *.c *.h)
	m68k-linux-gnu-gcc $(M68K_FLAGS) -g -I. -I$(MACHINE) -T $(MACHINE)/megadrive.ld -o $@ \
	    $(wildcard *.c) $(MACHINE)/megadrive.c \
	    -x assembler-with-cpp $(MACHINE)/megadrive.s $(MACHINE)/start.s
