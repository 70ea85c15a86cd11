"""What counts as a number, and what is refused."""

import datetime
import random
import struct
from decimal import Decimal
from fractions import Fraction

import ineko
import mpmath
import numpy
import pandas
import sympy
from helpers import InFolder


class Printed:
    """A number of another library, known only by how it prints."""

    def __init__(self, text):
        self.text = text

    def __repr__(self):
        return self.text


NUMBERS = [
    (2, "2"),
    (10**5000, "1e5000"),
    (Fraction(4, 3), "4/3"),
    (Decimal("1.00000000000000000000000000000000001"), "1.00000000000000000000000000000000001"),
    (0.1 + 0.2, "0.30000000000000004"),
    (1e-7, "1e-7"),
    (numpy.float64(1.2), "1.2"),
    (numpy.float32(1.2), "1.2"),
    (numpy.uint8(2), "2"),
    (sympy.Rational(4, 3), "4/3"),
    (sympy.Float(1.2), "1.2"),
    (mpmath.mpf("1.2"), "1.2"),
    (sympy.cbrt(2), "2^(1/3)"),
    (sympy.log(3) * sympy.E, "e*ln(3)"),
    (Printed("1/2*sqrt(2)"), "1/2*sqrt(2)"),
    (Printed("e^(1/2)*log(2)"), "e^(1/2)*ln(2)"),
]
NOT_NUMBERS = [
    *(float("nan"), float("inf"), Decimal("sNaN"), numpy.float32("inf"), sympy.oo, sympy.nan, pandas.NA),
    *(None, True, numpy.True_, 1j, sympy.I, b"3", [3], {3}, numpy.array([3]), pandas.Series([3]), object()),
    # These print as valid input.
    *(datetime.date(2024, 1, 2), numpy.datetime64("2024-01-02"), pandas.Period("2024-01"), sympy.Symbol("e")),
    *(mpmath.mpf(1 + 2**-52), sympy.Float(1 + 2**-52) * sympy.pi, mpmath.pi, sympy.Function("phi")(1)),
    *(1 << 20_000_000, sympy.Integer(10) ** 5000),
    *("log(2)", "", "\ud800", "\0", "(" * 100_000, "9^9^9^9^9", Printed("1.41?"), Decimal("1e999999999999")),
]


class Numbers(InFolder):
    def test_each_kind_is_read_exactly(self):
        rows = ineko.batch([(3, 2, value) for value, _ in NUMBERS]).certificate
        for (value, text), row in zip(NUMBERS, rows, strict=True):
            self.assertEqual(ineko.certify(3, 2, value).certificate["query"]["lambda"], text)
            self.assertEqual(row["query"]["lambda"], text)

    def test_options_for_printing_change_nothing(self):
        with numpy.printoptions(legacy="1.13"):
            self.assertEqual(ineko.certify(2, 2, numpy.float32(1.0000001)), ineko.certify(2, 2, "1.0000001"))

    def test_a_float_in_a_table_is_the_decimal_that_python_prints(self):
        chance = random.Random(1)
        # Each of the first lies halfway between two shortest decimals.
        floats = [1 + odd / 2**17 for odd in range(1, 200, 2)]
        floats += [struct.unpack("d", struct.pack("Q", chance.getrandbits(62) + 1))[0] for _ in range(300)]
        rows = ineko.batch([(2, 2, value) for value in floats]).certificate
        self.assertEqual([Decimal(row["query"]["lambda"]) for row in rows], [Decimal(repr(x)) for x in floats])

    def test_what_is_no_number_is_refused_and_in_a_table_spoils_only_its_row(self):
        self.assertTrue(issubclass(ineko.InputError, ValueError))
        for place, value in enumerate(NOT_NUMBERS):
            with self.subTest(place):
                self.assertRaises(ineko.InputError, ineko.certify, 3, 2, value)
                bad, good = ineko.batch([(3, 2, value), (3, 2, 1.2)])
                self.assertEqual((bad.optimal, bad.error[:5], good.error), (None, "row 1", None))

    def test_a_bad_keyword_is_named(self):
        for function, arguments, keywords in [
            (ineko.certify, (3, 2, 1), {"digits": [0, -1, 10**30, 1.5, True, "9"], "first": ["carol", 1, None]}),
            (ineko.certify, (3, 2, 1), {"max_bits": [1], "max_turns": [-1], "mu": [0, None], "alpha": [-1]}),
            (ineko.orbit, (3, 2, 1), {"steps": [10**9]}),
            (ineko.map, (), {"depth": [17, 256], "p": [(1, 2, 3)], "jobs": [0]}),
            (ineko.prove, ("x > 0",), {"budget": [0], "have": [5, [5]], "define": [5]}),
            (ineko.play, (3, 2, 1), {"alice": ["human", "best"], "moves": [[], ["0,5"]], "turns": [-1]}),
        ]:
            for name, values in keywords.items():
                for value in values:
                    with self.subTest(name=name, value=value), self.assertRaisesRegex(ineko.InputError, name):
                        function(*arguments, **{name: value})

    def test_a_doubtful_spelling_is_a_warning_at_the_callers_line(self):
        with self.assertWarnsRegex(ineko.InekoWarning, "LAMBDA") as caught:
            ineko.certify(3, 2, "L(3)")
        self.assertEqual(caught.filename, __file__)
