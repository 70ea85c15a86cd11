"""Threads, signals and other processes."""

import os
import platform
import signal
import subprocess
import sys
import unittest

from helpers import COMMAND, InFolder, run, script

#: Each takes many seconds.
LONG = (
    "ineko.prove('x > 0, y > 0 => x^x + y^y >= x^y + y^x', budget=1000, progress=True)",
    "ineko.certify(1.234, 2.717, 0.9, digits=1_000_000, progress=True)",
    "ineko.batch(p='1..2/100000', q=2, lam='1..2/100000', digits=100, output='x.csv', progress=True)",
    "ineko.map(depth=16, progress=True)",
)


class Process(InFolder):
    def test_a_long_call_shows_progress_lets_threads_run_and_is_interrupted(self):
        # The interruption comes from another thread, once there is progress to see. So it comes only if both work.
        for call in LONG:
            source = f"""
                import io, os, signal, sys, threading, time
                import ineko
                signal.signal(signal.SIGINT, signal.default_int_handler)
                sys.stderr = io.StringIO()
                def interrupt():
                    while "ineko: " not in sys.stderr.getvalue():
                        time.sleep(0.01)
                    os.kill(os.getpid(), signal.SIGINT)
                threading.Thread(target=interrupt, daemon=True).start()
                try:
                    {call}
                except KeyboardInterrupt:
                    print(ineko.certify(3, 2, 1.2).optimal)
            """
            with self.subTest(call):
                self.assertEqual(self.succeeds(*script(source)), "bazza on turn 13\n")
                self.assertEqual(os.listdir(), [])

    def test_workers_can_be_started_in_each_way_after_any_command(self):
        # A thread that outlived a command, as one of a global pool does, would be missing in a forked child.
        source = """
            import functools, multiprocessing, os, time
            import ineko
            calls = [
                functools.partial(ineko.certify, 3, 2, 1.2),
                functools.partial(ineko.certify, 1, 2, 0.23, alpha=2, beta=2),
                functools.partial(ineko.orbit, 3, 2, 1.2),
                functools.partial(ineko.boundary, (2, 4), 2),
                functools.partial(ineko.map, depth=3),
                functools.partial(ineko.prove, "0 < x < 1 => x^x > 0.69"),
                functools.partial(ineko.solve, "x^2 < y", ["x=0..1", "y=0..1"], depth=3),
                functools.partial(ineko.evaluate, "greedy.limit*s_minus(1.1)/optimal.end", p=3, q=2, lam=1.2),
                functools.partial(ineko.play, 1, 2, 0.9),
                functools.partial(ineko.batch, [(3, 2, 1.2)] * 9),
                functools.partial(ineko.check, ineko.prove("x^2 >= 0")),
            ]
            results = [call() for call in calls]
            assert all(str(result) for result in results)
            while len(os.listdir("/proc/self/task")) > 1:
                time.sleep(0.01)
            for method in ("fork", "spawn", "forkserver"):
                with multiprocessing.get_context(method).Pool(2) as pool:
                    assert [pool.apply(call) for call in calls] == results
                    try:
                        pool.apply(ineko.certify, (0, 2, 1))
                    except ineko.InputError as error:
                        print(error)
        """
        self.assertEqual(self.succeeds(*script(source)), "p must be positive, and 0 is not\n" * 3)

    def test_the_deepest_input_needs_no_deep_stack_of_the_caller(self):
        source = """
            import pickle, threading
            import ineko
            def work():
                answer = ineko.evaluate("abs(" * 480 + "2" + ")" * 480)
                print(pickle.loads(pickle.dumps(answer)).exact, bool(str(answer)))
            threading.stack_size(1 << 18)
            threading.Thread(target=work).start()
        """
        self.assertEqual(self.succeeds(*script(source)), "2 True\n")

    def test_ctrl_c_ends_the_command_and_leaves_no_file(self):
        grid = ["--p", "1..2/100000", "--q", "2", "--lambda", "1..2/100000"]
        with subprocess.Popen(
            [COMMAND, "batch", *grid, "-o", "x.csv"],
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as command:
            while command.poll() is None and not os.listdir():
                pass
            command.send_signal(signal.SIGINT)
        self.assertEqual((command.returncode, os.listdir()), (-signal.SIGINT, []))

    @unittest.skipUnless(platform.machine() == "x86_64", "only there does a clone ask for more")
    def test_the_wheel_runs_on_an_old_processor(self):
        self.assertIn("hardware tier: off", run(COMMAND, "--version").stdout)
        source = "import ineko; print(ineko.certify(3, 2, 1.2).optimal)"
        printed = self.succeeds("qemu-x86_64", "-cpu", "core2duo", sys.executable, "-c", source)
        self.assertEqual(printed, "bazza on turn 13\n")
