"""`check` with --all, --size and a puzzle."""

import sys

import pytest
from oracles import all_solutions, fits, is_solution

import nqueens
from nqueens import Puzzle


def listing(boards, base=1):
    return "".join(
        nqueens.render(board, "columns", base=base) + "\n" for board in boards
    )


def shown_as_missing(outcome, base=1):
    *_, last = outcome.out.splitlines()
    assert (outcome.status, last.startswith("incomplete: ")) == (1, True)
    columns = last.rpartition("; ")[2].removesuffix(" is missing").split()
    return tuple(int(column) - base for column in columns)


@pytest.fixture(params=["counted", "listed"])
def either_way(request, monkeypatch, backend):
    monkeypatch.setenv("NQUEENS_BACKEND", backend)
    if request.param == "listed":
        monkeypatch.setattr("nqueens._cli.grader._LARGEST_COUNTED", -1)


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("base", [0, 1])
def test_every_solution_in_any_order_or_the_one_that_is_missing(cli, base):
    every = all_solutions(8)[::-1]
    assert cli("check --all", stdin=listing(every, base)) == (0, "valid\n" * 92, "")
    for index in 0, 40, 91:
        others = listing(every[:index] + every[index + 1 :], base)
        assert shown_as_missing(cli("check --all", stdin=others), base) == every[index]


def test_a_repeat_names_the_first_line_even_in_another_form(cli):
    text = "3 1 4 2\n2 4 1 3\n1Q2/3Q/Q3/2Q1\n"
    verdicts = "valid\nvalid\ninvalid: line 3: it repeats the board on line 2\n"
    assert cli("check --all", stdin=text) == (1, verdicts, "")
    assert cli("check", stdin=text).status == 0


def test_an_invalid_board_does_not_make_up_the_number(cli):
    out = cli("check --all", stdin="2 4 1 3\n2 4 3 1").out
    assert out.endswith(
        "incomplete: 1 of the 2 solutions are here; 3 1 4 2 is missing\n"
    )


@pytest.mark.parametrize("option", ["--size 4", "--all"])
def test_a_board_of_another_size(cli, option):
    outcome = cli(f"check {option}", stdin="2 4 1 3\n1 3 5 2 4\n3 1 4 2")
    assert outcome == (
        1,
        "valid\ninvalid: line 2: the board is 5 x 5, not 4 x 4\nvalid\n",
        "",
    )


@pytest.mark.usefixtures("either_way")
def test_whether_there_is_no_solution(cli):
    claim = "There is no solution!"
    assert cli("check --all --size 3", stdin=claim) == (0, "", "")
    assert cli("check --all --size 8 --queen 1,1 --queen 2,2", stdin=claim) == (
        0,
        "",
        "",
    )
    assert is_solution(shown_as_missing(cli("check --all --size 8", stdin=claim)))
    assert cli("check --size 8", stdin=claim) == (0, "", "")
    assert "needs --size" in cli("check --all", stdin=claim).error()


@pytest.mark.parametrize("n", [25, 60, 1000])
def test_a_few_large_boards_are_incomplete_with_no_count(cli, monkeypatch, n):
    boards = [nqueens.solve(n, seed=seed) for seed in range(3)]
    monkeypatch.setattr(nqueens, "count", None)
    missing = shown_as_missing(cli("check --all", stdin=listing(boards)))
    assert is_solution(missing)
    assert missing not in boards


def test_a_puzzle(cli, tmp_path):
    (path := tmp_path / "puzzle").write_text("@ooooooo\n" + "oooooooo\n" * 7)
    options = "--legend", "@o+", "--from", "columns", "--puzzle", path
    puzzle = Puzzle(8, [(0, 0)], [(1, 4)])
    right = [board for board in all_solutions(8) if fits(board, puzzle)]
    check = "check --all --block 2,5"
    assert cli(check, *options, stdin=listing(right)) == (0, "valid\n" * 3, "")
    assert shown_as_missing(cli(check, *options, stdin=listing(right[1:]))) == right[0]
    wrong = listing([all_solutions(8)[0], all_solutions(8)[-1], (1, 3, 0, 2)])
    assert cli("check --block 2,5", *options, stdin=wrong).out.splitlines() == [
        "invalid: line 1: the queen at (2, 5) is on a blocked square",
        "invalid: line 2: the fixed queen at (1, 1) is missing",
        "invalid: line 3: the board is 4 x 4, not 8 x 8",
    ]


def test_squares_with_no_size_are_on_the_first_board(cli):
    assert cli("check --all --queen 1,2", stdin="2 4 1 3") == (0, "valid\n", "")
    assert "off the 4 x 4 board" in cli("check --queen 9,9", stdin="2 4 1 3").error()


def test_a_search_that_is_too_long_gives_no_verdict(cli):
    squares = [(r, c) for r in range(1, 41) for c in range(1, 41) if abs(r - c) >= 20]
    blocks = [f"--block={row},{column}" for row, column in squares]
    outcome = cli(
        "check --all --size 40 --timeout 0", *blocks, stdin="There is no solution!"
    )
    assert "allow more with --timeout" in outcome.error(status=3)


def test_a_summary_at_a_terminal(cli, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert cli("check", stdin="2 4 1 3\n2 4 3 1").err == "nqueens: 1 valid, 1 invalid\n"
    assert cli("check --all", stdin="2 4 1 3").err.endswith(", and some are missing\n")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--size -1", "--size must be from 0"),
        ("--timeout 5", "only to --all"),
        ("--all --timeout -1", "0 seconds or more"),
        ("--puzzle -", "cannot both come from stdin"),
        ("unused --puzzle -", "in the puzzle: line 1: 'holes =' may"),
    ],
)
def test_bad_options(cli, options, message):
    error = cli(f"check {options}", stdin="holes = [2, 4, 1, 3]").error()
    assert message in error
    assert ("say --from" in error) == ("so draw the puzzle" in error)
