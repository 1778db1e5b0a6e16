"""An odd board's large boxes, and the trimming of their terms of weight 0."""

from collections import Counter
from functools import cache
from itertools import product
from math import comb

import pytest
from detours import DETOURS, JOINS
from oracles import TOTALS

import nqueens
from nqueens import _compiled, _pure
from nqueens._base.box import Box
from nqueens._plans import odd, private
from nqueens._plans.lines import Subsets, is_crowded

ODD_ROWS, EVEN_ROWS = 2, 1


def boxes(n, most_even_rows=66):
    return [each.box(0, each.odd_rows) for each in odd.boxes(n, most_even_rows)]


@cache
def in_python(n, most_even_rows):
    return list(map(_pure.Counter("python").count_box, boxes(n, most_even_rows)))


@pytest.mark.parametrize("most_even_rows", [3, 66])
@pytest.mark.parametrize("n", [5, 7, 9, 11, 13])
def test_the_boxes_add_up_to_the_published_count(n, most_even_rows):
    assert sum(in_python(n, most_even_rows)) == TOTALS[n]


@pytest.mark.parametrize("most_odd_rows", [3, 84])
@pytest.mark.parametrize("n", [9, 11])
def test_the_weights_of_each_family_of_terms_add_up_to_its_size(
    monkeypatch, n, most_odd_rows
):
    monkeypatch.setattr(odd, "_MOST_ODD_ROWS", most_odd_rows)
    evens, odds = Subsets(n // 2 + 1).mirror, Subsets(n // 2).mirror

    def images(a, b, c, d):
        rows, columns = [(a, b), (evens[a], odds[b])], [(c, d), (evens[c], odds[d])]
        return frozenset([*product(rows, columns), *product(columns, rows)])

    weights = Counter()
    for box in boxes(n, 4):
        for a, (for_b, for_c, for_d) in zip(box.even_rows, box.weights, strict=True):
            for (i, b), (j, c), (k, d) in product(*map(enumerate, box[2:5])):
                weights[images(a, b, c, d)] += for_b[i] * min(for_c[j], for_d[k])
    assert all(weight == len(family) for family, weight in weights.items())
    assert weights.total() == sum(
        (comb(n // 2 + 1, k) * comb(n // 2, k - 1)) ** 2
        for k in range(1, n // 2 + 2)
        if not is_crowded(n, k)
    )


@pytest.mark.parametrize("join", JOINS.values(), ids=JOINS)
@pytest.mark.parametrize("detour", DETOURS)
@pytest.mark.no_cover
def test_trimmed_boxes_agree_with_pure_python(kernel, join, detour):
    settings = DETOURS[detour] | {"join": join, "held_rows": ODD_ROWS}
    counter = _compiled.Counter(kernel, **settings)
    assert list(map(counter.count_box, boxes(13))) == in_python(13, 66)
    assert counter.split.events_seen()["trimmed_boxes"] > 0
    if detour == "plain":
        assert counter.split.events_seen()["trimmed_sweeps"] > 0


@pytest.mark.parametrize("checking", [False, True])
def test_a_count_is_trimmed_unless_it_is_being_verified(kernel, checking):
    counter = _compiled.Counter(kernel, checking)
    units = private.job(17, threads=1).units
    assert sum(unit.run(counter) for unit in units) == TOTALS[17]
    assert (counter.split.events_seen()["trimmed_sweeps"] == 0) == checking


@pytest.mark.slow
@pytest.mark.parametrize("threads", [1, 5])
def test_the_smallest_board_whose_odd_rows_are_cut_by_mirror_image(threads):
    assert nqueens.count(19, threads=threads) == TOTALS[19]


def test_more_held_groups_than_a_probe_can_name(kernel):
    """The 126 x 252 groups must be cut into tiles."""
    evens, odds = Subsets(10).by_size[5], Subsets(9).by_size[4]
    weights = [(b"\1" * len(odds), b"\1" * len(evens), b"\1")]
    box = Box([2**19 - 1] * 19, evens[99:100], odds, evens, odds[50:51], weights)
    odd_rows_held, even_rows_held = (
        _compiled.Counter(kernel, join=JOINS["tally"], held_rows=rows).count_box(box)
        for rows in (ODD_ROWS, EVEN_ROWS)
    )
    assert odd_rows_held == even_rows_held > 0
