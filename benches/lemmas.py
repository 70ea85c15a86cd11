#!/usr/bin/env python3
"""Times `ineko prove` on the tables of claims, side by side with another build if one is given. Prints Markdown."""

import argparse
import json
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from run import add_binary_flag, chosen_binary, machine

CASES = Path(__file__).resolve().parent.parent / "tests" / "cases"
TABLES = ("lemmas.tsv", "more-lemmas.tsv", "game-claims.tsv", "claims.tsv", "more-claims.tsv")
# A run this short is mostly the start of a process, so its ratio to another says little.
SHORT_SECONDS = 0.02


@dataclass(frozen=True)
class Run:
    """The time that a claim took, and its certificate's format if it got its verdict."""

    seconds: float
    format: str | None


def settle(ineko: Path, verdict: str, statement: str) -> Run:
    start = time.perf_counter()
    done = subprocess.run([ineko, "prove", "--json", "--", statement], capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    # A build that cannot read the claim prints no certificate.
    certificate = json.loads(done.stdout or "null")
    found = certificate["claim"]["verdict"] if certificate else "undecided"
    if found not in (verdict, "undecided"):
        raise SystemExit(f"{ineko} says that this is {found}: {statement}")
    return Run(seconds, certificate["format"] if found == verdict else None)


def fastest(ineko: Path, verdict: str, statement: str, runs: int) -> Run:
    """An undecided claim takes its whole budget, and is run once."""
    first = settle(ineko, verdict, statement)
    more = [settle(ineko, verdict, statement) for _ in range(runs - 1 if first.format else 0)]
    return min([first, *more], key=lambda run: run.seconds)


def cells(runs: list[Run]) -> list[str]:
    times = [run.seconds for run in runs if run.format]
    if not times:
        return [f"0 of {len(runs)}", "", ""]
    return [f"{len(times)} of {len(runs)}", f"{statistics.median(times):.2g} s", f"{max(times):.2g} s"]


def comparison(pairs: list[tuple[str, Run, Run]]) -> str:
    """What became of the claims that the baseline settles."""
    settled = [(claim, ours, theirs) for claim, ours, theirs in pairs if theirs.format]
    kept = sum(ours.format == theirs.format for _, ours, theirs in settled)
    ratios = sorted((ours.seconds / max(theirs.seconds, SHORT_SECONDS), claim) for claim, ours, theirs in settled)
    our_total = sum(ours.seconds for _, ours, _ in settled)
    their_total = sum(theirs.seconds for _, _, theirs in settled)
    slow = [f"- {ratio:.1f} times as long: `{claim}`" for ratio, claim in ratios if ratio > 2]
    summary = (
        f"Of the {len(settled)} claims that the baseline settles, ineko settles {kept} in the same format."
        f" It takes {our_total:.3g} s for them, and the baseline {their_total:.3g} s."
    )
    return "\n".join([summary, *slow])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_binary_flag(parser)
    parser.add_argument("--baseline", type=Path, help="another build of ineko")
    parser.add_argument("--runs", type=int, default=3, help="runs of each claim (default %(default)s)")
    parser.add_argument("tables", nargs="*", default=TABLES, help="files in tests/cases (default: all with claims)")
    arguments = parser.parse_args()
    builds = [chosen_binary(arguments)]
    builds += [arguments.baseline.resolve()] if arguments.baseline else []
    print(machine(builds[0]))
    headings = ["Table", "Verdict", "Settled", "Median", "Worst", "Baseline", "Median", "Worst"][: 2 + 3 * len(builds)]
    print(f"\n| {' | '.join(headings)} |\n|---|---|{'--:|' * (len(headings) - 2)}")
    pairs = []
    for table in arguments.tables:
        rows = [line.split("\t") for line in (CASES / table).read_text().splitlines()[1:]]
        for verdict in sorted({row[0] for row in rows}):
            claims = [row[1] for row in rows if row[0] == verdict]
            runs = [[fastest(build, verdict, claim, arguments.runs) for build in builds] for claim in claims]
            columns = [cell for column in zip(*runs, strict=True) for cell in cells(list(column))]
            print(f"| `{table}` | {verdict} | {' | '.join(columns)} |", flush=True)
            pairs += [(claim, both[0], both[-1]) for claim, both in zip(claims, runs, strict=True)]
    if arguments.baseline:
        print(f"\n{comparison(pairs)}")


if __name__ == "__main__":
    main()
