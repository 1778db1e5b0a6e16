"""Guards against a larger board, or a remark, being taken for a tiny board.

Spaces around a symbol are ignored. So a grid that uses spaces for its empty squares
would fall apart into 1 x 1 boards, and each of those would be called valid.
"""

from itertools import count, dropwhile

from nqueens._notation.reader.causes import SPACES_ARE_NOT_SQUARES
from nqueens._notation.reader.cells import cells_of
from nqueens._notation.reader.notes import quote
from nqueens._notation.reader.phrase import END, SMALLEST_USUAL_BOARD, Phrase
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import Source
from nqueens._notation.text import fault

_BORDERS = "|\"'"  # These may stand at the ends of a row without being squares.


def check_tiny_board(
    source: Source, above: Phrase, first: Phrase, board: Reading
) -> None:
    """Refuse a board of fewer than four rows, or add a note, if it is doubtful.

    The board has just been read. `first` is its first phrase, and `above` is the
    phrase before that.
    """
    n = board.n
    if first is source.last and first.numbers and not source.hints.form:
        _check_blank_cells(source, first, n)
    if n > 1:
        # In a puzzle, `[(1, 2)]` may well be one queen's square.
        may_be_square = (
            source.hints.puzzle
            and first.group
            and len(first.numbers) == n == 2
            and first is source.last
        )
        if (first.in_sentence or may_be_square) and not source.hints.form:
            message = (
                f"{quote(first.text)} was read as a whole {n} x {n} board; "
                "if it gives squares, put the board's size on a line above"
            )
            source.notes.doubt(first.line, message, subject="short list")
        return
    ahead = map(source.peek, count())
    after = next(dropwhile(lambda phrase: phrase.kind == "divider", ahead))
    if first is source.last:
        _refuse_fragments(above, first, after)
    is_whole_input = above is END and source.peek() is END
    if is_whole_input and not _is_padded(first):
        return
    advice = "if it is not a board of its own, remove it"
    if _is_padded(first):
        advice = SPACES_ARE_NOT_SQUARES
    message = f"{quote(first.text)} was read as a {n} x {n} board; {advice}"
    source.notes.doubt(first.line, message, subject="tiny board")


def _check_blank_cells(source: Source, row: Phrase, n: int) -> None:
    """Doubt a tiny board such as `1,,,`, whose blank cells may be empty rows."""
    cells = len(cells_of(row.text))
    if cells < SMALLEST_USUAL_BOARD:
        return
    if source.hints.puzzle:
        raise fault(
            row.line,
            f"two readings, because {quote(row.text)} may have {cells} rows or only "
            f"{n}; put the size on a line above and write 0 for each empty row, "
            "or say --from columns to leave out the blank cells",
        )
    message = (
        f"{quote(row.text)} was read as a {n} x {n} board; "
        "if its blank cells are rows, fill them in"
    )
    source.notes.doubt(row.line, message, subject="tiny board")


def _refuse_fragments(above: Phrase, first: Phrase, after: Phrase) -> None:
    """Refuse a phrase of one square or none, if it is plainly part of a larger grid."""
    shares_line = first.bracketed and after.line == first.line
    are_cells = not (first.numbers or after.numbers) and len(after.symbols) < 2
    if shares_line and are_cells and after.text != first.text:
        cause = "each square has brackets of its own, which is not read"
        raise fault(first.line, f"{cause}; draw each row as in .Q..")
    is_same_queen = bool(first.symbols.strip()) and _content(first) == _content(after)
    is_as_wide = len(first.symbols) == len(after.symbols)
    if is_same_queen and is_as_wide and after.line > first.line:
        is_shifted = first.text.rstrip(",;") != after.text.rstrip(",;")
        is_just_below = after.line == first.line + 1 and not first.bracketed
        if first.numbers and not (_is_padded(first) or _is_padded(after)):
            return
        if is_shifted or is_just_below or _is_padded(first):
            raise fault(first.line, f"the row has one square; {SPACES_ARE_NOT_SQUARES}")
    has_empty_row = any(p.is_blank and "|" in p.text for p in (above, after))
    if has_empty_row and _is_padded(first):
        raise fault(first.line, f"the row has one square; {SPACES_ARE_NOT_SQUARES}")


def _content(phrase: Phrase) -> str:
    """Return a phrase's text without the marks and the blank space around it."""
    return phrase.text.strip(_BORDERS + " \t,;>`")


def _is_padded(phrase: Phrase) -> bool:
    """Say whether a symbol has enough blank space around it to be a row of a grid."""
    text = phrase.text.strip(_BORDERS)
    is_one_symbol = len(_content(phrase)) == 1 and "\n" not in text
    return is_one_symbol and sum(map(text.count, " \t|")) > 1
