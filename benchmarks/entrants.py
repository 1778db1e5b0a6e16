"""The user's own counters, as `--rival MODULE:FUNCTION` names them."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic

LIMIT_SECONDS = float(os.environ.get("NQUEENS_RIVAL_SECONDS", "10"))


class FaultError(Exception):
    """Its arguments are a word or two for the table's cell, and what happened."""


def check_name(name: str) -> None:
    module, _, function = name.rpartition(":")
    if not (module and function):
        raise ValueError(f"--rival {name} is not MODULE:FUNCTION, such as mine:count")


class Entrant:
    """A counter in a process of its own, which is started by the first call."""

    def __init__(self, name: str) -> None:
        self._name, self._process = name, None
        self._replies: SimpleQueue[str] = SimpleQueue()

    def time(self, n: int, right: int, rounds: int, seconds: float) -> list[float]:
        """Return the times of at least so many calls, which fill so many seconds."""
        if self._process is None:
            self._start()
        times = self._ask([n, right, seconds], seconds)["rounds"]
        while len(times) < rounds:  # the limit is for one call
            times += self._ask([n, right, 0])["rounds"]
        return times

    def _start(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("entrant.py"), self._name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        lines = self._process.stdout
        Thread(target=lambda: [*map(self._replies.put, lines)], daemon=True).start()
        try:
            self._ask(None)
        except FaultError as fault:
            raise FaultError("would not import", fault.args[1]) from None

    def _ask(self, request: list | None, extra_seconds: float = 0) -> dict:
        limit = LIMIT_SECONDS + extra_seconds
        deadline = monotonic() + limit
        with suppress(OSError):  # if it has died, that shows below
            print(json.dumps([limit, request]), file=self._process.stdin, flush=True)
        while True:
            status = self._process.poll()
            with suppress(Empty):
                reply = json.loads(self._replies.get(timeout=0.1))
                if "fault" in reply:
                    raise FaultError(reply["fault"], reply["detail"])
                return reply
            if status is not None:
                cause = signal.strsignal(-status) if status < 0 else None
                raise FaultError("crashed", cause or f"exit status {status}")
            if monotonic() > deadline:
                raise FaultError("timed out", f"no answer in {LIMIT_SECONDS:g} s")

    def close(self) -> None:
        """Kill it, and whatever it has started."""
        import psutil

        if (process := self._process) is None:
            return
        self._process = None
        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.Error):
                    child.kill()
        if os.name == "posix":  # which also finds those whose parents have died
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        with suppress(OSError):
            process.stdin.close()
