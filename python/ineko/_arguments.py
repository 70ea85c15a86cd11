"""Turns Python's values into the text that the command line takes."""

import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from . import _native
from ._errors import InputError
from ._printed import as_printed, package_of

#: An int, Fraction, Decimal, float or str, a scalar of NumPy, or an exact value of SymPy or Sage.
Number: TypeAlias = object
#: One number, a pair `(A, B)`, or the text `"A..B"`.
Span: TypeAlias = object
Path: TypeAlias = str | os.PathLike[str]
Definitions: TypeAlias = str | Iterable[str] | Mapping[str, Number]


def number(name: str, value: Number) -> str:
    """The argument `name`, as exact text."""
    if isinstance(value, str):
        return value
    if isinstance(value, int) and not isinstance(value, bool):
        return _native.numeral(int(value))
    if isinstance(value, Fraction):
        top, bottom = number(name, value.numerator), number(name, value.denominator)
        return top if bottom == "1" else f"{top}/{bottom}"
    if isinstance(value, float | Decimal):
        text = float.__repr__(value) if isinstance(value, float) else str(value)
        if not Decimal(text).is_finite():
            raise InputError(f"{name} must be finite, not {text}")
        return text
    return as_printed(name, value)


def rational(name: str, value: Number) -> Decimal | Fraction:
    """The argument `name`, for Python to compare."""
    text = number(name, value)
    try:
        if "/" in text:
            return Fraction(text)
        if Decimal(text).is_finite():
            return Decimal(text)
    except (ValueError, ArithmeticError):
        pass
    raise InputError(f"{name} must be a decimal or a fraction, not {text}")


def optional(name: str, value: Number) -> str | None:
    return None if value is None else number(name, value)


def span(name: str, value: Span) -> str:
    if not isinstance(value, tuple | list):
        return number(name, value)
    if len(value) != 2:
        raise InputError(f"{name} must be one number or a pair (A, B), but has {len(value)} entries")
    return "..".join(number(name, end) for end in value)


def optional_span(name: str, value: Span) -> str | None:
    return None if value is None else span(name, value)


def is_list(value: object) -> bool:
    """Whether it holds several values. Some of Sage's numbers can be iterated over too."""
    is_single = isinstance(value, str | bytes) or package_of(type(value)) == "sage"
    return isinstance(value, Iterable) and not is_single and getattr(value, "ndim", 1) > 0


def values_of(values: Any) -> list[Any]:
    """As a list. By itself, pandas would turn the float32 that prints as 1.2 into 1.2000000476837158."""
    if package_of(type(values)) != "pandas" or not hasattr(values, "dtype"):
        return list(values)
    if values.dtype != "float64" and (values.dtype.kind == "f" or values.dtype == "category"):
        return list(values.to_numpy(getattr(values.dtype, "subtype", None)))
    return list(values.tolist())


def listed(value: Any) -> list[Any]:
    """Its values. A single one is a list of one."""
    if value is None:
        return []
    return list(value) if is_list(value) else [value]


def joined(name: str, value: Any, separator: str) -> str:
    """One number, or several with `separator` between them."""
    if not is_list(value):
        return number(name, value)
    texts = [number(name, each) for each in values_of(value)]
    if not texts:
        raise InputError(f"{name} has no values")
    # A comma in one of them must not cut it in two.
    return separator.join(f"({text})" if "," in text else text for text in texts)


def definitions(define: Definitions) -> list[Any]:
    if isinstance(define, Mapping):
        return [f"{name} = {number('define', value)}" for name, value in define.items()]
    return listed(define)


def source(value: Any) -> Any:
    """What a file holds, as bytes, if `value` is that or an open file. A path has no line break."""
    if hasattr(value, "read"):
        value = value.read()
        return value.encode(errors="replace") if isinstance(value, str) else value
    if isinstance(value, str) and "\n" in value:
        return value.encode(errors="replace")
    return value


def rules(mu: Number, alpha: Number, beta: Number, first: str) -> dict[str, object]:
    return {"mu": number("mu", mu), "alpha": number("alpha", alpha), "beta": number("beta", beta), "first": first}


def game(p: Number, q: Number, lam: Number) -> dict[str, object]:
    return {"p": number("p", p), "q": number("q", q), "lam": number("lam", lam)}
