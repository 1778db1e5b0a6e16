"""Writes many boards as text."""

from collections.abc import Sequence


def format_boards(
    boards: bytes,
    cells: Sequence[bytes],
    opening: bytes,
    separator: bytes,
    closing: bytes,
) -> bytes:
    """Return the text of all the boards, one after another.

    `boards` has n bytes for each board, and `cells[c]` is the text for a queen in
    column c.
    """
    n = len(cells)
    return b"".join(
        opening
        + separator.join([cells[c] for c in boards[start : start + n]])
        + closing
        for start in range(0, len(boards), n)
    )
