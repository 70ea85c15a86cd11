"""Each function gives what its command does."""

import csv
import inspect
import json
import pickle
import re
import shlex
import warnings
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import ineko
from helpers import BINARY, COMMAND, ROOT, InFolder, run

CLAIMS = ROOT / "data/corrected.toml"
OPEN = "pi - 3.14159265358979323846264338327"
SAME = {
    "certify 3 2 1.2": lambda: ineko.certify(3, 2, 1.2),
    "certify 1 2 1+1e-9 --mu 1 --digits 30 --max-turns 9": lambda: ineko.certify(
        1, 2, "1+1e-9", digits=30, max_turns=9
    ),
    "certify 1 2 0.5 --mu 2 --alpha 2 --beta 3 --first bazza": lambda: ineko.certify(
        1, 2, 0.5, mu=2, alpha=2, beta=3, first="bazza"
    ),
    f"certify 1 2 'L + {OPEN}' --max-bits 64": lambda: ineko.certify(1, 2, f"L + {OPEN}", max_bits=64),
    "orbit 1 2 0.9": lambda: ineko.orbit(1, 2, 0.9),
    "orbit 3 2 1.2 --start 0.5 --steps 4": lambda: ineko.orbit(3, 2, 1.2, start=0.5, steps=4),
    "boundary 3 2": lambda: ineko.boundary(3, 2),
    "boundary _ 2 --lambda 1.2": lambda: ineko.boundary(None, 2, 1.2),
    "boundary 2..4 2 --step 1": lambda: ineko.boundary((2, 4), 2, step=1),
    "map": ineko.map,
    "map --p 1 --q 2 --beta 0..3 --depth 2": lambda: ineko.map(1, 2, beta=(0, 3), depth=2),
    "prove 'lambda = 1 => optimal = draw'": lambda: ineko.prove("lambda = 1 => optimal = draw"),
    "prove 'x > c => x^2 > c' --define 'c = 2' --have 'x > 3' --have 'x > 1' --budget 1": lambda: ineko.prove(
        "x > c => x^2 > c", define={"c": 2}, have=["x > 3", "x > 1"], budget=1
    ),
    "prove 'x > 1, x < 0 => x = 7'": lambda: ineko.prove("x > 1, x < 0 => x = 7"),
    f"audit {shlex.quote(str(CLAIMS))}": lambda: ineko.audit(CLAIMS),
    "solve 'x^2 < 2' --for x=0..2 --digits 5": lambda: ineko.solve("x^2 < 2", {"x": (0, 2)}, digits=5),
    "solve 'x^2 < y' --for x=0..1 --for y=0..1 --depth 3": lambda: ineko.solve(
        "x^2 < y", ["x=0..1", "y=0..1"], depth=3
    ),
    "eval 's_plus/mu' --p 3 --q 2 --lambda 4 --mu 2": lambda: ineko.evaluate("s_plus/mu", p=3, q=2, lam=4, mu=2),
    "play 1 2 0.9": lambda: ineko.play(1, 2, 0.9),
    "play 1 2 0.9 --moves '0.5, max' --alice greedy --bazza zero --turns 5": lambda: ineko.play(
        1, 2, 0.9, moves=[0.5, "max"], alice="greedy", bazza="zero", turns=5
    ),
}
FORMS = (".json", ".jsonl", ".csv", ".svg", ".html", ".tex", ".v", "/")
# These hold a command line and a claims file as they were typed, which a result in Python does not have.
AS_TYPED = ("commands.sh", "claims-1.toml", "SHA256SUMS")


def saved(path):
    path = Path(path)
    if path.is_dir():
        files = [file for file in path.rglob("*") if file.is_file()]
        return {file.relative_to(path): file.name in AS_TYPED or file.read_bytes() for file in files}
    return path.read_bytes() if path.exists() else None


