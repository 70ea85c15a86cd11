#!/usr/bin/env python3
"""Check ineko certificates (formats ineko/1 and ineko/2) with nothing but Python 3.9 or later.

A certificate's query and claim amount to statements, and its evidence holds a proof of each. This script derives
the statements and checks the proofs. It takes on trust only the theorems of part 1, which are proved in Coq.

Exit status, the first that applies:
  2  a file is unreadable, off the schema, of a newer format or past a limit, or this script cannot run
  1  a statement is false, or its evidence does not prove it
  3  a comparison stays open at the highest precision, or the work limit is reached
  0  everything asserted is proved
"""

# The parts: 1 theorems, 2 limits, 3 expressions, 4 intervals, 5 the normal form, 6 comparing, 7 proof steps,
# 8 the steps for the general game, 9 the schema, 10 what each kind of certificate asserts, 11 the same for the
# general game, 12 checking a certificate, 13 files.
# The specification is docs/format.md and docs/general-format.md, with the limits of docs/limits.md.

# ruff: noqa: E402, UP036

import os
import sys


def cannot_run(reason: object) -> None:
    """Python's own status for a failure is 1, which here would mean that a certificate is invalid."""
    try:
        print(f"verify.py stopped without a verdict: {reason!s:.300}", file=sys.stderr, flush=True)
    finally:
        os._exit(2)


# Python compiles the whole file before it runs these lines. So that they are reached, the rest keeps to the syntax of
# Python 3.6: it has no `:=`, and nothing from `__future__`.
if __name__ == "__main__":
    sys.excepthook = lambda _, error, __: cannot_run(ascii(error))
    if sys.version_info < (3, 9):
        cannot_run(f"it needs Python 3.9 or later, and this is Python {sys.version.split()[0]}")

import argparse
import decimal
import json
import math
import re
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache, cached_property, lru_cache, reduce
from itertools import count, groupby, islice
from typing import Any, Callable, NamedTuple, Optional, TextIO, Union
from weakref import WeakValueDictionary

# ---- 1. The theorems: a copy of proofs/theorems.txt ------------------------------------------------------------------

THEOREMS = """\
# The checker's table of theorems: `name: statement`, one a line.
# The statements are in the plain grammar of docs/format.md.
# Each variable other than p, q, lambda and orbit.start occurs in a hypothesis,
# so whatever a proof puts in its place has been shown to be defined.
# A line such as [ineko/2] stands above the rows that came with that format.

# Optimal play.
alice_wins: lambda > L => optimal = alice
bazza_wins: lambda < L => optimal = bazza
nobody_wins: lambda = L => optimal = draw

# Which side of 1 the threshold lies on.
threshold_below: p < q => L < 1
threshold_on: p = q => L = 1
threshold_above: p > q => L > 1

# The last turn of optimal play. The loser survives turn lo - 2, and would be stuck on turn hi.
patient_alice_ends: p <= q, lambda > L, even(lo), even(hi), lambda*(lo - 3) <= L*(lo - 2), lambda*(hi - 1) > L*hi => lo <= optimal.end <= hi
greedy_bazza_ends: p <= q, lambda < L, odd(lo), odd(hi), L*(lo - 3) <= lambda*(lo - 2), L*(hi - 1) > lambda*hi => lo <= optimal.end <= hi
greedy_alice_ends: p >= q, lambda > L, even(lo), even(hi), lambda^(q/p) + (lo - 4)/2*(2*lambda)^(q/p) <= lo - 2, lambda^(q/p) + (hi - 2)/2*(2*lambda)^(q/p) > hi => lo <= optimal.end <= hi
patient_bazza_ends: p >= q, lambda < L, odd(lo), odd(hi), lambda^(q/p) + (lo - 3)/2*(2*lambda)^(q/p) >= lo - 3, lambda^(q/p) + (hi - 1)/2*(2*lambda)^(q/p) < hi - 1 => lo <= optimal.end <= hi

# Greedy against greedy.
greedy_alice: lambda > max(1, L) => greedy = alice
greedy_bazza: lambda < min(1, L) => greedy = bazza
greedy_draw: min(1, L) <= lambda <= max(1, L) => greedy = draw
greedy_falls: p < q, L <= lambda <= 1 => greedy.limit = s_minus
greedy_rises: p > q, 1 <= lambda <= L => greedy.limit = s_plus
greedy_rests: lambda = 1 => greedy.limit = 1
greedy_level: p = q, lo <= optimal.end <= hi => lo <= greedy.end <= hi

# The recurrence from any start.
orbit_overshoots: orbit.start^q > 2 => orbit.fate = alice
orbit_rests: phi(orbit.start) = 2*lambda => orbit.fate = draw and orbit.limit = orbit.start
orbit_escapes_up: phi(orbit.start) < 2*lambda, lambda > L, max(orbit.start, lambda) > 1 => orbit.fate = alice
orbit_escapes_down: phi(orbit.start) > 2*lambda, lambda < L, min(orbit.start, lambda) < 1 => orbit.fate = bazza
orbit_rises_to_plus: phi(orbit.start) < 2*lambda, lambda <= L => orbit.fate = draw and orbit.limit = s_plus
orbit_rises_to_minus: phi(orbit.start) < 2*lambda, orbit.start <= 1, lambda <= 1 => orbit.fate = draw and orbit.limit = s_minus
orbit_falls_to_minus: phi(orbit.start) > 2*lambda, lambda >= L => orbit.fate = draw and orbit.limit = s_minus
orbit_falls_to_plus: phi(orbit.start) > 2*lambda, orbit.start >= 1, lambda >= 1 => orbit.fate = draw and orbit.limit = s_plus
orbit_level_up: p = q, lambda > 1, even(lo), even(hi), orbit.start^p + (lo - 4)*(lambda - 1) <= 2, orbit.start^p + (hi - 2)*(lambda - 1) > 2, hi >= 2 => lo <= orbit.end <= hi
orbit_level_down: p = q, lambda < 1, orbit.start^p <= 2, odd(lo), odd(hi), orbit.start^p >= (lo - 3)*(1 - lambda), orbit.start^p < (hi - 1)*(1 - lambda) => lo <= orbit.end <= hi

# The sign of phi - 2*lambda at the ends of the domain, and at its middle.
ends_above: lambda < L => phi(0) > 2*lambda and phi(2^(1/q)) > 2*lambda
ends_on: lambda = L => phi(0) = 2*lambda and phi(2^(1/q)) = 2*lambda
ends_below: lambda > L => phi(0) < 2*lambda and phi(2^(1/q)) < 2*lambda
middle_above: lambda < 1 => phi(1) > 2*lambda
middle_on: lambda = 1 => phi(1) = 2*lambda
middle_below: lambda > 1 => phi(1) < 2*lambda

# The solutions of phi = 2*lambda. phi is a hill if p < q, and a valley if p > q.
no_roots_above: lambda > max(1, L) => phi.roots = none
no_roots_below: lambda < min(1, L) => phi.roots = none
all_roots: p = q, lambda = 1 => phi.roots = all
s_minus_hill: p < q, lo <= 1, phi(lo) <= 2*lambda <= phi(min(hi, 1)) => lo <= s_minus <= hi
s_minus_valley: p > q, lo <= 1, phi(lo) >= 2*lambda >= phi(min(hi, 1)) => lo <= s_minus <= hi
s_plus_hill: p < q, hi >= 1, phi(max(lo, 1)) >= 2*lambda >= phi(hi) => lo <= s_plus <= hi
s_plus_valley: p > q, hi >= 1, phi(max(lo, 1)) <= 2*lambda <= phi(hi) => lo <= s_plus <= hi
# A bracket of s_plus may reach past the end of the domain.
s_plus_hill_edge: p < q, lambda >= L, hi >= 2^(1/q), phi(max(lo, 1)) >= 2*lambda => lo <= s_plus <= hi
s_plus_valley_edge: p > q, lambda <= L, hi >= 2^(1/q), phi(max(lo, 1)) <= 2*lambda => lo <= s_plus <= hi

# The shape of phi.
phi_values: 0 < q => phi(0) = 2*L and phi(2^(1/q)) = 2*L and phi(1) = 2
phi_domain: phi(s) = phi(s) => 0 <= s <= 2^(1/q)
phi_hill: p <= q, 0 <= s <= 2^(1/q) => 2*L <= phi(s) <= 2
phi_valley: p >= q, 0 <= s <= 2^(1/q) => 2 <= phi(s) <= 2*L
phi_hill_rises: p < q, 0 <= s < t <= 1 => phi(s) < phi(t)
phi_hill_falls: p < q, 1 <= s < t <= 2^(1/q) => phi(s) > phi(t)
phi_valley_falls: p > q, 0 <= s < t <= 1 => phi(s) > phi(t)
phi_valley_rises: p > q, 1 <= s < t <= 2^(1/q) => phi(s) < phi(t)

# Where the fixed points lie.
two_roots: min(1, L) < lambda < max(1, L) => 0 < s_minus < 1 < s_plus < 2^(1/q) and phi(s_minus) = 2*lambda and phi(s_plus) = 2*lambda and s_minus^q + s_plus^q = 2
double_root: p != q, lambda = 1 => s_minus = 1 and s_plus = 1
end_roots: p != q, lambda = L => s_minus = 0 and s_plus = 2^(1/q)
start_between_roots: min(1, L) < lambda < max(1, L) => s_minus < lambda^(1/p) < s_plus

# Powers, exp and ln keep the order.
power_rises: 0 <= x < y, 0 < a => x^a < y^a
exponent_rises: 1 < b, x < y => b^x < b^y
ln_rises: 0 < x < y => ln(x) < ln(y)
exp_rises: x < y => exp(x) < exp(y)
ln_keeps: 0 < x <= y => ln(x) <= ln(y)
exp_keeps: x <= y => exp(x) <= exp(y)

[ineko/2]

# phi written out.
phi_formula: 0 <= s, s^q <= 2 => phi(s) = s^p + (2 - s^q)^r
phi_slack: phi(s) = phi(s) => 0 <= s and s^q <= 2

# Both fixed points, and lambda, in terms of one number.
roots_form: min(1, L) < lambda < max(1, L), x = s_plus^q - 1 => 0 < x < 1 and s_minus = (1 - x)^(1/q) and s_plus = (1 + x)^(1/q) and lambda = ((1 + x)^r + (1 - x)^r)/2

# Where a fixed point for another lambda exists.
s_minus_exists: s_minus(x) = s_minus(x) => p != q and min(1, L) <= x <= max(1, L)
s_plus_exists: s_plus(x) = s_plus(x) => p != q and min(1, L) <= x <= max(1, L)

# Powers and ln keep the order, in both directions.
power_keeps: 0 <= x <= y, 0 < a => x^a <= y^a
root_rises: 0 <= x, 0 <= y, 0 < a, x^a < y^a => x < y
root_keeps: 0 <= x, 0 <= y, 0 < a, x^a <= y^a => x <= y
from_ln_rises: 0 < x, 0 < y, ln(x) < ln(y) => x < y
from_ln_keeps: 0 < x, 0 < y, ln(x) <= ln(y) => x <= y

# The last turn of optimal play is the loser's first turn above a bound.
patient_alice_turn: p <= q, lambda > L => even(optimal.end) and 2 <= optimal.end and lambda/(lambda - L) < optimal.end <= lambda/(lambda - L) + 2
greedy_bazza_turn: p <= q, lambda < L => odd(optimal.end) and 3 <= optimal.end and L/(L - lambda) < optimal.end <= L/(L - lambda) + 2
greedy_alice_turn: p >= q, lambda > L => even(optimal.end) and 2 <= optimal.end and 2 < (2*lambda)^(q/p) and 2*((2*lambda)^(q/p) - lambda^(q/p))/((2*lambda)^(q/p) - 2) < optimal.end <= 2*((2*lambda)^(q/p) - lambda^(q/p))/((2*lambda)^(q/p) - 2) + 2
patient_bazza_turn: p >= q, lambda < L => odd(optimal.end) and 3 <= optimal.end and (2*lambda)^(q/p) < 2 and (2 + 2*lambda^(q/p) - (2*lambda)^(q/p))/(2 - (2*lambda)^(q/p)) < optimal.end <= (2 + 2*lambda^(q/p) - (2*lambda)^(q/p))/(2 - (2*lambda)^(q/p)) + 2

# The last turn of greedy play. In each round Alice's budget moves by at least twice the distance of lambda from the band.
greedy_end_above: lambda > max(1, L) => even(greedy.end) and 2 <= greedy.end <= 4 + (2*L - lambda)/(lambda - max(1, L))
greedy_end_below: lambda < min(1, L) => odd(greedy.end) and 3 <= greedy.end <= 3 + lambda/(min(1, L) - lambda)
# Greedy play is best for the player with the larger exponent, so only the other one loses time by it.
greedy_alice_slower: p <= q, lambda > 1 => optimal.end <= greedy.end
greedy_bazza_sooner: p <= q, lambda < L => greedy.end <= optimal.end
greedy_alice_sooner: p >= q, lambda > L => greedy.end <= optimal.end
greedy_bazza_slower: p >= q, lambda < 1 => optimal.end <= greedy.end
# Near lambda = 1 it is slow: until Alice's move passes s, her budget changes by no more than it does at s.
greedy_lingers_above: p <= q, lambda > 1, s >= 1, lambda + (n - 2)/2*(2*lambda - phi(s)) <= s^p => n < greedy.end
greedy_lingers_below: p >= q, lambda < 1, s <= 1, lambda + (n - 1)/2*(2*lambda - phi(s)) >= s^p => n < greedy.end
# Its first round.
greedy_stops_2: lambda > 2*L => greedy.end <= 2
greedy_passes_2: greedy.end = greedy.end, lambda <= 2*L => 3 <= greedy.end
greedy_stops_3: lambda <= 2*L, 2*lambda < (2 - lambda^(q/p))^r => greedy.end <= 3
greedy_passes_3: greedy.end = greedy.end, lambda <= 2*L, 2*lambda >= (2 - lambda^(q/p))^r => 4 <= greedy.end

# Where the last turns and the limit exist.
optimal_end_exists: optimal.end = optimal.end => optimal != draw
greedy_end_exists: greedy.end = greedy.end => greedy != draw
greedy_limit_exists: greedy.limit = greedy.limit => greedy = draw

# Whole numbers.
evens_apart: even(m), even(n), m < n + 2 => m <= n
odds_apart: odd(m), odd(n), m < n + 2 => m <= n

# The general game. On the balanced line the threshold is L*beta^r/alpha. The last two hypotheses before lambda matter only if the spreader starts.
balanced_alice: 0 < game.alpha, 0 < game.beta, (game.alpha - 1)/p = (game.beta - 1)/q, (p = q or 1 <= game.alpha), (p >= q or game.first = alice or game.beta <= 5 or 2 <= game.alpha), (p <= q or game.first = bazza or game.alpha <= 5 or 2 <= game.beta), lambda > L*game.beta^r/game.alpha => general.optimal = alice
balanced_bazza: 0 < game.alpha, 0 < game.beta, (game.alpha - 1)/p = (game.beta - 1)/q, (p = q or 1 <= game.alpha), (p >= q or game.first = alice or game.beta <= 5 or 2 <= game.alpha), (p <= q or game.first = bazza or game.alpha <= 5 or 2 <= game.beta), lambda < L*game.beta^r/game.alpha => general.optimal = bazza
balanced_draw: 0 < game.alpha, 0 < game.beta, (game.alpha - 1)/p = (game.beta - 1)/q, (p = q or 1 <= game.alpha), (p >= q or game.first = alice or game.beta <= 5 or 2 <= game.alpha), (p <= q or game.first = bazza or game.alpha <= 5 or 2 <= game.beta), lambda = L*game.beta^r/game.alpha => general.optimal = draw

# With equal exponents and equal growth, the threshold is 1 in both ways of playing.
even_match_alice: p = q, game.alpha = game.beta, 0 <= game.alpha, lambda > 1 => general.optimal = alice and general.greedy = alice
even_match_bazza: p = q, game.alpha = game.beta, 0 <= game.alpha, lambda < 1 => general.optimal = bazza and general.greedy = bazza
even_match_draw: p = q, game.alpha = game.beta, 0 <= game.alpha, lambda = 1 => general.optimal = draw and general.greedy = draw

# Greedy play with the original budgets, whoever starts, and with constant ones.
linear_alice: game.alpha = 1, game.beta = 1, lambda > max(1, L) => general.greedy = alice
linear_bazza: game.alpha = 1, game.beta = 1, lambda < min(1, L) => general.greedy = bazza
linear_draw: game.alpha = 1, game.beta = 1, min(1, L) <= lambda <= max(1, L) => general.greedy = draw
constant_draw: game.alpha = 0, game.beta = 0, lambda = 1 => general.greedy = draw

# Where its last turns exist.
general_optimal_end_exists: general.optimal.end = general.optimal.end => general.optimal != draw
general_greedy_end_exists: general.greedy.end = general.greedy.end => general.greedy != draw
"""  # noqa: E501

# ---- 2. Limits, and the ways to fail ---------------------------------------------------------------------------------

TOKENS, NESTING, NUMERAL_DIGITS, DECIMAL_EXPONENT = 20_000, 500, 1_100_000, 100_000_000
CERTIFICATE_BYTES, JSON_NESTING, JSON_VALUES, KEYS = 64 << 20, 1000, 10_000_000, 10_000
TURNS, STEPS, DEFINITIONS, DERIVATIVE_NODES, CONNECTIVES = 10_000_000, 100_000, 64, 2000, 50


class Failure(Exception):
    status, word = 0, "valid"


class Refused(Failure):
    status, word = 2, "refused"


class Invalid(Failure):
    status, word = 1, "INVALID"


class Open(Failure):
    status, word = 3, "undecided"


class OutOfWork(Open):
    pass


class Allowance:
    """What the certificate in hand may still ask for. Work is counted, not timed, in units of up to a microsecond."""

    work = 150e6
    digits = 20_000


def spend(units: float) -> None:
    Allowance.work -= units
    if Allowance.work < 0:
        raise OutOfWork("the work limit is reached; --max-work raises it")


def limit(size: Union[int, Decimal], most: int, what: str) -> None:
    if size > most:
        raise Refused(f"past the limit of {most} {what}")


def need(condition: object, complaint: str) -> None:
    if not condition:
        raise Invalid(complaint)


# ---- 3. Expressions and statements -----------------------------------------------------------------------------------

Signs = frozenset[int]  # the signs that a number may have
NEGATIVE, NIL, POSITIVE = Signs({-1}), Signs({0}), Signs({1})
AT_MOST_0, NOT_0, AT_LEAST_0, ANY = NEGATIVE | NIL, NEGATIVE | POSITIVE, NIL | POSITIVE, Signs({-1, 0, 1})
RELATIONS = {"<": NEGATIVE, "<=": AT_MOST_0, "=": NIL, "!=": NOT_0, ">=": AT_LEAST_0, ">": POSITIVE}
MIRRORED = {"<": ">", "<=": ">=", "=": "=", "!=": "!=", ">=": "<=", ">": "<"}
INEQUALITIES = ("<", "<=", ">=", ">")

FUNCTIONS = {"sqrt": 1, "cbrt": 1, "exp": 1, "ln": 1, "abs": 1, "phi": 1, "min": 2, "max": 2}
ROOTS = ("s_minus", "s_plus")  # each is a quantity, and also a function of another lambda
JOINS = ("or", "<=>")
COMPOUND = ("not", *JOINS)  # the arguments of these atoms are formulas: nodes "and" over atoms
SCALED_NAMES = ("mu", "alice.budget")
CONSTANTS = ("pi", "e", "r", "L")
ABBREVIATIONS = {"r": "p/q", "L": "2^(r - 1)", "phi": "u^p + (2 - u^q)^r"}
PARAMETERS = ("p", "q", "lambda", "orbit.start")
RULES = ("game.alpha", "game.beta", "game.first")  # with p, q and lambda, these variables fix the general game
FIRST = {"alice": 1, "bazza": 2}  # the value of game.first if that player starts
OPPONENT = {"alice": "bazza", "bazza": "alice"}
OUTCOMES = ("alice", "bazza", "draw")
SUBJECTS = {"optimal": OUTCOMES, "greedy": OUTCOMES, "orbit.fate": OUTCOMES, "phi.roots": ("none", "some", "all")}
SUBJECTS.update({"general.optimal": OUTCOMES, "general.greedy": OUTCOMES})
QUANTITY = re.compile(
    r"s_minus|s_plus|(optimal|greedy|orbit)\.end|(greedy|orbit)\.limit|orbit\.s[1-9][0-9]*"
    r"|general\.(optimal|greedy)\.end|general\.room[1-9][0-9]*"
)
RESERVED = {"and", "or", "not", "in", *ROOTS, *FUNCTIONS, *CONSTANTS, *SUBJECTS, *OUTCOMES}
NUMERAL = r"[0-9]+(?:\.[0-9]+)?(?:e[+-]?[0-9]+)?"
TOKEN = re.compile(NUMERAL + r"|[A-Za-z][A-Za-z0-9_.]*|<=>|=>|[<>!]=|[^ ]")


def is_general_name(text: str) -> bool:
    return text in RULES or text.startswith("general.")


def is_new_name(text: str) -> bool:
    return text in SCALED_NAMES or is_general_name(text)


class Expr:
    """An expression or an atom. `node` stores each tree once, so "the same" is Python's `is`."""

    def __init__(self, op: str, args: tuple["Expr", ...], value: Any) -> None:
        self.op, self.args, self.value = op, args, value
        self.depth: int = 1 + max((a.depth for a in args), default=0)
        self.size: int = 1 + sum(a.size for a in args)
        own = [value] if op == "name" else ["p", "q"] if op in ABBREVIATIONS else ["p", "q", op] if op in ROOTS else []
        names = frozenset(own).union(*(a.names for a in args))
        self.names: frozenset[str] = next((a.names for a in args if len(a.names) == len(names)), names)
        is_new = op in COMPOUND or op in ROOTS or (op == "name" and is_new_name(value))
        self.is_new: bool = is_new or any(a.is_new for a in args)  # whether ineko/1 cannot hold it
        spend(15 + len(names) * (30 if self.names is names else 1))  # a new set takes memory too

    @cached_property
    def parts(self) -> set["Expr"]:
        found, waiting = {self}, [self]
        while waiting:
            new = set(waiting.pop().args) - found
            found |= new
            waiting += new
        spend(len(found))
        return found

    def __str__(self) -> str:
        return show(self, NESTING if self.size < 400 else 5)


NODES: WeakValueDictionary[object, Expr] = WeakValueDictionary()


def node(op: str, *args: Expr, value: object = None) -> Expr:
    found = NODES.get((op, args, value))
    if found is None:
        found = NODES[op, args, value] = Expr(op, args, value)
    return found


def name(text: str) -> Expr:
    return node("name", value=text)


def number(x: Union[Decimal, int, Fraction]) -> Expr:
    if isinstance(x, Fraction):
        return number(x.numerator) if x.denominator == 1 else node("/", number(x.numerator), number(x.denominator))
    magnitude = node("number", value=Decimal(x).copy_abs())
    return node("neg", magnitude) if x < 0 else magnitude


ZERO, ONE = number(0), number(1)


def negation(atoms: Sequence[Expr]) -> Expr:
    return node("not", node("and", *atoms))


def is_variable(text: str) -> bool:
    if text in PARAMETERS or text in SCALED_NAMES or text in RULES:
        return True
    return bool(re.fullmatch("[A-Za-z][A-Za-z0-9_]*", text)) and text not in RESERVED


def has_quantity(e: Expr) -> bool:
    """Whether e mentions a quantity or a subject."""
    return not all(map(is_variable, e.names))


def has_phi(e: Expr) -> bool:
    return any(part.op == "phi" for part in e.parts)


def depends(e: Expr, x: str) -> bool:
    """Quantities and subjects depend on every parameter and every rule."""
    return x in e.names or (x in (*PARAMETERS, *RULES) and has_quantity(e))


