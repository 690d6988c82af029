# gprof's flat profile and call graph, for the host and the 68000: make profile POOL=dense

POOL ?= array-scan
PROFILES := $(LATEST)/profile

.PHONY: profile

profile: export POOL := $(POOL)
profile: all
	@$(BULLETBENCH) profile --pool "$$POOL" --machine host \
	    --gmon $(PROFILES)/host.gmon --elf $(PROFILES)/host.elf
	@$(BULLETBENCH) profile --pool "$$POOL" --machine x68000 \
	    --gmon $(PROFILES)/x68000.gmon --elf $(PROFILES)/x68000.elf \
	    --callgrind $(PROFILES)/callgrind.out.x68000 >$(PROFILES)/x68000.txt
	@echo; head -n 2 $(PROFILES)/x68000.txt; echo "gprof shows the totals of those frames."; echo
	@m68k-linux-gnu-gprof --brief $(PROFILES)/x68000.elf $(PROFILES)/x68000.gmon
	@grep '^wrote ' $(PROFILES)/x68000.txt
	@echo "wrote $(PROFILES)/x68000.txt, which has the lines and instructions"
