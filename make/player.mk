# The player as a BLOAD file for MSX BASIC. SPEEDS=256,384 replaces the shipped speeds.

.PHONY: player-bin

player-bin: all
	@$(BULLETBENCH) player $${SPEEDS:+--speed "$$SPEEDS"} --out $(LATEST)/player

tidy/bench/player/runtime/%: TIDY_FLAGS = $(HARNESS_FLAGS) -Icore/player
