"""Reads the two forms that give each row's column: `2 4 1 3`, and that after a size."""

from array import array
from collections.abc import Sequence

from nqueens._notation.reader import around
from nqueens._notation.reader.causes import SPACES_ARE_NOT_SQUARES, blame
from nqueens._notation.reader.notes import quote
from nqueens._notation.reader.patterns import pattern
from nqueens._notation.reader.phrase import SMALLEST_USUAL_BOARD, Phrase
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import Source
from nqueens._notation.text import check_length, check_size, excerpt, fault

# A number that words lead up to, at the end of their line.
_NUMBER_AFTER_WORDS = pattern(
    r"(?:\bis|[:=]) *+(\d{1,9})\W*+\Z", example="The answer is 5"
)
# A number at the start of a line of words.
_NUMBER_BEFORE_WORDS = pattern(r"\A(\d{1,9}) ", example="5 is the last")


def read_columns(source: Source) -> Reading:
    """Read one phrase of numbers, or one number a line."""
    return from_columns(source.peek().line, take_numbers(source), source.hints.base)


def read_sized(source: Source) -> Reading:
    """Read a size, and then its columns on as many lines as they take."""
    first, numbers = source.peek(), array("i")
    if first.is_lone and not source.peek(1).numbers:
        _refuse_joined_digits(first)
    while not numbers or len(numbers) <= numbers[0]:
        if numbers and source.peek().kind in ("end", "words"):
            break
        if not ((phrase := source.take()).numbers or phrase.is_blank):
            raise blame(phrase, "sized")
        numbers.extend(phrase.numbers)
        if numbers:
            check_size(numbers[0], first.line)
    size, found = numbers[0], len(numbers) - 1
    if found != size:
        raise fault(first.line, _wrong_count(source, size, found))
    return from_sized(first.line, numbers, source)


def _wrong_count(source: Source, size: int, found: int) -> str:
    """Explain why the number of columns after a size may differ from that size."""
    if found:
        advice = (
            f"correct it, or remove the {size} if it counts the boards or the queens"
        )
        return f"the size is {size}, but {found} columns follow it; {advice}"
    cause = f"{size} stands alone, with no board directly below it"
    if source.peek().kind == "words":
        return f"{cause}; remove it, or remove the words on line {source.peek().line}"
    if source.hints.puzzle:
        return f"{cause}; for an empty board, say --from squares or leave out --puzzle"
    return f"{cause}; add the board's columns, or remove it"


def take_numbers(source: Source) -> Sequence[int]:
    """Take one phrase of numbers, or a run of lines that have one number each."""
    above, first = source.last, source.take()
    numbers = first.numbers
    if not numbers and (first.text.strip() or not first.bracketed):
        raise blame(first, "columns")
    if len(numbers) == 1 and not first.bracketed:
        numbers = _take_one_a_line(source, above, first)
    if first.text.lstrip(" \"'").startswith((",", ";")):
        if max(numbers) >= len(numbers) + source.hints.base:
            advice = "fill it in, or remove the spare separator"
            raise fault(first.line, f"the first cell is empty; {advice}")
        source.notes.doubt(first.line, "the empty cells at its start were left out")
    return numbers


def _take_one_a_line(source: Source, above: Phrase, first: Phrase) -> Sequence[int]:
    """Return the number in `first`, with those that stand alone on the next lines."""
    numbers, second = array("i", first.numbers), source.peek()
    length, largest = 0, numbers[0]
    while (after := source.peek()).is_lone or after.is_blank:
        is_whole_board = len(numbers) >= max(largest, SMALLEST_USUAL_BOARD)
        if is_whole_board and source.is_at_prompt():
            break  # The numbers below the prompt were printed by another command.
        length += len(after.text) + 1
        check_length(length, first.line)
        check_size(len(numbers) - 1, first.line)
        if source.take().numbers:
            numbers.append(number := after.numbers[0])
            largest = number if number > largest else largest
    if largest > len(numbers):
        _refuse_joined_digits(first)
        if len(first.text.strip()) == len(numbers) >= SMALLEST_USUAL_BOARD:
            cause = "these lines look like a matrix whose digits have been run together"
            raise fault(first.line, f"{cause}; put spaces between the digits")
    width = 0 if after.kind == "words" else len(after.numbers or after.symbols)
    if len(numbers) == 2 and numbers[1] == width > 2:
        cause = f"{numbers[0]} seems to count the boards, since a size follows it"
        raise fault(first.line, f"{cause}; remove this line")
    is_one_word = not after.numbers and len(after.text.split()) == 1
    if is_one_word and source.peek(1).is_lone:
        raise blame(after, "columns")  # A bad cell must not cut one board into two.

    n = len(numbers)
    if n > 2 and numbers.count(1) == n:
        indents = {phrase.text.find("1") for phrase in (first, second, source.last)}
        if len(indents) > 1:
            raise fault(
                first.line, f"each row has one square; {SPACES_ARE_NOT_SQUARES}"
            )
    is_evenly_spaced = source.last.line - first.line == (n - 1) * (
        second.line - first.line
    )
    if not is_evenly_spaced and max(numbers) + SMALLEST_USUAL_BOARD <= n:
        advice = "if the blank lines separate boards, write each board on one line"
        source.notes.doubt(first.line, f"these lines were read as one board; {advice}")
    _note_column_in_words(source, above, after, highest=n + source.hints.base)
    return numbers


