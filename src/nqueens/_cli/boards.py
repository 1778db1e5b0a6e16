"""The commands that deal in boards, and `info`. Each returns the exit status."""

import sys
from contextlib import suppress

import nqueens
from nqueens._api.solve import solution_batches
from nqueens._backends import choose
from nqueens._cli.arguments import Options
from nqueens._cli.streams import open_input, say, tell, write
from nqueens._cli.subject import read_subject
from nqueens._notation.layouts import LAYOUTS, NO_SOLUTION, check_size, render_valid
from nqueens._puzzle import Puzzle
from nqueens._running.threads import default_threads


def run_list(options: Options) -> int:
    """Stream the boards, a batch at a time."""
    if options.limit is not None and options.limit < 0:
        raise ValueError(f"--limit must be 0 or more, not {options.limit}")
    backend = choose(options.backend)
    n, batches = solution_batches(read_subject(options), backend, options.unique)
    if options.limit == 0:
        return 0
    layout = LAYOUTS[options.format]
    if n == 0:
        _write_board((), options)
        return 0
    cells = [cell.encode() for cell in layout.cells(n, range(n), options.base)]
    joints = [
        joint.encode()
        for joint in (layout.opening, layout.separator, layout.closing + layout.ending)
    ]
    listed = 0
    for boards in batches:
        if options.limit is not None:
            boards = boards[: (options.limit - listed) * n]
        write(backend.twin.format_boards(boards, cells, *joints))
        listed += len(boards) // n
        if listed == options.limit:
            break
    if not listed:
        _report_no_solution(options.format)
    return 0


def run_solve(options: Options) -> int:
    """Print one board."""
    subject = read_subject(options)
    if not isinstance(subject, Puzzle):
        check_size(subject, options.format)
    board = nqueens.solve(subject, backend=options.backend, timeout=options.timeout)
    if board is None:
        _report_no_solution(options.format)
        return 1
    _write_board(board, options)
    return 0


def _write_board(board: tuple[int, ...], options: Options) -> None:
    write(render_valid(board, options.format, options.base), flush=False)
    drawn = board and options.format in LAYOUTS
    write(LAYOUTS[options.format].ending if drawn else "\n")


def _report_no_solution(format: str) -> None:
    if format == "grid":
        say(NO_SOLUTION)
    else:
        tell(NO_SOLUTION, prefix="")


def run_check(options: Options) -> int:
    """Print a verdict for each board."""
    from nqueens._notation.reader import Hints, read_boards

    hints = Hints.checked(options.base, options.form, options.legend)
    notes: list[str] = []
    all_valid = True
    at_terminal = sys.stdout.isatty()
    with open_input(options.file) as text:
        for reading in read_boards(text, hints, notes):
            fault = reading.fault(options.base)
            all_valid = all_valid and not fault
            verdict = f"invalid: line {reading.line}: {fault}\n" if fault else "valid\n"
            try:  # noqa: SIM105  (suppress is too slow for a million boards)
                write(verdict, flush=at_terminal)
            except BrokenPipeError:
                pass  # the exit status must still cover every board
    with suppress(BrokenPipeError):
        write("")
    for note in notes:
        tell(note)
    return 0 if all_valid else 1


def run_info(options: Options) -> int:
    """Print what this installation will use."""
    backend = choose(None)
    say(f"version:  {nqueens.__version__}")
    say(f"backend:  {backend.name}")
    say(f"backends: {', '.join(nqueens.backends())}")
    say(f"threads:  {default_threads(backend)}")
    return 0
