#!/usr/bin/env python3
"""Mutation testing of the checker. See docs/assurance.md.

cargo-mutants makes the mutants. A build for each would take hours, so they are all compiled into one
crate, which holds only the checker, the fast path and their tests, and an environment variable picks one.
"""

import argparse
import hashlib
import json
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / "target/mutants"
PARTS = ["language", "normal", "interval", "format", "logic", "game", "steps", "check"]
PROFILE = '[profile.dev]\ndebug = false\nincremental = false\nopt-level = 1\n[profile.dev.package."*"]\nopt-level = 2\n'
LIBRARY = """#![allow(warnings)]
mod checker; mod fast;
static MUTANT: std::sync::LazyLock<usize> = std::sync::LazyLock::new(chosen);
fn chosen() -> usize { std::env::var("MUTANT").map_or(usize::MAX, |n| n.parse().unwrap()) }
// A mutant runs in a frame of its own, so that recursion takes no more stack than it did.
fn apart<T>(body: impl FnOnce() -> T) -> T { body() }
// Iterators that hold different closures are of one type only in a box. Their function's signature keeps the lifetimes.
fn boxed<T>(items: impl Iterator<Item = T>) -> Box<dyn Iterator<Item = T>> {
    unsafe { std::mem::transmute(Box::new(items) as Box<dyn Iterator<Item = T> + '_>) }
}
"""


@dataclass
class Mutant:
    """A new `body` for the text from `start` to `end` of a file."""

    name: str
    file: str
    start: int = 0
    end: int = 0
    returns: str = ""
    body: str = ""
    verdict: str = ""
    # A constant or a macro cannot branch, so its mutant needs a build of its own.
    alone: bool = False

    def key(self) -> str:
        return hashlib.sha256((self.file + self.body + self.name.split(": ", 1)[not self.alone]).encode()).hexdigest()


def assemble(crate: Path, part: str) -> dict[str, str]:
    """Makes the scratch crate, and gives the text of each file to be mutated."""
    shutil.rmtree(crate, ignore_errors=True)
    for path in [".cargo", "tests/cases", "src/checker", "src/fast"]:
        shutil.copytree(ROOT / path, crate / path, copy_function=shutil.copy)
    (crate / "proofs").mkdir()
    for path in ["Cargo.lock", "build.rs", "proofs/theorems.txt"]:
        shutil.copy(ROOT / path, crate / path)
    # Only the crates that the copied code names, and the one that sets GMP's features.
    used = {name for path in crate.rglob("*.rs") for name in re.findall(r"(\w+)::", path.read_text())}
    wanted = rf"(?m)^(?:(?:gmp-mpfr-sys|{'|'.join(used)}) =|\[.*dependencies\]).*$"
    manifest = (ROOT / "Cargo.toml").read_text()
    dependencies = "\n".join(re.findall(wanted, manifest[manifest.index("[dependencies]") :]))
    package = f'[workspace]\n[package]\nname = "checker-{part}"\nedition = "2024"\n'
    # Some of the checker's tests also hold the fast path to it, and those are behind the feature.
    features = '[features]\ndefault = ["tool"]\ntool = []\n'
    dependencies = dependencies.replace(", optional = true", "")
    (crate / "Cargo.toml").write_text(f"{package}{features}{dependencies}\n{PROFILE}")
    (crate / "src/lib.rs").write_text(LIBRARY)
    checker = crate / "src/checker"
    files = [*checker.glob(f"{part}.rs"), *checker.glob(f"{part}/**/*.rs")]
    names = [path.relative_to(crate) for path in files]
    return {str(name): (crate / name).read_text() for name in names if "tests" not in name.with_suffix("").parts}


