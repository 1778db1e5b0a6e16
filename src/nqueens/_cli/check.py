"""The command `check`, which says whether each board in a text is a solution."""

import sys
from collections.abc import Callable, Iterator
from time import monotonic

from nqueens._base.arguments import in_range
from nqueens._base.deadlines import deadline_after
from nqueens._base.limits import MAX_BOARD
from nqueens._cli.arguments import DEFAULT_BASE, Options
from nqueens._cli.grader import Grader
from nqueens._cli.streams import open_input, tell, write
from nqueens._cli.subject import read_puzzle_options
from nqueens._notation.reader import Hints, Reading, read_boards
from nqueens._puzzle import Puzzle

# To look for a missing solution, --all may take this many times as long as the reading
# did, and at least this many seconds.
_PATIENCE, _LEAST_SECONDS = 20, 10.0
_VERDICTS_AT_ONCE = 1000  # Except at a terminal, this many are written together.


def run_check(options: Options) -> int:
    """Print a verdict for each board, and return the exit status."""
    _check_options(options)
    # A solution never needs a legend, so with a puzzle's file the legend is for that.
    legend = options.legend if options.puzzle is None else None
    hints = Hints.checked(options.base, options.form, legend)
    base = DEFAULT_BASE if options.base is None else options.base
    puzzle, needs_base = _puzzle_maker(options, base)
    size = puzzle.n if isinstance(puzzle, Puzzle) else options.size
    hints = hints._replace(
        size=size,
        is_a_listing=options.all,
        has_a_puzzle=puzzle is not None,
        puzzle_base=base if needs_base else None,
    )
    timeout = _LEAST_SECONDS if options.timeout is None else options.timeout
    grader = Grader(size, puzzle, options.all, base, timeout)
    if options.file == "-" and sys.stdin is not None and sys.stdin.isatty():
        end = "Ctrl-Z, Enter" if sys.platform == "win32" else "Ctrl-D"
        tell(f"reading boards from stdin; end with {end}")
    started = monotonic()
    with open_input(options.file) as text:
        valid, invalid = _say_verdicts(read_boards(text, hints), grader)
    summary, missing = f"{valid:,} valid, {invalid:,} invalid", None
    if options.all:
        if options.timeout is None:
            timeout = max(timeout, _PATIENCE * (monotonic() - started))
        if missing := grader.what_is_missing(timeout):
            _say([f"incomplete: {missing}"])
        summary += ", and some are missing" if missing else ", and none is missing"
    if sys.stderr.isatty():
        tell(summary)
    return 1 if invalid or missing else 0


def _check_options(options: Options) -> None:
    if options.size is not None:
        in_range("--size", options.size, 0, MAX_BOARD)
    if options.timeout is not None and not (options.all or _has_a_puzzle(options)):
        raise ValueError("--timeout applies only to --all, or with a puzzle")
    deadline_after(options.timeout)  # This refuses a bad one before any verdict.
    if options.puzzle == options.file == "-":
        raise ValueError("the puzzle and the boards cannot both come from stdin")


def _has_a_puzzle(options: Options) -> bool:
    return options.puzzle is not None or bool(options.queen or options.block)


def _puzzle_maker(
    options: Options, base: int
) -> tuple[Puzzle | Callable[[int], Puzzle] | None, bool]:
    """Return the puzzle, or a function that makes it once its size is known.

    The second result says whether `base` places any of its squares.
    """
    if not _has_a_puzzle(options):
        return None, False
    if options.puzzle is None and options.size is None:
        return lambda n: read_puzzle_options(options, n, base, form=None)[0], True
    try:
        return read_puzzle_options(options, options.size, base, form=None)
    except ValueError as error:
        cause = f"in the puzzle: {error}"
        if "say --from" in cause:
            cause += (
                "; but check's --from is for the boards, so draw the puzzle instead"
            )
        raise ValueError(cause) from None


def _say_verdicts(readings: Iterator[Reading], grader: Grader) -> tuple[int, int]:
    """Print a verdict for each board. Return how many were valid, and how many not."""
    valid = invalid = 0
    verdicts: list[str] = []  # These are waiting to be written.
    most_waiting = 1 if sys.stdout.isatty() else _VERDICTS_AT_ONCE
    try:
        for reading in readings:
            if fault := grader.fault(reading):
                invalid += 1
                verdicts.append(f"invalid: line {reading.line}: {fault}")
            elif not reading.flaw:  # A true "no solution" gets no verdict.
                valid += 1
                verdicts.append("valid")
            if len(verdicts) == most_waiting:
                _say(verdicts)
    except (ValueError, TimeoutError):
        _say(verdicts)  # The boards above a refusal still get theirs.
        raise
    _say(verdicts)
    return valid, invalid


def _say(lines: list[str]) -> None:
    """Write some lines, and empty the list."""
    write("\n".join([*lines, ""]))
    lines.clear()
