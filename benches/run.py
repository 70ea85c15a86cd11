#!/usr/bin/env python3
"""Times ineko against a C program on Arb, once both have given the same answers. Prints a Markdown table."""

import argparse
import json
import os
import platform
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import answers

HERE = Path(__file__).resolve().parent
ROWS = 100_000
DIGITS = 100_000
# The digits of a table, and how many times fewer rows it has than the first.
LONGER = ((15, 1), (20, 1), (30, 1), (50, 5), (100, 5))
# Arb 2 is a library of its own, and FLINT 3 contains it.
ARB_FLAGS = (["-lflint-arb", "-lflint"], ["-larb", "-lflint"], ["-DFLINT3", "-lflint"])

Command = list[str | Path]


@dataclass(frozen=True)
class Workload:
    name: str
    # The arguments of ineko.
    ours: Command
    theirs: Command | None = None
    agree: Callable[[Path, Path], None] | None = None
    stdin: Path = Path(os.devnull)


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    kibibytes: int

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s, {self.kibibytes / 1024:.0f} MiB"


def build_ineko(*, tuned: bool = False) -> Path:
    """A plain build is what `cargo install --git` makes. A tuned one has the flags of .cargo/config.toml."""
    command = ["cargo", "build", "--release", "--locked", "--bin", "ineko", "--message-format=json-render-diagnostics"]
    environment = {name: value for name, value in os.environ.items() if name != "RUSTFLAGS"}
    if not tuned:
        target = Path(os.environ.get("CARGO_TARGET_DIR", "target"))
        environment |= {"RUSTFLAGS": "", "CARGO_TARGET_DIR": str(target / "portable")}
    built = subprocess.run(command, cwd=HERE.parent, env=environment, check=True, stdout=subprocess.PIPE, text=True)
    return next(Path(path) for line in built.stdout.splitlines() if (path := json.loads(line).get("executable")))


def add_binary_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ineko", type=Path, help="the binary to time (default: a fresh plain build)")


def chosen_binary(arguments: argparse.Namespace) -> Path:
    given: Path | None = arguments.ineko
    return given.resolve() if given else build_ineko()


def compile_c(source: str, program: Path, flags: list[str]) -> subprocess.CompletedProcess[str]:
    command: Command = [os.environ.get("CC", "cc"), "-O2", "-x", "c", "-", "-o", program, *flags]
    return subprocess.run(command, input=source, text=True, capture_output=True, check=False)


def in_band(count: int) -> Iterator[str]:
    """p and q are uniform in [0.25, 8], and lambda is uniform between 1 and L. All have three decimals."""
    chance = random.Random(1)
    while count:
        p, q = chance.randint(250, 8000) / 1000, chance.randint(250, 8000) / 1000
        low, high = sorted((1, 2 ** (p / q - 1)))
        budget = round(chance.uniform(low, high), 3)
        if low < budget < high:
            count -= 1
            yield f"{p:.3f},{q:.3f},{budget:.3f}\n"


