"""From lines to scraps. A line ends a scrap, unless it is inside brackets."""

import re
from collections.abc import Callable, Iterator

from nqueens._notation.reader import words
from nqueens._notation.reader.cells import Scrap, split
from nqueens._notation.text import Line, check_length

MAX_NESTING = 32
_BRACKET = re.compile(r"[][(){}]")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_NEEDS_A_LOOK = re.compile(r"[][(){}:=$lL]")  # brackets, a label or a .param
_PLAIN_LIST = re.compile(r"\[[0-9, ]*\]")


def scraps(
    lines: Iterator[Line], legend: str, skip: Callable[[int], None]
) -> Iterator[Scrap]:
    """Yield the scraps, and tell `skip` of each line whose label is left out."""
    for number, text in lines:
        if not _NEEDS_A_LOOK.search(text):
            yield from split(text, number, legend)
        elif _PLAIN_LIST.fullmatch(text):  # the usual brackets, quickly
            yield from split(text[1:-1], number, legend, number << 32)
        elif words.opens_a_param(text):
            yield Scrap(number, text)
        else:
            if label := words.find_label(text, legend):
                text = text[len(label) :]
                if not words.is_assignment(label):
                    skip(number)
            if _BRACKET.search(text) and not words.are_words(Scrap(number, text)):
                yield from _nested(Line(number, text), lines, legend)
            else:
                yield from split(text, number, legend)


def _nested(line: Line, lines: Iterator[Line], legend: str) -> Iterator[Scrap]:
    """Read a line, and as many more as it takes to close its brackets."""
    opened: list[tuple[str, int, int]] = []  # each one's closer, line and serial number
    kept: list[str] = []  # the text since the last bracket
    innermost = False  # whether the last bracket was an opening one
    number, text = line
    kept_from, length, serial = number, 0, number << 32
    while True:
        position = 0
        for bracket in _BRACKET.finditer(text):
            inside = "".join([*kept, text[position : bracket.start()]])
            closing = bracket[0] not in _CLOSERS
            if closing:
                _check_closer(bracket[0], number, opened)
            if closing and innermost:
                outer = opened[-2][2] if len(opened) > 1 else 0
                yield from split(inside, kept_from, legend, opened[-1][2], outer)
            elif inside.strip(" \t\n,;\"'"):
                outer = opened[-1][2] if opened else 0
                yield from split(inside.strip(" \t,;"), kept_from, legend, 0, outer)
            if closing:
                opened.pop()
            elif len(opened) == MAX_NESTING:
                raise ValueError(
                    f"line {number}: brackets may nest up to {MAX_NESTING} deep"
                )
            else:
                serial += 1
                opened.append((_CLOSERS[bracket[0]], number, serial))
            kept, kept_from, length = [], number, 0
            innermost, position = not closing, bracket.end()
        if not opened:
            if (rest := text[position:]).strip(" \t,;\"'"):
                yield from split(rest.strip(" \t,;"), number, legend)
            return
        kept.append(text[position:])
        if (following := next(lines, None)) is None:
            raise ValueError(f"line {opened[-1][1]}: a bracket is never closed")
        kept.append("\n" * (following.number - number) or " ")
        length += len(kept[-2]) + len(kept[-1])
        check_length(length, kept_from)
        number, text = following


def _check_closer(closer: str, line: int, opened: list[tuple[str, int, int]]) -> None:
    if not opened:
        raise ValueError(f"line {line}: {closer!r} closes nothing")
    if closer != opened[-1][0]:
        raise ValueError(
            f"line {line}: {closer!r} does not match the bracket from line "
            f"{opened[-1][1]}, which needs {opened[-1][0]!r}"
        )
