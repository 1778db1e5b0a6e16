"""Looks at the text around a board that could not be read, to find the real cause.

A parser sees only the phrases that it takes. It finds, for example, that `4 4` is not a
board of two columns, but not that a 4 x 4 grid stands below those numbers.
"""

from nqueens._notation.reader import causes
from nqueens._notation.reader.notes import quote
from nqueens._notation.reader.phrase import SMALLEST_USUAL_BOARD, Phrase
from nqueens._notation.reader.source import Source
from nqueens._notation.text import fault

_R_COLUMN_LABEL = ",1"  # R prints this, in brackets, above the first column.


def explain(
    error: ValueError, source: Source, above: Phrase, first: Phrase
) -> ValueError:
    """Return a parser's error, or a better one if the text nearby shows the cause.

    `first` is the board's first phrase, and `above` is the phrase before that.
    """
    if above.kind == "words" and above.line + 1 == first.line:
        if causes.ends_in_row(above.text, first):
            cause = f"the board seems to start among the words of {quote(above.text)}"
            return fault(above.line, f"{cause}; start it on a line of its own")
        if cause := causes.spoilt_row(above.text, first):
            return fault(above.line, cause)
    if any(p.bracketed and p.text == _R_COLUMN_LABEL for p in (above, first)):
        cause = "the matrix has R's labels, such as [,1] and [1,]"
        return fault(first.line, f"{cause}; remove them from its columns and its rows")
    if better := _spare_number(source, first):
        return better
    if len(first.numbers) == 1 and causes.KEY_AND_VALUE.search(first.whole_line):
        return fault(first.line, causes.other_notation(first.whole_line))
    if first.words and 0 < len(first.numbers) < SMALLEST_USUAL_BOARD:
        remark = f"if {quote(first.whole_line)} is not part of a board, remove it"
        return ValueError(f"{error}; {remark}")
    return error


def _spare_number(source: Source, first: Phrase) -> ValueError | None:
    """Return the error for a size that is followed by a width or a count, if it is."""
    last = source.last
    if last is first and len(first.numbers) == 2:
        below = source.peek()
        if set(first.numbers) == {len(below.symbols or below.numbers)}:
            cause = f"{quote(first.text)} seems to give the board's height and width"
            return fault(first.line, f"{cause}; leave only one of the two numbers")
    are_two_lines = first.is_lone and last.is_lone and last.line == first.line + 1
    if are_two_lines and len(source.peek().numbers) == 2:
        cause = f"{last.numbers[0]} seems to count the squares below it"
        return fault(last.line, f"{cause}; remove this line, and say --from squares")
    return None
