"""The rules of docs/input.md, on inputs modelled on what people bring."""

import json
from pathlib import Path

import pytest

from nqueens import Puzzle

CASES = json.loads((Path(__file__).parents[1] / "data/reader_cases.json").read_bytes())
SOLVED = ".Q..\n...Q\nQ...\n..Q."


def verdicts(outcome):
    return [line.partition(":")[0] for line in outcome.out.splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["what"])
def test_each_case_meets_its_rule(cli, case):
    outcome = cli(case["command"], stdin=case["input"])
    if case["rule"] == "refuse" or (case["rule"] != "read" and outcome.status == 2):
        assert outcome.error().startswith("nqueens: error: line ")
    elif case["rule"] != "flag" or not outcome.err:
        assert verdicts(outcome) == case["want"]
    else:
        assert any(sign in outcome.err for sign in ("--legend", "--from", "skipped '"))


@pytest.mark.parametrize(
    ("text", "boards", "skipped"),
    [
        (
            f"N = 4\n{SOLVED}\n1 solution (of 2)",
            1,
            {1: "N = 4", 6: "1 solution (of 2)"},
        ),
        ("8 queens, 92 solutions\n2 4 1 3", 1, {1: "8 queens, 92 solutions"}),
        ("First: 2 4 1 3\nSecond: [3, 1, 4, 2]", 2, {1: "First:", 2: "Second:"}),
        ("row,column\n1,2\n2,4\n3,1\n4,3", 1, {1: "row,column"}),
        ("0,1,2,3\n2,4,1,3\n3,1,4,2", 2, {1: "0,1,2,3"}),
        ("a b c d\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", 1, {1: "a b c d"}),
        ("Board,,,\n,,,\n,Q,,\n,,,Q\nQ,,,\n,,Q,\n,,,", 1, {1: "Board,,,"}),
        (
            f"*****\nQueens\n*****\n{SOLVED}\n----\n{SOLVED}",
            2,
            {2: "Queens", 8: "----"},
        ),
        ("```see below\n2 4 1 3\n```", 1, {1: "```see below"}),
        ("solve([2, 4, 1, 3])", 1, {1: "solve"}),
        ("Best (of 2): 2 4 1 3", 1, {1: "Best (of 2):"}),
        ("10:00:01 2 4 1 3", 1, {1: "10:00:01"}),
        ("$ ./queens 4\n2 4 1 3", 1, {1: "$ ./queens 4"}),
        ("$ ./a\n2\n4\n1\n3\n$ ./b\n3\n1\n4\n2", 2, {1: "$ ./a", 6: "$ ./b"}),
        ("2 4 1 3\n$ echo 1 2 3 4", 1, {2: "$ echo 1 2 3 4"}),
        ("We start at (1, 1)\n2 4 1 3", 1, {1: "We start at (1, 1)"}),
        ("A1\n1 1\n2 3\n3 5\n4 2\n5 4", 1, {1: "A1"}),
        ("letting n = 1 letting init = [[0,0]]\nlanguage X", 1, {2: "language X"}),
        ("2 4 1 3 _", 1, {1: "_"}),
        ("[1] [2, 4, 1, 3]", 1, {1: "[1]"}),
    ],
)
def test_skipped_text_is_quoted_in_one_note(cli, text, boards, skipped):
    quotes = ", ".join(f"{words!r} on line {line}" for line, words in skipped.items())
    note = f"nqueens: skipped {quotes}\n"
    assert cli("check", stdin=text) == (0, "valid\n" * boards, note)


def test_many_titles_do_not_crowd_out_a_line_that_may_be_a_board(cli):
    hidden = "and then the last one that we tried was 1 2 3 4"
    _, _, note = cli("check", stdin="Next\n2 4 1 3\n" * 100 + hidden)
    assert (note.count("\n"), note.count("'Next'")) == (1, 5)
    assert note.endswith(f"{hidden!r} on line 201, and text on more lines\n")


def test_an_error_keeps_the_notes_about_the_verdicts_before_it(cli):
    status, out, err = cli("check", stdin="Title\n2 4 1 3\n\n2 4 x 3")
    assert (status, out, err.count("\n")) == (2, "valid\n", 1)
    assert err.endswith("; skipped 'Title' on line 1\n")


@pytest.mark.parametrize(
    ("command", "text", "result"),
    [
        ("check", "q = [2, 4, 1, 3];\n----------\n==========", "valid\n"),
        ("check", "1. 2 4 1 3\n2. 3 1 4 2", "valid\nvalid\n"),
        ("check", "4\n2. 4 1 3", "valid\n"),
        ("check", "1. 0 0 0 0\n0 0 1 0 0\n0 0 0 0 1\n0 1 0 0 0\n0 0 0 1 0", "valid\n"),
        ("check", "[[-0. 1. 0. 0.] [0 0 -0 1] [1 0 0 -0e+00] [0 0 1 0]]", "valid\n"),
        ("check", "[- * - -\n- - - *\n* - - -\n- - * -]", "valid\n"),
        ("check", "[\n2.00\n4.00\n1.00\n3.00\n]", "valid\n"),
        ("check", "([0,1,0,0])\n([0,0,0,1])\n([1,0,0,0])\n([0,0,1,0])", "valid\n"),
        ("check", '4,"[2, 4, 1, 3]"', "valid\n"),
        ("check", '2,4,1,3"\n"3""1""4""2"\n2 4 \'1 3', "valid\n" * 3),
        ("check", "Q", "valid\n"),
        ("check", "[[1]]", "valid\n"),
        ("count --puzzle -", "$ [9, 9] is off (see\n\nletting n = 4", "2\n"),
        ("count --puzzle - --base 0", "4 0 4 0 0", "1\n"),
        ("count --puzzle -", "4\nqueens = [(1, 2)]", "1\n"),
    ],
)
def test_clean_input_gets_no_note(cli, command, text, result):
    assert cli(command, stdin=text) == (0, result, "")


