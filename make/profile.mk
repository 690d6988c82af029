# gprof's flat profile and call graph, for the 68000 and the host: make profile POOL=dense

PROFILES := $(LATEST)/profile

.PHONY: profile

profile: export PROFILED_POOL := $(or $(POOL),array-scan)
profile: all
	@mkdir -p $(PROFILES)
	@$(BULLETBENCH) profile --pool "$$PROFILED_POOL" --machine x68000 \
	    --gmon $(PROFILES)/x68000.gmon --elf $(PROFILES)/x68000.elf \
	    --callgrind $(PROFILES)/callgrind.out.x68000 >$(PROFILES)/x68000.txt
	@head -n 2 $(PROFILES)/x68000.txt; echo "gprof shows the totals of those frames."; echo
	@m68k-linux-gnu-gprof --brief $(PROFILES)/x68000.elf $(PROFILES)/x68000.gmon
	@grep '^wrote ' $(PROFILES)/x68000.txt
	@echo "wrote $(PROFILES)/x68000.txt, which has the hot lines and instructions"; echo
	@$(BULLETBENCH) profile --pool "$$PROFILED_POOL" --machine host \
	    --gmon $(PROFILES)/host.gmon --elf $(PROFILES)/host.elf
