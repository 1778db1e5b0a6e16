"""Boards as pictures. They need no font, and their size is linear in the queens."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from nqueens._base.squares import Square

# A crown on a 20 x 20 square: five points with a ball on each, and a base.
_CROWN = "M5 14 3 6.5 6.6 11 6.4 4.8 8.9 10.4 10 4l1.1 6.4 2.5-5.6-.2 6.2L17 6.5 15 14z"
_BALLS = ((3, 6.2), (6.4, 4.5), (10, 3.7), (13.6, 4.5), (17, 6.2))
# The ten digits, as strokes in a box 4 wide and 7 high.
_DIGITS = (
    "m2 0q2 0 2 3.5t-2 3.5t-2-3.5t2-3.5",
    "m.8 1.3l1.5-1.3v7",
    "m.2 1.2q1.8-2 3.3-.4q1.2 1.7-3.3 6.2h3.8",
    "m.3 0h3.4l-2 2.7q2.4.1 2.2 2.3q-.6 3.2-3.8 1.3",
    "m3 7v-7l-3 5h4",
    "m3.6 0h-3l-.3 3q3.6-1 3.6 2q-.6 3.2-3.8 1.3",
    "m3.2 0q-3 .6-3 4.8a1.9 2.1 0 1 0 0-.1",
    "m0 0h4l-2.6 7",
    "m2 3.2a1.6 1.6 0 1 1 .01 0a1.9 1.9 0 1 1-.02 0",
    "m.8 7q3-.6 3-4.8a1.9 2.1 0 1 0 0 .1",
)
_PAPER, _LIGHT, _DARK, _INK = "#faf7f0", "#eee3cd", "#b79c7a", "#1e1e24"
_FIXED, _ATTACK, _BLOCKED, _LABEL = "#1d5fa0", "#c4161c", "#4a4a52", "#5c554a"


class Diagram(NamedTuple):
    """What to draw of one board."""

    n: int
    queens: Sequence[Square]
    fixed: Sequence[Square] = ()  # drawn whether or not they are among the queens
    blocked: Sequence[Square] = ()


class Svg(str):
    """SVG text, which a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def draw(diagrams: Sequence[Diagram], base: int) -> Svg:
    """Draw one board, or several as a gallery. Coordinates count from `base`."""
    n = max((diagram.n for diagram in diagrams), default=0)
    zoom = max(1, n / 24)  # of the labels and margins, so that they stay legible
    margin, edge = round(zoom * (8 + 5 * len(str(n)))), round(6 * zoom)
    pitch = margin + 20 * n + edge
    across = min(len(diagrams), max(4, isqrt(len(diagrams)))) or 1
    width, height = across * pitch, (-(-len(diagrams) // across) or 1) * pitch
    scale = min(2, (720 if n <= 100 else 2000) / width)
    title = f"{n}-queens board" if len(diagrams) == 1 else f"{len(diagrams)} boards"
    corner = f'x="{-margin}" y="{-margin}" width="{width}" height="{height}"'
    elements = [
        '<svg xmlns="http://www.w3.org/2000/svg"'
        ' xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' width="{scale * width:.0f}" height="{scale * height:.0f}"'
        f' viewBox="{-margin} {-margin} {width} {height}">',
        f"<title>{title}</title>",
        # The one id. It means the same in every picture, so they can share a page.
        f'<defs><g id="nqueens-queen"><path d="{_CROWN}"/>',
        '<rect x="4.5" y="14.8" width="11" height="2.2" rx=".7"/>',
        *(f'<circle cx="{x}" cy="{y}" r="1.1"/>' for x, y in _BALLS),
        "</g></defs>",
        f'<rect {corner} rx="{edge // 2}" fill="{_PAPER}"/>',  # for dark pages
    ]
    for index, diagram in enumerate(diagrams):
        shapes = [
            *_board(diagram),
            _coordinates(diagram.n, base, zoom),
            *_queens(diagram),
        ]
        if len(diagrams) > 1:
            y, x = divmod(index, across)
            shapes = [
                f'<g transform="translate({x * pitch} {y * pitch})">',
                *shapes,
                "</g>",
            ]
        elements += shapes
    return Svg("\n".join([*elements, "</svg>"]))


def _stroke(path: str, paint: str, width: float, more: str = "") -> str:
    pen = f'stroke="{paint}" stroke-width="{width:g}"{more}'
    return f'<path d="{path}" fill="none" {pen}/>'


def _board(diagram: Diagram) -> Iterator[str]:
    length = 20 * diagram.n
    yield f'<rect width="{length}" height="{length}" fill="{_LIGHT}"/>'
    # A row's dark squares are the dashes of one thick line.
    starts = ((20 * (1 - row % 2), 20 * row + 10) for row in range(diagram.n))
    rows = "".join(f"M{x} {y}H{length}" for x, y in starts)
    yield _stroke(rows, _DARK, 20, ' stroke-dasharray="20"')
    for squares, paint in (diagram.fixed, _FIXED), (diagram.blocked, _BLOCKED):
        if squares:
            path = "".join(f"M{20 * c} {20 * r}h20v20h-20z" for r, c in squares)
            yield f'<path d="{path}" fill="{paint}"/>'
    if diagram.blocked:
        crosses = (
            f"M{20 * c + 6} {20 * r + 6}l8 8m0-8l-8 8" for r, c in diagram.blocked
        )
        yield _stroke("".join(crosses), _PAPER, 1.5, ' stroke-linecap="round"')
    yield _stroke(f"M0 0H{length}V{length}H0z", _LABEL, max(0.8, diagram.n / 50))


def _coordinates(n: int, base: int, zoom: float) -> str:
    """Label the rows and columns: every one, or round numbers on a large board."""
    steps = (size * 10**power for power in range(4) for size in (1, 5))
    step = next(step for step in steps if 20 * step >= zoom * (5 * len(str(n)) + 4))
    strokes = []
    for line in range(n):
        if (line + base) % step == 0:
            label, middle = str(line + base), (20 * line + 10) / zoom
            width = 5.4 * len(label) - 1.4
            for x, y in (middle - width / 2, -10), (-3.5 - width, middle - 3.5):
                strokes += [
                    f"M{x + 5.4 * i:.1f} {y:.1f}{_DIGITS[int(d)]}"
                    for i, d in enumerate(label)
                ]
    more = (
        f' stroke-linecap="round" stroke-linejoin="round" transform="scale({zoom:g})"'
    )
    return _stroke("".join(strokes), _LABEL, 0.8, more)


def _queens(diagram: Diagram) -> Iterator[str]:
    fixed = set(diagram.fixed)
    queens = sorted({*diagram.queens, *fixed})
    lines: dict[tuple[int, int], list[Square]] = {}
    for row, column in queens:
        for line in enumerate([row, column, row + column, row - column]):
            lines.setdefault(line, []).append((row, column))
    attacks = [pair for line in lines.values() for pair in pairwise(line)]
    wrong = {queen for pair in attacks for queen in pair} | set(diagram.blocked)
    if attacks:
        rays = (
            f"M{20 * a + 10} {20 * b + 10}L{20 * c + 10} {20 * d + 10}"
            for (b, a), (d, c) in attacks
        )
        yield _stroke("".join(rays), _ATTACK, max(1.6, diagram.n / 25))
    for row, column in queens:
        x, y = 20 * column, 20 * row
        if (row, column) in wrong:  # on a disc, so that it shows without colour too
            yield f'<circle cx="{x + 10}" cy="{y + 10}" r="9.6" fill="{_ATTACK}"/>'
        paint = _PAPER if (row, column) in wrong or (row, column) in fixed else _INK
        yield f'<use xlink:href="#nqueens-queen" x="{x}" y="{y}" fill="{paint}"/>'
