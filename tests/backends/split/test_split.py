"""The backends' side of the colour split: counting a box."""

from itertools import product
from math import factorial
from random import Random

import pytest
from detours import JOINS
from oracles import TOTALS, all_solutions, term

from nqueens import _compiled
from nqueens._backends import choose
from nqueens._base.box import Box
from nqueens._drivers.estimating import rotated
from nqueens._plans.lines import is_crowded
from nqueens._plans.stored.plan_1 import Plan


def subtotals(n, counter):
    plan = Plan(n)
    return [counter.count_box(plan.box(bounds)) for bounds in plan.all_bounds]


def weight(box, a, b, c, d):
    for_rows, for_even_cols, for_odd_cols = box.weights[a]
    return for_rows[b] * min(for_even_cols[c], for_odd_cols[d])


def slow_count(box):
    lists = box.even_rows, box.odd_rows, box.even_cols, box.odd_cols
    return sum(
        weight(box, *at)
        * term(len(box.open_squares), *(s[i] for s, i in zip(lists, at, strict=True)))
        for at in product(*(range(len(sets)) for sets in lists))
    )


@pytest.mark.parametrize("n", [1, 4, 5, 9, 10, 12, 13])
def test_every_unit_has_one_subtotal_on_every_backend(kernel, n):
    compiled = subtotals(n, choose(kernel).counter())
    assert compiled == subtotals(n, choose("python").counter())
    assert sum(compiled) == TOTALS[n]


@pytest.mark.parametrize("n", [7, 8])
def test_subtotals_by_brute_force(backend, n):
    plan = Plan(n)
    expected = [slow_count(plan.box(bounds)) for bounds in plan.all_bounds]
    assert subtotals(n, choose(backend).counter()) == expected


def test_one_counter_serves_boards_of_any_size(backend):
    counter = choose(backend).counter()
    assert [sum(subtotals(n, counter)) for n in (10, 5, 11, 6)] == [724, 10, 2680, 4]


def sampled_box(n, k, seed, sets):
    """Take a few sets of each kind from a real unit, at weight 1."""
    plan, random = Plan(n), Random(seed)
    box = plan.box([bounds for bounds in plan.all_bounds if bounds.k == k][-1])
    lists = box.even_rows, box.odd_rows, box.even_cols, box.odd_cols
    chosen = [
        random.sample(s, min(m, len(s))) for s, m in zip(lists, sets, strict=True)
    ]
    ones = tuple(b"\1" * len(sets) for sets in chosen[1:])
    return Box(box.open_squares, *chosen, [ones] * len(chosen[0]))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("n", "k", "sets"),
    [
        (24, 6, (2, 2, 3, 3)),
        (24, 7, (2, 1, 2, 2)),
        (27, 7, (1, 1, 2, 1)),
        (28, 7, (2, 1, 2, 1)),
        (28, 8, (1, 1, 1, 1)),
        (30, 8, (1, 1, 2, 1)),
    ],
)
@pytest.mark.no_cover
def test_pieces_of_large_boards_against_a_slow_count(n, k, sets):
    box = sampled_box(n, k, seed=n, sets=sets)
    expected = slow_count(box)
    assert expected > 0
    assert choose("python").counter().count_box(box) == expected
    for kernel, join in product(_compiled.KERNELS, JOINS.values()):
        assert _compiled.Counter(kernel, join=join).count_box(box) == expected


@pytest.mark.slow
@pytest.mark.parametrize(("n", "k"), [(24, 6), (28, 7)])
@pytest.mark.no_cover
def test_pieces_with_deep_pinning_and_real_widening(n, k):
    box = sampled_box(n, k, seed=1, sets=(4, 2, 8, 8))
    expected = choose("python").counter().count_box(box)
    for kernel, join in product(_compiled.KERNELS, JOINS.values()):
        assert _compiled.Counter(kernel, join=join).count_box(box) == expected > 0


