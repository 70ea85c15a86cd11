"""The commands on games. Their keywords are the flags of the command line, with `lam` for λ."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from . import _native
from ._arguments import Number, Span, game, joined, number, optional, optional_span, rules, span
from ._results import BoundaryResult, CertifyResult, MapResult, OrbitResult, PlayResult
from ._watcher import Watcher

Side: TypeAlias = Literal["alice"] | Literal["bazza"]
Player: TypeAlias = Literal["optimal"] | Literal["greedy"] | Literal["patient"] | Literal["zero"]


def certify(
    p: Number,
    q: Number,
    lam: Number,
    *,
    mu: Number = 1,
    alpha: Number = 1,
    beta: Number = 1,
    first: Side = "alice",
    digits: int = 12,
    max_turns: int = 100_000,
    max_bits: int | None = None,
    jobs: int | None = None,
    progress: bool | None = None,
) -> CertifyResult:
    """Who wins one game, on which turn, and where the fixed points lie. A str for `lam` may use p, q, r and L.

    >>> answer = ineko.certify(3, 2, "1.2", digits=20)
    >>> answer.optimal.outcome, answer.optimal.ends_at.lo
    ('bazza', 13)
    >>> answer.s_minus.lo
    Decimal('0.532306968919591824')
    >>> ineko.certify(1, 2, "1/sqrt(2)").greedy.outcome
    'draw'
    """
    given = game(p, q, lam) | rules(mu, alpha, beta, first)
    given.update(digits=digits, max_turns=max_turns, max_bits=max_bits, jobs=jobs)
    with Watcher(progress) as watcher:
        return _native.certify(given, watcher)


def orbit(
    p: Number,
    q: Number,
    lam: Number,
    *,
    start: Number = None,
    steps: int = 20,
    mu: Number = 1,
    alpha: Number = 1,
    beta: Number = 1,
    first: Side = "alice",
    digits: int = 12,
    max_turns: int = 100_000,
    max_bits: int | None = None,
    jobs: int | None = None,
    progress: bool | None = None,
) -> OrbitResult:
    """The greedy recurrence step by step, and its fate. By default it starts from Alice's greedy move.

    >>> orbit = ineko.orbit(1, 2, 0.9, steps=2, digits=4)
    >>> orbit.fate.outcome, orbit.steps
    ('draw', (Bracket(0.9, 0.9), Bracket(0.7091, 0.7092)))
    """
    given = game(p, q, lam) | rules(mu, alpha, beta, first)
    given.update(start=optional("start", start), steps=steps)
    given.update(digits=digits, max_turns=max_turns, max_bits=max_bits, jobs=jobs)
    with Watcher(progress) as watcher:
        return _native.orbit(given, watcher)


def boundary(
    p: Span,
    q: Span,
    lam: Span = None,
    *,
    step: Number = None,
    mu: Number = 1,
    alpha: Number = 1,
    beta: Number = 1,
    first: Side = "alice",
    digits: int = 12,
    max_turns: int = 100_000,
    max_bits: int | None = None,
    jobs: int | None = None,
    progress: bool | None = None,
) -> BoundaryResult:
    """The thresholds at which the outcome changes, in the one parameter that is None. A pair (A, B) gives a table.

    >>> optimal = ineko.boundary(4, 2).optimal
    >>> optimal.cuts[0].exact, optimal.outcomes
    ('2', ('bazza', 'draw', 'alice'))
    >>> [row.p for row in ineko.boundary((2, 3), 2, step=0.5).rows]
    ['2', '2.5', '3']
    """
    given = rules(mu, alpha, beta, first)
    given.update(p="_" if p is None else span("p", p), q="_" if q is None else span("q", q))
    given.update(lam=optional_span("lam", lam), step=optional("step", step))
    given.update(digits=digits, max_turns=max_turns, max_bits=max_bits, jobs=jobs)
    with Watcher(progress) as watcher:
        return _native.boundary(given, watcher)


def map(
    p: Span = None,
    q: Span = None,
    lam: Span = None,
    *,
    r: Span = None,
    depth: int | None = None,
    mu: Number = 1,
    alpha: Span = 1,
    beta: Span = 1,
    first: Side = "alice",
    max_bits: int | None = None,
    jobs: int | None = None,
    progress: bool | None = None,
) -> MapResult:
    """The phase diagram over the two parameters that are pairs (A, B), as certified boxes.

    What is left out is chosen to show the thresholds. `depth` is 10 by default, or 8 for general games.
    `r` is the ratio p/q, in place of `p` and `q`.

    >>> diagram = ineko.map(p=(3, 4), q=2, lam=(1.1, 1.3), depth=3)
    >>> {box.outcome for box in diagram.optimal.boxes}
    {'bazza'}
    """
    given: dict[str, object] = {"mu": number("mu", mu), "first": first, "r": optional_span("r", r)}
    given.update(p=optional_span("p", p), q=optional_span("q", q), lam=optional_span("lam", lam))
    given.update(alpha=span("alpha", alpha), beta=span("beta", beta), depth=depth, max_bits=max_bits, jobs=jobs)
    with Watcher(progress) as watcher:
        return _native.map(given, watcher)


def play(
    p: Number,
    q: Number,
    lam: Number,
    *,
    alice: Player | None = None,
    bazza: Player | None = None,
    moves: str | Iterable[Number] | None = None,
    turns: int | None = None,
    mu: Number = 1,
    alpha: Number = 1,
    beta: Number = 1,
    first: Side = "alice",
    digits: int = 12,
    max_bits: int | None = None,
    jobs: int | None = None,
    progress: bool | None = None,
) -> PlayResult:
    """A game move by move, and its first mistake. By default both play optimally, for up to 1000 turns.

    `moves` are the first moves, where "max" is the largest legal one. After them play goes on only if a player is
    named.

    >>> game = ineko.play(1, 2, 0.9)
    >>> game.outcome, game.ends_at.exact
    ('alice', 6)
    >>> ineko.play(1, 2, 0.9, moves=[0.5, "max"]).outcome
    'unfinished'
    """
    given = game(p, q, lam) | rules(mu, alpha, beta, first)
    given.update(alice=alice, bazza=bazza, moves=None if moves is None else joined("moves", moves, ", "), turns=turns)
    given.update(digits=digits, max_bits=max_bits, jobs=jobs)
    with Watcher(progress) as watcher:
        return _native.play(given, watcher)
