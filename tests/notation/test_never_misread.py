"""Random boards and puzzles, in every form and dress, are read rightly or refused."""

import io
import json
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import all_solutions

import nqueens
from nqueens import Puzzle
from nqueens._notation.reader import Hints, read_boards
from nqueens._notation.text import open_text

SEPARATORS = [" ", "  ", ",", ", ", ";", "\t", "|", " | "]
TITLES = ["Solution 1", "N-Queens (N = 8)", "Found in 0.25 s", "Board #3:", "Résultat"]
TOTALS = ["Total: 1", "92 solutions", "Done.", "=========="]
NUMBERS = ["{}", "{}", "{}", "{}.0", "{:.2e}", '"{}"']
# A queen, an empty square and a blocked one.
DRAWN = ["Q.#", "Q-x", "q_X", "♛.*", "Q #", "Q.x"]
QUEENS_ONLY = ["10", "*-", "Q*", "1 ", "Q_"]
TO_CHECK_ONLY = ["*.", "x-", "XO", "#.", "Qo", "■□", "x ", "@+"]


def listed(random, rows):
    """Write rows of cells as a sheet, as plain lines or in brackets."""
    blanks = any("" in row for row in rows)
    separator = random.choice([",", ";", "\t", "|"] if blanks else SEPARATORS)
    style = random.choice(["lines", "lines", "brackets", "json", "indented json"])
    if "json" in style:
        cells = [[cell.strip('"') for cell in row] for row in rows]
        return json.dumps(
            cells, ensure_ascii=False, indent=2 if style != "json" else None
        )
    if style == "brackets" and not blanks:
        opener, closer = random.choice(["[]", "()", "{}"])
        inner = [opener + random.choice([" ", ", "]).join(row) + closer for row in rows]
        return opener + random.choice([",", ",\n ", "\n"]).join(inner) + closer
    edge = "|" * (separator.strip() == "|")
    return "\n".join(edge + separator.join(row) + edge for row in rows)


def as_grid(random, puzzle, base, checking):
    legends = DRAWN + ([] if puzzle.blocked else QUEENS_ONLY + TO_CHECK_ONLY * checking)
    queen, empty, blocked = [*random.choice(legends), "#"][:3]
    rows = [[empty.strip()] * puzzle.n for _ in range(puzzle.n)]
    for symbol, squares in (blocked, puzzle.blocked), (queen, puzzle.queens):
        for row, column in squares:
            rows[row][column] = symbol
    if queen + empty == "Q*" and not puzzle.queens:
        return None  # nothing but stars is another puzzle
    if empty != " " and random.random() < 0.3:
        text = "\n".join(map("".join, rows))
    else:
        text = listed(random, rows)
    return f"{puzzle.n}\n" * (random.random() < 0.2) + text


def as_columns(random, puzzle, base, checking):
    if puzzle.blocked or [row for row, _ in puzzle.queens] != list(range(puzzle.n)):
        return None
    number = random.choice(NUMBERS)
    cells = [number.format(column + base) for _, column in puzzle.queens]
    return "\n".join(cells) if random.random() < 0.2 else listed(random, [cells])


def as_sized(random, puzzle, base, checking):
    columns = dict(puzzle.queens)
    if puzzle.blocked or len(columns) < len(puzzle.queens):
        return None
    cells = [str(columns.get(row, -1) + 1) for row in range(puzzle.n)]
    return f"{puzzle.n}\n{random.choice(SEPARATORS).join(cells)}"


def as_squares(random, puzzle, base, checking):
    if puzzle.blocked or not puzzle.queens:
        return None
    pairs = [[str(row + base), str(column + base)] for row, column in puzzle.queens]
    sized = random.random() < 0.3 or len(pairs) != puzzle.n
    random.shuffle(pairs)
    return f"{puzzle.n}\n" * sized + listed(random, pairs)


def as_fen(random, puzzle, base, checking):
    marks = dict.fromkeys(puzzle.blocked, "#") | dict.fromkeys(puzzle.queens, "Q")
    lines = range(puzzle.n)
    text = "/".join("".join(marks.get((r, c), ".") for c in lines) for r in lines)
    for run in range(puzzle.n, 0, -1):
        text = text.replace("." * run, str(run))
    return text + random.choice(["", " w - - 0 1"])


def as_param(random, puzzle, base, checking):
    blocks = [[row + 1, column + 1] for row, column in puzzle.blocked]
    init = list(map(list, puzzle.queens))
    return f"letting n = {puzzle.n}\nletting blocks = {blocks}\nletting init be {init}"


WRITERS = {
    "grid": as_grid,
    "columns": as_columns,
    "sized": as_sized,
    "squares": as_squares,
    "fen": as_fen,
    "param": as_param,
}


