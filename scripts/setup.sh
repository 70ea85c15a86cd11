# Shared by the other scripts: finds what is missing, says so, and installs it.
# shellcheck shell=bash

set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
missing=()

# need PACKAGE COMMAND...: notes the Debian package unless the command succeeds.
need() {
    local package=$1
    shift
    "$@" >/dev/null 2>&1 || missing+=("$package")
}

install_missing() {
    [ ${#missing[@]} -gt 0 ] || return 0
    local as_root=()
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]:-env}" >/dev/null; then
        echo "Please install these, named here as in Debian, and run this again: ${missing[*]}" >&2
        exit 2
    fi
    echo "Installing with apt-get: ${missing[*]}" >&2
    ${as_root[@]+"${as_root[@]}"} apt-get update -qq >&2
    ${as_root[@]+"${as_root[@]}"} env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
    missing=()
}

# GMP and MPFR are compiled from source, and their build needs m4.
need_to_build() {
    if ! command -v cargo >/dev/null; then
        echo "Please install Rust (https://rustup.rs) and run this again." >&2
        exit 2
    fi
    need gcc command -v cc
    need make command -v make
    need m4 command -v m4
    # .cargo/config.toml asks for FMA, and a processor without it could not even run the build's own programs.
    if grep -qs '^flags' /proc/cpuinfo && ! grep -qw fma /proc/cpuinfo; then
        export RUSTFLAGS=${RUSTFLAGS-}
    fi
}

has_coq_interval() {
    echo 'Require Interval.Tactic.' | coqtop -quiet 2>&1 | (! grep -q Error) && command -v coqc
}

need_coq() {
    need coq command -v coqc
    need libcoq-interval has_coq_interval
}

# Puts the Python packages of tests/requirements.txt on the path, in a virtual environment under target/.
use_python_tools() {
    local venv=$root/target/venv
    if ! cmp -s "$root/tests/requirements.txt" "$venv/requirements.txt"; then
        need python3 command -v python3
        need python3-venv python3 -c 'import ensurepip'
        install_missing
        echo "Installing with pip, into target/venv: $(grep -v '^#' "$root/tests/requirements.txt" | xargs)" >&2
        python3 -m venv "$venv"
        "$venv/bin/pip" install -q -r "$root/tests/requirements.txt" >&2
        cp "$root/tests/requirements.txt" "$venv/"
    fi
    PATH=$venv/bin:$PATH
}

# The folder that cargo builds into.
target_folder() {
    echo "${CARGO_TARGET_DIR:-$root/target}"
}

# copy_as_repository FOLDER: a Git repository of the files as they are now, committed or not.
copy_as_repository() {
    mkdir "$1"
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar -C "$root" -cf - --null -T - --ignore-failed-read | tar -xf - -C "$1"
    git -C "$1" init -q
    git -C "$1" add -A
    git -C "$1" -c user.name=test -c user.email=test@example.org commit -q -m test
}
