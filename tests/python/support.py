"""What the tests of proofs/verify.py share. Run them with `python3 -m unittest discover tests/python`."""

import decimal
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.dont_write_bytecode = True
sys.path.insert(0, str(ROOT / "proofs"))

import verify  # noqa: E402


class Case(unittest.TestCase):
    """A test with a fresh work limit, in which any rounding by a bare operator is an error, as it is in the script."""

    def setUp(self):
        decimal.setcontext(verify.EXACT)
        verify.Allowance.work, verify.Allowance.digits = 1e9, 2000


def facts_of(hypotheses):
    return verify.assume(()).plus(*(verify.read_statement(f"{hypotheses} => 0 = 0")[0] if hypotheses else ()))
