#!/usr/bin/env bash
# Builds the Python package from Git and from its source distribution, and tests it in fresh environments outside the clone.
source "$(dirname "$0")/../scripts/setup.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$root"
cargo build --locked --quiet
# What the package gives is compared with what this binary does.
export INEKO
INEKO=$(target_folder)/debug/ineko
copy_as_repository "$scratch/repository"
CARGO_TARGET_DIR=$(target_folder)/installed
export CARGO_TARGET_DIR
cd "$scratch"

# The environment has nothing but ineko.
try_alone() {
    "$1/bin/python" -c '
import ineko
assert ineko.batch([(3, 2, 1.2)])[0].optimal_ends_at == 13
ineko.certify(3, 2, 1.2).save("bundle/")'
    "$1/bin/ineko" check bundle/certificate.json > /dev/null
    rm -r bundle
}

python3 -m venv wheel
wheel/bin/pip wheel --quiet --no-deps --wheel-dir dist "git+file://$scratch/repository"
wheel/bin/pip install --quiet dist/ineko-*-abi3-*.whl
try_alone wheel
wheel/bin/pip install --quiet -r "$root/tests/wheel/requirements.txt"
(cd repository && ../wheel/bin/maturin sdist --out ../dist)
rm -rf repository

python3 -m venv source
MATURIN_PEP517_ARGS='--profile dev' source/bin/pip install --quiet dist/ineko-*.tar.gz
try_alone source

wheel/bin/python -B -m unittest discover -s "$root/tests/wheel"
