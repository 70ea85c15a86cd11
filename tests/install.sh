#!/usr/bin/env bash
# Installs ineko in the ways that docs/installing.md gives, and tries each binary in an empty folder.
# One build has the hardware level if this processor does, and they must write the same certificates.
source "$(dirname "$0")/../scripts/setup.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$root"
cargo build --locked --quiet
cargo package --locked --quiet --allow-dirty --no-verify
native=$(target_folder)/debug/ineko
tar -xf "$(ls -t "$(target_folder)"/package/ineko-*.crate | head -n 1)" -C "$scratch"
copy_as_repository "$scratch/repository"

# tests/wheel.sh builds there too, and shares compiled dependencies with these.
CARGO_TARGET_DIR=$(target_folder)/installed
export CARGO_TARGET_DIR
cd "$scratch"
cargo install --quiet --root "$scratch/git" --git "file://$scratch/repository"
cargo install --quiet --debug --root "$scratch/package" --path "$scratch"/ineko-*/
rm -rf "$scratch/repository" "$scratch"/ineko-*/

certificates() {
    "$1" batch "$root/tests/cases/points.csv" --json
    "$1" batch "$root/data/sample.csv" --json
    for digits in 12 13 20 50; do
        "$1" batch "$scratch/random.csv" --digits "$digits" --json
    done
    "$1" certify 1.3 2.6 0.6828 --alpha 1.35 --beta 1.7 --json
    "$1" certify 1 2 1+1e-30 --json
    "$1" certify 1.234 2.717 1.00000001 --digits 40 --json
    "$1" orbit 3 2 1.2 --mu 0.9 --json
    "$1" boundary 2..4 2 --step 0.5 --json
    "$1" map --depth 7 --json
    "$1" audit "$root/data/corrected.toml" --json
    "$1" audit "$root/data/paper.toml" --json || [ $? -eq 1 ]
    "$1" play 1 2 0.9 --alice greedy --json
}
python3 -c '
import random
random.seed(1)
for _ in range(2000):
    p, q = (round(random.uniform(0.25, 8), 3) for _ in "pq")
    print(p, q, round(2 ** ((p / q - 1) * random.uniform(-0.2, 1.2)), 6), sep=",")' > random.csv
certificates "$native" > native.jsonl 2> /dev/null

for way in git package; do
    ineko=$scratch/$way/bin/ineko
    mkdir "$scratch/$way/empty"
    cd "$scratch/$way/empty"
    "$ineko" --version
    "$ineko" certify 3 2 1.2 -o result.json -o bundle/ > /dev/null
    "$ineko" check result.json > /dev/null
    python3 bundle/verify.py bundle/certificate.json > /dev/null
    certificates "$ineko" 2> /dev/null | cmp - "$scratch/native.jsonl"
done
echo "install: 2 passed, 0 failed"
