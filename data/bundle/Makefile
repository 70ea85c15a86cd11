# Checks this bundle. README.md says what each check asks you to trust.

LIBRARY = @LIBRARY@
COMPILED = $(LIBRARY:%=coq/%o)
# The axioms of the real numbers, and Coq's machine integers and floats.
STANDARD = ^(Axioms:|Closed under the global context|@ASSUMPTIONS@)
SHA256SUM = $(shell command -v sha256sum || echo shasum -a 256)

.PHONY: coq python checksums clean
.DELETE_ON_ERROR:

# coqc accepts an unproved lemma. Only the list of assumptions would show one.
coq: checksums $(COMPILED)
	cd coq && coqc -q -R . Ineko Result.v > assumptions.txt
	@grep -Eq '^(Axioms:|Closed under)' coq/assumptions.txt
	@if grep '^[^ ]' coq/assumptions.txt | grep -Ev '$(STANDARD)'; then \
	    echo 'FAILED: the proof rests on the assumptions above, which are not standard.'; exit 1; fi
	@awk '/^Proof\./ { if (shown) print ""; shown = 0 } /^Theorem / { shown = 1 } shown' coq/Result.v
	@if grep 'NOT COVERED' coq/Result.v; then \
	    echo 'Coq proved the theorems above, but they are only part of the claim.'; exit 3; fi
	@echo 'Coq proved the theorems above, from the standard assumptions alone.'

coq/%.vo: coq/%.v
	@command -v coqc > /dev/null || { echo 'This needs Coq and CoqInterval: apt install coq libcoq-interval'; exit 2; }
	cd coq && coqc -q -R . Ineko $*.v

# Each file may need any that comes before it.
previous :=
$(foreach next,$(COMPILED),$(eval $(next): $(previous))$(eval previous := $(next)))

python:
	python3 verify.py @CERTIFICATES@

# Result.v speaks for the certificates only while neither has changed.
checksums:
	grep -v '^#' SHA256SUMS | $(SHA256SUM) --check --quiet

clean:
	rm -f coq/*.vo coq/*.vok coq/*.vos coq/*.glob coq/.*.aux coq/.*.cache coq/assumptions.txt
