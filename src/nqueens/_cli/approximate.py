"""The command `approximate`."""

from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Decimal

import nqueens
from nqueens._backends import choose
from nqueens._cli.arguments import Options
from nqueens._cli.forecast import bar_with_forecast
from nqueens._cli.streams import say, say_json
from nqueens._cli.subject import read_subject


def run_approximate(options: Options) -> int:
    """Print an approximate count with its interval, and return the exit status."""
    subject, backend = read_subject(options), choose(options.backend)
    advice = "a large enough --error makes it quicker"
    with bar_with_forecast(options, backend, advice) as progress:
        result = nqueens.approximate(
            subject,
            error=options.error,
            seed=options.seed,
            backend=backend.name,
            threads=options.threads,
            timeout=options.timeout,
            progress=progress,
        )
    is_exact = isinstance(result.count, int)
    if options.json:
        n = subject.n if isinstance(subject, nqueens.Puzzle) else subject
        say_json(n=n, exact=is_exact, **result._asdict())
    else:
        say(f"exactly {result.count}" if is_exact else describe(result))
    return 0


def describe(estimate: nqueens.Approximation) -> str:
    """Write an estimate with only the digits that its interval supports."""
    # The last digit is in the place of the standard error's first. The standard error
    # is a quarter of the interval.
    standard_error = Decimal(estimate.high - estimate.low) / 4
    last_place = Decimal(1).scaleb(standard_error.adjusted())

    def rounded(number: float, direction: str) -> str:
        return f"{Decimal(number).quantize(last_place, direction):e}".replace("+", "")

    # The ends are rounded outwards, so that the printed interval is no narrower.
    low, high = (
        rounded(estimate.low, ROUND_FLOOR),
        rounded(estimate.high, ROUND_CEILING),
    )
    count = rounded(estimate.count, ROUND_HALF_EVEN)
    return f"about {count} (95% confidence interval: {low} to {high})"
