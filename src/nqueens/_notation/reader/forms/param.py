"""CSPLib's .param files: `letting n = 8`, and lists named blocks or init."""

import re
from collections.abc import Iterator
from itertools import chain

from nqueens._base.limits import MAX_PUZZLE
from nqueens._notation.reader.reading import Reading, Written, placed
from nqueens._notation.reader.source import Source
from nqueens._notation.text import check_length, check_size, excerpt, fault

# A comment, the header, and an index as in [[1,2]; int(1..1)].
_IGNORED = re.compile(r"\$.*|language\s+essence\S*(\s+\d[\w.]*)?|\bint\s*\([-\d., ]*\)")
_TOKEN = re.compile(r'[a-z_]\w*|-?[0-9]+|[^\s,;"]')  # commas carry no meaning
_NUMBER = "-?[0-9]{1,9}", "a number of up to nine digits"


def read_param(source: Source) -> Reading:
    """Read the rest of the input as one .param file."""
    if (first := source.take()).kind != "param":
        raise first.blame("param")
    line = first.line

    def scan(length: int = 0) -> Iterator[str]:
        nonlocal line
        for line, text in chain([first[:2]], source.lines):
            check_length(length := length + len(text) + 1, line)
            yield from (m[0] for m in _TOKEN.finditer(_IGNORED.sub("", text.lower())))

    def expect(pattern: str, wanted: str) -> str:
        if not re.fullmatch(pattern, token := next(tokens, "")):
            found = excerpt(token) if token else "the end of the input"
            raise fault(line, f"expected {wanted}, but found {found}")
        return token

    tokens, n, lists = scan(), -1, dict[str, list[Written]]()
    while expect("letting|", "'letting'"):
        if (name := expect("n|blocks|init", "n, blocks or init")) in lists:
            raise fault(line, f"{name} is given twice")
        expect("=|be", "'=' or 'be'")
        lists[name] = []
        if name == "n":
            check_size(n := int(expect(*_NUMBER)), line, MAX_PUZZLE)
            continue
        expect(r"\[", "'['")
        while expect(r"[][]", "'[' or ']'") == "[":
            square = int(expect(*_NUMBER)), int(expect(*_NUMBER))
            lists[name].append((line, square))
            expect("]", "']'")
    if n < 0:
        raise fault(first.line, "this .param has no 'letting n = ...'")
    blocked = sorted(set(placed("blocked square", lists.get("blocks", ()), n, 1)))
    queens = placed("queen", lists.get("init", ()), n, 0)
    return Reading.of(first.line, n, queens)._replace(blocked=blocked)
