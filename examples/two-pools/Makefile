# A small game with two exported pools, for three machines:
#
#   make megadrive      writes OUT/megadrive/game.bin
#   make x68000         writes OUT/x68000/iplrom.dat, and an empty cgrom.dat that MAME asks for
#   make msx            writes OUT/msx/game.rom
#   make msx-pasmo      writes OUT/msx-pasmo/game.rom, from game.asm

BULLETBENCH ?= bulletbench
ENEMY_POOL ?= tuned
SHOTS_POOL ?= dense
OUT ?= build

.PHONY: all megadrive x68000 msx msx-pasmo
all: megadrive x68000 msx

# A kind is a speed, a pattern and an attr. The patterns are machine.h's shapes, and attr is the
# size on the Mega Drive, the priority on the X68000 and the colour on the MSX.
megadrive:
	$(BULLETBENCH) export --machine megadrive --pool $(ENEMY_POOL) --prefix enemy --capacity 64 \
	    --steering --kind 1,4,0 --kind 1.5,5,0 --out $(OUT)/$@
	$(BULLETBENCH) export --machine megadrive --pool $(SHOTS_POOL) --prefix shots --capacity 4 \
	    --kind 4,6,0 --out $(OUT)/$@
	$(M68K_LINK)
	m68k-linux-gnu-objcopy -O binary --pad-to 0x20000 $(OUT)/$@/game.elf $(OUT)/$@/game.bin

# The exports bring the ring with them. A pattern's high byte is its palette.
x68000:
	$(BULLETBENCH) export --machine x68000-ring --pool $(ENEMY_POOL) --prefix enemy --capacity 256 \
	    --steering --kind 1,0x104,3 --kind 1.5,0x105,3 --out $(OUT)/$@
	$(BULLETBENCH) export --machine x68000-ring --pool $(SHOTS_POOL) --prefix shots --capacity 4 \
	    --kind 4,0x106,3 --out $(OUT)/$@
	$(M68K_LINK)
	m68k-linux-gnu-objcopy -O binary --pad-to 0x1000000 $(OUT)/$@/game.elf $(OUT)/$@/iplrom.dat
	head -c 786432 /dev/zero > $(OUT)/$@/cgrom.dat

M68K_LINK = m68k-linux-gnu-gcc $(M68K_FLAGS) -I$(OUT)/$@ -T $@.ld -o $(OUT)/$@/game.elf \
    game.c $@.c $$(find $(OUT)/$@ -name '*.c') \
    -x assembler-with-cpp $@.s start.s $$(find $(OUT)/$@ -name '*.s')

include m68k.mk

# SDCC takes one source at a time, and links the start-up code first.
msx:
	$(BULLETBENCH) export --machine msx-wide --pool $(ENEMY_POOL) --prefix enemy --capacity 24 \
	    --steering --kind 1,4,11 --kind 1.5,5,9 --out $(OUT)/$@
	$(BULLETBENCH) export --machine msx-wide --pool $(SHOTS_POOL) --prefix shots --capacity 4 \
	    --kind 4,6,15 --out $(OUT)/$@
	for source in game.c msx.c $$(find $(OUT)/$@ -name '*.c'); do \
	    sdcc -mz80 --opt-code-speed -I$(OUT)/$@ -c $$source -o $(OUT)/$@/ || exit; done
	for source in $$(find $(OUT)/$@ -name '*.s'); do sdasz80 -o $$source || exit; done
	sdasz80 -o $(OUT)/$@/start.rel msx.s
	cd $(OUT)/$@ && sdcc -mz80 --no-std-crt0 --code-loc 0x4000 --data-loc 0xC000 -o game.ihx \
	    start.rel game.rel msx.rel enemy.rel shots.rel
	makebin -s 32768 -o 16384 $(OUT)/$@/game.ihx $(OUT)/$@/game.rom

# With addresses, an export is built code, which any assembler can take.
msx-pasmo:
	$(BULLETBENCH) export --machine msx-wide --pool $(ENEMY_POOL) --prefix enemy --capacity 24 \
	    --steering --kind 1,4,11 --kind 1.5,5,9 --origin 4400h --ram 0C000h --out $(OUT)/$@
	$(BULLETBENCH) export --machine msx-wide --pool $(SHOTS_POOL) --prefix shots --capacity 4 \
	    --kind 4,6,15 --origin 6800h --ram 0D000h --out $(OUT)/$@
	pasmo -I $(OUT)/$@ game.asm $(OUT)/$@/game.rom
