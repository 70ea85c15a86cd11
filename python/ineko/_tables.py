"""Takes the tables that `batch` is given apart into columns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any, TypeAlias

from ._arguments import is_list, number, values_of
from ._errors import InputError
from ._printed import HiddenDigits

#: Each has its name, and its values as a list or as pandas holds them.
Columns: TypeAlias = list[tuple[Any, Any]]

#: The columns of a row that has no names.
BY_POSITION = ("p", "q", "lambda", "mu")


@dataclass(frozen=True)
class NotARow:
    """Stands in each cell of something that cannot be read as a row."""

    what: str


def columns_of(table: Any, note: Callable[[str], None]) -> dict[Any, list[Any]]:
    """The columns of some rows, or of a dict of columns. A cell that a row lacks is None."""
    if isinstance(table, Mapping):
        return _checked_columns(table)
    # Another library's data frame may give its columns when it is iterated over, and they would pass for rows.
    if not is_list(table) or hasattr(table, "columns"):
        kind = f"{type(table).__module__}.{type(table).__name__}".removeprefix("builtins.")
        raise InputError(f"a table must be a path, a pandas DataFrame, a dict of columns or some rows, not {kind}")
    rows = list(table)
    # `csv.reader` gives the header as a row, and it may have another order.
    header = list(rows.pop(0)) if rows and _is_header(rows[0]) else None
    if header is None and all(type(row) in (tuple, list) and len(row) == 3 for row in rows):
        return {name: [row[place] for row in rows] for place, name in enumerate(BY_POSITION[:3])}
    if header is not None and len(set(header)) < len(header):
        raise InputError("the header has a name twice")
    named = [_named(row, header, note) for row in rows]
    good = [row for row in named if not isinstance(row, NotARow)]
    names = header or dict.fromkeys(name for row in good for name in row) or BY_POSITION[:3]
    return {name: [row if isinstance(row, NotARow) else row.get(name) for row in named] for name in names}


def _is_header(row: Any) -> bool:
    is_words = type(row) in (tuple, list) and all(isinstance(cell, str) for cell in row)
    return is_words and {"p", "q"} <= {cell.strip("\ufeff ").lower() for cell in row}


def _checked_columns(table: Mapping[Any, Any]) -> dict[Any, list[Any]]:
    for name, values in table.items():
        if not is_list(values) or isinstance(values, Mapping | Set):
            raise InputError(f"in a dict of columns, {name!r} must have a list of values")
    columns = {name: values_of(values) for name, values in table.items()}
    if len({len(values) for values in columns.values()}) > 1:
        raise InputError("the columns differ in length")
    return columns


def _named(row: Any, header: list[str] | None, note: Callable[[str], None]) -> Mapping[Any, Any] | NotARow:
    if hasattr(row, "keys"):
        return dict(row)
    if not is_list(row) or isinstance(row, Set):
        if names := getattr(getattr(row, "dtype", None), "names", None):
            return {name: row[name] for name in names}
        return NotARow(f"{type(row).__name__}, not a row")
    values = list(row)
    if names := getattr(row, "_fields", None):
        return dict(zip(names, values, strict=True))
    if len(values) not in ([len(header)] if header else [3, 4]):
        return NotARow(f"a row of {len(values)} values")
    if header is None and len(values) == 4:
        note("a row of four values is read as (p, q, λ, μ). To name them, give a header or dicts")
    return dict(zip(header or BY_POSITION, values, strict=False))


def as_cell(value: object) -> str:
    """The text of a value. What is no number gets a text that is an error in its own row."""
    if isinstance(value, NotARow):
        return f"<{value.what}>"
    try:
        return "" if value is None else number("a cell", value)
    except HiddenDigits:
        return f"<{value} and hidden digits>"
    except InputError:
        text = as_text(value)
        # The table's reader knows these words for no value.
        return text if text.lower() in ("nan", "<na>") else f"<{type(value).__name__} {text}>"


def as_text(value: object) -> str:
    """The text of a value in a column that is only copied."""
    try:
        return "" if value is None or isinstance(value, NotARow) else str(value)
    except ValueError:
        # Python refuses to print a long int.
        return "…"


def frame_columns(frame: Any) -> Iterable[tuple[Any, Any]]:
    """The name and values of each column, and then of each named level of the index, which may be a parameter too."""
    yield from frame.items()
    for level, name in enumerate(frame.index.names):
        if name is not None and name not in frame.columns:
            yield name, frame.index.get_level_values(level)
