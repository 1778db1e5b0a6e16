"""Plan 1 is what docs/checkpoint-format.md says that it is."""

from collections import Counter
from itertools import combinations

import pytest
from oracles import all_solutions, black_sets, images

import nqueens
from nqueens._backends import choose
from nqueens._plans.stored import plan_1

QUARTER_COSTS = [1, 1, 1, 1, 2, 4, 12, 33]


def scatter(lines):
    return sum((i - j) ** 2 for i, j in combinations(lines, 2))


def block_numbers(count, most):
    parts = -(-count // most)
    return [
        part
        for part in range(parts)
        for _ in range(count * part // parts, count * (part + 1) // parts)
    ]


class Definition:
    """The units of one k, as docs/checkpoint-format.md words them, for n up to 16."""

    def __init__(self, n, k):
        self.n, self.m, self.middle = n, (n + 1) // 2, 4 * k == n
        evens = [s for s in range(2**self.m) if s.bit_count() == k]
        if n % 2:
            evens = [s for s in evens if s <= self.mirror(s)]
        evens.sort(key=lambda s: (self.key(s), s))
        if n % 2:
            odds = [s for s in range(2 ** (n // 2)) if s.bit_count() == k - 1]
            odds.sort(key=lambda s: self.plain_key(s, n // 2))
        else:
            odds = [self.mirror(s) for s in evens]
        leaders = evens[:: 2 if self.middle else 1]
        numbers = block_numbers(len(leaders), 6)
        self.unit_of, self.units, self.costs = {}, 0, []
        for block in range(numbers[-1] + 1):
            rows = [a for a, at in zip(leaders, numbers, strict=True) if at == block]
            reach = [b for b in odds if n % 2 or self.odd_key(b) <= self.key(rows[-1])]
            parts = block_numbers(len(reach), 32)
            for b, part in zip(reach, parts, strict=True):
                self.unit_of |= {(a, b): self.units + part for a in rows}
            self.units += parts[-1] + 1
            reached = sum(self.key(s) <= self.key(rows[-1]) for s in evens)
            terms = len(rows) * reached * len(reach)
            cost = QUARTER_COSTS[k] + QUARTER_COSTS[self.m - k]
            self.costs += [terms * size * cost for size in Counter(parts).values()]

    def mirror(self, s):
        return int(f"{s:0{self.m}b}"[::-1], 2)

    @staticmethod
    def plain_key(s, lines):
        inside = 2 * s.bit_count() >= lines
        return scatter([i for i in range(lines) if (s >> i & 1) == inside]), s

    def key(self, s):
        return self.plain_key(min(s, 2**self.m - 1 - s) if self.middle else s, self.m)

    def odd_key(self, s):
        return self.key(self.mirror(s))

    def weight(self, a, b, c, d):
        def factor(key):
            return (key < self.key(a)) + (key <= self.key(a))

        def copies(s):
            return (s < self.mirror(s)) + (s <= self.mirror(s))

        if self.n % 2:
            return copies(a) * copies(c) * factor(self.key(c))
        return 2 * factor(self.odd_key(b)) * factor(max(self.key(c), self.odd_key(d)))


@pytest.mark.parametrize("n", [5, 8, 11, 12, 13, 14])
@pytest.mark.no_cover
def test_subtotals_are_those_of_the_written_definition(n):
    strata, first_unit, units = {}, {}, 0
    for k in range(1 if n % 2 else -(-n // 4), (n + 1) // 2 + 1):
        q = max(2 * k - n % 2, n - 2 * k + n % 2)
        if 6 * max(map(scatter, combinations(range(n), q))) >= q * q * (q * q - 1):
            strata[k], first_unit[k] = Definition(n, k), units
            units += strata[k].units

    expected = Counter()
    for board in nqueens.solutions(n):
        a, b, c, d = black_sets(board)
        stratum = strata.get(k := a.bit_count())
        if stratum and (a, b) in stratum.unit_of:
            expected[first_unit[k] + stratum.unit_of[a, b]] += stratum.weight(
                a, b, c, d
            )

    counter = choose(None).counter()
    found = [unit.run(counter) for unit in plan_1.job(n, False).units]
    assert found == [expected[unit] for unit in range(units)]
    assert plan_1.job(n, False).costs == [c for s in strata.values() for c in s.costs]


@pytest.mark.parametrize("n", [4, 5, 7, 8])
def test_the_symmetry_units_are_those_of_the_written_definition(backend, n):
    expected = [0] * n
    for board in all_solutions(n):
        quarter_turn, _, half_turn, *_ = images(board)
        expected[board[0]] += 2 * (half_turn == board) + 4 * (quarter_turn == board)
    units = plan_1.job(n, True).units[-(n // 2) :]
    assert [unit.run(choose(backend).counter()) for unit in units] == expected[: n // 2]
