"""The colour split, on one box. docs/algorithm.md has plainer versions."""

from collections.abc import Iterator
from itertools import islice, product
from math import factorial
from operator import mul

from nqueens._base.box import Box
from nqueens._pure.split.quarters import Lister, Quarter
from nqueens._pure.split.tally import Vector

VECTOR_SLOTS = 1 << 17  # bounds the memory, whatever the size of the box


def count_box(box: Box, lister: Lister) -> int:
    """Return the weighted count of the solutions in a box."""
    return sum(sum(_count_tile(tile, lister)) for tile in _tiles(box))


def rehearse(box: Box, lister: Lister) -> Iterator[float]:
    """Build the first tile's vectors, and then count its first even row set."""
    for tile in islice(_tiles(box), 1):
        stages, share = _count_tile(tile, lister), tile.terms() / box.terms()
        for served in share, share / len(tile.even_rows):
            next(stages)
            yield served


def _tiles(box: Box) -> Iterator[Box]:
    """Cut a box until its vectors fit: k queens have at most k! placements."""
    if not box.terms():
        return
    k = box.even_rows[0].bit_count()
    most_queens = max(k, (len(box.open_squares) + 1) // 2 - k)
    lanes = max(1, VECTOR_SLOTS // factorial(most_queens))
    width = min(lanes, 128, max(len(box.even_cols), len(box.odd_cols)))
    height = lanes // width
    for b in range(0, len(box.odd_rows), height):
        for c in range(0, len(box.even_cols), width):
            for d in range(0, len(box.odd_cols), width):
                yield box.sliced(
                    slice(b, b + height), slice(c, c + width), slice(d, d + width)
                )


def _count_tile(box: Box, lister: Lister) -> Iterator[int]:
    """Sum black * white, over even rows a, odd rows b, even cols c and odd cols d.

    Yield 0 once the vectors are built, and then the sum for each a.
    """
    squares = tuple(box.open_squares)
    n = len(squares)
    evens, odds = (1 << (n + 1) // 2) - 1, (1 << n // 2) - 1
    k = box.even_rows[0].bit_count()
    c_count, d_count = len(box.even_cols), len(box.odd_cols)

    black_probes, black_lanes = Quarter(squares, 0, 0), Quarter(squares, 1, 1)
    white_probes, white_lanes = Quarter(squares, 0, 1), Quarter(squares, 1, 0)
    black_groups = [
        lister.group(black_lanes, b, d) for b, d in product(box.odd_rows, box.odd_cols)
    ]
    white_groups = [
        lister.group(white_lanes, b ^ odds, c ^ evens)
        for b, c in product(box.odd_rows, box.even_cols)
    ]
    black = Vector(black_groups, n, factorial(k), lister)
    white = Vector(white_groups, n, factorial(evens.bit_count() - k), lister)
    yield 0

    for a, (b_weights, c_weights, d_weights) in zip(
        box.even_rows, box.weights, strict=True
    ):
        if not any(c_weights):
            yield 0
            continue
        total = 0
        whites: list[int] = []  # by d, then b, then c
        for d in box.odd_cols:
            whites += white.join(lister.group(white_probes, a ^ evens, d ^ odds))
        for j, (c, c_weight) in enumerate(zip(box.even_cols, c_weights, strict=True)):
            if not c_weight:
                continue
            blacks = black.join(lister.group(black_probes, a, c))  # by b, then d
            weights = [min(c_weight, d_weight) for d_weight in d_weights]
            for i, b_weight in enumerate(b_weights):
                products = map(
                    mul,
                    blacks[i * d_count : (i + 1) * d_count],
                    whites[i * c_count + j :: len(white_groups)],
                )
                total += b_weight * sum(map(mul, products, weights))
        yield total
