"""Every form of docs/input.md, through `Puzzle.parse` and `nqueens check`."""

from contextlib import suppress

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
    "4\n2 4\n1 3",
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
    "q = [2, 4, 1, 3];\n----------\n==========",
    "(1, 2), (2, 4), (3, 1), (4, 3)",
    "[[3,1],[1,2],[4,3],[2,4]]",
    "1,2\n2,4\n3,1\n4,3",
    "4\n1 2\n2 4\n3 1\n4 3",
    "1,2;2,4;3,1;4,3",
    "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
    "0100\n0001\n1000\n0010",
    "4\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
    "[0 1 0 0; 0 0 0 1; 1 0 0 0; 0 0 1 0]",
    "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]",
    ",Q,,\n,,,Q\nQ,,,\n,,Q,",
    ";1;;\n;;;1\n1;;;\n;;1;",
    "+-+-+-+-+\n| |Q| | |\n+-+-+-+-+\n| | | |Q|\n|Q| | | |\n| | |Q| |\n+-+-+-+-+",
    "language ESSENCE' 1.0 letting n be 4\n"
    "letting init be [[0,1],[1,3],[2,0],[3,2]; int(1..4)]",
    "1Q2/3Q/Q3/2Q1",
    '"1q2/3q/q3/2q1 w - - 0 1"',
    "1Q2/3Q/Q3/2Q1\tb\tKQkq\te3\t0\t1",
    "letting n = 4\nletting init = [[0,1],[1,3],[2,0],[3,2]]",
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


@pytest.mark.parametrize("text", SOLVED_FORMS)
def test_every_form_however_it_is_saved(cli, text):
    assert Puzzle.parse(text, base=1) == SOLVED
    for name, save in SAVED_AS.items():
        assert cli("check", stdin=save(text)) == (0, "valid\n", ""), name
        assert Puzzle.parse(save(text), base=1) == SOLVED, name


@pytest.mark.parametrize("format", ["grid", "dots", "columns", "json", "fen"])
@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.parametrize("n", [1, 4, 5, 7, 10])
def test_check_reads_what_list_and_solve_print(cli, format, base, n):
    for command, boards in (("list", TOTALS[n]), ("solve", 1)):
        printed = cli(f"{command} {n} --format {format} --base {base}").out
        assert cli(f"check --base {base}", stdin=printed) == (0, "valid\n" * boards, "")


def test_check_reads_the_reports_of_no_board(cli):
    assert cli("check", stdin=cli("list 3").out)[:2] == (0, "")
    assert cli("check", stdin=cli("list 0 --format json").out) == (0, "valid\n", "")


def test_check_reads_a_long_line(cli):
    assert cli("check", stdin=cli("solve 99999").out) == (0, "valid\n", "")


