#!/usr/bin/env python3
"""Times the longest waits, side by side with another build if one is given. Prints Markdown."""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

from run import Command, add_binary_flag, chosen_binary, machine

UNDECIDED = 3
# These are true, and beyond the search.
CLAIMS = (
    "x > 0, y > 0, 0 < z < 1 => x + 1 > 0 and x^y + y^x > z",
    "x > 0, y > 0, z > 0 => x^y + y^z + z^x > 1",
    "a > 0, b > 0, a + b = 1 => a^(2*b) + b^(2*a) <= 1",
    "x > 0, y > 0 => x^x + y^y >= x^y + y^x",
)


def seconds(command: Command, status: int) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != status:
        raise SystemExit(f"{command} ended with status {done.returncode}, not {status}:\n{done.stderr}")
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_binary_flag(parser)
    parser.add_argument("--baseline", type=Path, help="another build of ineko")
    parser.add_argument("--runs", type=int, default=3, help="runs of each program (default %(default)s)")
    arguments = parser.parse_args()
    builds = [chosen_binary(arguments)]
    builds += [arguments.baseline.resolve()] if arguments.baseline else []
    print(machine(builds[0]))
    print(f"\n| {' | '.join(['Command', 'ineko', 'Baseline'][: 1 + len(builds)])} |\n|---|{'--:|' * len(builds)}")
    with tempfile.TemporaryDirectory() as folder:
        point = Path(folder) / "point.json"
        seconds([builds[0], "certify", "3", "2", "1.2", "-o", point], 0)
        # The first check in Coq may build its library, so it takes two runs to see the usual time.
        waits: list[tuple[str, Command, int]] = [("`check --coq` on (3, 2, 1.2)", ["check", "--coq", point], 0)]
        waits += [(f"`prove '{claim}'`", ["prove", claim], UNDECIDED) for claim in CLAIMS]
        for name, words, status in waits:
            rounds = [[seconds([build, *words], status) for build in builds] for _ in range(arguments.runs)]
            best = (f"{min(times):.2g} s" for times in zip(*rounds, strict=True))
            print(f"| {name} | {' | '.join(best)} |", flush=True)


if __name__ == "__main__":
    main()
