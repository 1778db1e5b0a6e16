"""Reads the .param files of CSPLib, a public library of constraint problems.

Such a file has the statement `letting n = 8`. It may also have `letting blocks = ...`
for the blocked squares, and `letting init = ...` for the queens.
"""

import re
from collections.abc import Iterable, Iterator

from nqueens._base.limits import MAX_PUZZLE
from nqueens._base.squares import Square, on_board
from nqueens._notation.reader.reading import Reading
from nqueens._notation.text import Line, check_length, check_size, excerpt, fault

# A comment, the header, or the index at the end of a list.
_IGNORED = r"\$.*|language\s++essence\S*+(?:\s++\d[\w.]*+)?|\bint\s*+\([-\d., ]*+\)"
# A name, a number or one other character. Commas carry no meaning.
_TOKEN = r'[a-z_]\w*+|-?[0-9]++|[^\s,;"]'
_NUMBER = r"-?[0-9]{1,9}"
_END = ""  # This stands for the token after the last one.


def read_param(lines: Iterable[Line]) -> Reading:
    """Read the whole input as one .param file."""
    tokens, first_line = _Tokens(lines), 0
    n, lists = None, dict[str, dict[Square, int]]()
    while tokens.expect("letting", _END) != _END:
        first_line = first_line or tokens.line
        name = tokens.expect("n", "blocks", "init")
        if name in lists or (name == "n" and n is not None):
            raise fault(tokens.line, f"{name} is given twice; remove one of them")
        tokens.expect("=", "be")
        if name == "n":
            check_size(n := tokens.number(), tokens.line, MAX_PUZZLE)
        else:
            lists[name] = tokens.squares()
    if n is None:
        raise fault(first_line or 1, "the size is missing; add 'letting n = ...'")
    blocked = sorted(_placed("blocked square", lists.get("blocks", {}), n, base=1))
    queens = _placed("queen", lists.get("init", {}), n, base=0)
    return Reading.of(first_line, n, queens)._replace(blocked=blocked)


def _placed(kind: str, lines: dict[Square, int], n: int, base: int) -> Iterator[Square]:
    """Check that each square is on the board, and yield it counted from 0."""
    for square, line in lines.items():
        try:
            yield on_board(kind, square, n, base)
        except ValueError as error:
            advice = "count from 1 in blocks, and from 0 in init"
            raise fault(line, f"{error}; {advice}") from None


class _Tokens:
    """The names, numbers and brackets of a .param file, in lower case."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.line = 0  # The line of the token that was taken last.
        self._tokens = self._scan(lines)

    def _scan(self, lines: Iterable[Line]) -> Iterator[str]:
        length = 0
        for self.line, text in lines:
            check_length(length := length + len(text) + 1, self.line)
            matches = re.finditer(_TOKEN, re.sub(_IGNORED, "", text.lower()))
            yield from (match[0] for match in matches)

    def expect(self, *choices: str) -> str:
        """Take the next token, which must be one of the choices."""
        if (token := next(self._tokens, _END)) not in choices:
            raise self._unexpected(token, " or ".join(map(repr, filter(None, choices))))
        return token

    def number(self) -> int:
        """Take the next token, which must be a whole number."""
        if not re.fullmatch(_NUMBER, token := next(self._tokens, _END)):
            raise self._unexpected(token, "a number of up to nine digits")
        return int(token)

    def squares(self) -> dict[Square, int]:
        """Take a list of pairs, such as `[[1, 2], [3, 4]]`. Return each one's line."""
        lines: dict[Square, int] = {}
        self.expect("[")
        while self.expect("[", "]") == "[":
            lines.setdefault((self.number(), self.number()), self.line)
            self.expect("]")
        return lines

    def _unexpected(self, token: str, wanted: str) -> ValueError:
        found = "the end of the input" if token == _END else excerpt(token)
        advice = "correct the statement, or make it a comment with $"
        return fault(self.line, f"expected {wanted}, but found {found}; {advice}")