ONES_AND_TWOS = "1 2 1 1\n1 1 1 2\n2 1 1 1\n1 1 2 1"
FLATTENED = "[1 2 1 1 1 1 1 2 2 1 1 1 1 1 2 1]"
HALF_ONES = "0 1 1 0\n1 0 0 1\n1 0 0 1\n0 1 1 0"
FIVE_ONES = "1 0 0 1\n0 1 0 0\n0 0 0 0\n1 0 0 1"
TWO_ONES = "1 0 0 1\n0 0 0 0\n0 0 0 0\n0 0 0 0"
PUZZLE = "count --puzzle -"


@pytest.mark.parametrize(
    ("command", "text", "likely", "option", "other"),
    [
        ("check", ONES_AND_TWOS, ["valid"], "--from columns", ["invalid"] * 4),
        ("check", FLATTENED, ["valid"], "--from columns", ["invalid"]),
        ("check", "2 4 1 3\n1", ["valid"], "--from columns", ["valid"] * 2),
        ("check", f"{SOLVED}\n1", ["valid"], "--from grid", ["valid"] * 2),
        ("check", f"{SOLVED}\n#", ["valid"], "--from grid", ["valid", "invalid"]),
        (PUZZLE, HALF_ONES, ["2"], "--legend Q01", ["0"]),
        (PUZZLE, FIVE_ONES, ["2"], "--legend Q10", ["0"]),
        (PUZZLE, TWO_ONES, ["0"], "--legend Q01", ["2"]),
        (f"{PUZZLE} --base 0", "4 1 3 0 2", ["1"], "--from sized", ["0"]),
    ],
)
def test_a_choice_names_the_option_for_the_other_reading(
    cli, command, text, likely, option, other
):
    guessed, told = cli(command, stdin=text), cli(f"{command} {option}", stdin=text)
    assert (verdicts(guessed), verdicts(told)) == (likely, other)
    assert option in guessed.err


@pytest.mark.parametrize(
    "text",
    [
        "1\n2 4 1 3",
        "Q\n\n.",
        "[[1], [2, 4, 1, 3]]",
        "[1], [1]",
        "+-+\n|Q|\n+-+",
        "| Q |",
    ],
)
def test_a_tiny_board_among_other_text_gets_a_note(cli, text):
    outcome = cli("check", stdin=text)
    assert verdicts(outcome)[0] == "valid"
    assert "was read as a 1 x 1 board" in outcome.err


@pytest.mark.parametrize(
    ("options", "text", "first", "doubt"),
    [
        ("", "5\n1 3 0 2 4", "invalid", "--base 0"),
        ("--base 0", "4 1 3 0 2\n5 0 2 4 1 3", "valid", "--from sized"),
        ("--base 0", "0,1,2,3\n1,3,0,2", "invalid", "header"),
        ("--base 0", "0 1 0 0\n0 0 0 1\n1 0 0 0", "invalid", "0/1 matrix"),
        ("", ",2,4,1,3", "valid", "empty cells"),
        ("", ",,,,\n,,Q,,\n,,,,Q\n,Q,,,\n,,,Q,", "invalid", "empty edge"),
        ("", "  Q  ", "valid", "1 x 1"),
        ("", "n1 = (1, 1)\n(1, 2)\n(2, 4)\n(3, 1)\n(4, 3)", "invalid", "'n1 ='"),
        ("", ",Q,,,\n,,,Q,\nQ,,,,\n,,Q,,", "valid", "blank last column"),
        ("", "2. 4 1 3", "valid", "'2.' was read as the first column"),
        ("", "2\n4\n1\n3\n1", "invalid", "if it is a total"),
        ("", "2\n4\n1\n3\n\n3\n1\n4\n2", "invalid", "read as one board"),
        ("", "The answer is 5\n2\n4\n1\n3", "valid", "was not read as a column"),
        ("", "It is [1, 3, 2]", "invalid", "3 x 3 board"),
        ("", "2 4 6 1 3 5\n4", "valid", "skipped '4' as a total"),
        ("", "1 2 2 1\n1 1 1 2\n2 1 2 1\n1 1 2 2", "invalid", "--from grid"),
        ("", "#####\n#Q..#\n#..Q#\n#.Q.#\n#####", "invalid", "frame"),
    ],
)
def test_a_doubtful_reading_is_flagged(cli, options, text, first, doubt):
    outcome = cli(f"check {options}", stdin=text)
    assert verdicts(outcome)[0] == first
    assert doubt in outcome.err


