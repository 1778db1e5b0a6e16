"""The rules of docs/input.md, on inputs modelled on what people bring."""

import json
import re
import shlex
from pathlib import Path

import pytest

from nqueens import Puzzle

CASES = json.loads((Path(__file__).parents[1] / "data/reader_cases.json").read_bytes())
GRID = ".Q..\n...Q\nQ...\n..Q."
SHEET = ",Q,,\n,,,Q\nQ,,,\n,,Q,\n"
PUZZLE = "count --puzzle -"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["what"])
def test_each_case_is_read_in_silence(cli, case):
    outcome = cli(case["command"], stdin=case["input"])
    assert (outcome.verdicts, outcome.err) == (" ".join(case["want"]), "")


@pytest.mark.parametrize(
    "text",
    [
        "0,1,2,3\n2,4,1,3\n3,1,4,2",
        ",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1",
        "   0  1  2  3\n0  1  3  0  2\n1  2  0  3  1",
        'id,a,b,c,d,note\n7,2,4,1,3,"one, [1, 2]\ntwo"\n,,,,,\n8,3,1,4,2',
        "| x[1] | x[2] | x[3] | x[4] |\n|:-:|:-:|:-:|:-:|\n|2|4|1|3|\n|3|1|4|2|",
        "2,4,1,3\n" + ",,,\n" * 20_000 + "3,1,4,2",
        "\t2\t4\t1\t3\n\t3\t1\t4\t2",
        f"{GRID}\n----\n{GRID}\n----",
        f"4\n{GRID}\n4\n{GRID}\n0",
        f"{GRID}\n\n2 4 1 3",
        f",,,\n{SHEET}{SHEET},,,",
        "1 2\n2 4\n3 1\n4 3\n\n1 3\n2 1\n3 4\n4 2",
        "(1,1) (2,3) (3,5) (4,2) (5,4)\n(1,2) (2,4) (3,1) (4,3)",
        "$ ./a\n2\n4\n1\n3\n$ ./b\n3\n1\n4\n2",
        "n = 4\n2 4 1 3\nn = 5\n1 3 5 2 4",
    ],
    ids=lambda text: repr(text[:30]),
)
def test_two_solutions(cli, text):
    assert cli("check", stdin=text) == (0, "valid\n" * 2, "")


def test_thousands_of_grids_with_no_gap(cli):
    assert cli("check", stdin=",,,\n" + SHEET * 4500) == (0, "valid\n" * 4500, "")


