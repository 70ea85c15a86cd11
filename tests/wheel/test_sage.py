"""Sage's own objects. Its preparser makes one of every literal, in a keyword or an index too."""

import ineko
from helpers import InFolder
from passagemath_symbolics import AA, QQ, RDF, RIF, RR, SR, ZZ, Mod, e, log, matrix, oo, pi, sqrt, var, vector

NUMBERS = [
    (ZZ(2), "2"),
    (QQ(4) / 3, "4/3"),
    (AA(3) / 2, "3/2"),
    (RR("1.2"), "1.2"),
    (RDF(1.2), "1.2"),
    (sqrt(ZZ(2)) / 2, "1/2*sqrt(2)"),
    (e ** (QQ(1) / 2), "e^(1/2)"),
    (log(ZZ(3), ZZ(2)), "ln(3)/ln(2)"),
    (RR("0.5") * pi, "0.5*pi"),
]
NEAR_ONE = RR(1 + 2**-52)
NOT_NUMBERS = [
    *(oo, SR(oo), sqrt(ZZ(-2)), matrix([[2]])),
    # These print as valid input.
    *(Mod(3, 7), vector([2]), RIF(2), var("p"), QQ["p"].gen(), QQ[["e"]].gen(), NEAR_ONE, SR(NEAR_ONE), NEAR_ONE * pi),
]


class Sage(InFolder):
    def test_its_numbers_are_read_exactly(self):
        for value, text in NUMBERS:
            with self.subTest(text):
                self.assertEqual(ineko.certify(3, 2, value).certificate["query"]["lambda"], text)

    def test_what_only_prints_like_a_number_is_refused(self):
        for value in NOT_NUMBERS:
            with self.subTest(str(value)):
                self.assertRaises(ineko.InputError, ineko.certify, 3, 2, value)
                bad, good = ineko.batch([(3, 2, value), (3, 2, 1.2)])
                self.assertEqual((bad.optimal, bad.error[:5], good.error), (None, "row 1", None))

    def test_a_table_says_why_it_refuses_a_float(self):
        self.assertIn("1.00000000000000 and hidden digits", ineko.batch([(3, 2, NEAR_ONE)])[0].error)

    def test_its_literals_serve_wherever_pythons_do(self):
        answer = ineko.certify(ZZ(3), ZZ(2), RR("1.2"), digits=ZZ(20))
        self.assertEqual(answer, ineko.certify(3, 2, 1.2, digits=20))
        self.assertEqual(ineko.batch(p=[ZZ(3), ZZ(4)], q=ZZ(2), lam=QQ(6) / 5)[ZZ(0)].optimal_ends_at, 13)
        root = ineko.evaluate("sqrt(2)", digits=ZZ(2)).value
        values = [QQ(7) / 5, RR("1.4"), RR("1.45"), ZZ(1), QQ(151) / 100]
        self.assertEqual([value in root for value in values], [True, True, True, False, False])
        self.assertRaisesRegex(ineko.InputError, "decimal or a fraction", root.__contains__, sqrt(ZZ(2)))
