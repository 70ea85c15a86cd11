"""What the tests of the installed package share. tests/wheel.sh runs them."""

import os
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
#: The binary that cargo builds, and the command that the package installs.
BINARY = os.environ["INEKO"]
COMMAND = str(Path(sys.executable).with_name("ineko"))


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=600, **options)


def script(source):
    return [sys.executable, "-c", textwrap.dedent(source)]


class InFolder(unittest.TestCase):
    """Each test works in an empty folder."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def succeeds(self, *command):
        done = run(*command)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout
