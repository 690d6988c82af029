# The example game includes headers that `export` writes, so it is built before it is linted.

.PHONY: two-pools

two-pools: $(BULLETBENCH)
	@$(MAKE) --silent -C examples/two-pools BULLETBENCH="$(CURDIR)/$<" OUT="$(CURDIR)/build/$@"

$(patsubst %,tidy/%,$(wildcard examples/two-pools/*.c)): two-pools
tidy/examples/two-pools/%: TIDY_FLAGS = -std=gnu11 -Wall -Wextra -isystem build/two-pools/megadrive
tidy/examples/two-pools/msx.c: TIDY_FLAGS = -std=gnu11 -Wall -Wextra -isystem build/two-pools/msx
# Clang does not know the interrupt_handler attribute of gcc.
tidy/examples/two-pools/x68000.c: TIDY_FLAGS = -std=gnu11 -Wall -Wextra -Wno-unknown-attributes \
    -isystem build/two-pools/x68000

# The shooter has headers of its own in place of the exported ones.
tidy/examples/shooter/%: TIDY_FLAGS = -std=gnu11 -Wall -Wextra -Iexamples/shooter -Iexamples/two-pools
