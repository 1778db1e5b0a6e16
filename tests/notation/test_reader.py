"""Every form of docs/input.md, through `Puzzle.parse` and `nqueens check`."""

import io
from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import TOTALS

import nqueens
from nqueens import Puzzle
from nqueens._notation import text as _text
from nqueens._notation.reader import Hints, read_boards

SOLVED = Puzzle(4, queens=enumerate((1, 3, 0, 2)))
SOLVED_FORMS = [
    "2 4 1 3",
    "2,4,1,3",
    "2;4;1;3;;",
    "2\t4\t1\t3",
    '"2","4","1","3"',
    "'2 4 1 3'",
    "(2, 4, 1, 3)",
    "[[2, 4, 1, 3]]",
    '["2 4 1 3"]',
    "[\n  2,\n  4,\n  1,\n  3\n]",
    "2\n4\n1\n3",
    "4\n2 4 1 3",
    "4\n[2, 4, 1, 3]",
    "- * - - \n- - - * \n* - - - \n- - * - ",
    ".Q..\n...Q\nQ...\n..Q.",
    "4\n.q..\n...q\nq...\n..q.\n0",
    ".♛..\n...♛\n♛...\n..♛.",
    ".,Q,.,.\n.,.,.,Q\nQ,.,.,.\n.,.,Q,.",
    ".Q.. ...Q Q... ..Q.",
    '[[".Q..","...Q","Q...","..Q."]]',
    '[\n".Q..",\n"...Q",\n"Q...",\n"..Q."\n]',
    "['- * - - ', '- - - * ', '* - - - ', '- - * - ']",
    "[['.','Q','.','.'],['.','.','.','Q'],['Q','.','.','.'],['.','.','Q','.']]",
    "2.0 4.0 1.0 3.0",
    "[2. 4. 1. 3.]",
    "2,0;4,0;1,0;3,0",
    "2.000e+00,4.000e+00,1.000e+00,3.000e+00",
    "queens = [2, 4, 1, 3];\n----------\n==========",
    "array([2, 4, 1, 3], dtype=int32)",
    "**[2, 4, 1, 3]**.",
    "[(np.int64(1), np.uint8(2)), (2, 4), (3, 1), (4, np.float64(3.0))]",
    "\x1b[1;32m2\x1b[0m 4 \x1b[01;31m\x1b[K1\x1b(B\x1b[m 3",
    "> 2 4 1 3",
    "1. 2 4 1 3",
    "`1Q2/3Q/Q3/2Q1`",
    "4\n2 4 1\n3",
    "- * - - \n- - - * \n* - - - \n- - * - \n------------",
    "  a b c d\n4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .",
    "1 2 3 4\n. Q . .\n. . . Q\nQ . . .\n. . Q .",
    "\n┌─┬─┬─┬─┐\n│ │♛│ │ │\n│ │ │ │♛│\n│♛│ │ │ │\n│ │ │♛│ │\n└─┴─┴─┴─┘",
    "(1, 2), (2, 4), (3, 1), (4, 3)",
    "[[3,1],[1,2],[4,3],[2,4]]",
    "1,2\n2,4\n3,1\n4,3",
    "4\n1 2\n2 4\n3 1\n4 3",
    "1,2;2,4;3,1;4,3",
    ",Q,,\n,,,Q\nQ,,,\n,,Q,",
    "+-+-+-+-+\n| |Q| | |\n+-+-+-+-+\n| | | |Q|\n|Q| | | |\n| | |Q| |\n+-+-+-+-+",
    "language ESSENCE' 1.0 letting n be 4\n"
    "letting init be [[0,1],[1,3],[2,0],[3,2]; int(1..4)]",
    "1Q2/3Q/Q3/2Q1",
    '"1q2/3q/q3/2q1 w - - 0 1"',
    "1Q2/3Q/Q3/2Q1\tb\tKQkq\te3\t0\t1",
    "letting n = 4\nletting init = [[0,1],[1,3],[2,0],[3,2]]",
]
# In a puzzle, these need a legend.
MATRICES = [
    "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
    "0100\n0001\n1000\n0010",
    "0100 0001 1000 0010",
    '["0100", "0001", "1000", "0010"]',
    "4\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
    "[0 1 0 0; 0 0 0 1; 1 0 0 0; 0 0 1 0]",
    "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. -0. 0. 0.]\n [0. 0. 1. 0.]]",
    "array([0,1,0,0])\narray([0,0,0,1])\narray([1,0,0,0])\narray([0,0,1,0])",
    ";1;;\n;;;1\n1;;;\n;;1;",
    str([[column == queen for column in range(4)] for queen in (1, 3, 0, 2)]),
]
FULL_WIDTH = {ord("0") + digit: 0xFF10 + digit for digit in range(10)}
SAVED_AS = {
    "plain": str.encode,
    "mark": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: (text + "\n").replace("\n", "\r\n").encode("utf-16"),
    "big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "unmarked": lambda text: text.encode("utf-16-le"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "padded": lambda text: ("\n " + text.replace("\n", "  \n\n\t") + " \n\n").encode(),
    "full width": lambda text: text.translate(FULL_WIDTH).encode(),
}


