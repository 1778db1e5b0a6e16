"""Known boards, in each form and among ordinary text, are never misread in silence."""

import json
from itertools import product
from random import Random

import pytest
from oracles import all_solutions, is_solution
from test_never_misread import as_fen

from nqueens import Puzzle
from nqueens._notation.reader import Hints, read_boards
from nqueens._notation.text import open_text

# None of these may stop a board above or below it from being read.
TITLES = [
    *["Board (8x8)", "Board [8 x 8]", "8x8", "Solution (1/2)", "N-Queens (N = 8)"],
    *["[10:00:01] solved", "2026-12-27", "(1/92) found", "Enter the size (4-20): 8"],
    *["Q = queen, . = empty", "1 = queen, 0 = empty", "sep=,", '"sep=;"', "seed = 42"],
    *["time = 1.11", "Name: anna", "walls [a1, b2]", "Ada's board", "Done :)"],
    *["$ python queens.py 8", ">>> solve(8)", "We start from the square (0, 0)"],
    *["The sizes that we tried were 4 8 12 16 in all", "Rows run over [0, 8) only"],
    *["Total: 1", "```see below", "Решение 1:", "=== Solution 1 ==="],
]
# None of these may stop a list in brackets from being read.
LABELS = [
    *["Case 1: ", "Given: ", "mine = ", "Size? ", "The answer is ", "Best (of 92): "],
    *["[INFO] ", "10:00:01 ", "n=8: ", "> ", "- ", "Rows 1, 2: "],
]
# These may lead to a refusal, or to another reading that comes with a note.
AWKWARD_LINES = ["1", "Q", "-", "()", "1/92", "$ 8", "shape: (8, 8)", "####"]
BORDERS = ["", '""', "''", "[]", "||", "##", "``", ("> ", ""), ('"', '",')]


def lines(rows, separator=""):
    return "\n".join(separator.join(map(str, row)) for row in rows)


def forms(n, queens):
    """Write some queens, which count from 0, in each form that can hold them."""

    def grid(queen, empty):
        return [
            [queen if (r, c) in queens else empty for c in range(n)] for r in range(n)
        ]

    columns = [dict(queens).get(row, -1) + 1 for row in range(n)]
    squares = [(row + 1, column + 1) for row, column in queens]
    yield lines(grid("Q", "."))
    yield lines(grid("*", "-"), " ")
    yield lines(grid("Q", ""), ",")
    yield f"{n}\n" + lines(grid(1, 0), " ")
    yield lines([row] for row in grid(1, 0))
    yield json.dumps(lines(grid("Q", ".")).split())
    yield as_fen(Random(0), Puzzle(n, queens), base=1, checking=False)
    yield f"{n}\n" + lines([columns], " ")
    yield f"{n}\n{squares}"
    if len(queens) == n:
        yield lines([columns], " ")
        yield lines([column] for column in columns)
        yield str(columns)
        yield lines(squares, " ")
        yield lines([square] for square in squares)


def examples(random):
    """Yield a text, whether it is a puzzle, and the queens that it holds."""
    for n in 4, 5, 8:
        solution = random.choice(all_solutions(n))
        shuffled = random.sample(solution, n)
        for board, is_puzzle, step in (
            (solution, False, 1),
            (shuffled, False, 1),
            (solution, True, 1),
            (solution, True, 2),
        ):
            queens = list(enumerate(board))[::step]
            for text in forms(n, queens):
                yield text, is_puzzle, Puzzle(n, queens)


def read(text, is_puzzle):
    """Return the boards and the notes. A refusal counts as no boards, with a note."""
    notes, hints = [], Hints(base=1, puzzle=is_puzzle)
    try:
        found = list(read_boards(open_text(text), hints, notes))
    except ValueError as error:
        return [], [str(error)]
    return [Puzzle(board.n, board.queens()) for board in found], notes


def test_a_board_alone_is_read_with_no_note():
    for text, is_puzzle, board in examples(Random(1)):
        assert read(text, is_puzzle) == ([board], []), text


@pytest.mark.parametrize("seed", range(3))
def test_a_title_is_quoted_and_the_board_is_read(seed):
    random = Random(seed)
    for text, is_puzzle, board in examples(random):
        for title in random.sample(TITLES, 4):
            titled = random.choice([f"{title}\n{text}", f"{text}\n{title}"])
            found, notes = read(titled, is_puzzle)
            assert found == [board], (titled, notes)
            assert repr(title) in notes[0], titled


@pytest.mark.parametrize("label", LABELS)
def test_a_label_does_not_change_a_list(label):
    for text, is_puzzle, board in examples(Random(2)):
        if text.startswith(("[", "(")):
            assert read(label + text, is_puzzle)[0] == [board], label + text


@pytest.mark.parametrize("seed", range(3))
def test_awkward_text_gives_the_right_board_or_a_note_or_a_refusal(seed):
    random = Random(seed)
    for text, is_puzzle, board in examples(random):
        for _ in range(4):
            above, below = random.sample([*AWKWARD_LINES, *TITLES[:3], "", "", ""], 2)
            label = random.choice([*LABELS, *[""] * len(LABELS)])
            surrounded = f"{above}\n{label}{text}\n{below}"
            found, notes = read(surrounded, is_puzzle)
            # A 1 next to one number a line is simply one more column.
            is_longer = "1" in (above, below) and text.replace("\n", "").isdigit()
            assert found == [board] or notes or is_longer, surrounded


@pytest.mark.parametrize("board", [(0, 1, 2, 3), (1, 3, 0, 2), (0, 2, 4, 3, 1)])
@pytest.mark.parametrize("queen", "Q*1$x")
def test_a_drawing_does_not_fall_apart_in_silence(board, queen):
    for empty, gap, border in product([".", " ", "", "0"], ["", *" ,\t|"], BORDERS):
        if not (empty or gap):
            continue
        left, right = border or ("", "")
        rows = (
            [queen if c == at else empty for c in range(len(board))] for at in board
        )
        text = "\n".join(left + gap.join(row) + right for row in rows)
        found, notes = read(text, is_puzzle=False)
        verdicts = [
            len(one.queens) == one.n and is_solution([c for _, c in one.queens])
            for one in found
        ]
        assert verdicts == [is_solution(board)] or notes, text
