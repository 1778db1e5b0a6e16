"""Step 2: groups the items into boards. The shape of the rows gives the form."""

from collections.abc import Iterator

from nqueens._notation.reader import doubts
from nqueens._notation.reader.cells import SMALLEST_BOARD
from nqueens._notation.reader.fen import read_fen
from nqueens._notation.reader.grids import read_grids, starts_a_grid
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.items import END_OF_INPUT, FEN, ROW, TEXT, Source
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
        self._source = Source(Scanner(lines, hints).items())
        self._numbers = Numbers(self._source, self._around, hints)
        self._last_form: str | None = None

    def read(self) -> Iterator[Reading]:
        """Yield each board, once it has passed the rules that all the forms share."""
        named = self._hints.form
        tiny = (
            None  # A board below 4 x 4 is held back, because it must be the only one.
        )
        for form, reading in self._found():
            if named is not None and named != form:
                cause = f"the board is in the {form} form, not the {named} form"
                raise fault(reading.line, f"{cause}; correct --from, or leave it out")
            self._around.add_board(form, reading)
            is_tiny = len(reading.columns) < SMALLEST_BOARD
            if tiny or (is_tiny and self._last_form):
                raise _not_alone(tiny or reading)
            self._last_form = form
            if is_tiny:
                tiny = reading
            else:
                yield reading
        self._around.finish()
        if tiny:
            yield tiny

    def _found(self) -> Iterator[Found]:
        source, around = self._source, self._around
        while (item := source.item).kind != END_OF_INPUT:
            if item.label:
                around.add_label(source.line, item.label)
            if item.symbols and starts_a_grid(
                source, bool(around.lone_size), self._hints
            ):
                yield from self._grids()
                continue
            if item.kind == ROW:
                if found := self._numbers.read(self._last_form):
                    yield found
            elif item.kind == FEN:
                yield "fen", read_fen(source.line, item.text)
            elif item.kind == TEXT:
                around.add_text(source.line, item.text)
            source.advance()
        if around.lone_size and not self._last_form:
            yield from self._one_number(*around.lone_size)

    def _grids(self) -> Iterator[Found]:
        """Read the grids that start at the row in view, and pass all their rows."""
        source, hints, first = self._source, self._hints, None
        among_numbers = self._last_form not in (None, "grid")
        for (line, first), rows in read_grids(source, hints, among_numbers):
            if len(rows) < SMALLEST_BOARD:
                doubts.tiny_board(line, first, len(rows), hints)
            if first.label:
                self._around.add_label(line, first.label)
            yield "grid", read_grid(line, rows, hints)
        if first:
            doubts.row_below_grid(source.line, source.item, hints)

    def _one_number(self, line: int, number: int) -> Iterator[Found]:
        """Read an input that has nothing but one number, if that can be a board."""
        form, numbering = self._hints.form, self._numbers.numbering
        if form == "squares":
            yield form, numbering.squares(line, (), number)
        elif number <= 1 and form != "sized":
            self._around.lone_size = None
            if form == "grid":
                yield form, read_grid(line, [str(number)], self._hints)
            else:
                yield "columns", numbering.columns(line, [number])


def _not_alone(tiny: Reading) -> ValueError:
    return fault(
        tiny.line,
        f"a {tiny.n} x {tiny.n} board is read only if it is the only board; remove it "
        "if it is no board, or draw the empty squares as dots if it is a row of one",
    )
