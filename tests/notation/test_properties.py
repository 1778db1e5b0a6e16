"""An ordinary file reads as a clean one does, and no damaged board is passed over."""

import io
import json
import re
import sys
import tracemalloc
from contextlib import suppress
from itertools import islice, repeat

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from oracles import all_solutions

from nqueens import Puzzle
from nqueens._notation.reader import Hints, read_boards
from nqueens._notation.text import open_text


def drawn(queen, empty, gap, row="{}"):
    def write(board, base):
        rows = (
            [queen if c == at else empty for c in range(len(board))] for at in board
        )
        return "\n".join(row.format(gap.join(cells)) for cells in rows)

    return write


def listed(gap, cell="{}", row="{}"):
    return lambda board, base: row.format(
        gap.join(cell.format(c + base) for c in board)
    )


def as_fen(board, base):
    dots = drawn("Q", ".", "")(board, base).replace("\n", "/")
    return re.sub(r"\.+", lambda run: str(len(run[0])), dots)


WRITERS = [
    *[drawn("Q", ".", ""), drawn("*", "-", " ", "{} "), drawn("♛", "·", " ")],
    *[drawn("X", "O", ""), drawn("1", "0", ""), drawn("1", "0", ", ", "[{}]")],
    *[drawn("Q", "", ","), drawn("Q", "", "\t"), drawn("Q", " ", " | ", "| {} |")],
    *[drawn("'Q'", "'.'", " "), drawn("True", "False", ";"), drawn("■", "□", "")],
    *[listed(" "), listed(","), listed("\t"), listed(";", "{}.0"), listed(",", '"{}"')],
    *[listed(", ", row="[{}]"), listed(" ", "{:2}"), listed(" ", "{:.2e}", "[{}]")],
    as_fen,
    lambda board, base: json.dumps(drawn("Q", ".", "")(board, base).split(), indent=1),
    lambda board, base: str([(r + base, c + base) for r, c in enumerate(board)]),
    lambda board, base: "\n".join(
        f"{r + base} {c + base}" for r, c in enumerate(board)
    ),
    lambda board, base: f"{len(board)}\n{listed(' ')(board, base)}",
]
TITLES = [
    *[
        "Board (8x8)",
        "8 x 8",
        "Solution (1/2)",
        "[10:00:01] solved",
        "2026-12-27",
        "#1",
    ],
    *[
        "Q = queen, . = empty",
        "sep=,",
        "seed = 42",
        "time = 1.11",
        "Name: anna",
        "0.25",
    ],
    *["$ python queens.py 8", ">>> solve(8)", "Total: 1", "```text", "Решение 1:"],
    *["=== Solution 1 ===", "Q U E E N S", "Ada's boards", "Done :)", "12/27/2026"],
    *["Letting it run", "Language models on queens", "Found 2 in 0.5 s (1 thread)"],
]
LABELS = ["", "Case 1: ", "q = ", "Size? ", "Out[4]: ", "3. ", "2) ", "> "]
DAMAGE = ["None", "-1", "Segmentation fault", "\0\0\0\0", "[]", "?", "no solution"]

solutions = st.sampled_from([4, 5, 6, 8]).flatmap(
    lambda n: st.sampled_from(all_solutions(n))
)
writers, bases = st.sampled_from(WRITERS), st.integers(0, 1)
titles = st.lists(st.sampled_from(TITLES), max_size=2)


def read(data):
    readings = read_boards(open_text(data), Hints(base=None))
    return [Puzzle(reading.n, reading.queens()) for reading in readings]


@settings(max_examples=600)
@given(st.data(), st.lists(solutions.flatmap(st.permutations), min_size=1, max_size=3))
def test_an_ordinary_file_reads_as_a_clean_one(data, boards):
    # Boards in order, or that are solutions but for one end, are rightly doubted.
    boards = [
        board
        for board in boards
        if {board[0], board[-1]} & {0, len(board) - 1} == set()
    ]
    boards = boards or [(1, 3, 0, 2)]
    write, base = data.draw(writers), data.draw(bases)
    label, heading = data.draw(st.sampled_from(LABELS)), data.draw(titles)
    texts = [write(board, base) for board in boards]
    lines = data.draw(titles)
    for text in texts:
        lines += [*heading, text if "\n" in text else label + text, ""]
    text = "\n".join(lines + data.draw(titles))
    newline = data.draw(st.sampled_from(["\n", "\r\n", "\r"]))
    encoding = data.draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]))
    saved = text.replace("\n", newline).encode(encoding)
    assert read(saved) == [Puzzle(len(board), enumerate(board)) for board in boards]


