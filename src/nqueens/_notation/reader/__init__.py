"""Reads boards and puzzles by the rules of docs/input.md.

The input goes through these steps, a few lines at a time so that it can stream:

1. `scanner` takes the marks and labels off each line, and makes phrases of the rest.
   A phrase is a line, or the text in a pair of brackets.
2. `nearby.headers` and `nearby.strays` skip the phrases that only look like boards,
   such as a total.
3. `forms.guess` chooses the form of the next board, unless the user has named one.
4. That form's parser, in `forms`, reads the whole board or raises an error.
   `nearby.context` then looks for a better explanation of that error.
5. `nearby.tiny` checks that a very small board is not a piece of a larger one.

Whatever is skipped or guessed on the way is recorded in `notes`.
"""

from collections.abc import Iterator
from typing import TextIO

from nqueens._base.limits import MAX_PUZZLE
from nqueens._notation.layouts import NO_SOLUTION
from nqueens._notation.reader import around, causes, keys
from nqueens._notation.reader.forms import grid, guess, legend
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.nearby import context
from nqueens._notation.reader.nearby.headers import skip_header_or_footer
from nqueens._notation.reader.nearby.strays import skip_stray
from nqueens._notation.reader.nearby.tiny import check_tiny_board
from nqueens._notation.reader.phrase import (
    END,
    PADDING,
    SMALLEST_USUAL_BOARD,
    SYMBOLS,
    Phrase,
)
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import Source
from nqueens._notation.text import check_size, fault, lines

__all__ = ["Hints", "Reading", "read_boards", "read_puzzle"]

_MOST_HELD_BACK = 1000  # No more boards than this wait for the lines below them.
_MINIZINC_DIVIDER = "-" * 10  # MiniZinc prints this line after every solution.


def read_boards(stream: TextIO, hints: Hints, notes: list[str]) -> Iterator[Reading]:
    """Yield each board, and at the end add to `notes` what the user should know.

    If an error follows some boards, their notes are attached to the error instead.
    """
    source = Source(lines(stream), hints)
    held_back: list[Reading] = []
    has_yielded = False
    words = _SkippedWords()
    try:
        while (first := source.peek()) is not END:
            if (board := _read_next(source, first, words)) is not None:
                held_back.append(board)
            if held_back and not hints.puzzle and not _may_go_on(source, held_back):
                yield from held_back
                held_back, has_yielded = [], True
    except ValueError as error:
        if has_yielded:
            for note in source.notes.written():
                error.add_note(note)
        raise
    if hints.puzzle and held_back:
        _check_stated_size(source, held_back[0], words)
        legend.check_key(source)
    yield from held_back
    notes += source.notes.written() if source.boards else [_no_boards(source, words)]


def read_puzzle(stream: TextIO, hints: Hints, notes: list[str]) -> Reading:
    """Return the one board that the input must hold."""
    [reading] = read_boards(stream, hints._replace(puzzle=True), notes)
    check_size(reading.n, reading.line, MAX_PUZZLE)
    return reading


class _SkippedWords:
    """Remembers the few lines of words that matter when the input ends."""

    def __init__(self) -> None:
        self.most_telling = END  # The line to blame if the input has no board.
        self.size: int | None = None  # The size that a puzzle's words state.
        self._holds_data = False  # Whether `most_telling` may have held a board.

    def add(self, source: Source, words: Phrase) -> None:
        """Take a line of words into account."""
        if source.hints.puzzle:
            source.key.update(keys.entries(words.text, words.line))
            if stated := around.STATED_SIZE.search(words.text):
                self.size = int(stated[1])
        if source.boards or self._holds_data:
            return
        self._holds_data = NO_SOLUTION in words.text or causes.is_telling(words.text)
        if self._holds_data or self.most_telling is END:
            self.most_telling = words


def _read_next(source: Source, first: Phrase, words: _SkippedWords) -> Reading | None:
    """Read the board that starts at `first`, or else skip that phrase and give None."""
    above = source.last
    if first.list_number is not None or len(first.numbers) == 1:
        first = guess.settle_list_number(source, first)
    may_be_in_table = not source.boards or source.last_grid is not None
    if first.numbers and may_be_in_table and skip_header_or_footer(source, first):
        return None
    may_be_stray = first.words or len(first.numbers or first.symbols) == 1
    if may_be_stray and skip_stray(source, first):
        return None
    if (parse := guess.parser_for(source, first)) is None:
        source.take()
        if first.kind == "words":
            if not around.CODE_FENCE.match(first.text):
                source.notes.skip(first.line, first.text)
            words.add(source, first)
        elif _could_be_row(source, above, first):
            source.notes.skip(first.line, first.text)
            _note_possible_border(source, above, first)
        return None

    if source.hints.puzzle and source.boards:
        raise causes.second_board(first, source.last_start, source.last_size)
    try:
        board = parse(source)
    except ValueError as error:
        raise context.explain(error, source, above, first) from None
    size = len(board.columns)
    if size < SMALLEST_USUAL_BOARD:
        check_tiny_board(source, above, first, board)
    source.boards += 1
    source.last_size, source.last_start = size, first
    source.last_grid = board if parse is grid.read_grid else None
    return board


