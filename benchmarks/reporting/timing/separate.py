"""Times our own calls in a separate process, which runs `separate_process.py`."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from nqueens import _timing
from nqueens._timing import Turn

_HELPER = Path(__file__).with_name("separate_process.py")

# This takes a Python expression, the length of the turn, and whether to use the wall
# clock. It returns the turn, and the different answers that the expression gave.
TakeTurn = Callable[..., tuple[Turn, list[int]]]


@contextmanager
def process_for(module: str, folder: Path) -> Iterator[TakeTurn]:
    """Start a process that imports a module from a folder, and times calls in it."""

    def take_turn(
        call: str, seconds: float, by_wall_clock: bool = False
    ) -> tuple[Turn, list]:
        request = json.dumps([call, seconds, by_wall_clock])
        with suppress(OSError):  # If the process has died, its errors are shown below.
            print(request, file=process.stdin, flush=True)
        if not (reply := process.stdout.readline()):
            errors.seek(0)
            sys.stderr.buffer.write(errors.read())
            raise ValueError(f"{module}: {call} failed")
        turn, answers = json.loads(reply)
        return Turn(*turn), answers

    paths = filter(None, [str(folder), os.environ.get("PYTHONPATH")])
    with (
        # Its errors are kept back, so that Ctrl-C does not show its traceback.
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            [sys.executable, "-P", _HELPER, _timing.__file__, module],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as process,
    ):
        yield take_turn


class FreshProcessTimer:
    """Times the function `count` of a file, with a new process for each turn.

    Now and then a process runs Python up to 1.5 times slower for all of its life,
    probably because of where its memory happens to lie. That would move a speed-up
    with no sign of noise. Here it spoils only one round.
    """

    def __init__(self, path: Path, n: int, right: int) -> None:
        self._path, self._n, self._right = path, n, right

    def take_turn(self, seconds: float) -> Turn:
        with process_for(self._path.stem, self._path.parent) as take_turn:
            turn, answers = take_turn(f"count({self._n})", seconds)
        if answers != [self._right]:
            raise ValueError(f"{self._path.name} gave {answers} for N = {self._n}")
        return turn