@pytest.mark.parametrize("text", SOLVED_FORMS + MATRICES)
def test_every_form_however_it_is_saved(cli, text):
    options = {"base": 1, "legend": "10#" if text in MATRICES else None}
    assert Puzzle.parse(text, **options) == SOLVED
    for name, save in SAVED_AS.items():
        assert cli("check", stdin=save(text)) == (0, "valid\n", ""), name
        assert Puzzle.parse(save(text), **options) == SOLVED, name


@pytest.mark.parametrize("format", ["grid", "dots", "columns", "json", "fen"])
@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.parametrize("n", [1, 4, 10])
def test_check_reads_what_list_and_solve_print(cli, format, base, n):
    for command, boards in (("list", TOTALS[n]), ("solve", 1)):
        printed = cli(f"{command} {n} --format {format} --base {base}").out
        for option in "", f"--base {base}":
            assert cli(f"check {option}", stdin=printed) == (0, "valid\n" * boards, "")


@pytest.mark.parametrize("n", range(1, 7))
def test_check_reads_the_program_that_we_replace(cli, n):
    printed = "Enter the number of queens: " + cli(f"list {n}").out
    assert cli(f"check --all --size {n}", stdin=printed) == (
        0,
        "valid\n" * TOTALS[n],
        "",
    )


@given(st.data(), st.integers(0, 12), st.integers(0, 1))
def test_what_render_writes_is_read_back(data, n, base):
    line = st.integers(0, max(n - 1, 0))
    board = data.draw(st.lists(line, min_size=n, max_size=n))
    for format in "grid", "dots", "columns", "json", "fen":
        form = {"dots": "grid", "json": "columns"}.get(format, format)
        text = nqueens.render(board, format, base=base)
        assert Puzzle.parse(text, base=base, form=form) == Puzzle(n, enumerate(board))
    squares = st.sets(st.tuples(line, line), max_size=n)
    queens = data.draw(squares)
    puzzle = Puzzle(n, queens, data.draw(squares) - queens)
    for format in "grid", "dots", "fen":
        assert Puzzle.parse(nqueens.render(puzzle, format)) == puzzle


def test_check_reads_the_empty_board(cli):
    assert cli("check", stdin=cli("list 0 --format json").out) == (0, "valid\n", "")


@pytest.mark.parametrize("gap", [" ", ", ", "\t", ".0;"])
def test_check_reads_a_long_line(cli, gap):
    text = cli("solve 109999").out.replace(" ", gap)
    assert cli("check", stdin=text) == (0, "valid\n", "")


@pytest.mark.parametrize(
    ("text", "queens", "blocked"),
    [
        ("4\n0 4 0 0", [(1, 3)], []),
        ("4 0 4 0 0", [(1, 3)], []),
        ("4\n0\n4\n0\n0", [(1, 3)], []),
        ("*...\n...Q\n.x..\n..#.", [(1, 3)], [(0, 0), (2, 1), (3, 2)]),
        ("*---\n----\n-#--\n####", [(0, 0)], [(2, 1), *((3, c) for c in range(4))]),
        ("xQxx\nxxxx\nxxxx\nxxxx", [(0, 1)], []),
        ("Title,,,\n,,,\n,Q,,\n,,,\n,,#,\n,,,Q\n,,,", [(0, 1), (3, 3)], [(2, 2)]),
        ("4\n1 0 0 0", [(0, 0)], []),
        ("n = 4\nqueens = []", [], []),
        ("4\nQ..Q\n....\n....\n....", [(0, 0), (0, 3)], []),
        ("4/3Q/4/4", [(1, 3)], []),
        ("X3/3q/1x2/2#1", [(1, 3)], [(0, 0), (2, 1), (3, 2)]),
        (
            "language ESSENCE' 1.0\n$ [9,9]\nletting n = 4 $ size\n"
            "letting blocks = [[1,1],\n[4,2],\n]\nletting init be [[1,3]]",
            [(1, 3)],
            [(0, 0), (3, 1)],
        ),
        ("letting blocks = []\nletting n = 4", [], []),
    ],
)
@pytest.mark.parametrize("base", [0, 1])
def test_puzzles(text, queens, blocked, base):
    assert Puzzle.parse(text, base=base) == Puzzle(4, queens, blocked)


