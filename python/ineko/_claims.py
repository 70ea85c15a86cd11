"""The commands on claims and expressions. Those are text, in which λ is `lambda`."""

from collections.abc import Iterable, Mapping

from . import _native
from ._arguments import Definitions, Number, Path, Span, definitions, listed, optional, source, span
from ._results import AuditResult, EvaluateResult, ProveResult, SolveResult
from ._watcher import Watcher


def prove(
    claim: str,
    *,
    define: Definitions = (),
    have: str | Iterable[str] = (),
    budget: int = 5,
    max_bits: int | None = None,
    jobs: int | None = None,
    progress: bool | None = None,
) -> ProveResult:
    """A proof of a claim, or a counterexample. `have` gives steps on the way, and `budget` how long to search.

    >>> ineko.prove("lambda = 1 => optimal = draw").verdict
    'refuted'
    >>> ineko.prove("lambda > c => optimal = alice", define={"c": "2^(p/q - 1)"}).verdict
    'proved'
    """
    given = {"claim": claim, "define": definitions(define), "have": listed(have)}
    with Watcher(progress) as watcher:
        return _native.prove({**given, "budget": budget, "max_bits": max_bits, "jobs": jobs}, watcher)


def audit(
    file: Path | bytes,
    *,
    budget: int = 5,
    max_bits: int | None = None,
    jobs: int | None = None,
    progress: bool | None = None,
) -> AuditResult:
    '''`prove` for each claim of a claims file: its path, or its text.

    >>> claim, = ineko.audit("""
    ...     [[claim]]
    ...     name = "Lemma 1"
    ...     statement = "p <= q, lambda > 1 => optimal = alice"
    ... """).claims
    >>> claim.name, claim.verdict
    ('Lemma 1', 'proved')
    '''
    with Watcher(progress) as watcher:
        return _native.audit({"file": source(file), "budget": budget, "max_bits": max_bits, "jobs": jobs}, watcher)


def solve(
    claim: str,
    for_: Mapping[str, Span] | str | Iterable[str],
    *,
    define: Definitions = (),
    digits: int | None = None,
    depth: int | None = None,
    budget: int = 5,
    max_bits: int | None = None,
    jobs: int | None = None,
    progress: bool | None = None,
) -> SolveResult:
    """Where a claim holds, in the range of one variable or the window of two: {"x": (0, 5)} or "x=0..5".

    `digits` is for one variable, and `depth` for two.

    >>> region = ineko.solve("x^2 < 2", {"x": (0, 2)}, digits=4)
    >>> [piece.verdict for piece in region.pieces]
    ['holds', 'undecided', 'fails']
    >>> region.pieces[1].edge.at
    'sqrt(2)'
    """
    if isinstance(for_, Mapping):
        for_ = [f"{name}={span(str(name), ends)}" for name, ends in for_.items()]
    given: dict[str, object] = {"claim": claim, "for_": listed(for_), "define": definitions(define)}
    given.update(digits=digits, depth=depth, budget=budget, max_bits=max_bits, jobs=jobs)
    with Watcher(progress) as watcher:
        return _native.solve(given, watcher)


def evaluate(
    expression: Number,
    *,
    p: Number = None,
    q: Number = None,
    lam: Number = None,
    mu: Number = None,
    define: Definitions = (),
    digits: int = 12,
    max_turns: int = 100_000,
    max_bits: int | None = None,
    jobs: int | None = None,
    progress: bool | None = None,
) -> EvaluateResult:
    """The command `eval`: a bracket of any expression. Give the parameters on which it depends.

    >>> found = ineko.evaluate("L^2/3", p=3, q=2, digits=4)
    >>> found.value, found.exact
    (Bracket(0.6666, 0.6667), '2/3')
    """
    numbers = {"expression": expression, "p": p, "q": q, "lam": lam, "mu": mu}
    given: dict[str, object] = {name: optional(name, value) for name, value in numbers.items()}
    given.update(define=definitions(define), digits=digits, max_turns=max_turns, max_bits=max_bits, jobs=jobs)
    with Watcher(progress) as watcher:
        return _native.evaluate(given, watcher)
