"""The script as a reviewer runs it."""

import ast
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
        self.gives(0, "-:1: valid\n  In a claim, p, q and lambda are positive", TRUE)
        self.gives(0, "\n  The claim is true: 2 < e\n", TRUE)

    def test_it_accepts_the_saved_certificates(self):
        saved = [path.read_text(encoding="utf-8") for path in (ROOT / "tests/fixtures").glob("*/*.json")]
        self.gives(0, f"Certificates: {len(saved)} valid.", "\n".join(saved), "-q")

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
        self.assertEqual(
            run(f"{TRUE}\n" * 1500 + '{"row":1,"error":""}', "-q")[1].splitlines(),
            [
                "Certificates: 1500 valid; bad rows skipped: 1.",
                "In all: 1500 proved, 0 refuted, 0 undecided, 0 not covered.",
            ],
        )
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
            ("newer", TRUE.replace("ineko/1", "ineko/3")),
            ("connectives", claim("not(" * 5000)),
            ("UTF-8", b"\xff\xfe{\x00"),
        ):
            with self.subTest(words):
                self.assertLess(len(self.gives(2, words, text)), 260)

    def test_a_closed_pipe_is_no_success_and_no_noise(self):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen([*SCRIPT, "-"], **pipes) as process:
            process.stdout.close()
            process.stdin.write(TRUE.encode())
            process.stdin.close()
            self.assertEqual((process.stderr.read(), process.wait()), (b"", 2))


class CannotRun(Case):
    """Status 1 means that a certificate is invalid, so no trouble of the script's own may give it."""

    def stops(self, words, trouble):
        start = f"import runpy, sys; sys.argv[1:] = ['-']; runpy.run_path({SCRIPT[-1]!r}, run_name='__main__')"
        command = [sys.executable, "-I", "-c", f"{trouble}\n{start}"]
        done = subprocess.run(command, input=TRUE, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 2, done.stderr)
        self.assertIn(words, done.stderr)
        self.assertNotIn("1 proved", done.stdout)

    def test_an_old_python(self):
        self.stops("needs Python 3.9 or later", "import runpy, pkgutil, sys; sys.version_info = (3, 8, 20)")

    def test_an_old_python_can_compile_the_script(self):
        tree = ast.parse((ROOT / "proofs/verify.py").read_text(encoding="utf-8"), feature_version=(3, 6))
        self.assertNotIn("__future__", [node.module for node in tree.body if isinstance(node, ast.ImportFrom)])

    def test_a_missing_module(self):
        self.stops("decimal", "import sys; sys.modules['decimal'] = None")

    def test_a_thread_that_cannot_start(self):
        self.stops("ZeroDivisionError", "import threading; threading.Thread.start = lambda _: 1/0")

    def test_a_failure_in_the_midst_of_a_check(self):
        for error, words in ("MemoryError", "too large"), ("RecursionError", "too deep"), ("KeyError", "KeyError"):
            fail = f"import re\ndef fail(*_): raise {error}\nre.search = fail"
            self.stops(words, fail)


class Copies(Case):
    def test_the_script_has_the_limits_of_the_binary(self):
        source = (ROOT / "src/checker/limits.rs").read_text(encoding="utf-8")
        limits = {name: value for name, value in re.findall(r"const (\w+): \w+ = ([0-9_ <]+);", source)}
        shared = [name for name in limits if hasattr(verify, name)]
        self.assertGreaterEqual(len(shared), 12)
        for name in shared:
            digits, _, shift = limits[name].partition("<<")
            self.assertEqual(getattr(verify, name), int(digits) << int(shift or 0), name)

    def test_the_script_holds_the_table_of_theorems(self):
        table = (ROOT / "proofs/theorems.txt").read_text(encoding="utf-8")
        self.assertEqual(verify.THEOREMS, table, "paste proofs/theorems.txt into proofs/verify.py")

    def test_a_free_variable_of_a_theorem_occurs_in_a_hypothesis_that_shows_it_defined(self):
        for title in verify.ROWS:
            row = verify.theorem(title)
            given = {x for atom in row.hypotheses if atom.op not in verify.COMPOUND for x in atom.names}
            # Nothing can be put in the place of a rule, in a row that has a subject.
            fixed = {*verify.PARAMETERS, *(verify.RULES if verify.has_quantity(row.whole()) else ())}
            self.assertLessEqual(set(filter(verify.is_variable, row.whole().names - given)), fixed, title)
