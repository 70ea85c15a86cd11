#!/usr/bin/env python3
"""Times the installed Python package, side by side with the command. It needs pandas. Prints Markdown."""

import argparse
import io
import os
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

import ineko
import pandas
from run import ROWS, Command, add_binary_flag, chosen_binary, in_band, machine

CALLS = 2000
#: Each takes many seconds.
LONG: dict[str, Callable[[], object]] = {
    "`prove`": lambda: ineko.prove("x > 0, y > 0 => x^x + y^y >= x^y + y^x", budget=1000),
    "`map`": lambda: ineko.map(depth=16),
    "`batch`": lambda: ineko.batch(p="1..2/100000", q=2, lam="1..2/100000"),
    "`certify`": lambda: ineko.certify(1.234, 2.717, 0.9, digits=1_000_000),
}


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def after_ctrl_c(work: Callable[[], object]) -> float:
    """The time from the signal to the exception."""
    start = time.perf_counter() + 1
    threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
    try:
        work()
    except KeyboardInterrupt:
        return time.perf_counter() - start
    raise SystemExit("The call ended before it was interrupted.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_binary_flag(parser)
    parser.add_argument("--runs", type=int, default=7, help="runs of each workload (default %(default)s)")
    arguments = parser.parse_args()
    binary = chosen_binary(arguments)
    print(machine(binary))

    def command(words: Command) -> bytes:
        return subprocess.run([binary, *words], capture_output=True, check=True).stdout

    def compare(name: str, ours: Callable[[], object], words: Command, calls: int = 1) -> None:
        rounds = [(seconds(ours) / calls, seconds(lambda: command(words))) for _ in range(arguments.runs)]
        module, process = (min(times) for times in zip(*rounds, strict=True))
        print(f"| {name} | {1000 * module:.3g} ms | {1000 * process:.3g} ms | {module / process:.2g}× |", flush=True)

    print("\n| Workload | Python | The command | Time |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "table.csv"
        table.write_text("p,q,lambda\n" + "".join(in_band(ROWS)))
        frame = pandas.read_csv(table)
        rows = list(frame.itertuples(index=False, name=None))
        theirs = pandas.read_csv(io.BytesIO(command(["batch", table])))
        names = ["optimal_ends_at_lo", "s_minus_lo", "s_plus_hi"]
        pandas.testing.assert_frame_equal(ineko.batch(frame)[names], theirs[names], check_dtype=False, rtol=1e-15)
        words: Command = ["batch", table, "-o", Path(folder) / "out.csv"]
        compare(f"`batch` on {ROWS} rows, as a DataFrame", lambda: ineko.batch(frame), words)
        compare("The same as a list of tuples", lambda: ineko.batch(rows), words)
    compare(
        "`certify` of (3, 2, 1.2), in a loop",
        lambda: [ineko.certify(3, 2, 1.2) for _ in range(CALLS)],
        ["certify", "3", "2", "1.2"],
        CALLS,
    )
    signal.signal(signal.SIGINT, signal.default_int_handler)
    print("\nAfter Ctrl-C:", ", ".join(f"{name} {after_ctrl_c(work):.2f} s" for name, work in LONG.items()))


if __name__ == "__main__":
    main()
