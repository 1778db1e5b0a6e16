"""Roughly how long the colour split takes. No file stores these, so they may change."""


def term_effort(n: int, k: int, place: float = 0.5) -> float:
    """Return the nanoseconds that one term takes on an empty board.

    `place` is the share of its stratum's terms that come before it. It is fitted to
    AVX2, from n = 16 to 23. Only the ratios need be right, for progress to track time.
    """
    excess = abs(2 * (2 * k - n % 2) - n)  # of one colour's queens over the other's
    usual = 2.5 + 1.8 ** (n - 17)
    # The sieve's hits grow as the sets spread out, and a fuller colour has fewer terms
    # to share the listing of its longer groups.
    hits = (0.4 + 1.2 * place) * (0.7 if excess > 5 else 1) if excess > 2 else 1
    return float(usual * hits + 0.02 * 2.1**excess * max(usual / 40, 1))
