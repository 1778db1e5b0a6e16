"""The command `check`, which says whether each board in a text is a solution."""

import sys
from array import array
from contextlib import suppress

from nqueens._backends import fastest_module
from nqueens._base.squares import Square, first_attack
from nqueens._cli.arguments import Options
from nqueens._cli.streams import open_input, tell, write
from nqueens._notation.reader import Hints, Reading, read_boards
from nqueens._notation.reader.reading import NO_QUEEN


def run_check(options: Options) -> int:
    """Print a verdict for each board, and return the exit status."""
    hints = Hints.checked(options.base, options.form, options.legend)
    check = fastest_module().check_boards
    notes: list[str] = []
    all_valid, at_terminal = True, sys.stdout.isatty()
    if options.file == "-" and sys.stdin is not None and sys.stdin.isatty():
        end = "Ctrl-Z, Enter" if sys.platform == "win32" else "Ctrl-D"
        tell(f"reading boards from stdin; end with {end}")
    with open_input(options.file) as text:
        for reading in read_boards(text, hints, notes):
            line, columns, other_queens, blocked = reading
            verdict = "valid\n"
            if (
                other_queens
                or any(columns[row] == column for row, column in blocked)
                or not check(memoryview(array("i", columns)))[0]
            ):
                all_valid = False
                verdict = f"invalid: line {line}: {_fault(reading, options.base)}\n"
            # `contextlib.suppress` would be too slow here, for a million boards.
            try:  # noqa: SIM105
                write(verdict, flush=at_terminal)
            except BrokenPipeError:
                pass  # Keep checking, because the exit status covers every board.
    with suppress(BrokenPipeError):
        write("")
    for note in notes:
        tell(note)
    return 0 if all_valid else 1


def _fault(reading: Reading, base: int) -> str:
    """Say why a board is not a solution, with rows and columns numbered from `base`."""

    def show(square: Square) -> str:
        return f"({square[0] + base}, {square[1] + base})"

    if pair := first_attack(reading.n, reading.queens):
        return f"the queens at {show(pair[0])} and {show(pair[1])} attack each other"
    for row, column in reading.blocked:
        if reading.columns[row] == column:
            return f"the queen at {show((row, column))} is on a blocked square"
    return f"row {reading.columns.index(NO_QUEEN) + base} has no queen"
