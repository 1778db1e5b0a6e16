"""Times rivals: the user's own programs, named by `--rival` and `--rival-command`.

Every timed call gets a new process. So a rival cannot crash the suite, and it cannot
remember a result from one call to the next, whatever kind of cache it has.
"""

import json
import os
import re
import shlex
import signal
import sys
import time
from math import inf
from pathlib import Path

import children
from timing import Effort, Turn, has_fine_cpu_clock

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

    def __init__(self, name: str, n: int, right: int) -> None:
        self._name, self._n, self._right = name, n, right

    def take_turn(self, effort: Effort) -> Turn:
        limit, started = limit_seconds(), time.perf_counter()
        request = json.dumps([self._name, self._n, self._right, limit])
        # The helper prints one line of JSON after the import, and one after the call.
        # Each of the two steps gets the whole time limit.
        outcome = children.run(
            [sys.executable, "-P", str(_HELPER), request],
            limit_seconds=limit,
            is_ready=lambda output: b"\n" in output,
        )
        replies = [json.loads(line) for line in outcome.stdout.split("\n")[:-1]]
        if not replies:
            raise RivalError("would not import", _how_it_ended(outcome).detail)
        reply = replies[-1]
        if "fault" in reply:
            raise RivalError(reply["fault"], reply["detail"])
        if "wall" not in reply:
            raise _how_it_ended(outcome)
        # CPU time would miss the time spent asleep or waiting for other processes.
        by_wall_clock = reply["waited"] or not has_fine_cpu_clock()
        # Threads can use more CPU time than wall-clock time, so take the lesser.
        seconds = reply["wall"] if by_wall_clock else min(reply["cpu"], reply["wall"])
        return Turn(
            seconds=max(seconds, time.get_clock_info("perf_counter").resolution),
            elapsed=time.perf_counter() - started,
            by_wall_clock=by_wall_clock,
        )


class CommandRival:
    """Times a whole program on one board, from its start to its exit."""

    def __init__(self, command: str, n: int, right: int) -> None:
        self._command = _split(command.replace("{n}", str(n)))
        self._stdin = b"" if "{n}" in command else f"{n}\n".encode()
        self._right = right

    def take_turn(self, effort: Effort) -> Turn:
        try:
            outcome = children.run(
                self._command, limit_seconds=limit_seconds(), stdin=self._stdin
            )
        except OSError as error:
            advice = "a script needs its interpreter, as in 'python script.py'"
            raise RivalError("would not start", f"{error}; {advice}") from None
        if outcome.status != 0:
            raise _how_it_ended(outcome)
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


def _how_it_ended(outcome: children.Outcome) -> RivalError:
    """Explain why a process ended without giving an answer."""
    if outcome.status is None:
        return RivalError("timed out", f"no answer in {limit_seconds():g} s")
    if outcome.status < 0:
        cause = signal.strsignal(-outcome.status) or f"signal {-outcome.status}"
    else:
        cause = f"exit status {outcome.status}"
    if complaints := outcome.stderr.strip().splitlines():
        cause += f", after {complaints[-1]:.200}"
    return RivalError("crashed", cause)
