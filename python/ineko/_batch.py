"""`batch`, and its result where the table is no DataFrame."""

from __future__ import annotations

import os
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, overload

from . import _frames, _native
from ._arguments import Number, Path, joined, listed, rules, source, values_of
from ._errors import InputError
from ._result import Result, Status, as_html, counted
from ._tables import Columns, NotARow, as_cell, as_text, columns_of, frame_columns
from ._values import turn_text
from ._watcher import Watcher


class BatchRow(dict[Any, Any]):
    """One row with its answer: a dict by the columns of `batch`, whose keys are attributes too.

    An empty cell is None. Brackets are Decimal, and last turns int. `optimal_ends_at` and `greedy_ends_at` are None
    where the turn is only bracketed.
    """

    def __getattr__(self, name: str) -> Any:
        key = "lambda" if name == "lam" and name not in self else name
        if key not in self:
            raise AttributeError(f"the row has no column {name!r}")
        return self[key]

    def __repr__(self) -> str:
        def shown(key: object, value: object) -> str:
            return turn_text(value) if "_ends_at" in str(key) and type(value) is int else repr(value)

        return "{" + ", ".join(f"{key!r}: {shown(key, value)}" for key, value in self.items()) + "}"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BatchResult(Result):
    """The rows with their answers, as a sequence. It keeps no certificates: to give them, it answers the rows again."""

    _table: _native.AnsweredTable
    #: How many of its columns were given.
    _own: int
    _given: Mapping[str, object]
    #: None for a file or a grid.
    _columns: Columns | None
    _summary: str

    def __len__(self) -> int:
        return len(self._table)

    @overload
    def __getitem__(self, index: int) -> BatchRow: ...
    @overload
    def __getitem__(self, index: slice) -> list[BatchRow]: ...
    def __getitem__(self, index: int | slice) -> BatchRow | list[BatchRow]:
        chosen, header = range(len(self))[index], self._table.header()
        return self._row(chosen, header) if isinstance(chosen, int) else [self._row(at, header) for at in chosen]

    def __iter__(self) -> Iterator[BatchRow]:
        header = self._table.header()
        return (self._row(index, header) for index in range(len(self)))

    def _row(self, index: int, header: list[str]) -> BatchRow:
        cells, own = self._table.row(index), self._own
        given = cells[:own] if self._columns is None else [_shown(values[index]) for _, values in self._columns]
        answers = [_typed(name, cell) for name, cell in zip(header[own:], cells[own:], strict=True)]
        return BatchRow(zip(header, given + answers, strict=True))

    def to_pandas(self) -> Any:
        """The rows as a DataFrame, with the types that `batch` gives for one."""
        if self._columns is None:
            given = [self._table.texts(place) for place in range(self._own)]
            budgets = self._given["budgets"] or "file" not in self._given
            for place in _native.columns_read({"header": self._table.header()[: self._own], "budgets": budgets}):
                given[place] = _frames.plottable(given[place])
        else:
            given = [[_shown(value) for value in values] for _, values in self._columns]
        return _frames.from_columns(given, self._table, self._summary)

    def _save(self, path: Path, wishes: Mapping[str, object]) -> None:
        with Watcher(None) as watcher:
            file = self._given.get("file")
            if isinstance(file, str) and _answer(self._given, None, [], watcher)[0] != self._table:
                raise InputError(f"{file} has changed since its rows were answered")
            _answer({**self._given, **wishes}, self._columns, [path], watcher)

    def to_json(self) -> str:
        with tempfile.TemporaryDirectory() as folder:
            self.save(path := os.path.join(folder, "rows.jsonl"))
            with open(path, encoding="utf-8") as lines:
                return lines.read()

    def _gist(self) -> str:
        return counted(len(self), "row")

    def _identity(self) -> object:
        return self._table, [self._given[name] for name in ("mu", "alpha", "beta", "first", "budgets")]

    def __str__(self) -> str:
        return self._summary

    def _repr_html_(self) -> str:
        return as_html([self._summary])