def read_decimal(text: Any) -> Decimal:
    if not isinstance(text, str) or not re.fullmatch("-?" + NUMERAL, text):
        raise Refused(f"expected a decimal in a string, found {quote(text)}")
    digits, _, exponent = text.partition("e")
    limit(len(digits.lstrip("-").replace(".", "")), NUMERAL_DIGITS, "digits in a numeral")
    limit(Decimal(exponent or 0).copy_abs(), DECIMAL_EXPONENT, "for a power of ten")
    return Decimal(text)


class Statement(NamedTuple):
    hypotheses: Sequence[Expr]
    conclusion: Sequence[Expr]

    def rewritten(self, rule: Callable[[Expr], Expr]) -> "Statement":
        return Statement(*(rewrite(node("and", *atoms), rule).args if atoms else () for atoms in self))

    def whole(self) -> Expr:
        """One node that has every part of the statement."""
        return node("and", *self.hypotheses, *self.conclusion)


class Parser:
    """One method for each line of the grammar."""

    def __init__(self, text: Any) -> None:
        self.text, self.level, self.connectives = read_text(text), 0, 0
        self.tokens: list[str] = []
        for match in TOKEN.finditer(text):
            self.tokens.append(match[0])
            limit(len(self.tokens), TOKENS, "tokens in an expression")
        spend(5 * len(self.tokens))
        self.tokens = ["", *reversed(self.tokens)]  # the next token is the last, and "" is the end

    def accept(self, *choices: str) -> str:
        return self.tokens.pop() if self.tokens[-1] in choices else ""

    def expect(self, *choices: str) -> str:
        if self.tokens[-1] not in choices:
            raise self.surprise()
        return self.tokens.pop()

    def surprise(self) -> Refused:
        return Refused(f"unexpected {quote(self.tokens[-1]) if self.tokens[-1] else 'end'} in {quote(self.text)}")

    @cached_property
    def joined_at(self) -> set[int]:
        """The places of the parentheses that hold a `joined` and no sum: `or` or `<=>` is directly inside."""
        found, unclosed = set(), []
        for place in reversed(range(len(self.tokens))):
            if self.tokens[place] == "(":
                unclosed.append(place)
            elif unclosed and self.tokens[place] == ")":
                unclosed.pop()
            elif unclosed and self.tokens[place] in JOINS:
                found.add(unclosed[-1])
        return found

    def statement(self) -> Statement:
        hypotheses = []
        if "=>" in self.tokens:
            hypotheses = self.atoms()
            while self.expect(",", "=>") == ",":
                hypotheses += self.atoms()
        conclusion = self.formula()
        self.expect("")
        return Statement(hypotheses, conclusion)

    def formula(self) -> list[Expr]:
        sides = [self.all()]
        join = self.accept(*JOINS)
        if not join:
            return sides[0]
        sides.append(self.all())
        while join == "or" and self.accept("or"):
            sides.append(self.all())
        return [node(join, *(node("and", *side) for side in sides))]

    def all(self) -> list[Expr]:
        atoms = self.atoms()
        while self.accept("and"):
            atoms += self.atoms()
        return atoms

    def inner_formula(self) -> list[Expr]:
        self.connectives += 1
        limit(self.connectives, CONNECTIVES, "levels of connectives")
        self.expect("(")
        atoms = self.formula()
        self.expect(")")
        self.connectives -= 1
        return atoms

    def atoms(self) -> list[Expr]:
        if self.accept("not"):
            return [negation(self.inner_formula())]
        if self.tokens[-1] == "(" and len(self.tokens) - 1 in self.joined_at:
            return self.inner_formula()
        subject = self.accept(*SUBJECTS)
        if subject:
            op = "is" if self.expect("=", "!=") == "=" else "is not"
            return [node(op, name(subject), node("word", value=self.expect(*SUBJECTS[subject])))]
        if self.tokens[-1] == "game.first" and self.tokens[-2] in ("=", "!=") and self.tokens[-3] in FIRST:
            first, relation, player = (self.tokens.pop() for _ in range(3))
            return [node(relation, name(first), number(FIRST[player]))]
        if self.tokens[-2:] in (["(", "even"], ["(", "odd"]):
            return [node(self.tokens.pop(), *self.listed("(", 1, ")"))]
        left = self.sum()
        if self.accept("in"):
            lo, hi = self.listed("[", 2, "]")
            return [node("<=", lo, left), node("<=", left, hi)]
        chain = [node(self.expect(*RELATIONS), left, self.sum())]
        while self.tokens[-1] in RELATIONS:
            chain.append(node(self.tokens.pop(), chain[-1].args[1], self.sum()))
        return chain

    def listed(self, opening: str, length: int, closing: str) -> list[Expr]:
        items = []
        for mark in opening + "," * (length - 1):
            self.expect(mark)
            items.append(self.sum())
        self.expect(closing)
        return items

    def sum(self) -> Expr:
        e = self.product()
        while self.tokens[-1] in ("+", "-"):
            e = node(self.tokens.pop(), e, self.product())
        limit(e.depth, NESTING, "levels in an expression")
        return e

    def product(self) -> Expr:
        e = self.factor()
        while self.tokens[-1] in ("*", "/"):
            e = node(self.tokens.pop(), e, self.factor())
        return e

    def factor(self) -> Expr:
        self.level += 1
        limit(self.level, 2 * NESTING, "levels of parentheses")
        e = node("neg", self.factor()) if self.accept("-") else self.primary()
        if self.accept("^"):
            e = node("^", e, self.factor())
        self.level -= 1
        return e

    def primary(self) -> Expr:
        token = self.tokens[-1]
        if token == "(":
            return self.listed("(", 1, ")")[0]
        if token in FUNCTIONS:
            return node(self.tokens.pop(), *self.listed("(", FUNCTIONS[token], ")"))
        if token in ROOTS and self.tokens[-2] == "(":
            return node(self.tokens.pop(), *self.listed("(", 1, ")"))
        if token in CONSTANTS:
            return node(self.tokens.pop())
        if is_variable(token) or QUANTITY.fullmatch(token):
            return name(self.tokens.pop())
        if re.match("[0-9]", token):
            return number(read_decimal(self.tokens.pop()))
        raise self.surprise()


def read_expression(text: Any) -> Expr:
    parser = Parser(text)
    e = parser.sum()
    parser.expect("")
    return e


def read_statement(text: Any) -> Statement:
    return Parser(text).statement()


def read_atoms(text: Any) -> Sequence[Expr]:
    hypotheses, conclusion = read_statement(text)
    if hypotheses:
        raise Refused(f"{quote(text)} may not have hypotheses")
    return conclusion


def read_atom(text: Any) -> Expr:
    parser = Parser(text)
    first, *others = parser.atoms()
    parser.expect("")
    if others:
        raise Refused(f"{quote(text)} is more than one atom")
    return first


def rewrite(e: Expr, rule: Callable[[Expr], Expr]) -> Expr:
    """Apply a rule to every part of e, from the leaves up."""
    done: dict[Expr, Expr] = {}

    def visit(t: Expr) -> Expr:
        if t not in done:
            spend(3)
            done[t] = rule(node(t.op, *map(visit, t.args)) if t.args else t)
        return done[t]

    return visit(e)


def substitute(e: Expr, values: dict[str, Expr]) -> Expr:
    return e if e.names.isdisjoint(values) else rewrite(e, lambda t: values.get(t.value, t) if t.op == "name" else t)


own_expression, own_atoms = cache(read_expression), cache(read_atoms)  # for the formulas of this script


def formula(text: str, *args: Expr, **values: Expr) -> Expr:
    """The expression `text`, with the arguments in place of u and v, and the named values in place of their names."""
    return substitute(own_expression(text), dict(zip("uv", args), **values))


def written_out(e: Expr) -> Expr:
    def rule(t: Expr) -> Expr:
        return substitute(abbreviation(t.op), dict(zip("u", t.args))) if t.op in ABBREVIATIONS else t

    return rewrite(e, rule)


@cache
def abbreviation(op: str) -> Expr:
    return written_out(own_expression(ABBREVIATIONS[op]))


def times(u: Expr, v: Expr) -> Expr:
    return ZERO if ZERO in (u, v) else u if v is ONE else v if u is ONE else node("*", u, v)


def plus(u: Expr, v: Expr) -> Expr:
    return u if v is ZERO else v if u is ZERO else node("+", u, v)


def minus(u: Expr, v: Expr) -> Expr:
    return u if v is ZERO else node("-", u, v)


CHAIN_RULE = {
    "neg": "-du",
    "sqrt": "du/(2*sqrt(u))",
    "cbrt": "du/(3*cbrt(u)^2)",
    "ln": "du/u",
    "min": "(du + dv - (u - v)/abs(u - v)*(du - dv))/2",
    "max": "(du + dv + (u - v)/abs(u - v)*(du - dv))/2",
}


@lru_cache(maxsize=4096)
def derivative(f: Expr, x: str) -> Expr:
    """An expression that is the derivative of f wherever both are defined. The format fixes its very form."""
    if x not in f.names:
        return ZERO
    if f.op == "name":
        return ONE
    need(f.op not in ROOTS, f"{f.op}(x) cannot be differentiated")
    u, v = f.args[0], f.args[-1]
    du, dv = derivative(u, x), derivative(v, x)
    if f.op == "+":
        return plus(du, dv)
    if f.op == "-":
        return minus(du, dv)
    if f.op == "*":
        return plus(times(du, v), times(u, dv))
    if f.op == "/":
        return node("/", minus(du, times(f, dv)), v)
    if f.op == "^" and x not in v.names:
        return du if v is ONE else times(formula("v*u^(v - 1)", u, v), du)
    if f.op == "^":
        return node("*", f, plus(node("*", dv, node("ln", u)), times(node("/", v, u), du)))
    if f.op == "exp":
        return times(f, du)
    if f.op == "abs":
        return times(node("/", u, f), du)
    return formula(CHAIN_RULE[f.op], u, v, du=du, dv=dv)


def show(e: Expr, levels: int, context: int = 0) -> str:
    """The text of e, down to a number of levels, and in parentheses if it binds less tightly than its context."""
    if not e.args:
        return e.op if e.value is None else brief(e.value) if e.op == "number" else str(e.value)
    if levels == 0:
        return "..."
    if e.op == "and":
        return " and ".join(show(a, levels - 1) for a in e.args)
    if e.op in JOINS:
        return "(" + f" {e.op} ".join(show(a, levels - 1) for a in e.args) + ")"
    binds = {"+": 1, "-": 1, "*": 2, "/": 2, "neg": 3, "^": 4}.get(e.op, 0)
    if e.op == "neg":
        text = "-" + show(e.args[0], levels - 1, binds)
    elif binds or e.op in (*RELATIONS, "is", "is not"):
        left, right = (5, 3) if e.op == "^" else (binds, binds + 1)
        op = e.op if binds > 1 else f" {e.op} "
        text = show(e.args[0], levels - 1, left) + op + show(e.args[1], levels - 1, right)
    else:
        return f"{e.op}({', '.join(show(a, levels - 1) for a in e.args)})"
    return f"({text})" if binds < context else text


def brief(x: Decimal) -> str:
    text = str(x).lower()
    return text if len(text) <= 120 else f"{text[:50]}...({len(text) - 70} more)...{text[-20:]}"


def quote(value: object) -> str:
    if isinstance(value, str):
        return f'"{value}"' if len(value) <= 80 else f'"{value[:60]}..."'
    return {dict: "an object", list: "a list", bool: "true or false", type(None): "null"}.get(type(value), "a number")


# ---- 4. Intervals ----------------------------------------------------------------------------------------------------
# An operation returns an interval that holds its value at every point of its arguments. A partial operation raises
# Undefined if it is defined at no such point, and returns None if it cannot tell that it is defined at all of them.

D0, D1, INFINITY = Decimal(0), Decimal(1), Decimal("Infinity")


class Undefined(Exception):
    pass


class Interval(NamedTuple):
    lo: Decimal  # may be -infinity
    hi: Decimal  # may be +infinity
    marked: bool = False  # the number is known not to be 0

    @property
    def nonzero(self) -> bool:
        return self.marked or self.lo > 0 or self.hi < 0

    @property
    def signs(self) -> Signs:
        signs = (ANY if self.hi > 0 else AT_MOST_0) if self.lo < 0 else (AT_LEAST_0 if self.hi > 0 else NIL)
        return signs - NIL if self.nonzero else signs

    def __neg__(self) -> "Interval":
        return Interval(self.hi.copy_negate(), self.lo.copy_negate(), self.marked)

    def __str__(self) -> str:
        return f"[{brief(precision(20).down.plus(self.lo))}, {brief(precision(20).up.plus(self.hi))}]"


def point(x: Union[Decimal, int]) -> Interval:
    return Interval(Decimal(x), Decimal(x))


LINE, ENDLESS = Interval(INFINITY.copy_negate(), INFINITY), Interval(Decimal("1e1000"), INFINITY)


def context(digits: int, rounding: str, *traps: Any) -> decimal.Context:
    """Overflow and underflow round in the given direction too, so that a bound stays a bound."""
    return decimal.Context(
        digits, rounding, decimal.MIN_EMIN, decimal.MAX_EMAX, traps=[decimal.InvalidOperation, *traps]
    )


EXACT = context(decimal.MAX_PREC, decimal.ROUND_HALF_EVEN, decimal.Inexact)


def is_whole(x: Decimal) -> bool:
    return x == x.to_integral_value()


class Arithmetic:
    """Outward rounding to a number of digits. Python rounds exp, ln and sqrt to nearest, so they are widened."""

    def __init__(self, digits: int) -> None:
        self.digits, self.cost = digits, 1 + digits**1.5 / 1500  # the work in one multiplication
        self.down, self.up = context(digits, decimal.ROUND_FLOOR), context(digits, decimal.ROUND_CEILING)

    def rounded(self, a: Interval) -> Interval:
        return Interval(self.down.plus(a.lo), self.up.plus(a.hi), a.marked)

    def widened(self, nearest: Decimal) -> Interval:
        return Interval(self.down.next_minus(nearest), self.up.next_plus(nearest))

    def loosened(self, a: Interval) -> Interval:
        """a, with each end that is no binary fraction moved outward. A checker that works in binary rounds those."""

        def is_binary(x: Decimal) -> bool:
            return is_whole(x) or is_whole(EXACT.multiply(x, self.binary_scale))

        lo = a.lo if is_binary(a.lo) else self.down.next_minus(a.lo)
        hi = a.hi if is_binary(a.hi) else self.up.next_plus(a.hi)
        return Interval(lo, hi, a.nonzero)

    @cached_property
    def binary_scale(self) -> Decimal:
        """A power of two that makes a whole number of every binary fraction with this many digits."""
        return EXACT.power(2, 2 * self.digits)

    def fraction(self, c: Fraction) -> Interval:
        n, d = Decimal(c.numerator), Decimal(c.denominator)
        return point(n) if d == 1 else Interval(self.down.divide(n, d), self.up.divide(n, d))

    def add(self, a: Interval, b: Interval) -> Interval:
        may_cancel = (a.lo < 0 < b.hi) or (b.lo < 0 < a.hi)
        marked = (a.nonzero or b.nonzero) and not may_cancel
        return Interval(self.down.add(a.lo, b.lo), self.up.add(a.hi, b.hi), marked)

    def subtract(self, a: Interval, b: Interval) -> Interval:
        return self.add(a, -b)

    def multiply(self, a: Interval, b: Interval) -> Interval:
        spend(8 * self.cost)
        corners = [(x, y) if x and y else (D0, D0) for x in {a.lo, a.hi} for y in {b.lo, b.hi}]  # 0 * infinity is 0
        lo, hi = min(self.down.multiply(*c) for c in corners), max(self.up.multiply(*c) for c in corners)
        return Interval(lo, hi, a.nonzero and b.nonzero)

    def divide(self, a: Interval, b: Interval) -> Optional[Interval]:
        if b.signs == NIL:
            raise Undefined
        if not b.nonzero:
            return None
        if b.hi <= 0:
            a, b = -a, -b
        if b.lo < 0:
            return a if a.signs == NIL else LINE._replace(marked=a.nonzero)
        spend(6 * self.cost)
        least = b.lo.copy_abs()  # +0 and never -0, since x/0 is infinite with the sign of x times that of the 0
        lo = self.down.divide(a.lo, b.hi if a.lo >= 0 else least)
        return Interval(lo, self.up.divide(a.hi, b.hi if a.hi <= 0 else least), a.nonzero)

    def min(self, a: Interval, b: Interval) -> Interval:
        marked = (a.nonzero and b.nonzero) or NEGATIVE in (a.signs, b.signs)
        return Interval(min(a.lo, b.lo), min(a.hi, b.hi), marked)

    def max(self, a: Interval, b: Interval) -> Interval:
        return -self.min(-a, -b)

    def abs(self, a: Interval) -> Interval:
        return Interval(max(a.lo, (-a).lo, D0), max(a.hi, (-a).hi), a.nonzero)

    def sqrt(self, a: Interval) -> Optional[Interval]:
        def at(x: Decimal) -> Interval:
            spend(30 * self.cost)
            root = self.down.sqrt(x)
            return (
                point(root)
                if self.down.multiply(root, root) == x == self.up.multiply(root, root)
                else self.widened(root)
            )

        if a.signs == NEGATIVE:
            raise Undefined
        return None if a.lo < 0 else Interval(at(a.lo).lo, at(a.hi).hi, a.nonzero)

    def cbrt(self, a: Interval) -> Interval:
        third = self.fraction(Fraction(1, 3))
        return self.odd(a, lambda x: self.real_power(x, third))

    def odd(self, a: Interval, f: Callable[[Interval], Interval]) -> Interval:
        """Extend a rising function with f(0) = 0 to an odd one."""
        if a.lo >= 0:
            return f(a)
        if a.hi <= 0:
            return -f(-a)
        return Interval((-f(Interval(D0, (-a).hi))).lo, f(Interval(D0, a.hi)).hi, a.marked)

    def exp(self, a: Interval) -> Interval:
        lo, hi = exp_at(a.lo, self).lo, exp_at(a.hi, self).hi
        # However near to 0 the argument is, widening must not carry the result across 1.
        return Interval(max(lo, D1) if a.lo >= 0 else lo, min(hi, D1) if a.hi <= 0 else hi, True)

    def ln(self, a: Interval) -> Optional[Interval]:
        if a.hi <= 0:
            raise Undefined
        return Interval(ln_at(a.lo, self).lo, ln_at(a.hi, self).hi) if a.signs == POSITIVE else None

    def power(self, a: Interval, b: Interval) -> Optional[Interval]:
        if b.lo == b.hi and is_whole(b.lo) and (b.lo > 0 or a.nonzero):
            n = b.lo.copy_abs()

            def rising(x: Interval) -> Interval:
                return self.whole_power(x, int(n)) if n < 10**6 else self.real_power(x, point(n))

            result = rising(self.abs(a)) if is_whole(EXACT.multiply(n, Decimal("0.5"))) else self.odd(a, rising)
            return result if b.lo >= 0 else self.divide(point(1), result)
        if a.signs == POSITIVE or (a.lo >= 0 and b.signs == POSITIVE):
            return self.real_power(a, b)
        if (
            a.hi <= 0
            and (a.nonzero or b.hi <= 0)
            and (a.lo == 0 or b.lo.to_integral_value(decimal.ROUND_CEILING) > b.hi)
        ):
            raise Undefined
        return None

    def whole_power(self, a: Interval, n: int) -> Interval:
        """a^n for a >= 0, by repeated squaring."""
        spend(3 * n.bit_length() * self.cost)
        lo = hi = D1
        for bit in f"{n:b}":
            lo, hi = self.down.multiply(lo, lo), self.up.multiply(hi, hi)
            if bit == "1":
                lo, hi = self.down.multiply(lo, a.lo), self.up.multiply(hi, a.hi)
        return Interval(lo, hi, a.nonzero)

    def real_power(self, a: Interval, b: Interval) -> Interval:
        """a^b for a > 0, or for a >= 0 and b > 0."""
        if a.hi == 0:
            return point(0)
        lo, hi, _ = self.exp(self.multiply(b, Interval(ln_at(a.lo, self).lo, ln_at(a.hi, self).hi)))
        return Interval(lo, hi, a.nonzero)


precision = cache(Arithmetic)
LONG = 100  # past this many digits, Python's exp and ln are too slow on their own
FAR = decimal.MAX_EMAX // 10  # exp is in range up to here


