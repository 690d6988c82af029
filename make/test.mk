# Tests and linters. Both kinds of test run the harness under ASan and UBSan.

UNIT_SOURCES := $(wildcard tests/unit/*.c)

.PHONY: test test-long lint format

# The sanitizers' tables hold 200,000 addresses, which would be relocated at every start.
build/sanitized/bulletbench build/sanitized/unit-tests: private SANITIZE += -no-pie

build/sanitized/unit-tests: $(patsubst %.c,build/sanitized/objects/%.o,$(UNIT_SOURCES) $(LIBRARY_SOURCES) $(SANITIZED_SOURCES))
	$(CC) $(SANITIZE) $^ $(HARNESS_LIBS) -lcriterion -lz80ex -o $@

test:
	$(call need,build plot test)
	$(call build,$(BULLETBENCH) build/sanitized/bulletbench build/sanitized/unit-tests)
	XDG_CACHE_HOME="$$PWD/build/test-cache" build/sanitized/unit-tests
	$(PYTHON) -B -m pytest -n $(JOBS) $(PYTEST_FLAGS)

# The rest of each sweep, and the tests that take seconds. pytest.ini explains their marks.
test-long:
	$(call need,build plot test)
	$(call build,$(BULLETBENCH) build/sanitized/bulletbench)
	$(PYTHON) -B -m pytest -n $(JOBS) -m "long and not emulators" $(PYTEST_FLAGS)

C_FILES = $(shell find bench core support targets tests examples -name '*.[ch]' 2>/dev/null)

format:
	@clang-format -i $(C_FILES)

lint:
	$(call need,build plot test lint)
	$(call build,--keep-going lint-checks)

.PHONY: lint-checks lint-format lint-layout lint-python
lint-checks: lint-format lint-layout lint-python $(patsubst %,tidy/%,$(filter %.c,$(C_FILES)))

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-layout:
	@scripts/check-layout

lint-python:
	$(PYTHON) -m flake8 plots tests
	$(PYTHON) -m mypy plots

# Code for a target is checked as that target's compiler sees it.
tidy/%: TIDY_FLAGS = $(HARNESS_FLAGS) -Icore -DPOOL_STEERING=1 -DPOOL_TOUCH=1
tidy/targets/toolchains/m68k-gcc/runtime/%: TIDY_FLAGS = -std=c11 -Wall -Wextra --target=m68k-linux-gnu \
    -ffreestanding -Icore -isystem targets/toolchains/m68k-gcc/runtime/include
tidy/examples/game-from-sources/%: TIDY_FLAGS = -std=c11 -Wall -Wextra -Iexamples/game-from-sources/inc
tidy/%:
	clang-tidy --quiet $* -- $(TIDY_FLAGS) 2>&1 | { ! grep -v 'warnings\? generated'; }
