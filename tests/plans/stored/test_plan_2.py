"""Plan 2 and the parts are what docs/checkpoint-format.md says that they are."""

from collections import Counter
from itertools import combinations

import pytest
from oracles import black_sets, fits

import nqueens
from nqueens import Puzzle
from nqueens._backends import choose
from nqueens._plans.lines import is_crowded
from nqueens._plans.stored import plan_1, plan_2


@pytest.mark.parametrize("n", [8, 13, 14])
@pytest.mark.no_cover
def test_units_and_costs_are_those_of_the_written_definition(n):
    puzzle = Puzzle(n, queens=[(2, 5)], blocked=[(0, 0), (n - 1, 3)])
    boards = [black_sets(b) for b in nqueens.solutions(n) if fits(b, puzzle)]
    squares = [
        (r, c) for r in range(n) for c in range(n) if puzzle._open_squares[r] >> c & 1
    ]

    def sets(axis, parity, size):
        lines = range(parity, n, 2)
        colours = {i: {sum(s) % 2 for s in squares if s[axis] == i} for i in lines}
        return sorted(
            sum(1 << i // 2 for i in black)
            for black in combinations(lines, size)
            if all((i not in black) in colours[i] for i in lines)
        )

    def cut(things, most):
        count = -(-len(things) // most)
        return [
            things[len(things) * p // count : len(things) * (p + 1) // count]
            for p in range(count)
        ]

    subtotals, costs = [], []
    for k in range(n % 2, (n + 1) // 2 + 1):
        a, b, c, d = (sets(axis, p, k - p * (n % 2)) for axis in (0, 1) for p in (0, 1))
        for block_a in cut(a, 24) if c and d and not is_crowded(n, k) else ():
            for block_b in cut(b, 64):
                subtotals.append(
                    sum(s[0] in block_a and s[1] in block_b for s in boards)
                )
                excess = 4 * k - 2 * (n % 2) - n
                terms = len(block_a) * len(block_b) * len(c) * len(d)
                costs.append(terms * 2 ** (excess**2 // 40))
    job = plan_2.job(puzzle._open_squares)
    assert [unit.run(choose(None).counter()) for unit in job.units] == subtotals
    assert job.costs == costs


@pytest.mark.parametrize("n", [13, 14])
def test_a_units_parts_add_up_to_it(small_parts, n):
    counter = choose(None).counter()
    units = [
        *plan_1.job(n, True).units,
        *plan_2.job(Puzzle(n, [(0, 2)])._open_squares).units,
    ]
    assert max(unit.parts for unit in units) > 3
    for unit in units:
        assert sum(unit.run(counter, p) for p in range(unit.parts)) == unit.run(counter)


@pytest.mark.parametrize("n", [12, 13])
def test_a_unique_counts_extra_parts_are_those_of_the_written_definition(
    small_parts, backend, n
):
    expected = Counter()
    for board in nqueens.solutions(n):
        half = all(board[-1 - r] == n - 1 - c for r, c in enumerate(board))
        quarter = all(board[c] == n - 1 - r for r, c in enumerate(board))
        expected[board[:2]] += 2 * half + 4 * quarter
    counter = choose(backend).counter()
    for j, unit in enumerate(plan_1.job(n, True).units[-(n // 2) :]):
        found = [unit.run(counter, part) for part in range(unit.parts)]
        assert found == [expected[j, i] for i in range(n)]


def test_units_are_cut_only_from_23():
    assert {u.parts for n in range(1, 23) for u in plan_1.job(n, True).units} == {1}
    assert plan_1.job(23, True).units[-1].parts == 23
