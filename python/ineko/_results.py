"""The result of each command that answers one query. The defaults of the fields say nothing."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from ._result import Pictured, Reply, counted, tally
from ._values import (
    AuditedClaim,
    BoundaryRow,
    Bracket,
    Ending,
    MapPanel,
    Move,
    Outcome,
    Piece,
    Regimes,
    Turns,
    Verdict,
    shortened,
)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CertifyResult(Reply):
    """Both ways of playing, and the solutions of φ(s) = 2λ.

    `s_minus` and `s_plus` are None without roots. `fixed_points` is None in a general game, which has no φ.
    """

    optimal: Ending = Ending()
    greedy: Ending = Ending()
    fixed_points: Literal["two", "double", "none", "all", "undecided"] | None = "undecided"
    s_minus: Bracket | None = None
    s_plus: Bracket | None = None

    def _gist(self) -> str:
        return f"optimal {self.optimal}, greedy {self.greedy}"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OrbitResult(Reply):
    """How the recurrence ends, its limit if one is certified, and its first `steps`. A general game has `rooms`."""

    fate: Ending = Ending()
    limit: Bracket | None = None
    steps: tuple[Bracket, ...] = ()
    rooms: tuple[Bracket, ...] = ()

    def _gist(self) -> str:
        return f"{self.fate}, {counted(len(self.rooms), 'room') if self.rooms else counted(len(self.steps), 'step')}"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BoundaryResult(Reply):
    """One row, or one for each value of a range. With one row, `optimal` and `greedy` are that row's."""

    rows: tuple[BoundaryRow, ...] = ()

    @property
    def optimal(self) -> Regimes | None:
        return self._row().optimal if self.rows else None

    @property
    def greedy(self) -> Regimes | None:
        return self._row().greedy if self.rows else None

    def _row(self) -> BoundaryRow:
        if len(self.rows) > 1:
            raise AttributeError("a table has several rows: take one of its `rows`")
        return self.rows[0]

    def _gist(self) -> str:
        if len(self.rows) != 1:
            return counted(len(self.rows), "row")
        optimal, greedy = (counted(len(it.cuts), "cut") if it else "undecided" for it in (self.optimal, self.greedy))
        return f"optimal {optimal}, greedy {greedy}"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class MapResult(Pictured):
    """The window, tiled once for each way of playing."""

    optimal: MapPanel = MapPanel()
    greedy: MapPanel = MapPanel()

    def _gist(self) -> str:
        return f"{len(self.optimal.boxes)} and {len(self.greedy.boxes)} boxes"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ProveResult(Reply):
    """The claim as it was read, its verdict, and the exact value of each variable at a counterexample.

    `caveats` has what must be known to read the verdict rightly, such as that the claim is vacuous.
    """

    statement: str | None = None
    verdict: Verdict = "undecided"
    counterexample: dict[str, str] | None = None
    caveats: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        """Whether the claim is proved. One that is not may be true all the same."""
        return self.verdict == "proved"

    def _gist(self) -> str:
        return self.verdict


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class AuditResult(Reply):
    """The file's title, and its claims in order."""

    title: str = ""
    claims: tuple[AuditedClaim, ...] = ()

    def __bool__(self) -> bool:
        """Whether every claim is proved."""
        return self.status == "decided"

    def _gist(self) -> str:
        return tally(claim.verdict for claim in self.claims)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SolveResult(Pictured):
    """Closed pieces that tile the window, in rising order for one variable.

    With two variables, the undecided pieces take at most `undecided_fraction` of the area.
    """

    statement: str | None = None
    variables: tuple[str, ...] = ()
    pieces: tuple[Piece, ...] = ()
    undecided_fraction: Decimal | None = None

    def _repr_html_(self) -> str:
        # A number line only numbers its edges. The report has it too, and their values.
        return Reply._repr_html_(self) if len(self.variables) == 1 else super()._repr_html_()

    def _gist(self) -> str:
        return f"{counted(len(self.pieces), 'piece')} ({tally(piece.kind for piece in self.pieces)})"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class EvaluateResult(Reply):
    """A bracket of the value, and the fraction that it equals if one is found."""

    value: Bracket | None = None
    exact: str | None = None

    def _gist(self) -> str:
        return shortened(self.exact) if self.exact else str(self.value or "undecided")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PlayResult(Reply):
    """The moves from turn 1, and who has won after them.

    `first_mistake` is the first turn whose move made the result of best play worse for its mover, as far as the
    positions are judged. No checker vouches for that field.
    """

    outcome: Outcome | Literal["unfinished"] = "undecided"
    ends_at: Turns | None = None
    moves: tuple[Move, ...] = ()
    first_mistake: int | None = None

    def _gist(self) -> str:
        return f"{self.outcome} after {counted(len(self.moves), 'move')}"