@pytest.mark.parametrize(
    ("command", "text", "line", "cause"),
    [
        # Cells.
        ("check", "2 4 1 5", 1, "5 is off the board, which runs from 1 to 4"),
        ("check", "2,4,,1,3", 1, "blank cell"),
        ("check", ",4,1,3", 1, "blank cell"),
        ("check", "2 4 1.5 3", 1, "'1.5' is not a whole number"),
        ("check", "2 4 1 \u00b3", 1, "'\u00b3' is not a whole number"),
        ("check", "2 4 1 3\n2 4 oops 3", 2, "'oops' is not a whole number"),
        ("check", "Solution: 2 4 1 3\nSolution: 2 4 -1 -1", 2, "with no queen"),
        ("check", "2 4 1 3\nNone", 2, "'None' is not a whole number"),
        ("check", "2 4 1 " + "9" * 5000, 1, "too large"),
        ("check", "2413\n3142", 1, "cannot tell what '2413 3142'"),
        ("check", "3,1,4,2 2,4,1,3", 1, "cannot tell"),
        ("check", "a2 b4 c1 d3", 1, "cannot tell"),
        ("check", "2-4-1-3", 1, "cannot tell"),
        ("check", "{0: 1, 1: 3, 2: 0, 3: 2}", 1, "cannot tell"),
        ("check", "The answer was 2 4 1 3", 1, "cannot tell"),
        ("check", "4k3/8/8/8/8/8/8/4K3 w - - 0 1", 1, "cannot tell"),
        ("check", "1Q2/3Q/Q2/2Q1", 1, "row 3 of the FEN"),
        # Lists.
        ("check", "[2,4,1,3}", 1, "'}' does not match"),
        ("check", "[2, 4,\n1, 3", 1, "never closed"),
        ("check", "[\n" * 99, 33, "nest up to 32 deep"),
        ("check", "[2,4,1,3] 5 6", 1, "'5 6' stands beside a list"),
        ("check", "[4, [2,4,1,3]]", 1, "beside a list"),
        ("check", '{\n"queens": [2, 4, 1, 3]}', 2, "beside a list"),
        ("check", "[2,\n4,\nz]", 1, "'z' is not a whole number"),
        # Grids.
        ("check", "....\n...\n....\n....", 2, "width is 3"),
        ("check", "....\n....", 1, "4 squares wide, but 2 high"),
        ("check", ",Q,,\nTitle,,,\n,,,Q", 2, "'Title,,,' is not a row of the grid"),
        ("check", "Q   \n Q  \n  Q \n   Q", 1, "cannot tell"),
        ("check", "." * 2001, 1, "to 2,000"),
        ("check", SHEET + ",,,\n" * 20_000, 5, "too many rows are blank"),
        ("check --legend Qo#", "Qooo\no?oo\noooo\noooo", 1, "'?', which is not in"),
        ("check --from columns", GRID, 1, "in the grid form, not the columns"),
        # Sizes.
        ("check", "8\n1 2 3", 1, "the size is 8, but 3 columns"),
        ("check", f"5\n{GRID}", 1, "the size is 5, but line 2 starts no board of that"),
        ("check", "For N = 8:\n2 4 1 3", 1, "the size is 8"),
        (PUZZLE, "(1, 2), (2, 4), (3, 1), (4, 3)\nn = 8", 2, "the size is 8"),
        ("check", '{"q": [2, 4, 1, 3], "n": 8}', 1, "the size is 8"),
        ("check", "2 4 1 3\n92", 2, "if it is a total"),
        ("check", "2 4 1 3\n[1]", 2, "cannot tell"),
        ("check", "2\n4\nfive\n3", 1, "stop at 'five'"),
        (PUZZLE, "1\n4\n0 2 0 0", 1, "several lines have one number"),
        ("check", "(1,2),(2,4),(3,1)", 1, "put the board's size on a line above"),
        ("check --from squares", "4\n1 2 3", 2, "no column"),
        # Numbering, tables and text.
        ("check", "2 4 1 3\n1 3 0 2", 2, "line 1 starts at 1"),
        ("check", "q1,q2,q4,q3\n2,4,1,3", 1, "out of order"),
        ("check", "r1,c1,r2,c2,r3,c3,r4,c4\n1,2,2,4,3,1,4,3", 1, "two series"),
        ("check", "q1,q2,q3,q4,q5\n2,4,1,3", 2, "the 5 cells that the header"),
        ("check", "id,q1,q2,q3,q4\n1,2,4,1,3\n2,,,,", 3, "has no board"),
        (
            "check",
            "2 4 1 3\n3 1 4 2\nKilled\n2 4 1 3",
            3,
            "'Killed' may stand in place",
        ),
        ("check", "2 4 1 3\nKilled\n2 4 1 3", 2, "'Killed' may stand in place"),
        ("check", "Case 1: 2 4 1 3\nCase 2: 3", 2, "starts as the boards do"),
        ("check", "Case 1: failed\nCase 2: 2 4 1 3", 1, "starts as the boards do"),
        ("check", "Case 1:\n2 4 1 3\nCase 2:\nDone", 3, "starts as the boards do"),
        ("check", "name,a,b,c,d\nAnn,2,4,1,3\nBob,absent", 3, "the 5 cells"),
        ("check", "id,a,b,c,d\n1,#DIV/0!,4,1,3", 2, "'#DIV/0!' is not a whole"),
        ("check", "   0  1  2  3\n0     Q\n1           Q", 1, "may be a header"),
        ("check", "My queens", 1, "with no board"),
        (PUZZLE, "There is no solution!", 1, "with no board"),
        # The .param form.
        ("check", "letting n = 4\nletting blocks = [[1,1],\n[5,1]]", 3, "(5, 1)"),
        ("check", "letting n = 4\nletting blocks = [[1,1],", 2, "the end of the input"),
        ("check", "letting n = 4\nletting walls = []", 2, "'walls'"),
        ("check", "letting n = 4\nletting n = 5", 2, "n is given twice"),
        ("check", "letting blocks = []", 1, "letting n"),
        ("check", "letting n = 1000001", 1, "from 0 to 1,000,000"),
        ("check", "Title\nletting n = 4", 2, "must start with this statement"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_refusal_names_the_line_and_the_cause(cli, command, text, line, cause):
    status, out, err = cli(command, stdin=text)
    assert (status, err.count("\n"), "invalid" in out) == (2, 1, False)
    assert err.startswith(f"nqueens: error: line {line}: ")
    assert cause in err


ONES = "0 1 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0"
STARS = ".*..\n....\n....\n...."


@pytest.mark.parametrize(
    ("command", "text", "results"),
    [
        ("check", "4 2 4 1 3", ["valid", "invalid"]),
        ("check", "2 4 1 3 1", ["invalid"]),
        ("check", "1 2 1 1\n1 1 1 2\n2 1 1 1\n1 1 2 1", ["valid", "invalid " * 4]),
        ("check", "1 2 3 4\n2 4 1 3", ["invalid valid"]),
        ("check", "2\n4\n1\n3\n\n3\n1\n4\n2", ["invalid"]),
        ("check", "8\n2 4 1 3\n3 1 4 2", ["invalid"]),
        ("check", "4\n2 4\n1 3", ["valid", "invalid"]),
        ("check", "1 1", ["invalid"]),
        ("check", f",,,\n,,,\n{SHEET},,,\n,,,", ["invalid invalid"]),
        ("check --base 1", "1 3 0 2", ["valid"]),
        (f"{PUZZLE} --base 0", "4 1 3 0 2", ["0", "1"]),
        (PUZZLE, "4\nholes = [(1, 2)]", ["1"]),
        (PUZZLE, f"blocked = [{ONES.replace(chr(10), ';')}]", ["1", "1", "0"]),
        ("solve --puzzle -", STARS, ["2 4 1 3", "3 1 4 2", ""]),
        ("solve --puzzle -", ",x,,\n,,,\n,,,\n,,,", ["2 4 1 3", "3 1 4 2"]),
        (PUZZLE, "0 0 0 0\n" * 4, ["2"]),
        (PUZZLE, "o Q o o\no o o o\no o o +\no o o o", ["1"]),
    ],
)
def test_each_option_that_a_refusal_advises_works(cli, command, text, results):
    refusal = cli(command, stdin=text).error()
    options = re.findall(r"--(?:from|base) \w+|--legend \S+", refusal)
    outcomes = [cli(command, *shlex.split(option), stdin=text) for option in options]
    assert [outcome.status for outcome in outcomes].count(2) == 0
    assert [o.verdicts for o in outcomes] == list(map(str.strip, results))


def test_a_row_of_numbers_below_a_grid(cli):
    status, out, err = cli("check", stdin=f"{GRID}\n1 2 3 4")
    assert (status, out, "footer" in err) == (2, "valid\n", True)
    assert cli("check", stdin=f"{GRID}\n\n1 2 3 4").verdicts == "valid invalid"


@pytest.mark.parametrize(
    ("text", "hints", "puzzle"),
    [
        ("oQoo\noooo\noo@o\noooo", {"legend": "Qo@"}, Puzzle(4, [(0, 1)], [(2, 2)])),
        ("1 1 0\n1 2 1\n1 1 1", {"legend": "210"}, Puzzle(3, [(1, 1)], [(0, 2)])),
        ("8\n0 1\n2 2", {}, Puzzle(8, [(0, 1), (2, 2)])),
        ("n = 8\n(0, 1), (2, 2)", {}, Puzzle(8, [(0, 1), (2, 2)])),
        ("8 0 1 2 2", {"form": "squares"}, Puzzle(8, [(0, 1), (2, 2)])),
        ("4\n0 1\n2 2", {"form": "sized"}, Puzzle(4, [(1, 0), (2, 1), (3, 1)])),
        ("8", {"form": "squares"}, Puzzle(8)),
        ("1", {"form": "fen"}, Puzzle(1)),
        ("0 1\n0 0", {"legend": "10#"}, Puzzle(2, [(0, 1)])),
    ],
)
def test_the_user_can_say(text, hints, puzzle):
    assert Puzzle.parse(text, **hints) == puzzle


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("check --legend QQ#", "three different symbols"),
        ("check --legend Q,#", "punctuation"),
        ("check --legend Q.# --from fen", "only to a grid"),
        ("count 8 --from grid", "only to --puzzle"),
        ("check", "the input is empty"),
    ],
)
def test_bad_options(cli, command, message):
    assert message in cli(command).error()
