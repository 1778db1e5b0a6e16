"""Draws boards as SVG pictures.

The queens and the digits are drawn as paths, so a picture needs no font. A row of
squares is one dashed line, so the text grows with n and the marked squares, not with n
squared. The square (0, 0) is light, as is every square whose row + column is even.

Lengths are in SVG units. A square is 20 units wide, and its centre is 10 from each
edge.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from nqueens._base.squares import Square

# A queen is a crown that fills one square: five points, a ball on each, and a base.
_CROWN = "M5 14 3 6.5 6.6 11 6.4 4.8 8.9 10.4 10 4l1.1 6.4 2.5-5.6-.2 6.2L17 6.5 15 14z"
_BALLS = ((3, 6.2), (6.4, 4.5), (10, 3.7), (13.6, 4.5), (17, 6.2))
# The paths of the digits 0 to 9, each in a box that is 4 units wide and 7 high.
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
_PAPER, _LIGHT, _DARK, INK = "#faf7f0", "#eee3cd", "#b79c7a", "#1e1e24"
_FIXED, ATTACK, _BLOCKED, _LABEL = "#1d5fa0", "#c4161c", "#4a4a52", "#5c554a"
SQUARE = 20  # The width of a square. The shapes above are drawn for this size.
CENTRE = SQUARE // 2
_DIGIT_GAP = 1.4  # The space between two digits of a label.
_DIGIT_PITCH = 5.4  # The width of a digit, plus that space.
_LARGEST_UNZOOMED = 24  # On larger boards the labels are enlarged, to stay legible.
# A picture is at most _USUAL_PIXELS wide, or _MOST_PIXELS past n = _LARGEST_USUAL.
_USUAL_PIXELS, _MOST_PIXELS, _LARGEST_USUAL = 720, 2000, 100


class Diagram(NamedTuple):
    """What to draw of one board."""

    n: int
    queens: Sequence[Square]
    fixed: Sequence[Square] = ()  # These get a queen even if they are not in `queens`.
    blocked: Sequence[Square] = ()


class Svg(str):
    """SVG text, which a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def draw(
    diagrams: Sequence[Diagram],
    base: int,
    contents: Callable[[Diagram], Iterable[str]] | None = None,
) -> Svg:
    """Draw one board, or several as a gallery. Coordinates count from `base`.

    `contents` gives the shapes that stand on a board, if they are not just its queens.
    """
    n = max((diagram.n for diagram in diagrams), default=0)
    zoom = max(1, n / _LARGEST_UNZOOMED)  # This scales the labels and the margins.
    # The margin, at the top and left, holds the labels. The edge is on the other sides.
    margin, edge = round(zoom * (8 + 5 * len(str(n)))), round(6 * zoom)
    pitch = margin + SQUARE * n + edge  # The distance from one board to the next.
    # A gallery is about square, but has at least four boards to a row if it can.
    across = min(len(diagrams), max(4, isqrt(len(diagrams)))) or 1
    down = (len(diagrams) + across - 1) // across or 1
    width, height = across * pitch, down * pitch
    pixels = _USUAL_PIXELS if n <= _LARGEST_USUAL else _MOST_PIXELS
    scale = min(2, pixels / width)  # Pixels for each unit.
    title = f"{n}-queens board" if len(diagrams) == 1 else f"{len(diagrams)} boards"
    corner = f'x="{-margin}" y="{-margin}" width="{width}" height="{height}"'
    elements = [
        '<svg xmlns="http://www.w3.org/2000/svg"'
        ' xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' width="{scale * width:.0f}" height="{scale * height:.0f}"'
        f' viewBox="{-margin} {-margin} {width} {height}">',
        f"<title>{title}</title>",
        # This is the only id. It is the same shape in every picture, so several
        # pictures can be on one web page without a clash.
        f'<defs><g id="nqueens-queen"><path d="{_CROWN}"/>',
        '<rect x="4.5" y="14.8" width="11" height="2.2" rx=".7"/>',
        *(f'<circle cx="{x}" cy="{y}" r="1.1"/>' for x, y in _BALLS),
        "</g></defs>",
        # A background keeps the labels legible on a dark page.
        f'<rect {corner} rx="{edge // 2}" fill="{_PAPER}"/>',
    ]
    for index, diagram in enumerate(diagrams):
        shapes = [
            *_board(diagram),
            _coordinates(diagram.n, base, zoom),
            *(contents or queens)(diagram),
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


def stroke(path: str, paint: str, width: float, more: str = "") -> str:
    """Return an unfilled path. `more` is any further attributes, after a space."""
    pen = f'stroke="{paint}" stroke-width="{width:g}"{more}'
    return f'<path d="{path}" fill="none" {pen}/>'


def outline(squares: Iterable[Square]) -> str:
    """Return a path that goes round each of the squares."""
    sides = f"h{SQUARE}v{SQUARE}h-{SQUARE}z"
    return "".join(f"M{SQUARE * c} {SQUARE * r}{sides}" for r, c in squares)


def _board(diagram: Diagram) -> Iterator[str]:
    """Yield the shapes of the squares, with the fixed and blocked ones marked."""
    length = SQUARE * diagram.n
    yield f'<rect width="{length}" height="{length}" fill="{_LIGHT}"/>'
    # A row's dark squares are the dashes of one thick line.
    starts = (
        (0 if row % 2 else SQUARE, SQUARE * row + CENTRE) for row in range(diagram.n)
    )
    rows = "".join(f"M{x} {y}H{length}" for x, y in starts)
    yield stroke(rows, _DARK, SQUARE, f' stroke-dasharray="{SQUARE}"')
    for squares, paint in (diagram.fixed, _FIXED), (diagram.blocked, _BLOCKED):
        if squares:
            yield f'<path d="{outline(squares)}" fill="{paint}"/>'
    if diagram.blocked:
        # A cross is 8 units wide, and starts 6 units in from its square's corner.
        crosses = (
            f"M{SQUARE * c + 6} {SQUARE * r + 6}l8 8m0-8l-8 8"
            for r, c in diagram.blocked
        )
        yield stroke("".join(crosses), _PAPER, 1.5, ' stroke-linecap="round"')
    yield stroke(f"M0 0H{length}V{length}H0z", _LABEL, max(0.8, diagram.n / 50))


def _coordinates(n: int, base: int, zoom: float) -> str:
    """Label every row and column, or on a large board only the round numbers."""
    # Label every 1, 5, 10, 50, ... lines, whichever is the first to leave enough room.
    steps = (size * 10**power for power in range(4) for size in (1, 5))
    room_needed = zoom * (5 * len(str(n)) + 4)
    step = next(step for step in steps if SQUARE * step >= room_needed)
    strokes = []
    for line in range(n):
        if (line + base) % step == 0:
            label, middle = str(line + base), (SQUARE * line + CENTRE) / zoom
            width = _DIGIT_PITCH * len(label) - _DIGIT_GAP
            above_column = middle - width / 2, -10
            left_of_row = -3.5 - width, middle - 3.5
            for x, y in above_column, left_of_row:
                strokes += [
                    f"M{x + _DIGIT_PITCH * i:.1f} {y:.1f}{_DIGITS[int(d)]}"
                    for i, d in enumerate(label)
                ]
    more = (
        f' stroke-linecap="round" stroke-linejoin="round" transform="scale({zoom:g})"'
    )
    return stroke("".join(strokes), _LABEL, 0.8, more)


def queens(diagram: Diagram) -> Iterator[str]:
    """Yield the shapes of the queens, with a red line for each attack between them."""
    fixed = set(diagram.fixed)
    placed = sorted({*diagram.queens, *fixed})
    # The queens on each row, column and diagonal, by its direction and its number.
    lines: dict[tuple[int, int], list[Square]] = {}
    for row, column in placed:
        for line in enumerate([row, column, row + column, row - column]):
            lines.setdefault(line, []).append((row, column))
    attacks = [pair for line in lines.values() for pair in pairwise(line)]
    wrong = {square for pair in attacks for square in pair} | set(diagram.blocked)
    if attacks:
        rays = (
            f"M{SQUARE * c1 + CENTRE} {SQUARE * r1 + CENTRE}"
            f"L{SQUARE * c2 + CENTRE} {SQUARE * r2 + CENTRE}"
            for (r1, c1), (r2, c2) in attacks
        )
        yield stroke("".join(rays), ATTACK, max(1.6, diagram.n / 25))
    for row, column in placed:
        if (row, column) in wrong:  # A disc marks her even for a colour-blind reader.
            centre = f'cx="{SQUARE * column + CENTRE}" cy="{SQUARE * row + CENTRE}"'
            yield f'<circle {centre} r="9.6" fill="{ATTACK}"/>'
        paint = _PAPER if (row, column) in wrong or (row, column) in fixed else INK
        yield queen(row, column, paint)


def queen(row: int, column: int, paint: str) -> str:
    """Return the shape of one queen."""
    place = f'x="{SQUARE * column}" y="{SQUARE * row}"'
    return f'<use xlink:href="#nqueens-queen" {place} fill="{paint}"/>'
