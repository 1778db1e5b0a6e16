"""The commands `list`, `solve` and `sample`. Each returns the exit status."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import nqueens
from nqueens._api.render import picture
from nqueens._api.solutions import SMALLEST_PRICED_BOARD, boards_in, solution_batches
from nqueens._backends import choose
from nqueens._base.limits import MAX_GALLERY
from nqueens._base.squares import Board
from nqueens._cli.arguments import Options
from nqueens._cli.streams import say, tell, write
from nqueens._cli.subject import read_subject
from nqueens._notation.layouts import (
    LAYOUTS,
    NO_SOLUTION,
    check_gallery,
    check_size,
    render_squares,
    render_valid,
)
from nqueens._puzzle import Puzzle

_SAMPLING_ADVICE = (
    "`sample` has no --checkpoint, but `nqueens solve --seed` gives varied boards "
    "at once, and `nqueens approximate` estimates their number"
)
_SECONDS_BEFORE_ADVICE = 3  # `list` gives its advice if it has found no board by then.
_LISTING_ADVICE = "no board yet; if any one will do, `nqueens solve` is usually quicker"


def run_list(options: Options) -> int:
    """Print the solutions as they are found, a batch at a time."""
    if options.limit is not None and options.limit < 0:
        raise ValueError(f"--limit must be 0 or more, not {options.limit}")
    backend = choose(options.backend)
    subject = read_subject(options)
    n, batches = solution_batches(subject, backend, options.unique)
    if options.limit == 0:
        return 0
    if n >= SMALLEST_PRICED_BOARD:  # A smaller board is not worth a timer's thread.
        batches = _advising_if_slow(batches)
    if options.format == "svg":
        every = boards_in(n, batches)
        # Take one more than a gallery may have, in order to notice too many.
        gallery = list(
            islice(every, min(options.limit or sys.maxsize, MAX_GALLERY + 1))
        )
        check_gallery(len(gallery), ": use --limit")
        _write_boards(gallery, subject, options)
        return 0
    layout = LAYOUTS[options.format]
    if n == 0:
        _write_boards([()], subject, options)
        return 0
    # The backend builds the text from these bytes. A loop here would be far slower.
    cells = [cell.encode() for cell in layout.cells(n, range(n), options.base)]
    punctuation = [
        joint.encode()
        for joint in (layout.opening, layout.separator, layout.closing + layout.ending)
    ]
    listed = 0
    for boards in batches:
        if options.limit is not None:
            boards = boards[: (options.limit - listed) * n]
        is_read = write(backend.module.format_boards(boards, cells, *punctuation))
        listed += len(boards) // n
        if listed == options.limit or not is_read:
            break
    if not listed:
        _report_no_solution(options.format)
    return 0


def _advising_if_slow(batches: Iterator[bytes]) -> Iterator[bytes]:
    """Pass on the batches. If the first is slow to come, suggest `solve` on stderr."""
    from threading import Timer

    timer = Timer(_SECONDS_BEFORE_ADVICE, tell, [_LISTING_ADVICE])
    try:
        with suppress(RuntimeError):  # If no thread can start, do without the advice.
            timer.start()
        first = list(islice(batches, 1))
    finally:
        timer.cancel()
    yield from first
    yield from batches


def run_solve(options: Options) -> int:
    """Print one solution. At a terminal, with no --format, draw it too if it fits."""
    subject = read_subject(options)
    draws = options.format is None and sys.stdout.isatty()
    options.format = options.format or "columns"
    check_size(subject.n if isinstance(subject, Puzzle) else subject, options.format)
    board = nqueens.solve(
        subject, backend=options.backend, timeout=options.timeout, seed=options.seed
    )
    _write_boards([] if board is None else [board], subject, options)
    if board and draws and _fits_the_terminal(len(board)):
        blocked = subject.blocked if isinstance(subject, Puzzle) else ()
        text = render_squares(len(board), list(enumerate(board)), blocked, "dots")
        say("\n" + "\n".join(map(" ".join, text.split("\n"))))
    return 1 if board is None else 0


def _fits_the_terminal(n: int) -> bool:
    from shutil import get_terminal_size

    width, height = get_terminal_size()
    # A square takes two characters. The three extra lines are the list of columns, a
    # blank line and the shell's next prompt.
    return 2 * n <= width and n + 3 <= height


def run_sample(options: Options) -> int:
    """Print some random boards."""
    from nqueens._cli.forecast import bar_with_forecast

    subject, options.format = read_subject(options), options.format or "columns"
    if options.format == "svg":
        check_gallery(options.k)
    with bar_with_forecast(
        options, choose(options.backend), _SAMPLING_ADVICE
    ) as report:
        boards = nqueens.sample(
            subject,
            options.k,
            seed=options.seed,
            backend=options.backend,
            threads=options.threads,
            progress=report,
            timeout=options.timeout,
        )
    if boards:
        _write_boards(boards, subject, options)
    return 0


def _write_boards(boards: list[Board], subject: int | Puzzle, options: Options) -> None:
    if not boards:
        _report_no_solution(options.format)
    elif options.format == "svg":
        puzzle = subject if isinstance(subject, Puzzle) else None
        say(picture(boards, puzzle, options.base))
    else:
        for board in boards:
            text = render_valid(board, options.format, options.base)
            if not write(text, flush=False):
                return
            write(LAYOUTS[options.format].ending if board else "\n", flush=False)
        write("")


def _report_no_solution(format: str) -> None:
    """Say that there is no solution: on stdout for a grid, and otherwise on stderr."""
    if format == "grid":
        say(NO_SOLUTION)
    else:
        tell(NO_SOLUTION, prefix="")
