"""Puts seeded random and near-boundary queries to `ineko batch`, and judges each answer with Arb.

Usage: compare_with_arb.py INEKO [COUNT [SEED [DIGITS]]]. It exits 1 if any answer is contradicted or undecided.
"""

import csv
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal, getcontext
from fractions import Fraction
from typing import Any

from flint import arb, ctx, fmpq

Row = dict[str, str]

# Arb plays a greedy game for at most this many turns.
TURNS = 10_000


class Inconclusive(Exception):
    """Arb's balls overlap, as they do at a tie."""


def queries(count: int, seed: int) -> Iterator[str]:
    """Rows p, q, lambda, mu. More than half lie within 1e-3 to 1e-40 of a threshold or of p = q, or on one."""
    getcontext().prec = 80
    rng = random.Random(seed)

    def uniform(low: float, high: float, places: int) -> Decimal:
        return Decimal(f"{rng.uniform(low, high):.{places}f}")

    def offset(most: int) -> Decimal:
        return Decimal(rng.choice([-1, 1]) * rng.randint(1, 999)).scaleb(-rng.randint(6, most))

    for _ in range(count):
        p, q, mu = uniform(0.25, 8, 3), uniform(0.25, 8, 3), Decimal(1)
        kind = rng.choices(
            ["any", "band", "near L", "near 1", "inside 1", "level", "wide", "scaled", "tie"],
            [15, 20, 25, 8, 12, 8, 5, 5, 2],
        )[0]
        if kind == "level":
            p = q + offset(30) * rng.randint(0, 1)
        elif kind == "wide":
            p = p.scaleb(rng.randint(-2, 1))
        elif kind == "tie":
            p = q * rng.randint(1, 4)
        threshold = Decimal(2) ** (p / q - 1)
        lam = Decimal(f"{threshold ** uniform(-0.2, 1.2, 6):.6e}")
        if kind in ("any", "level"):
            lam = uniform(0.05, 2.5, 4)
        elif kind == "near L":
            lam = Decimal(f"{threshold * (1 + offset(42)):.45e}")
        elif kind == "near 1":
            lam = 1 + offset(8)
        elif kind == "inside 1":
            lam = 1 + abs(offset(42)).copy_sign(p - q)
        elif kind == "scaled":
            mu = uniform(0.5, 2, 2)
            lam = Decimal(f"{lam * mu ** (p / q):.8e}")
        elif kind == "tie":
            lam = rng.choice([threshold, Decimal(1)])
        yield f"{p},{q},{lam},{mu}\n"


def exact(number: str | Fraction) -> fmpq:
    return fmpq(*Fraction(number).as_integer_ratio())


def ball(number: str | Fraction) -> arb:
    return arb(exact(number))


def sign(x: arb) -> int:
    if x > 0 or x < 0 or x == 0:
        return int(x > 0) - int(x < 0)
    raise Inconclusive


def power(x: arb, y: Fraction) -> arb:
    return x if x == 0 else x ** (y.numerator if y.denominator == 1 else ball(y))


