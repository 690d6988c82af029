# The committed figures of the emulated machines, and the gate on them.

LIMIT ?= 2
REFERENCE_RUN := run --machine x68000 --machine megadrive --machine msx --bullets 8,80,256 --brief

.PHONY: compare reference

compare: all
	@$(BULLETBENCH) $(REFERENCE_RUN) --json $(LATEST)/working-tree.json >/dev/null
	@$(BULLETBENCH) compare results/reference.json $(LATEST)/working-tree.json \
	    --limit $(LIMIT) --same-compilers

# The new file is moved into place only once every pool has passed.
reference: all
	$(call need,plot)
	@$(BULLETBENCH) $(REFERENCE_RUN) --slowdown --json build/reference/reference.json
	@$(BULLETBENCH) run --machine x68000 --json build/reference/sweep.json >/dev/null
	@$(BULLETBENCH) plot build/reference/sweep.json --out build/reference \
	    --replay --pool array-scan --pool tuned >/dev/null
	cp build/reference/x68000-slowdown.png build/reference/replay.gif docs/images/
	mv build/reference/reference.json results/reference.json
