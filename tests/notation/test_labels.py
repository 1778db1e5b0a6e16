"""Words, headers and row numbers are obeyed or refused, and never ignored."""

import pytest

from nqueens import Puzzle

GOOD, BAD, OTHER = [2, 4, 1, 3], [2, 4, 3, 1], [3, 1, 4, 2]
SOLVED = Puzzle(4, enumerate((1, 3, 0, 2)))


def pairs(board):
    return [[row, column] for row, column in enumerate(board, 1)]


def matrix(board):
    return [[int(column == at) for column in range(1, 5)] for at in board]


def strings(board):
    return ["".join(".Q"[cell] for cell in row) for row in matrix(board)]


@pytest.mark.parametrize(
    "line",
    [
        "<answer>LIST</answer>",
        "[ANSWER]LIST[/ANSWER]",
        r"$\boxed{LIST}$",
        '{"id": ID, "queens": LIST}',
        '{"queens":LIST,"n":4,"seconds":1.5e-0ID,"tags":[]}',
        "Solution(id=ID, queens=LIST)",
        "Case #ID: LIST (ID.5 s, 1 thread)",
        "Solved! LIST in ID steps",
        "ID. LIST # found",
        "LIST\tID",
    ],
)
@pytest.mark.parametrize("write", [list, tuple, pairs, matrix, strings])
def test_the_same_words_around_each_list(cli, line, write):
    lines = [
        line.replace("ID", str(number)).replace("LIST", str(write(board)))
        for number, board in enumerate([GOOD, BAD, OTHER], 1)
    ]
    for prompt in "", "Enter a size: ":
        outcome = cli("check", stdin=prompt + "\n".join(lines))
        assert (outcome.verdicts, outcome.err) == ("valid invalid valid", "")


@pytest.mark.parametrize(
    "text",
    [
        "rows = [1, 0, 2, 3]\ncols = [3, 1, 0, 2]",
        "rows: 1 0 2 3\ncols: 3 1 0 2",
        "[1, 0, 2, 3] rows\n[3, 1, 0, 2] cols",
        "[1, 0, 2, 3] rows\n[3, 1, 0, 2]",
        "rows = [\n1, 0, 2, 3\n]\ncols = [\n3, 1, 0, 2\n]",
        "old q = [2, 4, 3, 1]\nq = [2, 4, 1, 3]",
        "<guess>[2, 4, 3, 1]</guess>\n<answer>[2, 4, 1, 3]</answer>",
        f"queens = {matrix(GOOD)}\nblocked = {matrix(BAD)}",
        "queen(1,2).\nqueen(2,4).\nwall(3,1).\nqueen(4,3).",
        "(1,2)\n(2,4)\n(3,1)\n(4,3) is blocked",
        "Size? (1,2)\n(2,4)\nSize? (3,1)\n(4,3)",
        "costs [1e+00, 1e+00]\nlimits [1e+00, 1e+00]\ngaps [1e+00, 1e+00]",
    ],
)
@pytest.mark.parametrize("options", ["", "--size 4"])
def test_other_words_are_refused_before_any_verdict(cli, text, options):
    assert "the same words" in cli(f"check {options}", stdin=text).error()


@pytest.mark.parametrize(
    "mark", ["#", "# ", " //", "% ", "!", "/* ", "-- ", "a=1; # q = "]
)
def test_a_list_in_a_comment_is_refused(cli, mark):
    for command, text in [
        ("check", f"{mark}[2, 4, 1, 3]"),
        ("check", f"{mark}[2, 4, 1, 3]\n[3, 1, 4, 2]"),
        ("count 8 --puzzle - --from squares", f"(1,1)\n{mark}(2,3)"),
        ("count --puzzle -", f"n = 8\n{mark}[(2,3)]"),
    ]:
        assert "may be a comment" in cli(command, stdin=text).error()


