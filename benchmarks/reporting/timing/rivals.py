"""Times rivals: the user's own programs, named by `--rival` and `--rival-command`.

Every timed call gets a new process. So a rival cannot crash the report, and it cannot
remember a result from one call to the next, whatever kind of cache it has. For a fair
comparison, `nqueens.count` and the command `nqueens` are timed by these classes too.
"""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from math import inf
from pathlib import Path

from nqueens import _timing
from nqueens._timing import Turn, has_fine_cpu_clock
from reporting.timing import children

DEFAULT_LIMIT_SECONDS = 10.0
_LONGEST_LIMIT_SECONDS = 1e6  # A much longer timeout would overflow on Windows.
_HELPER = Path(__file__).with_name("rival_process.py")

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_NUMBER = re.compile(
    r"""
    (?: (?<!\S) - )?                            # a minus sign, but not a hyphen
    (?: \d{1,3} (?: ,\d{3} )+ (?!\d) | \d+ )    # 14,200 or 14200
    (?: \.\d+ )? (?: [eE][-+]?\d+ )?            # 92.0 or 9.2e1
    """,
    re.VERBOSE,
)


class RivalError(Exception):
    """A rival has failed, and will not be run again."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(kind, detail)
        self.kind = kind  # a word or two for the table, such as "timed out"
        self.detail = detail


def limit_seconds() -> float:
    """Return the longest that one call of a rival may take."""
    text = os.environ.get("NQUEENS_RIVAL_SECONDS", "").strip()
    if not text:
        return DEFAULT_LIMIT_SECONDS
    try:
        if 0 < float(text) < inf:
            return min(float(text), _LONGEST_LIMIT_SECONDS)
    except ValueError:
        pass
    raise ValueError(
        "NQUEENS_RIVAL_SECONDS must be a positive number with no unit, "
        f"such as 10 or 2.5, not {text!r}"
    )


def check(functions: list[str], commands: list[str]) -> None:
    """Raise ValueError if a rival's name, or the time limit, is malformed."""
    limit_seconds()
    for name in functions:
        module, _, function = name.rpartition(":")
        if not (module and function):
            raise ValueError(
                f"--rival {name} is not MODULE:FUNCTION, such as mine:count. "
                "For a whole program, use --rival-command"
            )
    for command in commands:
        if not command.strip():
            raise ValueError("--rival-command needs a command")
        if command in functions:
            raise ValueError(f"{command} is given as both --rival and --rival-command")
        try:
            _split(command)
        except ValueError as error:
            raise ValueError(f"--rival-command {command}: {error}") from None


class FunctionRival:
    """Times a rival's function or method on one board, without its start-up."""

    def __init__(self, name: str, n: int, right: int, is_ours: bool = False) -> None:
        self._limit = _LONGEST_LIMIT_SECONDS if is_ours else limit_seconds()
        self._request = {
            "name": name,
            # The user's folder may have a file that is called nqueens.py.
            "folder": None if is_ours else str(Path.cwd()),
            "n": n,
            "right": right,
            "limit_seconds": self._limit,
            "timer_path": _timing.__file__,
        }

    @classmethod
    def ours(cls, n: int, right: int) -> "FunctionRival":
        """Return the timer for `nqueens.count`, with its default options."""
        return cls("nqueens:count", n, right, is_ours=True)

    def take_turn(self, seconds: float) -> Turn:
        started = time.perf_counter()
        # The helper prints one line of JSON after the import, and one after the call.
        # Each of the two steps gets the whole time limit.
        outcome = children.run(
            [sys.executable, "-P", str(_HELPER), json.dumps(self._request)],
            limit_seconds=self._limit,
            is_ready=lambda output: b"\n" in output,
        )
        replies = [json.loads(line) for line in outcome.stdout.split("\n")[:-1]]
        if not replies:
            raise RivalError(
                "would not import", _how_it_ended(outcome, self._limit).detail
            )
        reply = replies[-1]
        if "fault" in reply:
            raise RivalError(reply["fault"], reply["detail"])
        if "wall" not in reply:
            raise _how_it_ended(outcome, self._limit)
        # CPU time would leave out sleeping, and waiting for other processes.
        by_wall_clock = reply["slept"] or not has_fine_cpu_clock()
        return Turn(
            seconds=reply["wall" if by_wall_clock else "own"],
            elapsed=time.perf_counter() - started,
            by_wall_clock=by_wall_clock,
        )


class CommandRival:
    """Times a whole program on one board, from its start to its exit."""

    def __init__(self, command: str, n: int, right: int, is_ours: bool = False) -> None:
        self._limit = _LONGEST_LIMIT_SECONDS if is_ours else limit_seconds()
        self._command = _split(command.replace("{n}", str(n)))
        self._stdin = b"" if "{n}" in command else f"{n}\n".encode()
        self._right = right

    @classmethod
    def ours(cls, n: int, right: int) -> "CommandRival":
        """Return the timer for the command `nqueens` of this Python."""
        script = shutil.which("nqueens", path=sysconfig.get_path("scripts"))
        # An install with --user or --target keeps the script somewhere else.
        words = [script] if script else [sys.executable, "-Pm", "nqueens"]
        return cls(_join(words) + " {n}", n, right, is_ours=True)

    def take_turn(self, seconds: float) -> Turn:
        try:
            outcome = children.run(
                self._command, limit_seconds=self._limit, stdin=self._stdin
            )
        except OSError as error:
            advice = "a script needs its interpreter, as in 'python script.py'"
            raise RivalError("would not start", f"{error}; {advice}") from None
        if outcome.status != 0:
            raise _how_it_ended(outcome, self._limit)
        answer = last_number(outcome.stdout)
        if answer is None:
            raise RivalError("wrong", "printed no number to stdout")
        if float(answer) != self._right:
            detail = f"the last number printed was {answer:.60}, not {self._right}"
            raise RivalError("wrong", detail)
        return Turn(outcome.seconds, elapsed=outcome.seconds, by_wall_clock=True)


def last_number(output: str) -> str | None:
    """Return the last number in a program's output, without thousands separators."""
    numbers = _NUMBER.findall(_COLOUR_CODE.sub("", output))
    return numbers[-1].replace(",", "") if numbers else None


def _split(command: str) -> str | list[str]:
    # Windows takes a whole command line, and `shlex` would drop its backslashes.
    return command if os.name == "nt" else shlex.split(command)


def _join(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _how_it_ended(outcome: children.Outcome, limit: float) -> RivalError:
    """Explain why a process ended without giving an answer."""
    if outcome.status is None:
        return RivalError("timed out", f"no answer in {limit:g} s")
    if outcome.status < 0:
        cause = signal.strsignal(-outcome.status) or f"signal {-outcome.status}"
    else:
        cause = f"exit status {outcome.status}"
    if complaints := outcome.stderr.strip().splitlines():
        cause += f", after {complaints[-1]:.200}"
    return RivalError("crashed", cause)