def _note_column_in_words(
    source: Source, above: Phrase, after: Phrase, highest: int
) -> None:
    """Add a note if the words above or after one number a line may hold a column.

    It can only be the `highest` column of a board with one more row. If the words
    held any other, the numbers that are left would be off their own board.
    """
    for words, number_in in (above, _NUMBER_AFTER_WORDS), (after, _NUMBER_BEFORE_WORDS):
        if words.kind != "words" or around.STATED_SIZE.search(words.text):
            continue
        if (match := number_in.search(words.text)) and int(match[1]) == highest:
            message = (
                f"the {highest} in {quote(words.text)} was not read as a column; "
                "if it is one, put it on a line of its own"
            )
            source.notes.doubt(words.line, message, subject="column in words")


def _refuse_joined_digits(phrase: Phrase) -> None:
    """Refuse a number that fits no board, if it is a board such as 2413 in disguise."""
    digits = phrase.text.strip()
    if not digits.isdecimal() or len(digits) < SMALLEST_USUAL_BOARD:
        return
    values = set(map(int, digits))
    if len(values) > 2 and max(values) <= len(digits):
        cause = f"{excerpt(digits)} looks like columns that have been run together"
        raise fault(phrase.line, f"{cause}; put spaces between them")
    if values == {0, 1} and len(digits) >= SMALLEST_USUAL_BOARD**2:
        cause = f"{excerpt(digits)} looks like a 0/1 matrix that has been run together"
        raise fault(phrase.line, f"{cause}; put each row on a line of its own")


def from_columns(
    line: int, numbers: Sequence[int], base: int, *, zero_is_empty: bool = False
) -> Reading:
    """Put a queen in each row, at the column that `numbers` gives for that row."""
    check_size(n := len(numbers), line)
    lowest, highest = 0 if zero_is_empty else base, n - 1 + base
    if numbers and (min(numbers) < lowest or max(numbers) > highest):
        raise fault(line, _off_the_board(numbers, base, lowest))
    return Reading(line, array("i", map((-1).__add__, numbers)) if base else numbers)


def _off_the_board(numbers: Sequence[int], base: int, lowest: int) -> str:
    """Name the first column that is off the board, and suggest the likely reason."""
    n, highest, other_base = len(numbers), len(numbers) - 1 + base, 1 - base
    row = next(r for r, column in enumerate(numbers) if not lowest <= column <= highest)
    if n >= SMALLEST_USUAL_BOARD and 2 * numbers.count(0) > n and lowest == 1:
        return (
            "these numbers are mostly zeros, but are not a row of a 0/1 matrix; "
            "write 1 for each queen, or put the size above if 0 means an empty row"
        )
    if n == 1:
        advice = "write all of a board's numbers in one list, or remove this number"
        return f"{numbers[0]} is alone in its list, and fits no 1 x 1 board; {advice}"
    if lowest == base and fit(numbers, other_base) and len(set(numbers)) == n:
        advice = f"say --base {other_base} to count from {other_base}"
    elif numbers[row] == 0:
        advice = "say --base 0, or if 0 means no queen, put the size on a line above"
    elif row == 0 and n > SMALLEST_USUAL_BOARD and fit(numbers[1:], base):
        advice = "if it is a serial number, remove it"
    elif n == 2:
        advice = "if this is a square, put the size above it and say --from squares"
    elif max(numbers) > 2 * n and min(numbers) > n:
        advice = "give each queen's column, and no scores or other numbers"
    else:
        advice = f"the size was taken as {n}, so check that no number is missing"
    return (
        f"column {numbers[row]}, in row {row + base}, is off the board, "
        f"whose columns run from {base} to {highest}; {advice}"
    )


def from_sized(line: int, numbers: Sequence[int], source: Source) -> Reading:
    """Read a size and its columns. They count from 1, with 0 for an empty row."""
    columns, hints = numbers[1:], source.hints
    if 0 in columns and max(columns) < len(columns):
        if hints.base == 0 and not hints.puzzle:
            return Reading(line, columns)  # A board to check has no empty row.
        if len(columns) > 1 and not Reading(line, columns).has_attack():
            advice = "if the columns count from 0, leave out the size and say --base 0"
            source.notes.doubt(line, f"0 was read as an empty row; {advice}")
    return from_columns(line, columns, 1, zero_is_empty=True)


def fit(numbers: Sequence[int], base: int) -> bool:
    """Say whether the numbers, read as columns, are all on their own board."""
    return base <= min(numbers) and max(numbers) < len(numbers) + base


def are_solution(numbers: Sequence[int], base: int) -> bool:
    """Say whether the numbers, read as columns, are a solution."""
    return fit(numbers, base) and not from_columns(0, numbers, base).has_attack()
