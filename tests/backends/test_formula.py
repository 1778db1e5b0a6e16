"""The plain colour split, and the board that docs/algorithm.md walks through."""

import pytest
from oracles import TOTALS

from nqueens._pure import formula


@pytest.mark.parametrize("n", range(9))
def test_the_formula_gives_the_published_counts(n):
    assert formula.count(n) == TOTALS[n]
