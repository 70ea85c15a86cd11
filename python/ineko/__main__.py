"""The command `ineko`."""

import signal
import sys

from . import _native


def main() -> int:
    # The command handles the signals that have their default action, and Python has changed these two.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if hasattr(signal, "SIGXFSZ"):
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    return _native.main(["ineko", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