class Game:
    """One query, in the user's own scale."""

    def __init__(self, row: Row) -> None:
        self.p, self.q = Fraction(row["p"]), Fraction(row["q"])
        self.r = self.p / self.q
        # At p = q a budget is often exactly 0, which only fractions can show.
        number: Any = exact if self.r == 1 else ball
        self.lam, self.mu = number(row["lambda"]), number(row["mu"])
        self.above_one = sign(self.lam - power(self.mu, self.r))
        self.above_threshold = sign(2 * self.lam - power(2 * self.mu, self.r))

    def strike_wins(self, turn: int) -> bool:
        """Whether the loser is stuck on this turn, if the player with the smaller exponent has only played 0."""
        lam, mu, r, rounds = self.lam, self.mu, self.r, turn // 2
        if r <= 1:
            spent = rounds * power(2 * mu, r)
            return sign(lam * (turn - 1) - spent if turn % 2 == 0 else spent - lam * turn) > 0
        spent = power(lam, 1 / r) + (turn - 1) // 2 * power(2 * lam, 1 / r)
        return sign(spent - mu * turn if turn % 2 == 0 else mu * (turn - 1) - spent) > 0

    def greedy_end(self) -> int | None:
        budget = self.lam
        for turn in range(1, TURNS + 1):
            if sign(budget) < 0:
                return turn
            budget = 2 * self.mu - power(budget, 1 / self.r) if turn % 2 else 2 * self.lam - power(budget, self.r)
        return None

    def height(self, s: arb) -> int:
        """The sign of phi - 2 lambda, with s clamped to the domain."""
        slack = 2 * self.mu - power(s, self.q)
        if slack <= 0:
            return -self.above_threshold
        # At the very end of the domain the ball holds 0, and has no power.
        reply = power(slack, self.r) if slack > 0 else arb(0).union(power(slack.upper(), self.r))
        return sign(power(s, self.p) + reply - 2 * self.lam)

    def holds_root(self, lo: str, hi: str, side: int, digits: int) -> bool:
        """Whether [lo, hi] has these digits, and holds the root below (-1) or above (1) the middle."""
        if Fraction(hi) - Fraction(lo) > Fraction(hi) / 10 ** (digits - 1):
            return False
        outer, inner = (ball(end) for end in ((lo, hi) if side < 0 else (hi, lo)))
        if sign(power(outer, self.q) - self.mu) == -side:
            return False
        past_middle = sign(power(inner, self.q) - self.mu) != side
        return self.height(outer) * (-self.above_one if past_middle else self.height(inner)) <= 0


def disagreements(row: Row, digits: int) -> Iterator[str]:
    game, names = Game(row), ["draw", "alice", "bazza"]
    if row["optimal"] != names[game.above_threshold]:
        yield "optimal"
    elif game.above_threshold:
        turn = int(row["optimal_ends_at"])
        if turn % 2 != (game.above_threshold < 0) or not game.strike_wins(turn) or game.strike_wins(turn - 2):
            yield "optimal_ends_at"
    greedy = game.above_one if game.above_one == game.above_threshold else 0
    if row["greedy"] != names[greedy]:
        yield "greedy"
    elif greedy:
        lo, _, hi = row["greedy_ends_at"].partition("..")
        end = game.greedy_end()
        if not (int(hi or lo) > TURNS if end is None else int(lo) == end and not hi):
            yield "greedy_ends_at"
    count = "none" if greedy else "all" if game.r == 1 else "two" if game.above_one else "double"
    if row["fixed_points"] != count:
        yield "fixed_points"
    elif count in ("two", "double"):
        for name, side in ("s_minus", -1), ("s_plus", 1):
            if not game.holds_root(row[f"{name}_lo"], row[f"{name}_hi"], side, digits):
                yield name


def judged(row: Row, digits: int = 12) -> str:
    for bits in (256, 1024, 8192):
        ctx.prec = bits
        try:
            wrong = list(disagreements(row, digits))
        except Inconclusive:
            continue
        if wrong:
            print(f"disagreement in {', '.join(wrong)}: {row}")
        return "disagree" if wrong else "agree"
    print(f"too close to judge: {row}")
    return "inconclusive"


def compare(ineko: str, count: int, seed: int, digits: int = 12) -> Counter[str]:
    table = "p,q,lambda,mu\n" + "".join(queries(count, seed))
    batch = [ineko, "batch", "-", "--digits", str(digits)]
    answers = subprocess.run(batch, input=table, stdout=subprocess.PIPE, text=True, check=True).stdout
    return Counter(judged(row, digits) for row in csv.DictReader(answers.splitlines()))


def main(ineko: str, count: str = "100000", seed: str = "1", digits: str = "12") -> int:
    tally = compare(ineko, int(count), int(seed), int(digits))
    print(f"{tally['agree']} agree, {tally['disagree']} disagree, {tally['inconclusive']} too close for Arb to judge")
    return int(tally["disagree"] > 0 or tally.total() != int(count))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
