"""The plain colour split."""

import pytest
from oracles import TOTALS

from nqueens._pure.split import formula


@pytest.mark.parametrize("n", range(9))
def test_the_formula_gives_the_published_counts(n):
    assert formula.count(n) == TOTALS[n]
