"""CSPLib's .param files: `letting n = 8`, and lists named blocks or init."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NoReturn

from nqueens._base.limits import MAX_PUZZLE
from nqueens._base.squares import Square, on_board
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import Source
from nqueens._notation.reader.words import opens_a_param
from nqueens._notation.text import Line, check_length, excerpt

_HEADER = re.compile(r"""language\s+essence\S*(?:\s+[0-9][\w.]*)?""", re.IGNORECASE)
# As in [[1,2]; int(1..1)].
_INDEX = re.compile(r"\bint\s*\([-0-9., ]*\)", re.IGNORECASE)
_TOKEN = re.compile(r'[A-Za-z_]\w*|-?[0-9]+|[^\s,;"]')
_LISTS = {"blocks": ("blocked square", 1), "init": ("queen", 0)}  # with their bases


class _Tokens:
    """The words, numbers and brackets. Commas carry no meaning, so are dropped."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.line = 0
        self._tokens = self._scan(lines)

    def _scan(self, lines: Iterable[Line]) -> Iterator[str]:
        length = 0
        for self.line, text in lines:
            length += len(text) + 1
            check_length(length, self.line)
            text = _HEADER.sub("", _INDEX.sub("", text.partition("$")[0]))
            for match in _TOKEN.finditer(text):
                yield match[0].lower()

    def take(self) -> str:
        """Return the next token, or "" at the end."""
        return next(self._tokens, "")

    def fail(self, wanted: str, found: str) -> NoReturn:
        shown = excerpt(found) if found else "the end of the input"
        raise ValueError(f"line {self.line}: expected {wanted}, but found {shown}")

    def expect(self, *choices: str) -> str:
        if (token := self.take()) not in choices:
            self.fail(" or ".join(repr(choice) for choice in choices if choice), token)
        return token

    def number(self) -> int:
        if not re.fullmatch(r"-?[0-9]{1,9}", token := self.take()):
            self.fail("a number of up to nine digits", token)
        return int(token)

    def pairs(self) -> dict[Square, int]:
        """Read [[r, c], ...], with the line that each pair is first on."""
        pairs: dict[Square, int] = {}
        self.expect("[")
        while self.expect("[", "]") == "[":
            pairs.setdefault((self.number(), self.number()), self.line)
            self.expect("]")
        return pairs


def read_param(source: Source) -> Reading | None:
    """Read the rest of the input as one .param file."""
    scrap = source.peek()
    if source.boards or not scrap or not opens_a_param(scrap.text):
        return None
    source.take()
    tokens = _Tokens(chain([Line(scrap.line, scrap.text)], source.lines))
    n = first_line = 0
    named: dict[str, dict[Square, int]] = {}
    while tokens.expect("letting", ""):
        first_line = first_line or tokens.line
        name = tokens.expect("n", *_LISTS)
        if name in named:
            raise ValueError(f"line {tokens.line}: {name} is given twice")
        tokens.expect("=", "be")
        named[name] = tokens.pairs() if name != "n" else {}
        if name == "n" and not 0 <= (n := tokens.number()) <= MAX_PUZZLE:
            raise ValueError(
                f"line {tokens.line}: n must be from 0 to {MAX_PUZZLE:,} for a puzzle"
            )
    if "n" not in named:
        raise ValueError(f"line {scrap.line}: this .param has no 'letting n = ...'")

    blocked, queens = (
        _checked(named.get(name, {}), n, *_LISTS[name]) for name in _LISTS
    )
    return Reading.of(first_line, n, queens)._replace(blocked=blocked)


def _checked(pairs: dict[Square, int], n: int, kind: str, base: int) -> list[Square]:
    squares = []
    for pair, line in pairs.items():
        try:
            squares.append(on_board(kind, pair, n, base))
        except ValueError as error:
            raise ValueError(f"line {line}: {error}") from None
    return sorted(squares)
