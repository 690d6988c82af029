# Renews the page of verdicts.

.PHONY: claims

claims: all
	$(BULLETBENCH) claims --markdown docs/claims.md
