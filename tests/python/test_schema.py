"""Real output, and the saved certificates of every kind, meet the JSON Schema."""

import json
import os
import shlex
import subprocess
import unittest
from pathlib import Path

from jsonschema import Draft202012Validator

ROOT = Path(__file__).resolve().parents[2]
INEKO = os.environ.get("INEKO", ROOT / "target/debug/ineko")
SCHEMA = json.loads((ROOT / "data/certificate.schema.json").read_text())
COMMANDS = [
    "batch tests/cases/points.csv",
    "certify 1 2 1+1e-20 --mu 1.0",
    "certify 1 2 L+1e-100 --max-bits 64",
    "certify 1 2 0.70710678118654752440084436210484903928483593 --max-bits 64",
    "orbit 3 2 1.2 --mu 2",
    "orbit 1 2 1/sqrt(2)",
    "boundary 1..3 2 --step 1",
    "boundary _ 2 --lambda 1.2",
    "boundary _ 2 --lambda 0.9 --mu 0.8",
    "map --depth 3",
    "prove 'x in [-1, 1] => 1 + x <= exp(x)'",
    "prove 'x in [-1, 1] => 1 + x < exp(x)'",
    "prove 'n in [1, 100] => 1/(n + 1) < ln(1 + 1/n)'",
    "audit data/paper.toml",
    "eval 's_plus(1.1)' --p 3 --q 2",
    "eval 's_minus^q + s_plus^q' --p 3 --q 2 --lambda 3 --mu 2",
    "audit data/corrected.toml",
    "solve 'x^2 <= 2^x' --for x=0..5 --digits 3",
    "solve 'x < y' --for x=0..1 --for y=0..1 --depth 2",
    "play 1 2 0.9",
    "play 1 2 0.9 --moves 0,max",
    "certify 1 2 0.398 --beta 1/2",
    "certify 1 2 0.6 --beta 0.9 --first bazza",
    "certify 1 4 0.965 --alpha 1/2 --beta 0",
    "orbit 1 2 1.6 --alpha 3/2 --beta 2 --mu 4",
    "boundary 1 2 --alpha 2 --beta 2",
    "boundary 1 2 --first bazza",
    "map --p 1 --q 2 --lambda 0.1..1 --alpha 2 --beta 1..2 --depth 2",
    "play 1 2 0.3 --alpha 2 --beta 2 --alice greedy --bazza greedy",
    "prove 'game.first = bazza, lambda > 1 => optimal = alice'",
    "audit data/budgets.toml",
]


def certificates(command):
    text = subprocess.run([INEKO, *shlex.split(command), "--json"], cwd=ROOT, capture_output=True, text=True).stdout
    try:
        return [json.loads(text)]
    except json.JSONDecodeError:
        return [json.loads(line) for line in text.splitlines()]


class Schema(unittest.TestCase):
    def setUp(self):
        Draft202012Validator.check_schema(SCHEMA)
        self.validator = Draft202012Validator(SCHEMA)

    def test_real_output_of_every_kind_meets_it(self):
        kinds = set()
        for command in COMMANDS:
            with self.subTest(command):
                found = certificates(command)
                self.assertTrue(found)
                for certificate in found:
                    self.validator.validate(certificate)
                    kinds.add(certificate["kind"])
        self.assertEqual(kinds, set(SCHEMA["properties"]["kind"]["enum"]))

    def test_each_proof_of_the_second_format_meets_it_and_fails_with_a_key_too_many(self):
        claim = json.loads((ROOT / "tests/fixtures/ineko-1/claim.json").read_text())
        steps = set()
        for table in "connectives.txt", "instances.txt", "lemmas.txt", "rooms.txt", "shift.txt":
            for line in (ROOT / "tests/cases/proofs" / table).read_text().splitlines():
                if line.startswith("ok") and line.endswith("}") and '| {"mean_value"' not in line:
                    proof = json.loads(line.split(" | ")[3])
                    self.validator.validate({**claim, "format": "ineko/2", "evidence": {"claim": proof}})
                    [(step, value)] = proof.items()
                    steps.add(step)
                    spoilt = {step: {**value, "also": "1"} if isinstance(value, dict) else [value]}
                    self.assertFalse(self.validator.is_valid({**claim, "evidence": {"claim": spoilt}}), line)
        self.assertLessEqual({"instance", "substitute", "whether", "patient", "plan", "rooms", "trap", "shift"}, steps)
        self.assertFalse(self.validator.is_valid({**claim, "format": "ineko/3"}))

    def test_regions_meet_it_and_fail_with_a_stray_key_in_a_piece_or_an_edge(self):
        cases = (ROOT / "tests/cases/regions.txt").read_text().split("\n\n")[1:]
        texts = ["".join(line for line in case.splitlines() if line[0] not in "#!") for case in cases]
        for text in texts:
            self.validator.validate({"format": "ineko/2", "kind": "region", **json.loads(text)})
        self.assertFalse(self.validator.is_valid({"format": "ineko/1", "kind": "region", **json.loads(texts[0])}))
        for old, new in (
            ('"box":', '"also": "1", "box":'),
            ('"at":', '"also": "1", "at":'),
            ('"on": {', '"on": {"edge": null, '),
            ('"on": {', '"on": {"vacuous": false, '),
            ('"verdict": "holds"', '"verdict": "proved"'),
        ):
            spoilt = json.loads(texts[0].replace(old, new, 1))
            self.assertFalse(self.validator.is_valid({"format": "ineko/2", "kind": "region", **spoilt}), new)

    def test_general_certificates_meet_it_and_fail_with_a_key_too_many_or_too_few(self):
        cases = (ROOT / "tests/cases/general.txt").read_text().split("\n\n")[1:]
        kinds = set()
        for case in cases:
            text = "".join(line for line in case.splitlines() if line[0] not in "#!")
            certificate = {"format": "ineko/2", **json.loads(text)}
            self.validator.validate(certificate)
            if "alpha" not in certificate["query"]:
                continue
            kinds.add(certificate["kind"])
            self.assertFalse(self.validator.is_valid({**certificate, "format": "ineko/1"}))
            for part, keys in ("query", ("alpha", "beta", "first")), ("claim", certificate["claim"]):
                whole = certificate[part]
                fewer = [{key: whole[key] for key in whole if key != gone} for gone in keys]
                for spoilt in {**whole, "also": "1"}, *fewer:
                    self.assertFalse(self.validator.is_valid({**certificate, part: spoilt}), spoilt)
        self.assertEqual(kinds, {"point", "orbit", "boundary", "map", "game"})

    def test_the_fixtures_meet_it_and_fail_with_a_key_too_many_or_too_few(self):
        fixtures = list((ROOT / "tests/fixtures/ineko-1").glob("*.json"))
        self.assertEqual(len(fixtures), 7)
        for path in fixtures:
            certificate = json.loads(path.read_text())
            self.validator.validate(certificate)
            for part in ("query", "claim"):
                self.assertFalse(self.validator.is_valid({**certificate, part: {**certificate[part], "also": "1"}}))
                self.assertFalse(self.validator.is_valid({**certificate, part: {}}))
