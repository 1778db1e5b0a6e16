"""A rough model of how long the colour split takes.

The split is a sum of terms. A term is one choice of the rows and columns whose queens
stand on black squares, and k is the number of its queens whose row and column are both
even. docs/algorithm.md explains this.

The model drives the progress bar, the division of work and the choice of a puzzle's
method. No file stores its figures, so it may change between releases.
"""


def term_effort(n: int, k: int, place: float = 0.5) -> float:
    """Return the expected nanoseconds for one term, on an empty board.

    `place` is the fraction of the terms with this k that come before this one.

    The numbers in the formula were fitted to timings with AVX2, for n from 16 to 23.
    For progress to track time, only the ratios between the results need to be right.
    """
    black_queens = 2 * k - n % 2
    excess = abs(2 * black_queens - n)  # How many more queens one colour has.
    usual = 2.5 + 1.8 ** (n - 17)  # The time of a term whose colours are balanced.
    # With unbalanced colours, the time depends on how many partial solutions the fuller
    # colour has. Later terms have more, because their rows are more spread out.
    hits = 1.0
    if excess > 2:
        hits = 0.4 + 1.2 * place
    if excess > 5:
        hits *= 0.7
    # The fuller a colour is, the longer are its lists of partial boards, and the fewer
    # terms there are to share the time of making those lists.
    listing = 0.02 * 2.1**excess * max(usual / 40, 1)
    return float(usual * hits + listing)