@pytest.mark.slow
def test_a_box_of_several_tiles_equals_the_sum_of_its_parts(kernel):
    box = sampled_box(22, 6, seed=2, sets=(3, 3, 300, 300))
    thirds = [slice(start, start + 100) for start in (0, 100, 200)]
    counter = choose(kernel).counter()
    parts = [box.sliced(slice(None), c, d) for c, d in product(thirds, thirds)]
    assert counter.count_box(box) == sum(map(counter.count_box, parts)) > 0


def test_no_solution_has_a_crowded_colour():
    for n in range(1, 10):
        for board in all_solutions(n):
            k = sum(row % 2 == column % 2 == 0 for row, column in enumerate(board))
            assert not is_crowded(n, k)


def test_the_premises_of_the_overflow_argument():
    for n in range(1, 31):
        evens = (n + 1) // 2
        for k in range(n % 2, evens + 1):
            black, white = (k, k - n % 2), (evens - k, evens - k)
            minor = white if 2 * sum(black) >= n else black
            entry = 2 * 8 * factorial(minor[0]) * factorial(minor[1])
            probes = 2**21 + factorial(max(k, evens - k))
            assert entry < 2**29
            assert entry * probes * 2**9 < 2**64
            assert is_crowded(n, k) or max(k, evens - k) <= 12


@pytest.mark.parametrize(
    "change",
    [
        {"even_cols": [0b10011]},
        {"odd_rows": [0b0111]},
        {"weights": [(b"\1", b"\1\1", b"\1")]},
        {"weights": [(b"\1", b"\x09", b"\1")]},
        {"weights": [(b"\3", b"\3", b"\3")]},
        {"open_squares": [1] * 31},
        {"open_squares": [1] * 30, "even_rows": [1]},
        {"even_rows": [3] * 129, "weights": [(b"\1",) * 3] * 129},
    ],
)
def test_the_core_refuses_a_malformed_box(change):
    box = Box([255] * 8, [3], [12], [6], [9], [(b"\1",) * 3])
    with pytest.raises(ValueError, match="box"):
        _compiled.Counter("portable").count_box(box._replace(**change))


@pytest.mark.parametrize("n", [11, 12])
def test_a_rotated_box_has_the_same_count(backend, n):
    plan, random, counter = Plan(n), Random(n), choose(backend).counter()
    boxes = [rotated(plan.box(bounds), random) for bounds in plan.all_bounds]
    assert sum(map(counter.count_box, boxes)) == TOTALS[n]


def test_a_rehearsal_serves_ever_fewer_terms(backend):
    box = sampled_box(22, 6, seed=1, sets=(2, 3, 300, 300))
    shares = list(choose(backend).counter().rehearse(box))
    assert shares == sorted(shares, reverse=True)
    assert 0 < shares[-1] <= 1 / 4


def test_an_empty_box_and_a_full_cache(backend, monkeypatch):
    monkeypatch.setattr("nqueens._pure.split.quarters.CACHE_PLACEMENTS", 50)
    counter = choose(backend).counter()
    assert counter.count_box(Box([255] * 8, [], [], [], [], [])) == 0
    assert sum(subtotals(10, counter)) == TOTALS[10]


def test_a_row_set_that_is_listed_twice_counts_twice(kernel):
    n, sets = 12, [members for members in range(64) if members.bit_count() == 3]
    ones = (b"\1" * 2 * len(sets), b"\1" * len(sets), b"\1" * len(sets))
    box = Box([2**n - 1] * n, sets, sets * 2, sets, sets, [ones] * len(sets))
    counter = _compiled.Counter(kernel)
    assert counter.count_box(box) == choose("python").counter().count_box(box) > 0
    assert counter.split.events_seen()["row_partners"]


def test_a_column_set_that_is_listed_twice_counts_twice(kernel):
    n, sets = 12, [members for members in range(64) if members.bit_count() == 3]
    ones = (b"\1" * len(sets), b"\1" * 2 * len(sets), b"\1" * 2 * len(sets))
    box = Box([2**n - 1] * n, sets, sets, sets * 2, sets * 2, [ones] * len(sets))
    counter = _compiled.Counter(kernel, reflect_below=9)
    assert counter.count_box(box) == choose("python").counter().count_box(box) > 0
    assert counter.split.events_seen()["partners"]