class Commands(InFolder):
    def test_each_has_the_certificate_report_and_status_of_its_command(self):
        for line, call in SAME.items():
            with self.subTest(line):
                result, printed = call(), run(BINARY, *shlex.split(line))
                self.assertEqual(result.to_json(), run(BINARY, *shlex.split(line), "--json").stdout)
                self.assertEqual(str(result), printed.stdout)
                self.assertEqual(result.status, {0: "decided", 1: "refuted", 3: "undecided"}[printed.returncode])
                self.assertLess(len(repr(result)), 120)
                self.assertEqual(ineko.check(result).certificate, result.certificate)

    def test_a_pickled_result_is_equal_and_saves_what_its_command_does(self):
        warnings.simplefilter("ignore", ineko.InekoWarning)
        results = []
        for number, (line, call) in enumerate(SAME.items()):
            result = pickle.loads(pickle.dumps(original := call()))
            self.assertEqual((result, hash(result)), (original, hash(original)))
            self.assertNotIn(result, results)
            results.append(result)
            forms = []
            for form in FORMS:
                try:
                    result.save(f"ours{number}{form}")
                    forms.append(form)
                except ineko.InputError as error:
                    self.assertIn(form, (".json", ".svg"))
                    self.assertIn(
                        str(error).replace("ours", "x"),
                        run(BINARY, *shlex.split(line), "-o", f"x{number}{form}").stderr,
                    )
            run(BINARY, *shlex.split(line), *(f"--output=theirs{number}{form}" for form in forms))
            for form in forms:
                with self.subTest(line=line, form=form):
                    self.assertEqual(saved(f"ours{number}{form}"), saved(f"theirs{number}{form}"))

    def test_a_bundle_has_the_command_that_asks_the_same(self):
        ineko.certify(3, 2, 1.2).save("bundle/")
        self.assertIn("\nineko certify 3 2 1.2 -o again/1.jsonl\n", Path("bundle/commands.sh").read_text())

    def test_a_forged_pickle_is_refused(self):
        forged = pickle.dumps(ineko.certify(3, 2, 1.2)).replace(b'\\"lambda\\":\\"1.2', b'\\"lambda\\":\\"1.5')
        self.assertRaises(ineko.InvalidCertificate, pickle.loads, forged)

    def test_every_flag_is_a_keyword(self):
        listed = run(BINARY, "--help").stdout.split("Commands:")[1].split("Options:")[0]
        commands = set(re.findall(r"^  (\w+)", listed, re.MULTILINE)) - {"completions", "man", "help"}
        self.assertEqual(len(commands), 11)
        for command in commands:
            keywords = inspect.signature(getattr(ineko, command.replace("eval", "evaluate"))).parameters
            keywords = {**keywords, **inspect.signature(ineko.CertifyResult.save).parameters}
            flags = re.findall(r"^ +(?:-\w, )?--([\w-]+)", run(BINARY, command, "-h").stdout, re.MULTILINE)
            for flag in set(flags) - {"json", "output", "help"}:
                self.assertIn({"lambda": "lam", "for": "for_"}.get(flag, flag.replace("-", "_")), keywords, command)

    def test_the_flags_for_a_paper_give_the_same_bytes(self):
        answer = ineko.certify(3, 2, 1.2)
        figure = {"panel": "greedy", "bare": True}
        lemma = {"fragment": True, "environment": "lemma", "label": "a", "caption": "$p = 3$", "no_proof": True}
        table = {"fragment": True, "label": "b"}
        for result, line, ending, wishes in [
            (answer, "certify 3 2 1.2", "tex", lemma),
            (answer, "certify 3 2 1.2", "html", {"name": "Theorem 1"}),
            (ineko.check(answer), "certify 3 2 1.2", "tex", lemma),
            (ineko.map(r=(1, 2), depth=3), "map --r 1..2 --depth 3", "pdf", figure),
            (ineko.batch(p=[3, 4], q=2, lam=1.2), "batch --p 3;4 --q 2 --lambda 1.2", "tex", table),
        ]:
            flags = [
                f"--{key.replace('_', '-')}" + ("" if value is True else f"={value}") for key, value in wishes.items()
            ]
            run(BINARY, *line.split(), *flags, "-o", f"theirs.{ending}")
            result.save(f"ours.{ending}", **wishes)
            self.assertEqual(Path(f"ours.{ending}").read_bytes(), Path(f"theirs.{ending}").read_bytes(), line)
        for wishes in [{"panel": "left"}, {"label": "a"}, {"fragment": True, "label": 1}]:
            self.assertRaises(ineko.InputError, answer.save, "refused.tex", **wishes)

    def test_the_installed_command_is_the_same(self):
        for line in ["certify 3 2 1.2", "prove 'x > 0'", "certify 0 1 1", "certify", "play --help"]:
            ours, theirs = (run(program, *shlex.split(line)) for program in (COMMAND, BINARY))
            self.assertEqual(
                (ours.returncode, ours.stdout, ours.stderr), (theirs.returncode, theirs.stdout, theirs.stderr)
            )


