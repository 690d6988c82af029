# Renews the page of verdicts.

.PHONY: claims

claims: all
	$(BULLETBENCH) claims --markdown docs/claims.md

tidy/bench/claims/runtime/%: TIDY_FLAGS = $(HARNESS_FLAGS) -Icore -Ibench/claims/runtime
