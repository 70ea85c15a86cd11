"""The numbers of other libraries, which are read by how they print. One that prints as another value is refused."""

import re
import sys
from collections.abc import Collection, Iterator
from typing import Any

from ._errors import InputError

# Some of their objects print like arithmetic, as the date 2024-01-02 does.
_NOT_NUMERIC = ("builtins", "datetime", "pandas", "pathlib")

# They mean the same in every library.
_FUNCTIONS = ("sqrt", "cbrt", "exp", "log", "ln", "abs", "min", "max")

# Where Sage's real numbers come from. Its other objects may print like one: 3 modulo 7 as 3, and a generator as e.
_SAGE_REALS = re.compile(
    r"builtins|sage\.symbolic\.constants|sage\.rings\.(integer|rational|qqbar|real_mpfr|real_double\w*)"
)


class HiddenDigits(InputError):
    """A float has more digits than it prints."""


def package_of(kind: type) -> str:
    # A class that SymPy makes for a function has None for its module.
    return str(kind.__module__).partition(".")[0]


def as_printed(name: str, value: Any) -> str:
    """The argument `name`, as exact text."""
    packages = {package_of(kind) for kind in type(value).__mro__[:-1]}
    if "numpy" in packages:
        return _of_numpy(name, value)
    if "sage" not in packages and (isinstance(value, Collection) or packages.intersection(_NOT_NUMERIC)):
        raise _no_number(name, value)
    try:
        text = str(value)
    except ValueError as error:
        raise InputError(f"{name} cannot be printed: {error}") from None
    # A symbol that is called e or p would be taken for ineko's own.
    if getattr(value, "free_symbols", None) or (callable(getattr(value, "variables", None)) and value.variables()):
        raise InputError(f"{name} must be a number, but {text} has a variable. Give ineko's own names in a str")
    # So would a function that is called phi.
    if foreign := [called for called in re.findall(r"(\w+)\(", text) if called.lower() not in _FUNCTIONS]:
        raise InputError(f"{name} is {text}, but ineko takes no function {foreign[0]} from another library")
    if "sage" in packages:
        parts = list(_sage_parts(name, value))
    else:
        parts = value.atoms() if "sympy" in packages and hasattr(value, "atoms") else [value]
    if any(_loses_digits(part) for part in parts):
        raise HiddenDigits(f"{name} prints as {text}, but has more digits. Give an exact value, or a str")
    # In SymPy and Sage, log is the natural logarithm. Typed by a person, it might not be.
    return re.sub(r"\bE\b", "e", re.sub(r"\blog\(", "ln(", text))


def _no_number(name: str, value: object) -> InputError:
    return InputError(f"{name} must be a number, not {'None' if value is None else type(value).__name__}")


def _of_numpy(name: str, value: Any) -> str:
    if getattr(value, "shape", None) != () or value.dtype.kind not in "iuf":
        raise _no_number(name, value)
    if value.dtype.kind != "f":
        return str(value)
    # What `str` gives depends on NumPy's options for printing.
    return str(sys.modules["numpy"].format_float_scientific(value[()], trim="-"))


def _sage_parts(name: str, value: Any) -> Iterator[Any]:
    """The numbers in a symbolic expression with no variable, or else the value itself."""
    if type(value).__module__ != "sage.symbolic.expression":
        if not _SAGE_REALS.fullmatch(type(value).__module__):
            raise InputError(f"{name} must be in Sage's ZZ, QQ, RR, RDF or SR, but is of type {type(value).__name__}")
        yield value
    elif operands := value.operands():
        for operand in operands:
            yield from _sage_parts(name, operand)
    else:
        try:
            number = value.pyobject()
        except TypeError:
            raise _no_number(name, value) from None
        yield from _sage_parts(name, number)


def _loses_digits(value: Any) -> bool:
    """Whether its printed form does not give it back. Sage marks that with "?", but not in a float."""
    text = str(value)
    if "?" in text:
        return True
    if "." not in text or not (hasattr(value, "_mpf_") or hasattr(value, "prec")):
        return False
    try:
        return bool((value.parent() if hasattr(value, "parent") else type(value))(text) != value)
    except (TypeError, ValueError):
        return True
