"""Both joins, on every kernel and by every detour, give every unit its subtotal."""

from functools import cache
from itertools import product
from random import Random

import pytest
from detours import DETOURS, EVENTS, JOINS
from hypothesis import given
from hypothesis import strategies as st
from oracles import TOTALS, black_sets

from nqueens import Puzzle, _compiled, _pure, solve
from nqueens._base.box import Box
from nqueens._plans import private
from nqueens._plans.stored import plan_1, plan_2

SUBJECTS = {
    "12": 12,
    "13": 13,
    "14": 14,
    "14, with row partners": (14, 3),
    "blocked": Puzzle(12, blocked=[(0, 0), (3, 8), (6, 5), (11, 2)]),
    "queen": Puzzle(13, queens=[(4, 7)]),
    "empty puzzle": Puzzle(10),
}
each_join = pytest.mark.parametrize("join", JOINS.values(), ids=JOINS)


def subtotals(subject, counter):
    if isinstance(subject, Puzzle):
        job = plan_2.job(subject._open_squares)
    elif isinstance(subject, tuple):
        job = private.job(subject[0], threads=subject[1])
    else:
        job = plan_1.job(subject, unique=False)
    return [unit.run(counter) for unit in job.units]


@cache
def in_python(subject):
    return subtotals(subject, _pure.Counter("python"))


@each_join
@pytest.mark.parametrize("detour", DETOURS)
@pytest.mark.no_cover
def test_units_agree_with_pure_python(kernel, join, detour):
    counter = _compiled.Counter(kernel, join=join, **DETOURS[detour])
    plain = _compiled.Counter(kernel, join=join)
    for name, subject in SUBJECTS.items():
        expected = in_python(subject)
        assert subtotals(subject, counter) == subtotals(subject, plain) == expected, (
            name
        )
    seen, usual = counter.split.events_seen(), plain.split.events_seen()
    for event in EVENTS[detour].split():
        is_the_other_joins = event == "extra_sievings" and join == JOINS["tally"]
        assert (seen[event] > usual[event]) != is_the_other_joins, seen
    can_pair_rows = detour not in ("no partners", "odd rows held", "all at once")
    assert (seen["row_partners"] > 0) == can_pair_rows
    assert (seen["partners"] == 0) == (detour == "no partners")
    assert (seen["sieve_hits"] > 0) == (join == JOINS["sieve"])


def test_an_unknown_setting_is_refused_at_once():
    with pytest.raises(TypeError, match="no setting 'spil_at'"):
        _compiled.Counter("portable", spil_at=2)


@pytest.mark.parametrize(
    "subject",
    [
        15,
        16,
        pytest.param(17, marks=pytest.mark.slow),
        pytest.param(Puzzle(16, blocked=[(2, 9)]), marks=pytest.mark.slow),
    ],
    ids=str,
)
@pytest.mark.parametrize("detour", ["plain", "all at once"])
def test_the_joins_agree_where_their_trees_have_pins(kernel, subject, detour):
    tally, sieve = (
        subtotals(subject, _compiled.Counter(kernel, join=join, **DETOURS[detour]))
        for join in JOINS.values()
    )
    assert tally == sieve == subtotals(subject, _compiled.Counter(kernel))
    assert isinstance(subject, Puzzle) or sum(tally) == TOTALS[subject]


