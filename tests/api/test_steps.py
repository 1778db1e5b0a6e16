"""`steps`, `animate`, and the partial boards that they deal in."""

import json
from bisect import bisect_right
from itertools import count, islice, pairwise, repeat
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import all_solutions, attacks, fits

import nqueens
from nqueens import Puzzle, animate, steps


def queens_of(board):
    return {(row, column) for row, column in enumerate(board) if column is not None}


@st.composite
def puzzles(draw):
    n = draw(st.integers(1, 6))
    squares = st.tuples(st.integers(0, n - 1), st.integers(0, n - 1))
    return Puzzle(n, draw(st.lists(squares, max_size=3)), draw(st.lists(squares)))


def test_the_search_of_a_board_with_no_solution():
    empty = (None, None)
    assert list(steps(2)) == [empty, (0, None), empty, (1, None), empty]
    assert list(steps(0)) == [()]


def test_eight_queens_take_219_steps():
    *earlier, last = islice(steps(8), 219)
    assert all(None in board for board in earlier)
    assert last == (0, 4, 7, 5, 2, 6, 1, 3)


@given(puzzles())
def test_one_queen_moves_at_a_time_and_every_solution_is_met_in_order(puzzle):
    boards = list(steps(puzzle))
    assert all(len(queens_of(a) ^ queens_of(b)) == 1 for a, b in pairwise(boards))
    assert boards[0] == boards[-1]
    assert queens_of(boards[0]) <= set(puzzle.queens)
    expected = [board for board in all_solutions(puzzle.n) if fits(board, puzzle)]
    if None in boards[0]:
        assert [board for board in boards if None not in board] == expected


def test_two_fixed_queens_in_a_row_never_look_like_a_solution():
    puzzle = Puzzle(4, [(0, 0), (0, 1), (1, 3), (2, 0), (3, 2)])
    assert list(steps(puzzle)) == [(None, 3, 0, 2)]


@pytest.mark.parametrize("n", [65, -1, Puzzle(65)])
def test_a_bad_size_is_refused_before_the_first_step(n):
    with pytest.raises(ValueError, match="from 0 to 64"):
        steps(n)


def played(picture):
    """Play a picture. Yield how long each state lasts, and the shapes that it shows."""
    root = ElementTree.fromstring(picture)
    timers = root.findall(".//{*}animate")
    (seconds,) = {float(timer.get("dur")[:-1]) for timer in timers}

    def times_of(timer):
        return list(map(float, timer.get("keyTimes").split(";")))

    def shown(element, time):
        for timer in element.findall("{*}animate"):
            values = timer.get("values").split(";")
            if values[bisect_right(times_of(timer), time) - 1] == "none":
                return []
        return [element, *(shape for child in element for shape in shown(child, time))]

    times = sorted({time for timer in timers for time in times_of(timer)})
    for start, stop in pairwise([*times, 1]):
        yield (stop - start) * seconds, shown(root, start)


def places(shapes, tag, x, y):
    found = [shape for shape in shapes if shape.tag.endswith(tag) and shape.get(x)]
    return {(int(shape.get(y)) // 20, int(shape.get(x)) // 20) for shape in found}


def shaded(shapes):
    (group,) = (s for s in shapes if s.get("opacity") and s.get("fill"))
    paths = [s.get("d") for s in group.iter() if s in shapes and s.get("d")]
    corners = [part.split("h")[0].split() for d in paths for part in d.split("M")[1:]]
    return {(int(y) // 20, int(x) // 20) for x, y in corners}


def test_each_moment_shows_its_board_its_attacks_and_its_change():
    boards = list(steps(4))
    moments = list(played(animate(boards, speed=2)))
    squares = [divmod(square, 4) for square in range(16)]
    before = set()
    for board, (seconds, shapes) in zip(boards, moments, strict=True):
        now, is_solved = queens_of(board), None not in board
        # A queen that has just gone is still there, faintly.
        assert places(shapes, "use", "x", "y") == now | before
        rings = [shape for shape in shapes if shape.get("r") == "9.2"]
        assert places(rings, "circle", "cx", "cy") == now ^ before
        attacked = {s for s in squares if any(attacks(s, queen) for queen in now)}
        assert shaded(shapes) == (set() if is_solved else attacked)
        pauses = is_solved or board is boards[-1]
        assert seconds == pytest.approx(2.5 if pauses else 0.5, abs=0.05)
        before = now


def test_a_list_that_is_changed_between_yields_is_copied():
    def student():
        board = [None] * 4
        for row in range(4):
            board[row] = row
            yield board

    assert animate(student()) == animate([board.copy() for board in student()])
    assert animate(student()) != animate([(0, 1, 2, 3)] * 4)


def test_the_command_stops_at_the_first_solution_or_at_the_end(cli):
    picture = animate(islice(steps(8), 219), base=1)
    assert cli("animate 8") == (0, picture + "\n", "")
    assert len(picture) < 100_000
    assert not any(word in picture for word in ("<script", "<text", "<style"))
    assert picture._repr_svg_() == picture
    puzzle = Puzzle(4, [(0, 0)], [(1, 2)])
    expected = animate(steps(puzzle), puzzle, speed=0.5, base=1)
    assert cli("animate 4 --queen 1,1 --block 2,3 --speed 0.5").out == expected + "\n"
    assert "more than 5,000 steps" in cli("animate 16").error()


@pytest.mark.parametrize(
    ("boards", "options", "message"),
    [
        ([], {}, "from 1 to 5,000 boards"),
        (repeat((0,)), {}, "from 1 to 5,000 boards"),
        ([count()], {}, "up to 64 rows"),
        ([(0, None), (0,)], {}, "board 2 has 1 rows"),
        ([(0, 2)], {}, "from 0 to 1"),
        ([(0,)], {"puzzle": Puzzle(2)}, "the puzzle's is 2"),
        *[([(0,)], {"speed": s}, "speed must be") for s in (0, 1e9, float("nan"))],
    ],
)
def test_what_cannot_be_animated(boards, options, message):
    with pytest.raises(ValueError, match=message):
        animate(boards, **options)


def test_render_and_conflicts_take_a_partial_board():
    board = (0, 2, None, 0)
    assert nqueens.render(board, "svg") == nqueens.draw(board)
    assert json.loads(nqueens.render(board, "json", base=1)) == [1, 3, None, 1]
    for format in "dots", "grid", "fen":
        assert Puzzle.parse(nqueens.render(board, format)) == Puzzle(
            4, queens_of(board)
        )
    assert list(nqueens.conflicts(board)) == [((0, 0), (3, 0)), ((1, 2), (3, 0))]
    assert list(nqueens.conflicts([None, 0])) == []
    with pytest.raises(ValueError, match="cannot show a row with no queen"):
        nqueens.render(board, "columns")
    with pytest.raises(TypeError, match="row 2"):
        nqueens.conflict(board)