@pytest.mark.parametrize(
    "text",
    [
        "Qs = [2, 4, 1, 3|...].",
        "[2,4,1,3|_]",
        "[2, 4, 1, 3, \N{HORIZONTAL ELLIPSIS}]",
        "[2 4 ... 1 3]",
        "[2, 4, 1, 3,\n... 96 more items]",
        "2 4 1 3 | ...",
        "2, 4, 1, 3, ...",
        "[[1,2],[2,4],[3,1],[4,3]|...]",
        "[[1,2],[2,4],[3,1],[4,3],[...]]",
        "(1,2),(2,4),(3,1),(4,3)...",
        "(1,2)\n(2,4)\n(3,1)\n(4,3)\n...",
        "(1,2) (2,4) (3,1) (4,3) (5,x)",
        "[[2, 4, 1, 3], [3, 1, 4, 2]",
        # These are whole, but are no boards.
        '{"rows": [1, 0, 2, 3], "cols": [3, 1, 0, 2]}',
        "(array([0, 0, 2, 3]), array([1, 3, 0, 2]))",
        "x[1,2] = 1\nx[2,4] = 1\nx[3,1] = 0\nx[4,3] = 1",
        "<Var x[1,2] (value 1.0)>\n<Var x[2,4] (value 0.0)>",
        '{"Q1": 2, "Q2": 4, "Q3": 1, "Q4": 3}',
        "Q_1 = 2\nQ_2 = 4\nQ_3 = 1\nQ_4 = 3",
        "Shape: (4, 4)\n.Q..\n...Q\nQ...\n..Q.",
        "queen,row,col\n1,1,2\n2,2,4\n3,3,1\n4,4,3",
    ],
)
@pytest.mark.parametrize("options", ["", "--size 4"])
def test_a_list_that_is_cut_short_or_no_board_gets_no_verdict(cli, text, options):
    assert "1 x 1" not in cli(f"check {options}", stdin=text).error()


@pytest.mark.parametrize(
    ("header", "first"),
    [
        *[
            (text, "row")
            for text in ("row,col", "R C", "row_index,col_index", "Queens")
        ],
        *[(text, "column") for text in ("col,row", '"Column";"Row"', "# c r")],
        ("Queens (col, row):", "column"),
        *[(text, None) for text in ("x,y", "Y X", "Spalte,Zeile", "col_id,row_id")],
        ("No two share a column, row or diagonal", None),
    ],
)
def test_a_header_gives_the_order_of_a_pair(cli, header, first):
    text = f"{header}\n1,2\n2,4\n3,1\n4,3"
    assert cli("check", stdin=text).verdicts == "valid"
    graded = cli("check --block 1,2", stdin=text)
    solved = cli("solve --puzzle - --from squares", stdin=text)
    if first is None:
        assert "which number is the row" in graded.error()
        assert "which number is the row" in solved.error()
    else:
        wanted = ("invalid", "2 4 1 3\n") if first == "row" else ("valid", "3 1 4 2\n")
        assert (graded.verdicts, solved.out) == wanted


def numbered(row, gap, symbols, numbers, board=GOOD):
    rows = (gap.join(symbols[cell] for cell in cells) for cells in matrix(board))
    return "\n".join(map(row.format, numbers, rows))


@pytest.mark.parametrize(
    ("row", "gap"),
    [
        *[("{0} {1}", " "), ("{0} {1}", ""), ("{0},{1}", ","), ("{0}\t{1}", "\t")],
        *[("{1} {0}", " "), ("{0} {1} {0}", " "), ("{0} | {1} |", " ")],
        *[("{0} |{1}| {0}", "|"), ("| {0} | {1} |", " | "), ("{0}. {1}", " ")],
        *[("Row {0}: {1}", " "), ("{0}) [{1}]", ", ")],
    ],
)
@pytest.mark.parametrize("symbols", [".Q", "-*", "01"])
def test_the_numbers_beside_a_grid_must_be_in_order(cli, row, gap, symbols):
    for numbers in (1, 2, 3, 4), (4, 3, 2, 1), (0, 1, 2, 3):
        grids = [numbered(row, gap, symbols, numbers, board) for board in (GOOD, BAD)]
        for frame in "{}\n", " +---+\n{}\n +---+\n\n":
            outcome = cli("check", stdin="".join(map(frame.format, grids)))
            assert (outcome.verdicts, outcome.err) == ("valid invalid", ""), numbers
        legend = "10#" if symbols == "01" else None
        assert Puzzle.parse(grids[0] + "\n  a b c d", legend=legend) == SOLVED
    for numbers in (2, 1, 3, 4), (1, 2, 4, 3), (1, 2, 2, 4):
        text = numbered(row, gap, symbols, numbers)
        assert "not in order" in cli("check", stdin=text).error()


