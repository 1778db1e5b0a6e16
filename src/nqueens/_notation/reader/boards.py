"""Step 2: groups the items into boards. The shape of the rows gives the form."""

from collections.abc import Iterator

from nqueens._notation.layouts import NO_SOLUTION
from nqueens._notation.reader import coordinates, doubts
from nqueens._notation.reader.fen import read_fen
from nqueens._notation.reader.grids import read_grids, starts_a_grid
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.items import BRACKETS, Item, Kind, Source, is_a_series
from nqueens._notation.reader.numbers import Numbers
from nqueens._notation.reader.reading import Found, Reading
from nqueens._notation.reader.scanner import Scanner
from nqueens._notation.reader.surroundings import Surroundings
from nqueens._notation.reader.symbols import read_grid
from nqueens._notation.text import Line, fault


class Boards:
    """Reads the boards of one input."""

    def __init__(self, lines: Iterator[Line], hints: Hints) -> None:
        self._hints, self._around = hints, Surroundings(hints)
        self._source = Source(Scanner(lines, self._around).items())
        self._row = self._source.item  # The first row of the latest board.

    def read(self) -> Iterator[Reading]:
        """Yield each board, once it has passed the rules that all the forms share."""
        hints, around = self._hints, self._around
        # The first board waits for the second, if that could show it to be no board.
        held: tuple[Reading, Item] | None = None
        for form, reading in self._found():
            if hints.form is not None and hints.form != form:
                cause = f"the board is in the {form} form, not the {hints.form} form"
                raise fault(reading.line, f"{cause}; correct --from, or leave it out")
            is_first, row = around.last_form is None, self._row
            around.add_board(form, reading)
            if is_first and doubts.may_be_no_board(reading, row):
                held = reading, row
                continue
            if held:
                doubts.first_board(*held, row, hints)
                yield held[0]
                held = None
            doubts.tiny_board(reading, row, hints, is_alone=False)
            yield reading
        around.finish()
        # If a whole listing says that there is no solution, it is just empty.
        if held and not (held[0].flaw == NO_SOLUTION and hints.is_a_listing):
            doubts.tiny_board(*held, hints, is_alone=True)
            yield held[0]

    def _found(self) -> Iterator[Found]:
        source, around, hints = self._source, self._around, self._hints
        numbers, grades = Numbers(source, around, hints), hints.grades
        while (item := source.item).kind != Kind.END_OF_INPUT:
            self._row, found = item, None
            if item.kind == Kind.ROW:
                found = numbers.stray() if grades else None
                is_drawn = item.symbols and not found
                if is_drawn and starts_a_grid(source, bool(around.lone_size), hints):
                    yield from self._grids()
                    continue
                found = found or numbers.read()
            elif item.kind == Kind.TEXT:
                found = around.add_text(source.line, item.text)
            elif item.kind == Kind.FEN:
                if item.label:
                    around.words.add_label(source.line, item.label)
                found = "fen", read_fen(source.line, item.text, hints)
            if found:
                yield found
            source.advance()

    def _grids(self) -> Iterator[Found]:
        """Read the grids that start at the row in view, and pass all their rows."""
        source, around, hints, rows = self._source, self._around, self._hints, None
        for rows in read_grids(source, hints, around.last_form not in (None, "grid")):
            line, self._row = rows[0]
            if self._row.enclosed == BRACKETS or self._row.label:
                around.words.add_label(line, self._row.label)
            if rows[-1][1].margin or rows[-1][1].label:
                for below, row in rows[1:]:
                    if row.label is not self._row.label:
                        around.words.add_label(below, row.label)
                margins = [row.margin + row.label for _, row in rows]
                coordinates.check_order(line, margins, steps=(0, 1, -1))
            yield "grid", read_grid(line, [row.symbols for _, row in rows], hints)
        if rows and self._row.margin and is_a_series(source.item.numbers):
            around.add_text(source.line, source.item.text)  # It numbers the columns.
            source.advance()
        elif rows:
            doubts.row_below_grid(source.line, source.item, hints)
