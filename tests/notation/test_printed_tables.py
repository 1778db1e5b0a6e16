"""Boards as other programs print them, with headers, footers, quotes and keys."""

import pytest

from nqueens import Puzzle

PUZZLE = "count --puzzle -"
SOLUTIONS = (2, 4, 1, 3), (1, 5, 8, 6, 3, 7, 2, 4)


def draw(board, symbols="Q.", gap=" ", row="{}", cell="{}"):
    queen, empty = (cell.format(symbol) for symbol in symbols)
    columns = range(1, len(board) + 1)
    rows = (gap.join(queen if c == at else empty for c in columns) for at in board)
    return "\n".join(map(row.format, rows))


GRID, MATRIX = draw(SOLUTIONS[0]), draw(SOLUTIONS[0], "10")
each_board = pytest.mark.parametrize("board", SOLUTIONS)
each_drawing = pytest.mark.parametrize("symbols", ["Q.", "10"])


@each_board
@each_drawing
@pytest.mark.parametrize("start", [0, 1])
@pytest.mark.parametrize(
    ("gap", "row", "rule"),
    [(" ", "{}", "--"), (" | ", "| {} |", "|---"), (" | ", "| {} |", "|----")],
)
def test_a_header_above_a_rule_is_skipped(cli, board, symbols, start, gap, row, rule):
    n = len(board)
    header = row.format(gap.join(map(str, range(start, start + n))))
    table = f"{header}\n{rule * n}{rule[0]}\n{draw(board, symbols, gap, row)}\n\n"
    status, out, err = cli("check", stdin=table * 2)
    assert (status, out) == (0, "valid\n" * 2)
    assert err.count(repr(header)) == 2


@each_board
@each_drawing
@pytest.mark.parametrize("rule", ["", "=" * 20 + "\n"])
@pytest.mark.parametrize("step", [0, 1], ids=["sums", "numbers"])
def test_a_footer_is_skipped_unless_it_is_in_brackets(cli, board, symbols, rule, step):
    above = f"{draw(board, symbols, ',')}\n{rule}"
    footer = ",".join(str(1 + step * column) for column in range(len(board)))
    status, out, err = cli("check", stdin=above + footer)
    assert (status, out) == (0, "valid\n")
    assert f"skipped {footer!r} as the footer" in err
    assert cli("check", stdin=f"{above}[{footer}]").out.startswith("valid\ninvalid")


def test_sums_may_stand_between_two_drawn_grids(cli):
    assert cli("check", stdin=f"{GRID}\n1 1 1 1\n{GRID}").out == "valid\n" * 2


def test_a_full_row_may_start_the_next_matrix(cli):
    _, out, err = cli("check", stdin=f"{MATRIX}\n1 1 1 1" + "\n0 0 0 0" * 3)
    assert (out.count("\n"), err) == (2, "")


@each_board
@pytest.mark.parametrize(
    ("symbols", "gap", "row", "cell"),
    [
        ("Q.", " ", "[{}]", "'{}'"),
        ("Q.", " ", "{}", '"{}"'),
        ("Q.", ",", '"{}"', "{}"),
        ("Q-", "; ", '"{}",', "{}"),
        ("Q.", " ", "{};,", "{}"),
    ],
)
def test_quoted_squares_are_read_in_silence(cli, board, symbols, gap, row, cell):
    text = draw(board, symbols, gap, row, cell)
    assert cli("check", stdin=text) == (0, "valid\n", "")
    queens = [(index, column - 1) for index, column in enumerate(board)]
    assert list(Puzzle.parse(text).queens) == queens


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("x,Q,x,x,\nx,x,x,Q,\nQ,x,x,x,\nx,x,Q,x", 1),
        ("4\nx;Q;x;x;\nx;x;x;Q;\nQ;x;x;x;\nx;x;Q;x;", 1),
        ("['.Q..' '...Q' 'Q...' '..Q.']", 1),
        ("array([2, 4, 1, 3])", 1),
        ("q = np.array([2, 4, 1, 3], dtype=int32)", 1),
        ("array(['.Q..', '...Q', 'Q...', '..Q.'],\n      dtype='<U4')", 1),
        ("```python\n[2, 4, 1, 3]\n```", 1),
        ("(1,1) (2,3) (3,5) (4,2) (5,4)\n(1,2) (2,4) (3,1) (4,3)", 2),
    ],
)
def test_printed_lists_are_read_in_silence(cli, text, boards):
    assert cli("check", stdin=text) == (0, "valid\n" * boards, "")


EMPTY_ROWS = "\n. . . ." * 3


