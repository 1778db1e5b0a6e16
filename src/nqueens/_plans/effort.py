"""Roughly how long the colour split takes. No file stores these, so they may change."""


def term_effort(n: int, k: int) -> float:
    """Return the nanoseconds that one term takes on an empty board.

    It is fitted to AVX2, from n = 16 to 26. Only the ratios between values of k need
    be right, for progress to track time.
    """
    excess = 2 * (2 * k - n % 2) - n  # of black's queens over white's
    return float((2.5 + 1.8 ** (n - 17)) * 1.017 ** (excess * excess))