def listed(crate: Path, sources: dict[str, str]) -> list[Mutant]:
    """What cargo-mutants would try, and a little more."""
    for file, text in sources.items():
        # It skips functions called `new`, but some of those check things.
        (crate / file).write_text(text.replace("fn new(", "fn nEw("))
    command = ["cargo", "mutants", "--list", "--json", *(f"--file={file}" for file in sources)]
    found = json.loads(subprocess.run(command, cwd=crate, check=True, stdout=subprocess.PIPE).stdout)

    def offsets(file: str, span: Any) -> list[int]:
        lines = sources[file].splitlines(keepends=True)
        return [len("".join(lines[: span[at]["line"] - 1])) + span[at]["column"] - 1 for at in ("start", "end")]

    functions: set[tuple[Any, ...]] = {
        (entry["file"], *offsets(entry["file"], entry["function"]["span"]), entry["function"]["return_type"])
        for entry in found
        if entry["function"]
    }
    changes: list[tuple[Any, ...]] = [
        (e["name"].replace("nEw", "new"), e["file"], *offsets(e["file"], e["span"]), e["replacement"]) for e in found
    ]
    # It never drops a statement, which is the plainest way to weaken a check.
    for file, text in sources.items():
        for check in re.finditer(r"(?m)(?<=[;{}]\n)(?: *//.*\n|\n)* +(?!let )([a-z(].*\?;)$", text):
            line = text[: check.end()].count("\n") + 1
            changes.append((f"{file}:{line}: delete {check[1]}", file, *check.span(1), ""))
    mutants = []
    for name, file, first, last, replacement in sorted(changes, key=lambda change: change[1:3]):
        mutant, text = Mutant(name, file), sources[file]
        around = sorted(f[1:] for f in functions if f[0] == mutant.file and f[1] <= first < f[2])
        head = re.compile(r"(?m)^ *(pub\S* )?(const )?fn [^{]*").search(text, around[0][0] - 4) if around else None
        if head and not head[2]:
            mutant.start, (_, mutant.end, mutant.returns) = head.end(), around[0]
            mutant.body = f"{text[mutant.start : first]} {replacement} {text[last : mutant.end]}"
        else:
            mutant.start, mutant.end, mutant.body, mutant.alone = first, last, f" {replacement} ", True
        mutants.append(mutant)
    return mutants


def weave(crate: Path, sources: dict[str, str], mutants: list[Mutant]) -> dict[tuple[str, int], Mutant]:
    """Starts each function with a branch for each of its mutants. Gives the mutant on each line."""
    owners = {}
    for file, text in sources.items():
        pending = [(number, m) for number, m in enumerate(mutants) if m.file == file and not (m.verdict or m.alone)]
        woven, done = "", 0
        for start, end, returns in sorted({(m.start, m.end, m.returns) for _, m in pending}):
            boxed = returns.startswith("-> impl")
            wrap = "crate::boxed({})" if boxed else "{}"
            woven += text[done:start] + "{ let mutant = *crate::MUTANT;\n"
            for number, mutant in (pair for pair in pending if pair[1].start == start):
                call = wrap.format(f"crate::apart(move || {'' if boxed else returns} {mutant.body})")
                branch, line = f"if mutant == {number} {{ return {call}; }}\n", woven.count("\n") + 1
                owners.update({(file, line + i): mutant for i in range(branch.count("\n"))})
                woven += branch
            woven, done = woven + wrap.format(text[start:end]) + "}", end
        (crate / file).write_text(woven + text[done:])
    return owners


def compiled(crate: Path) -> tuple[str | None, list[Any], str]:
    """The path of the test program if there is one, the compiler's errors, and cargo's own."""
    command = ["cargo", "test", "--lib", "--no-run", "--message-format=json", f"--target-dir={HOME / 'build'}"]
    result = subprocess.run(command, cwd=crate, capture_output=True, text=True, check=False)
    messages = [json.loads(line) for line in result.stdout.splitlines()]
    program = next((message["executable"] for message in messages if message.get("executable")), None)
    return program, [m["message"] for m in messages if m.get("message", {}).get("level") == "error"], result.stderr


def build_alone(crate: Path, sources: dict[str, str], mutant: Mutant) -> str | None:
    for file, text in sources.items():
        changed = text[: mutant.start] + mutant.body + text[mutant.end :]
        (crate / file).write_text(changed if file == mutant.file else text)
    return compiled(crate)[0]


