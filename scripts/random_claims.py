"""Prints seeded random claims, one a line: random_claims.py [COUNT [SEED]].

Each family takes its turn. Many claims are true and many are false; nothing here says which.
"""

import random
import sys
from collections.abc import Callable, Iterator

RELATIONS = ["<", "<=", "=", "!=", ">=", ">"]
INEQUALITIES = ["<", "<=", ">=", ">"]
MIRRORED = {"<": ">", "<=": ">=", "=": "=", "!=": "!=", ">=": "<=", ">": "<"}
POSITIVE = ["1", "2", "3", "5", "0.1", "0.3", "0.5", "0.9", "1.2", "1.5", "(1/3)", "(7/4)", "sqrt(2)", "pi", "e"]

# In a template, a capital other than L stands for one positive number, and n for one small whole number.
TIGHT = [
    "x > -1 => ln(1 + x) <= x",
    "x > 0 => ln(A*x) <= A*x - 1",
    "exp(A*x) >= 1 + A*x",
    "x != 0 => exp(A*x) > 1 + A*x",
    "x > 0 => A*x + B/x >= 2*sqrt(A*B)",
    "0 <= x <= A => x*(A - x) <= A^2/4",
    "0 <= x <= A => sqrt(x) + sqrt(A - x) <= sqrt(2*A)",
    "x >= -1 => (1 + x)^{n} >= 1 + {n}*x",
    "x >= -1, a >= 1 => (1 + x)^a >= 1 + a*x",
    "x >= 0 => x^(1 + A) >= 1 + (1 + A)*(x - 1)",
    "x >= 0, 0 < a <= 1 => x^a <= 1 + a*(x - 1)",
    "a > 1, x >= 0, y >= 0 => (x + y)^a >= x^a + y^a",
    "0 < a < 1, x >= 0, y >= 0 => (x + y)^a <= x^a + y^a",
    "x >= 0 => sqrt(A + x) <= sqrt(A) + x/(2*sqrt(A))",
    "x >= 0 => cbrt(1 + A*x) <= 1 + A*x/3",
    "x > 0 => x*ln(x) >= x - 1",
    "x > 0 => x/(A + x) < ln(1 + x/A)",
    "A*x^2 + B*y^2 >= 2*sqrt(A*B)*x*y",
    "x >= 0, y >= 0 => sqrt(x*y) <= (A*x + y/A)/2",
    "x > 0, y > 0 => x/y + A*y/x >= 2*sqrt(A)",
    "x + y = A => x^2 + y^2 >= A^2/2",
    "x >= 0, y >= 0, x + y <= A => x*y <= A^2/4",
    "x > 0, y > 0 => ln((x + y)/2) >= (ln(x) + ln(y))/2",
    "abs(x - A) + abs(x + B) >= A + B",
    "abs(A*x + y) <= A*abs(x) + abs(y)",
    "min(x, A*y) <= (x + A*y)/2",
    "0 <= x <= 1 => (1 + A)^x <= 1 + A*x",
    "0 < x < y => x^A < y^A",
    "0 < x <= y => A/y <= A/x",
    "A <= x <= A + B => (x - A)*(A + B - x) >= 0",
    "x >= A => x^{n} >= A^{n}",
    "x <= -A => x^3 + x <= -A^3 - A",
]
IDENTITIES = [
    "(U + V)^2 = U^2 + 2*U*V + V^2",
    "(U - V)*(U + V) = U^2 - V^2",
    "exp(U + V) = exp(U)*exp(V)",
    "A^(U + {n}) = A^{n}*A^U",
    "(A*B)^U = A^U*B^U",
    "ln(exp(U)) = U",
    "sqrt(U^2) = abs(U)",
    "abs(U*V) = abs(U)*abs(V)",
    "abs(U)^2 = U^2",
    "cbrt(U)^3 = U",
    "min(U, V) + max(U, V) = U + V",
    "max(U, V) - min(U, V) = abs(V - U)",
    "U != 0 => V*U/U = V",
    "U != V => (U^2 - V^2)/(U - V) = U + V",
    "U != 0, V != 0 => 1/U + 1/V = (U + V)/(U*V)",
    "U > 0, V > 0 => ln(U*V) = ln(U) + ln(V)",
    "U > 0 => ln(U^A) = A*ln(U)",
    "U > 0 => U^V = exp(V*ln(U))",
    "U >= 0 => sqrt(U)^2 = U",
    "U >= 0 => U^(A + 1) = U*U^A",
    "U >= 0, V >= 0 => sqrt(U*V) = sqrt(U)*sqrt(V)",
    "U <= 0 => abs(U) = -U",
    "sqrt(A^2*B) = A*sqrt(B)",
    "1/(sqrt(A + 1) + sqrt(A)) = sqrt(A + 1) - sqrt(A)",
    "p = A*q => L = 2^A/2",
    "L^q = 2^(p - q)",
]


