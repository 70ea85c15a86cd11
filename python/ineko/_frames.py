"""The answers of `batch` as a DataFrame. Only this file imports pandas, and only when it is asked for."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ._native import AnsweredTable

OUTCOMES = ["alice", "bazza", "draw", "undecided"]
WORDS = {"optimal": OUTCOMES, "greedy": OUTCOMES, "fixed_points": ["two", "double", "none", "all", "undecided"]}


def answers(table: AnsweredTable, own: int) -> Any:
    """The columns that `batch` adds after the table's `own` ones."""
    import numpy
    import pandas

    places = {name: place for place, name in enumerate(table.header()) if place >= own}
    bounds = {name: numpy.frombuffer(table.bounds(at)) for name, at in places.items() if name.endswith(("_lo", "_hi"))}

    def column(name: str) -> Any:
        if name in WORDS:
            codes = numpy.frombuffer(table.codes(places[name], WORDS[name]), dtype=numpy.int8)
            return pandas.Categorical.from_codes(codes, WORDS[name])
        if name == "error":
            return pandas.Series(table.texts(places[name]), dtype=object)
        if name in bounds:
            return bounds[name]
        lo, hi = bounds[f"{name}_lo"], bounds[f"{name}_hi"]
        return numpy.where(lo == hi, lo, numpy.nan)

    return pandas.DataFrame({name: column(name) for name in places}, copy=False)


def extended(frame: Any, table: AnsweredTable, own: int, summary: str) -> Any:
    """The user's frame with the answers. A column that is named like one of those has got a prefix."""
    import pandas

    names = [old if str(old) == new else new for old, new in zip(frame.columns, table.header(), strict=False)]
    both = pandas.concat([frame.set_axis(names, axis=1).reset_index(drop=True), answers(table, own)], axis=1)
    both.attrs.update(frame.attrs, ineko=summary)
    return both.set_axis(frame.index).rename_axis(columns=frame.columns.name)


def from_columns(columns: Sequence[list[Any]], table: AnsweredTable, summary: str) -> Any:
    import pandas

    frame = pandas.DataFrame(dict(enumerate(columns)))
    return extended(frame.set_axis(table.header()[: len(columns)], axis=1), table, len(columns), summary)


def plottable(cells: list[Any]) -> list[Any]:
    """A column of a grid or a file as floats, if its cells are decimals or fractions and no two become one."""
    try:
        floats = {cell: float(Fraction(cell) if "/" in cell else cell) for cell in set(cells) - {None}}
    except (ValueError, ArithmeticError):
        return cells
    return [floats.get(cell) for cell in cells] if len(set(floats.values())) == len(floats) else cells
