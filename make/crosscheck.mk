# Checks against MAME, BlastEm and openMSX. Only these targets need them.

.PHONY: crosscheck test-emulators test-verdicts

crosscheck:
	$(call need,build emulators)
	$(call build,$(BULLETBENCH))
	@$(BULLETBENCH) crosscheck --jobs $(JOBS) --speed --screenshots $(LATEST)/screenshots
	@$(BULLETBENCH) crosscheck --jobs $(JOBS) --machine x68000-ring --pool tuned --scenario aimed \
	    --capacity 640 --bullets 512 --screenshots $(LATEST)/screenshots

test-emulators:
	$(call need,build plot test emulators)
	$(call build,$(BULLETBENCH) build/sanitized/bulletbench)
	$(PYTHON) -B -m pytest -n $(JOBS) -m emulators $(PYTEST_FLAGS)

# `watch` on 200 seeded games. VERDICT_FLAGS="--first 1000 --keep DIR" takes others, and keeps them.
test-verdicts:
	$(call need,build emulators)
	$(call build,$(BULLETBENCH))
	PYTHONPATH=tests $(PYTHON) -B -m games.verdicts $(BULLETBENCH) --jobs $(JOBS) $(VERDICT_FLAGS)
