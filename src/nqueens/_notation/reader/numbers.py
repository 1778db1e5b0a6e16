"""Reads the three forms that are made of numbers: columns, sized and squares."""

from array import array
from collections.abc import Sequence

from nqueens._notation.reader import doubts
from nqueens._notation.reader.cells import SMALLEST_BOARD
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.items import ROW, TEXT, Item, Source
from nqueens._notation.reader.numbering import Numbering
from nqueens._notation.reader.reading import Found
from nqueens._notation.reader.surroundings import Surroundings
from nqueens._notation.text import check_length, check_size, excerpt, fault


class Numbers:
    """Reads boards of numbers from one source.

    `read` starts at the row that is in view, and leaves the board's last row in view.
    So a board's verdict need not wait for the next line.
    """

    def __init__(self, source: Source, around: Surroundings, hints: Hints) -> None:
        self._source, self._around, self._hints = source, around, hints
        self.numbering = Numbering(hints)

    def read(self, last_form: str | None) -> Found | None:
        """Read a board, or a size for the next board. `last_form` is the last one's."""
        line, row, form = self._source.line, self._source.item, self._hints.form
        width = len(row.numbers)
        if width == 1 and not row.enclosed:
            return self._one_on_each_line(last_form)
        if width and (form == "squares" or (form is None and width == 2)):
            return self._squares()
        if width and self._around.lone_size and form in (None, "sized"):
            return self._sized(*self._around.lone_size)
        return self._one_row(line, row.numbers, row)

    def _one_on_each_line(self, last_form: str | None) -> Found | None:
        """Read a number alone, which is a size, or a run of them, which is a board."""
        source = self._source
        line, first = source.line, source.item
        numbers, length, spaced = array("i", first.numbers), 0, 0
        while (
            len((following := source.following()).numbers) == 1
            and not following.enclosed
        ):
            if len(numbers) == 1 and len(following.symbols) == numbers[0] > 1:
                break  # A size is followed by a matrix's first row, such as 1000.
            source.advance()
            spaced += source.skip_spacing()
            numbers.append(following.numbers[0])
            check_length(length := length + len(following.text) + 1, source.line)
        if len(numbers) == 1:
            if numbers[0] == 1:  # This may be a whole board, and not a size.
                doubts.tiny_board(line, first, 1, self._hints)
            self._around.add_lone_size(line, numbers[0])
            return None
        if following.kind == ROW or last_form not in (None, "columns"):
            advice = "keep only the next board's size, or put these numbers on one line"
            raise fault(
                line, f"several lines have one number, beside other boards; {advice}"
            )
        if following.kind == TEXT and max(numbers) > len(numbers):
            cause = f"the numbers from here stop at {excerpt(following.text)}, too soon"
            raise fault(line, f"{cause} for column {max(numbers)}; correct one of them")
        doubts.uneven_spacing(line, spaced, len(numbers), self._hints)
        return self._one_row(line, numbers, first)

    def _one_row(self, line: int, numbers: Sequence[int], row: Item) -> Found:
        """Read a board whose numbers are all at hand. `row` has the first of them."""
        hints, n = self._hints, len(numbers)
        if not n or hints.form == "squares":
            return self._squares_of(line, numbers, row.enclosed)
        if hints.form == "sized" or (
            hints.puzzle and self._has_empty_rows(numbers, row)
        ):
            _check_columns(line, numbers[0], n - 1)
            return "sized", self.numbering.sized(line, numbers[1:])
        if n < SMALLEST_BOARD:
            doubts.tiny_board(line, row, n, hints)
        doubts.columns(line, numbers, row.enclosed, hints)
        return "columns", self.numbering.columns(line, numbers)

    def _has_empty_rows(self, numbers: Sequence[int], row: Item) -> bool:
        """Recognise a puzzle such as `4 0 4 0 0`, whose zeros cannot all be columns."""
        is_plain = self._hints.form is None and not row.enclosed
        return is_plain and numbers[0] == len(numbers) - 1 and numbers.count(0) > 1

    def _sized(self, line: int, size: int) -> Found:
        """Read the columns that follow a size, from as many rows as they take."""
        source = self._source
        check_size(size, line, self._hints.largest_size)
        doubts.size_above_rows(line, size, source.item.numbers, self._hints)
        numbers = array("i", source.item.numbers)
        while len(numbers) < size and not source.item.enclosed:
            following = source.following()
            if not following.numbers or following.label:
                break
            source.advance()
            source.skip_spacing()
            numbers.extend(following.numbers)
        _check_columns(line, size, len(numbers))
        return "sized", self.numbering.sized(line, numbers)

    def _squares(self) -> Found:
        """Read rows of two numbers, or of any number if the form has been named."""
        source, hints = self._source, self._hints
        line, first, size = source.line, source.item, self._around.size
        numbers = array("i", first.numbers)
        length, largest, rows_together = 0, max(numbers), 1
        while self._goes_on(source.item, following := source.following()):
            if source.is_spacing_next():
                # A blank line ends a complete board, unless the rows are double-spaced.
                is_whole = len(numbers) // 2 >= (largest if size is None else size)
                if is_whole and rows_together > 1 and not hints.puzzle:
                    break
                rows_together = 0
            source.advance()
            source.skip_spacing()
            if following.label:
                self._around.add_label(source.line, following.label)
            numbers.extend(following.numbers)
            largest, rows_together = max(largest, *following.numbers), rows_together + 1
            check_length(length := length + len(following.text) + 1, source.line)
        return self._squares_of(line, numbers, first.enclosed)

    def _goes_on(self, row: Item, following: Item) -> bool:
        """Say whether the next row has more squares of the same board."""
        if self._hints.puzzle and self._hints.form == "squares":
            return len(following.numbers) > 1
        return len(row.numbers) == len(following.numbers) == 2

    def _squares_of(self, line: int, numbers: Sequence[int], enclosed: bool) -> Found:
        """Make a board from the row and the column of each queen in turn."""
        around = self._around
        if len(numbers) % 2:
            if around.lone_size:
                raise fault(
                    line, "the last row has no column; give each square two numbers"
                )
            around.add_lone_size(line, numbers[0])
            numbers = numbers[1:]
        could_be_sized = around.lone_size is not None and not enclosed
        doubts.pairs(line, numbers, around.size, could_be_sized, self._hints)
        n = len(numbers) // 2 if around.size is None else around.size
        # The empty list is the same in every form.
        form = "squares" if numbers else self._hints.form or "squares"
        return form, self.numbering.squares(line, numbers, n)


def _check_columns(line: int, size: int, columns: int) -> None:
    if columns != size:
        cause = f"the size is {size}, but {columns} columns follow"
        raise fault(
            line, f"{cause}; correct one of them, or remove it if it is no size"
        )
