"""Finds the phrases that could be read as boards, but are more likely something else.

These are a short list in a sentence, a total below the boards, and a mark between them.
Each is skipped with a note.
"""

from itertools import count, takewhile

from nqueens._notation.reader.around import are_words
from nqueens._notation.reader.forms import squares
from nqueens._notation.reader.notes import quote
from nqueens._notation.reader.phrase import END, SMALLEST_USUAL_BOARD, Phrase
from nqueens._notation.reader.source import Source

_LOOK_AHEAD = 100  # The search for another board stops after this many phrases.
_MARKS = frozenset(".-_#xX")  # As a 1 x 1 board, each of these would have no queen.


def skip_stray(source: Source, first: Phrase) -> bool:
    """Skip the next phrase if it is unlikely to be a board, and say whether it was."""
    if first.words and (phrases := _count_asides(source, first)):
        source.take(phrases)
        source.notes.skip(first.line, first.whole_line)
    elif first.is_lone and _is_total(source, first):
        advice = "if it is the size of a board, add that board"
        if first.numbers[0] == source.hints.base:
            form = "grid" if source.last_start.symbols else "columns"
            advice = f"if it is a 1 x 1 board, say --from {form}"
        message = f"skipped {quote(source.take().text)} as a total or an end mark"
        source.notes.doubt(first.line, f"{message}; {advice}", subject="total")
    elif (first.symbols in _MARKS or first.text.strip() == "1.") and _is_mark(
        source, first
    ):
        advice = "if it is a 1 x 1 board, say --from grid"
        message = f"skipped {quote(source.take().text)} as a mark beside a board"
        source.notes.doubt(first.line, f"{message}; {advice}", subject="mark")
    else:
        return False
    return True


def _count_asides(source: Source, first: Phrase) -> int:
    """Count the phrases on this line, if they only belong to the words beside them.

    An example is the pair in "We start from (1, 1)". Return 0 if they may be a board.
    """
    if not first.numbers:
        return 1 if _is_labelled_word(source, first) else 0
    if not first.in_sentence:
        return 0
    ahead = map(source.peek, range(SMALLEST_USUAL_BOARD))
    on_line = list(takewhile(lambda phrase: phrase.line == first.line, ahead))
    if len(on_line) == SMALLEST_USUAL_BOARD or any(map(_could_be_board, on_line)):
        return 0
    below = source.peek(len(on_line))
    is_one_square = len(first.numbers) == 2 and len(on_line) == 1
    if squares.are_written_alike(first, below):
        # If each queen has a sentence of its own, then this is just the first of them.
        is_one_a_line = (
            below.in_sentence and source.peek(len(on_line) + 1).line != below.line
        )
        is_aside = not is_one_a_line and _are_spare_squares(source, on_line)
    elif len(below.symbols) == len(first.symbols) == 3:
        is_aside = False  # It may be the first row of a 3 x 3 matrix.
    elif are_words(first.whole_line) or (is_one_square and "(" in first.whole_line):
        is_aside = _has_another_board(source, len(on_line))
    else:
        is_aside = False  # The line is mostly numbers, as in "Solution 1 is [1, 3, 2]".
    return len(on_line) if is_aside else 0


def _is_labelled_word(source: Source, first: Phrase) -> bool:
    """Say whether a row after a label starts no grid, like the word in `Name: anna`."""
    if first.bracketed or not first.symbols or first.symbols.count("Q") == 1:
        return False
    below = source.peek(1).symbols
    if len(below) == len(first.symbols) and not set(below).isdisjoint(first.symbols):
        return False
    return _has_another_board(source, 1)


def _could_be_board(phrase: Phrase) -> bool:
    """Say whether a phrase is more than a short list, and could be a board or a row."""
    n = len(phrase.numbers)
    if n < 2:
        return True
    is_on_board = bool(phrase.symbols) or max(phrase.numbers) <= n
    return n >= SMALLEST_USUAL_BOARD and is_on_board


def _are_spare_squares(source: Source, pairs: list[Phrase]) -> bool:
    """Say whether the squares below some pairs make a whole board without them."""
    base, rows = source.hints.base, set[int]()
    size = 0  # The smallest board that the squares below fit on.
    has_more = False  # Whether still more squares follow those.
    for row, column in squares.pairs(source, len(pairs)):
        if has_more := row in rows:
            break
        rows.add(row)
        size = max(size, row + 1 - base, column + 1 - base)
    if len(rows) < max(size, SMALLEST_USUAL_BOARD):
        return False
    # If a second board follows, it may have supplied the last of those rows.
    rows_in_use = {source.peek(len(pairs)).numbers[0]} if has_more else rows
    on_board = range(base, base + len(rows) + len(pairs))
    return any(
        row in rows_in_use or row not in on_board or column not in on_board
        for row, column in (pair.numbers for pair in pairs)
    )


def _has_another_board(source: Source, start: int) -> bool:
    """Say whether a board has been read, or a likelier one soon follows `start`."""
    return source.boards > 0 or any(
        not (phrase is END or phrase.is_only_text)
        and (not phrase.in_sentence or phrase.group or _could_be_board(phrase))
        for phrase in map(source.peek, range(start, start + _LOOK_AHEAD))
    )


def _is_total(source: Source, first: Phrase) -> bool:
    """Say whether a number at the end of the input counts the boards, or ends them."""
    hints, number = source.hints, first.numbers[0]
    if source.last_size < 2 or hints.puzzle:
        return False
    could_be_board = number == hints.base
    is_among_tiny_boards = source.last_size < SMALLEST_USUAL_BOARD
    if could_be_board and (hints.form in ("columns", "grid") or is_among_tiny_boards):
        return False
    if hints.form in ("sized", "squares") and number != source.boards:
        return False  # With these forms, a number alone is a board that has no queens.
    for phrase in map(source.peek, count(1)):
        if phrase is END:
            break
        if not phrase.is_only_text:
            return False
    if number == source.boards or number < hints.base:
        return True
    # Some programs print the first few boards and then the total. But if the last
    # board had its size above it, this is more likely a size whose board was cut off.
    return number > source.boards and not source.last_start.is_lone


def _is_mark(source: Source, first: Phrase) -> bool:
    """Say whether a symbol alone on its line only stands among larger boards."""
    if source.hints.form == "grid" or first.bracketed:
        return False
    for other in source.last, source.peek(1):
        is_dotted_grid = other.kind == "data" and "." in other.symbols
        if first.symbols == "." and is_dotted_grid and abs(other.line - first.line) > 1:
            return False  # It is drawn and set apart just as the grid next to it is.
    ahead = map(source.peek, range(1, _LOOK_AHEAD))
    return source.last_size > 1 or any(map(_starts_larger_board, ahead))


def _starts_larger_board(phrase: Phrase) -> bool:
    """Say whether a phrase is too much for a 1 x 1 board."""
    if phrase.kind in ("fen", "param"):
        return True
    if len(phrase.numbers) > 1 or max(phrase.numbers, default=0) > 1:
        return True
    return len(phrase.symbols) > 1 and not phrase.is_only_text
