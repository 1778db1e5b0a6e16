"""How a unit's box is cut into parts, each of which takes a few minutes at most.

FROZEN. Checkpoints store a long unit's finished parts by number, under every plan.
docs/checkpoint-format.md defines it, and the tests pin it.
"""

from nqueens._base.box import Box

# The most column sets of each kind in a part, by the queens on the fullest quarter.
_WIDTHS = {7: 512, 8: 256, 9: 128, 10: 32, 11: 8, 12: 4}
_WIDEST = 2048


def _cuts(n: int, k: int, sets: int) -> int:
    return -(-sets // _WIDTHS.get(max(k, (n + 1) // 2 - k), _WIDEST))


def count_parts(n: int, k: int, even_cols: int, odd_cols: int) -> int:
    """Return the number of parts of a box that has so many column sets."""
    return _cuts(n, k, even_cols) * _cuts(n, k, odd_cols)


def part_of(box: Box, part: int) -> Box:
    """Return one part: all the row sets, with a block of each kind of column set."""
    n, k = len(box.open_squares), box.even_rows[0].bit_count()

    def block(sets: int, number: int) -> slice:
        cuts = _cuts(n, k, sets)
        return slice(sets * number // cuts, sets * (number + 1) // cuts)

    evens, odds = len(box.even_cols), len(box.odd_cols)
    even_block, odd_block = divmod(part, _cuts(n, k, odds))
    return box.sliced(slice(None), block(evens, even_block), block(odds, odd_block))
