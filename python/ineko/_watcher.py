"""Shows a long call's progress, and passes on its notes as warnings."""

import sys
import time
import warnings

from ._errors import InekoWarning

#: Most calls end sooner than so many seconds, and show nothing.
DELAY = 0.5
BAR = 24


class Watcher:
    """Used in `with`, directly inside the function that the user calls."""

    def __init__(self, progress: bool | None) -> None:
        self._progress = progress
        self._start = time.monotonic()
        self._line = ""
        self._notes: dict[str, None] = {}

    def __enter__(self) -> "Watcher":
        return self

    def __exit__(self, *_: object) -> None:
        if self._line:
            self._write("", end="\r")
        for note in self._notes:
            warnings.warn(note, InekoWarning, stacklevel=3)

    def note(self, text: str) -> None:
        self._notes[text.removeprefix("warning: ").removeprefix("note: ")] = None

    def show(self, task: str, done: int, total: int | None) -> None:
        seconds = time.monotonic() - self._start
        if seconds < DELAY or not self._is_wanted():
            return
        if total:
            extent = f" [{'#' * (BAR * done // total):-<{BAR}}] {100 * done // total}%"
        else:
            extent = f" {done}" if done else ""
        line = f"ineko: {task}{extent}, {seconds:.0f} s"
        if line != self._line:
            self._write(line)

    def _is_wanted(self) -> bool:
        if sys.stderr is None:
            return False
        if self._progress is None:
            return "ipykernel" in sys.modules or sys.stderr.isatty()
        return self._progress

    def _write(self, line: str, end: str = "") -> None:
        print(f"\r{line:<{len(self._line)}}", end=end, file=sys.stderr, flush=True)
        self._line = line