@lru_cache(maxsize=4096)
def exp_at(x: Decimal, at: Arithmetic) -> Interval:
    if x == 0:
        return point(1)
    if x.copy_abs() > FAR:  # e^3 > 10
        return Interval(Decimal(f"1e{FAR // 3}"), INFINITY) if x > 0 else Interval(D0, Decimal(f"1e-{FAR // 3}"))
    if at.digits <= LONG or x.adjusted() < -at.digits:
        spend(at.digits)
        return at.widened(at.down.exp(x))
    # e^x = (e^(x/10^k))^(10^k), and the series is short for a small argument.
    k = max(0, math.isqrt(at.digits) // 3 + min(0, x.adjusted()))
    fine = precision(at.digits + k + 5)
    spend(2 * fine.cost * (1 + at.digits / (k - min(-1, x.adjusted()))))
    return at.rounded(fine.whole_power(fine.widened(fine.down.exp(EXACT.scaleb(x, -k))), 10**k))


@lru_cache(maxsize=4096)
def ln_at(x: Decimal, at: Arithmetic) -> Interval:
    if x == 1:
        return point(0)
    if x == 0 or x == INFINITY:
        return LINE
    if at.down.plus(x) != x:  # Python's ln would work to as many digits as x has
        return Interval(ln_at(at.down.plus(x), at).lo, ln_at(at.up.plus(x), at).hi)
    if at.digits <= LONG or abs(x.adjusted()) > FAR // 10:
        spend(3 * min(at.digits, LONG))
        at = precision(min(at.digits, LONG))
        return at.widened(at.down.ln(x))
    guess = ln_at(x, precision(at.digits // 2 + 20)).lo  # ln x = guess + ln t, and 1 - 1/t <= ln t <= t - 1
    t = at.multiply(point(x), exp_at(guess.copy_negate(), at))
    return at.add(point(guess), Interval(at.down.subtract(1, at.up.divide(1, t.lo)), at.up.subtract(t.hi, 1)))


@cache
def pi(at: Arithmetic) -> Interval:
    """The sum of t(0) = 2, t(k) = t(k - 1)*k/(2k + 1). Each term here is less than 2 short, and the tail is under 4."""
    spend(at.digits**2 / 300)
    places = at.digits + 10
    term, total, k = 2 * 10**places, 0, 0
    while term:
        total, k = total + term, k + 1
        term = term * k // (2 * k + 1)
    return Interval(at.down.scaleb(total, -places), at.up.scaleb(total + 2 * k + 4, -places))


# ---- 5. The normal form, which settles ties --------------------------------------------------------------------------
# Every expression becomes one term: a fraction times fractional powers of atoms. The rules keep one invariant:
# wherever the whole expression is defined, so is every power that they write. A sign that they learn holds there too.

F1 = Fraction(1)


class Term(NamedTuple):
    c: Fraction
    powers: tuple[tuple[int, Fraction], ...] = ()  # the number of an atom and its exponent, in the order of the atoms

    def times(self, c: Union[Fraction, int]) -> "Term":
        return Term(self.c * c, self.powers if c else ())


UNIT, NOUGHT = Term(F1), Term(Fraction(0))


class NoAnswer(Exception):
    pass


def single(atom: int, k: Fraction = F1) -> Term:
    return Term(F1, ((atom, k),) if k else ())


def bits(c: Fraction) -> int:
    return c.numerator.bit_length() + c.denominator.bit_length()


def integer_root(n: int, k: int) -> int:
    """The k-th root of n, rounded down: Newton's method from above. Callers check the result."""
    shift = max(0, n.bit_length() // k - 40)
    x = (int(2 ** (math.log2(n) / k - shift) * 1.000001) + 1) << shift
    while True:
        better = ((k - 1) * x + n // x ** (k - 1)) // k
        if better >= x:
            return x
        x = better


class NormalForm:
    """An atom is ("name", expression), ("integer", n), ("group", terms), ("ln", atom), ("pow", (atom, term))
    or ("cbrt", term)."""

    def __init__(self, facts: "Facts", digits: int) -> None:
        self.facts, self.steps = facts, 150_000
        self.digits = digits  # the precision up to which signs are sought over a range
        self.atoms: list[tuple[str, Any]] = []
        self.numbers: dict[tuple[str, Any], int] = {}
        self.learnt: dict[int, Signs] = {}
        self.written: dict[int, Expr] = {}
        self.base: list[int] = []  # pairwise coprime, and none a perfect power
        self.terms: dict[Expr, Term] = {}
        self.were_split: list[Term] = []
        self.again = True  # whether another pass may get further
        self.e = self.atom("name", node("e"))

    def value(self, e: Expr) -> Optional[Fraction]:
        """A fraction that e equals wherever it is defined, if these rules find one."""
        try:
            for _ in range(3):
                self.terms, self.were_split, self.again = {}, [UNIT], False
                term = self.read(e)
                c = self.ratio(term, UNIT)
                if c is not None:
                    return c
                if not self.again:
                    break
            self.steps = min(self.steps, 15_000)
            return Fraction(0) if self.vanishes(term) else None
        except NoAnswer:
            return None

    def step(self, length: int = 0) -> None:
        units = 1 + (length * length >> 23)  # for numbers of this many bits
        self.steps -= units
        if self.steps < 0:
            raise NoAnswer
        spend(15 * units)

    def atom(self, kind: str, content: Any) -> int:
        if (kind, content) not in self.numbers:
            self.numbers[kind, content] = len(self.atoms)
            self.atoms.append((kind, content))
        return self.numbers[kind, content]

    # Signs.

    def atom_signs(self, a: int) -> Signs:
        self.step()
        kind, content = self.atoms[a]
        if kind == "integer" or (kind == "ln" and self.atoms[content][0] == "integer"):
            return POSITIVE
        if kind == "pow":
            base = self.atom_signs(content[0])
            return base if base <= AT_LEAST_0 else ANY
        signs = self.learnt.get(a, ANY)
        if kind == "group" and len(signs) > 1:
            each = [self.signs(t) for t in content]
            for weak, strict in (AT_LEAST_0, POSITIVE), (AT_MOST_0, NEGATIVE):
                if all(s <= weak for s in each):
                    signs &= strict if strict in each else weak
        return signs & self.facts.signs(self.write_atom(a), self.digits) if len(signs) > 1 else signs

    def signs(self, t: Term) -> Signs:
        signs = POSITIVE if t.c > 0 else NEGATIVE if t.c < 0 else NIL
        for a, k in t.powers:
            base = self.atom_signs(a) & (ANY if k > 0 else NOT_0) & (ANY if k.denominator == 1 else AT_LEAST_0)
            signs = Signs(s * (b if k.numerator % 2 else b * b) for s in signs for b in base)
        return signs

    def learn(self, a: int, signs: Signs) -> None:
        known = self.atom_signs(a)
        if not known & signs:
            raise NoAnswer
        if not known <= signs:
            self.learnt[a], self.again = known & signs, True

    def write(self, t: Term) -> Expr:
        self.step(bits(t.c))
        factors = [self.write_atom(a) if k == 1 else node("^", self.write_atom(a), number(k)) for a, k in t.powers]
        return reduce(lambda u, v: node("*", u, v), factors if t.c == 1 and factors else [number(t.c), *factors])

    def write_atom(self, a: int) -> Expr:
        if a not in self.written:
            kind, content = self.atoms[a]
            if kind == "group":
                self.written[a] = reduce(lambda u, v: node("+", u, v), map(self.write, content))
            elif kind == "pow":
                self.written[a] = node("^", self.write_atom(content[0]), self.write(content[1]))
            elif kind in ("ln", "cbrt"):
                self.written[a] = node(kind, self.write_atom(content) if kind == "ln" else self.write(content))
            else:
                self.written[a] = number(content) if kind == "integer" else content
        return self.written[a]

    # Arithmetic.

    def product(self, *terms: Term) -> Term:
        c = F1
        exponents: dict[int, Fraction] = {}
        for t in terms:
            self.step(bits(c) + bits(t.c) + sum(bits(k) + 100 for _, k in t.powers))
            c *= t.c
            for a, k in t.powers:
                exponents[a] = exponents[a] + k if a in exponents else k
        pows: dict[int, list[int]] = {}
        for a, k in exponents.items():
            if k and self.atoms[a][0] == "pow":
                pows.setdefault(self.atoms[a][1][0], []).append(a)
        merged = [
            self.raised(base, self.sum(self.atoms[a][1][1].times(exponents.pop(a)) for a in same))
            for base, same in pows.items()
            if [exponents[a] for a in same] != [1]
        ]
        result = Term(c, tuple(sorted((a, k) for a, k in exponents.items() if k))) if c else NOUGHT
        return self.product(result, *merged) if merged else result

    def whole_power(self, t: Term, n: int) -> Term:
        if t.c == 0 and n <= 0:
            raise NoAnswer
        if abs(n) > 1 and t.c and abs(n) * (bits(t.c) - 2) > 2**12:
            t = self.over_base(t)
        c = t.c ** (n % 2 + 2) if t.c in (-1, 0, 1) else t.c**n
        return self.product(Term(c, tuple((a, k * n) for a, k in t.powers)))

    def collect(self, terms: Iterable[Term]) -> list[Term]:
        sums: dict[Any, Fraction] = {}
        for c, powers in terms:
            self.step(bits(c))
            sums[powers] = sums[powers] + c if powers in sums else c
        return [Term(c, powers) for powers, c in sorted(sums.items()) if c]

    def pull(self, terms: list[Term]) -> tuple[Term, list[Term]]:
        """A common factor, and the terms without it, which have no negative exponent."""
        each = [dict(t.powers) for t in terms]
        least = {}
        for a in sorted({a for powers in each for a in powers}):
            self.step(500 * math.isqrt(len(each)))
            k = min(powers.get(a, Fraction(0)) for powers in each)
            if k:
                least[a] = k
        if not least:
            return UNIT, terms
        inverse = Term(F1, tuple((a, -k) for a, k in least.items()))
        return Term(F1, tuple(least.items())), [self.product(t, inverse) for t in terms]

    def expand(self, terms: list[Term]) -> list[Term]:
        while True:
            before, terms = terms, self.collect(self.carry(u) for t in terms for u in self.open_group(t))
            if terms == before:
                return terms

    def open_group(self, t: Term) -> list[Term]:
        for a, k in t.powers:
            if self.atoms[a][0] == "group" and 1 <= k <= 1024:
                rest = self.product(t, single(a, -F1))
                return [self.product(rest, u) for u in self.atoms[a][1]]
        return [t]

    def carry(self, t: Term) -> Term:
        """Move whole powers of integers into the coefficient."""
        for a, k in t.powers:
            kind, n = self.atoms[a]
            if kind == "integer" and k >= 1 and int(k) * (n.bit_length() - 1) <= 2**17:
                t = self.product(t, single(a, Fraction(-int(k))).times(n ** int(k)))
        return t

    def sum(self, addends: Iterable[Term]) -> Term:
        factor, terms = UNIT, self.collect(addends)
        while len(terms) > 1:
            pulled, rest = self.pull(terms)
            factor, before, terms = self.product(factor, pulled), terms, self.expand(rest)
            if terms == before:
                c = terms[0].c
                return self.product(factor.times(c), single(self.atom("group", tuple(t.times(1 / c) for t in terms))))
        return self.product(factor, *terms) if terms else NOUGHT

    def quotient(self, t: Term, u: Term) -> Optional[list[Term]]:
        """Terms c and c*ln(a) whose sum, times u, is t."""
        rest, divisor = (self.expand([v]) for v in self.pull([t, u])[1])
        atoms = sorted({a for v in rest + divisor for a, _ in v.powers})

        def leading(terms: list[Term]) -> Term:
            self.step(300 * math.isqrt(len(terms) * len(atoms)))
            return max(terms, key=lambda v: [dict(v.powers).get(a, 0) for a in atoms])

        found = []
        while rest and divisor:
            top, bottom = leading(rest), leading(divisor)
            over, under = dict(top.powers), dict(bottom.powers)
            differences = ((a, Fraction(over.get(a, 0) - under.get(a, 0))) for a in atoms)
            extra = tuple((a, k) for a, k in differences if k)
            if [(self.atoms[a][0], k) for a, k in extra] not in ([], [("ln", F1)]):
                return None
            found.append(Term(top.c / bottom.c, extra))
            rest = self.collect(rest + [self.product(found[-1].times(-1), v) for v in divisor])
        return None if rest else found

    def ratio(self, t: Term, u: Term) -> Optional[Fraction]:
        """A fraction c with t = c*u."""
        if t.powers == u.powers and u.c:
            return t.c / u.c
        found = self.quotient(t, u)
        return None if found is None or any(v.powers for v in found) else sum((v.c for v in found), Fraction(0))

    # Powers and logarithms.

    def divide_out(self, n: int, divisor: int) -> tuple[int, int]:
        """The m and the greatest k with n = m * divisor^k."""
        self.step(n.bit_length())
        if n % divisor:
            return n, 0
        m, k = self.divide_out(n // divisor, divisor * divisor)
        return (m, 2 * k + 1) if m % divisor else (m // divisor, 2 * k + 2)

    def add_to_base(self, n: int) -> None:
        for member in self.base:
            if n % member == 0:
                n = self.divide_out(n, member)[0]
            g = math.gcd(n, member)
            if g > 1:
                self.base.remove(member)
                self.again = True
                for piece in g, self.divide_out(member, g)[0], self.divide_out(n, g)[0]:
                    self.add_to_base(piece)
                return
        for k in range(2, n.bit_length()):
            if k < n.bit_length() and all(k % d for d in range(2, math.isqrt(k) + 1)):
                self.step(n.bit_length())
                root = integer_root(n, k)
                while root**k == n:
                    n, root = root, integer_root(root, k)
        if n > 1:
            self.base.append(n)

    def over_base(self, t: Term) -> Term:
        """t, with the coefficient 1 or -1."""
        top, bottom = abs(t.c.numerator), t.c.denominator
        self.add_to_base(top)
        self.add_to_base(bottom)
        factors = []
        for member in self.base:
            (top, up), (bottom, down) = self.divide_out(top, member), self.divide_out(bottom, member)
            factors.append(single(self.atom("integer", member), Fraction(up - down)))
        return self.product(Term(Fraction(top if t.c > 0 else -top, bottom), t.powers), *factors)

    def as_before(self, t: Term) -> Term:
        """t, as a multiple of a term that was split before, if it is one."""
        for earlier in self.were_split:
            c = self.ratio(t, earlier)
            if c is not None:
                return earlier.times(c)
        self.were_split.append(t)
        return t

    def negated(self, a: int) -> int:
        return self.atom("group", (single(a).times(-1),))

    def split(self, t: Term, written: Expr) -> list[tuple[int, Term]]:
        """t != 0 as a product of powers of atoms. At most one of them can be negative, and then it is an odd power."""
        t = self.over_base(t)
        signs = {a: self.atom_signs(a) for a, _ in t.powers}
        negative = {a for a, k in t.powers if not signs[a] <= AT_LEAST_0 and k.denominator == 1}
        flips = {a: -1 if a in negative and k % 2 else 1 for a, k in t.powers}
        weak = all(s <= AT_LEAST_0 or (s <= AT_MOST_0 and a in negative) for a, s in signs.items())
        everything = weak and t.c * math.prod(flips.values()) > 0
        factors, sign, rest = [], t.c, []
        for a, k in t.powers:
            if not (everything or signs[a] == POSITIVE or (signs[a] == NEGATIVE and a in negative)):
                rest.append((a, k))
            elif self.atoms[a][0] == "pow":
                factors.append((self.atoms[a][1][0], self.atoms[a][1][1].times(k)))
            else:
                factors.append((self.negated(a) if a in negative else a, Term(k)))
                sign *= flips[a]
        if not rest and sign == 1:
            return factors
        if len(rest) == 1 and rest[0][1] % 2 == 1 and self.atoms[rest[0][0]][0] != "pow":
            a, k = rest[0][0] if sign == 1 else self.negated(rest[0][0]), rest[0][1]
        else:
            a, k = self.atom("group", (Term(sign, tuple(rest)),)), F1
        if self.atoms[a][0] == "group":
            self.learn(a, self.facts.signs(written, self.digits))
        return [*factors, (a, Term(k))]

    def power(self, t: Term, y: Term, written: Expr) -> Term:
        n = self.ratio(y, UNIT)
        if n is not None and n.denominator == 1:
            return self.whole_power(t, n.numerator)
        t = self.as_before(t)
        return self.product(*(self.raised(a, self.product(k, y)) for a, k in self.split(t, written))) if t.c else t

    def ln(self, a: int) -> Term:
        self.learn(a, POSITIVE)
        return UNIT if a == self.e else single(self.atom("ln", a))

    def raised(self, a: int, y: Term) -> Term:
        c = self.ratio(y, UNIT)
        if c is not None:
            if c.denominator > 1:
                self.learn(a, AT_LEAST_0)
            return single(a, c)
        positive = self.atom_signs(a) == POSITIVE
        if positive:
            a, y = self.e, self.product(y, self.ln(a))
        stored = [(n, held[1]) for n, (kind, held) in enumerate(self.atoms) if kind == "pow" and held[0] == a]
        if positive:
            for known, w in [(UNIT, NOUGHT), *((single(n), w) for n, w in stored)]:
                found = self.quotient(self.sum([y, w.times(-1)]), UNIT)
                if found is not None:  # e^c, and e^(c*ln(b)) = b^c
                    return self.product(known, *(single(self.atoms[ln[0][0]][1] if ln else a, c) for c, ln in found))
        else:
            ratios = [(self.ratio(self.sum([y, w.times(-1)]), UNIT), n) for n, w in stored]
            shifts = [(shift, n) for shift, n in ratios if shift is not None]
            if shifts:
                shift, n = max(shifts)
                if shift >= 0:
                    return self.product(single(n), single(a, shift))
                self.again = True
        return single(self.atom("pow", (a, y)))

    # Expressions.

    def read(self, e: Expr) -> Term:
        if e not in self.terms:
            self.step()
            self.terms[e] = self.term(e)
        return self.terms[e]

    def term(self, e: Expr) -> Term:
        if e.op == "number":
            _, digits, exponent = e.value.as_tuple()
            self.step(4 * len(digits))
            whole = Term(Fraction(int(Decimal((0, digits, 0)))))
            return self.product(whole, self.whole_power(Term(Fraction(10)), exponent)) if exponent else whole
        if e.op in ABBREVIATIONS:
            return self.read(formula(ABBREVIATIONS[e.op], *e.args))
        if e.op in ROOTS:
            return single(self.atom("name", e))
        if not e.args:
            defined = self.facts.definitions.get(e.value)
            return self.read(defined) if defined else single(self.atom("name", e))
        u, v, t, y = e.args[0], e.args[-1], self.read(e.args[0]), self.read(e.args[-1])
        if e.op in ("+", "-"):
            return self.sum([t, y if e.op == "+" else y.times(-1)])
        if e.op in ("*", "/"):
            return self.product(t, y if e.op == "*" else self.whole_power(y, -1))
        if e.op in ("^", "sqrt"):
            return self.power(t, y if e.op == "^" else Term(F1 / 2), u)
        if e.op == "neg":
            return t.times(-1)
        if e.op == "exp":
            return self.raised(self.e, t)
        if e.op == "ln":
            t = self.as_before(t)
            if not t.c:
                raise NoAnswer
            return self.sum([self.product(k, self.ln(a)) for a, k in self.split(t, u)])
        # What is left, abs, cbrt, min and max, turns on a sign.
        if e.op in ("min", "max"):
            u = node("-", u, v)
            t = self.read(u)
        signs = self.signs(t) & self.facts.signs(u, self.digits)
        case = 0 if signs <= AT_LEAST_0 else 1 if signs <= AT_MOST_0 else 2
        if e.op == "cbrt" and case == 2:
            t = self.as_before(t)
            return single(self.atom("cbrt", t)) if t.c else t
        cases = {
            "abs": ("u", "-u", "sqrt(u^2)"),
            "cbrt": ("u^(1/3)", "-(-u)^(1/3)"),
            "min": ("v", "u", "(u + v - abs(u - v))/2"),
            "max": ("u", "v", "(u + v + abs(u - v))/2"),
        }
        return self.read(formula(cases[e.op][case], *e.args))

    def vanishes(self, t: Term) -> bool:
        """Nested roots: A + B = 0 if A^n = (-B)^n, and for an even n the signs of A and B are opposite."""
        for group, k in t.powers:
            kind, terms = self.atoms[group]
            if kind != "group" or k < 0:
                continue
            roots = [(a, j.denominator) for u in terms for a, j in u.powers if self.atoms[a][0] == "group" and j % 1]
            newest, n = max(roots, key=lambda root: root[0], default=(0, 0))
            if 0 < n <= 8:
                left = self.sum(u for u in terms if newest not in dict(u.powers))
                right = self.sum(u.times(-1) for u in terms if newest in dict(u.powers))
                if n % 2 or not NOT_0 <= self.signs(left) | self.signs(right):
                    if self.vanishes(self.sum([self.whole_power(left, n), self.whole_power(right, n).times(-1)])):
                        return True
        return t.c == 0


# ---- 6. Comparing ----------------------------------------------------------------------------------------------------

FIRST_DIGITS, UNFIXED_DIGITS = 20, 1280  # 1280 digits are a little over 4096 bits
OPERATIONS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "^": "power"}


def levels(most: int) -> Iterator[Arithmetic]:
    digits = FIRST_DIGITS
    while digits < 2 * most:
        yield precision(digits)
        digits *= 2


class Facts:
    """Atoms that are taken to be true, and what follows from them by comparing."""

    def __init__(self, new: Sequence[Expr] = (), old: Optional["Facts"] = None) -> None:
        self.atoms: dict[Expr, None] = {**(old.atoms if old else {}), **dict.fromkeys(new)}  # a set that keeps order
        self.about: dict[Expr, tuple[tuple[str, Expr], ...]] = dict(old.about) if old else {}  # t: each (R, c) of t R c
        self.definitions: dict[str, Expr] = dict(old.definitions) if old else {}
        self.fixed_names: frozenset[str] = old.fixed_names if old else frozenset()
        self.box: dict[str, Interval] = {}  # intervals that stand in for names, in a mean_value step
        self.enclosures: dict[tuple[Expr, Arithmetic], Optional[Interval]] = {}
        self.fractions: dict[tuple[Expr, int], Optional[Fraction]] = {}
        spend(10 + len(self.atoms) / 10)
        for atom in new:
            if atom.op in RELATIONS:
                a, b = atom.args
                self.about[a] = (*self.about.get(a, ()), (atom.op, b))
                self.about[b] = (*self.about.get(b, ()), (MIRRORED[atom.op], a))
                spend(2 + (len(self.about[a]) + len(self.about[b])) / 50)
                if atom.op == "=" and a.op == "name":
                    self.define(a.value, b)

    def define(self, x: str, value: Expr) -> None:
        """An equation that cannot be a definition stays a plain fact."""
        if len(self.definitions) == DEFINITIONS or x in self.definitions or x in self.reach(value):
            return
        self.definitions[x] = value
        while True:
            fixed_names = frozenset(y for y, e in self.definitions.items() if self.fixed(e))
            if fixed_names == self.fixed_names:
                return
            self.fixed_names = fixed_names

    def plus(self, *atoms: Expr) -> "Facts":
        return Facts(atoms, self) if atoms else self

    def reach(self, e: Expr) -> frozenset[str]:
        """The names that e leads to through definitions."""
        found = new = e.names
        while new:
            new = frozenset(y for x in new if x in self.definitions for y in self.definitions[x].names) - found
            found |= new
        return found

    def fixed(self, e: Expr) -> bool:
        return e.names <= self.fixed_names

    def known_defined(self, e: Expr) -> bool:
        spend(len(self.about) / 5)
        return any(e in side.parts for side in self.about)

    def said(self, subject: Expr) -> set[str]:
        """The words w for which `subject = w` is a fact."""
        return {w for w in SUBJECTS[subject.value] if node("is", subject, node("word", value=w)) in self.atoms}

    def fraction(self, e: Expr, at: Optional[Arithmetic] = None) -> Optional[Fraction]:
        """The normal form of e, if that is a fraction. A caller that may ask again with more digits passes `at`."""
        is_last_try = at is None or at.digits >= UNFIXED_DIGITS
        for digits in (FIRST_DIGITS, UNFIXED_DIGITS) if is_last_try and not self.fixed(e) else (FIRST_DIGITS,):
            if (e, digits) not in self.fractions:
                self.fractions[e, digits] = None  # the normal form asks for enclosures, which may ask for it again
                self.fractions[e, digits] = NormalForm(self, digits).value(e)
            if self.fractions[e, digits] is not None:
                break
        return self.fractions[e, digits]

    def signs(self, e: Expr, digits: int) -> Signs:
        """The signs that e may have where it is defined."""
        signs = ANY
        for at in levels(UNFIXED_DIGITS if self.fixed(e) else digits):
            try:
                signs &= (self.enclose(e, at) or LINE).signs
            except Undefined:
                break
            if len(signs) <= 1:
                break
        return signs

    def enclose(self, e: Expr, at: Arithmetic) -> Optional[Interval]:
        """An interval for e if it is certainly defined. Raises Undefined if it certainly is not."""
        if (e, at) not in self.enclosures:
            spend(10 + at.digits / 100)
            found = self.evaluate(e, at) or (LINE if self.known_defined(e) else None)
            if found and not self.fixed(e):
                found = self.narrow(e, at.loosened(found), at)
            self.enclosures[e, at] = found
        return self.enclosures[e, at]

    def narrow(self, e: Expr, a: Interval, at: Arithmetic) -> Interval:
        """The part of a that the facts about e allow. A fact that no point of a meets is passed over."""
        for relation, c in self.about.get(e, ()):
            spend(3)
            try:
                bound = self.enclose(c, at) if self.fixed(c) else None
            except Undefined:
                continue
            if bound:
                signs, bound = RELATIONS[relation], at.loosened(bound)
                lo = a.lo if -1 in signs else max(a.lo, bound.lo)
                hi = a.hi if 1 in signs else min(a.hi, bound.hi)
                narrowed = Interval(lo, hi, a.marked or (0 not in signs and bound.signs == NIL))
                possible = 0 in signs or (-1 in signs and a.lo < bound.hi) or (1 in signs and a.hi > bound.lo)
                if possible and lo <= hi and narrowed.signs:
                    a = narrowed
        return a

    def evaluate(self, e: Expr, at: Arithmetic) -> Optional[Interval]:
        if e.op == "number":
            return at.rounded(point(e.value))
        if e.op == "name":
            if e.value in self.definitions:
                return self.enclose(self.definitions[e.value], at)
            if e.value in ("s_minus", "s_plus") and self.said(name("phi.roots")) - {"some"}:
                raise Undefined
            return self.box.get(e.value) or (LINE if is_variable(e.value) else None)
        if not e.args:
            return (
                pi(at)
                if e.op == "pi"
                else exp_at(D1, at)
                if e.op == "e"
                else self.enclose(formula(ABBREVIATIONS[e.op]), at)
            )
        args = [a for a in [self.enclose(u, at) for u in e.args] if a]
        if len(args) < len(e.args) or e.op in ROOTS:
            return None
        if e.op == "neg":
            return -args[0]
        if e.op == "phi":
            return self.phi(e, args[0], at)
        if e.op == "sqrt":
            inside = self.not_negative(e.args[0], args[0], e, at)
            return at.sqrt(inside) if inside else None
        if e.op == "^":
            args[1] = self.exponent(e.args[1], at)
        operation: Callable[..., Optional[Interval]] = getattr(at, OPERATIONS.get(e.op, e.op))
        return operation(*args) or operation(*(self.sharpen(u, a, at) for u, a in zip(e.args, args)))

    def sharpen(self, e: Expr, a: Interval, at: Arithmetic) -> Interval:
        c = None if a.lo == a.hi else self.fraction(e, at)
        return a if c is None else at.fraction(c)

    def exponent(self, e: Expr, at: Arithmetic) -> Interval:
        """An interval for an exponent that is defined. Past the first precision, algebra may show what it is."""
        a = self.enclose(e, at) or LINE
        return a if at.digits == FIRST_DIGITS else self.sharpen(e, a, at)

    def not_negative(self, e: Expr, a: Interval, user: Expr, at: Arithmetic) -> Optional[Interval]:
        """The interval a of e, for a `user` that is defined only where e >= 0."""
        if a.lo < 0 <= a.hi:
            a = self.sharpen(e, a, at)
        if a.signs == NEGATIVE:
            raise Undefined
        return a if a.lo >= 0 else a._replace(lo=D0) if self.known_defined(user) else None

    def phi(self, e: Expr, argument: Interval, at: Arithmetic) -> Optional[Interval]:
        x = self.not_negative(e.args[0], argument, e, at)
        if not (x and all(self.enclose(own_expression(text), at) for text in "pqr")):
            return None
        p, q, r = (self.exponent(own_expression(text), at) for text in "pqr")
        u = at.power(x, q)
        if not u:
            return None
        rest = self.not_negative(formula("2 - u^q", *e.args), at.subtract(point(2), u), e, at)
        first, second = at.power(x, p), at.power(rest, r) if rest else None
        return at.add(first, second) if first and second else None

    def judge(self, atom: Expr, at: Arithmetic) -> tuple[bool, bool]:
        """Whether the atom is found true, and whether it is found false. Impossible facts can make it both."""
        if atom.op not in COMPOUND:
            return self.judge_simple(atom, at if self.fixed(atom) else precision(min(at.digits, UNFIXED_DIGITS)))
        true, false = zip(*(self.judge_formula(side, at) for side in atom.args))
        if atom.op == "not":
            return false[0], true[0]
        if atom.op == "or":
            return any(true), all(false)
        return all(true) or all(false), (true[0] and false[1]) or (false[0] and true[1])

    def judge_formula(self, whole: Expr, at: Arithmetic) -> tuple[bool, bool]:
        """The same for the formula of a compound atom, where an atom that is a fact is true."""
        all_true, some_false = True, node("not", whole) in self.atoms
        for atom in whole.args:
            true, false = self.judge(atom, at)
            all_true = all_true and (true or atom in self.atoms)
            some_false = some_false or false or negation([atom]) in self.atoms
        return all_true, some_false

    def judge_simple(self, atom: Expr, at: Arithmetic) -> tuple[bool, bool]:
        spend(10)
        stated = atom in self.atoms
        if atom.op in ("is", "is not"):
            said, word = self.said(atom.args[0]), atom.args[1].value
            same, other = word in said, bool(said - {word})
            return (same, other) if atom.op == "is" else (other or stated, same)
        a, b, wanted = atom.args[0], atom.args[-1], RELATIONS.get(atom.op, ANY)
        signs = ANY.intersection(*(RELATIONS[relation] for relation, c in self.about.get(a, ()) if c is b))

        def settled() -> bool:  # a fact is true already, so only its falsehood is news
            return not signs & wanted or (signs <= wanted and not stated)

        try:
            if atom.op in ("even", "odd"):
                n = self.fraction(a, at) if self.enclose(a, at) else None
                right = n is not None and n % 2 == (atom.op == "odd")
                return right or stated, n is not None and not right
            if not settled():
                left, right_side = self.enclose(a, at), self.enclose(b, at)
                if left and right_side:
                    difference = at.subtract(left, right_side)
                    signs &= NIL if a is b else difference.signs
                    if not settled() and difference == LINE and at.digits > UNFIXED_DIGITS:
                        raise Open(f"the sides of {atom} are too large to compare")
                    c = self.fraction(node("-", a, b), at) if at.digits > FIRST_DIGITS and not settled() else None
                    if c is not None:
                        signs &= {(c > 0) - (c < 0)}
        except Undefined:
            return stated, True
        return signs <= wanted, not signs & wanted

    def compare(self, *atoms: Expr) -> None:
        """Show each atom true, or fail."""
        for atom in atoms:
            if atom not in self.atoms:
                self.find(atom, "true")

    def holds(self, atom: Expr) -> bool:
        try:
            self.compare(atom)
        except (Invalid, Open):
            spend(0)  # running out of work is no answer
            return False
        return True

    def find(self, atom: Expr, truth: str) -> None:
        need(atom.op != "game", "only a replay can show a game")
        for at in levels(Allowance.digits):
            true, false = self.judge(atom, at)
            if true if truth == "true" else false:
                return
            is_last = at.digits >= UNFIXED_DIGITS
            # A fact not(F) makes F false only if nothing makes it true, which more digits may yet do.
            is_final = is_last or not (atom.op in COMPOUND and any(fact.op == "not" for fact in self.atoms))
            if is_final and (false or (true and atom not in self.atoms)):
                raise Invalid(f"{atom} is {'false' if false else 'true'}{self.values(atom, at)}")
            if is_last and not (self.fixed(atom) or self.awaits_digits(atom, at)):
                break
        if at.digits >= UNFIXED_DIGITS and not self.fixed(atom):
            raise Invalid(f"the evidence does not show that {atom} is {truth}{self.values(atom, at)}")
        need(truth == "false" or negation([atom]) not in self.atoms, f"{atom} is false, since not({atom}) is a fact")
        raise Open(f"{atom} stays open at {at.digits} digits; --max-digits raises that")

    def awaits_digits(self, atom: Expr, at: Arithmetic) -> bool:
        """Whether an open atom has an open part between fixed numbers, which more digits may settle."""
        if atom.op not in COMPOUND:
            return self.fixed(atom)
        sides = (side for side in atom.args if not any(self.judge_formula(side, at)))
        parts = (a for side in sides for a in side.args if a not in self.atoms and not any(self.judge(a, at)))
        return any(self.awaits_digits(a, at) for a in parts)

    def values(self, atom: Expr, at: Arithmetic) -> str:
        """For a message: what is known of the sides of a comparison."""
        if atom.op in COMPOUND:
            simple = [a for side in atom.args for a in side.args if a.op not in COMPOUND]
            return "".join(self.values(a, at) for a in simple[:3])
        text = ""
        for e in () if atom.op in ("is", "is not") else dict.fromkeys(atom.args):
            try:
                a = self.enclose(e, at)
                text += "" if e.op == "number" else f"; {e} is in {a}" if a else f"; {e} may be undefined"
            except Undefined:
                text += f"; {e} is undefined"
        return text


# ---- 7. Proof steps --------------------------------------------------------------------------------------------------
# Each step shows every atom of the goal from the facts, or raises a Failure.

Goal = Sequence[Expr]


class Proof(NamedTuple):
    step: str
    value: Any


# The statements of the audit in hand that a proof may cite: the earlier ones that have no setting, by their labels.
EARLIER_CLAIMS: dict[str, Statement] = {}


def prove(facts: Facts, goal: Goal, proof: Proof) -> None:
    spend(5 + len(goal))
    PROOF_STEPS[proof.step](facts, goal, proof.value)


def defined(facts: Facts, *expressions: Expr) -> None:
    facts.compare(*(node("=", e, e) for e in expressions if e.op != "number"))


def gap(atom: Expr) -> Expr:
    need(atom.op in (*INEQUALITIES, "="), f"{atom} has no gap")
    return node("-", *(reversed(atom.args) if atom.op in ("<", "<=") else atom.args))


def sole(facts: Facts, goal: Goal, relations: Sequence[str]) -> Expr:
    """The one atom of the goal, with both of its sides shown to be defined."""
    need(len(goal) == 1 and goal[0].op in relations, f"this step needs a goal of one atom with {' '.join(relations)}")
    defined(facts, *goal[0].args)
    return goal[0]


def differentiable_gap(atom: Expr) -> Expr:
    @cache
    def nodes(e: Expr) -> int:
        return 1 + (2 if e.op == "phi" else 1) * sum(map(nodes, e.args))

    limit(nodes(gap(atom)), DERIVATIVE_NODES, "nodes in an expression to differentiate")
    return written_out(gap(atom))


def compare(facts: Facts, goal: Goal, _: None) -> None:
    facts.compare(*goal)


def table(text: str) -> dict[str, str]:
    rows = (line.partition(": ") for line in text.splitlines() if line and line[0] not in "#[")
    return {title: statement for title, _, statement in rows}


ROWS, NEW_ROWS = table(THEOREMS), table(THEOREMS.partition("\n[ineko/2]\n")[2])


@cache
def theorem(title: str) -> Statement:
    need(title in ROWS, f"there is no theorem or earlier claim {quote(title)}")
    return read_statement(ROWS[title])


def instantiated(statement: Statement, values: dict[str, Expr]) -> Statement:
    """The statement at other values of its variables. Whatever depends on a parameter must change with it."""
    spend(len(statement.hypotheses) + len(statement.conclusion))
    if not values:
        return statement
    for x in values:
        need(is_variable(x) and x != "orbit.start", f"{quote(x)} is not a variable that can be replaced")
    replacements, whole = dict(values), statement.whole()
    of_the_game = {x for x in whole.names if not is_variable(x)}  # subjects and quantities
    need(not of_the_game or values.keys().isdisjoint(RULES), "a rule cannot be replaced in a subject or a quantity")
    if "p" in values or "q" in values:
        need(not of_the_game and not has_phi(whole), "p and q cannot be replaced in a subject, a quantity or phi")
        statement = statement.rewritten(lambda t: abbreviation(t.op) if t.op in ("r", "L") else t)
    if "lambda" in values:
        need(of_the_game <= set(ROOTS), "lambda cannot be replaced in a subject, a last turn, a limit or a step")
        replacements.update({root: node(root, values["lambda"]) for root in ROOTS})
    hypotheses, conclusion = statement.rewritten(lambda t: replacements.get(t.value, t) if t.op == "name" else t)
    return Statement([*(node("<", ZERO, values[x]) for x in PARAMETERS if x in values), *hypotheses], conclusion)


def apply(facts: Facts, goal: Goal, title: str, statement: Statement, values: dict[str, Expr]) -> None:
    hypotheses, conclusion = instantiated(statement, values)
    concluded = set(conclusion)
    for atom in goal:
        if atom not in concluded:
            raise Invalid(f"{title} does not conclude {atom}")
    try:
        facts.compare(*hypotheses)
    except Invalid as failure:
        raise Invalid(f"{title} does not apply: {failure}") from None


def cite(facts: Facts, goal: Goal, step: Any) -> None:
    title, values = step["theorem"], step["with"] or {}
    if title in EARLIER_CLAIMS:
        defined(facts, *values.values())
        apply(facts, goal, title, EARLIER_CLAIMS[title], values)
    else:  # the hypotheses of a row show that the values of its variables are defined
        apply(facts, goal, f"the theorem {title}", theorem(title), values)


def instance(facts: Facts, goal: Goal, step: Any) -> None:
    lemma = step["of"]
    prove(assume(()).plus(*lemma.hypotheses), lemma.conclusion, step["by"])
    defined(facts, *step["with"].values())
    apply(facts, goal, "the lemma", lemma, step["with"])


def equals_for_equals(facts: Facts, goal: Goal, atom: Expr) -> None:
    @cache
    def match(u: Expr, v: Expr) -> bool:
        """If so, u and v are equal or both undefined."""
        spend(5)
        if u is v or node("=", u, v) in facts.atoms or node("=", v, u) in facts.atoms:
            return True
        return bool(u.args) and u.op == v.op and all(map(match, u.args, v.args))

    fits = len(goal) == 1 and atom.op in RELATIONS and goal[0].op == atom.op
    need(fits, "this step needs a goal of one comparison, and an atom with the same relation")
    if not all(map(match, goal[0].args, atom.args)):
        raise Invalid(f"the facts do not turn {goal[0]} into {atom}")
    facts.compare(atom)


def whether(facts: Facts, goal: Goal, step: Any) -> None:
    prove(facts.plus(*step["that"]), goal, step["holds"])
    prove(facts.plus(negation(step["that"])), goal, step["fails"])


def with_lemmas(facts: Facts, lemmas: Any) -> Facts:
    for lemma in lemmas:
        prove(facts, lemma["that"], lemma["by"])
        facts = facts.plus(*lemma["that"])
    return facts


def have(facts: Facts, goal: Goal, step: Any) -> None:
    prove(with_lemmas(facts, step["lemmas"]), goal, step["then"])


def cases(facts: Facts, goal: Goal, step: Any) -> None:
    defined(facts, step["left"], step["right"])
    for relation, key in ("<", "less"), ("=", "equal"), (">", "greater"):
        prove(facts.plus(node(relation, step["left"], step["right"])), goal, step[key])


def split(facts: Facts, goal: Goal, step: Any) -> None:
    t, cuts = step["term"], [number(c) for c in step["at"]]
    need(len(step["parts"]) == len(cuts) + 1, "a split needs one part more than it has cuts")
    defined(facts, t)
    for i, part in enumerate(step["parts"]):
        bounds = [node("<=", c, t) for c in cuts[max(0, i - 1) : i]] + [node("<=", t, c) for c in cuts[i : i + 1]]
        prove(facts.plus(*bounds), goal, part)


def absurd(facts: Facts, _: Goal, atom: Expr) -> None:
    if atom not in facts.atoms:
        raise Invalid(f"{atom} is not a fact")
    need(atom.op not in ("even", "odd"), "a parity cannot be absurd")
    facts.find(atom, "false")


def combine(facts: Facts, goal: Goal, terms: Any) -> None:
    atom = sole(facts, goal, (*INEQUALITIES, "="))
    strict, rest = atom.op in ("<", ">"), gap(atom)
    need(not strict or (terms and terms[0]["fact"].op in ("<", ">")), "a strict goal needs a strict first fact")
    for i, term in enumerate(terms):
        fact, factor = term["fact"], term["times"]
        need(fact.op == "=" or atom.op != "=", "only equations combine to an equation")
        rest = formula("u - factor*v", rest, gap(fact), factor=factor)
        facts.compare(fact)
        facts.compare(
            node("=", factor, factor) if fact.op == "=" else node(">" if strict and i == 0 else ">=", factor, ZERO)
        )
    if facts.fraction(rest) != 0:
        raise Invalid(f"the facts do not add up to {atom}")


def monotone(facts: Facts, goal: Goal, step: Any) -> None:
    """The mean value theorem, between the anchor c and x."""
    atom, anchor, d = sole(facts, goal, INEQUALITIES), step["anchor"], step["derivative"]
    need(anchor.op in INEQUALITIES, f"the anchor {anchor} is not an inequality")
    (c, variable), f = anchor.args, differentiable_gap(atom)
    x = variable.value
    need(variable.op == "name" and is_variable(x) and not depends(c, x), f"{anchor} does not anchor a variable")
    need(x not in (*PARAMETERS, *RULES) or not has_quantity(f), f"the goal depends on {x} through a quantity")
    facts.compare(anchor)
    strict = atom.op in ("<", ">") and anchor.op in ("<", ">")
    start = node(atom.op + "=" * strict, *(substitute(written_out(side), {x: c}) for side in atom.args))
    prove(facts, [start], step["start"])
    toward = anchor.op[0]
    beyond = [u for relation, u in facts.about.get(variable, ()) if relation[0] == toward and not depends(u, x)]
    kept = [fact for fact in facts.atoms if fact.op not in COMPOUND and not depends(fact, x)]
    between = Facts([*kept, node(toward, c, variable), *(node(toward, variable, u) for u in beyond)])
    if x in PARAMETERS:
        between.compare(node("<", ZERO, variable))
    between = with_lemmas(between, step["inside"] or ())
    between.compare(node("=", f, f), node("=", derivative(f, x), d))
    prove(between, [node(MIRRORED[toward] + "=" * (not strict), d, ZERO)], step["slope"])


def mean_value(facts: Facts, goal: Goal, centre: dict[str, Decimal]) -> None:
    f = differentiable_gap(sole(facts, goal, INEQUALITIES))
    need(all(map(is_variable, centre)), "a centre may name only variables")
    need(centre.keys().isdisjoint(RULES) or not has_quantity(f), "a quantity cannot be differentiated in a rule")
    centre = {x: c for x, c in centre.items() if x in f.names}
    total = None
    for at in levels(UNFIXED_DIGITS):
        whole, middle = Facts(), Facts()
        try:
            ranges = {x: facts.enclose(name(x), at) for x in f.names}
            whole.box = {x: a for x, a in ranges.items() if a}
            middle.box = {**whole.box, **{x: point(c) for x, c in centre.items()}}
            for x, c in centre.items():
                a = whole.box.get(x, LINE)
                whole.box[x] = Interval(min(a.lo, c), max(a.hi, c))
            total = middle.enclose(f, at) if whole.enclose(f, at) else None
            for x, c in centre.items():
                slope, run = whole.enclose(derivative(f, x), at), at.subtract(whole.box[x], point(c))
                total = at.add(total, at.multiply(slope, run)) if total and slope else None
        except Undefined:
            break
        if total and total.signs == POSITIVE:
            return
    raise Invalid(
        f"the mean value form of {f} " + (f"is in {total}, which is not positive" if total else "is undefined")
    )


TIE_TURNS = 24  # up to this turn, a budget that may be 0 is put to the normal form


def budgets(facts: Facts, first: Expr, at: Arithmetic) -> Iterator[Interval]:
    """Intervals for b(1) = first, b(2), and so on. Each holds provided that no earlier budget was negative."""
    b, twice = (facts.enclose(e, at) or LINE for e in (first, formula("2*lambda")))
    r, inverse = (facts.exponent(formula(text), at) for text in ("r", "q/p"))
    exact = first
    for n in count(1):
        spend(30)
        if n <= TIE_TURNS and b.lo < b.hi and 0 in b.signs and facts.fraction(exact, at) == 0:
            b, exact = point(0), ZERO
        yield b
        if b.signs == NEGATIVE:
            return
        allowed, exponent = (point(2), inverse) if n % 2 else (twice, r)
        b = at.subtract(allowed, at.power(b._replace(lo=max(b.lo, D0)), exponent) or LINE)
        if n < TIE_TURNS:
            exact = formula("2 - u^(1/r)" if n % 2 else "2*lambda - u^r", exact)


GLANCE = 5000  # the turns that are played when more than the limit are claimed, so that a short game gets its verdict


def last_turn(facts: Facts, first: Expr, most: Interval, at: Arithmetic) -> Optional[Interval]:
    """The last turn of a run, or None if this precision does not find it by the turn `most`."""
    too_long = most.lo > TURNS
    turns = GLANCE if too_long else most.hi
    earliest, before = 0, LINE  # the first turn whose budget may be negative, and Alice's last budget
    for n, b in enumerate(budgets(facts, first, at), 1):
        earliest = earliest or (n if b.lo < 0 else 0)
        if b.signs == NEGATIVE:
            return Interval(Decimal(earliest), Decimal(n))
        if n >= turns or (n % 2 and b == before):
            break
        # The same interval twice means that the run repeats itself, unless algebra settled a tie in between.
        before = b if n % 2 and n > TIE_TURNS else before
    if too_long and (not earliest or at.digits > FIRST_DIGITS):
        raise Refused(f"past the limit of {TURNS} turns played one by one")
    need(earliest, f"the game does not end {f'by turn {n} of the run' if n >= turns else 'at all'}")
    return None


def skipped_turns(facts: Facts, stops: list[Expr], at: Arithmetic) -> Optional[Interval]:
    """The turns that Alice's budget takes to pass the stops. A round moves it by g, which turns only at 1."""

    def g(x: Expr) -> Optional[Interval]:
        room = facts.enclose(formula("min(u, 2 - u^(1/r))", x), at) or LINE
        need(room.hi >= 0, f"the cut {x} is outside the domain of the recurrence")
        return facts.enclose(formula("2*lambda - (2 - u^(1/r))^r - u", x), at) if room.lo >= 0 else None

    total = point(0)
    for x, y in zip(stops, stops[1:]):
        a, b = facts.enclose(x, at) or LINE, facts.enclose(y, at) or LINE
        extremes = [x, y] if max(a.hi, b.hi) < 1 or min(a.lo, b.lo) > 1 else [x, y, ONE]
        gains, surely = [g(z) or LINE for z in extremes], min(a.hi, b.hi) <= 1 <= max(a.lo, b.lo)
        if not surely and len(gains) == 3 and not gains[2].nonzero:
            return None  # more digits may show that 1 is not passed
        rounds = [at.divide(at.subtract(b, a), gain) or LINE for gain in gains]
        passed = rounds if surely else rounds[:2]
        need(all(n.hi > 0 for n in passed), f"the budget does not move from {x} to the cut {y}")
        if any(n.signs != POSITIVE or n.hi == INFINITY for n in rounds):
            return None
        least = min(n.lo for n in rounds).to_integral_value(decimal.ROUND_FLOOR)
        most = max(n.hi for n in rounds).to_integral_value(decimal.ROUND_CEILING)
        total = at.add(total, Interval(least, most))
    return at.add(total, total)


def iterate(facts: Facts, goal: Goal, step: Any) -> None:
    bounds: dict[str, list[tuple[str, Expr]]] = {}  # t: each (R, c) for which t R c is to be shown
    for atom in goal:
        need(atom.op == "<=", "iterate shows only atoms with <=")
        (t, c), relation = (atom.args, "<=") if all(map(is_variable, atom.args[1].names)) else (atom.args[::-1], ">=")
        known = t.op == "name" and re.fullmatch(r"(greedy|orbit)\.end|orbit\.s[0-9]+", t.value)
        if not (known and all(map(is_variable, c.names))):
            raise Invalid(f"iterate cannot show {atom}")
        if t.value == "orbit.s1":
            facts.compare(substitute(atom, {"orbit.s1": name("orbit.start")}))
        else:
            bounds.setdefault(t.value, []).append((relation, c))
    start, cuts = formula("orbit.start^p"), [number(c) for c in step["cuts"]]
    try:
        for t_name, first in ("greedy.end", name("lambda")), ("orbit.end", start):
            if t_name in bounds:
                iterate_end(facts, [first, *cuts], t_name, bounds.pop(t_name))
        if bounds:
            iterate_steps(facts, start, bounds)
    except Undefined:
        raise Invalid("a part of the recurrence is undefined") from None


def within(facts: Facts, t: str, a: Interval, bounds: list[tuple[str, Expr]], at: Arithmetic) -> bool:
    """Whether t, which is in the interval a, certainly meets its bounds. Fails if it certainly does not."""
    shown = True
    for relation, c in bounds:
        signs = at.subtract(a, facts.enclose(c, at) or LINE).signs
        if not signs & RELATIONS[relation]:
            raise Invalid(f"{t} {relation} {c} is false; {t} is in {a}{facts.values(node('=', c, c), at)}")
        shown = shown and signs <= RELATIONS[relation]
    return shown


def turn_bound(facts: Facts, relation: str, c: Expr) -> Expr:
    """A bound on a turn as a numeral, so that intervals can show the turn to be equal to it."""
    if c.op == "number":
        return c
    defined(facts, c)
    value = facts.fraction(c)
    if value is None:
        raise Invalid(f"the bound {c} on a turn is not a fraction")
    return number(math.floor(value) if relation == "<=" else math.ceil(value))


def iterate_end(facts: Facts, stops: list[Expr], t: str, bounds: list[tuple[str, Expr]]) -> None:
    bounds = [(relation, turn_bound(facts, relation, c)) for relation, c in bounds]
    before = None
    for at in levels(Allowance.digits if facts.fixed(formula("u + lambda + r", stops[0])) else UNFIXED_DIGITS):
        skipped = skipped_turns(facts, stops, at)
        if not skipped:
            continue
        most = reduce(at.min, (facts.enclose(c, at) or LINE for relation, c in bounds if relation == "<="), ENDLESS)
        run = last_turn(facts, stops[-1], at.subtract(most, skipped), at)
        if run:
            turns = at.add(skipped, run)
            if within(facts, t, turns, bounds, at):
                return
            # More digits do not narrow what cuts give. The first few precisions may agree by chance.
            is_final = run.lo == run.hi and turns == before and at.digits > LONG
            need(not is_final, f"the evidence shows only that {t} is in {turns}")
            before = turns
    raise Open(f"{t} stays open at {at.digits} digits; --max-digits raises that")


def iterate_steps(facts: Facts, start: Expr, bounds: dict[str, list[tuple[str, Expr]]]) -> None:
    limit(max(Decimal(t[len("orbit.s") :]) for t in bounds), STEPS, "steps")
    endless = "draw" in facts.said(name("orbit.fate"))
    for at in levels(Allowance.digits if facts.fixed(formula("u + lambda + r", start)) else UNFIXED_DIGITS):
        root = facts.exponent(formula("1/p"), at)
        for n, b in enumerate(budgets(facts, start, at), 1):
            need(b.signs != NEGATIVE, f"the recurrence ends on turn {n}, before {next(iter(bounds))}")
            if b.lo < 0 and not endless:
                break
            t = f"orbit.s{(n + 1) // 2}"
            if n % 2 and t in bounds:
                if not within(facts, t, at.power(b._replace(lo=max(b.lo, D0)), root) or LINE, bounds[t], at):
                    break
                del bounds[t]
            if not bounds:
                return
    raise Open(f"{next(iter(bounds))} stays open at {at.digits} digits; --max-digits raises that")


class Record(NamedTuple):
    """A game as its certificate tells it."""

    moves: tuple[tuple[Optional[Expr], Expr, Expr], ...]  # each move, or None for the largest, and its bracket
    outcome: str
    first: Optional[str]  # who starts, in a general game; None in the original one

    def __str__(self) -> str:
        return "the record of the game"


class Account:
    """One side's budget on turn n is what its cap has gained after the turn `since`, less the terms."""

    def __init__(self, since: int = 0) -> None:
        self.since, self.total, self.depth = since, point(0), 0
        self.terms: Counter[Expr] = Counter()  # complete only while the depth is below 24


class Imprecise(Exception):
    pass


class Replay:
    """One pass through a game at one precision. A number has an interval, and often an expression to settle ties."""

    def __init__(self, facts: Facts, at: Arithmetic, level: bool) -> None:
        self.facts, self.at, self.level = facts, at, level  # level: p = q
        self.accounts = [Account(), Account()]  # these lists have Bazza first
        self.incomes, self.exponents = [ONE, name("lambda")], [name("q"), name("p")]

    def side(self, n: int) -> int:
        """The place in those lists of the player who has turn n."""
        return n % 2

    def value(self, e: Expr) -> Interval:
        return self.facts.enclose(e, self.at) or LINE

    def power(self, a: Interval, exponent: Expr) -> Interval:
        return self.at.power(a._replace(lo=max(a.lo, D0)), self.facts.exponent(exponent, self.at)) or LINE

    def gained(self, n: int, since: int) -> tuple[Expr, int]:
        """What the mover's cap on turn n has gained after the turn `since`, as a term and a number of times."""
        return self.incomes[self.side(n)], n - since

    def budget(self, n: int) -> Interval:
        account = self.accounts[self.side(n)]
        term, times = self.gained(n, account.since)
        return self.at.subtract(self.at.multiply(self.value(term), point(times)), account.total)

    def exact_budget(self, n: int) -> Optional[Expr]:
        account = self.accounts[self.side(n)]
        if account.depth >= 24:
            return None
        products = [self.gained(n, account.since), *account.terms.items()]
        return reduce(lambda u, v: node("-", u, v), (node("*", number(times), term) for term, times in products))

    def negative(self, a: Interval, exact: Callable[[], Optional[Expr]]) -> bool:
        if a.lo >= 0 or a.signs == NEGATIVE:
            return a.lo < 0
        e = exact()
        c = self.facts.fraction(e, self.at) if e else None
        if c is None:
            raise Imprecise
        return c < 0

    def stuck(self, n: int) -> bool:
        return self.negative(self.budget(n), lambda: self.exact_budget(n))

    def charge(self, side: int, term: Optional[Expr], a: Interval, times: int = 1) -> None:
        account = self.accounts[side]
        account.total = self.at.add(account.total, a if times == 1 else self.at.multiply(a, point(times)))
        if term:
            account.terms[term] += times

    def given_move(self, n: int, x: Expr) -> tuple[Interval, Optional[Expr]]:
        self.facts.compare(node(">=", x, ZERO))
        terms = [(node("^", x, exponent), self.power(self.value(x), exponent)) for exponent in self.exponents]
        for side, term in enumerate(terms):
            self.charge(side, *term)
        if self.stuck(n):  # the budget now counts x itself
            raise Invalid(f"the move {x} on turn {n} is illegal: it leaves a budget in {self.budget(n)}")
        return self.value(x), x

    def largest_move(self, n: int) -> tuple[Interval, Optional[Expr]]:
        own, other = self.side(n), 1 - self.side(n)
        b, exact, depth = self.budget(n), self.exact_budget(n), self.accounts[own].depth
        c = self.facts.fraction(exact, self.at) if exact and (depth <= 2 or b.signs != POSITIVE) else None
        if c is not None:
            b, exact, depth = self.at.fraction(c), number(c), 0
        elif depth > 2 and b.signs != POSITIVE:  # later budgets hold this one, so algebra would fail on them too
            depth = 24
        self.accounts[own] = Account(since=n)
        if self.level:  # both sides count the same sum, and this move has made it the mover's cap
            self.accounts[other] = Account()
            term, times = self.gained(n, 0)
            self.charge(other, term, self.value(term), times)
        else:
            ratio = node("/", self.exponents[other], self.exponents[own])
            self.charge(other, exact and node("^", exact, ratio), self.power(b, ratio))
            self.accounts[other].depth = max(self.accounts[other].depth, depth + 1)
        root = node("/", ONE, self.exponents[own])
        return self.power(b, root), exact and node("^", exact, root)

    def move(self, n: int, move: Optional[Expr], lo: Expr, hi: Expr) -> None:
        x, exact = self.given_move(n, move) if move else self.largest_move(n)
        below = self.negative(self.at.subtract(x, self.value(lo)), lambda: exact and node("-", exact, lo))
        if below or self.negative(self.at.subtract(self.value(hi), x), lambda: exact and node("-", hi, exact)):
            raise Invalid(f"move {n} is in {x}, which is outside [{lo}, {hi}]")


class GeneralReplay(Replay):
    def __init__(self, facts: Facts, at: Arithmetic, level: bool, first: str) -> None:
        super().__init__(facts, at, level)
        self.first = first

    def side(self, n: int) -> int:
        return int(mover(self.first, n) == "alice")

    def gained(self, n: int, since: int) -> tuple[Expr, int]:
        cap = "lambda*u^game.alpha" if mover(self.first, n) == "alice" else "u^game.beta"
        now = formula(cap, number(n))
        return node("-", now, formula(cap, number(since))) if since else now, 1


def mover(first: str, n: int) -> str:
    return first if n % 2 else OPPONENT[first]


def replay(facts: Facts, goal: Goal, _: None) -> None:
    need(len(goal) == 1 and goal[0].op == "game", "a replay shows nothing but a game")
    moves, outcome, first = goal[0].value
    level = facts.holds(*own_atoms("p = q"))
    critical = first is None and facts.holds(*own_atoms("lambda = L"))

    def stuck(game: Replay, n: int) -> bool:
        # At lambda = L, a side that spent everything can answer any move of a side that had spent everything.
        safe = critical and all(move is None for move, _, _ in moves[max(0, n - 4) : max(0, n - 2)])
        return not safe and game.stuck(n)

    n = 0
    for at in levels(Allowance.digits):
        game = GeneralReplay(facts, at, level, first) if first else Replay(facts, at, level)
        try:
            for n, move in enumerate(moves, 1):
                spend(60)
                need(not stuck(game, n), f"there is no legal move on turn {n}")
                game.move(n, *move)
            n = len(moves) + 1
            if outcome != "undecided" and stuck(game, n) != (outcome != "unfinished"):
                raise Invalid(f"the budget of turn {n} is in {game.budget(n)}, so the outcome is not {outcome}")
            return
        except Imprecise:
            pass
    raise Open(f"turn {n} stays open at {at.digits} digits; --max-digits raises that")


# ---- 8. The steps for the general game -------------------------------------------------------------------------------
# Alice's cap on turn n is lambda*n^game.alpha, and Bazza's is n^game.beta. A step plays through the turns in intervals,
# and shows its conditions as it goes. If one stays open, it starts again with twice the digits.

SHORT_TERMS, SHORT_TURNS = 200, 24  # a condition is short up to this many terms of a worth, and this turn of a room
GROWTH = {"alice": "game.alpha", "bazza": "game.beta"}
HOLDS_OUT, BEATS = {"alice": ">=", "bazza": "<="}, {"alice": ">", "bazza": "<"}  # how lambda must stand to a number


class Figure:
    """A number in a condition: an interval and, while it is short, a way to build its expression on demand."""

    def __init__(self, at: Arithmetic, interval: Interval, write: Optional[Callable[[], Expr]]) -> None:
        self.at, self.interval, self.write = at, interval, write

    def long(self) -> "Figure":
        """The same number without its expression, which would grow with the turns."""
        return Figure(self.at, self.interval, None)

    def joined(self, op: str, other: "Figure", interval: Optional[Interval]) -> "Figure":
        spend(5)
        u, v = self.write, other.write
        return Figure(self.at, interval or LINE, (lambda: node(op, u(), v())) if u and v else None)

    def __add__(self, other: "Figure") -> "Figure":
        return self.joined("+", other, self.at.add(self.interval, other.interval))

    def __sub__(self, other: "Figure") -> "Figure":
        return self.joined("-", other, self.at.subtract(self.interval, other.interval))

    def __mul__(self, other: "Figure") -> "Figure":
        return self.joined("*", other, self.at.multiply(self.interval, other.interval))

    def __truediv__(self, other: "Figure") -> "Figure":
        return self.joined("/", other, self.at.divide(self.interval, other.interval))

    def __pow__(self, other: "Figure") -> "Figure":
        """Only a room can be a negative base, and then the game is over. So the rest of the interval is enough."""
        base = Interval(max(self.interval.lo, D0), max(self.interval.hi, D0))
        return self.joined("^", other, self.at.power(base, other.interval))


class Setup(NamedTuple):
    """What the facts tell of a general game, at any precision."""

    facts: Facts
    first: str
    level: bool  # p = q

    @property
    def is_fixed(self) -> bool:
        return self.facts.fixed(formula("lambda + r + game.alpha + game.beta"))


def compare_growth(facts: Facts) -> None:
    facts.compare(*own_atoms("0 <= game.alpha and 0 <= game.beta"))


def set_up(facts: Facts) -> Setup:
    compare_growth(facts)
    for first in FIRST:
        if facts.holds(*own_atoms(f"game.first = {first}")):
            return Setup(facts, first, facts.holds(*own_atoms("p = q")))
    raise Invalid("the facts do not show who starts")


def concludes(step: str, conclusion: str, goal: Goal) -> None:
    for atom in goal:
        need(atom in read_atoms(conclusion), f"the step {step} concludes {conclusion}, and not {atom}")


class Pass:
    """The numbers of a general game at one precision."""

    def __init__(self, setup: Setup, at: Arithmetic) -> None:
        self.facts, self.first, self.level = setup
        self.at = at
        self.budget, self.zero = self.figure(name("lambda")), self.numeral(0)
        self.growth = {player: self.exponent(text) for player, text in GROWTH.items()}
        # What the other player has just added to their own sum adds this power of itself to the player's.
        self.ratio = {"alice": self.exponent("r"), "bazza": self.exponent("q/p")}

    def figure(self, e: Expr) -> Figure:
        return Figure(self.at, self.facts.enclose(e, self.at) or LINE, lambda: e)

    def exponent(self, text: str) -> Figure:
        return Figure(self.at, self.facts.exponent(formula(text), self.at), lambda: formula(text))

    def numeral(self, n: int) -> Figure:
        return Figure(self.at, point(n), lambda: number(n))

    def bare_cap(self, n: int) -> Figure:
        """The mover's cap on turn n, without Alice's factor lambda."""
        return self.numeral(n) ** self.growth[mover(self.first, n)]

    def with_factor(self, n: int, bare: Figure) -> Figure:
        return self.budget * bare if mover(self.first, n) == "alice" else bare

    def cap(self, n: int) -> Figure:
        return self.with_factor(n, self.bare_cap(n))

    def gain(self, n: int) -> Figure:
        return self.with_factor(n, self.bare_cap(n) - self.bare_cap(n - 2) if n > 2 else self.bare_cap(n))

    def rooms(self) -> Iterator[tuple[int, Figure]]:
        """Each turn of greedy play and its room, which is right provided that no earlier room is negative."""
        y = self.gain(1)
        yield 1, y
        for n in count(2):
            if self.level:
                y = self.cap(n) - self.cap(n - 1)
            else:
                y = self.gain(n) - y ** self.ratio[mover(self.first, n)]
                y = y if n <= SHORT_TURNS else y.long()
            yield n, y

    def require(self, what: str, left: Figure, relation: str, right: Figure) -> None:
        """Show a condition. Raises Invalid if it is false, and Imprecise if more digits may yet show it."""
        spend(10)
        signs, wanted = self.at.subtract(left.interval, right.interval).signs, RELATIONS[relation]
        if signs <= wanted:
            return
        is_false = not signs & wanted
        if left.write and right.write:
            atom = node(relation, left.write(), right.write())
            try:
                return self.facts.compare(atom)
            except Invalid:  # between numbers that are not fixed, that may only mean that comparing cannot tell
                is_false = is_false or self.facts.fixed(atom)
            except Open:
                spend(0)  # running out of work is no answer
        if is_false:
            raise Invalid(f"it is false that {what}, which needs {left.interval} {relation} {right.interval}")
        raise Imprecise(f"the condition that {what}")

    def require_move(self, n: int, y: Figure) -> None:
        self.require(f"{mover(self.first, n).title()} has a move on turn {n}", self.zero, "<=", y)


def show_conditions(setup: Setup, conditions: Callable[[Pass], None], *bounds: Expr) -> None:
    """Make passes until one shows every condition. These depend on the game, and on the bounds."""
    is_fixed = setup.is_fixed and all(map(setup.facts.fixed, bounds))
    for at in levels(Allowance.digits if is_fixed else UNFIXED_DIGITS):
        try:
            return conditions(Pass(setup, at))
        except Imprecise as doubt:
            what = str(doubt)
        except Undefined:
            raise Invalid("a part of a condition is undefined") from None
    need(is_fixed, f"the evidence does not show {what}")
    raise Open(f"{what} stays open at {at.digits} digits; --max-digits raises that")


class Spreader:
    """He has the larger exponent, and she, the striker, the smaller. His moves are numbered k = 1, 2, and so on."""

    def __init__(self, game: Pass, he: str) -> None:
        self.game, self.he, self.she = game, he, OPPONENT[he]
        self.rho = game.ratio[self.she]

    def turn(self, k: int) -> int:
        return 2 * k - 1 if self.game.first == self.he else 2 * k

    def rise(self, i: int, k: int) -> Figure:
        """R(i, k): what his cap gains from his move i to his move k."""
        cap = self.game.bare_cap(self.turn(k))
        return cap - self.game.bare_cap(self.turn(i)) if i else cap

    def even_move(self, i: int, last: int) -> Figure:
        """E: what he adds on each of his moves from i + 1 to the last, if they are to be equal and to fill his cap."""
        return self.rise(i, last) / self.game.numeral(last - i)

    def worths(self, even: range) -> Iterator[Figure]:
        """W(1), W(2) and so on, for the plan whose even moves have these numbers."""
        if self.game.level and not even:
            yield from (self.rise(0, k) for k in count(1))
        total, terms = None, 0  # the sum of the terms that are complete, and their number
        for k in count(1):
            if k in even:
                term = self.game.numeral(k - even[0] + 1) * self.even_move(even[0] - 1, even[-1]) ** self.rho
            else:
                term = self.rise(k - 1, k) ** self.rho
            worth = total + term if total else term
            worth = worth if terms < SHORT_TERMS else worth.long()
            yield worth
            if k not in even[:-1]:
                total, terms = worth, terms + 1

    def even_bounds(self, apart: int) -> Iterator[Figure]:
        """M(1), M(2) and so on: the worths of plans of even moves, where each k has a plan of its own."""
        for k in count(1):
            if 2 <= k <= apart:
                first, rest = self.rise(0, 1), self.even_move(1, k)
                self.game.require(f"the first of {k} moves is no larger than the others", first, "<=", rest)
                yield first**self.rho + self.game.numeral(k - 1) * rest**self.rho
            else:
                yield self.game.numeral(k) * self.even_move(0, k) ** self.rho

    def require(self, player: str, relations: dict[str, str], worth: Figure, n: int) -> None:
        """The player holds out against, or beats, the lambda at which this worth just uses up her cap on turn n."""
        cap = self.game.bare_cap(n)
        critical = worth / cap if self.she == "alice" else (cap / worth) ** self.game.ratio["alice"]
        what = f"{player.title()} {'wins' if relations is BEATS else 'holds out'} at the striker's cap on turn {n}"
        self.game.require(what, self.game.budget, relations[player], critical)


def begin_lemma(facts: Facts, goal: Goal, step: str, player: str, striker: str, last: int) -> Setup:
    """All that the two lemmas share: the roles, and what follows if the player gets as far as the last turn."""
    setup = set_up(facts)
    need(last >= 2, f"the step {step} needs a turn from 2 on")
    facts.compare(*own_atoms("p <= q" if striker == "alice" else "q <= p"))
    if mover(setup.first, last) == player:
        concludes(step, f"{last} <= general.optimal.end", goal)
        facts.compare(*own_atoms(f"general.optimal = {OPPONENT[player]} and general.optimal.end = general.optimal.end"))
    else:
        concludes(step, f"general.optimal = {player} and general.optimal.end <= {last}", goal)
    return setup


def patient(facts: Facts, goal: Goal, step: Any) -> None:
    """Lemma A. She plays 0 until she can win. By the tangent bound, his first k moves cost her at most M(k)."""
    she, he, last = step["striker"], OPPONENT[step["striker"]], step["turn"]
    setup = begin_lemma(facts, goal, "patient", she, she, last)
    if step["spread"] == "greedy" and not setup.level:
        facts.compare(node("<=", ONE, name(GROWTH[he])))

    def conditions(game: Pass) -> None:
        spreader = Spreader(game, he)
        bounds = spreader.worths(range(0)) if step["spread"] == "greedy" else spreader.even_bounds(step["apart"] or 0)
        for n in range(spreader.turn(1), last + 1, 2):
            if n + 1 < last:
                spreader.require(she, HOLDS_OUT, next(bounds), n + 1)
            elif n == last:
                spreader.require(she, BEATS, next(bounds), last - 1)

    show_conditions(setup, conditions)


def plan(facts: Facts, goal: Goal, step: Any) -> None:
    """Lemma B. Whatever she plays, he fills his sum up to that of his plan."""
    he, last = step["spreader"], step["turn"]
    setup = begin_lemma(facts, goal, "plan", he, OPPONENT[he], last)
    even = range(step["even"]["lo"], step["even"]["hi"] + 1) if step["even"] else range(0)

    def conditions(game: Pass) -> None:
        spreader = Spreader(game, he)
        for k, n, worth in zip(count(1), range(spreader.turn(1), last, 2), spreader.worths(even)):
            if k in even[:-1]:  # a greedy move, and the last even one, fill his cap exactly
                i = even[0] - 1
                spent = game.numeral(k - i) * spreader.even_move(i, even[-1])
                game.require(f"the plan keeps within the cap on turn {n}", spent, "<=", spreader.rise(i, k))
            if n >= 2:
                spreader.require(he, HOLDS_OUT, worth, n - 1)
            if n == last - 1:
                spreader.require(he, BEATS, worth, last)

    show_conditions(setup, conditions)


def rooms(facts: Facts, goal: Goal, turns: Any) -> None:
    """The first negative room is the loser's, and its turn is in the bracket."""
    setup, lo, hi = set_up(facts), turns["lo"], turns["hi"]
    loser = mover(setup.first, hi)
    concludes("rooms", f"general.greedy = {OPPONENT[loser]} and {lo} <= general.greedy.end <= {hi}", goal)

    def conditions(game: Pass) -> None:
        may_be_over = False
        try:
            for n, y in game.rooms():
                if n == hi:
                    return game.require(f"{loser.title()} has no move on turn {n}", y, "<", game.zero)
                if n < lo or mover(setup.first, n) != loser:
                    game.require_move(n, y)
                elif y.interval.signs == NEGATIVE:
                    return
                elif (
                    y.interval.lo < 0 and setup.is_fixed and not (y.write and facts.holds(node("<=", ZERO, y.write())))
                ):
                    may_be_over = True
        except Invalid:
            if may_be_over:  # with more digits, the run may stop before the false condition
                raise Imprecise(f"the condition that {loser.title()} has no move by turn {hi}") from None
            raise

    show_conditions(setup, conditions)


def room_bounds(facts: Facts, goal: Goal, _: None) -> None:
    setup = set_up(facts)
    bounds: dict[int, list[tuple[Expr, Expr]]] = {}  # for each turn, its atoms and the bound in each
    for atom in goal:
        need(atom.op == "<=", "room_bounds shows only atoms with <=")
        room, u = reversed(atom.args) if has_quantity(atom.args[1]) else atom.args
        is_room = room.op == "name" and room.value.startswith("general.room")
        need(is_room and not has_quantity(u), f"room_bounds cannot show {atom}")
        turn = Decimal(room.value[len("general.room") :])
        limit(turn, STEPS, "steps")
        bounds.setdefault(int(turn), []).append((atom, u))
    last = max(bounds, default=0)

    def conditions(game: Pass) -> None:
        for n, y in islice(game.rooms(), last):
            for atom, u in bounds.get(n, ()):
                left, right = (game.figure(u), y) if u is atom.args[0] else (y, game.figure(u))
                game.require(str(atom), left, "<=", right)
            if n < last:
                game.require_move(n, y)

    show_conditions(setup, conditions, *(u for atoms in bounds.values() for _, u in atoms))


def trap(facts: Facts, goal: Goal, last: int) -> None:
    """Theorem 8. In a balanced game, one room of Alice's shows that greedy play never ends."""
    setup = set_up(facts)
    need(last >= 2 and mover(setup.first, last) == "alice", "the step trap needs a turn of Alice's, from 2 on")
    concludes("trap", "general.greedy = draw", goal)
    facts.compare(*own_atoms("0 < game.alpha and 0 < game.beta and (game.alpha - 1)/p = (game.beta - 1)/q"))
    kappa = formula("lambda*game.alpha/game.beta^r")
    w = formula("(u/v)^abs(game.alpha - 1)", number(last + 3), number(last - 1))
    alice_strikes = facts.holds(*own_atoms("p < q"))
    band = "L*w <= kappa and kappa*w <= 1" if alice_strikes else "w <= kappa and kappa*w <= L"
    facts.compare(*(substitute(atom, {"kappa": kappa, "w": w}) for atom in own_atoms(band)))

    def conditions(game: Pass) -> None:
        for n, y in islice(game.rooms(), last):
            game.require_move(n, y)
        z, half = y ** game.ratio["bazza"] / game.gain(last + 1), game.figure(formula("0.5"))
        what = f"the room of turn {last} is in the trap"
        if alice_strikes:
            game.require(what, z, "<=", half)
        else:
            game.require(what, half, "<=", z)
            game.require(what, z, "<=", game.numeral(1))

    show_conditions(setup, conditions)


def shift(facts: Facts, goal: Goal, step: Any) -> None:
    """On the way from the anchor c to x, one player is helped: a win of theirs stays a win, and comes no later."""
    compare_growth(facts)
    anchor = step["anchor"]
    need(anchor.op in INEQUALITIES, f"the anchor {anchor} is not an inequality")
    c, variable = anchor.args
    x = variable.value
    need(variable.op == "name" and x in ("lambda", *GROWTH.values()), f"{variable} is not a name that can be shifted")
    helped = "alice" if (anchor.op in ("<", "<=")) == (x != "game.beta") else "bazza"

    def stays(u: Expr) -> bool:
        return not has_quantity(u) and not depends(u, x)

    def carries_over(atom: Expr, subject: str) -> bool:
        wins, loses = own_atoms(f"{subject} = {helped} and {subject} = {OPPONENT[helped]}")
        end = name(f"{subject}.end")
        if atom.op == "<=" and atom.args[0] is end:
            return stays(atom.args[1]) and wins in goal
        if atom.op == "<=" and atom.args[1] is end and stays(atom.args[0]):
            facts.compare(loses, node("=", end, end))  # so the other player wins at the anchor too, and no later
            return True
        return atom is wins or atom is node("is not", *loses.args)

    need(stays(c), f"the anchor {c} depends on {x}, or on a quantity")
    for atom in goal:
        carried = carries_over(atom, "general.optimal") or carries_over(atom, "general.greedy")
        need(carried, f"{atom} does not carry over by {anchor}, which helps {helped.title()}")
    facts.compare(anchor)
    kept = [fact for fact in facts.atoms if fact.op not in COMPOUND and not depends(fact, x)]
    at_anchor = Facts([*kept, node("=", variable, c)])
    at_anchor.compare(*own_atoms("0 < lambda"))
    compare_growth(at_anchor)
    prove(at_anchor, goal, step["by"])


Step = Callable[[Facts, Goal, Any], None]
PROOF_STEPS: dict[str, Step] = {
    step.__name__: step
    for step in (compare, cite, have, cases, split, absurd, combine, monotone, mean_value, iterate, replay)
}
NEW_STEPS: dict[str, Step] = {  # these came with ineko/2
    "substitute": equals_for_equals,
    **{step.__name__: step for step in (instance, whether, patient, plan, rooms, room_bounds, trap, shift)},
}
PROOF_STEPS.update(NEW_STEPS)

# ---- 9. The schema ---------------------------------------------------------------------------------------------------
# A schema is a function that reads a value, a list [schema], a tuple of choices, or an object {key: schema}.
# In an object, "key?" is optional, and the key "*" stands for any keys.


def read_text(value: Any) -> str:
    if not isinstance(value, str) or re.search("[\ud800-\udfff]", value):
        raise Refused(f"expected a string of Unicode text, found {quote(value)}")
    return value


def read(value: Any, schema: Any, path: tuple[object, ...]) -> Any:
    def refuse(complaint: object) -> Refused:
        place = ".".join(str(key)[:40] for key in (path if len(path) < 12 else (*path[:4], "..", *path[-4:])))
        return Refused(f"{place}: {complaint}" if path else complaint)

    spend(3)
    if schema is PROOF:
        [(step, content)] = [(value, None)] if isinstance(value, str) else read_choice(value, refuse)
        if step not in PROOF or (PROOF[step] is None) != isinstance(value, str):
            raise refuse(f"{quote(step)} is not a proof step in this form")
        return Proof(step, None if PROOF[step] is None else read(content, PROOF[step], (*path, step)))
    if isinstance(schema, tuple):
        for choice in schema:
            if value == choice if choice is None or isinstance(choice, str) else isinstance(value, dict):
                return read(value, choice, path) if isinstance(value, dict) else value
        names = ("an object" if isinstance(choice, dict) else quote(choice) for choice in schema)
        raise refuse(f"expected {' or '.join(names)}, found {quote(value)}")
    if callable(schema):
        try:
            return schema(value)
        except Refused as failure:
            raise refuse(failure) from None
    if type(value) is not type(schema):
        raise refuse(f"expected {quote(schema)}, found {quote(value)}")
    limit(len(path) + 1, JSON_NESTING, "levels of brackets")
    if isinstance(schema, list):
        return [read(item, schema[0], (*path, i)) for i, item in enumerate(value)]
    if "*" in schema:
        return {read(key, read_text, path): read(item, schema["*"], (*path, key)) for key, item in value.items()}
    fields = {}
    for key, inner in schema.items():
        bare = key.rstrip("?")
        if bare == key and key not in value:
            raise refuse(f"the key {quote(key)} is missing")
        fields[bare] = None if bare != key and value.get(bare) is None else read(value[bare], inner, (*path, bare))
    for key in value:
        if key not in fields:
            raise refuse(f"unknown key {quote(key)}")
    return fields


def read_choice(value: Any, refuse: Callable[[object], Refused]) -> list[tuple[str, Any]]:
    if not isinstance(value, dict) or len(value) != 1:
        raise refuse("a proof is a string, or an object with one key")
    return list(value.items())


def read_turn(text: Any) -> Decimal:
    if not re.fullmatch("[0-9]+", read_text(text)):
        raise Refused(f"expected a turn in plain digits, found {quote(text)}")
    return read_decimal(text)


def read_constant(text: Any) -> Expr:
    e = read_expression(text)
    if e.names:
        raise Refused(f"{e} may not depend on {min(e.names)}")
    return e


def read_claim(text: Any) -> Statement:
    statement = read_statement(text)
    whole = statement.whole()
    if "alice.budget" in whole.names:
        raise Refused("a claim may not have alice.budget")
    if "mu" in whole.names:
        if any(x.startswith(("phi.", "orbit.")) for x in whole.names) or has_phi(whole):
            raise Refused("a claim with mu may not have phi, phi.roots or a name that starts with orbit.")
    if any(x.startswith("general.") for x in whole.names):
        raise Refused("a claim may not have a name that starts with general.")
    if is_general(statement):
        if has_phi(whole) or any(
            x.startswith(("phi.", "orbit.")) or x in (*ROOTS, "greedy.limit") for x in whole.names
        ):
            raise Refused("a claim on the general game may not have phi, a fixed point, a limit or an orbit")
    return statement


def is_general(statement: Statement) -> bool:
    return not statement.whole().names.isdisjoint(RULES)


def read_fraction(text: Any) -> Expr:
    e = read_expression(text)
    top, *bottom = e.args if e.op == "/" else [e]
    if any(part.op != "number" for part in (top.args[0] if top.op == "neg" else top, *bottom)):
        raise Refused(f"expected a fraction, found {e}")
    return e


def read_range(value: Any) -> Any:
    return read(value, {"from": read_constant, "to": read_constant} if isinstance(value, dict) else read_constant, ())


def read_move(text: Any) -> Optional[Expr]:
    e = None if text == "max" else read_expression(text)
    if e and not e.names <= {"p", "q", "lambda"}:
        raise Refused(f"the move {e} may depend only on p, q and lambda")
    return e


def read_count(text: Any) -> int:
    n = read_decimal(text)
    if not (0 <= n < 2**64 and is_whole(n)):
        raise Refused(f"expected a whole number from 0 to 2^64 - 1, found {quote(text)}")
    return int(n)


def read_step_turn(text: Any) -> int:
    n = read_decimal(text)
    if not (1 <= n <= TURNS and is_whole(n)):
        raise Refused(f"expected a whole number from 1 to {TURNS}, the limit on turns, found {quote(text)}")
    return int(n)


def read_step_turns(value: Any) -> Any:
    turns = read(value, {"lo": read_step_turn, "hi": read_step_turn}, ())
    if turns["lo"] > turns["hi"]:
        raise Refused("lo is more than hi")
    return turns


def read_patient(value: Any) -> Any:
    schema = {"striker": SIDE, "turn": read_step_turn, "spread": ("greedy", "even"), "apart?": read_step_turn}
    step = read(value, schema, ())
    if step["apart"] and step["spread"] != "even":
        raise Refused("apart stands only with an even spread")
    return step


def read_name(text: Any) -> str:
    return read_text(text).strip(" ")  # as round any other token


def by_name(schema: Any) -> Callable[[Any], dict[str, Any]]:
    """The schema of an object whose keys are names. Two spellings of a name are one key."""

    def read_object(value: Any) -> dict[str, Any]:
        return json_object([(read_name(key), item) for key, item in read(value, {"*": schema}, ()).items()])

    return read_object


def values_of(schema: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """The schema of the values of a counterexample or an example, where that of game.first may be a player."""

    def spelled_out(x: str, value: Any) -> Any:
        return str(FIRST[value]) if x.strip(" ") == "game.first" and value in SIDE else value

    def read_values(value: Any) -> Any:
        return schema({x: spelled_out(x, item) for x, item in value.items()} if isinstance(value, dict) else value)

    return read_values


def read_constants(value: Any) -> Any:
    return read(value, {"*": read_constant}, ())


def read_true(value: Any) -> bool:
    if value is not True:
        raise Refused("this is either true or left out")
    return True


def read_anything(value: Any) -> None:
    if not isinstance(value, dict):
        raise Refused(f"expected an object, found {quote(value)}")


SIDE = ("alice", "bazza")
PROOF: dict[str, Any] = {"compare": None, "replay": None, "room_bounds": None}
LEMMAS = [{"that": read_atoms, "by": PROOF}]
PROOF.update(
    cite={"theorem": read_text, "with?": {"*": read_expression}},
    instance={"of": read_statement, "by": PROOF, "with": {"*": read_expression}},
    substitute=read_atom,
    whether={"that": read_atoms, "holds": PROOF, "fails": PROOF},
    have={"lemmas": LEMMAS, "then": PROOF},
    cases={"left": read_expression, "right": read_expression, "less": PROOF, "equal": PROOF, "greater": PROOF},
    split={"term": read_expression, "at": [read_decimal], "parts": [PROOF]},
    absurd=read_atom,
    combine=[{"fact": read_atom, "times": read_expression}],
    monotone={"anchor": read_atom, "inside?": LEMMAS, "derivative": read_expression, "slope": PROOF, "start": PROOF},
    mean_value={"*": read_decimal},
    iterate={"cuts": [read_decimal]},
    patient=read_patient,
    plan={"spreader": SIDE, "turn": read_step_turn, "even?": read_step_turns},
    rooms=read_step_turns,
    trap=read_step_turn,
    shift={"anchor": read_atom, "by": PROOF},
)
BRACKET = {"lo": read_decimal, "hi": read_decimal}
GAME = {"p": read_expression, "q": read_expression, "lambda": read_expression, "mu": read_constant}
OUTCOME = (*OUTCOMES, "undecided")
ENDING = {"outcome": OUTCOME, "ends_at": (None, "undecided", {"lo": read_turn, "hi": read_turn})}
SIGN, LIMIT = ("+", "0", "-", "?"), ("s_minus", "s_plus", "start")
VERDICT = {"verdict": ("proved", "refuted", "undecided"), "counterexample?": values_of(read_constants)}
THRESHOLD = (None, {**BRACKET, "exact": read_constant})
AXES = ("p", "q", "lambda")
BOX = dict.fromkeys(AXES, BRACKET)
TILING = {"undecided_fraction": read_decimal, "boxes": [{**BOX, "outcome": OUTCOME}]}
PLAYER = ("optimal", "greedy", "patient", "zero", "human")
STANDING = {
    "verdict": ("holds", "fails", "undecided"),
    "vacuous?": read_true,
    "example?": values_of(by_name(read_expression)),
    "counterexample?": values_of(by_name(read_expression)),
    "undefined?": read_expression,
}
EDGE = {"at": read_constant, "below": STANDING, "on": STANDING, "above": STANDING}
PIECE = {"box": by_name(BRACKET), **STANDING, "edge?": EDGE}

# For each kind, the schemas of its query and of its claim.
SCHEMAS: dict[str, tuple[Any, Any]] = {
    "point": (
        GAME,
        {
            "optimal": ENDING,
            "greedy": ENDING,
            "fixed_points": ("none", "all", "undecided", {"s_minus": BRACKET, "s_plus": BRACKET}),
            "signs": {"ends": SIGN, "middle": SIGN},
            "p_minus_q?": SIGN,
            "limit?": LIMIT,
        },
    ),
    "orbit": (
        {**GAME, "start": read_expression},
        {**ENDING, "limit?": LIMIT, "limit_bracket?": BRACKET, "steps": [BRACKET]},
    ),
    "claim": ({"statement": read_claim}, VERDICT),
    "audit": (
        {"title": read_text, "claims": [{"name": read_text, "statement": read_claim, "note?": read_text}]},
        {"claims": [{"name": read_text, **VERDICT}]},
    ),
    "boundary": (
        {"solve_for": AXES, **dict.fromkeys(("p?", "q?", "lambda?", "mu"), read_constant)},
        {
            "optimal": ("undecided", {"threshold": THRESHOLD, "regimes": [OUTCOME]}),
            "greedy": (
                "undecided",
                {
                    **dict.fromkeys(("lower", "upper", "second_lower?", "second_upper?"), THRESHOLD),
                    "regimes": [OUTCOME],
                },
            ),
        },
    ),
    "map": (
        {**dict.fromkeys(AXES, read_range), "mu": read_constant},
        {"window": BOX, "optimal": TILING, "greedy": TILING},
    ),
    "game": (
        {**GAME, "moves": [read_move], "alice?": PLAYER, "bazza?": PLAYER, "turns": read_count},
        {
            "played": [read_move],
            "moves": [BRACKET],
            "outcome": ("alice", "bazza", "unfinished", "undecided"),
            "ends_at": ENDING["ends_at"],
        },
    ),
    "region": (
        {"statement": read_claim, "for": [{"variable": read_name, "from": read_constant, "to": read_constant}]},
        {"window": by_name(BRACKET), "undecided_fraction?": read_decimal, "pieces": [PIECE]},
    ),
    "value": (
        {**dict.fromkeys(("expression", "p?", "q?", "lambda?"), read_expression), "mu?": read_constant},
        {"value": BRACKET, "exact?": read_fraction},
    ),
}

GENERAL_GAME = {**GAME, "alpha": read_expression, "beta": read_expression, "first": SIDE}
GENERAL_AXES = (*AXES, "alpha", "beta")
GENERAL_BOX = dict.fromkeys(GENERAL_AXES, BRACKET)
GENERAL_TILING = {**TILING, "boxes": [{**GENERAL_BOX, "outcome": OUTCOME, "by?": read_text}]}
CUT = {**BRACKET, "exact?": read_constant}

# The same for a query that has the key alpha.
GENERAL_SCHEMAS: dict[str, tuple[Any, Any]] = {
    "point": (GENERAL_GAME, {"optimal": ENDING, "greedy": ENDING}),
    "orbit": (GENERAL_GAME, {**ENDING, "rooms": [BRACKET]}),
    "boundary": (
        {"solve_for": ("lambda",), **{key: schema for key, schema in GENERAL_GAME.items() if key != "lambda"}},
        {
            "optimal": ("undecided", {"threshold": CUT, "regimes": [OUTCOME]}),
            "greedy": ("undecided", {"lower": CUT, "upper": CUT, "regimes": [OUTCOME]}),
        },
    ),
    "map": (
        {**dict.fromkeys(GENERAL_AXES, read_range), "mu": read_constant, "first": SIDE},
        {"window": GENERAL_BOX, "optimal": GENERAL_TILING, "greedy": GENERAL_TILING},
    ),
    "game": ({**SCHEMAS["game"][0], **GENERAL_GAME}, SCHEMAS["game"][1]),
}

# ---- 10. What each kind of certificate asserts -----------------------------------------------------------------------

Setting = tuple[tuple[Any, ...], ...]  # bindings (x, value) and (x, lo, hi)


PLAYS = {"optimal": "Optimal play", "greedy": "Greedy against greedy"}
RESULTS = {"alice": "Alice wins", "bazza": "Bazza wins", "draw": "a draw", "undecided": "nothing is asserted"}


class Obligation(NamedTuple):
    words: str  # for the reader
    label: Optional[str] = None  # with no label, the goal is compared
    setting: Setting = ()
    goal: Goal = ()
    hypotheses: Goal = ()
    words_if_refused: str = ""  # for one of many, whose words are those of all together


@lru_cache(maxsize=1024)
def assume(setting: Setting) -> Facts:
    """The facts that a proof starts from. Each binding is shown to be possible."""
    if not setting:
        return Facts(own_atoms("0 < p and 0 < q and 0 < lambda and 0 <= orbit.start"))
    facts, (x, *ends) = assume(setting[:-1]), setting[-1]
    lo, hi = ends[0], ends[-1]
    refuse_giants(ends)
    try:
        defined(facts, *ends)
        if lo is not hi:
            facts.compare(node("<=", lo, hi))
        if x in PARAMETERS:
            facts.compare(node(">=" if x == "orbit.start" else ">", lo, ZERO))
    except Invalid as failure:
        raise Invalid(f"{x} cannot have the value given: {failure}") from None
    if len(ends) == 1:
        return facts.plus(node("=", name(x), lo))
    return facts.plus(node("<=", lo, name(x)), node("<=", name(x), hi))


def refuse_giants(expressions: Iterable[Expr]) -> None:
    at = precision(FIRST_DIGITS)
    for e in (e for whole in expressions if whole.args for e in whole.parts if e.op in ("^", "exp") and not e.names):
        try:
            size = at.abs(assume(()).enclose(e, at) or LINE)
        except Undefined:
            continue
        if size.lo > Decimal(f"1e{DECIMAL_EXPONENT}") or (size.nonzero and size.hi < Decimal(f"1e-{DECIMAL_EXPONENT}")):
            raise Refused(f"{e} is past the limit of {DECIMAL_EXPONENT} for a power of ten")


def well_formed(setting: Setting) -> None:
    bound: set[str] = set()
    for x, *ends in setting:
        if not is_variable(x) or x in bound:
            raise Refused(f"{quote(x)} is not a variable that can be given a value")
        for e in ends:
            if not e.names <= bound:
                raise Refused(f"the value of {x} may not depend on {min(e.names - bound)}")
        bound.add(x)


def opening(words: str, mu: Expr) -> Obligation:
    return Obligation(words, goal=[node(">", mu, ZERO)])


def scaled(e: Expr, mu: Expr, exponent: str) -> Expr:
    if mu is not ONE and has_phi(e):
        raise Refused("phi cannot be used unless mu is 1")
    return e if mu is ONE else formula(f"u/v^({exponent})", e, mu)


class Game:
    """The game of a query, scaled to mu = 1."""

    def __init__(self, query: Any) -> None:
        self.mu, self.budget = query["mu"], query["lambda"]
        self.setting: Setting = (("p", query["p"]), ("q", query["q"]), ("lambda", scaled(self.budget, self.mu, "r")))
        self.words = ", ".join(f"{key} = {query[key]}" for key in GAME)

    def opening(self, title: str) -> Iterator[Obligation]:
        yield opening(f"{title} with {self.words}:", self.mu)

    def move(self, e: Expr) -> Expr:
        return scaled(substitute(e, {"lambda": self.budget}), self.mu, "1/q")

    def bracket(self, bracket: Any) -> tuple[Expr, Expr]:
        return self.move(number(bracket["lo"])), self.move(number(bracket["hi"]))

    def says(self, words: str, label: str, statement: str, *bindings: tuple[str, Expr]) -> Obligation:
        return Obligation(words, label, self.setting + bindings, own_atoms(statement))

    def encloses(self, words: str, label: str, t: str, bracket: Any) -> Obligation:
        ends = zip(BRACKET, self.bracket(bracket))
        return self.says(f"{words} is in {span(bracket)}.", label, f"lo <= {t} <= hi", *ends)

    def ending(self, play: str, claim: Any, labels: tuple[str, str], subject: str, end: str) -> Iterator[Obligation]:
        outcome, turns = claim["outcome"], claim["ends_at"]
        need_pairing(outcome, turns)
        words = f"{play}: {RESULTS[outcome]}."
        yield Obligation(words) if outcome == "undecided" else self.says(words, labels[0], f"{subject} = {outcome}")
        if isinstance(turns, dict):
            ends = ((key, number(turns[key])) for key in BRACKET)
            yield self.says(f"{play}: {last_turn_in_words(outcome, turns)}.", labels[1], f"lo <= {end} <= hi", *ends)


def need_pairing(outcome: str, turns: Any) -> None:
    need((outcome in SIDE) == (turns is not None), f"the outcome {outcome} does not go with this ends_at")


def last_turn_in_words(winner: str, turns: Any) -> str:
    when = f"turn {brief(turns['lo'])}" if turns["lo"] == turns["hi"] else f"some turn in {span(turns)}"
    return f"{OPPONENT[winner].title()} has no move on {when}"


def span(bracket: Any) -> str:
    return f"[{brief(bracket['lo'])}, {brief(bracket['hi'])}]"


def point_kind(query: Any, claim: Any) -> Iterator[Obligation]:
    game = Game(query)
    yield from game.opening("The game")
    for key, play in PLAYS.items():
        yield from game.ending(play, claim[key], (key, f"{key}.end"), key, f"{key}.end")
    roots = claim["fixed_points"]
    if isinstance(roots, dict):
        for key, which in ("s_minus", "least"), ("s_plus", "greatest"):
            yield game.encloses(f"The {which} fixed point, {key},", key, key, roots[key])
    elif roots != "undecided":
        words = "There is no fixed point." if roots == "none" else "Every point is fixed."
        yield game.says(words, "roots", f"phi.roots = {roots}")
    for sign, label, words, statement in (
        (
            claim["signs"]["ends"],
            "ends",
            "At both ends, phi R 2*lambda.",
            "phi(0) R 2*lambda and phi(2^(1/q)) R 2*lambda",
        ),
        (claim["signs"]["middle"], "middle", "At the middle, phi R 2*lambda.", "phi(1) R 2*lambda"),
        (claim["p_minus_q"], "exponents", "p R q.", "p R q"),
    ):
        relation = {"+": ">", "0": "=", "-": "<"}.get(sign)
        if relation:
            yield game.says(words.replace("R", relation), label, statement.replace("R", relation))
    to = claim["limit"]
    if to:
        words = "stay at their start" if to == "start" else f"tend to {to}"
        yield game.says(f"Alice's greedy moves {words}.", "limit", f"greedy.limit = {1 if to == 'start' else to}")


def orbit_kind(query: Any, claim: Any) -> Iterator[Obligation]:
    game = Game(query)
    game.setting += (("orbit.start", game.move(query["start"])),)
    yield from game.opening(f"The recurrence from {query['start']}")
    yield from game.ending("Its fate", claim, ("fate", "end"), "orbit.fate", "orbit.end")
    if claim["limit_bracket"] and not claim["limit"]:
        raise Refused("limit_bracket needs limit")
    if claim["limit"]:
        to = claim["limit"].replace("start", "orbit.start")
        yield game.says(f"Its limit is {to.replace('orbit.', 'its ')}.", "limit", f"orbit.limit = {to}")
        if claim["limit_bracket"]:
            yield game.encloses("Its limit", "limit.bracket", to, claim["limit_bracket"])
    steps = claim["steps"]
    if steps:
        limit(len(steps), STEPS, "steps")
        goal = []
        for k, bracket in enumerate(steps, 1):
            lo, hi = game.bracket(bracket)
            goal += [node("<=", lo, name(f"orbit.s{k}")), node("<=", name(f"orbit.s{k}"), hi)]
        words = f"Each step up to s{len(steps)} is in its bracket, the last in {span(steps[-1])}."
        yield Obligation(words, "steps", game.setting, goal)


CLAIM_TERMS = (
    "In a claim, p, q and lambda are positive and other variables are real. An atom with an undefined part is false.",
    "mu = 1, r = p/q, L = 2^(r - 1) and phi(s) = s^p + (2 - s^q)^r for 0 <= s <= 2^(1/q). e is Euler's number.",
    "s_minus and s_plus are the least and the greatest solution of phi(s) = 2*lambda, if it has one or two.",
)
ROOT_CALL_TERMS = "s_minus(x) and s_plus(x) are s_minus and s_plus for lambda = x."
MU_TERMS = (
    "But a claim that has mu is about any mu > 0. Its fixed points and limit are mu^(1/q) times those of the game "
    "with lambda/mu^r for lambda and 1 for mu."
)
GENERAL_TERMS = (
    "A claim that has game.alpha, game.beta or game.first is about the general game: on turn n, Alice's cap is "
    "lambda*n^game.alpha and Bazza's is mu*n^game.beta, with exponents that are not negative. game.first is 1 if Alice "
    "starts, and 2 if Bazza does. Any of the three that the claim does not have is 1."
)
SCALED_VALUE_TERMS = (
    "r = p/q and L = 2^(r - 1). e is Euler's number. s_minus and s_plus are the least and the greatest solution of "
    "s^p + (2*mu - s^q)^r = 2*lambda with 0 <= s <= (2*mu)^(1/q), if it has one or two."
)


def terms(statements: Sequence[Statement]) -> Iterator[Obligation]:
    wholes = [statement.whole() for statement in statements]
    yield from map(Obligation, CLAIM_TERMS)
    if any(part.op in ROOTS for whole in wholes for part in whole.parts):
        yield Obligation(ROOT_CALL_TERMS)
    if any("mu" in whole.names for whole in wholes):
        yield Obligation(MU_TERMS)
    if any(map(is_general, statements)):
        yield Obligation(GENERAL_TERMS)


def in_scaled_game(t: Expr) -> Expr:
    """One node of a claim with mu, in terms of the game with mu = 1."""
    if t.op in ROOTS:
        return formula("u*mu^(1/q)", node(t.op, formula("u/mu^r", *t.args)))
    if t.op == "name" and t.value in (*ROOTS, "greedy.limit"):
        return formula("u*mu^(1/q)", t)
    return name("alice.budget") if t is name("lambda") else t


def scaled_claim(statement: Statement) -> Statement:
    """A claim with mu, as one about the game with mu = 1. The user's lambda is called alice.budget there."""
    hypotheses, conclusion = statement.rewritten(in_scaled_game)
    scaling = own_atoms("0 < mu and 0 < alice.budget and lambda = alice.budget/mu^r")
    return Statement([*scaling, *hypotheses], conclusion)


def general_claim(statement: Statement) -> Statement:
    """A claim that has one of the rules, as one about the general game."""

    def in_general_game(t: Expr) -> Expr:
        is_of_play = t.op == "name" and t.value in ("optimal", "greedy", "optimal.end", "greedy.end")
        return name(f"general.{t.value}") if is_of_play else t

    hypotheses, conclusion = statement.rewritten(in_general_game)
    written = statement.whole().names
    rules = [
        "0 <= game.alpha" if "game.alpha" in written else "game.alpha = 1",
        "0 <= game.beta" if "game.beta" in written else "game.beta = 1",
        "(game.first = alice or game.first = bazza)" if "game.first" in written else "game.first = alice",
    ]
    return Statement([*own_atoms(" and ".join(rules)), *hypotheses], conclusion)


def meaning(statement: Statement) -> Statement:
    """The statement that a claim stands for."""
    statement = general_claim(statement) if is_general(statement) else statement
    return scaled_claim(statement) if "mu" in statement.whole().names else statement


def spelled(statement: Statement) -> str:
    # With commas, 1 < p, q < 2 would seem to put both between 1 and 2.
    hypotheses, conclusion = (" and ".join(map(str, atoms)) for atoms in statement)
    return f"{hypotheses} => {conclusion}" if hypotheses else conclusion


def scaled_setting(setting: Setting) -> Setting:
    """The bindings of a claim with mu, by the names that its scaled statement has."""
    return tuple(("alice.budget" if x == "lambda" else x, *ends) for x, *ends in setting)


def verdict(title: str, label: str, statement: Statement, claim: Any) -> Obligation:
    (hypotheses, conclusion), values = statement, claim["counterexample"]
    refuse_giants([*hypotheses, *conclusion])
    text = spelled(statement)
    need(
        (claim["verdict"] == "refuted") == (values is not None), "a refutation, and nothing else, has a counterexample"
    )
    has_mu = "mu" in statement.whole().names
    hypotheses, conclusion = meaning(statement)
    if claim["verdict"] == "proved":
        return Obligation(f"{title} is true: {text}", label, (), conclusion, hypotheses)
    if claim["verdict"] == "undecided":
        return Obligation(f"{title} is left undecided: {text}")
    if not is_general(statement) and not values.keys().isdisjoint(RULES):
        raise Refused("only a claim on the general game gives a value to one of its rules")
    setting = tuple(sorted(values.items()))
    place = " at " + ", ".join(f"{x} = {e}" for x, e in setting) if setting else ""
    if has_mu:
        setting = (*scaled_setting(setting), ("lambda", formula("alice.budget/mu^r")))
    return Obligation(f"{title} is false{place}: {text}", label, setting, [*hypotheses, negation(conclusion)])


def claim_kind(query: Any, claim: Any) -> Iterator[Obligation]:
    yield from terms([query["statement"]])
    yield verdict("The claim", "claim", query["statement"], claim)


def audit_kind(query: Any, claim: Any) -> Iterator[Obligation]:
    names = [[entry["name"] for entry in side["claims"]] for side in (query, claim)]
    need(names[0] == names[1], "the verdicts are not for the claims of the query, in their order")
    yield from terms([entry["statement"] for entry in query["claims"]])
    yield Obligation(f"The audit {quote(query['title'])}:")
    for n, (asked, answer) in enumerate(zip(query["claims"], claim["claims"]), 1):
        yield verdict(quote(asked["name"]), f"claim.{n}", asked["statement"], answer)


def boundary_kind(query: Any, claim: Any) -> Iterator[Obligation]:
    x, mu = query["solve_for"], query["mu"]
    given = {key: query[key] for key in AXES if query[key]}
    if set(given) != set(AXES) - {x}:
        raise Refused(f"a query that solves for {x} gives the other two of p, q and lambda")
    yield opening(f"The thresholds in {x} for {', '.join(f'{k} = {e}' for k, e in given.items())}, mu = {mu}:", mu)
    setting, last = tuple((key, e) for key, e in given.items() if key != "lambda"), []
    if x != "lambda":
        yield Obligation("", goal=[node(">", given["lambda"], ZERO)])
        last = [node("=", name("lambda"), scaled(given["lambda"], mu, "r"))]
    for subject, play in PLAYS.items():
        if claim[subject] == "undecided":
            yield Obligation(f"{play}: nothing is asserted.")
            continue
        regimes, cuts = claim[subject]["regimes"], [ZERO]
        unused = {key: threshold for key, threshold in claim[subject].items() if threshold and key != "regimes"}
        need(len(regimes) % 2 and "undecided" not in regimes, "the regimes must be an odd number of results")
        keys = {"bazza": ["lower", "second_lower"], "alice": ["upper", "second_upper"]}
        keys = keys if subject == "greedy" else {"bazza": ["threshold"]}
        for below, above in zip(regimes[::2], regimes[2::2]):
            edges = [winner for winner in keys if (below == winner) != (above == winner)]
            need(edges, "a cut has no threshold")
            for winner in edges:
                need(keys[winner] and keys[winner][0] in unused, f"an edge of {winner.title()}'s wins has no threshold")
                key = keys[winner].pop(0)
                threshold = unused.pop(key)
                lo, exact, hi = number(threshold["lo"]), threshold["exact"], number(threshold["hi"])
                order = node("<" if winner == edges[0] else "=", cuts[-1], exact)
                words = f"{play}: the threshold {exact} is in {span(threshold)}."
                yield Obligation(
                    words, f"{subject}.{key}", setting, [node("<=", lo, exact), node("<=", exact, hi), order]
                )
                cuts += [exact] if winner == edges[0] else []
        need(not unused, "a threshold is left over")
        for k, outcome in enumerate(regimes, 1):
            sides = [(">", k // 2), ("<", k // 2 + 1)] if k % 2 else [("=", k // 2)]
            bounds = [(relation, cuts[i]) for relation, i in sides if 0 < i < len(cuts)]
            where = " and ".join(f"{x} {relation} {c}" for relation, c in bounds) or f"every {x}"
            hypotheses = [node(relation, name(x), c if last else scaled(c, mu, "r")) for relation, c in bounds] + last
            goal = own_atoms(f"{subject} = {outcome}")
            yield Obligation(f"{play}, for {where}: {RESULTS[outcome]}.", f"{subject}.{k}", setting, goal, hypotheses)


def check_tiling(tiles: Sequence[tuple[Any, str]], fraction: Decimal, window: Any, x: str, y: str) -> None:
    """Each tile is a box and its verdict. A set of boxes is determined by the signed count of its corners.

    The arithmetic here is exact. A box has the window's bracket for any variable but x and y.
    """

    def ends(box: Any) -> list[Decimal]:
        return [on_grid(box[axis][end]) for axis in (x, y) for end in BRACKET]

    def on_grid(c: Decimal) -> Decimal:
        if c and not (-300 <= c.adjusted() < 300 and is_whole(c.scaleb(300))):
            raise Refused(f"{brief(c)} is not a multiple of 1e-300 below 1e300")
        return c.normalize()

    fixed, share = set(window) - {x, y}, on_grid(fraction)
    (left, right, bottom, top), boxes = ends(window), [(box, ends(box), found) for box, found in tiles]
    corners = Counter({(left, bottom): -1, (right, top): -1, (left, top): 1, (right, bottom): 1})
    undecided = D0
    for n, (box, (x0, x1, y0, y1), found) in enumerate(boxes, 1):
        spend(20)
        inside = left <= x0 < x1 <= right and bottom <= y0 < y1 <= top and all(box[z] == window[z] for z in fixed)
        need(inside, f"box {n} is empty, or not inside the window")
        for corner, weight in ((x0, y0), 1), ((x1, y1), 1), ((x0, y1), -1), ((x1, y0), -1):
            corners[corner] += weight
        if found == "undecided":
            undecided += (x1 - x0) * (y1 - y0)
    for (at_x, at_y), weight in corners.items():
        if weight:
            raise Invalid(f"the boxes leave a gap or overlap at {x} = {brief(at_x)}, {y} = {brief(at_y)}")
    need(undecided <= share * (right - left) * (top - bottom), f"more than {brief(share)} of the window is undecided")


def map_window(query: Any, window: Any, rules: str = "") -> Iterator[Obligation]:
    """The window holds the query."""
    brackets = ", ".join(f"{axis} in {span(window[axis])}" for axis in window)
    yield opening(f"The map of {brackets}, mu = {query['mu']}{rules}:", query["mu"])
    for axis in window:
        is_range = isinstance(query[axis], dict)
        start, end = (query[axis]["from"], query[axis]["to"]) if is_range else (query[axis], query[axis])
        lo, hi = number(window[axis]["lo"]), number(window[axis]["hi"])
        allowed = node("<" if axis in AXES else "<=", ZERO, lo)
        order = [node("<", start, end)] if is_range else []
        yield Obligation("", goal=[allowed, node("<=", lo, start), node("<=", end, hi), *order])


def map_tilings(query: Any, claim: Any, decided: Callable[[str, Any], Obligation]) -> Iterator[Obligation]:
    """Both tilings cover the window. `decided` gives the obligation of a box, for a way of playing."""
    window = claim["window"]
    ranges = [axis for axis in window if isinstance(query[axis], dict)]
    if len(ranges) != 2:
        raise Refused(f"exactly two of {', '.join(window)} must be ranges")
    for subject, play in PLAYS.items():
        tiling = claim[subject]
        check_tiling([(box, box["outcome"]) for box in tiling["boxes"]], tiling["undecided_fraction"], window, *ranges)
        counts = Counter(box["outcome"] for box in tiling["boxes"])
        yield Obligation(
            f"{play}: {len(tiling['boxes'])} boxes tile the window. Alice wins on {counts['alice']}, Bazza wins on "
            f"{counts['bazza']}, {counts['draw']} are drawn, and the rest cover at most "
            f"{brief(tiling['undecided_fraction'])} of it."
        )
        yield from (decided(subject, box) for box in tiling["boxes"] if box["outcome"] != "undecided")


def range_binding(x: str, bracket: Any) -> tuple[str, Expr, Expr]:
    return x, number(bracket["lo"]), number(bracket["hi"])


def budget_range(bracket: Any, mu: Expr) -> Setting:
    """The bindings which say that the user's lambda is in a bracket."""
    if mu is ONE:
        return (range_binding("lambda", bracket),)
    return range_binding("budget", bracket), ("lambda", scaled(name("budget"), mu, "r"))


def map_kind(query: Any, claim: Any) -> Iterator[Obligation]:
    def decided(subject: str, box: Any) -> Obligation:
        setting = (
            range_binding("p", box["p"]),
            range_binding("q", box["q"]),
            *budget_range(box["lambda"], query["mu"]),
        )
        return Obligation("", f"{subject}.{box['outcome']}", setting, own_atoms(f"{subject} = {box['outcome']}"))

    yield from map_window(query, claim["window"])
    yield from map_tilings(query, claim, decided)


def game_kind(query: Any, claim: Any) -> Iterator[Obligation]:
    played, given, outcome, first = claim["played"], query["moves"], claim["outcome"], query.get("first")
    game = GeneralGame(query) if first else Game(query)
    made, sides = len(played), (first, OPPONENT[first]) if first else SIDE  # in the order of their first turns
    need(len(claim["moves"]) == made <= query["turns"], "each move needs one bracket, and a turn that was asked for")
    for i, move in enumerate(played):
        player = query[sides[i % 2]]
        asked = given[i] if i < len(given) else {"greedy": None, "zero": ZERO}.get(player, move)
        need(move is asked and (player or i < len(given)), f"move {i + 1} is not the one that the query asks for")
    if outcome in sides:
        need(outcome != sides[made % 2], f"{outcome.title()} cannot win on turn {made + 1}")
    ends_at = dict.fromkeys(BRACKET, made + 1) if outcome in sides else None
    need(claim["ends_at"] == ends_at, f"ends_at does not go with {made} moves and the outcome {outcome}")
    if outcome != "undecided" and made < query["turns"]:
        need(len(given) <= made, "the game stops before the opening does")
        need(outcome in sides or query[sides[made % 2]] in (None, "human"), "the game stops for no reason")
    end = f"The game can go on with turn {made + 1}." if outcome == "unfinished" else "Nothing more is asserted."
    if outcome in sides:
        end = f"{sides[made % 2].title()} has no move on turn {made + 1}, so {RESULTS[outcome]}."
    moves = tuple((move and game.move(move), *game.bracket(bracket)) for move, bracket in zip(played, claim["moves"]))
    yield from game.opening("A game")
    words = f"Its moves, {made} in all, are legal and lie in their brackets. {end}"
    yield Obligation(words, "game", game.setting, [node("game", value=Record(moves, outcome, first))])


def value_kind(query: Any, claim: Any) -> Iterator[Obligation]:
    e, mu = query["expression"], query["mu"] or ONE
    refuse_giants([e])
    if any(map(is_general_name, e.names)):
        raise Refused("a value may have no name of the general game")
    given = {x: query[x] for x in GAME if query[x]}
    quantities = {x for x in e.names if not is_variable(x)}
    needed = set(e.names - quantities)
    # s_plus(x) does not depend on lambda, but the quantity s_plus does.
    if any(part.op == "name" and part.value in quantities for part in e.parts):
        needed.update(AXES)
    if any(x.startswith("orbit.") for x in quantities):
        needed.add("orbit.start")
    if not needed <= given.keys():
        raise Refused(f"the expression depends on {min(needed - given.keys())}, which the query does not give")
    if mu is not ONE and any(part.op == "phi" for whole in (e, given.get("lambda", ONE)) for part in whole.parts):
        raise Refused("phi cannot be used unless mu is 1")

    setting, t = tuple(given.items()), e
    if mu is not ONE and quantities:
        t = rewrite(e, in_scaled_game)
        if "lambda" in given:
            setting = (*scaled_setting(setting), ("lambda", formula("alice.budget/mu^r")))
    place = " for " + ", ".join(f"{x} = {value}" for x, value in given.items()) if given else ""
    yield from map(Obligation, CLAIM_TERMS[1:] if mu is ONE else [SCALED_VALUE_TERMS])
    if any(part.op in ROOTS for part in e.parts):
        yield Obligation(ROOT_CALL_TERMS)
    yield opening(f"The value of {e}{place}:", mu)
    if claim["exact"]:
        yield Obligation(f"It is exactly {claim['exact']}.", "exact", setting, [node("=", claim["exact"], t)])
        t = claim["exact"]
    lo, hi = (number(claim["value"][end]) for end in BRACKET)
    yield Obligation(f"It is in {span(claim['value'])}.", "value", setting, [node("<=", lo, t), node("<=", t, hi)])


class Site(NamedTuple):
    """The points of a region that a standing is about: a piece, or a part of one."""

    place: str  # what its own labels end in
    words: str
    setting: Setting  # of the axes, by the claim's own names
    only: Optional[tuple[str, Expr]] = None  # the relation of the axis to a number, in a part of a piece


class Region:
    """The statement of a region, and what the standing of a site asserts of it."""

    def __init__(self, statement: Statement, evidence: dict[str, Proof]) -> None:
        self.evidence, self.has_hypotheses = evidence, bool(statement.hypotheses)
        self.has_mu = "mu" in statement.whole().names
        self.scaled, self.is_general = meaning(statement), is_general(statement)
        self.parts = self.scaled.whole().parts
        self.breach = [*self.scaled.hypotheses, negation(self.scaled.conclusion)]

    def require_variable(self, x: str) -> None:
        is_foreign = (x == "mu" and not self.has_mu) or (x in RULES and not self.is_general)
        if not is_variable(x) or x == "alice.budget" or is_foreign:
            raise Refused(f"{quote(x)} is not a variable of the claim that can be given a value or a range")

    def in_words(self, standing: Any) -> str:
        if standing["verdict"] == "fails":
            return f"false, with {standing['undefined']} undefined" if standing["undefined"] else "false"
        if standing["vacuous"]:
            return "vacuous: nothing meets its hypotheses"
        if standing["example"] is None and self.has_hypotheses:
            return "true, but perhaps vacuous"
        return "true, and its hypotheses can be met" if self.has_hypotheses else "true"

    def obligations(self, standing: Any, site: Site) -> Iterator[Obligation]:
        holds, fails = standing["verdict"] == "holds", standing["verdict"] == "fails"
        allowed = {"vacuous": holds, "example": holds and not standing["vacuous"]}
        for key, is_allowed in {**allowed, "counterexample": fails, "undefined": fails}.items():
            need(is_allowed or standing[key] is None, f"{key} contradicts the rest of piece {site.place}")
        if not holds and not fails:
            return
        words, (hypotheses, conclusion) = f"For {site.words}, the claim is {self.in_words(standing)}.", self.scaled
        setting = scaled_setting(site.setting) if self.has_mu else site.setting
        only = [node(site.only[0], name(setting[0][0]), site.only[1])] if site.only else []

        def obligation(role: str, setting: Setting, goal: Goal, hypotheses: Goal) -> Obligation:
            spend(10 * (len(goal) + len(hypotheses)))  # each piece has lists of its own, which take memory
            own = f"{role}.{site.place}"
            return Obligation("", own if own in self.evidence else role, setting, goal, hypotheses, words)

        if standing["vacuous"]:
            yield obligation("vacuous", setting, own_atoms("0 < 0"), [*only, *hypotheses])
        elif holds:
            yield obligation("holds", setting, conclusion, [*only, *hypotheses])
            if standing["example"] is not None:
                yield obligation("example", *self.at_values(site, standing["example"], hypotheses), only)
        else:
            part = standing["undefined"]
            need(not part or part in self.parts, f"{part} is no part of the statement")
            atoms = [*self.breach, negation([node("=", part, part)])] if part else self.breach
            yield obligation("fails", *self.at_values(site, standing["counterexample"] or {}, atoms), only)

    def at_values(self, site: Site, values: dict[str, Expr], atoms: Goal) -> tuple[Setting, Goal]:
        """The setting and the goal which say that the atoms hold at each point of the site, with these values."""
        bound, written = [], {}
        for x, value in sorted(values.items()):
            self.require_variable(x)
            if all(map(is_variable, value.names)):
                bound.append((x, value))
            else:  # no setting may have a quantity, so this value is written in place of x
                written[x] = value
        for x, value in written.items():
            if x in (*PARAMETERS, *RULES, "mu") or any(x == axis for axis, *_ in site.setting):
                raise Refused(f"the value of {x} may not depend on a quantity")
            if any(y in written for y in value.names):
                raise Refused(f"the value of {x} may not depend on {min(written.keys() & value.names)}")
        setting = (*site.setting, *bound)
        if self.has_mu:
            setting = (*scaled_setting(setting), ("lambda", formula("alice.budget/mu^r")))
        are_defined = [node("=", value, value) for value in written.values()]
        return setting, [*are_defined, *substitute(node("and", *atoms), written).args]


def check_row(sides: Sequence[Any], window: Any, x: str) -> None:
    """The pieces rise from one end of the window to the other, each starting where the last one ends."""
    reached = window["lo"]
    for n, side in enumerate(sides, 1):
        need(side["lo"] == reached, f"the pieces leave a gap or overlap at {x} = {brief(reached)}")
        need(side["lo"] < side["hi"], f"piece {n} has no length")
        reached = side["hi"]
    need(reached == window["hi"], f"the pieces end at {x} = {brief(reached)}, and the window does not")


def check_pieces(claim: Any, axes: Sequence[str]) -> None:
    window, fraction, pieces = claim["window"], claim["undecided_fraction"], claim["pieces"]
    if any(set(box) != set(axes) for box in (window, *(piece["box"] for piece in pieces))):
        raise Refused("a box must have a bracket for each variable of for, and no other")
    if len(axes) == 1 and fraction is None:
        check_row([piece["box"][axes[0]] for piece in pieces], window[axes[0]], axes[0])
    elif len(axes) == len(window) == 2 and fraction is not None and not any(piece["edge"] for piece in pieces):
        check_tiling([(piece["box"], piece["verdict"]) for piece in pieces], fraction, window, *axes)
    else:
        raise Refused("a region is for one variable, or for two with an undecided_fraction and no edge")


def parts_by_edge(piece: Any, whole: Site) -> Iterator[tuple[Any, Site]]:
    """The three parts into which its edge cuts a piece of one variable, each with its standing."""
    edge, at, [(x, lo, hi)] = piece["edge"], piece["edge"]["at"], whole.setting
    yield edge["below"], Site(f"{whole.place}.below", f"{lo} <= {x} < {at}", whole.setting, ("<", at))
    yield edge["on"], Site(f"{whole.place}.on", f"{x} = {at}", ((x, at),))
    yield edge["above"], Site(f"{whole.place}.above", f"{at} < {x} <= {hi}", whole.setting, (">", at))


def row_in_words(region: Region, x: str, pieces: Sequence[Any]) -> Iterator[str]:
    """A sentence for each run of pieces of which the same is asserted. A piece with an edge is a run by itself."""

    def asserted(piece: Any) -> tuple[str, object]:
        return "" if piece["verdict"] == "undecided" else region.in_words(piece), piece["edge"] and piece["box"]

    for (words, has_edge), alike in groupby(pieces, asserted):
        run = list(alike)
        lo, hi = number(run[0]["box"][x]["lo"]), number(run[-1]["box"][x]["hi"])
        if words:
            yield f"For {lo} <= {x} <= {hi}, it is {words}."
        elif not has_edge:
            yield f"For {lo} < {x} < {hi}, nothing is asserted."
        for standing, site in parts_by_edge(run[0], Site("", "", ((x, lo, hi),))) if has_edge else ():
            if site.only in (("<", lo), (">", hi)):
                continue  # the edge is an end of the piece, and this part has no point
            if standing["verdict"] != "undecided":
                yield f"For {site.words}, it is {region.in_words(standing)}."
            elif not words:
                yield f"For {site.words}, nothing more is asserted."


def paving_in_words(region: Region, claim: Any) -> Iterator[str]:
    pieces = claim["pieces"]
    counts = Counter(region.in_words(piece) for piece in pieces if piece["verdict"] != "undecided")
    for words, n in sorted(counts.items()):
        yield f"On {n} of the {len(pieces)} boxes that tile the window, it is {words}."
    yield f"The undecided boxes cover at most {brief(claim['undecided_fraction'])} of the window."


def region_kind(query: Any, claim: Any, evidence: dict[str, Proof]) -> Iterator[Obligation]:
    statement, axes, window = query["statement"], [axis["variable"] for axis in query["for"]], claim["window"]
    refuse_giants([*statement.hypotheses, *statement.conclusion])
    region = Region(statement, evidence)
    for x in axes:
        region.require_variable(x)
        if x in RULES and x not in statement.whole().names:
            raise Refused(f"{x} is an axis, but is not written in the claim")
    check_pieces(claim, axes)
    yield from terms([statement])
    yield Obligation(f"The region of the claim: {spelled(statement)}")
    yield Obligation(
        f"The window is {', '.join(f'{x} in {span(window[x])}' for x in axes)}. At a point of it the claim is true "
        "if it holds for all values of its other variables, and else it is false."
    )
    for axis in query["for"]:
        lo, hi = (number(window[axis["variable"]][end]) for end in BRACKET)
        start, end = axis["from"], axis["to"]
        yield Obligation("", goal=[node("<=", lo, start), node("<", start, end), node("<=", end, hi)])
    for n, piece in enumerate(claim["pieces"], 1):
        box, edge = piece["box"], piece["edge"]
        if piece["verdict"] != "undecided" or edge:
            for x in axes:
                need(x not in (*AXES, "mu") or box[x]["lo"] > 0, f"{x} is not positive throughout piece {n}")
        setting = tuple((x, number(box[x]["lo"]), number(box[x]["hi"])) for x in axes)
        whole = Site(str(n), ", ".join(f"{x} in {span(box[x])}" for x in axes), setting)
        yield from region.obligations(piece, whole)
        if edge:
            [(_, lo, hi)] = setting
            yield Obligation("", goal=[node("<=", lo, edge["at"]), node("<=", edge["at"], hi)])
            for standing, site in parts_by_edge(piece, whole):
                yield from region.obligations(standing, site)
    words = row_in_words(region, axes[0], claim["pieces"]) if len(axes) == 1 else paving_in_words(region, claim)
    yield from map(Obligation, words)


# ---- 11. The same for the general game -------------------------------------------------------------------------------

CAPS = "On turn n, Alice's cap is lambda*n^alpha and Bazza's is mu*n^beta."
VARIABLES = {"p": "p", "q": "q", "alpha": "game.alpha", "beta": "game.beta"}  # by their keys in a query


class GeneralGame(Game):
    """The general game of a query, scaled to mu = 1. That of a boundary has no lambda."""

    def __init__(self, query: Any) -> None:
        if any(has_phi(e) for e in (*query.values(), *query.get("moves", ())) if isinstance(e, Expr)):
            raise Refused("the query of a general game may not have phi")
        self.mu, self.budget, self.first = query["mu"], query.get("lambda"), query["first"]
        self.setting = (*((x, query[key]) for key, x in VARIABLES.items()), ("game.first", number(FIRST[self.first])))
        if self.budget:
            self.setting += (("lambda", scaled(self.budget, self.mu, "r")),)
        self.words = ", ".join(f"{key} = {query[key]}" for key in GENERAL_GAME if key in query)

    def opening(self, title: str) -> Iterator[Obligation]:
        yield from super().opening(title)
        yield Obligation(CAPS, None, self.setting, own_atoms("0 <= game.alpha and 0 <= game.beta"))

    def result(self, subject: str, claim: Any) -> Obligation:
        """The obligation of an ending."""
        outcome, turns = claim["outcome"], claim["ends_at"]
        need_pairing(outcome, turns)
        words = f"{PLAYS[subject]}: {RESULTS[outcome]}."
        if outcome == "undecided":
            return Obligation(words)
        goal = [*own_atoms(f"general.{subject} = {outcome}")]
        if isinstance(turns, dict):
            end = name(f"general.{subject}.end")
            goal += [node("<=", number(turns["lo"]), end), node("<=", end, number(turns["hi"]))]
            words += f" {last_turn_in_words(outcome, turns)}."
        return Obligation(words, subject, self.setting, goal)


def general_point_kind(query: Any, claim: Any) -> Iterator[Obligation]:
    game = GeneralGame(query)
    yield from game.opening("The game")
    for subject in PLAYS:
        yield game.result(subject, claim[subject])


def general_orbit_kind(query: Any, claim: Any) -> Iterator[Obligation]:
    game, brackets = GeneralGame(query), claim["rooms"]
    yield from game.opening("The game")
    yield game.result("greedy", claim)
    limit(len(brackets), STEPS, "steps")
    goal = []
    for n, bracket in enumerate(brackets, 1):
        unit = formula("u^r", game.mu) if mover(game.first, n) == "alice" else game.mu
        lo, hi = (x if game.mu is ONE else node("/", x, unit) for x in map(number, bracket.values()))
        goal += [node("<=", lo, name(f"general.room{n}")), node("<=", name(f"general.room{n}"), hi)]
    if brackets:
        words = f"Each room up to turn {len(brackets)} is in its bracket, the last in {span(brackets[-1])}."
        yield Obligation(words, "rooms", game.setting, goal)


class Cut:
    """A threshold in lambda. With no exact value, nothing is said of the inside of its bracket."""

    def __init__(self, cut: Any) -> None:
        self.exact: Optional[Expr] = cut["exact"]
        self.lo, self.hi, self.span = number(cut["lo"]), number(cut["hi"]), span(cut)
        # Each of these is a relation of lambda to a number.
        self.below = ("<", self.exact) if self.exact else ("<=", self.lo)
        self.above = (">", self.exact) if self.exact else (">=", self.hi)

    def in_order(self, play: str) -> Obligation:
        chain = [self.lo, self.exact, self.hi] if self.exact else [self.lo, self.hi]
        goal = [node("<", ZERO, self.lo), *(node("<=", a, b) for a, b in zip(chain, chain[1:]))]
        return Obligation(f"{play}: the threshold {self.exact} is in {self.span}." if self.exact else "", goal=goal)


def general_regimes(game: GeneralGame, subject: str, claim: Any) -> Iterator[Obligation]:
    play, regimes = PLAYS[subject], claim["regimes"]
    given = [claim[key] for key in claim if key != "regimes"]
    if regimes[::2] == ["bazza", "alice"] and given[0] == given[-1]:
        cuts = [Cut(given[0])]
    else:
        need(regimes[::2] == ["bazza", "draw", "alice"] and len(given) == 2, "the regimes do not go with the cuts")
        cuts = [Cut(cut) for cut in given]
    need(len(regimes) == 2 * len(cuts) + 1, "the regimes do not go with the cuts")
    yield from (cut.in_order(play) for cut in cuts)
    if len(cuts) == 2:
        yield Obligation("", goal=[node("<", cuts[0].above[1], cuts[1].below[1])])
    for k, outcome in enumerate(regimes, 1):
        if outcome == "undecided":
            continue
        before, after = cuts[: k // 2][-1:], cuts[k // 2 :][:1]  # each has one cut, or none
        if k % 2:
            bounds = [cut.above for cut in before] + [cut.below for cut in after]
        elif before[0].exact:
            bounds = [("=", before[0].exact)]
        else:
            raise Invalid("there is an outcome on a cut that has no exact value")
        where = " and ".join(f"lambda {relation} {c}" for relation, c in bounds)
        hypotheses = [node(relation, name("lambda"), scaled(c, game.mu, "r")) for relation, c in bounds]
        goal = own_atoms(f"general.{subject} = {outcome}")
        yield Obligation(f"{play}, for {where}: {RESULTS[outcome]}.", f"{subject}.{k}", game.setting, goal, hypotheses)


def general_boundary_kind(query: Any, claim: Any) -> Iterator[Obligation]:
    game = GeneralGame(query)
    yield from game.opening("The thresholds in lambda of the game")
    for subject, play in PLAYS.items():
        if claim[subject] == "undecided":
            yield Obligation(f"{play}: nothing is asserted.")
        else:
            yield from general_regimes(game, subject, claim[subject])


def general_map_kind(query: Any, claim: Any) -> Iterator[Obligation]:
    mu, first = query["mu"], query["first"]
    ranges = [axis for axis in GENERAL_AXES if isinstance(query[axis], dict)]

    def decided(subject: str, box: Any) -> Obligation:
        setting: Setting = tuple(
            range_binding(x, box[key]) if key in ranges else (x, query[key]) for key, x in VARIABLES.items()
        )
        setting += (("game.first", number(FIRST[first])),)
        if "lambda" in ranges:
            setting += budget_range(box["lambda"], mu)
        else:
            setting += (("lambda", scaled(query["lambda"], mu, "r")),)
        hypotheses: list[Expr] = []
        for key in ("alpha", "beta"):
            if key in ranges:  # names for the sides of the box, so that boxes can share a proof
                setting += tuple((f"{key}_{end}", number(box[key][end])) for end in BRACKET)
                hypotheses += own_atoms(f"{key}_lo <= game.{key} <= {key}_hi")
        label = f"{subject}.{box['outcome']}" if box["by"] is None else box["by"]
        return Obligation("", label, setting, own_atoms(f"general.{subject} = {box['outcome']}"), hypotheses)

    for box in (box for subject in PLAYS for box in claim[subject]["boxes"]):
        if box["outcome"] == "undecided" and box["by"] is not None:
            raise Refused("an undecided box has no proof to name")
    yield from map_window(query, claim["window"], f", first = {first}")
    fixed = ", ".join(f"{axis} = {query[axis]}" for axis in GENERAL_AXES if axis not in ranges)
    yield Obligation(f"{CAPS} The boxes are only about {fixed}.")
    yield from map_tilings(query, claim, decided)


# ---- 12. Checking a certificate --------------------------------------------------------------------------------------


def obligations_of(certificate: Any) -> Iterator[Obligation]:
    kind, query, claim = certificate["kind"], certificate["query"], certificate["claim"]
    if "alpha" in query:
        return GENERAL_KINDS[kind](query, claim)
    # The evidence of a region only decides which of two labels an obligation has.
    return region_kind(query, claim, certificate["evidence"]) if kind == "region" else KINDS[kind](query, claim)


KINDS = {
    "point": point_kind,
    "orbit": orbit_kind,
    "claim": claim_kind,
    "audit": audit_kind,
    "boundary": boundary_kind,
    "map": map_kind,
    "game": game_kind,
    "value": value_kind,
}
GENERAL_KINDS = {
    "point": general_point_kind,
    "orbit": general_orbit_kind,
    "boundary": general_boundary_kind,
    "map": general_map_kind,
    "game": game_kind,
}


def is_new(part: Any) -> bool:
    """Whether a part of a certificate that has been read has something that came with ineko/2."""
    if isinstance(part, Expr):
        return part.is_new
    if isinstance(part, Proof):
        return is_new_step(part) or is_new(part.value)
    if isinstance(part, dict):
        return any(map(is_new, part.values()))
    return isinstance(part, (list, tuple)) and any(map(is_new, part))


def is_new_step(proof: Proof) -> bool:
    step, value = proof
    if step == "cite":
        replaces_new = any(x in PARAMETERS or is_new_name(x) for x in value["with"] or ())
        return replaces_new or value["theorem"] in NEW_ROWS or value["theorem"].startswith("claim.")
    if step == "monotone":
        return value["inside"] is not None
    if step == "mean_value":
        return any(map(is_new_name, value))
    return step in NEW_STEPS


def needs_second_format(certificate: Any) -> bool:
    if certificate["kind"] in ("region", "value") or "alpha" in certificate["query"] or certificate["name"] is not None:
        return True
    claim = certificate["claim"]
    given = (x for entry in claim.get("claims", [claim]) for x in entry.get("counterexample") or ())
    return any(map(is_new_name, given)) or is_new(certificate["query"]) or is_new(certificate["evidence"])


def read_certificate(value: dict[str, Any]) -> Any:
    version = value.get("format")
    if isinstance(version, str) and re.fullmatch("ineko/([3-9]|[1-9][0-9]+)", version):
        raise Refused(f"{quote(version)} is a newer format: this script reads ineko/1 and ineko/2")
    read(version, ("ineko/1", "ineko/2"), ("format",))
    kind = read(value.get("kind"), tuple(SCHEMAS), ("kind",))
    has_alpha = isinstance(value.get("query"), dict) and "alpha" in value["query"]
    query, claim = GENERAL_SCHEMAS[kind] if has_alpha and kind in GENERAL_SCHEMAS else SCHEMAS[kind]
    schema = {"format": read_text, "kind": read_text, "query": query, "claim": claim, "evidence": {"*": PROOF}}
    about = {"name?": read_text, "made_by?": {"arguments": [read_text], "claims_file?": read_text}}  # asserts nothing
    certificate = read(value, {**schema, **about, **({"analysis?": read_anything} if kind == "game" else {})}, ())
    if certificate["made_by"] is not None and certificate["name"] is None:
        raise Refused('this has "made_by", but no "name"')
    if version == "ineko/1" and needs_second_format(certificate):
        raise Refused("this is labelled ineko/1, but has what only ineko/2 can hold")
    return certificate


def verdicts(certificate: Any) -> list[str]:
    """The verdict of each result of a valid certificate. A kind with none is proved, unless a part is undecided."""
    kind, claim = certificate["kind"], certificate["claim"]
    if kind in ("claim", "audit"):
        return [entry["verdict"] for entry in claim.get("claims", [claim])]
    if kind == "region":
        return ["proved" if any(piece["verdict"] != "undecided" for piece in claim["pieces"]) else "undecided"]
    if kind == "point":
        parts = [*claim["optimal"].values(), *claim["greedy"].values()]
        if "alpha" not in certificate["query"]:
            parts += [claim["fixed_points"], *claim["signs"].values(), claim["p_minus_q"]]
    else:
        parts = list(claim.values())  # a map's undecided boxes lie deeper, and count as decided
    return ["undecided" if "undecided" in parts or "?" in parts else "proved"]


def is_absurd(proof: Proof) -> bool:
    """Whether each branch ends in the step `absurd`, so that the proof shows that nothing meets its facts."""
    step, value = proof
    if step == "have":
        return is_absurd(value["then"])
    if step == "cases":
        return all(is_absurd(value[case]) for case in ("less", "equal", "greater"))
    if step == "whether":
        return is_absurd(value["holds"]) and is_absurd(value["fails"])
    if step == "split":
        return all(map(is_absurd, value["parts"]))
    return step == "absurd"


def vacuous(certificate: Any) -> list[str]:
    """The proved claims of a valid certificate whose hypotheses nothing meets, as far as their proofs show it."""
    claim, evidence = certificate["claim"], certificate["evidence"]
    entries = [("claim", "The claim", claim)] if certificate["kind"] == "claim" else []
    if certificate["kind"] == "audit":
        entries = [(f"claim.{n}", quote(entry["name"]), entry) for n, entry in enumerate(claim["claims"], 1)]
    return [title for label, title, entry in entries if entry["verdict"] == "proved" and is_absurd(evidence[label])]


def check(certificate: Any) -> list[str]:
    """Check a certificate that has been read, and say in words what it asserts."""
    evidence = certificate["evidence"]
    obligations = list(obligations_of(certificate))
    for obligation in obligations:
        well_formed(obligation.setting)
    still_open = None
    EARLIER_CLAIMS.clear()
    for words, label, setting, goal, hypotheses, words_if_refused in obligations:
        try:
            need(label is None or label in evidence, "there is no evidence")
            prove(assume(setting).plus(*hypotheses), goal, Proof("compare", None) if label is None else evidence[label])
        except (Invalid, Open) as failure:
            if label is not None:
                place = ", ".join(f"{x} in [{ends[0]}, {ends[-1]}]" for x, *ends in setting if len(ends) == 2)
                asserted = (
                    words or words_if_refused or " and ".join(map(str, goal)) + (f" for {place}." if place else ".")
                )
                failure.args = (f"the obligation {quote(label)} fails", f"Asserted: {asserted}", f"But {failure}.")
            if type(failure) is not Open:
                raise
            still_open = still_open or failure
        # A claim that stays open may be cited too, since the certificate as a whole then stays open.
        if label and label.startswith("claim.") and not setting:
            EARLIER_CLAIMS[label] = Statement(hypotheses, goal)
    if still_open:
        raise still_open
    return [obligation.words for obligation in obligations if obligation.words]


# ---- 13. Files -------------------------------------------------------------------------------------------------------


def json_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    limit(len(pairs), KEYS, "keys in an object")
    found = dict(pairs)
    if len(found) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        raise Refused(f"the key {quote(next(a for a, b in zip(keys, keys[1:]) if a == b))} is repeated")
    return found


def not_json(word: str) -> None:
    raise Refused(f"{word} is not JSON")


def objects(file: TextIO) -> Iterator[tuple[int, int, dict[str, Any]]]:
    """The line, the length and the value of each JSON object in a file, holding about one at a time in memory."""
    decoder = json.JSONDecoder(object_pairs_hook=json_object, parse_int=Decimal, parse_constant=not_json)
    blank, text, start, line = re.compile("[ \t\r\n]*"), "", 0, 1
    while True:
        skipped = blank.match(text, start)
        assert skipped
        line, start = line + skipped[0].count("\n"), skipped.end()
        if text[start : start + 1] not in ("", "{"):
            raise Refused(f"line {line}: a certificate is a JSON object, and starts with {{")
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:  # perhaps only because the rest is not read yet
            limit(len(text) - start, CERTIFICATE_BYTES, "bytes in a certificate")
            more = file.read(min(max(1 << 16, 7 * (len(text) - start)), CERTIFICATE_BYTES + 1 - (len(text) - start)))
            if not more and start == len(text):
                return
            if not more:
                line += text.count("\n", start, error.pos)
                raise Refused(f"line {line}: this is not JSON ({error.msg})") from None
            text, start = text[start:] + more, 0
            limit(sum(map(text.count, "[{,:")), JSON_VALUES, "JSON values in a certificate")
            continue
        except RecursionError:
            raise Refused(f"line {line}: past the limit of {JSON_NESTING} levels of brackets") from None
        except Refused as failure:
            raise Refused(f"line {line}: {failure}") from None
        limit(len(text[start:end].encode()), CERTIFICATE_BYTES, "bytes in a certificate")
        yield line, end - start, value
        line, start = line + text.count("\n", start, end), end


def harmless(text: str) -> str:
    """Text with each character that a terminal might obey written as an escape."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


class Run:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.bad_rows, self.vacuous = options, 0, 0
        self.counts = {Refused: 0, Invalid: 0, Open: 0, Failure: 0}  # in the order in which statuses apply
        self.tally = dict.fromkeys(("proved", "refuted", "undecided", "not covered"), 0)

    def report(self, place: str, kind: type[Failure], headline: str, lines: Sequence[str] = ()) -> None:
        self.counts[Open if kind is OutOfWork else kind] += 1
        if kind is not Failure or not self.options.quiet:
            first = f"{place}: {kind.word}{': ' if headline else ''}{headline}"
            print("\n  ".join(map(harmless, [first, *lines])), file=sys.stderr if kind is Refused else sys.stdout)

    def reject(self, place: str, failure: Failure, results: int = 1) -> None:
        self.tally["not covered"] += results
        self.report(place, type(failure), str(failure.args[0]), failure.args[1:])

    def certificate(self, place: str, length: int, value: dict[str, Any]) -> None:
        if value.keys() == {"row", "error"} and isinstance(value["error"], str):
            self.bad_rows += 1
            return
        # A comparison may need four times as many digits as the longest numeral has.
        Allowance.work, Allowance.digits = self.options.max_work * 1e6, max(self.options.max_digits, 4 * length)
        results = 1
        try:
            certificate = read_certificate(value)
            if certificate["kind"] == "audit":
                results = len(certificate["query"]["claims"])
            words = check(certificate)
        except Failure as failure:
            self.reject(place, failure, results)
        except (RecursionError, MemoryError):
            self.reject(place, Refused("too deep or too large to check"), results)
        except Exception as error:
            self.reject(place, Refused(f"a fault in this script left it without a verdict: {error!r:.200}"), results)
        else:
            for found in verdicts(certificate):
                self.tally[found] += 1
            for title in vacuous(certificate):
                words.append(f"{title} is vacuous: nothing meets its hypotheses.")
                self.vacuous += 1
            if certificate["name"] is not None:
                words.insert(0, f"The author calls it {quote(certificate['name'])}.")
            self.report(place, Failure, "", words)

    def file(self, path: str) -> None:
        try:
            with open(0 if path == "-" else path, encoding="utf-8-sig", newline="", closefd=path != "-") as file:
                line = 0
                for line, length, value in objects(file):
                    self.certificate(f"{path}:{line}", length, value)
            if not line:
                raise Refused("there is no certificate in this file")
        except BrokenPipeError:
            raise
        except UnicodeError:
            self.reject(path, Refused("this is not UTF-8 text"))
        except (OSError, Refused, MemoryError) as error:
            self.reject(path, Refused(getattr(error, "strerror", None) or str(error) or "too large to read"))

    def everything(self) -> int:
        decimal.setcontext(EXACT)  # so that a stray operator could not round unnoticed
        for path in self.options.files:
            self.file(path)
        if sum(self.counts.values()) != 1 or self.bad_rows:
            counts = [f"{n} {kind.word.lower()}" for kind, n in reversed(self.counts.items()) if n or kind is Failure]
            skipped = f"; bad rows skipped: {self.bad_rows}" if self.bad_rows else ""
            print(f"Certificates: {', '.join(counts)}{skipped}.")
        aside = f" Vacuous: {self.vacuous} of those proved." if self.vacuous else ""
        print(f"In all: {', '.join(f'{n} {word}' for word, n in self.tally.items())}.{aside}")
        sys.stdout.flush()
        return next((kind.status for kind, n in self.counts.items() if n), 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="certificates, as JSON or JSON lines; - is standard input"
    )
    parser.add_argument("-q", "--quiet", action="store_true", help="print only failures and the totals")
    work = "the work allowed for one certificate, in units of at most about a second (default %(default)s)"
    parser.add_argument("--max-work", type=int, default=int(Allowance.work / 1e6), metavar="N", help=work)
    digits = "the precision at which a comparison is given up (default %(default)s, or more for a long certificate)"
    parser.add_argument("--max-digits", type=int, default=Allowance.digits, metavar="N", help=digits)
    options = parser.parse_args()
    if not (0 < options.max_work < 10**12 and 0 < options.max_digits < 10**8):
        parser.error("--max-work must be from 1 to 10^12, and --max-digits from 1 to 10^8")
    status = [2]  # unless the run gets to its end

    def run() -> None:
        try:
            status[0] = Run(options).everything()
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except Exception as error:
            cannot_run(ascii(error))

    getattr(sys.stdout, "reconfigure")(errors="backslashreplace")  # noqa: B009
    # Proofs and expressions are read by recursion, which needs a deeper stack than the main thread has.
    sys.setrecursionlimit(30_000)
    threading.stack_size(200 << 20)
    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        thread.join()
    except KeyboardInterrupt:
        os._exit(130)
    return status[0]


if __name__ == "__main__":
    sys.exit(main())
