"""The normal form settles the listed ties, and what it says of random expressions agrees with their values."""

import csv
import random

from support import ROOT, Case, facts_of, verify


def difference(left, right):
    return verify.read_expression(f"({left}) - ({right})")


def random_expression(rng, depth):
    if depth == 0:
        return rng.choice(["x", "y", "x", "2", "3", "6", "0.5", "1", "0", "(-1)", "(1 - x)", "sqrt(2)"])
    u, v = (random_expression(rng, rng.randrange(depth)) for _ in range(2))
    forms = ["({u} + {v})", "({u} - {v})", "({u}*{v})", "({u}/{v})", "({u}^{v})", "({u}^2)", "({u}^3)", "({u}^1.5)"]
    forms += ["sqrt({u})", "cbrt({u})", "abs({u})", "exp({u})", "ln({u})", "min({u}, {v})", "max({u}, {v})", "(-{u})"]
    return rng.choice(forms).format(u=u, v=v)


# Pairs that are equal for some signs of u and v, or for all, so that a rule that forgets a sign shows.
LOOKALIKES = [
    ("sqrt({u}^2)", "{u}"),
    ("sqrt({u}^2)", "-{u}"),
    ("abs({u}*{v})", "{u}*abs({v})"),
    ("({u}^2)^{v}", "{u}^(2*{v})"),
    ("({u}^{v})^0.5", "{u}^({v}/2)"),
    ("sqrt({u}*{v})*sqrt({u}/{v})", "{u}"),
    ("cbrt({u}^3)", "abs({u})"),
    ("ln({u}^2)", "2*ln(abs({u}))"),
    ("exp(ln({u}*{v}))", "abs({u})*{v}"),
    ("min({u}, {v})", "{u}"),
    ("sqrt({u}^2 + 2*{u}*{v} + {v}^2)", "{u} + {v}"),
    ("({u} + {v})^2", "{u}^2 + {v}*(2*{u} + {v})"),
]


class NormalForm(Case):
    def test_the_listed_ties(self):
        with open(ROOT / "tests/cases/ties.tsv", encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        self.assertGreater(len(rows), 100)
        for row in rows:
            with self.subTest(**row):
                value = facts_of(row["hypotheses"]).fraction(difference(row["left"], row["right"]))
                self.assertEqual("equal" if value == 0 else "unequal", row["verdict"])

    def test_an_answer_holds_wherever_the_expression_is_defined(self):
        rng, at, confirmed = random.Random(1), verify.precision(40), 0
        ranges = {"": ["-2", "-1", "-0.3", "0", "0.5", "1", "3"], "x > 0": ["0.5", "1", "3"], "x <= 0": ["-2", "0"]}
        for _ in range(1200):
            u, v = random_expression(rng, rng.randrange(3)), random_expression(rng, rng.randrange(3))
            e = difference(*(side.format(u=u, v=v) for side in rng.choice(LOOKALIKES)))
            hypotheses = rng.choice(list(ranges))
            claimed = facts_of(hypotheses).fraction(e)
            for _ in range(0 if claimed is None else 5):
                place = f"x = {rng.choice(ranges[hypotheses])}, y = {rng.choice(ranges[''])}"
                try:
                    value = facts_of(place).enclose(e, at)
                except verify.Undefined:
                    continue
                if value:
                    self.assertIn(0, at.subtract(value, at.fraction(claimed)).signs, f"{e} = {claimed} at {place}")
                    confirmed += 1
        self.assertGreater(confirmed, 1000)
