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


def test_the_first_board_gives_a_listing_its_size(cli):
    outcome = cli("check --all", stdin="2 4 1 3\n1 3 5 2 4\n3 1 4 2")
    assert (
        outcome.out == "valid\ninvalid: line 2: the board is 5 x 5, not 4 x 4\nvalid\n"
    )


WRONG_ROWS = [
    *["2 4 1", "2 4", "2 4 1 3 1", "1 2 4 1 3", "1 3 5 2 4", "2 4 1 9", "2 4 -1 3"],
    *[
        "2 0 1 3",
        "2 4 1 0",
        "1 1 1 1",
        "0 0 0 0",
        "1 2 1 2",
        "3 0 1 0 0",
        "-1 -1 -1 -1",
    ],
]


@pytest.mark.parametrize("wrong", WRONG_ROWS)
def test_with_a_size_a_wrong_row_is_invalid_and_grading_goes_on(cli, wrong):
    for line in "{}", "[{}]", "Case 1: {}", '{{"q": [{}], "id": 1}}', "4\n{}":
        for rows in "wgg", "gwg", "ggw", "gwwg":
            text = "\n".join(
                line.format(wrong if r == "w" else "3 1 4 2") for r in rows
            )
            wanted = " ".join("invalid" if row == "w" else "valid" for row in rows)
            outcome = cli("check --size 4", stdin=text)
            assert (outcome.verdicts, outcome.err) == (wanted, ""), text


@pytest.mark.parametrize(
    ("good", "wrong", "fault"),
    [
        ("2 4 1 3", "2", "the row's length is 1, not 4"),
        ("2 4 1 3", "2 4 1 9", "9 is off the board, which runs from 1 to 4"),
        ("2 4 1 3", "NO SOLUTION", "there is a solution"),
        ("<a>[2,4,1,3]</a>", "<a>[]</a>", "row 1 has no queen"),
        ("[(1,2),(2,4),(3,1),(4,3)]", "[(1,2)]", "row 2 has no queen"),
        ("(1,2),(2,4),(3,1),(4,3)", "(1,2),(2,4),(3,1),(4,3),(4,3)", "5 queens, not 4"),
        ("1 2\n2 4\n3 1\n4 3\n", "1 2\n2 4\n3 1\n", "row 4 has no queen"),
        ("1Q2/3Q/Q3/2Q1", "1Q2/3Q/Q2/2Q1", "row 3 of the FEN does not have 4 squares"),
        (".Q..\n...Q\nQ...\n..Q.\n", ".Q..\n...Q\nQ...\n..Q\n", "differ in width"),
    ],
)
def test_with_a_size_a_wrong_answer_in_any_form_is_invalid(cli, good, wrong, fault):
    outcome = cli("check --size 4", stdin=f"{good}\n{wrong}\n{good}")
    assert (outcome.verdicts, outcome.err) == ("valid invalid valid", "")
    assert fault in outcome.out


@pytest.mark.parametrize(
    ("options", "text", "cause"),
    [
        ("--block 1,2", "1 3 0 2", "say --base"),
        ("--queen 1,2 --size 4", "4\n1 3 0 2", "say --base"),
        ("--block 1,2 --all", "(0,1),(1,3),(2,0),(3,2)", "say --base"),
        ("--block 0,1 --size 4", "1 3 0 2", "say --base 0"),
        ("--size 4", "2 4 1 3\n1 3 0 2", "line 1 starts at 1"),
        ("", "4\n2 4 1 3\n4\n1 3 0 2", "line 1 starts at 1"),
        ("--size 4", "4 2 4 1 3", "say --from sized"),
        ("--size 4", "1 2 4 1 3\n2 3 1 4 2", "without its first number"),
        ("--size 4", "1 2\n2 4\n3 1\n4 3\n" * 2, "8 queens, not 4"),
    ],
)
def test_two_readings_are_refused_even_with_options(cli, options, text, cause):
    status, out, err = cli(f"check {options}", stdin=text)
    assert (status, "invalid" in out, cause in err) == (2, False, True)