@pytest.mark.parametrize(
    ("command", "text", "result", "note"),
    [
        ("check", "[[1 2 3 4]\n [2 4 1 3]]", "invalid", "if it is a header"),
        ("check", f"{GRID}\n\n1 2 3 4", "valid\ninvalid", "if it is the grid's footer"),
        ("check", "[4\n2 4 1 3]", "valid", "was read as the size"),
        ("check", "3,1,4,2 2,4,1,3", "invalid", "read as one board"),
        ("check", "1,,,", "valid", "if its blank cells are rows"),
        ("check", "*,Q,,\n,,,Q\nQ,,,\n,,Q,", "invalid", "both '*' and 'Q'"),
        (PUZZLE, "# ,Q,,\n,,,\n,,,\n,,,", "1", "'#' in the first cell"),
        (PUZZLE, "* ,,,\n,,,\n,,,\n,,,", "0", "'*' in the first cell"),
        (PUZZLE, "----\n-Q--" + "\n----" * 4, "0", "if it is a border"),
        (PUZZLE, "[(1, 2)]", "0", "whole 2 x 2 board"),
        (PUZZLE, "n = 8\n(1,1),(2,2),(3,3),(4,4)", "0", "write 8 alone"),
        (PUZZLE, f"X = queen\nX . . .{EMPTY_ROWS}", "0", "as this key says"),
        (PUZZLE, f". - empty, * - queen\n* . . .{EMPTY_ROWS}", "0", "--legend"),
        (PUZZLE, f"X . . .{EMPTY_ROWS}\nX: queen", "2", "to follow the key"),
        (PUZZLE, "1 = wall\n1 0 0 0" + "\n0 0 0 0" * 3, "0", "to follow the key"),
    ],
)
def test_a_doubtful_reading_gets_a_note(cli, command, text, result, note):
    outcome = cli(command, stdin=text)
    assert outcome.out.startswith(result)
    assert note in outcome.err


NUMBERED = "\n".join(f"{i} {row}" for i, row in enumerate(MATRIX.split("\n"), 1))


@pytest.mark.parametrize(
    ("command", "text", "line", "cause"),
    [
        (PUZZLE, "1,,,", 1, "may have 4 rows or only 1"),
        (PUZZLE, "2,1,,", 1, "may have 4 rows or only 2"),
        (PUZZLE, "n = 4\nqueens = [(1, 2)]", 2, "write 4 alone"),
        (PUZZLE, "n = 4, queens = [(1, 2)]", 1, "write 4 alone"),
        (PUZZLE, "4\n1\n1 2", 2, "1 seems to count the squares"),
        (PUZZLE, "----\n-Q--\n----\n----\nQ---\n----", 5, "line 1 if it is a border"),
        (PUZZLE, "# ,1,0,0" + "\n0,0,0,0" * 3, 1, "'#' is not a known square"),
        ("check", f"4 4\n{GRID}", 1, "height and width"),
        ("check", "...\n2 4 1 3", 1, "text that is left out"),
        ("check", f"- - - - \n{GRID}", 1, "remove the borders"),
        ("check", "----\n-Q--\n---Q\nQ---\n--Q-\n----", 1, "has 6 rows"),
        ("check", f"{GRID}   <- last row", 4, "words after the row"),
        ("check", GRID.replace("\n", " <- first row\n", 1), 1, "words after the row"),
        ("check", "'.'\t'Q', '.' '.'", 1, "'.'\\t'Q', '.' '.'"),
        ("check", NUMBERED, 1, "rows are numbered"),
        ("check", "0    2\n1    4\n2    1\n3    3\ndtype: int64", 1, "an index"),
        ("check --base 0", "0 2\n1 4\n2 1\n3 3\ndtype: int64", 2, "an index"),
        ("check", "     [,1] [,2]\n[1,]    0    1\n[2,]    1    0", 1, "R's labels"),
        ("check", '"","x"\n"1",2\n"2",4\n"3",1\n"4",3', 1, "with numbered rows"),
        ("check", "S = [1-2, 2-4, 3-1, 4-3]", 1, "pairs with dashes"),
        ("check", "[np.int64(2), np.int64(4), np.int64(1)]", 1, "int()"),
        ("check", GRID.replace("Q", "\x1b[31mQ\x1b[0m"), 1, "colour codes"),
        (PUZZLE, f". \x1b[1mQ\x1b[0m . .{EMPTY_ROWS}", 1, "colour codes"),
        ("check", " |Q| | \n | | |Q\nQ| | | \n | |Q| ", 1, "bars for a border"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(cli, command, text, line, cause):
    error = cli(command, stdin=text).error()
    assert error.startswith(f"nqueens: error: line {line}: ")
    assert cause in error
