#!/usr/bin/env python3
"""Mutation testing of the checker and the fast path. See docs/assurance.md.

cargo-mutants makes the mutants. A build for each would take hours, so they are all compiled into one
crate, which holds only the checker, the fast path and their tests, and an environment variable picks one.
A mutant meets only the tests that reach its function.
"""

import argparse
import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / "target/mutants"
PARTS = ["language", "normal", "interval", "format", "logic", "game", "steps", "check", "fast"]
SURVIVED = ("missed", "unreached", "unfinished")
# A statement other than a `let`, as rustfmt lays it out: its later lines are deeper, or close a bracket.
STATEMENT = re.compile(
    r"(?m)(?<=[;{}]\n)(?: *//.*\n|\n)*( +)(?!(?:let|use|const|static|type|if|while) |debug_assert)"
    r"([a-z(*_](?:.*[^;{\n]\n(?=\1[ )\]]))*.*;)$"
)
HEAD = re.compile(r"(?m)^ *(pub(?:\(.*?\))? )?(const )?fn (?s:.*?)(?=\{\}?$)")
REACHED = re.compile(r"(?m)^reached (\S+)\n")
LIBRARY = """#![allow(warnings)]
mod checker; mod fast;
static MUTANT: std::sync::LazyLock<usize> = std::sync::LazyLock::new(chosen);
fn chosen() -> usize { std::env::var("MUTANT").map_or(usize::MAX, |n| n.parse().unwrap()) }
fn reach(once: &std::sync::Once, function: &str) { once.call_once(|| eprintln!("reached {function}")) }
// A mutant runs in a frame of its own, so that recursion takes no more stack than it did.
#[inline(never)] fn apart<T>(body: impl FnOnce() -> T) -> T { body() }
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
    passed: set[str] = field(default_factory=set)

    def function(self) -> str:
        return f"{self.file}:{self.start}"

    def key(self) -> str:
        return hashlib.sha256((self.file + self.body + self.name.split(": ", 1)[not self.alone]).encode()).hexdigest()


def assemble(crate: Path, parts: list[str]) -> dict[str, str]:
    """Makes the scratch crate, and gives the text of each file to be mutated."""
    shutil.rmtree(crate, ignore_errors=True)
    for path in ["tests/cases", "tests/fixtures", "src/checker", "src/fast"]:
        shutil.copytree(ROOT / path, crate / path, copy_function=shutil.copy)
    (crate / "proofs").mkdir()
    for path in ["Cargo.lock", "build.rs", "proofs/theorems.txt"]:
        shutil.copy(ROOT / path, crate / path)
    # With the same dependencies and features, the crate shares what the project has already built.
    manifest = (ROOT / "Cargo.toml").read_text()
    package = '[workspace]\n[package]\nname = "mutants"\nedition = "2024"\n'
    profile = "[profile.dev.package.mutants]\nopt-level = 1\n"
    (crate / "Cargo.toml").write_text(package + manifest[manifest.index("[features]") :] + profile)
    (crate / "src/lib.rs").write_text(LIBRARY)
    stems = ["src/fast" if part == "fast" else f"src/checker/{part}" for part in parts]
    files = [path for stem in stems for ending in [".rs", "/**/*.rs"] for path in sorted(crate.glob(stem + ending))]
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
        for statement in STATEMENT.finditer(text):
            if not any(f[0] == file and f[1] < statement.start(2) < f[2] for f in functions):
                continue
            line = text[: statement.start(2)].count("\n") + 1
            changes.append((f"{file}:{line}: delete {' '.join(statement[2].split())}", file, *statement.span(2), ""))
    mutants = []
    changes.sort(key=lambda change: (list(sources).index(change[1]), change[2]))
    for name, file, first, last, replacement in changes:
        mutant, text = Mutant(name, file), sources[file]
        around = sorted(f[1:] for f in functions if f[0] == mutant.file and f[1] <= first < f[2])
        head = HEAD.search(text, around[0][0] - 4) if around else None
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
            own = [pair for pair in pending if pair[1].start == start]
            woven += text[done:start] + "{ static REACHED: std::sync::Once = std::sync::Once::new();"
            woven += f'crate::reach(&REACHED, "{own[0][1].function()}");'
            woven += f"if let mutant @ {own[0][0]}..={own[-1][0]} = *crate::MUTANT {{\n"
            for number, mutant in own:
                call = wrap.format(f"crate::apart(move || {'' if boxed else returns} {mutant.body})")
                branch, line = f"if mutant == {number} {{ return {call}; }}\n", woven.count("\n") + 1
                owners.update({(file, line + i): mutant for i in range(branch.count("\n"))})
                woven += branch
            woven, done = woven + "}" + wrap.format(text[start:end]) + "}", end
        # Or each call would take a copy of every mutant.
        (crate / file).write_text((woven + text[done:]).replace("#[inline(always)]", ""))
    return owners


def compiled(crate: Path) -> tuple[str | None, list[Any], str]:
    """The path of the test program if there is one, the compiler's errors, and cargo's own."""
    command = ["cargo", "test", "--lib", "--no-run", "--message-format=json", f"--target-dir={ROOT / 'target'}"]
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


def run(program: str, test: str, mutant: int | None, seconds: int) -> tuple[str, float, str]:
    """Runs one test. Gives the verdict, the seconds of CPU that it took, and its standard error.

    Its time is limited in seconds of CPU, which a busy machine does not change.
    """
    variables = {**os.environ, "RUST_BACKTRACE": "0"} | ({} if mutant is None else {"MUTANT": str(mutant)})
    limits = f'ulimit -c 0; ulimit -v {2 << 20}; ulimit -S -t {seconds}; exec "$@"'
    command = ["sh", "-c", limits, "sh", program, "--exact", "--nocapture", test]
    with tempfile.TemporaryFile() as errors:
        child = subprocess.Popen(command, env=variables, stdout=subprocess.DEVNULL, stderr=errors)
        # A mutant that waits for a lock of its own takes no CPU.
        watch = threading.Timer(30 * seconds, child.send_signal, [signal.SIGXCPU])
        watch.start()
        _, status, usage = os.wait4(child.pid, 0)
        watch.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        text = errors.read(1 << 20).decode(errors="replace")
    verdict = {0: "missed", -signal.SIGXCPU: "timeout"}.get(child.returncode, "caught")
    return verdict, usage.ru_utime + usage.ru_stime, text


class Suite:
    """The tests, with what each takes and reaches when there is no mutant, and how often it has killed one."""

    def __init__(self, program: str, pattern: str) -> None:
        self.seconds: dict[str, float] = {}
        self.reaches: dict[str, set[str]] = {}
        self.tries: Counter[tuple[str, str]] = Counter()
        self.kills: Counter[tuple[str, str]] = Counter()
        names = subprocess.run([program, "--list"], capture_output=True, text=True, check=True).stdout
        for test in re.findall(r"(?m)^(\S+): test$", names):
            if not re.search(pattern, test):
                continue
            verdict, seconds, errors = run(program, test, None, 600)
            if verdict != "missed":
                sys.exit(f"{REACHED.sub('', errors)}\n{test} fails without a mutant")
            self.seconds[test] = seconds
            self.reaches[test] = set(REACHED.findall(errors))

    def judge(self, program: str, number: int, mutant: Mutant, seconds: float) -> str:
        """Runs the tests that reach a mutant and fit into so many seconds, until one fails."""

        def seconds_for_a_kill(test: str) -> float:
            # A mutant most often dies as its neighbours did.
            places = [(mutant.file, test), (mutant.function(), test)]
            chance = sum((self.kills[place] + 0.1) / (self.tries[place] + 1) for place in places)
            return self.seconds[test] / chance

        tests = [test for test, reached in self.reaches.items() if mutant.alone or mutant.function() in reached]
        for test in sorted(set(tests) - mutant.passed, key=seconds_for_a_kill):
            if self.seconds[test] > seconds:
                continue
            seconds -= self.seconds[test]
            verdict = run(program, test, number, 2 + int(3 * self.seconds[test]))[0]
            for place in [(mutant.file, test), (mutant.function(), test)]:
                self.tries[place] += 1
                self.kills[place] += verdict != "missed"
            if verdict != "missed":
                return verdict
            mutant.passed.add(test)
        if not mutant.passed.issuperset(tests):
            return "unfinished"
        return "missed" if tests else "unreached"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS, metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--re", default="", help="only the mutants whose names match")
    parser.add_argument("--again", action="store_true", help="skip unchanged mutants that an earlier run disposed of")
    parser.add_argument("--seconds", type=float, default="inf", help="the most that the tests of one mutant may take")
    parser.add_argument("--tests", default="", help="only the tests whose names match")
    parser.add_argument("--woven", action="store_true", help="leave out the mutants that need a build of their own")
    parser.add_argument("--jobs", type=int, default=1, help="how many mutants to try at once")
    arguments = parser.parse_args()
    if subprocess.run(["cargo", "mutants", "--version"], capture_output=True, check=False).returncode:
        sys.exit("this needs: cargo install --locked cargo-mutants")

    crate, record = HOME / "crate", HOME / "record.txt"
    sources = assemble(crate, arguments.parts)
    mutants = [mutant for mutant in listed(crate, sources) if re.search(arguments.re, mutant.name)]
    mutants = [mutant for mutant in mutants if not (arguments.woven and mutant.alone)]
    if arguments.again and record.exists():
        known = dict(line.split()[:2] for line in record.read_text().splitlines())
        for mutant in mutants:
            if known.get(mutant.key()) not in SURVIVED:
                mutant.verdict = known.get(mutant.key(), "")
    pending = [(number, mutant) for number, mutant in enumerate(mutants) if not mutant.verdict]
    woven = build(crate, sources, mutants)
    suite = Suite(woven, arguments.tests)

    with record.open("a", buffering=1) as log:

        def settle(number: int, mutant: Mutant) -> None:
            if not mutant.verdict:
                program = build_alone(crate, sources, mutant) if mutant.alone else woven
                mutant.verdict = suite.judge(program, number, mutant, arguments.seconds) if program else "unviable"
            log.write(f"{mutant.key()} {mutant.verdict} {mutant.name}\n")
            if mutant.verdict in SURVIVED:
                print(f"{mutant.verdict}: {mutant.name}", flush=True)

        with ThreadPoolExecutor(arguments.jobs) as pool:
            list(pool.map(lambda pair: settle(*pair), [pair for pair in pending if not pair[1].alone]))
        for number, mutant in pending:
            if mutant.alone:
                settle(number, mutant)
    counts = Counter(mutant.verdict for mutant in mutants)
    print(f"{len(mutants)} mutants:", ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))


if __name__ == "__main__":
    main()