@pytest.mark.parametrize(
    ("text", "queens", "blocked"),
    [
        ("4\n0 4 0 0", [(1, 3)], []),
        ("4 0 4 0 0", [(1, 3)], []),
        ("4\n0\n4\n0\n0", [(1, 3)], []),
        ("*...\n...Q\n.x..\n..#.", [(1, 3)], [(0, 0), (2, 1), (3, 2)]),
        ("*---\n----\n-x--\n----", [(0, 0)], [(2, 1)]),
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
        ("", "1 1", "the queens at (1, 1) and (2, 1) attack each other"),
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


def test_check_goes_on_after_an_invalid_board_and_stops_at_bad_text(cli):
    status, out, _ = cli("check", stdin="1 2 3 4\n\n1Q2/3Q/Q3/2Q1\n")
    assert (status, out.splitlines()[1:]) == (1, ["valid"])
    status, out, err = cli("check", stdin="2 4 1 3\n\n2 4 oops 3\n")
    assert (status, out) == (2, "valid\n")
    assert "line 3" in err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("\ufeff \n\n", "empty"),
        (",,", "no board"),
        ("2 4 1 5", "line 1: column 5, in row 4, is off the board"),
        ("\n2 0 1 3", "line 2: column 0, in row 2, is off the board"),
        ("2,4,,1,3", "line 1: a cell between two numbers is empty"),
        ("2\t4\t\t1\t3", "line 1: a cell between two numbers is empty"),
        (",4,1,3", "line 1: the first cell is empty"),
        ("2 4 -1 3", "line 1: '-1' is not a whole number"),
        ("2 4 1.5 3", "line 1: '1.5' is not a whole number"),
        ("2 4 1 \u00b3", "line 1: '\u00b3' is not a whole number"),
        ("2,4,1,n/a", "line 1: 'n/a' is not a whole number"),
        ("2,n/a,1,n/a", "line 1: 'n/a' is not a whole number"),
        ("2\n4\nfive\n3", "line 3: 'five' is not a whole number"),
        ("1 3 0 2", "say --base 0"),
        ("[2,4,1,3}", "line 1: '}' does not match"),
        ("[\n" * 99, "line 33: brackets may nest up to 32 deep"),
        ("Q\n Q\n  Q\n   Q", "line 1: .*spaces do not count"),
        ("0 1 0 0\n0 0 0 1\n1 0 0 0", "ends after row 3"),
        ("0 1 0 0\n0 0 0 2\n1 0 0 0\n0 0 1 0", "line 2"),
        ("8\n1 2\n3 4\n5 8", "two readings.*--from squares"),
        ("(1,2),(2,4),(3,1)", r"\(2, 4\) is off the 3 x 3 board"),
        ("8 2\n1 1\n3 4", r"line 1: .*\(8, 2\) is off"),
        ('{"n": 4, "blocked": [[1, 2]]}', "line 1"),
        (",,,\n,Q,,\n,,,\n,,,\n,,,", "line 1: two readings, an empty first row"),
        ("My queens\nand nothing else", "line 1: 'My queens' looks like words"),
        ("[2,\n4,\nz]", "line 3"),
        pytest.param("2 4 1 " + "9" * 5000, "line 1: a number is too large", id="huge"),
        ("8\n1 2 3", "line 1: the size is 8"),
        ("99999999", "to 10,000,000"),
        ("4 2 4 1 3", "line 1: two readings"),
        ("[2, 4, 1, 3", "line 1: a bracket is never closed"),
        ("2 4 1 3]", "closes nothing"),
        ("....\n...\n....\n....", "line 2: the row's width is 3"),
        ("5\n....\n....\n....\n....", "line 2: the row's width is 4"),
        ("....\n....", "ends after row 2"),
        (".Q..\n..?.\n....\n....", r"line 2: '\?' is not a known square"),
        (b"....\n..\xff.\n....\n....", "line 2: '\ufffd'"),
        pytest.param("." * 2001, "to 2,000", id="wide"),
        ("1Q2/3Q/Q2/2Q1", "line 1, row 3"),
        ("1K2/3Q/Q3/2Q1", "line 1, row 1: 'K'"),
        ("letting n = 4\nletting blocks = [[1,1],\n[5,1]]", r"line 3: .*\(5, 1\)"),
        ("letting n = 4\nletting blocks = [[1,1],", "line 2: .* the end of the input"),
        ("letting n = 4\nletting walls = []", "line 2: .* 'walls'"),
        ("letting n = 4\nletting n = 5", "line 2: n is given twice"),
        ("letting blocks = []", "letting n"),
        ("letting n = 1000001", "from 0 to 1,000,000"),
    ],
)
def test_errors_name_the_place(cli, text, message):
    with pytest.raises(ValueError, match=message) as caught:
        Puzzle.parse(text, base=1)
    assert cli("check", stdin=text).error() == f"nqueens: error: {caught.value}\n"


def test_a_puzzle_is_one_board_of_at_most_a_million():
    with pytest.raises(ValueError, match="line 2: a second board"):
        Puzzle.parse("1 3 0 2\n2 0 3 1")
    with pytest.raises(ValueError, match="from 0 to 1,000,000"):
        Puzzle.parse("1000001\n(0, 0)")
    board = nqueens.solve(65)
    assert Puzzle.parse(nqueens.render(board, "dots")) == Puzzle(65, enumerate(board))


@pytest.mark.parametrize("text", ["1 " * 60, "[" + "1,\n" * 60 + "]", "1\n" * 60])
def test_the_limit_is_on_one_board_not_on_the_input(cli, monkeypatch, text):
    monkeypatch.setattr(_text, "MAX_BOARD_TEXT", 100)
    assert "128 MB" in cli("check", stdin=text).error()
    assert cli("check", stdin="2 4 1 3\n" * 100).status == 0


PIECES = [
    *"0123489 \n\r\t,;\"'[](){}/.-*#xQ$=♛\0|_:eo+\u2028\x85",
    *["letting ", "n", "blocks", "init", " w - - 0 1", "....\n", "4\n", "[1,1]"],
]


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=1500)
@given(
    st.one_of(st.lists(st.sampled_from(PIECES)).map("".join), st.text(), st.binary()),
    st.sampled_from(["", *SOLVED_FORMS]),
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
        for board in read_boards(_text.open_text(text), Hints(base), []):
            assert all(0 <= min(q) <= max(q) < board.n for q in board.queens())
