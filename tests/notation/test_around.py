"""Whatever stands around a board, it gets its own verdict or a refusal."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from oracles import all_solutions, is_solution
from test_never_misread import WRITERS

from nqueens import Puzzle
from nqueens._notation.reader.forms import guess

BEFORE = [
    *[
        "- ",
        "* ",
        "+ ",
        "• ",
        "1. ",
        "2) ",
        "12. ",
        "(3) ",
        "[1] ",
        "> ",
        ">>> ",
        "> - ",
    ],
    *["**", "*", "_", "`", "Solution 1: ", "The answer is ", "q = ", "Out[4]: ", "#1 "],
]
AFTER = [
    ".",
    " .",
    "**",
    "**.",
    "*",
    "_",
    "`",
    "!",
    ";",
    ",,",
    "\t",
    " is it.",
    " (ok)",
]
LINES = [
    *[
        "",
        "\t",
        ",,,",
        ";;;;;;;;;",
        "---------------------------",
        "```",
        "...",
        "#",
        "-",
    ],
    *["## Result", "$ nqueens solve 8", "Language models on queens", "Done (3).", "1."],
    *["Letting it run", "Start from the square (1, 1)", "Found 1 solution in 0.2 s"],
]


def decorated(random, text):
    lines = text.split("\n")
    before = random.choice(BEFORE) if random.random() < 0.6 else ""
    if before.startswith("*") and text[0] in ",;\t":
        before = ""  # which would be a queen in the first cell
    after = random.choice(AFTER) if random.random() < 0.5 else ""
    if after == " ." and text[-1] in ",;\t":
        after = ""  # which would be an empty square in the last cell
    if random.random() < 0.3 and not any(map(str.isalnum, before + after)):
        lines = [before + line + after for line in lines]
    else:
        lines[0] = before + lines[0]
        lines[-1] += after
    above, below = (random.sample(LINES, random.choice([0, 0, 1, 2])) for _ in range(2))
    return "\n".join([*above, *lines, *below])


def cases(seed, count):
    """Yield a text, its base, and whether each of its boards is a solution."""
    random = Random(seed)
    while count:
        base, boards, texts = random.randrange(2), [], []
        for _ in range(random.choice([1, 1, 2, 3])):
            n = random.choice([4, 5, 6, 8])
            solution = random.choice(all_solutions(n))
            board = random.choice([solution, random.sample(solution, n)])
            form = random.choice([*WRITERS, "json", "json"])
            if form == "json":
                text = json.dumps([column + base for column in board])
            else:
                text = WRITERS[form](random, Puzzle(n, enumerate(board)), base, True)
            boards.append(is_solution(board))
            texts.append(decorated(random, text))
        count -= 1
        yield "\n\nNext board\n\n".join(texts), base, boards


@pytest.mark.parametrize("seed", range(4))
def test_never_an_extra_missing_or_different_verdict(cli, seed):
    read = 0
    for text, base, boards in cases(seed, 400):
        status, out, err = cli(f"check --base {base}", stdin=text)
        if "was read as the last column" in err:
            continue  # A line `1.` below one number a line has two readings.
        verdicts = [line == "valid" for line in out.splitlines()]
        assert verdicts == (boards[: len(verdicts)] if status == 2 else boards), text
        read += status != 2
    assert read > 80


@pytest.mark.parametrize(
    "text",
    [
        "> 2 4 1 3",
        "1. 2 4 1 3",
        "1) 2 4 1 3",
        "- 2, 4, 1, 3",
        "**2 4 1 3**",
        "`1Q2/3Q/Q3/2Q1`",
        "1Q2/3Q/Q3/2Q1.",
        "**Answer:** [2, 4, 1, 3].",
        "> - * - -\n> - - - *\n> * - - -\n> - - * -",
        "queen(1,2).\nqueen(2,4).\nqueen(3,1).\nqueen(4,3).",
        "Queens at (1, 2), (2, 4), (3, 1) and (4, 3)",
    ],
)
def test_marks_are_no_part_of_a_board(cli, text):
    assert cli("check", stdin=text)[:2] == (0, "valid\n")
    assert cli("count --puzzle -", stdin=text)[:2] == (0, "1\n")


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("check", "[2,4,1,3] 5 6", "'5 6' is beside a list"),
        ("check", "[2,4,1,3] [2,4,1,9]", "column 9"),
        ("check", "[ ][Q][ ][ ]", "each square has brackets of its own"),
        ("check", "[[1]\n [3]\n [5]\n [2]\n [4]]", "3 is alone in its list"),
        ("check", "After a very long search the answer was 2 4 1 3", "line of its own"),
        ("check", ".Q..\n...Q\nQ...\n..Q.\n....", "ends after row 1"),
        ("check", '2 4 1 3"3 4', "quote mark"),
        ("check --from squares", "4\n1 2 3", "no column"),
        ("count --puzzle -", "8\nblocked = [(1,1), (2,3)]", "name blocked squares"),
        ("count --puzzle -", "n = 8\nd = (1,2),(2,4),(3,3),(4,1)", "say that n = 8"),
        ("count --puzzle -", "2 4 1 3\nletting n = 8", "a second board"),
    ],
)
def test_what_could_be_data_is_refused_before_any_verdict(cli, command, text, message):
    assert message in cli(command, stdin=text).error()


def test_naming_the_form_settles_a_label():
    with pytest.warns(UserWarning, match="skipped 'holes =', and read what follows"):
        puzzle = Puzzle.parse("4\nholes = [(0, 1)]", form="squares")
    assert puzzle == Puzzle(4, queens=[(0, 1)])


def test_the_manual_has_the_forms_in_the_order_that_they_win():
    page = (Path(__file__).parents[2] / "docs" / "input.md").read_text("utf-8")
    assert re.findall(r"(?m)^\| \d\. `(\w+)`", page) == list(guess.FORMS)