class Values(InFolder):
    def test_the_outcomes_are_those_of_the_cases(self):
        with open(ROOT / "tests/cases/points.csv", encoding="utf-8") as file:
            cases = list(csv.DictReader(file))
        self.assertGreater(len(cases), 20)
        for case in cases:
            answer = ineko.certify(case["p"], case["q"], case["lambda"], mu=case.get("mu") or 1)
            self.assertEqual((answer.optimal.outcome, answer.greedy.outcome), (case["optimal"], case["greedy"]))

    def test_brackets_are_decimals_and_turns_are_ints(self):
        # For (2, 1), φ(s) = 2λ reads (s − 1)² = λ − 1.
        answer = ineko.certify(2, 1, 1.5, digits=60)
        lo, hi = (Fraction(end) - 1 for end in (answer.s_plus.lo, answer.s_plus.hi))
        self.assertTrue(lo**2 < Fraction(1, 2) < hi**2 and hi - lo <= Fraction(1, 10**59))
        self.assertIsInstance(answer.s_minus.lo, Decimal)
        self.assertEqual(
            [x in ineko.certify(2, 1, 1.01).s_minus for x in (0.9, Fraction(9, 10), 1)], [True, True, False]
        )
        self.assertEqual((answer.fixed_points, answer.greedy), ("two", ineko.Ending("draw", None)))
        # For p = q = 2, Bazza has no move on the first even turn n with λ(n − 1) > n.
        answer = ineko.certify(2, 2, "1 + 1e-5000")
        self.assertTrue(answer.optimal.ends_at.exact == 10**5000 + 2)
        self.assertEqual((answer.s_minus, answer.s_plus, answer.fixed_points), (None, None, "none"))
        self.assertLess(len(repr(answer)), 120)

    def test_the_other_results_hold_what_their_certificates_do(self):
        diagram = ineko.map(depth=3)
        for panel in ("optimal", "greedy"):
            boxes = getattr(diagram, panel).boxes
            self.assertEqual(
                [(box.outcome, box.p.lo, box.lam.hi) for box in boxes],
                [
                    (box["outcome"], Decimal(box["p"]["lo"]), Decimal(box["lambda"]["hi"]))
                    for box in diagram.certificate["claim"][panel]["boxes"]
                ],
            )
        refuted = ineko.prove("x > 0 => x^2 >= x")
        self.assertTrue(0 < Fraction(refuted.counterexample["x"]) < 1)
        self.assertEqual([bool(refuted), bool(ineko.prove("x^2 >= 0"))], [False, True])
        edge = ineko.solve("x^2 < 2", "x=0..2").pieces[1].edge
        self.assertEqual([edge.below.verdict, edge.on.verdict, edge.above.verdict], ["holds", "fails", "fails"])
        self.assertEqual(ineko.play(1, 2, 0.9, moves=["max"]).moves[0].bracket.lo, Decimal("0.9"))
        self.assertEqual([cut.exact for cut in ineko.boundary(4, 2).greedy.cuts], ["1", "2"])

    def test_what_cannot_be_certified_at_all_is_a_result_too(self):
        answer = ineko.certify(3, 2, OPEN, max_bits=64)
        self.assertEqual((answer.status, answer.optimal.outcome, answer.certificate), ("undecided", "undecided", None))
        self.assertIn("stays open", answer.notices[0])
        self.assertRaises(ineko.InputError, answer.save, "x.json")
        self.assertRaises(ineko.InputError, ineko.check, answer)
        self.assertIsNone(ineko.evaluate(f"1/({OPEN})", max_bits=64).value)


class Checking(InFolder):
    def test_it_takes_a_path_a_dict_text_a_result_and_lists(self):
        answer = ineko.certify(3, 2, 1.2)
        answer.save("a.json")
        for given in ("a.json", Path("a.json"), answer, answer.certificate, answer.to_json(), [answer]):
            self.assertEqual(ineko.check(given), ineko.check(answer))
        checked = ineko.check(answer, ineko.prove("x > 0"), ineko.boundary((2, 4), 2, step=1), output="all/")
        self.assertEqual((checked.proved, checked.refuted, checked.undecided), (4, 1, 0))
        pickle.loads(pickle.dumps(checked)).save("again/")
        self.assertEqual(saved("all"), saved("again"))

    def test_one_false_certificate_among_others_raises(self):
        warnings.simplefilter("ignore", ineko.InekoWarning)
        honest = ineko.certify(3, 2, 1.2).certificate
        forged = json.loads(json.dumps(honest).replace('"bazza"', '"alice"'))
        lines = "".join(json.dumps(each) + "\n" for each in [honest] * 50 + [forged, honest])
        for given in (forged, [honest, forged], lines, ["missing.json", forged]):
            self.assertRaisesRegex(ineko.InvalidCertificate, "INVALID", ineko.check, given, output="x.jsonl")
        self.assertFalse(Path("x.jsonl").exists())

    def test_what_stays_open_is_not_accepted(self):
        self.assertRaises(ineko.InvalidCertificate, ineko.check, ineko.certify(3, 2, 1.2, digits=50), max_bits=64)

    def test_what_is_no_certificate_is_bad_input(self):
        honest = ineko.certify(3, 2, 1.2)
        for given in (
            {},
            {"a": object()},
            "missing.json",
            "{",
            b"",
            [],
            None,
            5,
            [honest, "missing.json"],
            ineko.batch([(0, 1, 1)]),
        ):
            with self.subTest(given):
                self.assertRaises(ineko.InputError, ineko.check, given)
