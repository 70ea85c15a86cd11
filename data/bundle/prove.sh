#!/bin/sh
# Puts the theorems of statements.txt to Coq, with the evidence of Result.v and the tables of Boxes.v.
# It prints those that Coq proves, then one line for each result, and then counts the results.
# A bundle's `make` and `ineko check --coq` both run this script, in the folder of those three files:
#
#     sh prove.sh LIBRARY coqc              or, with Rocq:    sh prove.sh LIBRARY rocq compile
#
# LIBRARY is the folder of the compiled library. The status is 0 if Coq proved or refuted every result, and else 3.
#
# Step 1 only finds out which theorems to put forward, and needs no trust. A theorem is printed and counted only after
# step 2 has checked its very text in statements.txt, and step 3 has found that it rests on standard assumptions alone.
#
# One of these may stand before LIBRARY:
#     --log FILE        The theorems, their assumptions and Coq's errors go to FILE. A bundle's `make` asks for this.
#     --remember FILE   The assumptions of the library's main theorem are kept in FILE for the next run.
#                       `ineko check --coq` keeps that file with the library that it has compiled.

set -u
memory= log=
# 3 is where the theorems go, and 4 where Coq's errors do.
exec 3>&1 4> /dev/null
case $1 in
    --remember) memory=$2; shift 2 ;;
    --log) log=${2##*/}; exec 3> "$2" 4>&3; shift 2 ;;
esac
library=$(CDPATH='' cd -- "$1" && pwd) || exit 2
shift
coq=$*
export LC_ALL=C

scratch=$PWD/.ineko-$$
trap 'cd / && rm -rf "$scratch"' EXIT
trap 'exit 2' HUP INT QUIT TERM PIPE
mkdir "$scratch" && cd "$scratch" || exit 2

# Compiles NAME.v, and keeps what Coq says in NAME.out and NAME.err.
compile() {
    { $coq -q -noglob -R "$library" Ineko -Q . Scratch "$1.v" > "$1.out"; } 2> "$1.err"
}

# Says why Coq's check as a whole failed, with the start of the file that tells more.
complain() {
    { printf '%s\n' "$1"; cat "$2"; } >&4
    printf '%s\n' "$1" >&2
    awk '/^Error/ { lines = 0 } lines < 5 { line[++lines] = substr($0, 1, 200) }
         END { for (i = 1; i <= lines; i++) print "  " line[i] }' "$2" >&2
    return 1
}

# The proofs use the library's theorem `checked`, and listing its assumptions is the slowest part of a small check.
# So steps 1 and 2 take it as a hypothesis, step 2 ends by supplying it, and step 3 lists the two parts one by one.
suppose='Section Supposing. Hypothesis checked : ltac:(let statement := type of @Ineko.Checker.checked in exact statement).'
suppose="$suppose"' Set Default Proof Using "All".'

# ---- Step 0. Read statements.txt and Boxes.v, and admit no line that could hide anything from a reader.

# `asked` gets the theorems. `results` gets a row for each result, followed by a row for each of its parts:
#     result  VERDICT  TITLE         theorem  NAME  PART         gap  WHY         vacuous
read_statements() {
    : > asked
    awk '
        { gsub(/[\001-\037\177]/, "?") }
        inside && /^  / { print > "asked"; inside = !/\.$/; next }
        inside { print; next }
        /^(# .*)?$/ { next }
        /^Result [0-9]+, (proved|refuted|undecided): / {
            verdict = $3; sub(/:/, "", verdict); sub(/^[^:]*: /, "")
            print "result\t" verdict "\t" $0 > "results"; results++; part = ""; next
        }
        !results { print; next }
        /^Theorem certified_[A-Za-z0-9_\047]* :$/ {
            print > "asked"; print "theorem\t" $2 "\t" part > "results"; inside = 1; next
        }
        /^Part: / { part = substr($0, 7); next }
        /^Left out: / { print "gap\t" substr($0, 11) > "results"; next }
        $0 == "Vacuous: nothing meets its hypotheses." { print "vacuous" > "results"; next }
        { print }
        END { if (inside) print "The last theorem has no end." }
    ' ../statements.txt > unread && [ ! -s unread ] ||
        { complain 'statements.txt has a line that is no part of a result:' unread; return 1; }

    # Each theorem must be one sentence of Coq in plain ASCII, with no comment or string that could hide a part of it.
    if grep -E '\. |\(\*|"|[^ -~]' asked > unplain; then
        complain 'A theorem in statements.txt is not one plain sentence:' unplain
    fi
}

# After its five lines of heading, Boxes.v may only list numerals. The heading is written anew here.
compile_boxes() {
    number='[0-9]+(\.[0-9]+)?'
    table='Definition boxes_[a-z0-9_]+ : list box := concat \[\[|\]; \[|\]\]\.'
    awk 'NR > 5 && $0 != ""' ../Boxes.v > tables
    if grep -Evx "$table|  Box( ($number|\(-$number\))){4};?" tables > unplain; then
        complain 'Boxes.v has a line that is no part of a table of boxes:' unplain
        return 1
    fi
    printf '%s\n' 'From Coq Require Import QArith List.' 'From Ineko Require Import Windows.' 'Import ListNotations.' |
        cat - tables > Boxes.v
    boxes=
    [ -s tables ] || return 0
    boxes='From Coq Require Import QArith. From Ineko Require Import Windows. From Scratch Require Import Boxes.'
    compile Boxes || { complain 'Coq cannot load Boxes.v, or the library that it needs:' Boxes.err; other_version; }
}

other_version() {
    printf '%s\n' '@VERSIONS@' 'A library that another version compiled must be compiled again.' >&2
    return 1
}

# ---- Step 1. Compile Attempt.v: Result.v without the theorems that Coq fails on. Those that are left are in `passed`.

# Compiles Result.v with only the theorems that a file names. Coq says "trying NAME" before each.
attempt() {
    awk -v names="$1" -v suppose="$suppose" '
        BEGIN { while ((getline name < names) > 0) wanted[name] = 1 }
        /^Definition everything / { exit }
        $0 == "From Ineko Require Import Boxes." { $0 = "From Scratch Require Import Boxes." }
        /^(Definition|Theorem) / && !supposed++ { print suppose }
        /^Theorem / { skipping = !($2 in wanted); if (!skipping) print "Goal True. idtac \"trying " $2 "\". Abort." }
        !skipping { print }
        /^Qed\./ { skipping = 0 }
        END { if (supposed) print "End Supposing." }
    ' ../Result.v > Attempt.v && compile Attempt
}

cannot_load() {
    complain 'Coq cannot load Result.v, or the library that it needs:' Attempt.err
    other_version
}

find_provable_theorems() {
    awk -F '\t' '$1 == "theorem" { print $2 }' results > untried
    : > passed
    [ -s untried ] || return 0
    failures=0
    until attempt untried; do
        # Coq failed on the last theorem that it tried. Go on with those that it did not reach.
        awk '$1 == "trying" { print $2 }' Attempt.out > tried
        awk 'NR > 1 { print previous } { previous = $0 }' tried >> passed
        [ -s tried ] && grep -Fxq -f tried untried || { cannot_load; return 1; }
        { awk 'END { print "Coq failed on " $0 ":" }' tried; cat Attempt.err; echo; } >&4
        grep -Fxv -f tried untried > rest
        mv rest untried
        failures=$((failures + 1))
    done
    cat untried >> passed
    [ "$failures" -eq 0 ] || attempt passed || cannot_load
}

# ---- Step 2. State each theorem again, in a file that takes nothing from Result.v but the proof.
#      So no notation, definition or comment in Result.v can change what a printed statement means.

check_statements() {
    awk '
        BEGIN { while ((getline name < "passed") > 0) passed[name] = 1 }
        /^Theorem / { wanted = $2 in passed }
        wanted { print }
    ' asked > statements
    [ -s statements ] || return 0

    printf '%s\n' 'From Scratch Require Attempt.' "$boxes" 'From Coq Require Import Reals List.' \
        'From Ineko Require Import Rules Language GeneralLanguage.' 'Import ListNotations.' 'Open Scope R_scope.' \
        'Set Printing Width 1000.' > imports
    {
        cat imports
        echo "$suppose"
        awk '/^Theorem / { name = $2 } { print }
             /\.$/ { print "Proof. exact (Scratch.Attempt." name " checked). Qed." }' statements
        # One list of assumptions for all, because making one walks much of the library.
        printf '%s\n' 'End Supposing.' 'Definition everything checked :='
        awk '/^Theorem / { print "  let theorem := Scratch.Stated." $2 " checked in" }' statements
        printf '%s\n' '  I.' 'Definition supplied := everything (@Ineko.Checker.checked).' 'Print Assumptions everything.'
    } > Stated.v
    compile Stated || complain 'Coq did not confirm the theorems as statements.txt has them:' Stated.err
}

# ---- Step 3. Coq accepts an unproved lemma, and only the list of assumptions would show one.

# The axioms of the real numbers, and the modules that declare and specify Coq's machine integers and floats.
reals='Reals\.ClassicalDedekindReals\.(sig_forall_dec|sig_not_dec)|Logic\.Classical_Prop\.classic'
reals="$reals"'|Logic\.FunctionalExtensionality\.functional_extensionality_dep'
machine='(Numbers\.Cyclic\.Int63\.(PrimInt63|Uint63|Uint63Axioms)|Floats\.(PrimFloat|FloatAxioms))\.[^ .]+'
# Rocq 9 has Stdlib and Corelib where Coq 8 has Coq.
standard="(Coq|Stdlib|Corelib)\\.($reals|$machine)"

# Writes the full names of the assumptions that NAME.out lists to NAME.assumptions.
full_names() {
    grep -Eq '^(Axioms:|Closed under the global context)$' "$1.out" ||
        { complain 'Coq did not list the assumptions:' "$1.out"; return 1; }

    # The list has short names, which differ between versions and which any file could imitate. Ask for the full ones.
    awk '/^[^ ]/ && !/^(Axioms:|Closed under the global context)$/ { print "About " $1 "." }' "$1.out" > questions
    cat imports questions > Names.v
    compile Names || { complain 'FAILED: the proofs rest on something that is not standard:' Names.err; return 1; }
    awk '/^Expands to: / { print $4 }' Names.out > "$1.assumptions"
    [ "$(grep -c '' "$1.assumptions")" -eq "$(grep -c '' questions)" ] ||
        complain 'FAILED: not every assumption is a standard one:' "$1.out"
}

list_for_library() {
    [ -s "$memory" ] && cat "$memory" > Main.assumptions && return 0
    { cat imports; echo 'Print Assumptions Ineko.Checker.checked.'; } > Main.v
    compile Main || { complain 'Coq did not list the assumptions:' Main.err; return 1; }
    full_names Main || return 1
    # A cache that cannot be written costs only time.
    [ -z "$memory" ] || { cat Main.assumptions > "$memory.$$" && mv "$memory.$$" "$memory"; } 2> /dev/null || :
}

check_assumptions() {
    : > assumptions
    [ -s statements ] || return 0
    full_names Stated && list_for_library || return 1
    awk '!seen[$0]++' Main.assumptions Stated.assumptions > assumptions
    if grep -Exv "$standard" assumptions > unusual; then
        complain 'FAILED: the proofs rest on these assumptions, which are not standard:' unusual
    fi
}

# ---- The report.

: > results
if read_statements && compile_boxes && find_provable_theorems && check_statements && check_assumptions; then
    unproved='Coq could not follow its proof'
else
    unproved='the check as a whole failed'
    : > statements
fi

if [ -s statements ]; then
    printf 'Coq proved:\n\n'
    awk '{ print } /\.$/ { print "" }' statements
    echo 'Assumptions:'
    grep -E "$reals" assumptions | awk '{ print "  " $0 }'
    echo "  $(grep -Ec "$machine" assumptions) declarations of Coq's machine integers and floats, which CoqInterval uses"
    echo
else
    printf 'Coq proved nothing.\n\n'
fi >&3

awk -F '\t' -v unproved="$unproved" -v log_name="$log" '
    function not_covered(why) {
        if (!said[results, why]++) remarks[results] = remarks[results] " Left out: " why "."
        standing[results] = "not covered"
    }
    BEGIN {
        while ((getline line < "statements") > 0)
            if (line ~ /^Theorem /) { split(line, word, " "); proved[word[2]] = 1 }
    }
    $1 == "result" { results++; standing[results] = $2; title[results] = $3 }
    $1 == "theorem" && ($2 in proved) { theorems[results]++ }
    $1 == "theorem" && !($2 in proved) { not_covered(($3 == "" ? $2 : $3) ": " unproved) }
    $1 == "vacuous" { is_vacuous[results] = 1 }
    $1 == "gap" { not_covered($2) }
    END {
        all = results
        for (results = 1; results <= all; results++) {
            decided = standing[results] == "proved" || standing[results] == "refuted"
            if (decided && !theorems[results]) not_covered("all of it: it has no theorem")
            verdict = standing[results]
            if (verdict == "proved" && is_vacuous[results]) { verdict = "proved, but vacuous"; vacuous++ }
            if (verdict == "undecided" || verdict == "not covered") verdict = toupper(verdict)
            print "Result " results ", " verdict ": " title[results] "." remarks[results]
            count[standing[results]]++
        }
        if (log_name != "") print log_name " has the theorems that Coq proved, what they assume, and any errors."
        settled = count["proved"] + count["refuted"]
        printf "@TALLY@", count["proved"], count["refuted"], count["undecided"], all - settled - count["undecided"]
        if (vacuous) printf "@VACUOUS@", vacuous
        print ""
        exit (all > 0 && settled == all) ? 0 : 3
    }
' results