@settings(max_examples=600)
@given(st.data(), solutions, writers, bases)
def test_a_damaged_board_between_good_ones_never_passes(cli, data, board, write, base):
    good = write(board, base)
    cut_short = st.integers(len(good) // 4, len(good) * 2 // 3).map(
        lambda at: good[:at]
    )
    holes = st.sampled_from(["-1", "NaN", "??"]).map(
        lambda hole: re.sub("[1Q*X♛■T]", hole, good)
    )
    damaged = data.draw(st.sampled_from(DAMAGE) | cut_short | holes)
    before, after = (data.draw(st.integers(1, 2)) for _ in range(2))
    text = "\n\n".join([good] * before + [damaged] + [good] * after)
    # The start of a solution can be a smaller solution, which only --size would show.
    options = f"--size {len(board)}" if good.startswith(damaged) else ""
    # A start such as `5,` is no damage, but the size of the next board.
    is_the_size = re.fullmatch(rf'[\s"]*{len(board)}(\.0?)?[\s",;]*', damaged)
    assume(damaged != good and not is_the_size)
    assert cli(f"check {options}", stdin=text).status != 0


@pytest.mark.parametrize("encoding", ["cp1252", "cp949", "shift_jis", "cp1251"])
def test_a_title_in_a_legacy_encoding_is_just_text(encoding):
    title = "Résultats 여덟 퀸 문제 エイト・クイーン Восемь ферзей".encode(
        encoding, "ignore"
    )
    assert read(title + b"\n2 4 1 3") == read("2 4 1 3")


@pytest.mark.parametrize(
    "piece", ["2 4 1 3\n", ".Q..\n...Q\nQ...\n..Q.\n", "[2, 4, 1, 3],\n"]
)
def test_boards_stream(piece):
    class Endless:
        lines = (line for text in repeat(piece) for line in text.splitlines(True))

        def readline(self, size):
            return next(self.lines)

    if "[" in piece:  # One list that never ends.
        Endless.lines = (line for part in (["[\n"], Endless.lines) for line in part)
    assert len(list(islice(read_boards(Endless(), Hints(base=1)), 3))) == 3


@pytest.mark.no_cover
@pytest.mark.parametrize("piece", [" ", "\t", ",", "ab ", '"ab",', "12/", "1-", "[]"])
def test_a_long_line_needs_a_small_multiple_of_its_memory(monkeypatch, piece):
    # The limits shrink with the line, to keep the test quick.
    monkeypatch.setattr("nqueens._notation.reader.cells._MOST_CELLS", 2000)
    monkeypatch.setattr("nqueens._notation.reader.data._LONGEST_TEXT", 20_000)
    monkeypatch.setattr("nqueens._notation.reader.lists._MOST_HELD", 200)
    data = (piece * (200_000 // len(piece))).encode()
    tracemalloc.start()
    try:
        with suppress(ValueError):
            read(data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 12 * len(data)


def count_calls(text, boards):
    """Count the functions, in Python or in C, that reading all of a text calls."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    before = sys.getprofile()
    sys.setprofile(count)
    try:
        found = list(read_boards(io.StringIO(text), Hints(base=None)))
    finally:
        sys.setprofile(before)
    assert len(found) == boards
    return calls


def numbers(k):
    return [str(number) for number in range(k, 0, -1)]


# Each makes an input of length in proportion to k, and says how many boards it has.
GROWING = {
    "boards": lambda k: ("2 4 1 3\n" * k, k),
    "titled boards": lambda k: ("".join(f"No. {i}\n2 4 1 3\n" for i in range(k)), k),
    "titles": lambda k: ("$ x\n" * k + "2 4 1 3", 1),
    "a long title": lambda k: ("word (a) [b] c: " * k + "\n2 4 1 3", 1),
    "spacing": lambda k: ("4\n" + "\n=====\n" * k + "2 4 1 3", 1),
    "runs": lambda k: ("-----\n\nTitle\n" * k + "2 4 1 3", 1),
    "padding": lambda k: ("2,4,1,3\n" + ",,,\n" * k, 1),
    "grids with no gap": lambda k: (".Q..\n...Q\nQ...\n..Q.\n" * k, k),
    "headers": lambda k: ("1 2 3 4\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n" * k, k),
    "one number a line": lambda k: ("\n\n".join(numbers(k)), 1),
    "a list on many lines": lambda k: ("[" + ",\n".join(numbers(k)) + "]", 1),
    "lists on one line": lambda k: (str([[2, 4, 1, 3]] * k), k),
    "squares": lambda k: ("\n\n".join(f"{i} {i}" for i in numbers(k)), 1),
    "decimals": lambda k: (".0,".join(numbers(k)), 1),
}


@pytest.mark.no_cover
@pytest.mark.parametrize("name", GROWING)
def test_the_work_grows_in_proportion_to_the_input(name):
    short, long = GROWING[name](301), GROWING[name](602)
    count_calls(*GROWING[name](150))  # The first reading also compiles patterns.
    # If the input doubles, linear work doubles and quadratic work quadruples.
    assert count_calls(*long) < 2.5 * count_calls(*short)
