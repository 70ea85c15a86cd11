"""`batch`, on DataFrames, rows, files and grids."""

import collections
import csv
import io
import pickle
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import ineko
import numpy
import pandas
from helpers import BINARY, ROOT, InFolder, run

TABLE = """p,q,lambda,mu,note
3,2,1.2,,"a, ""b"" <i>"
1,2,1+1e-50,,bracketed
0,2,1,,bad
2.048,1.024,1.125,,three decimals
2,1,6,2,
"""


def frame():
    return pandas.read_csv(io.StringIO(TABLE))


def by_command(*flags):
    return list(csv.DictReader(io.StringIO(run(BINARY, "batch", *flags, input=TABLE).stdout)))


class Frames(InFolder):
    def test_it_has_the_commands_columns_as_numbers(self):
        ours, theirs = ineko.batch(frame()), pandas.DataFrame(by_command("-"))
        self.assertEqual(list(ours.columns), list(theirs.columns))
        for name in ours.columns[5:].drop("error"):
            if name.endswith(("_lo", "_hi", "_at")):
                self.assertEqual(ours[name].dtype, "float64")
                numbers = [float(cell) if cell and ".." not in cell else numpy.nan for cell in theirs[name]]
                numpy.testing.assert_array_equal(ours[name], numbers)
            else:
                self.assertEqual(list(ours[name].astype(object).fillna("")), list(theirs[name]))
        self.assertEqual(list(ours.error), [None, None, "row 3: p must be positive, and 0 is not", None, None])

    def test_it_keeps_the_index_and_the_other_columns(self):
        given = frame().assign(when=pandas.Timestamp("2024-01-02"), optimal=True)
        given[7] = [[1]] * 5
        given.index = pandas.MultiIndex.from_tuples([("a", 1)] * 5, names=["run", None])
        before = given.copy()
        answered = ineko.batch(given, output="x.csv")
        pandas.testing.assert_frame_equal(given, before)
        own = answered.iloc[:, :8].rename(columns={"input_optimal": "optimal"})
        pandas.testing.assert_frame_equal(own, given)
        self.assertIn("2024-01-02 00:00:00,True,[1]", Path("x.csv").read_text())
        self.assertEqual(ineko.batch(given.iloc[:0]).shape, (0, answered.shape[1]))

    def test_a_parameter_in_the_index_is_read(self):
        answered = ineko.batch(frame().set_index(["mu", "p"]))
        self.assertEqual(list(answered.s_plus_lo.fillna(0)), list(ineko.batch(frame()).s_plus_lo.fillna(0)))

    def test_each_type_of_column_means_what_it_prints_as(self):
        for kind in ("float64", "float32", "Float32", "Sparse[float32]", "category", "object", "str"):
            table = pandas.DataFrame({"P": [3], "q": pandas.array([2], "Int8"), "λ": [1.2]}).astype({"λ": kind})
            ineko.batch(table, output="x.jsonl")
            self.assertEqual(ineko.check("x.jsonl").certificate, ineko.certify(3, 2, "1.2").certificate, kind)

    def test_floats_still_bracket_the_roots_and_turns(self):
        # For (2, 1), the roots are 1 ± √(λ − 1). For p = q = 2 and λ = 1 + 1/k, the last turn is k + 2.
        budgets = [Fraction(k, 97) for k in range(98, 190)]
        answered = ineko.batch(pandas.DataFrame({"p": 2, "q": 1, "lam": budgets}), digits=30)
        for budget, lo, hi in zip(budgets, answered.s_plus_lo, answered.s_plus_hi, strict=True):
            for reading in (Fraction, lambda x: Fraction(repr(x))):
                self.assertTrue((reading(lo) - 1) ** 2 <= budget - 1 <= (reading(hi) - 1) ** 2)
            self.assertLess(hi - lo, 1e-15)
        for zeros in (20, 400):
            row = ineko.batch(pandas.DataFrame({"p": [2], "q": 2, "lam": f"1 + 1e-{zeros}"})).iloc[0]
            self.assertTrue(float(row.optimal_ends_at_lo) <= 10**zeros + 2 <= float(row.optimal_ends_at_hi))
            self.assertTrue(numpy.isnan(row.optimal_ends_at))

    def test_a_column_that_could_change_the_game_is_not_passed_over(self):
        table = frame().drop(columns="mu")
        self.assertRaisesRegex(ineko.InputError, "mu_value", ineko.batch, table.assign(mu_value=2))
        self.assertRaisesRegex(ineko.InputError, "both named", ineko.batch, table.assign(lam=2))
        self.assertRaisesRegex(ineko.InputError, "`q`", ineko.batch, table.drop(columns="q"))
        general = pandas.DataFrame({"p": [1], "q": 2, "lam": 0.23, "alpha": 2, "beta": 2})
        with self.assertWarnsRegex(ineko.InekoWarning, "budgets"):
            self.assertEqual(ineko.batch(general).optimal[0], "bazza")
        self.assertEqual(ineko.batch(general, budgets=True).optimal[0], "alice")