@pytest.mark.parametrize(
    "text",
    [
        "row,a,b,c,d\n" + numbered("{0},{1}", ",", ".Q", "2134"),
        "a,b,c,d,board,row\n" + numbered("{1},7,{0}", ",", "01", "2134"),
        ",1,2,3,4\n" + numbered("{0},{1}", ",", ["", "Q"], "bacd"),
        "2. 4\n1. 2\n3. 1\n4. 3",
    ],
)
def test_rows_out_of_order_in_other_forms(cli, text):
    assert "not in order" in cli("check", stdin=text).error()


@pytest.mark.parametrize("names", ["  1 2 3 4", "  a b c d"])
def test_the_columns_names_may_stand_above_or_below(cli, names):
    for row in "{0} {1}", "{0} | {1} |":
        grid = numbered(row, " ", ".Q", "4321")
        for frame in f"{names}\n{grid}\n\n", f"{grid}\n{names}\n\n":
            assert cli("check", stdin=frame * 2) == (0, "valid\n" * 2, "")
    assert "may be a header" in cli("check", stdin=f"  2 1 3 4\n{grid}").error()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[0, 1, 2, 3]\n[1, 3, 0, 2]", "may be a header"),
        ("[[1 2 3 4]\n [2 4 1 3]]", "may be a header"),
        ("rows:\n(0, 1, 2, 3)\ncolumns:\n(1, 3, 0, 2)", "may be a header"),
        ("4\n1 2 3 4\n2 4 1 3", "may be a header"),
        ("[4, 2, 4, 1, 3]", "without its first number"),
        ("q = (1, 2, 4, 1, 3)", "without its first number"),
        ("5\n" + "4 2 4 1 3\n" * 5, "the number of boards"),
    ],
)
def test_doubts_hold_in_brackets_and_below_a_lone_number(cli, text, cause):
    assert cause in cli("check", stdin=text).error()
    assert cli("check --from columns", stdin=text).verdicts.startswith("invalid")


@pytest.mark.parametrize("symbols", ["10", "*-", "X.", "#_", ["True", "False"]])
def test_an_empty_symbol_is_never_the_queen(cli, symbols):
    assert (
        cli("check", stdin=numbered("{1}", " ", symbols, "1234")).verdicts == "invalid"
    )
    text = numbered("{1}", " ", symbols[::-1], "1234")
    assert cli("check", stdin=text).verdicts == "valid"


def test_a_numbered_puzzle_may_have_rows_of_dashes():
    assert Puzzle.parse("4 -Q--\n3 ----\n2 ---#\n1 ----") == Puzzle(
        4, [(0, 1)], [(2, 3)]
    )


def test_two_empty_symbols_need_a_legend(cli):
    assert "--legend" in cli("check", stdin=numbered("{1}", " ", ".0", "1234")).error()


@pytest.mark.parametrize(
    "text",
    ["x = [7]", "Q\n\n2 4 1 3", "[1]\n[1]", "7 8 9", "q: []", '{"a": [0], "b": 1}'],
)
def test_what_is_no_board_is_not_called_one(cli, text):
    message = cli("check", stdin=text).error()
    assert ("cannot tell" in message, "2 4 1 3" in message) == (True, True)


@pytest.mark.parametrize(
    ("text", "keywords", "advice"),
    [
        ("2 4 1 3", {}, "say base=1"),
        ("4 1 3 0 2", {}, "say form='sized' or form='columns'"),
        (
            ".*..\n....\n....\n....",
            {},
            "say legend='*.#' if * is a queen, or legend='Q.*'",
        ),
        ("Q", {"form": "columns"}, "correct form=, or leave it out"),
    ],
)
def test_an_error_in_python_names_the_keyword(text, keywords, advice):
    with pytest.raises(ValueError, match="line 1") as error:
        Puzzle.parse(text, **keywords)
    assert advice in str(error.value)
    assert "--" not in str(error.value)
