"""Boards as pictures."""

from collections.abc import Sequence

# A crown on a 20 x 20 square: five points with a ball on each, and a base.
_CROWN = "M5 14 3 6.5 6.6 11 6.4 4.8 8.9 10.4 10 4l1.1 6.4 2.5-5.6-.2 6.2L17 6.5 15 14z"
_BALLS = ((3, 6.2), (6.4, 4.5), (10, 3.7), (13.6, 4.5), (17, 6.2))


def draw(columns: Sequence[int]) -> str:
    """Draw the squares with one pattern, so that the size is linear in n."""
    side = 20 * len(columns)
    pixels = min(2 * side, 2000)
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg"'
            ' xmlns:xlink="http://www.w3.org/1999/xlink"'
            f' width="{pixels}" height="{pixels}" viewBox="0 0 {side} {side}">',
            f"<title>{len(columns)}-queens board</title>",
            "<defs>",
            '<pattern id="board" width="40" height="40" patternUnits="userSpaceOnUse">',
            '<path fill="#eee3cd" d="M0 0h40v40H0z"/>',
            '<path fill="#a98b68" d="M20 0h20v20H20zM0 20h20v20H0z"/>',
            "</pattern>",
            '<g id="queen" fill="#1e1e24">',
            f'<path d="{_CROWN}"/>',
            '<rect x="4.5" y="14.8" width="11" height="2.2" rx=".7"/>',
            *(f'<circle cx="{x}" cy="{y}" r="1.1"/>' for x, y in _BALLS),
            "</g>",
            "</defs>",
            f'<rect width="{side}" height="{side}" fill="url(#board)"/>',
            *(
                f'<use xlink:href="#queen" x="{20 * column}" y="{20 * row}"/>'
                for row, column in enumerate(columns)
            ),
            "</svg>",
        ]
    )
