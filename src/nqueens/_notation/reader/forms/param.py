"""Reads the .param files of CSPLib, a public library of constraint problems.

Such a file has the statement `letting n = 8`. It may also have `letting blocks = ...`
for the blocked squares, and `letting init = ...` for the queens.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

from nqueens._base.limits import MAX_PUZZLE
from nqueens._notation.reader.causes import blame
from nqueens._notation.reader.notes import Notes
from nqueens._notation.reader.patterns import pattern
from nqueens._notation.reader.reading import Reading, WrittenSquare, placed
from nqueens._notation.reader.source import Source
from nqueens._notation.text import Line, check_length, check_size, excerpt, fault

# A comment, the header, or the index at the end of a list.
_IGNORED = pattern(
    r"\$.*+|language\s++essence\S*+(?:\s++\d[\w.]*+)?|\bint\s*+\([-\d., ]*+\)",
    example="int(1..2)",
)
# A header that names some language other than ESSENCE.
_OTHER_HEADER = pattern(r"(?i)\Alanguage\b(?!\s++essence)", example="language Other")
# A name, a number or one other character. Commas carry no meaning.
_TOKEN = pattern(r'[a-z_]\w*+|-?[0-9]++|[^\s,;"]', example="blocks")
# A number that is short enough to be converted quickly.
_NUMBER = pattern(r"\A-?[0-9]{1,9}\Z", example="12")
_END = ""  # This stands for the token after the last one.


def read_param(source: Source) -> Reading:
    """Read the rest of the input as one .param file."""
    if (first := source.take()).kind != "param":
        if first.kind == "fault":
            raise blame(first, "param")
        cause = f"{excerpt(first.text)} is not in the param form"
        raise fault(first.line, f"{cause}; start with 'letting', or leave out --from")
    tokens = _Tokens(chain([(first.line, first.text)], source.lines), source.notes)
    n, lists = None, dict[str, list[WrittenSquare]]()
    while tokens.expect("letting", _END) != _END:
        name = tokens.expect("n", "blocks", "init")
        if name in lists or (name == "n" and n is not None):
            raise fault(tokens.line, f"{name} is given twice; remove one of them")
        tokens.expect("=", "be")
        if name == "n":
            check_size(n := tokens.number(), tokens.line, MAX_PUZZLE)
        else:
            lists[name] = tokens.squares()
    if n is None:
        raise fault(first.line, "the size is missing; add a line 'letting n = ...'")
    blocked = set(placed("blocked square", lists.get("blocks", ()), n, 1, _advice))
    queens = placed("queen", lists.get("init", ()), n, 0, _advice)
    return Reading.of(first.line, n, queens)._replace(blocked=sorted(blocked))


def _advice(_square: object) -> str:
    """Say what to do about any square that is off the board."""
    return "count from 1 in blocks, and from 0 in init"


class _Tokens:
    """The names, numbers and brackets of a .param file, in lower case."""

    def __init__(self, lines: Iterable[Line], notes: Notes) -> None:
        self._notes = notes
        self.line = 0  # The line of the token that was taken last.
        self._tokens = self._scan(lines)

    def _scan(self, lines: Iterable[Line]) -> Iterator[str]:
        length = 0
        for self.line, text in lines:
            length += len(text) + 1
            check_length(length, self.line)
            if _OTHER_HEADER.match(text):
                self._notes.skip(self.line, text)
                continue
            for match in _TOKEN.finditer(_IGNORED.sub("", text.lower())):
                yield match[0]

    def expect(self, *choices: str) -> str:
        """Take the next token, which must be one of the choices."""
        if (token := next(self._tokens, _END)) not in choices:
            wanted = " or ".join(repr(choice) for choice in choices if choice != _END)
            raise self._unexpected(token, wanted)
        return token

    def number(self) -> int:
        """Take the next token, which must be a whole number."""
        if not _NUMBER.match(token := next(self._tokens, _END)):
            raise self._unexpected(token, "a number of up to nine digits")
        return int(token)

    def squares(self) -> list[WrittenSquare]:
        """Take a list of pairs, such as `[[1, 2], [3, 4]]`."""
        squares: list[WrittenSquare] = []
        self.expect("[")
        while self.expect("[", "]") == "[":
            square = self.number(), self.number()
            squares.append((self.line, square))
            self.expect("]")
        return squares

    def _unexpected(self, token: str, wanted: str) -> ValueError:
        if token == _END:
            found = "the end of the input; complete the statement"
        else:
            found = f"{excerpt(token)}; correct it, or make it a comment with $"
        return fault(self.line, f"expected {wanted}, but found {found}")
