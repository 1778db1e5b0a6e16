"""Counts, in bulk, the solutions that a half turn or a quarter turn leaves unchanged.

Such a solution matches each pair of rows with a pair of columns, and each match links
two distances from the long diagonals. `_native/search/turned.pxi` explains this.
"""

from collections.abc import Callable, Sequence

from nqueens._pure.support import members


def count_turned(
    n: int, orbit: int, start: Sequence[tuple[int, int]], check: Callable[[], None]
) -> int:
    """Count the solutions whose matching has all the (rows, columns) in `start`."""
    least_sum, given = 1 + n % 2, dict(start)
    order = [*given, *(i for i in range(n // 2) if i not in given)]
    far_end = list(range(n + 1))  # A distance that ends a chain holds its other end.

    def half(depth: int, columns: int, once: int, twice: int) -> int:
        """Match the other rows. `once` and `twice` are masks of the used distances."""
        if depth == len(order):
            return 1 << once.bit_count() // 2  # Each chain has two ends.
        check()
        i, total = order[depth], 0
        choices = columns & ~(twice >> (i + least_sum))
        for j in members(choices & 1 << given[i] if i in given else choices):
            if twice >> (gap := abs(i - j)) & 1:
                continue
            sum_ = i + j + least_sum
            ends = 1 << sum_ | 1 << gap
            beyond_sum, beyond_gap = far_end[sum_], far_end[gap]
            far_end[beyond_sum], far_end[beyond_gap] = beyond_gap, beyond_sum
            ways = half(depth + 1, columns ^ 1 << j, once ^ ends, twice | once & ends)
            far_end[beyond_sum], far_end[beyond_gap] = sum_, gap
            total += 2 * ways if beyond_sum == gap else ways  # This link closed a loop.
        return total

    def quarter(depth: int, free: int, full: int) -> int:
        """Match the other rows. Each match comes with its transpose, as one loop."""
        if not free:
            return 1
        if not free >> (i := order[depth]) & 1:
            return quarter(depth + 1, free, full)
        check()
        choices, total = free & ~(full >> (i + least_sum)), 0
        for j in members(choices & 1 << given[i] if i in given else choices):
            if not full >> (gap := abs(i - j)) & 1:
                ends = 1 << (i + j + least_sum) | 1 << gap
                total += 2 * quarter(depth + 1, free ^ 1 << i ^ 1 << j, full | ends)
        return total

    every, no_gap = (1 << n // 2) - 1, 1  # A gap of 0 is ruled out as if it were full.
    return half(0, every, 0, no_gap) if orbit == 2 else quarter(0, every, no_gap)
