#!/usr/bin/env python3
"""Times `ineko solve`, beside bisecting the same edges with `ineko prove`. Prints Markdown."""

import argparse
import json
import subprocess
import time
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from run import add_binary_flag, chosen_binary, machine

LEMMA_3 = "L <= lambda <= 1 => phi(lambda) >= 2*lambda"


@dataclass(frozen=True)
class Line:
    """A claim with one edge in the range of one variable."""

    claim: str
    variable: str
    lo: str
    hi: str
    digits: int = 12


LINES = (
    Line("x^x < 3", "x", "1", "3"),
    Line("p = 3, q = 2 => optimal.end = 8", "lambda", "1.5", "1.7"),
    Line("p = 3, q = 2 => greedy.end <= 8", "lambda", "0.5", "0.99"),
    Line("p = 3, q = 2 => s_minus*s_plus > 0.7", "lambda", "1.1", "1.4"),
    Line("q = 2, lambda = 1.2 => s_minus < 0.5", "p", "2.6", "6"),
    Line(f"q = 2*p, {LEMMA_3}", "p", "3", "10", digits=4),
)
WINDOWS = (
    ("x^y <= y^x", "x=0.5..5", "y=0.5..5"),
    ("q = 2 => optimal = alice", "p=0.2..4", "lambda=0.4..2.4"),
    ("q = 2 => greedy.end <= 8", "p=0.2..4", "lambda=0.4..2.4"),
    ("q = 2 => s_minus*s_plus > 0.7", "p=2..4", "lambda=1..2"),
    (f"p <= q, {LEMMA_3}", "p=1..10", "q=1..30"),
)


def timed(command: list[str | Path], runs: int) -> tuple[float, Any]:
    """The least time of a command that must settle its question, and the claim of its certificate."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        done = subprocess.run([*command, "--json"], capture_output=True, text=True, check=True)
        times.append(time.perf_counter() - start)
    return min(times), json.loads(done.stdout)["claim"]


def verdict(ineko: Path, line: Line, value: Decimal) -> str:
    claim = f"{line.variable} = {value}{', ' if '=>' in line.claim else ' => '}{line.claim}"
    done = subprocess.run([ineko, "prove", "--json", claim], capture_output=True, text=True, check=False)
    return str(json.loads(done.stdout)["claim"]["verdict"])


def bisected(ineko: Path, line: Line) -> tuple[float, Decimal, Decimal]:
    """The time that bisection takes, and its bracket. It stops at a point that `prove` leaves undecided."""
    start = time.perf_counter()
    lo, hi = Decimal(line.lo), Decimal(line.hi)
    below = verdict(ineko, line, lo)
    while hi - lo > hi.scaleb(1 - line.digits):
        middle = round((lo + hi) / 2, line.digits + 1)
        found = verdict(ineko, line, middle)
        if found == "undecided":
            break
        lo, hi = (middle, hi) if found == below else (lo, middle)
    return time.perf_counter() - start, lo, hi


def line_cells(ineko: Path, line: Line, runs: int) -> list[str]:
    window = f"{line.variable}={line.lo}..{line.hi}"
    seconds, claim = timed([ineko, "solve", line.claim, "--for", window, "--digits", str(line.digits)], runs)
    [edge] = [piece["box"][line.variable] for piece in claim["pieces"] if piece["verdict"] == "undecided"]
    by_hand, lo, hi = bisected(ineko, line)
    if Decimal(edge["hi"]) < lo or hi < Decimal(edge["lo"]):
        raise SystemExit(f"{line.claim}: `solve` gives {edge}, and bisection [{lo}, {hi}]")
    reached = "" if hi - lo <= hi.scaleb(1 - line.digits) else f", to [{lo.normalize():f}, {hi.normalize():f}]"
    return [f"`{line.claim}`", f"`{window}`", str(line.digits), f"{seconds:.2g} s", f"{by_hand:.2g} s{reached}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_binary_flag(parser)
    parser.add_argument("--runs", type=int, default=3, help="runs of each `solve` (default %(default)s)")
    arguments = parser.parse_args()
    ineko = chosen_binary(arguments)
    print(machine(ineko))
    print("\n| Claim | Range | Digits | `solve` | Bisection |\n|---|---|--:|--:|--:|")
    for line in LINES:
        print(f"| {' | '.join(line_cells(ineko, line, arguments.runs))} |", flush=True)
    print("\n| Claim | Window | Pieces | Undecided | `solve` |\n|---|---|--:|--:|--:|")
    for statement, across, up in WINDOWS:
        seconds, claim = timed([ineko, "solve", statement, "--for", across, "--for", up], arguments.runs)
        share = f"{float(claim['undecided_fraction']):.2%}"
        print(
            f"| `{statement}` | `{across}`, `{up}` | {len(claim['pieces'])} | {share} | {seconds:.2g} s |", flush=True
        )


if __name__ == "__main__":
    main()