@st.composite
def boxes(draw):
    """Any sets, in any order and with repeats, with any weights."""
    n = draw(st.integers(1, 14))
    evens, odds = (n + 1) // 2, n // 2
    k = draw(st.integers(max(n % 2, evens // 2 - 1), min(evens, evens // 2 + 2)))

    def sets(lines, size, most):
        every = [s for s in range(2**lines) if s.bit_count() == size]
        some = st.lists(st.sampled_from(every), min_size=1, max_size=most)
        return draw(some | st.permutations(every) if most > 4 else some)

    def weights(count, heaviest):
        return bytes(
            draw(st.lists(st.integers(0, heaviest), min_size=count, max_size=count))
        )

    a, b = sets(evens, k, 3), sets(odds, k - n % 2, 4)
    c, d = sets(evens, k, 20), sets(odds, k - n % 2, 20)
    squares = [2**n - 1] * n
    for row, column in draw(
        st.lists(st.tuples(*[st.integers(0, n - 1)] * 2), max_size=2)
    ):
        squares[row] &= ~(1 << column)
    rows = [(weights(len(b), 2), weights(len(c), 4), weights(len(d), 4)) for _ in a]
    if draw(st.booleans()):  # what rows need in order to have partners
        images = [int(f"{s:0{evens}b}"[::-1], 2) for s in a]
        a = list(dict.fromkeys(a + images))
        b, rows = sets(odds, k - n % 2, 20), rows[:1] * len(a)
        rows = [(weights(len(b), 2), *rows[0][1:])] * len(a)
    return Box(squares, a, b, c, d, rows)


@pytest.mark.no_cover
@given(boxes())
def test_any_box(box):
    expected = _pure.Counter("python").count_box(box)
    for kernel in _compiled.KERNELS:
        for join in JOINS.values():
            for name, detour in DETOURS.items():
                counter = _compiled.Counter(kernel, join=join, **detour)
                assert counter.count_box(box) == expected, (kernel, join, name)


@pytest.mark.parametrize("n", [29, 30])
@pytest.mark.parametrize("seed", range(8))
@pytest.mark.no_cover
def test_the_corners_of_the_largest_boards(n, seed):
    """A mask has no bit for some corners' diagonals. Few open squares keep it quick."""
    random = Random(seed)
    # A queen in one corner, and one of her colour as near another corner as can be.
    queens = [(0, 0), (1, n - 1 - n % 2)] if seed % 2 else [(0, 0), (n - 1 - n % 2, 1)]
    for _ in range(seed // 2):
        queens = [(column, n - 1 - row) for row, column in queens]
    board = solve(Puzzle(n, queens))
    squares = [1 << column | random.getrandbits(n) for column in board]
    for row in 0, n - 1:
        squares[row] |= 1 | 1 << n - 1
    ones = b"\1", b"\1", b"\1"
    box = Box(squares, *([s] for s in black_sets(board)), [ones])
    expected = _pure.Counter("python").count_box(box)
    assert expected > 0
    for kernel, join, rows in product(_compiled.KERNELS, JOINS.values(), (1, 2)):
        assert (
            _compiled.Counter(kernel, join=join, held_rows=rows).count_box(box)
            == expected
        )


# Solutions with 9, 10 and 11 queens on one quarter.
# fmt: off
LOPSIDED = [
    (10, 7, 18, 3, 0, 13, 24, 5, 20, 16, 21, 2, 25, 22, 15, 8, 11, 19, 6, 23, 12, 1, 4,
     17, 14, 9),
    (22, 1, 12, 9, 6, 13, 26, 23, 0, 27, 17, 10, 7, 24, 15, 8, 19, 14, 2, 5, 18, 25, 4,
     11, 20, 3, 16, 21),
    (6, 11, 16, 25, 0, 29, 14, 1, 8, 21, 28, 22, 9, 18, 27, 10, 7, 20, 17, 5, 2, 23, 26,
     3, 12, 15, 24, 19, 4, 13),
]
# fmt: on


@each_join
@pytest.mark.parametrize("board", LOPSIDED, ids=len)
@pytest.mark.no_cover
def test_the_longest_placements(kernel, join, board):
    random, n = Random(1), len(board)
    squares = [1 << c | random.getrandbits(n) | random.getrandbits(n) for c in board]
    box = Box(squares, *([s] for s in black_sets(board)), [(b"\1",) * 3])
    assert _compiled.Counter(kernel, join=join).count_box(box) == term_on(box) > 0


@cache
def _in_python(frozen_box):
    return _pure.Counter("python").count_box(Box(*frozen_box))


def term_on(box):
    return _in_python(tuple(map(tuple, box)))


@each_join
def test_a_stopped_join_returns_no_partial_count(kernel, join):
    counter = _compiled.Counter(kernel, join=join)
    assert sum(subtotals(12, counter)) == TOTALS[12]  # so that its lists are all made
    counter.stop()
    with pytest.raises(InterruptedError):
        subtotals(12, counter)
