"""A slice of the comparison of the fast path with the checker."""

import os
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))

from compare_with_checker import compare  # noqa: E402


class FastPath(unittest.TestCase):
    def test_the_checker_proves_each_row(self):
        self.assertEqual(compare(os.environ.get("INEKO", ROOT / "target/debug/ineko"), 4000, 7), 4000)
