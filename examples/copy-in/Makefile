# Builds game.c from a copy of core/ and nothing else, into OUT:
#
#   make host POOL=tuned.host.c
#   make m68k POOL=tuned.m68k.S
#   make z80  POOL=tuned.z80.s

CORE ?= ../../core
POOL ?= dense.c
OUT ?= ../../build/copy-in
CFLAGS ?= -O2 -Wall -Wextra

SOURCES := game.c $(addprefix $(CORE)/,sprite.c sprite_put.c bullet_kinds.c pools/$(POOL))

.PHONY: host m68k z80

host: | $(OUT)
	gcc $(CFLAGS) -I$(CORE) $(SOURCES) -o $(OUT)/game

# -nostdlib keeps out Debian's libgcc, which holds 68020 instructions. The two -fno- flags stop gcc
# from making long accesses at odd addresses. A real game adds its start-up code and linker script.
m68k: | $(OUT)
	m68k-linux-gnu-gcc -m68000 -ffreestanding -fno-pic -fno-store-merging \
	    -fno-expensive-optimizations $(CFLAGS) -I$(CORE) $(SOURCES) \
	    -nostdlib -static -Wl,--entry=main,-z,noexecstack -o $(OUT)/game.elf

# SDCC takes one source at a time. A real game replaces its default start-up code.
z80: | $(OUT)
	for source in $(filter %.c,$(SOURCES)); do \
	    sdcc -mz80 --opt-code-speed -I$(CORE) -c $$source -o $(OUT)/ || exit; done
	$(if $(filter %.s,$(POOL)),sdasz80 -I$(CORE) -o $(OUT)/$(POOL:.s=.rel) $(CORE)/pools/$(POOL))
	sdcc -mz80 --data-loc 0xC000 $(patsubst %,$(OUT)/%.rel,$(basename $(notdir $(SOURCES)))) \
	    -o $(OUT)/game.ihx

$(OUT):
	mkdir -p $@
