"""A slice of the comparison with Arb."""

import contextlib
import io
import os
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))

from compare_with_arb import compare, judged  # noqa: E402

ROW = {
    "p": "3",
    "q": "2",
    "lambda": "1.2",
    "mu": "1",
    "optimal": "bazza",
    "optimal_ends_at": "13",
    "greedy": "draw",
    "greedy_ends_at": "",
    "fixed_points": "two",
    "s_minus_lo": "0.532306968919",
    "s_minus_hi": "0.53230696892",
    "s_plus_lo": "1.31020963621",
    "s_plus_hi": "1.31020963622",
}


class Arb(unittest.TestCase):
    def test_seeded_queries_agree(self):
        tally = compare(os.environ.get("INEKO", ROOT / "target/debug/ineko"), 1500, 7)
        self.assertEqual(tally["disagree"], 0)
        self.assertGreater(tally["agree"], 1480)

    def test_seeded_queries_agree_at_more_digits(self):
        for digits in (15, 20, 30, 100):
            tally = compare(os.environ.get("INEKO", ROOT / "target/debug/ineko"), 200, digits, digits)
            self.assertEqual(tally, {"agree": 200})

    def test_too_few_digits_are_noticed(self):
        with contextlib.redirect_stdout(io.StringIO()):
            self.assertEqual(judged(ROW, 15), "disagree")

    def test_a_wrong_answer_is_noticed(self):
        self.assertEqual(judged(ROW), "agree")
        for change in [
            {"optimal": "alice"},
            {"optimal_ends_at": "11"},
            {"optimal_ends_at": "15"},
            {"greedy": "bazza"},
            {"fixed_points": "none"},
            {"s_minus_hi": "0.5323069689195"},
            {"s_plus_lo": "1.3"},
            {"s_plus_lo": ROW["s_minus_lo"], "s_plus_hi": ROW["s_minus_hi"]},
        ]:
            with contextlib.redirect_stdout(io.StringIO()):
                self.assertEqual(judged(ROW | change), "disagree", change)