@pytest.mark.parametrize(
    ("options", "text", "fault"),
    [
        ("--base 0", "2 1 3 0", "the queens at (0, 2) and (1, 1) attack each other"),
        ("", "2 1 3 0", "the queens at (0, 2) and (1, 1) attack each other"),
        ("--from columns", "1 1", "the queens at (1, 1) and (2, 1) attack each other"),
        ("", "4 1 3 3 2", "the queens at (2, 1) and (4, 3) attack each other"),
        ("", "Q.Q\n...\n...", "the queens at (1, 1) and (1, 3) attack each other"),
        ("", "4\n2 4 0 3", "row 3 has no queen"),
        (
            "",
            "letting n = 1 letting init = [[0,0]] letting blocks = [[1,1]]",
            "the queen at (1, 1) is on a blocked square",
        ),
    ],
)
def test_check_names_the_fault(cli, options, text, fault):
    assert cli(f"check {options}", stdin=text) == (1, f"invalid: line 1: {fault}\n", "")


def test_the_boards_above_a_refusal_get_their_verdicts(cli):
    outcome = cli("check", stdin="1 2 4 3\n\n1Q2/3Q/Q3/2Q1\n2 4 oops 3\n")
    assert (outcome.status, outcome.verdicts) == (2, "invalid valid")


def test_a_large_solution_after_its_size_is_doubted(cli):
    text = "10001 " + cli("solve 10001 --base 0").out
    assert "say --from sized" in cli("check", stdin=text).error()


def test_a_puzzle_is_one_board_of_at_most_a_million():
    with pytest.raises(ValueError, match="line 2: a second board"):
        Puzzle.parse("1 3 0 2\n2 0 3 1")
    with pytest.raises(ValueError, match="from 0 to 1,000,000"):
        Puzzle.parse("1000001\n(0, 0)")
    board = nqueens.solve(65)
    assert Puzzle.parse(nqueens.render(board, "dots")) == Puzzle(65, enumerate(board))


@pytest.mark.parametrize(
    "text", ["1 " * 60, "[" + "1,\n" * 60 + "]", "1\n" * 60, "1 2\n" * 60]
)
def test_the_limit_is_on_one_board_not_on_the_input(cli, monkeypatch, text):
    monkeypatch.setattr(_text, "MAX_BOARD_TEXT", 100)
    monkeypatch.setattr(_text, "LONG_LINE", 50)
    assert "128 MB" in cli("check", stdin=text).error()
    assert cli("check", stdin="2 4 1 3\n" * 100).status == 0


PIECES = [
    *"0123489 \n\r\t,;\"'[](){}/.-*#xQ$=♛\0|_:eo+\u2028\x85",
    *["letting ", "n", "blocks", "init", " w - - 0 1", "....\n", "4\n", "[1,1]"],
]


@settings(max_examples=600)
@given(
    st.one_of(st.lists(st.sampled_from(PIECES)).map("".join), st.text(), st.binary()),
    st.sampled_from(["", *SOLVED_FORMS, *MATRICES]),
    st.integers(0, 40),
    st.integers(0, 1),
)
def test_any_text_gives_a_puzzle_or_one_clear_line(noise, sound, at, base):
    text = noise if isinstance(noise, bytes) else sound[:at] + noise + sound[at:]
    try:
        outcome = Puzzle.parse(text, base=base)
    except ValueError as error:
        outcome = str(error)
    if not isinstance(outcome, Puzzle):
        assert outcome.startswith(("line ", "the input "))
        assert "\n" not in outcome
    with suppress(ValueError):
        for board in read_boards(_text.open_text(text), Hints(None)):
            assert all(0 <= min(q) <= max(q) < board.n for q in board.queens())


@pytest.mark.no_cover
@pytest.mark.parametrize("is_puzzle", [False, True])
def test_every_short_text_is_read_or_names_its_line(is_puzzle):
    """Sizes of 0 and 1 beside blank cells are too rare for random text to find."""
    unplaced = set()
    for pieces in product(["", "0", "1", "2", "Q", ",", " ", "\n", "[,]"], repeat=4):
        try:
            list(read_boards(io.StringIO("".join(pieces)), Hints(1, puzzle=is_puzzle)))
        except ValueError as error:
            unplaced |= set() if str(error).startswith("line ") else {str(error)}
    assert unplaced == {"the input is empty"}