def build(crate: Path, sources: dict[str, str], mutants: list[Mutant]) -> str:
    """Drops the mutants that do not compile, and gives the path of the test program."""
    while True:
        owners = weave(crate, sources, mutants)
        program, errors, complaint = compiled(crate)
        if program:
            return program
        blamed = []
        for span in (span for error in errors for span in error["spans"] if span["is_primary"]):
            while span["expansion"] and (span["file_name"], span["line_start"]) not in owners:
                span = span["expansion"]["span"]  # noqa: PLW2901
            blamed.append(owners.get((span["file_name"], span["line_start"])))
        if not any(blamed):
            sys.exit("".join(error["rendered"] for error in errors) + complaint)
        for mutant in filter(None, blamed):
            mutant.verdict = "unviable"
        with (crate / "errors.txt").open("a") as log:
            log.writelines(error["rendered"] for error in errors)


def run(program: str, test: str, mutant: int | None, seconds: int) -> str:
    """Runs one test. Its time is limited in seconds of CPU, which a busy machine does not change."""

    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))

    variables = {**os.environ, "RUST_BACKTRACE": "0"} | ({} if mutant is None else {"MUTANT": str(mutant)})
    command = [program, "--exact", test]
    status = subprocess.run(command, env=variables, preexec_fn=limit, capture_output=True, check=False).returncode
    return {0: "missed", -signal.SIGXCPU: "timeout"}.get(status, "caught")


def quickest_first(program: str) -> dict[str, int]:
    """The tests, each of which must pass without a mutant, and the seconds that each may take with one."""
    names = subprocess.run([program, "--list"], capture_output=True, text=True, check=True).stdout
    seconds = {}
    for test in re.findall(r"(?m)^(\S+): test$", names):
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        passed = run(program, test, None, 60) == "missed"
        seconds[test] = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
        if not passed:
            sys.exit(f"{test} fails without a mutant")
    return {test: 3 + int(3 * seconds[test]) for test in sorted(seconds, key=seconds.__getitem__)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--re", default="", help="only the mutants whose names match")
    parser.add_argument("--again", action="store_true", help="skip unchanged mutants that an earlier run disposed of")
    arguments = parser.parse_args()
    if subprocess.run(["cargo", "mutants", "--version"], capture_output=True, check=False).returncode:
        sys.exit("this needs: cargo install --locked cargo-mutants")

    crate, record = HOME / arguments.part, HOME / f"{arguments.part}.txt"
    sources = assemble(crate, arguments.part)
    mutants = [mutant for mutant in listed(crate, sources) if re.search(arguments.re, mutant.name)]
    if arguments.again and record.exists():
        known = dict(line.split(maxsplit=1) for line in record.read_text().splitlines())
        for mutant in mutants:
            mutant.verdict = mutant.verdict or known.get(mutant.key(), "")
    program = build(crate, sources, mutants)
    allowed = quickest_first(program)
    tests = list(allowed)
    with record.open("a" if arguments.again else "w", buffering=1) as log:
        for number, mutant in sorted(enumerate(mutants), key=lambda pair: pair[1].alone):
            if mutant.alone and not mutant.verdict:
                program = build_alone(crate, sources, mutant) or ""
                mutant.verdict = "" if program else "unviable"
            for test in [] if mutant.verdict else tests:
                mutant.verdict = run(program, test, number, allowed[test])
                if mutant.verdict != "missed":
                    # The next mutant is a neighbour, and most often dies the same way.
                    tests = [test, *(other for other in tests if other != test)]
                    break
            if mutant.verdict == "missed":
                print(f"missed: {mutant.name}", flush=True)
            else:
                print(mutant.key(), mutant.verdict, file=log)
    counts = Counter(mutant.verdict for mutant in mutants)
    print(f"{len(mutants)} mutants:", ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))


if __name__ == "__main__":
    main()
