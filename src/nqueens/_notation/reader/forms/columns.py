"""The forms that give each row's column: alone, or after the size."""

import re
from array import array
from collections.abc import Sequence

from nqueens._notation.reader.cells import PUNCTUATION, Phrase
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import Source
from nqueens._notation.text import check_length, check_size, fault


def read_columns(source: Source) -> Reading:
    """Read a phrase of numbers, or one number a line."""
    return from_columns(source.peek().line, take_numbers(source), source.hints.base)


def read_sized(source: Source) -> Reading:
    """Read a size, and then its columns on as many lines as they take."""
    line, numbers = source.peek().line, array("i")
    while not numbers or len(numbers) <= numbers[0]:
        if numbers and source.peek().kind in ("end", "words"):
            break
        if not ((phrase := source.take()).numbers or is_blank(phrase)):
            raise phrase.blame("sized")
        numbers.extend(phrase.numbers)
        check_size(numbers[0], line)
    if (found := len(numbers) - 1) != numbers[0]:
        raise fault(line, f"the size is {numbers[0]}, but the columns are {found}")
    return from_sized(line, numbers, source)


def is_blank(phrase: Phrase) -> bool:
    """Say whether a phrase is a line of nothing but blank cells."""
    return phrase.kind == "rule" and not phrase.text.strip(PUNCTUATION)


def take_numbers(source: Source) -> Sequence[int]:
    """Take a phrase of numbers, or one number a line."""
    above, first = source.last, source.take()
    if not (numbers := first.numbers) and (first.text.strip() or not first.bracketed):
        raise first.blame("columns")
    if first.is_lone:
        numbers, length = array("i", numbers), 0
        while (after := source.peek()).is_lone or is_blank(after):
            check_length(length := length + len(after.text) + 1, first.line)
            check_size(len(numbers) - 1, first.line)
            numbers.extend(source.take().numbers)
        is_one_word = not after.numbers and len(after.text.split()) == 1
        if is_one_word and source.peek(1).is_lone:
            raise after.blame("columns")  # which must not cut them into two boards
        # Any other number that words had taken would leave the rest off the board.
        last = len(numbers) + source.hints.base
        for words, form in (above, rf"(\bis|[:=]) *{last}\W*$"), (after, rf"^{last} "):
            if words.kind == "words" and re.search(form, words.text):
                raise fault(words.line, f"{last} may be a column, or only a word")
    if first.text.lstrip(" \"'").startswith((",", ";")):
        if max(numbers) >= len(numbers) + source.hints.base:
            raise fault(first.line, "the first cell is empty")
        source.notes.doubt(first.line, "the empty cells at its start were left out")
    return numbers


def from_columns(at: int, numbers: Sequence[int], base: int, gaps: int = 0) -> Reading:
    """Put a queen in each row, except that with `gaps` a 0 leaves it empty."""
    check_size(n := len(numbers), at)
    low, high = base - gaps, n - 1 + base
    if numbers and (min(numbers) < low or max(numbers) > high):
        row = next(r for r, column in enumerate(numbers) if not low <= column <= high)
        cause = f"column {numbers[row]}, in row {row + base}, is off the board"
        cause += f", whose columns run from {base} to {high}"
        if (low, min(numbers), max(numbers)) == (base, 1 - base, n - base):
            cause += f"; say --base {1 - base} to count from {1 - base}"
        raise fault(at, cause)
    return Reading(at, array("i", map((-1).__add__, numbers)) if base else numbers)


def from_sized(line: int, numbers: Sequence[int], source: Source) -> Reading:
    """Read a size and its columns. They count from 1, with 0 for an empty row."""
    columns, hints = numbers[1:], source.hints
    if 0 in columns and max(columns) < len(columns):
        if hints.base == 0 and not hints.puzzle:
            return Reading(line, columns)  # a board to check has no empty row
        if len(columns) > 1 and not Reading(line, columns).has_attack():
            advice = "if the columns count from 0, leave out the size and say --base 0"
            source.notes.doubt(line, f"0 was read as an empty row; {advice}")
    return from_columns(line, columns, 1, gaps=1)
