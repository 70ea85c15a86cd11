"""The script as a reviewer runs it."""

from support import ROOT, Case, verify


class Theorems(Case):
    def test_the_script_holds_the_table_of_theorems(self):
        table = (ROOT / "proofs/theorems.txt").read_text(encoding="utf-8")
        self.assertEqual(verify.THEOREMS, table, "paste proofs/theorems.txt into proofs/verify.py")

    def test_a_free_variable_of_a_theorem_occurs_in_a_hypothesis(self):
        for row in verify.THEOREMS.splitlines():
            if row and not row.startswith("#"):
                given, shown = ({x for a in atoms for x in a.names} for atoms in verify.theorem(row.split(":")[0]))
                self.assertLessEqual(set(filter(verify.is_variable, shown - given)), set(verify.PARAMETERS), row)