def _could_be_row(source: Source, above: Phrase, divider: Phrase) -> bool:
    """Say whether a divider such as #### could be a row of the grid next to it."""
    symbols = divider.symbols
    if not symbols.strip() or not set(symbols) <= set(source.hints.legend or SYMBOLS):
        return False
    if symbols == _MINIZINC_DIVIDER and not source.hints.puzzle:
        return False
    if _is_directly_below_grid(source, above, divider):
        return True
    return any(
        len(row.symbols) == len(symbols) and not row.numbers
        for row in (above, source.peek())
        if not row.is_only_text
    )


def _is_directly_below_grid(source: Source, above: Phrase, divider: Phrase) -> bool:
    """Say whether a divider touches the last row of a grid, and is just as wide."""
    is_as_wide = len(divider.symbols) == len(above.symbols) == source.last_size
    return (
        source.last_grid is not None and is_as_wide and divider.line == above.line + 1
    )


def _note_possible_border(source: Source, above: Phrase, divider: Phrase) -> None:
    """Add a note if a divider below a grid is the same as that grid's first row."""
    top = source.last_start
    if top.text == divider.text and _is_directly_below_grid(source, above, divider):
        message = "this was read as the first row; if it is a border, remove it"
        source.notes.doubt(top.line, message)


def _may_go_on(source: Source, held_back: list[Reading]) -> bool:
    """Say whether the next text could still show that the last board was misread.

    That is so if more text follows on the same line. It is also so if the board is
    tiny, drawn or spread over lines, and the text goes on directly below it.
    """
    board, last = held_back[-1], source.last
    last_line = last.line + last.text.count("\n")
    is_open_ended = len(held_back) < _MOST_HELD_BACK and (
        last.symbols or board.line < last_line or board.n < SMALLEST_USUAL_BOARD
    )
    if not is_open_ended:
        return 0 < source.peek(0, 0).line <= last_line
    after = source.peek(0, most_lines=1)
    return 0 < after.line <= last_line + 1 or after.kind == "fault"


def _check_stated_size(source: Source, puzzle: Reading, words: _SkippedWords) -> None:
    """Compare a puzzle with the size that words such as `n = 8` have stated."""
    first = source.last_start
    in_label = around.STATED_SIZE.search(first.words)
    size = int(in_label[1]) if in_label else words.size
    if size is None or size == puzzle.n:
        return
    message = f"the board was read as {puzzle.n} x {puzzle.n}"
    message += f", but the words say n = {size}"
    # A list of squares does not show its board's size, so the stated one may be right.
    if len(first.numbers) == 2 and source.last_grid is None and puzzle.n < size:
        advice = f"write {size} alone on the line above them, and say --from squares"
        # Pairs with an unknown name, such as `diags =`, may not be squares at all.
        has_odd_name = first.words and not around.QUEENS_LABEL.match(first.words)
        is_tiny = puzzle.n < SMALLEST_USUAL_BOARD <= size
        if is_tiny or (has_odd_name and puzzle.has_attack()):
            cause = f"the words say that n = {size}, but a size in words is not read"
            raise fault(puzzle.line, f"{cause}; if the pairs are queens, {advice}")
        message += f"; if the pairs are queens on the larger board, {advice}"
    source.notes.doubt(puzzle.line, message)


def _no_boards(source: Source, words: _SkippedWords) -> str:
    """Return a note if the input says that there is no solution, and else refuse."""
    line, text = words.most_telling.line, words.most_telling.text
    if text.strip(PADDING) == NO_SOLUTION and not source.hints.puzzle:
        others = [
            f"{t} on line {n}" for n, t in source.notes.skipped.items() if n != line
        ]
        skipped = f"; skipped {', '.join(others)}" if others else ""
        return f"no boards to check: the input says that there is no solution{skipped}"
    if line:
        raise causes.no_board(line, text)
    for line, quoted in source.notes.skipped.items():
        cause = f"{quoted} was taken for a prompt or a title, and there is no board"
        raise fault(line, f"{cause}; if it is a board, remove the marks around it")
    if source.last.text.strip():
        raise ValueError("the input holds no board")
    raise ValueError("the input is empty")
