# The report on the built-in pools: a game's frame on each machine, and then the sweep to 256.

MACHINES := --machine x68000 --machine megadrive --machine msx
# Bullets aimed at a player who is tested for a hit each frame, in a pool of the machine's own size.
GAME_FRAME := --scenario aimed --capacity sprites --grow

.PHONY: bench time-commands

bench:
	$(call need,build plot)
	$(call build,$(BULLETBENCH))
	@$(BULLETBENCH) run $(MACHINES) $(GAME_FRAME) --json build/bench/game.json
	@$(BULLETBENCH) run $(MACHINES) --grow --player \
	    --merge build/bench/game.json --json build/bench/sweep.json
	@$(BULLETBENCH) run --machine host --bullets 0,16,32,64,128,192,256 --player \
	    --merge build/bench/sweep.json --json $(LATEST)/results.json --csv $(LATEST)/results.csv
	@$(BULLETBENCH) plot $(LATEST)/results.json --out $(LATEST) --replay --scenario steady

time-commands: all
	$(call need,plot emulators timing)
	@scripts/time-commands $(BULLETBENCH)