def test_python_warns_at_the_callers_line():
    with pytest.warns(
        UserWarning, match="'x' was read as a blocked.*--legend"
    ) as caught:
        assert len(Puzzle.parse("xQxx\nxxxx\nxxxx\nxxxx").blocked) == 15
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("text", "hints", "puzzle"),
    [
        ("oQoo\noooo\noo@o\noooo", {"legend": "Qo@"}, Puzzle(4, [(0, 1)], [(2, 2)])),
        ("1 1 0\n1 2 1\n1 1 1", {"legend": "210"}, Puzzle(3, [(1, 1)], [(0, 2)])),
        ("8\n0 1\n2 2", {"form": "squares"}, Puzzle(8, [(0, 1), (2, 2)])),
        ("4\n0 1\n2 2", {"form": "sized"}, Puzzle(4, [(1, 0), (2, 1), (3, 1)])),
        ("8", {"form": "squares"}, Puzzle(8)),
        ("1", {"form": "fen"}, Puzzle(1)),
        ("0 1\n0 0", {"form": "grid"}, Puzzle(2, [(0, 1)])),
    ],
)
def test_the_user_can_say(text, hints, puzzle):
    assert Puzzle.parse(text, **hints) == puzzle


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("check --from grid", "2 4 1 3", "line 1: '2 4 1 3' is not in the grid form"),
        ("check --from columns", SOLVED, "line 1: '.Q..' is not a whole number"),
        ("check --from param", "2 4 1 3", "not in the param form"),
        ("check --legend Qo#", "Qo\no?", "line 2: '?' is not in the legend"),
        ("check --legend QQ#", "Q", "three different symbols"),
        ("check --legend Q,#", "Q", "punctuation"),
        ("check --legend Q.# --from fen", "Q", "only to a grid"),
        ("count 8 --from grid", "", "only to --puzzle"),
        ("count --puzzle -", "oQoo\noooo\noooo\noooo", "--legend"),
        ("count --puzzle -", f"4\n{SOLVED}\n4\n{SOLVED}\n0", "a second board"),
        ("check", "1 2 4 1 3\n2 3 1 4 2", "serial number"),
        ("check", "0 4 7 5 2 6 1 3", "say --base 0"),
        ("check", "15863724", "run together; put spaces"),
        ("check", "2413\n3142", "run together; put spaces"),
        ("check", "0100000110000010", "matrix that has been run together"),
        ("check", "2-4-1-3", "unknown separator"),
        ("check", "Qa2, Qb4, Qc1, Qd3", "chess notation"),
        ("check", "4k3/8/8/8/8/8/8/4K3 w - - 0 1", "pieces other than queens"),
        ("check", "{0: 1, 1: 3, 2: 0, 3: 2}", "by key or by name"),
        ("check", "x[1] = 2\nx[2] = 4", "by key or by name"),
        ("check", "Queen 1 is in row 1, column 2", "by key or by name"),
        ("check", '{"queens": [2, 4, 1, 3]}', "keys are not read"),
        ("check", "a b c d\n4 . Q . .\n3 . . . Q", "line 2: the grid's rows are numb"),
        ("check", "0 0 1 0 0\n1 0 0 0 1\n2 1 0 0 0", "rows are numbered"),
        ("check", "0 0 3 0\n1 0 0 0", "write 1 for each queen"),
        ("check", ",Q,,\nTitle,,,\n,,,Q", "line 2: 'Title,,,' interrupts the grid"),
        ("check", "['Q   ', ' Q  ', '  Q ', '   Q']", "spaces do not count"),
        ("check", "1211\n1112\n2111\n1121", "put spaces between the digits"),
        ("check", "0 0.999 0 0", "round it"),
        ("check", ".Q...Q..Q.....Q.", "lines of 4 squares"),
        ("check", "The answer is .Q..\n...Q\nQ...\n..Q.", "line 1: the board seems to"),
        ("check", "2\n2 4 1 3\n3 1 4 2", "if it counts the boards"),
        ("check", "12/27/2026\n2 4 1 3", "if it is a date"),
        ("check", "$ ./a.out", "line 1: '$ ./a.out' was taken for a prompt"),
        ("check", "#Q   #\n# Q  #\n#  Q #", "spaces do not count"),
        ("check", " 1\n   1\n1\n  1", "spaces do not count"),
        (PUZZLE, "|    |\n| Q  |\n|    |\n|    |", "line 2: the row has one square"),
        (PUZZLE, "1\n4\n0 2 0 0", "line 1: 1 seems to count the boards"),
        (PUZZLE, "2\n2 2\n5 3", "if that counts the queens"),
        (PUZZLE, "8 2\n1 3\n5 4", "the size and the number of squares"),
        (PUZZLE, "[-1, 3, -1, -1]", "for an empty row or square write 0"),
    ],
)
def test_refusals_name_the_cause(cli, command, text, message):
    assert message in cli(command, stdin=text).error()
