#!/bin/sh
# Makes paper.pdf and its bundle, in the current folder. It needs ineko and pdflatex.
set -eu
mkdir -p results parts

# Exit status 1 tells of the claim that is meant to be refuted.
ineko audit lemmas.toml --name Statements -o results/lemmas.json || [ $? = 1 ]
ineko check results/lemmas.json --fragment --only 'Theorem 1' --label thm:optimal --no-proof -o parts/optimal.tex
ineko check results/lemmas.json --fragment --only 'Theorem 2' --label thm:greedy --no-proof -o parts/greedy.tex
ineko check results/lemmas.json --fragment --only 'Counterexample 4' --label cex:differ -o parts/differ.tex
ineko check results/lemmas.json --fragment --only 'Lemma 5' --label lem:below -o parts/below.tex
ineko check results/lemmas.json --fragment --only 'Proposition 6' --label prop:product -o parts/product.tex

ineko certify 3 2 1.2 --digits 6 --name 'Example 3' -o results/game.json \
    --fragment --label ex:game --no-proof -o parts/game.tex
ineko boundary 3..6 2 --step 1 --digits 6 --name 'Table 1' -o results/thresholds.jsonl \
    --fragment --label tab:thresholds -o parts/thresholds.tex
ineko map --r 0.5..3 --lambda 0.5..4 --depth 8 --name 'Figure 1' -o results/map.json \
    --fragment --panel greedy --bare --label fig:map \
    --caption 'Who wins under greedy play, against $p/q$.' -o parts/map.tex

ineko check results/*.json* --bare -o bundle/

pdflatex -interaction=nonstopmode paper.tex
pdflatex -interaction=nonstopmode paper.tex
