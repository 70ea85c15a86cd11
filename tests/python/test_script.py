"""The script as a reviewer runs it."""

import json
import re
import subprocess
import sys

from support import ROOT, Case, verify

SCRIPT = [sys.executable, "-I", str(ROOT / "proofs/verify.py")]


def claim(statement, proof="compare"):
    parts = {"query": {"statement": statement}, "claim": {"verdict": "proved"}, "evidence": {"claim": proof}}
    return json.dumps({"format": "ineko/1", "kind": "claim", **parts})


def run(text, *arguments):
    """The exit status and all the output, for text on standard input."""
    data = text.encode() if isinstance(text, str) else text
    done = subprocess.run([*SCRIPT, *arguments, "-"], input=data, capture_output=True, check=False)
    return done.returncode, (done.stdout + done.stderr).decode()


TRUE, FALSE, OPEN = claim("2 < e"), claim("3 < e"), claim("ln(sqrt(2) + 1) = -ln(sqrt(2) - 1)")
ITERATE = {"iterate": {"cuts": []}}


class Script(Case):
    def gives(self, status, words, text, *arguments):
        found, output = run(text, *arguments)
        self.assertEqual(found, status, output)
        self.assertIn(words, output)
        self.assertNotIn("Traceback", output)
        return output

    def test_it_says_what_it_verified(self):
        self.gives(0, "-:1: valid\n  The claim is true: 2 < e\n", TRUE)

    def test_a_rejection_has_the_values(self):
        self.gives(1, "3 < e is false; e is in [2.718281828459045235", FALSE)

    def test_the_status_is_the_first_of_2_1_3_0(self):
        few_digits = ["--max-digits", "100"]
        self.gives(3, "1 valid, 1 undecided", f"{TRUE}\n{OPEN}", *few_digits)
        self.gives(1, "-:2: INVALID", f"{OPEN}\n{FALSE}\n{TRUE}", *few_digits)
        self.gives(2, "1 valid, 1 invalid, 1 refused", f"{FALSE}\n{{}}\n{TRUE}")
        self.gives(2, "no-such-file: refused", TRUE, "no-such-file")

    def test_a_flag_raises_the_work_limit(self):
        long_game = claim("p = 1, q = 2, lambda = 1.00000001 => 22000 <= greedy.end <= 22400", ITERATE)
        self.gives(3, "--max-work", long_game, "--max-work", "1")
        self.gives(0, "valid", long_game, "--max-work", "10")

    def test_lines_that_cross_a_read_are_whole(self):
        output = self.gives(
            0, "In all: 1500 valid; bad rows skipped: 1.", f"{TRUE}\n" * 1500 + '{"row":1,"error":""}', "-q"
        )
        self.assertEqual(output.count("\n"), 1)
        self.gives(1, "-:1501: INVALID", f"{TRUE}\n" * 1500 + FALSE, "-q")

    def test_text_cannot_steer_the_terminal(self):
        nasty = "\x1b[2J\r\n\x9b\u202e"
        query = {"title": nasty, "claims": [{"name": nasty, "statement": "0 < 1"}]}
        parts = {"query": query, "claim": {"claims": [{"name": nasty, "verdict": "undecided"}]}, "evidence": {}}
        audit = {"format": "ineko/1", "kind": "audit", **parts}
        for status, text in (0, json.dumps(audit)), (2, json.dumps({**audit, nasty: ""})), (2, claim(nasty)):
            self.assertTrue(self.gives(status, r"\x1b", text).replace("\n", "").isprintable())

    def test_input_past_a_limit_gets_a_short_refusal(self):
        slow_game = "p = 1, q = 2, lambda = 1 + 1e-30 => 1 <= greedy.end <= 1e18"
        for words, text in (
            ("levels of brackets", '{"a":' + "[" * 10**6),
            ("levels of parentheses", claim("(" * 5000)),
            ("tokens", claim("(" * 50_000)),
            ("power of ten", claim("1e999999999999999999999 > 0")),
            ("turns", claim(slow_game, ITERATE)),
            ("steps", claim(f"0 <= orbit.s{10**18}", ITERATE)),
            ("bytes", '{"a":"' + "x" * (65 << 20)),
            ("JSON values", '{"a":[' + "[]," * (6 << 20)),
            ("newer", TRUE.replace("ineko/1", "ineko/2")),
            ("UTF-8", b"\xff\xfe{\x00"),
        ):
            with self.subTest(words):
                self.assertLess(len(self.gives(2, words, text)), 200)

    def test_a_closed_pipe_is_no_success_and_no_noise(self):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen([*SCRIPT, "-"], **pipes) as process:
            process.stdout.close()
            process.stdin.write(TRUE.encode())
            process.stdin.close()
            self.assertEqual((process.stderr.read(), process.wait()), (b"", 2))


class Copies(Case):
    def test_the_script_has_the_limits_of_the_binary(self):
        source = (ROOT / "src/limits.rs").read_text(encoding="utf-8")
        limits = {name: value for name, value in re.findall(r"const (\w+): \w+ = ([0-9_ <]+);", source)}
        shared = [name for name in limits if hasattr(verify, name)]
        self.assertGreaterEqual(len(shared), 11)
        for name in shared:
            digits, _, shift = limits[name].partition("<<")
            self.assertEqual(getattr(verify, name), int(digits) << int(shift or 0), name)

    def test_the_script_holds_the_table_of_theorems(self):
        table = (ROOT / "proofs/theorems.txt").read_text(encoding="utf-8")
        self.assertEqual(verify.THEOREMS, table, "paste proofs/theorems.txt into proofs/verify.py")

    def test_a_free_variable_of_a_theorem_occurs_in_a_hypothesis(self):
        for row in verify.THEOREMS.splitlines():
            if row and not row.startswith("#"):
                given, shown = ({x for a in atoms for x in a.names} for atoms in verify.theorem(row.split(":")[0]))
                self.assertLessEqual(set(filter(verify.is_variable, shown - given)), set(verify.PARAMETERS), row)
