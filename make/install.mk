# Installing, and the source and Debian packages.

PREFIX ?= /usr/local
ROOT = $(DESTDIR)$(PREFIX)
RELEASE := bulletbench-$(VERSION)

# What the program reads when it runs: everything but the harness's own C.
DATA_FILES = $(shell find core plots bench targets -type f -not -name '*.pyc' \
    \( -path 'core/*' -o -path '*/runtime/*' -o -path '*/glue/*' -o -path '*/replay/*' \
    -o -path targets/machines/sprites.h \
    -o -not -name '*.[ch]' \))
SOURCE_TREE := .ci .clang-format .clang-tidy .flake8 .gitignore $(wildcard *.md *.ini) LICENSE \
    Makefile bench core docs examples make plots $(wildcard results/*.json) scripts support targets tests

.PHONY: install uninstall dist deb

# An unexpanded ~ would otherwise become a folder of that name in the checkout.
check-prefix = $(if $(filter /%,$(firstword $(PREFIX))),,$(error PREFIX must be an absolute path))

install: all
	$(check-prefix)
	$(call need,plot)
	scripts/manpage $(BULLETBENCH) >build/bulletbench.1
	install -D -m 755 $(BULLETBENCH) "$(ROOT)/bin/bulletbench"
	install -D -m 644 build/bulletbench.1 "$(ROOT)/share/man/man1/bulletbench.1"
	@# A pool left over from an older version would still be listed.
	rm -rf "$(ROOT)/share/bulletbench"
	@for file in $(DATA_FILES); do \
	    install -D -m 644 $$file "$(ROOT)/share/bulletbench/$$file" || exit; done
	@for file in LICENSE $(wildcard *.md) $$(find docs examples -type f); do \
	    install -D -m 644 $$file "$(ROOT)/share/doc/bulletbench/$$file" || exit; done

uninstall:
	rm -f "$(ROOT)/bin/bulletbench" "$(ROOT)/share/man/man1/bulletbench.1"
	rm -rf "$(ROOT)/share/bulletbench" "$(ROOT)/share/doc/bulletbench"

dist:
	@mkdir -p build
	tar --create --gzip --file build/$(RELEASE).tar.gz --transform 's,^,$(RELEASE)/,' \
	    --sort=name --owner=0 --group=0 --exclude=__pycache__ $(SOURCE_TREE)

deb:
	$(call need,deb)
	rm -rf build/deb
	+@$(MAKE) --silent install DESTDIR=build/deb/debian/bulletbench PREFIX=/usr
	scripts/make-deb build/deb $(VERSION)
