"""The plain values that results are made of."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal, TypeAlias

from . import _native
from ._arguments import Number, rational

# Written as unions, since stubtest takes one Literal of several values for a mismatch.
Outcome: TypeAlias = Literal["alice"] | Literal["bazza"] | Literal["draw"] | Literal["undecided"]
Verdict: TypeAlias = Literal["proved"] | Literal["refuted"] | Literal["undecided"]


def shortened(text: str, most: int = 32) -> str:
    """Without its middle, if it is long."""
    return text if len(text) <= most else f"{text[: most - 9]}…{text[-8:]}"


@dataclass(frozen=True, repr=False, slots=True)
class Bracket:
    """The closed interval from `lo` to `hi`, which holds the true value.

    >>> root = ineko.evaluate("sqrt(2)", digits=5).value
    >>> root.lo, root.hi
    (Decimal('1.4142'), Decimal('1.4143'))
    """

    lo: Decimal
    hi: Decimal

    def __contains__(self, value: Number) -> bool:
        """Whether it lies between the ends. A float means the decimal that it prints as."""
        exact = value if isinstance(value, int | Fraction) else rational("what is sought in a bracket", value)
        return self.lo <= exact <= self.hi

    def __float__(self) -> float:
        """Its middle, for plotting. That is no bound."""
        return float(self.lo) / 2 + float(self.hi) / 2

    def __repr__(self) -> str:
        return f"Bracket({shortened(str(self.lo))}, {shortened(str(self.hi))})"


@dataclass(frozen=True, repr=False, slots=True)
class Turns:
    """The turn on which the loser has no move is one of `lo`, …, `hi`. Mostly they are equal."""

    lo: int
    hi: int

    @property
    def exact(self) -> int | None:
        """The turn, unless it is only bracketed."""
        return self.lo if self.lo == self.hi else None

    def __str__(self) -> str:
        return "..".join(turn_text(end) for end in dict.fromkeys([self.lo, self.hi]))

    def __repr__(self) -> str:
        return f"Turns({turn_text(self.lo)}, {turn_text(self.hi)})"


def turn_text(turn: int) -> str:
    """Short, however long the turn is. Python refuses to print a long int."""
    digits = _native.numeral(turn)
    if len(digits) <= 20:
        return digits
    fraction = digits[1:].rstrip("0") or "0"
    return f"{digits[0]}.{fraction[:8]}{'…' if fraction[8:] else ''}e{len(digits) - 1}"


@dataclass(frozen=True, slots=True)
class Ending:
    """How one way of playing turns out. `ends_at` is None without a winner, or if no bound on the turn is certified."""

    outcome: Outcome = "undecided"
    ends_at: Turns | None = None

    def __str__(self) -> str:
        return f"{self.outcome} on turn {self.ends_at}" if self.ends_at else self.outcome


@dataclass(frozen=True, slots=True)
class Threshold:
    """A value at which the outcome changes.

    `exact` is its closed form. A general game may have none. Then the outcomes below and above hold up to the ends
    of `bracket`, and nothing is said of its inside.
    """

    exact: str | None
    bracket: Bracket


@dataclass(frozen=True, slots=True)
class Regimes:
    """One way of playing, along a parameter. `outcomes` has those below the first cut, at it, above it, and so on."""

    cuts: tuple[Threshold, ...]
    outcomes: tuple[Outcome, ...]


@dataclass(frozen=True, slots=True)
class BoundaryRow:
    """The parameter that is solved for is None. So is a way of playing that is undecided."""

    p: str | None
    q: str | None
    lam: str | None
    optimal: Regimes | None
    greedy: Regimes | None


@dataclass(frozen=True, slots=True)
class MapBox:
    """A closed box of games, which all have this outcome.

    Of general games it speaks only at the exact value of a fixed parameter, and not in the rest of its bracket.
    """

    p: Bracket
    q: Bracket
    lam: Bracket
    alpha: Bracket
    beta: Bracket
    outcome: Outcome


@dataclass(frozen=True, repr=False, slots=True)
class MapPanel:
    """Boxes that tile the window. The undecided ones take at most `undecided_fraction` of its area."""

    undecided_fraction: Decimal = Decimal(1)
    boxes: tuple[MapBox, ...] = ()

    def __repr__(self) -> str:
        return f"<MapPanel: {len(self.boxes)} boxes, at most {self.undecided_fraction} undecided>"


@dataclass(frozen=True, slots=True)
class AuditedClaim:
    """One claim of a file, as in `ProveResult`. `uses` names the earlier claims that its proof cites."""

    name: str
    statement: str
    verdict: Verdict
    counterexample: dict[str, str] | None
    caveats: tuple[str, ...]
    uses: tuple[str, ...]


@dataclass(frozen=True)
class Finding:
    """What is certified of a claim at some points.

    `kind` tells whether the hypotheses can be met where it holds, and whether the part `undefined` is so where it
    fails. There `counterexample` has exact values of other variables, and it fails for all values of the rest.
    """

    verdict: Literal["holds", "fails", "undecided"]
    kind: Literal["holds", "vacuous", "perhaps vacuous", "fails", "undefined", "undecided"]
    counterexample: dict[str, str]
    undefined: str | None


@dataclass(frozen=True, slots=True)
class Edge:
    """A number in closed form that cuts a piece, and what is certified of each part. None stands for no part."""

    at: str
    below: Finding | None
    on: Finding
    above: Finding | None


@dataclass(frozen=True, repr=False)
class Piece(Finding):
    """A closed box, with one side for each variable, and what is certified at every point of it."""

    sides: tuple[Bracket, ...]
    edge: Edge | None

    def __repr__(self) -> str:
        edge = f", with an edge at {shortened(self.edge.at)}" if self.edge else ""
        return f"<Piece: {self.kind} on {' × '.join(map(repr, self.sides))}{edge}>"


@dataclass(frozen=True, slots=True)
class Move:
    """One legal move: its exact value or "max", and a bracket of it."""

    exact: str
    bracket: Bracket
