"""Puts seeded queries to `ineko batch`, which uses the fast path, and each certificate to `ineko check`.

Usage: compare_with_checker.py INEKO [COUNT [SEED]]. It exits 1 unless the checker finds every row proved.
"""

import random
import re
import subprocess
import sys
from collections.abc import Iterator
from decimal import Context, Decimal, localcontext
from itertools import islice

# The rows are asked in parts, which take these numbers of digits in turn.
DIGITS = (12, 15, 20, 30, 12, 15, 20, 30, 13, 50, 12, 15, 20, 30, 12, 15, 20, 30, 33, 100)
ROWS_A_PART = 10_000
ROWS_A_GAME = 10


def queries(seed: int) -> Iterator[str]:
    """Rows p, q, lambda. Every other one lies within 1e-3 to 1e-30 of L, or of 1 on the side of the band."""
    rng = random.Random(seed)
    while True:
        p, q = (Decimal(rng.randint(250, 8000)) / 1000 for _ in "pq")
        rows = []
        with localcontext(Context(prec=45)):
            threshold = Decimal(2) ** (p / q - 1)
            for _ in range(ROWS_A_GAME // 2):
                rows.append(f"{float(threshold) ** rng.uniform(-0.1, 1.1):.{rng.randint(3, 16)}e}")
                places = rng.randint(3, 30 if rng.random() < 0.25 else 13)
                offset = Decimal(rng.uniform(0.1, 1)).scaleb(-places)
                near = rng.choice([threshold * (1 + offset), threshold * (1 - offset), 1 + offset.copy_sign(p - q)])
                rows.append(f"{near:.{places + 3}e}")
        yield from (f"{p},{q},{row}\n" for row in rows)


def proved(ineko: str, table: str, digits: int) -> int:
    """The rows that the checker finds proved. What it says of any other is printed."""
    batch = [ineko, "batch", "-", "--json", "--digits", str(digits)]
    certificates = subprocess.run(batch, input=table.encode(), capture_output=True, check=False).stdout
    check = subprocess.run([ineko, "check", "-"], input=certificates, capture_output=True, check=False)
    report = (check.stdout + check.stderr).decode()
    if check.returncode:
        print(*(line for line in report.splitlines() if ": valid." not in line), sep="\n")
    tally = re.search(r"^In all: (\d+) proved", report, re.MULTILINE)
    return int(tally[1]) if tally else 0


def compare(ineko: str, count: int, seed: int) -> int:
    rows, part = islice(queries(seed), count), min(ROWS_A_PART, -(-count // len(DIGITS)))
    tables = iter(lambda: "".join(islice(rows, part)), "")
    return sum(proved(ineko, table, DIGITS[number % len(DIGITS)]) for number, table in enumerate(tables))


def main(ineko: str, count: str = "200000", seed: str = "1") -> int:
    found = compare(ineko, int(count), int(seed))
    print(f"The checker finds {found} of {count} rows proved")
    return int(found != int(count))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
