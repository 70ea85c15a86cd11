"""The stubs, the examples, and what a notebook shows."""

import doctest
import importlib
import pkgutil
import re
import sys
from html.parser import HTMLParser
from pathlib import Path

import ineko
import nbclient
import nbformat
from helpers import BINARY, ROOT, InFolder, run
from jupyter_client import AsyncKernelManager

HOSTILE = '<script>alert("$x$")</script></style><img src=x>'


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, text):
        self.text += text


class Examples(InFolder):
    def passes(self, test):
        said = []
        outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, out=said.append)
        self.assertEqual(outcome.failed, 0, "".join(said))
        return outcome.attempted

    def test_every_function_has_an_example_that_runs(self):
        tried = set()
        for name in ["", *(f".{module.name}" for module in pkgutil.iter_modules(ineko.__path__))]:
            module = importlib.import_module(f"ineko{name}")
            tests = doctest.DocTestFinder().find(module, globs={"ineko": ineko})
            tried |= {test.name.rpartition(".")[2] for test in tests if self.passes(test)}
        self.assertLessEqual({name for name in ineko.__all__ if name.islower()} | {"map"}, tried)

    def test_the_manuals_examples_run(self):
        for page in ("README.md", "docs/python.md"):
            source = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL))
            self.assertGreater(self.passes(doctest.DocTestParser().get_doctest(source, {}, page, page, 0)), 3)

    def test_the_notebook_runs_and_saves_a_valid_bundle(self):
        notebook = nbformat.read(ROOT / "examples/threshold.ipynb", as_version=4)
        nbclient.NotebookClient(notebook, km=AsyncKernelManager(transport="ipc")).execute(cleanup_kc=True)
        shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
        self.assertTrue(any("image/png" in forms for forms in shown))
        self.assertTrue(any("Proved" in forms.get("text/html", "") for forms in shown))
        checked = self.succeeds(BINARY, "check", *Path("bundle").glob("certificate*.json*"))
        self.assertIn("In all: 2 proved, 0 refuted", checked)


class Stubs(InFolder):
    def test_they_agree_with_the_module(self):
        Path("mypy.ini").write_text(
            "[mypy-numpy.*,pandas.*]\nignore_missing_imports = True\nfollow_imports = skip\n[mypy]"
        )
        self.succeeds(sys.executable, "-m", "mypy.stubtest", "--mypy-config-file", "mypy.ini", "ineko")

    def test_a_type_checker_sees_them(self):
        Path("use.py").write_text("import ineko\nreveal_type(ineko.certify(3, 2, 1).s_minus)\nineko.map(depht=3)\n")
        said = run(sys.executable, "-m", "mypy", "use.py").stdout
        self.assertIn("Bracket | None", said)
        self.assertIn('Unexpected keyword argument "depht"', said)


class Notebooks(InFolder):
    def test_users_text_stays_text(self):
        audit = ineko.audit(f"title = '{HOSTILE}'\n[[claim]]\nname = '{HOSTILE}'\nstatement = 'x > 1, x < 0 => x = 5'")
        for result in (audit, ineko.check(audit), ineko.batch([(3, 2, "<img src=x>")])):
            source = result._repr_html_()
            page = Page(source)
            self.assertIn("<img src=x>", page.text)
            self.assertFalse({"script", "img", "body"} & set(page.tags))
            self.assertRegex(source, r'^<div class="[^"]*mathjax_ignore')

    def test_a_map_and_a_region_show_as_their_pictures(self):
        for result in (ineko.map(depth=3), ineko.solve("x^2 < 2", "x=0..2")):
            result.save("x.svg")
            self.assertTrue(Path("x.svg").read_text("utf-8").endswith(result._repr_svg_()))
            self.assertIn("svg", Page(result._repr_html_()).tags)
