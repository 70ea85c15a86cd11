# Checks this bundle. README.md says what each check asks you to trust.

LIBRARY = @LIBRARY@
COMPILED = $(LIBRARY:%=coq/%o)
# Rocq 9 may come without coqc.
COQC := $(shell command -v coqc > /dev/null && echo coqc || echo rocq compile)
SHA256SUM = $(shell command -v sha256sum || echo shasum -a 256)

.PHONY: coq installed python again checksums clean
.DELETE_ON_ERROR:

coq: checksums installed $(COMPILED)
	@cd coq && sh prove.sh --log ../make.log . $(COQC)

installed:
	@$(COQC) -v > /dev/null 2>&1 || { echo 'This needs Coq and CoqInterval: apt install coq libcoq-interval'; \
	    echo '@VERSIONS@'; exit 2; } >&2

coq/%.vo: coq/%.v | installed
	@$(if $(announced),,$(eval announced = yes)echo 'Compiling the library. This takes a minute or two, once.')
	@cd coq && $(COQC) -q -w -all -R . Ineko $*.v || { echo 'Coq cannot build $*.v of the library. @VERSIONS@' >&2; exit 2; }

# Each file may need any that comes before it.
previous :=
$(foreach next,$(COMPILED),$(eval $(next): $(previous))$(eval previous := $(next)))

python:
	python3 verify.py @CERTIFICATES@

again:
	@sh commands.sh

# The files in coq/ speak for the certificates only while none of them has changed.
checksums:
	@grep -v '^#' SHA256SUMS | $(SHA256SUM) --check --quiet || \
	    { echo 'These files are not as ineko wrote them, so Coq was not run.' >&2; exit 2; }

clean:
	rm -rf again make.log coq/*.vo coq/*.vok coq/*.vos coq/*.glob coq/.*.aux coq/.*.cache coq/.ineko-*
