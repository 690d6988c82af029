# Every mutant that tests/mutants.py makes. "make test" tries a seeded sample of them.

.PHONY: test-mutants

test-mutants:
	$(call need,build plot test)
	$(call build,$(BULLETBENCH) build/sanitized/bulletbench)
	MUTANTS=all $(PYTHON) -B -m pytest -n $(JOBS) -m "not emulators" -k mutants $(PYTEST_FLAGS)