class Bench:
    """The programs, and a folder for their input and output."""

    def __init__(self, folder: Path, builds: dict[str, Path]) -> None:
        self.folder, self.builds = folder, builds
        compile_c((HERE / "measure.c").read_text(), folder / "measure", []).check_returncode()

    def baseline(self, digits: int = 12) -> Path:
        """The baseline, with this many digits for the rows of a table."""
        source = (HERE / "arb_peer.c").read_text().replace("roots(12)", f"roots({digits})")
        return self.on_arb(f"arb_peer_{digits}", source)

    def on_arb(self, name: str, source: str) -> Path:
        program = self.folder / name
        attempts = (compile_c(source, program, [*flags, "-lmpfr", "-lgmp", "-lm"]) for flags in ARB_FLAGS)
        if not program.exists() and all(attempt.returncode for attempt in attempts):
            sys.exit("The baseline needs Arb: apt-get install libflint-arb-dev, or libflint-dev for FLINT 3.")
        return program

    def queries(self, rows: int) -> Path:
        path = self.folder / f"{rows}.csv"
        if not path.exists():
            with path.open("w") as file:
                file.writelines(in_band(rows))
        return path

    def table(self, rows: int, jobs: int = 1, digits: int = 12) -> Workload:
        return Workload(
            f"{rows} queries, {digits} digits, {'one thread' if jobs == 1 else 'two cores'}",
            ["batch", "-", "--jobs", str(jobs), "--digits", str(digits)],
            [self.baseline(digits), "batch"],
            partial(answers.table, digits=digits),
            self.queries(rows),
        )

    def last_turn(self, game: str) -> Workload:
        ours: Command = ["certify", *game.split(), "--max-turns", "10000000", "--jobs", "1", "--json"]
        theirs: Command = [self.baseline(), "orbit", *game.split()]
        return Workload(f"Last turn at ({game.replace(' ', ', ')})", ours, theirs, answers.last_turn)

    def roots(self, game: str, digits: int) -> Workload:
        return Workload(
            f"Roots at ({game.replace(' ', ', ')}), {digits} digits",
            ["certify", *game.split(), "--digits", str(digits), "--jobs", "1", "--json"],
            [self.baseline(), "digits", *game.split(), str(digits)],
            partial(answers.roots, digits=digits),
        )

    def certificates(self, rows: int) -> Iterator[Workload]:
        """The second workload reads what the first wrote."""
        batch: Command = ["batch", self.queries(rows), "--jobs", "1", "--json"]
        yield Workload(f"{rows} queries as certificates, one thread", batch)
        saved = (self.folder / "ours").replace(self.folder / "saved.jsonl")
        yield Workload("`ineko check` on those, two cores", ["check", saved, "--jobs", "2"])
        saved.unlink()

    def workloads(self, tenfold: bool) -> Iterator[Workload]:
        rows, digits = (10 * ROWS, 10 * DIGITS) if tenfold else (ROWS, DIGITS)
        yield self.table(rows)
        yield self.table(rows, jobs=2)
        yield from (self.table(rows // fewer, digits=longer) for longer, fewer in LONGER)
        # The length of the game goes as (lambda - 1)^(-1/2).
        yield self.last_turn("1.234 2.717 1.000000000001" if tenfold else "1.234 2.717 1.0000000001")
        yield self.roots("1.234 2.717 0.9", digits)
        yield self.roots("3 2 1.2", digits)
        yield from self.certificates(rows // 10)

    def run(self, command: Command, stdin: Path, name: str) -> Cost:
        report = self.folder / "cost"
        with stdin.open() as source, (self.folder / name).open("w") as sink:
            measured: Command = [self.folder / "measure", report, *command]
            done = subprocess.run(measured, stdin=source, stdout=sink, stderr=subprocess.PIPE, text=True, check=False)
        if done.returncode:
            sys.exit(f"{shlex.join(map(str, command))} ended with status {done.returncode}:\n{done.stderr}")
        seconds, kibibytes = report.read_text().split()
        return Cost(float(seconds), int(kibibytes))

    def cells(self, workload: Workload, runs: int) -> Iterator[str]:
        """The programs take turns, so that a busy spell slows all, and each keeps its fastest run."""
        commands: dict[str, Command] = {name: [ineko, *workload.ours] for name, ineko in self.builds.items()}
        if workload.theirs:
            commands["theirs"] = workload.theirs
        rounds = [{name: self.run(line, workload.stdin, name) for name, line in commands.items()} for _ in range(runs)]
        best = {name: min(costs[name] for costs in rounds) for name in commands}
        self.compare(workload)
        theirs = best.get("theirs")
        yield from (workload.name, str(theirs or ""))
        for name in self.builds:
            yield from (str(best[name]), f"{theirs.seconds / best[name].seconds:.2g}×" if theirs else "")

    def compare(self, workload: Workload) -> None:
        """All builds must write the same bytes, which are kept as `ours` and must agree with the baseline's."""
        first, *others = (self.folder / name for name in self.builds)
        if any(other.read_bytes() != first.read_bytes() for other in others):
            sys.exit(f"{workload.name}: the builds wrote different bytes")
        ours = first.replace(self.folder / "ours")
        if workload.agree:
            try:
                workload.agree(ours, self.folder / "theirs")
            except answers.Disagreement as difference:
                sys.exit(f"{workload.name}: the answers differ: {difference}")

    def table_of(self, workloads: Iterator[Workload], runs: int) -> None:
        print("\n| Workload | Arb |" + "".join(f" {name} | Speed |" for name in self.builds))
        print("|---|--:|" + "--:|--:|" * len(self.builds))
        for workload in workloads:
            print(f"| {' | '.join(self.cells(workload, runs))} |", flush=True)


def machine(ineko: Path) -> str:
    about = Path("/proc/cpuinfo")
    lines = about.read_text().splitlines() if about.exists() else []
    processor = next((line.split(": ")[1] for line in lines if line.startswith("model name")), platform.machine())
    version = subprocess.run([ineko, "--version"], check=True, stdout=subprocess.PIPE, text=True).stdout.strip()
    return f"{version} on {processor}, {os.cpu_count()} cores. Load average at the start: {os.getloadavg()[0]:.1f}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tenfold", action="store_true", help="make each workload ten times the size")
    parser.add_argument("--runs", type=int, default=7, help="runs of each program (default %(default)s)")
    parser.add_argument("--ineko", type=Path, nargs="+", help="binaries to time (default: a plain and a tuned build)")
    arguments = parser.parse_args()
    if not shutil.which(os.environ.get("CC", "cc")):
        sys.exit("The baseline needs a C compiler: apt-get install gcc.")
    if arguments.ineko:
        builds = {f"Build {number}": path.resolve() for number, path in enumerate(arguments.ineko, 1)}
    else:
        builds = {"Plain": build_ineko(), "Tuned": build_ineko(tuned=True)}
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), builds)
        for name, ineko in builds.items():
            print(f"{name}: {machine(ineko)}")
        bench.table_of(bench.workloads(arguments.tenfold), arguments.runs)


if __name__ == "__main__":
    main()