class Generator:
    """Each method without arguments draws one piece of a claim, or one claim of a family."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def one_of(self, *options: str) -> str:
        return self.random.choice(options)

    def positive(self) -> str:
        return self.one_of(*POSITIVE)

    def number(self) -> str:
        return self.one_of("0", self.positive(), self.positive(), f"(-{self.positive()})")

    def expression(self, names: str, depth: int) -> str:
        """A formula in these one-letter variables. It can stand as the base of a power."""
        if depth == 0:
            return self.one_of(*names, *names, self.positive())
        a = self.expression(names, depth - 1)
        b = self.expression(names, self.random.randrange(depth))
        arithmetic = [f"({a} + {b})", f"({a} - {b})", f"({a}*{b})"]
        powers = [f"({a}^2)", f"({a}^3)", f"({a}^{self.positive()})", f"({a}/{b})", f"sqrt({a})", f"cbrt({a})"]
        others = [f"exp({a})", f"ln({a})", f"abs({a})", f"min({a}, {b})", f"max({a}, {b})"]
        return self.one_of(*arithmetic * 3, *powers, *others)

    def compared(self, a: str, b: str, relations: list[str]) -> str:
        relation = self.one_of(*relations)
        return self.one_of(f"{a} {relation} {b}", f"{a} {relation} {b}", f"{b} {MIRRORED[relation]} {a}")

    def within(self, name: str, ends: list[str]) -> str:
        """A range between two of the ends, which are in order."""
        lo, hi = sorted(self.random.sample(range(len(ends)), 2))
        return f"{ends[lo]} {self.one_of('<', '<=')} {name} {self.one_of('<', '<=')} {ends[hi]}"

    def filled(self, template: str) -> str:
        values = {letter: self.positive() for letter in "AB"}
        values |= {letter: self.expression("xy", self.random.randrange(2)) for letter in "UV"}
        return "".join(values.get(c, c) for c in template.format(n=self.random.randint(2, 5)))

    def exponents(self) -> str:
        sides = self.one_of("p:q", "p:q", "r:1", "p^2:q^2", "L:1", "p - q:0", f"p:{self.positive()}*q").split(":")
        fixed = f"p = {self.positive()}, q = {self.positive()}"
        ranged = f"{self.within('p', ['0.5', '1', '2', '3'])}, {self.within('q', ['0.5', '1', '2', '3'])}"
        return self.one_of(*[self.compared(sides[0], sides[1], RELATIONS)] * 3, fixed, ranged)

    def income(self) -> str:
        spellings = ["lambda:L", "lambda:L", "lambda:1", "2*lambda:2^r", "lambda^q:2^(p - q)", "lambda/L:1"]
        spellings += ["ln(lambda):(r - 1)*ln(2)", "lambda:max(1, L)", "lambda:min(1, L)", f"lambda:{self.positive()}"]
        spellings += ["(lambda - 1)*(lambda - L):0", "(2*lambda)^(q/p):2", f"lambda:{self.positive()}*L"]
        a, b = self.one_of(*spellings).split(":")
        return self.compared(a, b, RELATIONS)

    def band(self) -> str:
        """Hypotheses under which there are fixed points."""
        below, above = self.one_of("<", "<", "<="), self.one_of("<", "<", "<=")
        hill = self.one_of("p < q", "p < q", "p = 1, q = 2", "q = 3*p") + f", L {below} lambda {above} 1"
        valley = self.one_of("p > q", "p > q", "p = 3, q = 2", "r = 2") + f", 1 {below} lambda {above} L"
        point = self.one_of("p = 3, q = 2, lambda = 1.2", "p = 1, q = 2, lambda = 0.9", "p = 2, q = 1, lambda = 1.25")
        return self.one_of(hill, hill, valley, valley, point)

    def answer(self) -> str:
        subject, word = self.one_of("optimal", "greedy"), self.one_of("alice", "bazza", "draw")
        return f"{subject} {self.one_of('=', '!=', '!=')} {word}"

    def outcome(self) -> str:
        hypotheses = [self.income(), self.exponents(), self.income()][: self.random.randint(1, 3)]
        return f"{', '.join(hypotheses)} => {self.answer()}"

    def phi(self) -> str:
        ends = ["0", "0.5", "1", "2^(1/q)"]
        bound = self.one_of("2", "2", "2*L", "2^r", "1", "phi(0)", "phi(1)", "min(2, 2*L)", "max(2, 2*L)")
        one = f"{self.within('s', ends)} => {self.compared('phi(s)', bound, [*INEQUALITIES, '!='])}"
        pair = self.within(f"s {self.one_of('<', '<=')} t", ends)
        two = f"{pair} => {self.compared('phi(s)', 'phi(t)', INEQUALITIES)}"
        return f"{self.exponents()}, {self.one_of(one, one, two)}"

    def fixed_points(self) -> str:
        root = self.one_of("s_minus", "s_plus")
        pairs = [f"{root}:1", f"{root}:0", f"{root}^q:2", f"{root}^p:lambda", f"phi({root}):2*lambda"]
        pairs += ["s_minus:s_plus", "s_minus^q + s_plus^q:2", f"{root}:{self.positive()}", f"{root}:2^(1/q)"]
        a, b = self.one_of(*pairs).split(":")
        place = self.within("s", ["0", "s_minus", "s_plus", "2^(1/q)"])
        about_roots = f"{self.band()} => {self.compared(a, b, RELATIONS)}"
        between_roots = f"{self.band()}, {place} => {self.compared('phi(s)', '2*lambda', INEQUALITIES)}"
        return self.one_of(about_roots, about_roots, between_roots)

    def unequal(self) -> str:
        a, c = self.positive(), self.number()
        image = self.one_of(f"{a}*x", "x^2", "x^3", "abs(x)", "cbrt(x)", f"x/{a}", f"{a}/x", "x*exp(y)", "(-x)")
        return self.one_of(
            f"x != 0 => {image} {self.one_of('!=', '!=', '>')} 0",
            f"x != 0, y != 0 => {image}*y != 0",
            f"x != {c} => {self.one_of(f'{a}*x != {a}*{c}', f'(x - {c})^2 > 0', f'exp(x) != exp({c})')}",
            f"x != y => {self.one_of('x - y != 0', 'abs(y - x) > 0', 'min(x, y) < max(x, y)', 'x^2 + y^2 > 2*x*y')}",
            f"x >= {c}, x != {c} => x > {c}",
            f"{self.within('x', ['-1', '0', '0.3', '2'])} => {self.expression('x', 1)} != {c}",
        )

    def tight(self) -> str:
        """A tight inequality, or a near miss of one."""
        claim = self.filled(self.one_of(*TIGHT))
        strict = claim.replace(">=", ">").replace("<=", "<")
        return self.one_of(claim, claim, claim, strict, f"{claim} {self.one_of('+', '-')} 1e-9")

    def identity(self) -> str:
        claim = self.filled(self.one_of(*IDENTITIES))
        return self.one_of(*[claim] * 6, claim.rpartition("=> ")[2], f"{claim} + 1e-20")

    def impossible(self) -> str:
        u, c = self.expression("xy", 1), self.positive()
        hypotheses = self.one_of(
            f"{u} > {c}, {u} {self.one_of('<', '<=', '=')} {c}",
            f"{u}^2 < {self.one_of('0', f'-{c}')}",
            f"x = {c}, x = {c} + 1",
            f"x < y, y {self.one_of('<', '<=')} z, z <= x",
            f"x < 0, {self.one_of('sqrt(x)', 'ln(x)', 'x^0.5', 'phi(x)')} < {c}",
            f"x = {c}, 1/(x - {c}) > 0",
            f"p {self.one_of('<', '<=', '=')} {self.one_of('0', f'-{c}')}",
            "p < q, L >= 1",
            f"p = {c}, q = 2*{c}, lambda = 2, {self.one_of('s_minus', 's_plus')} > 0",
            f"{self.band()}, {self.one_of('s_minus > 1', 's_plus < 1', 's_plus < s_minus')}",
        )
        return f"{hypotheses} => {self.one_of(self.answer(), '0 > 1', 'ln(x) > 1/y', 's_plus < 0', f'{u} = 7')}"

    def margin(self) -> str:
        names = self.one_of("x", "x", "xy")
        ranges = [self.within(name, ["-1", "0", "0.1", "1/3", "1", "sqrt(2)", "3"]) for name in names]
        bound = self.one_of(self.number(), self.expression(names, 1))
        return f"{', '.join(ranges)} => {self.compared(self.expression(names, 2), bound, INEQUALITIES)}"

    def consequence(self) -> str:
        """What follows, or nearly, from comparisons between unknown values."""
        u, v, c = self.expression("x", 1), self.expression("xy", 1), self.positive()
        f = self.one_of("exp(_)", "_^3", f"{c}*_", f"_ + {c}", "cbrt(_)", "sqrt(_)", "ln(_)", "2^_", f"max(_, {c})")
        relation = self.one_of(*RELATIONS)
        sign = self.one_of("", f"{u} > 0, {v} > 0, ")
        return f"{sign}{u} {relation} {v} => {f.replace('_', u)} {relation} {f.replace('_', v)}"

    def formula(self, atom: Callable[[], str], depth: int) -> str:
        """Atoms joined by connectives, in parentheses."""
        if depth == 0:
            return f"({atom()})"
        a, b = self.formula(atom, depth - 1), self.formula(atom, self.random.randrange(depth))
        return self.one_of(f"({a} or {b})", f"({a} or {b})", f"({a} and {b})", f"(not {a})", f"({a} <=> {b})")

    def logic(self) -> str:
        def atom() -> str:
            side = self.one_of("x", "x", "y", "x + y", "x^2", "1/x", "ln(x)", "abs(y)")
            members = ", ".join(self.random.sample(["-1", "0", "1", "2", "3"], 2))
            return self.one_of(*[self.compared(side, self.one_of("0", "1"), RELATIONS)] * 5, f"x in {{{members}}}")

        return f"{self.formula(atom, 1)}, {self.formula(atom, 1)} => {self.formula(atom, 2)}"

    def cells(self) -> str:
        """Outcomes on both sides of the claim."""

        def atom() -> str:
            a, b = self.one_of("p:q", "lambda:1", "lambda:L").split(":")
            return self.one_of(self.answer(), self.answer(), self.compared(a, b, RELATIONS), "optimal = greedy")

        return f"{self.formula(atom, 0)}, {self.formula(atom, 1)} => {self.formula(atom, 1)}"

    def last_turn(self) -> str:
        game = self.one_of("p = 1, q = 2", "p = 3, q = 2", "p = 2, q = 1", "p = q")
        ends = self.one_of("0.1 0.4 0.6 0.65", "0.8 0.85 0.9", "1.1 1.2 1.3", "1.5 1.6 1.9", "2.1 2.5 4 9").split()
        turn = self.one_of("optimal.end", "greedy.end")
        bound = self.compared(turn, str(self.random.randint(2, 12)), RELATIONS)
        ranged = f"{game}, {self.within('lambda', ends)} => {bound}"
        backward = f"{game}, {bound} => {self.one_of(self.answer(), self.compared('lambda', ends[1], INEQUALITIES))}"
        formula = self.one_of("lambda/(lambda - L)", "L/(L - lambda)", "max(lambda, L)/abs(lambda - L)", "greedy.end")
        relation = self.one_of(f"> {formula}", f"<= {formula} + {self.random.randint(0, 3)}")
        symbolic = f"{self.compared('p', 'q', INEQUALITIES)}, {self.answer()} => optimal.end {relation}"
        return self.one_of(ranged, ranged, backward, symbolic)

    def limit(self) -> str:
        other = self.one_of("s_minus", "s_plus", "1", "0", "s_plus(lambda)", "lambda^(1/p)")
        return f"{self.one_of(self.band(), 'greedy = draw')} => {self.compared('greedy.limit', other, RELATIONS)}"

    def scaled(self) -> str:
        a, b = self.one_of("lambda:mu^r*L", "2*lambda:(2*mu)^r", "lambda:mu^r", "lambda:mu", "lambda:L").split(":")
        mu = self.one_of("mu > 0", "mu <= 1", "mu >= 1", f"mu = {self.positive()}")
        return f"{mu}, {self.compared('p', 'q', RELATIONS)}, {self.compared(a, b, RELATIONS)} => {self.answer()}"


def claims(count: int, seed: int) -> Iterator[str]:
    """A shorter list with the same seed is the beginning of a longer one."""
    draw = Generator(seed)
    families: list[Callable[[], str]] = [draw.outcome, draw.phi, draw.fixed_points, draw.unequal, draw.tight]
    families += [draw.identity, draw.impossible, draw.margin, draw.consequence]
    families += [draw.logic, draw.cells, draw.last_turn, draw.limit, draw.scaled]
    for index in range(count):
        yield families[index % len(families)]()


if __name__ == "__main__":
    given = [int(argument) for argument in sys.argv[1:]]
    print(*claims(*given, *[100, 1][len(given) :]), sep="\n")
