#!/bin/sh
# The commands that made @CERTIFICATES@. `make again` runs them, saves their certificates in again/, and compares.
# Where the command that was typed is not known, one that asks the same is worked out from the certificate.
# They need ineko @VERSION@ on the PATH. Another version may find other proofs.

cd "$(dirname "$0")" || exit 2
command -v ineko > /dev/null || { echo 'This needs ineko on the PATH.' >&2; exit 2; }
mkdir -p again && rm -f again/*.jsonl || exit 2
# So the author's arguments have no other spelling of -o, and nothing is saved outside again/.
export INEKO_PLAIN=1
exec 3>&1 > again/reports.txt < /dev/null

@COMMANDS@
exec >&3
# A command may make more rows of a table than the bundle holds. A .json file has one certificate, and may be indented.
cat again/*.jsonl | awk -v file=@CERTIFICATES@ '
    { gsub(/ /, ""); made[$0] = 1 }
    END {
        while ((getline line < file) > 0) {
            gsub(/ /, "", line)
            if (!count || file ~ /jsonl$/) count++
            held[count] = held[count] line
        }
        for (i = 1; i <= count; i++) if (!(held[i] in made)) { print "Certificate " i " came out otherwise."; other++ }
        if (!count) print "There is no certificate in " file "."
        else if (other) print "That does not make it wrong: the checkers judge it, however it was found."
        else print "Each certificate came out the same."
        exit (other || !count)
    }
'
