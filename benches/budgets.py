#!/usr/bin/env python3
"""Times general games and their thresholds against a C program on Arb, once both agree. Prints Markdown."""

import argparse
import json
import tempfile
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from answers import Disagreement
from run import Bench, Command, Workload, add_binary_flag, chosen_binary, machine

# p, q, alpha and beta of a balanced game in which no power is a cheap one. Its threshold is 0.68292921…
BALANCED = ("1.3", "2.6", "1.35", "1.7")
NEAR_THRESHOLD = ("0.682", "0.68283", "0.6829193", "0.68292822")
LINES = (("1", "2", "2", "2"), ("2", "3", "2", "2"), ("1", "2", "0.9", "1"), ("1", "2", "0.94", "1"))


def same_turns(ours: Path, theirs: Path) -> None:
    claim = json.loads(ours.read_text())["claim"]
    turns = [claim[play]["ends_at"][end] for play in ("optimal", "greedy") for end in ("lo", "hi")]
    if turns != [turn for turn in theirs.read_text().split() for _ in range(2)]:
        raise Disagreement(f"{turns} against {theirs.read_text()}")


def same_edge(ours: Path, theirs: Path) -> None:
    edge = json.loads(ours.read_text())["claim"]["greedy"]["lower"]
    lo, hi = map(Decimal, theirs.read_text().split())
    if Decimal(edge["hi"]) < lo or hi < Decimal(edge["lo"]):
        raise Disagreement(f"{edge} against [{lo}, {hi}]")


def workloads(bench: Bench) -> Iterator[Workload]:
    peer = bench.on_arb("arb_budgets", (Path(__file__).parent / "arb_budgets.c").read_text())
    common: Command = ["--max-turns", "1000000", "--jobs", "1", "--json"]
    p, q, alpha, beta = BALANCED
    for budget in NEAR_THRESHOLD:
        ours: Command = ["certify", p, q, budget, "--alpha", alpha, "--beta", beta, *common]
        theirs: Command = [peer, "game", p, q, budget, alpha, beta]
        bench.run(theirs, Workload.stdin, "theirs")
        turns = " and ".join((bench.folder / "theirs").read_text().split())
        yield Workload(f"λ = {budget}: {turns} turns", ours, theirs, same_turns)
        saved = (bench.folder / "ours").replace(bench.folder / "saved.json")
        yield Workload("`ineko check` on that", ["check", saved, "--jobs", "1"])
    for line in LINES:
        p, q, alpha, beta = line
        ours = ["boundary", p, q, "--alpha", alpha, "--beta", beta, *common]
        yield Workload(f"Thresholds at ({', '.join(line)})", ours, [peer, "edge", *line], same_edge)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_binary_flag(parser)
    parser.add_argument("--runs", type=int, default=3, help="runs of each program (default %(default)s)")
    arguments = parser.parse_args()
    ineko = chosen_binary(arguments)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), {"ineko": ineko})
        print(machine(ineko))
        bench.table_of(workloads(bench), arguments.runs)


if __name__ == "__main__":
    main()
