"""Each rule of differentiation agrees with a difference quotient."""

from decimal import Decimal

from support import Case, facts_of, verify


class Derivative(Case):
    def test_every_rule(self):
        at, u, v = verify.precision(80), "(x^3 + 2)", "(7 - x*x*x*x)"
        forms = [f"{u} {op} {v}" for op in "+-*/^"] + [f"-{u}", f"{u}^2.5", f"2.5^{u}", f"{u}/3", f"3/{u}"]
        forms += [f"{f}({u})" for f in ("sqrt", "exp", "ln")] + [f"{f}({v})" for f in ("abs", "cbrt")]
        for text in [*forms, f"min({u}, {v})", f"max({u}, {v})"]:
            f = verify.read_expression(text)
            ahead = verify.substitute(f, {"x": verify.formula("x + 1e-30")})
            error = verify.formula("(u - v)/1e-30 - d", ahead, f, d=verify.derivative(f, "x"))
            for x in "0.3", "1.9":
                self.assertLess(at.abs(facts_of(f"x = {x}").enclose(error, at)).hi, Decimal("1e-20"), (text, x))
