"""Certified answers about the (p, q, λ) inekoalaty game, by exact and interval arithmetic.

Each command of `ineko` is a function, with its flags as keywords.

>>> answer = ineko.certify(3, 2, "1.2")
>>> answer
<CertifyResult: optimal bazza on turn 13, greedy draw>
>>> ineko.check(answer)
<CheckResult: valid, 1 proved>

A number is an int, Fraction, Decimal or str, a scalar of NumPy, or an exact value of SymPy or Sage. A float means
the decimal that it prints as. Bad input raises `InputError`. What is undecided is a result, with the reason in its
`notices`. A long call shows its progress in a terminal or a notebook, unless `progress` is False, and Ctrl-C stops it.
"""

from ._batch import BatchResult, BatchRow, batch
from ._check import CheckResult, check
from ._claims import audit, evaluate, prove, solve
from ._errors import InekoWarning, InputError, InvalidCertificate
from ._games import boundary, certify, orbit, play
from ._games import map as map
from ._native import VERSION as _VERSION
from ._result import Result
from ._results import (
    AuditResult,
    BoundaryResult,
    CertifyResult,
    EvaluateResult,
    MapResult,
    OrbitResult,
    PlayResult,
    ProveResult,
    SolveResult,
)
from ._values import (
    AuditedClaim,
    BoundaryRow,
    Bracket,
    Edge,
    Ending,
    Finding,
    MapBox,
    MapPanel,
    Move,
    Piece,
    Regimes,
    Threshold,
    Turns,
)

__version__ = _VERSION

# `map` is left out, so that `from ineko import *` does not hide Python's own.
__all__ = [
    "AuditResult",
    "AuditedClaim",
    "BatchResult",
    "BatchRow",
    "BoundaryResult",
    "BoundaryRow",
    "Bracket",
    "CertifyResult",
    "CheckResult",
    "Edge",
    "Ending",
    "EvaluateResult",
    "Finding",
    "InekoWarning",
    "InputError",
    "InvalidCertificate",
    "MapBox",
    "MapPanel",
    "MapResult",
    "Move",
    "OrbitResult",
    "Piece",
    "PlayResult",
    "ProveResult",
    "Regimes",
    "Result",
    "SolveResult",
    "Threshold",
    "Turns",
    "audit",
    "batch",
    "boundary",
    "certify",
    "check",
    "evaluate",
    "orbit",
    "play",
    "prove",
    "solve",
]
