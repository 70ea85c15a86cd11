"""What every result can do."""

from __future__ import annotations

import html
import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from ._arguments import Path
from ._errors import InputError
from ._native import CertifiedAnswer
from ._watcher import Watcher

Status: TypeAlias = Literal["decided"] | Literal["undecided"] | Literal["refuted"] | Literal["bad input"]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Result:
    """`status` tells what the command's exit status would. `notices` has the reasons for what is undecided, and the
    warnings on a claim. `str` gives the report.

    Two results are equal if they have the same certificate and notices.
    """

    status: Status
    notices: tuple[str, ...]

    def to_json(self) -> str:
        """What `--json` prints."""
        raise NotImplementedError

    def save(
        self,
        path: Path,
        *,
        name: str | None = None,
        bare: bool = False,
        panel: Literal["optimal", "greedy"] | None = None,
        fragment: bool = False,
        caption: str | None = None,
        label: str | None = None,
        environment: str | None = None,
        no_proof: bool = False,
        only: str | None = None,
    ) -> None:
        """Saves it as `-o` does: .json, .jsonl, .csv, .svg, .pdf, .png, .html, .tex, .v, or a str that ends in / for a
        bundle. The keywords are the flags for a paper.
        """
        wishes: dict[str, object] = {"name": name, "bare": bare, "panel": panel, "fragment": fragment}
        wishes.update(caption=caption, label=label, environment=environment, no_proof=no_proof, only=only)
        self._save(path, wishes)

    def _save(self, path: Path, wishes: Mapping[str, object]) -> None:
        raise NotImplementedError

    @property
    def certificate(self) -> Any:
        """The JSON as a new dict, in which every number is a str. For a table, a list of them."""
        return [json.loads(line) for line in self.to_json().split("\n") if line]

    def _gist(self) -> str:
        return self.status

    def _identity(self) -> object:
        return self.to_json()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result) or type(self) is not type(other):
            return NotImplemented
        return (self.status, self.notices, self._identity()) == (other.status, other.notices, other._identity())

    def __hash__(self) -> int:
        return hash((self.status, self.notices, self._gist()))

    def __repr__(self) -> str:
        notices = f"; {counted(len(self.notices), 'notice')}" if self.notices else ""
        return f"<{type(self).__name__}: {self._gist()}{notices}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """IPython shows the report, but not for each entry of a list."""
        printer.text(repr(self) if len(printer.stack) > 1 else str(self).rstrip())


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Reply(Result):
    """The result of one query. If not even a part of it could be certified, its certificate is None."""

    _answer: CertifiedAnswer | None

    def to_json(self) -> str:
        return self._answer.json() if self._answer else ""

    def _save(self, path: Path, wishes: Mapping[str, object]) -> None:
        if self._answer is None:
            raise InputError(f"there is no certificate to save. It is {self}")
        with Watcher(None) as watcher:
            self._answer.save(path, wishes, watcher)

    @property
    def certificate(self) -> Any:
        if self._answer is None:
            return None
        return super().certificate if self._answer.is_table() else json.loads(self.to_json())

    def __str__(self) -> str:
        return self._answer.text() if self._answer else "\n".join(self.notices)

    def _repr_html_(self) -> str:
        return self._answer.html() if self._answer else as_html(self.notices)


class Pictured(Reply):
    """One that a notebook shows as its picture."""

    def _repr_svg_(self) -> str | None:
        svg = self._answer.svg() if self._answer else None
        return svg and svg[svg.index("<svg") :]

    def _repr_html_(self) -> str:
        svg = self._repr_svg_()
        return as_html(self.notices, before=svg) if svg else super()._repr_html_()


def as_html(lines: Iterable[str], before: str = "") -> str:
    """Text that stays text. Without the classes, a notebook would typeset what stands between dollar signs."""
    paragraphs = "".join(f'<p style="white-space: pre-wrap">{html.escape(line)}</p>' for line in lines)
    return f'<div class="tex2jax_ignore mathjax_ignore">{before}{paragraphs}</div>'


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def tally(words: Iterable[str]) -> str:
    return ", ".join(f"{count} {word}" for word, count in Counter(words).items()) or "undecided"