class Rows(InFolder):
    def test_any_iterable_of_rows_will_do(self):
        Game = collections.namedtuple("Game", "lam q p")
        for rows in (
            [(3, 2, 1.2)],
            iter([[3, 2, "1.2"]]),
            csv.reader(["q,p,lambda", "2,3,1.2"]),
            io.StringIO("q,p,lambda\n2,3,1.2"),
            {"p": [3], "q": [2], "lambda": pandas.Series([1.2], dtype="float32")},
            [{"lam": 1.2, "p": 3, "q": 2, "note": [1]}],
            [Game(1.2, 2, 3)],
            numpy.array([[3, 2, 1.2]]),
            numpy.array([(1.2, 2, 3)], dtype=[("lam", float), ("q", int), ("p", int)]),
            {"p": [3], "q": [2], "lambda": [1.2]},
            "p q lambda\n3 2 1.2",
        ):
            (row,) = ineko.batch(rows)
            self.assertEqual((row.optimal_ends_at, row["s_minus_lo"]), (13, Decimal("0.532306968919")), rows)

    def test_what_may_be_meant_otherwise_is_refused_or_noted(self):
        with self.assertWarnsRegex(ineko.InekoWarning, "μ"):
            self.assertEqual(ineko.batch([(3, 2, 1.2, 2)])[0].mu, 2)
        self.assertRaisesRegex(ineko.InputError, "pair", ineko.batch, p=3, q=2, lam=(1, 2))

    def test_the_other_columns_of_a_file_stay_text(self):
        row = ineko.batch("id,p,q,lambda\n007,3,2,6/5").to_pandas().iloc[0]
        self.assertEqual((row["id"], row["lambda"]), ("007", 1.2))

    def test_a_row_with_a_very_long_game_can_be_shown(self):
        row = ineko.batch([(3, 2, "L - 1e-5000")])[0]
        self.assertGreater(row.optimal_ends_at_lo, 10**4999)
        self.assertRegex(repr(row), r"'optimal': 'bazza', .*'optimal_ends_at_lo': 2\.\d+…e5000, ")

    def test_what_is_no_row_stops_nothing(self):
        rows = ineko.batch([None, "321", (3, 2), {1, 2, 3}, (3, 2, 1, 1, 1), {"p": 3}, (3, 2, 1.2)])
        self.assertEqual([row.optimal for row in rows], [None] * 6 + ["bazza"])
        self.assertTrue(all(row.error for row in rows[:-1]))
        self.assertEqual((rows.status, len(rows.to_pandas())), ("bad input", 7))
        for arguments in ({"table": 5}, {}, {"p": 3}, {"table": [], "p": 3}, {"table": {"p": 3}}):
            self.assertRaises(ineko.InputError, ineko.batch, **arguments)

    def test_a_cell_does_not_change_how_another_is_read(self):
        rows = ineko.batch([("1,5", "2.048", '"1'), ("1,5", "2.048", 1), ("p", "q", "lambda"), ("#", 1, 1)])
        self.assertEqual([row.error is None for row in rows], [False, True, False, False])
        self.assertEqual(rows.certificate[1]["query"]["q"], "2.048")

    def test_a_file_and_a_grid_pickle_and_save_as_the_command_does(self):
        sample = ROOT / "data/sample.csv"
        for result, flags in (
            (ineko.batch(sample), [sample]),
            (
                ineko.batch(p=[3, Fraction(7, 2)], q=2, lam="1..L/4", mu=numpy.array([1, 2])),
                ["--p", "3;7/2", "--q", "2", "--lambda", "1..L/4", "--mu", "1;2"],
            ),
        ):
            copy = pickle.loads(pickle.dumps(result))
            self.assertEqual((copy, list(copy)), (result, list(result)))
            for form in (".csv", ".jsonl", ".html"):
                copy.save(f"ours{form}")
                self.succeeds(BINARY, "batch", *flags, "-o", f"theirs{form}")
                self.assertEqual(Path(f"ours{form}").read_bytes(), Path(f"theirs{form}").read_bytes())
        self.assertEqual(list(result.to_pandas().p.unique()), [3, 3.5])

    def test_a_file_that_has_changed_is_not_saved_in_its_place(self):
        Path("t.csv").write_text("p,q,lambda\n3,2,1.2\n")
        result = ineko.batch("t.csv")
        Path("t.csv").write_text("p,q,lambda\n3,2,1.3\n")
        self.assertRaisesRegex(ineko.InputError, "has changed", result.save, "x.csv")

    def test_pandas_reads_the_commands_turns_as_numbers(self):
        printed = run(BINARY, "batch", "--p", "2", "--q", "2", "--lambda", "1.01;1+1e-30").stdout
        self.assertEqual(list(pandas.read_csv(io.StringIO(printed)).optimal_ends_at_hi), [102, 1e30])