def random_puzzle(random, checking):
    n = random.choice([4, 5, 5, 6, 7, 8, 8, 10, 13])
    solution = random.choice(all_solutions(n)) if n <= 8 else nqueens.solve(n)
    queens = list(enumerate(solution))
    if checking:
        kind = random.choice(["solution", "permutation", "slip"])
        if kind == "permutation":
            queens = list(enumerate(random.sample(range(n), n)))
        elif kind == "slip":
            row = random.randrange(n)
            queens[row] = row, random.randrange(n)
        return Puzzle(n, queens)
    queens = random.sample(queens, random.choice([0, 1, 2, n // 2, n]))
    others = sorted({divmod(square, n) for square in range(n * n)} - set(queens))
    return Puzzle(n, queens, random.sample(others, random.choice([0, 0, 1, n])))


def dressed(random, text, closed):
    if random.random() < 0.3:
        text = random.choice(TITLES) + random.choice(["\n", "\n\n"]) + text
    if random.random() < 0.3 and not closed:
        text += random.choice(["\n", "\n\n"]) + random.choice(TOTALS)
    text += random.choice(["", "\n", "\n\n"])
    text = text.replace("\n", random.choice(["\n", "\n", "\r\n", "\r", "\n\n"]))
    return text.encode(
        random.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-32"])
    )


def read(data, hints):
    notes = []
    found = [
        Puzzle(reading.n, reading.queens(), reading.blocked)
        for reading in read_boards(open_text(data), hints, notes)
    ]
    return found, [note for note in notes if not note.startswith("skipped")]


@pytest.mark.parametrize("checking", [True, False], ids=["check", "puzzle"])
@pytest.mark.parametrize("form", WRITERS)
def test_read_as_what_it_is_or_refused(form, checking):
    random, written, refused = Random(13), 0, []
    while written < (1500 if form == "grid" else 400):
        base, copies = random.randrange(2), random.choice([1, 3]) if checking else 1
        puzzles = [random_puzzle(random, checking) for _ in range(copies)]
        state = random.getstate()
        texts = [
            random.setstate(state) or WRITERS[form](random, p, base, checking)
            for p in puzzles
        ]
        if None in texts:
            continue
        if form == "param" or (form == "columns" and "\n" in texts[0].strip("[]\n ")):
            puzzles, texts = puzzles[:1], texts[:1]  # these hold one board
        data, written = (
            dressed(random, "\n\n".join(texts), form == "param"),
            written + 1,
        )
        for named in None, form:
            try:
                found, doubts = read(data, Hints(base, named, "", not checking))
            except ValueError as error:
                refused.append((open_text(data).read(), str(error)))
            else:
                assert found == puzzles or (doubts and not named), repr(
                    (open_text(data).read(), base, named)
                )
    assert all(message.startswith("line ") for _, message in refused)
    assert len(refused) < (0.5 if form == "squares" else 0.03) * written, repr(
        (len(refused), refused[:12])
    )


@settings(max_examples=200)
@given(
    st.integers(0, 12).flatmap(
        lambda n: st.lists(st.integers(0, max(n - 1, 0)), min_size=n, max_size=n)
    ),
    st.integers(0, 1),
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_what_render_writes_is_read_back(board, base):
    forms = {
        "grid": "grid",
        "dots": "grid",
        "columns": "columns",
        "json": "columns",
        "fen": "fen",
    }
    for format, form in forms.items():
        text = nqueens.render(board, format, base=base)
        assert Puzzle.parse(text, base=base, form=form) == Puzzle(
            len(board), enumerate(board)
        )


def test_boards_stream():
    class Endless(io.StringIO):
        def readline(self, size):
            return "2 4 1 3\n"

    readings = read_boards(Endless(), Hints(base=1), [])
    assert [next(readings).line for _ in range(3)] == [1, 2, 3]


@pytest.mark.parametrize("checking", [True, False], ids=["check", "puzzle"])
@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.no_cover
def test_every_short_text_is_read_or_names_its_line(base, checking):
    """Sizes of 0 and 1 beside blank cells are too rare for random text to find."""
    messages = set()
    for pieces in product(["", "0", "1", "2", "Q", ",", " ", "\n", "[,]"], repeat=4):
        try:
            read("".join(pieces), Hints(base, None, "", not checking))
        except ValueError as error:
            messages.add(str(error))
    unplaced = {message for message in messages if not message.startswith("line ")}
    assert unplaced == {"the input is empty", "the input holds no board"}


def test_blank_cells_below_a_lone_zero_are_padding():
    assert read("0\n,,,\n", Hints(base=0)) == ([Puzzle(1, [(0, 0)])], [])
