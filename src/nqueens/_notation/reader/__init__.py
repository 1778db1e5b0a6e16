"""Reads boards and puzzles by the rules of docs/input.md, in linear time.

`scanner` accounts for each character of a line, and makes phrases of it. `guess` picks
a form. That form's parser then takes a whole board, or fails with a place and a cause.
"""

from collections.abc import Iterator
from typing import TextIO

from nqueens._base.limits import MAX_PUZZLE
from nqueens._notation.layouts import NO_SOLUTION
from nqueens._notation.reader import around, guess
from nqueens._notation.reader.cells import IN_SENTENCE, PADDING, Phrase
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import END, Source
from nqueens._notation.text import check_size, excerpt, fault, lines

__all__ = ["Hints", "Reading", "read_boards", "read_puzzle"]

_MOST_WAITING = 1000  # boards with no blank line between, so that they still stream


def read_boards(stream: TextIO, hints: Hints, notes: list[str]) -> Iterator[Reading]:
    """Yield each board, and at the end add to `notes` what the user should know."""
    source, words, size, waiting = Source(lines(stream), hints), END, None, []
    while (first := source.peek()) is not END:
        before = source.last
        if not source.boards and guess.is_header(source, first):
            source.notes.skip(source.take().line)
        elif parse := guess.parser_for(source, first):
            waiting.append(reading := parse(source))
            if len(reading.columns) < 4 and first.kind != "param":
                _check_tiny(source, before, first, reading)
            if hints.puzzle and source.boards:
                raise fault(first.line, "a second board starts, but a puzzle is one")
            source.boards += 1
        elif source.take().kind == "words":
            source.notes.skip(first.line)
            words = first if words is END or NO_SOLUTION in first.text else words
            size = (_stated_size(first) or size) if hints.puzzle else None
        # What follows on the same line, or just below a board that could go on,
        # may yet show that it was misread.
        if waiting and not hints.puzzle:
            end = source.last.line + source.last.text.count("\n")
            is_small = len(waiting[-1].columns) < 4 or bool(source.last.symbols)
            is_open = is_small or waiting[-1].line < end
            reach = is_open and len(waiting) < _MOST_WAITING
            after = source.peek(0, reach)
            if not (0 < after.line <= end + reach or (reach and after.kind == "fault")):
                yield from waiting
                waiting = []
    if size is not None and waiting and size != waiting[0].n:
        advice = "write it alone, on the line above the board"
        raise fault(waiting[0].line, f"the board does not have n = {size}; {advice}")
    yield from waiting

    if source.boards:
        notes += source.notes.written()
    elif words is END:
        has_text = source.last.text.strip()
        raise ValueError(f"the input {'holds no board' if has_text else 'is empty'}")
    elif words.text.strip(PADDING) == NO_SOLUTION and not hints.puzzle:
        notes.append("no boards to check: the input says that there is no solution")
    else:
        shown = excerpt(words.text.strip())
        raise fault(words.line, f"{shown} looks like words, and there is no board")


def _stated_size(words: Phrase) -> int | None:
    """Return the n that words in a puzzle state. Refuse whatever else they assign."""
    size = around.SIZE.match(words.text)
    if around.ASSIGNMENT.search(words.text, size.end() if size else 0):
        advice = "remove it, or write the puzzle in the param form"
        raise fault(words.line, f"this may be a constraint that is unknown; {advice}")
    return int(size[1]) if size else None


def _check_tiny(source: Source, before: Phrase, first: Phrase, board: Reading) -> None:
    """Refuse what is more likely a mark, or an aside, than so small a board."""
    after, text, line = source.peek(), first.text.strip(), first.line
    if first.numbers and first.nest == IN_SENTENCE and not source.hints.form:
        raise fault(first.line, "so short a list may be an aside; if not, say --from")
    if board.n > 1:
        return
    is_mark = board.n and board.columns[0] < 0 and (source.boards or after is not END)
    shares = [p for p in (before, after) if p.line == line or p.nest == first.nest > 0]
    if is_mark or shares or text == "1.":
        raise fault(first.line, f"{excerpt(text)} is a board only if it stands alone")
    advice = "spaces do not count as empty squares, so use dots"
    is_near = after.line == first.line + 1 or after.text != first.text
    if text == first.symbols == after.symbols and is_near and not first.numbers:
        raise fault(first.line, f"the row has one square; {advice}")
    if text == first.symbols and len(first.text) > 2 and not first.numbers:
        source.notes.doubt(first.line, f"this was read as a 1 x 1 board; {advice}")


def read_puzzle(stream: TextIO, hints: Hints, notes: list[str]) -> Reading:
    """Return the one board that the input must hold."""
    [reading] = read_boards(stream, hints._replace(puzzle=True), notes)
    check_size(reading.n, reading.line, MAX_PUZZLE)
    return reading
