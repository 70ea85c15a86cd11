"""`check`, and its result."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from . import _native
from ._arguments import Path, is_list, listed, source
from ._errors import InputError
from ._result import Result, as_html
from ._watcher import Watcher

Certificates: TypeAlias = Path | bytes | Mapping[str, Any] | Result


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CheckResult(Result):
    """Every certificate is valid. The counts are of results: each claim of an audit, and each other certificate.

    A valid certificate may refute its claim, or leave something undecided. If Coq was asked, the counts are Coq's,
    and the status is "undecided" unless it settled every result.
    """

    proved: int
    refuted: int
    undecided: int
    not_covered: int
    vacuous: int
    coq_report: str | None
    _lines: str
    _max_bits: int | None
    _summary: str
    _text: str
    _html: str

    def to_json(self) -> str:
        return self._lines

    def _save(self, path: Path, wishes: Mapping[str, object]) -> None:
        given = {"files": [self._lines.encode()], "output": [path], "max_bits": self._max_bits}
        with Watcher(None) as watcher:
            _native.check({**given, **wishes}, watcher)

    @property
    def certificate(self) -> Any:
        certificates = super().certificate
        return certificates[0] if len(certificates) == 1 else certificates

    def _gist(self) -> str:
        counts = {"proved": self.proved, "refuted": self.refuted, "undecided": self.undecided}
        counts["not covered"] = self.not_covered
        return ", ".join(["valid", *(f"{count} {word}" for word, count in counts.items() if count)])

    def _identity(self) -> object:
        return self._lines, self.coq_report

    def _closing(self) -> list[str]:
        return [*self.notices, *filter(None, [self.coq_report]), self._summary]

    def __str__(self) -> str:
        return "\n".join(filter(None, [self._text, *self._closing()]))

    def _repr_html_(self) -> str:
        return as_html(self._closing(), before=self._html)


def check(
    *certificates: Certificates | Iterable[Certificates],
    coq: bool = False,
    output: Path | Iterable[Path] | None = None,
    max_bits: int | None = None,
    jobs: int | None = None,
    progress: bool | None = None,
) -> CheckResult:
    """Has the checker alone judge certificates. Each is a path, a dict, JSON text or a result, or a list of these.

    It raises `InvalidCertificate` unless all are accepted, and `InputError` for what is no certificate at all.
    With `coq` it proves them in Coq too. `output` saves them together, as in one bundle.

    >>> certificate = ineko.certify(3, 2, 1.2).certificate
    >>> ineko.check(certificate).proved
    1
    >>> certificate["query"]["lambda"] = "1.5"
    >>> ineko.check(certificate)
    Traceback (most recent call last):
    ineko.InvalidCertificate: <input>: INVALID...
    """
    given: dict[str, object] = {"files": _files(certificates), "coq": coq, "output": listed(output)}
    given.update(max_bits=max_bits, jobs=jobs)
    with Watcher(progress) as watcher:
        return _native.check(given, watcher)


def _files(certificates: Iterable[Any]) -> list[object]:
    files = []
    for given in certificates:
        if hasattr(given, "columns"):
            raise InputError('a DataFrame has no certificates: save them with batch(…, output="rows.jsonl")')
        is_several = is_list(given) and not isinstance(given, Mapping | Result) and not hasattr(given, "read")
        files += [_file(each) for each in given] if is_several else [_file(given)]
    return files


def _file(given: object) -> object:
    """Its bytes, or its path."""
    if isinstance(given, Result):
        if not (text := given.to_json()):
            raise InputError(f"{given!r} has no certificate")
        return text.encode()
    if isinstance(given, Mapping):
        try:
            return json.dumps(dict(given)).encode()
        except (TypeError, ValueError, RecursionError) as error:
            raise InputError(f"the certificate is not JSON: {error}") from None
    if isinstance(given, str) and given.lstrip().startswith("{"):
        return given.encode(errors="replace")
    return source(given)
