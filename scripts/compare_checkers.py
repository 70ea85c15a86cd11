"""Puts the certificates of seeded random claims to `ineko check`, to verify.py and to Coq.

It lists each claim that a checker does not accept, and then exits 1.
"""

import argparse
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from random_claims import claims

VERIFY = Path(__file__).resolve().parents[1] / "proofs" / "verify.py"
VERDICTS = {0: "proved", 1: "refuted", 3: "undecided"}
# Certificates in one run of a checker. Coq takes seconds to start and to list its assumptions.
BATCH = 100


class Result(NamedTuple):
    claim: str
    verdict: str
    certificate: str


def prove(ineko: str, claim: str) -> Result:
    run = subprocess.run([ineko, "prove", "--budget", "1", "--json", "--", claim], capture_output=True, text=True)
    if run.returncode not in VERDICTS:
        sys.exit(f"ineko prove exits {run.returncode} on {claim}\n{run.stderr}")
    return Result(claim, VERDICTS[run.returncode], run.stdout)


def rejected(checker: list[str], results: list[Result]) -> list[Result]:
    """The results that the checker does not accept. It halves a list that fails, so only exit statuses are read."""
    certificates = "\n".join(result.certificate for result in results)
    run = subprocess.run([*checker, "-"], input=certificates, capture_output=True, text=True)
    if run.returncode == 0:
        return []
    if len(results) == 1:
        if run.returncode == 2:
            sys.exit(f"{' '.join(checker)} cannot check {results[0].claim}\n{run.stdout}{run.stderr}")
        return results
    half = len(results) // 2
    return rejected(checker, results[:half]) + rejected(checker, results[half:])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ineko", help="the binary")
    parser.add_argument("count", type=int, nargs="?", default=2000, help="claims (default %(default)s)")
    parser.add_argument("seed", type=int, nargs="?", default=1, help="(default %(default)s)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes at a time")
    parser.add_argument("--without-coq", action="store_true", help="ask only the other two checkers")
    options = parser.parse_args()

    checkers = {"ineko check": [options.ineko, "check"], "verify.py": [sys.executable, str(VERIFY)]}
    if not options.without_coq:
        checkers["Coq"] = [options.ineko, "check", "--coq"]

    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(lambda claim: prove(options.ineko, claim), claims(options.count, options.seed)))
        tally = Counter(result.verdict for result in results)
        print(f"{len(results)} claims:", ", ".join(f"{tally[verdict]} {verdict}" for verdict in VERDICTS.values()))

        decided = [result for result in results if result.verdict != "undecided"]
        batches = [decided[start : start + BATCH] for start in range(0, len(decided), BATCH)]
        status = 0
        for name, checker in checkers.items():
            failures = [result for found in pool.map(rejected, [checker] * len(batches), batches) for result in found]
            print(f"{name} accepts {len(decided) - len(failures)} of {len(decided)}", flush=True)
            for result in failures:
                print(f"  not accepted, {result.verdict}: {result.claim}", flush=True)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
