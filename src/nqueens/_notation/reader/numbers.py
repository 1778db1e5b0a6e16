"""Reads the three forms that are made of numbers: columns, sized and squares."""

import re
from array import array
from collections.abc import Sequence

from nqueens._notation.reader import coordinates, doubts
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.items import HEADER, LIST, Item, Kind, Source
from nqueens._notation.reader.numbering import Numbering
from nqueens._notation.reader.reading import Found, Reading, misfit
from nqueens._notation.reader.surroundings import Surroundings
from nqueens._notation.text import check_length, check_size, excerpt, fault, unreadable

_VALUE = r"[0-9]|^ *+[=:]"  # After a square, as in `x[1,2] = 0`, it may deny the queen.
_COLUMNS = None, "columns"  # Either allows a board of columns.
_MOST_STRAYS = 32  # This many odd rows together are a board, whatever the size.


class Numbers:
    """Reads boards of numbers from one source.

    `read` starts at the row that is in view, and leaves the board's last row in view.
    So a board's verdict need not wait for the next line.
    """

    def __init__(self, source: Source, around: Surroundings, hints: Hints) -> None:
        self._source, self._around, self._hints = source, around, hints
        self._numbering = Numbering(hints)

    def read(self) -> Found | None:
        """Read a board, or a size for the next board."""
        line, row, form = self._source.line, self._source.item, self._hints.form
        width = len(row.numbers)
        if width == 1 and not row.enclosed:
            return self._one_on_each_line()
        if row.label or self._around.words.label != "":
            self._around.words.add_label(line, row.label)
        if width and (form == "squares" or (form is None and width == 2)):
            return self._squares()
        if width and self._around.lone_size and form in (None, "sized"):
            return self._sized(*self._around.lone_size)
        return self._one_row(line, row.numbers, row)

    def stray(self) -> Found | None:
        """Read the row in view if it is a wrong board of columns, such as `1 1 1 1`.

        It could also be a size, a square or a row of a matrix. But the user has given
        the size, which shows when too few such rows stand together to be a board.
        """
        source, around, size = self._source, self._around, self._hints.size or 0
        line, row, last_form = source.line, source.item, around.last_form
        is_of_columns = last_form in _COLUMNS and self._hints.form in _COLUMNS
        if not is_of_columns or around.lone_size or not _may_be_a_piece(row):
            return None
        for others in range(min(size - 1, _MOST_STRAYS)):
            after = source.following(skip=others)
            if after.width != row.width or not _may_be_a_piece(after):
                break
        else:
            return None
        n = len(row.numbers)
        if n == 1 and not row.enclosed:  # It may be a size, or at either end a total.
            is_stray = bool(last_form) and after.width not in (0, *row.numbers)
        elif others:
            is_stray = (
                bool(last_form or after.numbers) and after.kind != Kind.END_OF_LIST
            )
        else:
            is_stray = bool(last_form) or not (after.symbols or after.kind == Kind.FEN)
        if not is_stray or row.numbers == [size]:
            return None
        around.words.add_label(line, row.label)
        return "columns", self._numbering.read(line, "columns", row.numbers, n)

    def _one_on_each_line(self) -> Found | None:
        """Read a number alone, which is a size, or a run of them, which is a board."""
        source, around, form = self._source, self._around, self._hints.form
        line, first, size = source.line, source.item, self._hints.size
        numbers, length, spaced = array("i", first.numbers), 0, 0
        while len((following := source.following()).numbers) == 1:
            # After a size, a number such as 1000 may be a matrix's first row.
            is_a_row = len(numbers) == 1 and len(following.symbols) == numbers[0] > 1
            if is_a_row or following.enclosed:
                break
            if following.margin:
                margins = [source.item.margin, following.margin]
                coordinates.check_order(line, margins, steps=(0, 1))
            source.advance()
            spaced += source.skip_spacing()
            numbers.append(following.numbers[0])
            check_length(length := length + len(following.text) + 1, source.line)
        if len(numbers) == 1:
            # With no other board, it may be the board 1, or the size of an empty one.
            is_alone = not (around.last_form or following.kind in (Kind.ROW, Kind.FEN))
            is_a_column = form in _COLUMNS and numbers[0] <= 1 and size in (None, 1)
            is_empty = form == "squares" and following.kind == Kind.END_OF_INPUT
            if is_alone and (is_a_column or is_empty):
                return self._one_row(line, numbers, first)
            around.add_lone_size(line, numbers[0])
            return None
        if following.kind == Kind.ROW or around.last_form not in _COLUMNS:
            cause = "several lines have one number, beside other boards"
            raise fault(line, f"{cause}; keep only a size, or put them on one line")
        if following.kind == Kind.TEXT and max(numbers) > len(numbers):
            cause = f"the numbers from here stop at {excerpt(following.text)}, too soon"
            raise fault(line, f"{cause} for column {max(numbers)}; correct one of them")
        if size and len(numbers) != size < max(numbers):  # Each may be a packed board.
            raise unreadable(line, excerpt(first.text))
        doubts.uneven_spacing(line, spaced, len(numbers), self._hints)
        return self._one_row(line, numbers, first)

    def _one_row(self, line: int, numbers: Sequence[int], row: Item) -> Found:
        """Read a board whose numbers are all at hand. `row` has the first of them."""
        hints, n = self._hints, len(numbers)
        if not n and hints.is_a_listing and hints.size != 0:
            return self._around.no_solution(line)
        if not n or hints.form == "squares":
            return self._squares_of(line, numbers, row)
        # The zeros of a puzzle such as `4 0 4 0 0` cannot all be columns.
        may_be_sized = hints.puzzle and not (hints.form or row.enclosed)
        has_gaps = may_be_sized and numbers[0] == n - 1 and numbers.count(0) > 1
        if has_gaps or hints.form == "sized":
            return "sized", self._after_size(line, numbers[0], numbers[1:])
        if doubts.has_few_values(numbers):
            doubts.matrix_row(line, numbers, hints)
        is_settled = hints.size is not None and not self._may_have_an_id(numbers)
        if not is_settled and row.enclosed != HEADER:
            doubts.extra_number(line, numbers, not row.enclosed, hints)
        return "columns", self._numbering.read(line, "columns", numbers, n)

    def _may_have_an_id(self, numbers: Sequence[int]) -> bool:
        """Say whether one number too many may be how every board is written."""
        if len(numbers) - 1 != self._hints.size or self._around.last_form:
            return False
        below = len(self._source.following().numbers)
        return below == len(numbers) or (not below and numbers[0] == self._hints.size)

    def _sized(self, line: int, size: int) -> Found:
        """Read the columns that follow a size, from as many rows as they take."""
        source, hints = self._source, self._hints
        check_size(size, line, hints.largest_size)
        numbers = array("i", source.item.numbers)
        doubts.size_above_rows(line, size, numbers, hints)
        while len(numbers) < size and not source.item.enclosed:
            more = source.following().numbers
            if not more or source.following().label or len(numbers) + len(more) > size:
                break
            if hints.grades and more == [size] and source.following(1).numbers:
                break  # The row is too short, and this is the next board's size.
            source.advance()
            source.skip_spacing()
            numbers.extend(more)
        return "sized", self._after_size(line, size, numbers)

    def _after_size(self, line: int, size: int, columns: Sequence[int]) -> Reading:
        if len(columns) == size:
            return self._numbering.sized(line, columns)
        cause = f"the size is {size}, but {len(columns)} columns follow"
        if size != self._hints.size:  # It may be the number of boards.
            raise fault(line, f"{cause}; correct one, or remove it if it is no size")
        return misfit(line, cause, "correct them", self._hints)

    def _squares(self) -> Found:
        """Read rows of two numbers, or of any number if the form has been named."""
        source, hints = self._source, self._hints
        line, first, size = source.line, source.item, self._around.size
        numbers = array("i", first.numbers)
        length, largest, rows_together = 0, 0, 1
        while self._goes_on(row := source.item, following := source.following()):
            source.advance()
            if source.item.kind in Kind.SPACING:
                # A blank line ends a complete board, unless the rows are double-spaced.
                largest = max(largest, max(numbers[-2 * rows_together :]))
                is_whole = len(numbers) // 2 >= (size or hints.size or largest)
                ends = is_whole or (hints.grades and following.numbers[0] == numbers[0])
                if ends and rows_together > 1 and not hints.puzzle:
                    break
                rows_together = 0
                source.skip_spacing()
            if following.label is not row.label:  # One list's rows share their label.
                self._around.words.add_label(source.line, following.label)
                if re.search(_VALUE, following.label.partition(LIST)[2]):
                    raise unreadable(source.line, excerpt(following.label))
            numbers.extend(following.numbers)
            rows_together += 1
            check_length(length := length + len(following.text) + 1, source.line)
        if following.symbols == "...":
            raise fault(line, "the squares are cut short by dots; print all of them")
        return self._squares_of(line, numbers, first)

    def _goes_on(self, row: Item, following: Item) -> bool:
        """Say whether the next row has more squares of the same board."""
        if self._hints.puzzle and self._hints.form == "squares":
            return len(following.numbers) > 1
        return len(row.numbers) == len(following.numbers) == 2

    def _squares_of(self, line: int, numbers: Sequence[int], first: Item) -> Found:
        """Make a board from the two numbers of each queen in turn."""
        around, hints = self._around, self._hints
        if len(numbers) % 2:
            if around.lone_size:
                raise fault(line, "the last square has no column; give it two numbers")
            around.add_lone_size(line, numbers[0])
            numbers = numbers[1:]
        size, queens = around.size, len(numbers) // 2
        # Beside a grid, one pair may be a remark, such as the grid's shape.
        is_a_remark = hints.grades and queens == 1 and around.last_form != "squares"
        if size is None and not is_a_remark:
            size = hints.size
        is_sized = around.lone_size is not None and not first.enclosed
        doubts.pairs(line, numbers, size, is_sized, hints)
        n = queens if size is None else size
        if hints.grades and queens > n > 0:
            cause = f"there are {queens} queens, not {n}"
            if queens % n == 0 and max(numbers) <= n:
                raise fault(line, f"{cause}; put a blank line after each board")
            return "squares", misfit(line, cause, "remove some", hints)
        if around.words.has_columns_first:
            numbers = numbers[::-1]  # The order of the queens makes no difference.
        # The empty list is the same in every form.
        form = "squares" if numbers else hints.form or "squares"
        return form, self._numbering.read(line, "squares", numbers, n)


def _may_be_a_piece(row: Item) -> bool:
    return bool(row.numbers and row.symbols) or doubts.has_few_values(row.numbers)
