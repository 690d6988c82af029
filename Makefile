# make bench    measure the pools, and write the charts and the report under results/latest/
# make test     run the tests
# CONTRIBUTING.md lists the other targets.

VERSION := 0.4.0
PYTHON ?= /usr/bin/python3
CFLAGS ?= -O2 -g
JOBS ?= $(shell nproc)
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:

BULLETBENCH := build/bulletbench
LATEST := results/latest

# Installs whatever the named groups in scripts/packages need.
need = @scripts/packages $(1)
# Builds on every core. A second make, because the packages have to be there first.
build = +@$(MAKE) --silent $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) $(1)

.PHONY: all clean

all:
	$(call need,build)
	$(call build,$(BULLETBENCH))

clean:
	rm -rf build

include $(sort $(wildcard make/*.mk))
