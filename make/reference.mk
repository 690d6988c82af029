# The committed figures of the emulated machines, the gate on them, and the manual's share of them.

LIMIT ?= 2

MEASURED := build/reference
FAST_POOLS := --pool hand-scan --pool tuned
GATE = @$(BULLETBENCH) compare --limit $(LIMIT) --same-compilers
# Runs into the file named $(1), behind the results of the one named $(2).
run-into = @$(BULLETBENCH) run >/dev/null --brief --json $(MEASURED)/$(1).json \
    $(if $(2),--merge $(MEASURED)/$(2).json)

.PHONY: measure-reference compare reference pictures figures

measure-reference: all
	$(call run-into,aimed) $(MACHINES) $(GAME_FRAME) --bullets 16,128
	$(call run-into,steady,aimed) $(MACHINES) --bullets 8,80,256 --slowdown
	$(call run-into,curving,steady) $(MACHINES) --scenario curving --capacity sprites \
	    --bullets 128 --pool struct-argument --pool dense $(FAST_POOLS)
	$(call run-into,rotation,curving) --machine megadrive-rotation --machine msx-rotation \
	    --pool tuned --scenario aimed --capacity sprites --bullets 128
	$(call run-into,ring,rotation) --machine x68000-ring $(FAST_POOLS) $(GAME_FRAME) --bullets 128
	@# What the video chip hides is gated only at fixed counts, and at 128 the ring hides nothing.
	$(call run-into,reference,ring) --machine x68000-ring --pool tuned --capacity 512 \
	    --bullets 320,512
	@# A reserve changes a machine's profile, so this run needs a file of its own.
	$(call run-into,reserved) --machine x68000 --machine x68000-ring $(FAST_POOLS) $(GAME_FRAME) \
	    --bullets 128 --reserve 40%

compare: measure-reference
	$(GATE) results/reference.json $(MEASURED)/reference.json
	$(GATE) results/reserved.json $(MEASURED)/reserved.json

# The new files are copied into place only once every pool has passed.
reference: measure-reference pictures
	cp $(MEASURED)/reference.json $(MEASURED)/reserved.json results/
	@$(MAKE) figures

pictures: all
	$(call need,plot)
	$(call run-into,classic) $(MACHINES) --machine host --bullets 16:256:16 --pool array-scan \
	    --pool malloc-list --pool static-freelist --pool struct-argument
	$(PYTHON) -B -m plots.classic_chart $(MEASURED)/classic.json docs/images/classic-pools.png
	@$(BULLETBENCH) run --pool array-scan --pool tuned --bullets 256 \
	    --json $(MEASURED)/replay.json >/dev/null
	@$(BULLETBENCH) plot $(MEASURED)/replay.json --out $(MEASURED) --replay >/dev/null
	cp $(MEASURED)/replay.gif docs/images/

figures:
	@$(PYTHON) -B -m plots.figures $(wildcard *.md docs/*.md)
