"""The plain colour split."""

import pytest
import rung_05_formula as formula
from oracles import TOTALS


@pytest.mark.parametrize("n", range(9))
def test_the_formula_gives_the_published_counts(n):
    assert formula.count(n) == TOTALS[n]
