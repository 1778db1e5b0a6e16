"""The five rules of docs/input.md, on inputs modelled on what people bring."""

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
        assert "--legend" in outcome.err or "--from" in outcome.err


@pytest.mark.parametrize(
    ("text", "boards", "skipped"),
    [
        (f"N = 4\n{SOLVED}\n1 solution (of 2)", 1, "lines 1, 6"),
        ("8 queens, 92 solutions\n2 4 1 3", 1, "line 1"),
        ("Solution 1: 2 4 1 3\nSolution 2: [3, 1, 4, 2]", 2, "lines 1, 2"),
        ("row,column\n1,2\n2,4\n3,1\n4,3", 1, "line 1"),
        ("0,1,2,3\n2,4,1,3\n3,1,4,2", 2, "line 1"),
        ("a b c d\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", 1, "line 1"),
        ("Board,,,\n,,,\n,Q,,\n,,,Q\nQ,,,\n,,Q,\n,,,", 1, "line 1"),
        (f"*****\nQueens\n*****\n{SOLVED}\n----\n{SOLVED}", 2, "line 2"),
        ("```text\n2 4 1 3\n```", 1, "line 1"),
        ("array([2, 4, 1, 3])", 1, "line 1"),
        (
            "Next\n2 4 1 3\n" * 12,
            12,
            "lines 1, 3, 5, 7, 9, 11, 13, 15, 17, 19 and 2 more",
        ),
    ],
)
def test_words_are_skipped_and_named(cli, text, boards, skipped):
    note = f"nqueens: skipped the words on {skipped}\n"
    assert cli("check", stdin=text) == (0, "valid\n" * boards, note)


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
        ("count --puzzle -", "0 1 1\n1 1 1\n1 1 1", "--legend"),
        ("count --puzzle -", f"4\n{SOLVED}\n4\n{SOLVED}\n0", "a second board"),
        ("check", "1 2 4 1 3\n2 3 1 4 2", "serial number"),
    ],
)
def test_refusals_name_the_cause(cli, command, text, message):
    assert message in cli(command, stdin=text).error()
