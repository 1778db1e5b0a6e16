"""Handles the signals that stop a command, so that a count can save its work first."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def stopping_gently() -> Iterator[None]:
    """Turn the signals that would end the process into KeyboardInterrupt(number).

    They are SIGINT, SIGTERM, SIGHUP and, on Windows, SIGBREAK. The exception lets a
    count save its checkpoint as it unwinds.
    """

    def stop(number: int, frame: object) -> None:
        for each in before:  # A second signal must not interrupt the save.
            signal.signal(each, signal.SIG_IGN)
        raise KeyboardInterrupt(number)

    names = ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"]
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {
        number: signal.getsignal(number)
        for number in numbers
        # Replace only default handlers. Under nohup, SIGHUP must stay ignored.
        if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler)
        and threading.current_thread() is threading.main_thread()
    }
    try:
        for number in before:
            signal.signal(number, stop)
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def die_if_at_a_terminal() -> None:
    """At a terminal, end this process by SIGINT, as an unhandled Ctrl-C would.

    A shell stops a loop only if the command died of the signal. If the command merely
    exited with status 130, the loop would go on to its next command.
    """
    if sys.platform == "win32":
        return
    at_terminal = any(map(os.isatty, range(3)))  # These are stdin, stdout and stderr.
    # Even with all three redirected, this may be the terminal's foreground process.
    with suppress(OSError):
        at_terminal |= os.tcgetpgrp(os.open("/dev/tty", os.O_RDONLY)) == os.getpgrp()
    if at_terminal:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
