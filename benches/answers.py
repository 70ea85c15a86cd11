"""Checks that ineko and the baseline gave the same answers. Each function raises `Disagreement` if not."""

import csv
import decimal
import json
import re
from decimal import Decimal
from itertools import zip_longest
from pathlib import Path

EXACT = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN, traps=[decimal.Inexact])
BRACKET = re.compile(r"\[(\d+),(\d+)\](e-?\d+)")
# What the baseline's sign of lambda - L means for optimal play.
WINNER = {">L": "alice", "=L": "draw", "<L": "bazza"}


class Disagreement(Exception):
    """The two programs cannot both be right, or one left something out."""


def same_roots(outcome: str, ends: list[str], theirs: str, digits: int) -> None:
    """Our outcome and the four ends of our brackets, against one line of the baseline."""
    brackets = [(Decimal(lo + power), Decimal(hi + power)) for lo, hi, power in BRACKET.findall(theirs)]
    if len(brackets) != 2 or not all(ends) or WINNER.get(theirs.split()[1]) != outcome:
        raise Disagreement(f"{outcome} with {sum(map(bool, ends))} ends, against {theirs:.100}")
    for lo, hi, (their_lo, their_hi) in zip(map(Decimal, ends[::2]), map(Decimal, ends[1::2]), brackets, strict=True):
        if not max(lo, their_lo) <= min(hi, their_hi):
            raise Disagreement(f"the bracket from {str(lo):.100} misses that in {theirs:.100}")
        if EXACT.scaleb(EXACT.subtract(hi, lo), digits - 1) > hi:
            raise Disagreement(f"the bracket from {str(lo):.100} has fewer than {digits} digits")


def table(ours: Path, theirs: Path, digits: int) -> None:
    with ours.open(newline="") as rows, theirs.open() as lines:
        for row, line in zip_longest(csv.DictReader(rows), lines):
            if row is None or line is None:
                raise Disagreement("the outputs have different numbers of rows")
            ends = [row[f"s_{root}_{end}"] for root in ("minus", "plus") for end in ("lo", "hi")]
            same_roots(row["optimal"], ends, line, digits)


def roots(ours: Path, theirs: Path, digits: int) -> None:
    claim = json.loads(ours.read_text())["claim"]
    ends = [claim["fixed_points"][root][end] for root in ("s_minus", "s_plus") for end in ("lo", "hi")]
    same_roots(claim["optimal"]["outcome"], ends, theirs.read_text(), digits)


def last_turn(ours: Path, theirs: Path) -> None:
    greedy = json.loads(ours.read_text())["claim"]["greedy"]
    winner, turn = theirs.read_text().split()
    if greedy != {"outcome": winner, "ends_at": {"lo": turn, "hi": turn}}:
        raise Disagreement(f"{greedy}, against {winner} on turn {turn}")
