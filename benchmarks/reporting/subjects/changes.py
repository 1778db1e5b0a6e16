"""The calls that `--against` times in two builds, as Python expressions.

They use only public functions, so the other build may be any release. They may also
use the helpers of `timing/separate_process.py`.
"""

from reporting.timing.builds import Section

_SMALLEST_LARGE_BOARD = 16  # Below this, a count takes only milliseconds.
# Each random puzzle's size, its fixed queens, and the percentage of blocked squares.
_PUZZLES = [
    (8, 1, 0), (8, 0, 10), (10, 1, 10), (12, 1, 0), (12, 4, 0), (12, 0, 55),
    (14, 3, 0), (14, 2, 30), (14, 0, 70), (16, 2, 0), (16, 5, 10), (20, 8, 0),
    (20, 0, 75), (24, 8, 40), (28, 0, 85), (32, 18, 0), (40, 22, 30), (48, 30, 0),
    (50, 30, 25),
]  # fmt: skip


def sections(max_n: int) -> list[Section]:
    """List what is timed."""
    small, middle, large = (min(max_n, n) for n in (10, 13, 16))
    sizes = [min(max_n, 8), *range(12, max_n + 1)]
    large_sizes = [n for n in sizes if n >= _SMALLEST_LARGE_BOARD]
    shapes = [shape for shape in _PUZZLES if shape[0] <= max_n or large_sizes]
    every = [
        Section("One thread", [f"count({n}, threads=1)" for n in sizes]),
        Section(
            "Two threads",
            [f"count({n}, threads=2)" for n in large_sizes],
            by_wall_clock=True,
        ),
        Section(
            "Puzzles, by size, fixed queens and per cent blocked",
            [f"count(Puzzle(*shape{shape}), threads=1)" for shape in shapes],
        ),
        Section(
            "Other calls",
            [
                f"count({large}, threads=1, backend='portable')",
                f"count({middle}, threads=1, method='backtrack')",
                f"count({small}, backend='python')",
                f"count(Puzzle({large}, blocked=[(1, 2), (3, 3)]), threads=1)",
                f"sum(1 for _ in solutions({middle}))",
            ],
        ),
        Section(
            "Whole programs",
            [
                f"python('-c', 'import nqueens; nqueens.count({min(max_n, 14)})')",
                "python('-m', 'nqueens', 'check', input=b'1 5 8 6 3 7 2 4\\n' * 20000)",
            ],
            by_wall_clock=True,
        ),
    ]
    return [section for section in every if section.calls]
