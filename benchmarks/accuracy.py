"""Check that `approximate` is unbiased, and that its intervals hold the true count.

Each board is approximated with many seeds. The table is printed as Markdown.
"""

import argparse
from collections.abc import Callable, Iterator
from math import sqrt
from pathlib import Path
from random import Random
from runpy import run_path
from statistics import fmean, stdev

import nqueens

TESTS = Path(__file__).parents[1] / "tests"
TOTALS = run_path(str(TESTS / "oracles.py"))["TOTALS"]
misleading_puzzles = run_path(str(TESTS / "decoys.py"))["misleading_puzzles"]

# For each puzzle: its size, and the chance that the square (row, column) is open.
PUZZLES: dict[str, tuple[int, Callable[[int, int], float]]] = {
    "loose": (19, lambda row, column: 0.9),
    "tight": (28, lambda row, column: 0.38),
    "very tight": (32, lambda row, column: 0.325),
    "a corner blocked": (22, lambda row, column: row >= 11 or column >= 7),
    "tight on the left": (23, lambda row, column: 1 if column >= 7 else 0.2),
    "tight in the top left": (27, lambda row, column: 0.25 + row * column / 27**2),
    "a diagonal band": (20, lambda row, column: abs(row - column) <= 11),
    "7 rows in 7 columns": (22, lambda row, column: row >= 7 or column % 3 == 1),
}
# The default error, and one so large that the fewest surveys are made.
ERRORS = 0.02, 0.2


def boards() -> Iterator[tuple[str, int | nqueens.Puzzle, int]]:
    """Yield each board's name, the board, and its exact count."""
    for n in range(20, 30):
        yield f"N = {n}, empty", n, TOTALS[n]
    for name, (n, chance) in PUZZLES.items():
        random = Random(1)
        squares = [divmod(square, n) for square in range(n * n)]
        blocked = [square for square in squares if random.random() >= chance(*square)]
        puzzle = nqueens.Puzzle(n, blocked=blocked)
        yield f"N = {n}, {name}", puzzle, nqueens.count(puzzle)
    for name, (puzzle, count) in misleading_puzzles().items():
        yield f"N = {puzzle.n}, {name}", puzzle, count


def judge(results: list[nqueens.Approximation], truth: int) -> str:
    """Return two cells: how often the interval held the truth, and the mean's bias."""
    # An exact answer would flatter both figures, so it is left out.
    estimates = [result for result in results if isinstance(result.count, float)]
    if len(estimates) < 2:
        return "all exact | "
    held = fmean(result.low <= truth <= result.high for result in estimates)
    errors = [result.count / truth - 1 for result in estimates]
    standard_error = stdev(errors) / sqrt(len(errors))
    return f"{held:.1%} | {fmean(errors):+.2%} ± {standard_error:.2%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100, help="default: 100")
    if (seeds := parser.parse_args().seeds) < 2:
        parser.error("--seeds must be at least 2")
    columns = [f"Held, `error={error}` | Bias" for error in ERRORS]
    print(f"| Board | {' | '.join(columns)} |\n| --- |{' ---: | ---: |' * len(ERRORS)}")
    first_seed = 0  # No seed is used twice, so that the cells are independent.
    for name, board, truth in boards():
        cells = []
        for error in ERRORS:
            results = [
                nqueens.approximate(board, error=error, seed=first_seed + seed)
                for seed in range(seeds)
            ]
            cells.append(judge(results, truth))
            first_seed += seeds
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
