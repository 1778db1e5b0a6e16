"""The main loops of the colour split, which count the solutions in one box.

Call a square black if its row + column is even, and otherwise white. Queens on
different colours never share a diagonal. So once it is decided which rows and columns
the black queens use, the two colours can be counted separately, and multiplied. That is
far quicker than visiting every solution, as a backtracker must.

One such decision is a "term". It is four sets: of even rows, odd rows, even columns and
odd columns. A `Box` has a list of sets of each kind, and stands for all their terms.

Each colour is made of two "quarters" of the board, such as the squares whose row and
column are both even. A "placement" is some queens on one quarter, and a "group" is all
the placements on exactly the same rows and columns. A colour's count is the "join" of
its two groups: the number of pairs of placements that share no diagonal.

`quarters.py` lists the groups, and `tally.py` joins them. docs/algorithm.md builds the
method up in simpler steps.
"""

from collections.abc import Iterator
from itertools import islice, product
from math import factorial
from operator import mul

from nqueens._base.box import Box
from nqueens._pure.split.quarters import Lister, Quarter
from nqueens._pure.split.tally import Vector

# The most placements that a `Vector` is planned to hold. This limits the memory that is
# used, however large the box is.
VECTOR_SLOTS = 1 << 17
# The most even, or odd, column sets in one tile.
MAX_TILE_WIDTH = 128


def count_box(box: Box, lister: Lister) -> int:
    """Return the weighted count of the solutions in a box."""
    return sum(sum(_count_tile(tile, lister)) for tile in _tiles(box))


def rehearse(box: Box, lister: Lister) -> Iterator[float]:
    """Do a sample of `count_box`'s work in two stages, so that the caller can time it.

    The first stage builds the first tile's vectors, and the second counts that tile's
    first even row set. After each, yield the share of the box's terms that it served.
    """
    for tile in islice(_tiles(box), 1):
        stages = _count_tile(tile, lister)
        share = tile.terms() / box.terms()
        next(stages)
        yield share
        next(stages)
        yield share / len(tile.even_rows)


def _tiles(box: Box) -> Iterator[Box]:
    """Cut a box into "tiles": smaller boxes whose vectors fit in VECTOR_SLOTS."""
    if not box.terms():
        return
    # A black quarter has at most k queens, and a white one has at most the rest of the
    # even rows' queens. A group of q queens has at most q! placements.
    k = box.even_rows[0].bit_count()
    most_queens = max(k, (len(box.open_squares) + 1) // 2 - k)
    lanes = max(1, VECTOR_SLOTS // factorial(most_queens))
    # A vector has a lane for each pair of an odd row set and a column set.
    width = min(lanes, MAX_TILE_WIDTH, max(len(box.even_cols), len(box.odd_cols)))
    height = lanes // width
    for b in range(0, len(box.odd_rows), height):
        for c in range(0, len(box.even_cols), width):
            for d in range(0, len(box.odd_cols), width):
                yield box.sliced(
                    odd_rows=slice(b, b + height),
                    even_cols=slice(c, c + width),
                    odd_cols=slice(d, d + width),
                )


def _count_tile(box: Box, lister: Lister) -> Iterator[int]:
    """Add up weight * black's count * white's count, over the terms of a tile.

    In a term, black takes the even rows a, the odd rows b, the even columns c and the
    odd columns d. White takes the other lines, so the four groups are:

                     even columns           odd columns
        even rows    black: a, c            white: not a, not d
        odd rows     white: not b, not c    black: b, d

    The groups on the odd rows do not depend on a, so each colour's are packed into a
    `Vector` just once. The groups on the even rows are then joined with those vectors.

    This is a generator so that `rehearse` can time its stages. It yields 0 once the
    vectors are built, and then the sum for each a.
    """
    squares = tuple(box.open_squares)
    n = len(squares)
    # These are the sets of all the even lines and all the odd lines. XOR with one of
    # them turns black's set into white's.
    evens, odds = (1 << ((n + 1) // 2)) - 1, (1 << (n // 2)) - 1
    k = box.even_rows[0].bit_count()
    c_count, d_count = len(box.even_cols), len(box.odd_cols)

    black_probes = Quarter(squares, row_parity=0, column_parity=0)
    black_lanes = Quarter(squares, row_parity=1, column_parity=1)
    white_probes = Quarter(squares, row_parity=0, column_parity=1)
    white_lanes = Quarter(squares, row_parity=1, column_parity=0)
    black_groups = [
        lister.group(black_lanes, b, d) for b, d in product(box.odd_rows, box.odd_cols)
    ]
    white_groups = [
        lister.group(white_lanes, b ^ odds, c ^ evens)
        for b, c in product(box.odd_rows, box.even_cols)
    ]
    black = Vector(black_groups, n, most_probes=factorial(k), lister=lister)
    white = Vector(
        white_groups, n, most_probes=factorial(evens.bit_count() - k), lister=lister
    )
    yield 0

    # A term's weight is the number of times that it counts, because it also stands for
    # its mirror images. `Box` says how it is made from the weights of the sets.
    for a, (b_weights, c_weights, d_weights) in zip(
        box.even_rows, box.weights, strict=True
    ):
        if not any(c_weights):
            yield 0
            continue
        total = 0
        whites: list[int] = []  # white's counts, ordered by d, then b, then c
        for d in box.odd_cols:
            whites += white.join(lister.group(white_probes, a ^ evens, d ^ odds))
        for j, (c, c_weight) in enumerate(zip(box.even_cols, c_weights, strict=True)):
            if not c_weight:
                continue
            # These are black's counts for this c, ordered by b and then d.
            blacks = black.join(lister.group(black_probes, a, c))
            weights = [min(c_weight, d_weight) for d_weight in d_weights]
            for i, b_weight in enumerate(b_weights):
                # Both slices have a count for each d, with the i-th b and the j-th c.
                products = map(
                    mul,
                    blacks[i * d_count : (i + 1) * d_count],
                    whites[i * c_count + j :: len(white_groups)],
                )
                total += b_weight * sum(map(mul, products, weights))
        yield total
