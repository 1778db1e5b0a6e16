"""Reads the board that a command works on: N or a puzzle, from options or input."""

import sys

from nqueens._base.arguments import puzzle_size
from nqueens._base.squares import Square, on_board
from nqueens._cli.arguments import Options, whole_number
from nqueens._cli.streams import open_input, tell
from nqueens._notation.text import PROMPT, numbered_lines, open_text
from nqueens._puzzle import Puzzle


def read_subject(options: Options) -> int | Puzzle:
    """Return the size of an empty board, or a puzzle."""
    n = options.n
    if options.puzzle is None:
        if options.form is not None or options.legend is not None:
            raise ValueError("--from and --legend apply only to --puzzle")
        n = _ask_for_n(options) if n is None else n
        if not (options.queen or options.block):
            return int(n)
    return read_puzzle_options(options, n, options.base, options.form)[0]


def read_puzzle_options(
    options: Options, n: int | None, base: int, form: str | None
) -> tuple[Puzzle, bool]:
    """Read --puzzle, --queen and --block. With no file, this needs n.

    Returns:
        The puzzle, and whether `base` was needed to place any of its squares.
    """
    queens, blocked = [], []
    needs_base = bool(options.queen or options.block)
    if options.puzzle is not None:
        from nqueens._notation.reader import Hints, read_puzzle

        hints = Hints.checked(base, form, options.legend)
        if n is not None:
            hints = hints._replace(size=puzzle_size(n))
        with open_input(options.puzzle) as text:
            reading = read_puzzle(text, hints)
        if n not in (None, reading.n):
            raise ValueError(f"N is {n}, but the puzzle's size is {reading.n}")
        n, queens, blocked = reading.n, list(reading.queens()), list(reading.blocked)
        needs_base = needs_base or reading.base is not None
    assert n is not None
    puzzle_size(n)
    queens += [_placed("queen", square, n, base) for square in options.queen]
    blocked += [_placed("block", square, n, base) for square in options.block]
    return Puzzle(n, queens, blocked), needs_base


def _placed(kind: str, square: Square, n: int, base: int) -> Square:
    """Renumber an option's square from 0, or refuse one that is off the board."""
    try:
        return on_board(kind, square, n, base)
    except ValueError as error:
        if 0 in square and base == 1:
            raise ValueError(f"{error}; if they start at 0, say --base 0") from None
        raise


def _ask_for_n(options: Options) -> int:
    """Read N from stdin, with a prompt if stdin is a terminal."""
    missing = "no N was given, as an argument or on stdin"
    if options.command == "sample":  # Its one number was taken as K, but may be N.
        missing = f"K is missing: say how many boards, as in `sample {options.k} 5`"
    at_terminal = sys.stdin is not None and sys.stdin.isatty()
    if at_terminal:
        if options.command == "sample":
            tell(f"taking {options.k} as K, the number of boards; the usage is N K")
        tell(PROMPT, prefix="", end="")
    with open_input("-") as text:
        # At a terminal, read one line. From a pipe, read on, to refuse any extra text.
        every = numbered_lines(open_text(text.readline()) if at_terminal else text)
        typed = ((number, line) for number, line in every if line.strip())
        first = next(typed, None)
        if first is None:
            raise ValueError(missing)
        try:
            n = whole_number(first[1])
        except ValueError as error:
            raise ValueError(f"N: {error}") from None
        if extra := next(typed, None):
            raise ValueError(
                f"line {extra[0]}: more than N; for a puzzle, use --puzzle -"
            )
    return n