def _shown(value: object) -> Any:
    return None if isinstance(value, NotARow) else value


def _typed(name: str, cell: str) -> object:
    if "_ends_at" in name:
        return _native.integer(cell) if cell[:1].isdigit() and ".." not in cell else None
    if cell and name.endswith(("_lo", "_hi")):
        return Decimal(cell)
    return cell or None


def batch(
    table: Any = None,
    *,
    p: Number = None,
    q: Number = None,
    lam: Number = None,
    mu: Number = 1,
    alpha: Number = 1,
    beta: Number = 1,
    first: str | Iterable[str] = "alice",
    budgets: bool = False,
    digits: int = 12,
    max_turns: int = 100_000,
    max_bits: int | None = None,
    output: Path | Iterable[Path] | None = None,
    jobs: int | None = None,
    progress: bool | None = None,
) -> Any:
    """`certify` for every row of a table, or of a grid. A bad row fills `error` and stops nothing.

    A pandas DataFrame with the columns p, q, lambda and perhaps mu gives a DataFrame. Anything else gives a
    `BatchResult`: a path, a dict of columns, or any iterable of rows, each a dict or (p, q, λ) or (p, q, λ, μ).

    >>> rows = ineko.batch([(3, 2, 1.2), (0, 2, 1)])
    >>> rows[0].optimal, rows[0].optimal_ends_at
    ('bazza', 13)
    >>> rows[1].error
    'row 2: p must be positive, and 0 is not'

    In place of a table, `p`, `q` and `lam` give a grid. Each is one value, a list, or "A..B/N" for N exact points.

    >>> [(row.lam, row.optimal) for row in ineko.batch(p=4, q=2, lam="1.5..2.5/3")]
    [('1.5', 'bazza'), ('2', 'draw'), ('2.5', 'alice')]
    """
    given: dict[str, Any] = {"budgets": budgets}
    given.update(digits=digits, max_turns=max_turns, max_bits=max_bits, jobs=jobs)
    grid = {"p": p, "q": q, "lam": lam}
    if any((value is None) == (table is None) for value in grid.values()):
        raise InputError("batch needs either a table, or all of p, q and lam for a grid")
    if table is None:
        grid.update(mu=mu, alpha=alpha, beta=beta)
        for name, values in grid.items():
            if isinstance(values, tuple) and len(values) == 2:
                raise InputError(f'{name} is a pair: write a list [A, B] for two values, or "A..B/N" for a range')
        grid.update(first=first)
        given.update({name: joined(name, values, ";") for name, values in grid.items()})
    else:
        given.update(rules(mu, alpha, beta, "alice"), first=first)

    is_frame = "pandas" in sys.modules and isinstance(table, sys.modules["pandas"].DataFrame)
    columns = None
    with Watcher(progress) as watcher:
        if is_frame:
            columns = list(frame_columns(table))
        elif isinstance(table, str | bytes | os.PathLike) or hasattr(table, "read"):
            file = source(table)
            given["file"] = file if isinstance(file, bytes) else os.path.abspath(file)
        elif table is not None:
            columns = list(columns_of(table, watcher.note).items())
        answered, own, status, summary = _answer(given, columns, listed(output), watcher)
    if is_frame:
        return _frames.extended(table, answered, own, summary)
    notices = tuple(summary.split("\n")[1:])
    return BatchResult(
        status=status, notices=notices, _table=answered, _own=own, _given=given, _columns=columns, _summary=summary
    )


def _answer(
    given: Mapping[str, object], columns: Columns | None, output: list[Path], watcher: Watcher
) -> tuple[_native.AnsweredTable, int, Status, str]:
    given = {**given, "output": output}
    if columns is not None:
        given.update(header=[str(name) for name, _ in columns], as_cell=as_cell)
        read = _native.columns_read(given)
        # The other columns are needed only in a saved table.
        given["columns"] = [
            values_of(values) if place in read else [as_text(value) for value in values] if output else []
            for place, (_, values) in enumerate(columns)
        ]
    return _native.batch(given, watcher)