def test_with_a_size_a_wrong_row_of_a_table_is_invalid(cli):
    text = "a,b,c,d\n2,4,1\n2,4,1,\n2,4,1,3,5\n2,4,1,3"
    assert cli("check --size 4", stdin=text).verdicts == "invalid invalid invalid valid"


def test_a_size_does_not_turn_other_things_into_wrong_boards(cli):
    assert cli("check --size 4", stdin="1 2\n2 4\n\n3 1\n4 3").verdicts == "valid"
    assert "the size is 1" in cli("check --size 4", stdin="1\nBoard:\n2 4 1 3").error()
    matrix = "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0"
    assert cli("check --size 4", stdin=f"2 4 1 3\n{matrix}").verdicts == "valid valid"


def test_only_a_puzzle_of_numbers_has_a_base(cli, tmp_path):
    (path := tmp_path / "puzzle").write_text("[(1, 2)]")
    check = "check --size 4 --puzzle"
    assert "say --base" in cli(check, path, stdin="1 3 0 2").error()
    assert cli(check, path, stdin="2 4 1 3").verdicts == "valid"
    assert cli(check, path, "--base=0", stdin="1 3 0 2").verdicts == "invalid"
    path.write_text("1Q2/4/4/4")
    assert cli(check, path, stdin="1 3 0 2").verdicts == "valid"


@pytest.mark.parametrize(
    "claim", ["There is no solution!", "no solution", "No Solution."]
)
def test_the_answer_that_there_is_no_solution_is_judged(cli, claim):
    for options in "", "--size 3", "--size 8 --queen 1,1 --queen 2,2":
        assert cli(f"check {options}", stdin=claim) == (0, "", "")
    for options in "--size 8", "--size 8 --queen 1,1":
        outcome = cli(f"check {options}", stdin=claim)
        assert outcome == (1, "invalid: line 1: there is a solution\n", "")


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("claim", ["There is no solution!", "[]"])
def test_an_empty_listing(cli, claim):
    assert cli("check --all --size 3", stdin=claim) == (0, "", "")
    assert cli("check --all --size 8 --queen 1,1 --queen 2,2", stdin=claim) == (
        0,
        "",
        "",
    )
    assert is_solution(shown_as_missing(cli("check --all --size 8", stdin=claim)))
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
        "invalid: line 3: the row's length is 4, not 8",
    ]


def test_squares_with_no_size_are_on_the_first_board(cli):
    assert cli("check --all --queen 1,2", stdin="2 4 1 3") == (0, "valid\n", "")
    assert "off the 4 x 4 board" in cli("check --queen 9,9", stdin="2 4 1 3").error()


@pytest.mark.parametrize("option", ["", "--all"])
def test_a_search_that_is_too_long_gives_no_verdict(cli, option):
    squares = [(r, c) for r in range(1, 41) for c in range(1, 41) if abs(r - c) >= 20]
    blocks = [f"--block={row},{column}" for row, column in squares]
    outcome = cli(
        f"check {option} --size 40 --timeout 0", *blocks, stdin="There is no solution!"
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


@pytest.mark.parametrize(
    ("options", "text", "verdicts", "status"),
    [
        ("", "n = 8\nNo solution\n", ["invalid"], 1),
        ("", "n = 4\n2 4 1 3\nn = 3\nNo solution\n", ["valid"], 0),
        ("--queen 1,2", "2 4 1 3\nNo solution\n", ["valid", "invalid"], 1),
        ("--queen 1,1", "n = 4\nNo solution\n", [], 0),
        ("--queen 1,2", "No solution\n", [], 2),
        ("--size 4", "2 4 1 3\n<answer>1 2 3 4</answer>\n", ["valid"], 2),
        ("--size 4", '{"id": 1, "board": [2, 4, 1, 3]}\n{"id": 2, "error": 1}', [], 2),
        ("--size 4", "2413\n3142\n", [], 2),
    ],
)
def test_no_answer_is_passed_over_or_misjudged(cli, options, text, verdicts, status):
    outcome = cli(f"check {options}", stdin=text)
    said = [line.partition(":")[0] for line in outcome.out.splitlines()]
    assert (said, outcome.status) == (verdicts, status)
