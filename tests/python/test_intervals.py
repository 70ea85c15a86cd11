"""Each operation holds its exact value at random points of random intervals, from 2 digits of precision up."""

import decimal
import operator
import random
from decimal import Decimal
from fractions import Fraction

from support import Case, verify

Interval, point = verify.Interval, verify.point
INFINITY = Decimal("Infinity")
# Python's exp and ln are correctly rounded, so at this precision they are an oracle for the script's own series.
ORACLE = decimal.Context(prec=450, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX)


def sample(rng, size=2):
    """A number, and an interval that holds it."""

    def any_number():
        if rng.random() < 0.3:
            return Decimal(rng.randint(-3, 3))
        digits = rng.randint(1, 30)
        return Decimal(f"{rng.randint(-(10**digits), 10**digits)}e{rng.randint(-5, size) - digits}")

    lo, x, hi = sorted(any_number() for _ in range(3))
    lo, hi = rng.choice([lo, lo, x, x, x, -INFINITY]), rng.choice([hi, hi, x, x, x, INFINITY])
    return x, Interval(lo, hi, x != 0 and rng.random() < 0.3)


class Containment(Case):
    def holds(self, a, value, note):
        self.assertTrue(a.lo <= value <= a.hi and (value > 0) - (value < 0) in a.signs, f"{note}: {value} in {a!r}")

    def test_rational_operations(self):
        rng = random.Random(1)
        exact = {"add": operator.add, "subtract": operator.sub, "multiply": operator.mul, "min": min, "max": max}
        for _ in range(4000):
            at, (x, a), (y, b) = verify.precision(rng.randint(2, 40)), sample(rng), sample(rng)
            for name, f in exact.items():
                self.holds(getattr(at, name)(a, b), f(Fraction(x), Fraction(y)), (name, a, b))
            self.holds(at.abs(a), abs(x), a)
            self.holds(at.loosened(a), x, a)
            if b.nonzero:
                self.holds(at.divide(a, b), Fraction(x) / Fraction(y), (a, b))
            n = rng.randint(-5, 9)
            if n > 0 or a.nonzero:
                self.holds(at.power(a, point(n)), Fraction(x) ** n, (a, n))

    def test_roots_by_their_powers(self):
        rng = random.Random(2)
        for _ in range(1500):
            at, (x, a) = verify.precision(rng.randint(2, 40)), sample(rng)
            roots = [(3, at.cbrt(a))] + ([(2, at.sqrt(a))] if a.lo >= 0 else [])
            for n, root in roots:
                self.holds(Interval(root.lo**n, root.hi**n, root.marked), x, (n, a))

    def test_exp_ln_and_powers(self):
        rng = random.Random(3)
        for _ in range(250):
            at = verify.precision(rng.choice([2, 3, 7, 20, 40, 101, 160, 320]))
            (x, a), (y, b) = sample(rng), sample(rng)
            self.holds(at.exp(a), ORACLE.exp(x), a)
            x, a = abs(x), at.abs(a)
            if a.nonzero:
                ln = ORACLE.ln(x)
                self.holds(at.ln(a), ln, a)
                if y != y.to_integral_value():
                    self.holds(at.power(a, b), ORACLE.exp(ORACLE.multiply(y, ln)), (a, b))

    def test_a_partial_operation_knows_its_domain(self):
        rng, at = random.Random(4), verify.precision(10)
        for _ in range(4000):
            (x, a), (y, b) = sample(rng, 1), sample(rng, 1)
            has_power = x > 0 or (x == 0 and y > 0) or (x < 0 and y == y.to_integral_value())
            for f, args, inside in (
                (at.divide, (a, b), y != 0),
                (at.sqrt, (a,), x >= 0),
                (at.ln, (a,), x > 0),
                (at.power, (a, b), has_power),
            ):
                try:
                    self.assertTrue(f(*args) is None or inside, (f, args))
                except verify.Undefined:
                    self.assertFalse(inside, (f, args))

    def test_enclosures_are_tight(self):
        for digits in 20, 160, 1280:
            at, x = verify.precision(digits), point(Decimal("1.7"))
            for a in at.exp(x), at.ln(x), at.sqrt(x), at.cbrt(x), at.power(x, x), verify.pi(at):
                self.assertTrue(0 < a.hi - a.lo < Decimal(f"1e{3 - digits}"), (digits, a))

    def test_pi(self):
        known = Decimal("3.141592653589793238462643383279502884197169399375105820974944592307816406286")
        for digits in range(2, 70):
            self.holds(verify.pi(verify.precision(digits)), known, digits)

    def test_overflow_and_underflow_keep_their_side(self):
        at, giant = verify.precision(20), point(Decimal("1e60"))
        huge, tiny = at.power(point(2), giant), at.power(point(Decimal("0.5")), giant)
        self.assertTrue(1 < huge.lo < huge.hi == INFINITY)
        self.assertTrue(0 == tiny.lo < tiny.hi < 1 and tiny.signs == {1})
        self.assertEqual(at.multiply(huge, tiny).signs, {1})
        self.assertEqual(at.whole_power(huge, 1000).hi, INFINITY)
        self.assertGreater(at.whole_power(tiny, 1000).hi, 0)
        self.assertEqual(at.power(point(-1), point(Decimal("1e99999999")))[:2], (1, 1))
        self.assertEqual(at.power(point(-1), point(10**40 + 1))[:2], (-1, -1))
