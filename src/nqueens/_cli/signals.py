"""What the signals that end a command do: first save its work, and then end it."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def stopping_gently() -> Iterator[None]:
    """Turn SIGINT, SIGTERM and SIGHUP into a KeyboardInterrupt with their number."""

    def stop(number: int, frame: object) -> None:
        for each in before:  # a second signal must not cut the save short
            signal.signal(each, signal.SIG_IGN)
        raise KeyboardInterrupt(number)

    names = ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"]
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {
        number: signal.getsignal(number)
        for number in numbers
        # Under nohup a signal is ignored, and must stay so.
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
    """Die of Ctrl-C. Given a mere exit status, a shell's loop would go on."""
    if sys.platform == "win32":
        return
    at_terminal = any(map(os.isatty, range(3)))
    with suppress(OSError):  # every stream may have been redirected
        at_terminal |= os.tcgetpgrp(os.open("/dev/tty", os.O_RDONLY)) == os.getpgrp()
    if at_terminal:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
