"""Boards to text, in bulk."""

from collections.abc import Sequence


def format_boards(
    boards: bytes,
    cells: Sequence[bytes],
    opening: bytes,
    separator: bytes,
    closing: bytes,
) -> bytes:
    """Return opening + separator.join(cells[c] for c in board) + closing, for each."""
    n = len(cells)
    return b"".join(
        opening
        + separator.join([cells[c] for c in boards[start : start + n]])
        + closing
        for start in range(0, len(boards), n)
    )
