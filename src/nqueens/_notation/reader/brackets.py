"""Makes phrases of the text inside brackets, which may nest and may span lines."""

import re
from typing import NamedTuple

from nqueens._notation.reader import around
from nqueens._notation.reader.cells import split
from nqueens._notation.reader.patterns import pattern
from nqueens._notation.reader.phrase import PADDING, SMALLEST_USUAL_BOARD, Phrase
from nqueens._notation.text import check_length, excerpt, fault

MAX_NESTING = 32
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_MARKS_BESIDE_LISTS = " \t\n,;\"'*_`$.!?|"  # These mean nothing next to a bracket.
_DEEPEST_REMARK = 3  # A remark in brackets may itself hold brackets this deep.
_CONTEXT = 9  # This many characters beside a pair of brackets are examined.

# Any bracket.
BRACKET = pattern(r"([][(){}])", example="[")
# A pair of brackets with no others inside it.
_INNERMOST_PAIR = pattern(r"[\[({]([^][(){}]*+)[\])}]", example="(8 queens)")
# A last opening bracket with no words after it, which starts a list that continues on
# the next line. The letters Q and X may be squares.
_OPEN_LIST = pattern(r"[\[({][^][(){}a-pr-wyzA-PR-WYZ]*+\Z", example="q = [2, 4,")
# A board's size before the list of its squares or columns.
_SIZE_BEFORE_LIST = pattern(r"""\A[\s,;"']*+[1-9]\d{0,8}[\s,;"']*+\Z""", example="8, ")
# The end of the text before a list that is part of a larger one.
_LIST_BEFORE = pattern(r"(?:[\[({]|[])}],)\s*+\Z", example="(1, 2), ")
# The start of the text after a list that is part of a larger one.
_LIST_AFTER = pattern(r"\A,\s*+[\[({]", example=", (2, 4)")


def hide_remarks(text: str, legend: str) -> str:
    """Put spaces in place of the brackets that hold a remark, and not a list.

    For example, `Board (4x4): [2, 4, 1, 3]` becomes `Board  4x4 : [2, 4, 1, 3]`. The
    length stays the same, so a position in one text is the same in the other.
    """
    has_letters = around.LETTER.search(text) is not None
    if not has_letters and ":" not in text and "x" not in text:
        return text

    def hide(pair: re.Match[str]) -> str:
        if around.CAPTION.match(pair[1]) or (
            has_letters and not _is_list(pair, legend)
        ):
            return f" {pair[1]} "
        return pair[0]

    for _ in range(_DEEPEST_REMARK):
        text, previous = _INNERMOST_PAIR.sub(hide, text), text
        if text == previous:
            break
    return text


def has_list(text: str) -> bool:
    """Say whether a list stands or starts in text whose remarks have been hidden."""
    return bool(_INNERMOST_PAIR.search(text) or _OPEN_LIST.search(text))


def _is_list(pair: re.Match[str], legend: str) -> bool:
    """Say whether some brackets on a line with words could hold a part of a board."""
    before = pair.string[max(pair.start() - _CONTEXT, 0) : pair.start()]
    after = pair.string[pair.end() : pair.end() + _CONTEXT]
    is_nested = _LIST_BEFORE.search(before) or _LIST_AFTER.match(after)
    if is_nested and not around.are_words(pair[1]):
        return True
    try:
        first, *others = split(pair[1], 0, legend)
    except ValueError:
        return len(around.tokens_of(pair[1])) > 1  # A number in it is too large.
    if before.rstrip().endswith((":", "=")) and around.is_data(first, legend, least=0):
        return True  # After a label, even `[1]` and `[]` are boards.
    if first.kind == "fen":
        # A date or a fraction has slashes too, but it has few parts and no queen.
        rows = first.text.count("/") + 1
        return rows >= SMALLEST_USUAL_BOARD or "q" in first.text.lower()
    least = 2 if first.numbers else SMALLEST_USUAL_BOARD
    if pair[1].startswith(("'", '"')):
        least = 1  # A program prints a list of strings, such as ["Q"], in this way.
    if others or around.is_data(first, legend, least):
        return True
    # What is left is a list only if it looks like one with a mistake in it.
    is_long = len(around.tokens_of(pair[1])) >= SMALLEST_USUAL_BOARD
    return is_long and not around.are_words(pair[1])


class _Opening(NamedTuple):
    """A bracket that has not yet been closed."""

    closer: str  # The bracket that must close it.
    line: int
    serial_number: int  # This becomes the `group` of the phrases inside it.


class Brackets:
    """Keeps track of the open brackets from one line to the next."""

    def __init__(self, legend: str) -> None:
        self._legend = legend
        self.opened: list[_Opening] = []
        # The text since the last bracket if that one opened, and otherwise None.
        self._inside: list[str] | None = None
        self._length = 0  # The number of characters in `_inside`.
        self._serial_number = 0

    def reset(self) -> None:
        """Forget the open brackets, because their line has turned out to be words."""
        self.opened.clear()
        self._inside = None

    def scan(self, text: str, line: int) -> tuple[list[Phrase], list[slice]]:
        """Return the phrases that end on a line, and where it has words beside them."""
        found: list[Phrase] = []
        words: list[slice] = []
        start = 0
        pieces = BRACKET.split(text)
        for piece, bracket in zip(pieces[::2], pieces[1::2], strict=False):
            is_innermost = self._inside is not None
            before = "".join([*self._inside, piece]) if self._inside else piece
            self._inside = None
            if bracket not in _CLOSERS:
                self._check_closer(bracket, line)
            if is_innermost and bracket not in _CLOSERS:
                found += self._close(before)
            else:
                if not before.strip(PADDING):
                    pass
                elif bracket in _CLOSERS and _SIZE_BEFORE_LIST.match(before):
                    found += split(before.strip(PADDING), line, "")
                elif self._are_words(before, line, follow_words=bool(words)):
                    words.append(slice(start, start + len(piece)))
                if bracket in _CLOSERS:
                    self._open(bracket, line)
                else:
                    self.opened.pop()
            start += len(piece) + 1

        rest = pieces[-1]
        if self._inside is not None:
            self._inside.append(rest + "\n")
            self._length += len(rest) + 1
            check_length(self._length, self.opened[-1].line)
        elif self._are_words(rest, line, follow_words=bool(words)):
            words.append(slice(start, len(text)))
        return found, words

    def check_all_closed(self) -> None:
        """Raise an error at the end of the input if a bracket is still open."""
        if self.opened:
            closer, line, _ = self.opened[-1]
            raise fault(line, f"a bracket is never closed; add the missing {closer!r}")

    def _open(self, bracket: str, line: int) -> None:
        if len(self.opened) == MAX_NESTING:
            cause = f"brackets may nest up to {MAX_NESTING} deep"
            raise fault(line, f"{cause}; close or remove some of them")
        self._serial_number += 1
        self.opened.append(_Opening(_CLOSERS[bracket], line, self._serial_number))
        self._inside, self._length = [], 0

    def _check_closer(self, bracket: str, line: int) -> None:
        if not self.opened:
            raise fault(
                line, f"{bracket!r} closes nothing; remove it, or open the list"
            )
        closer, opened_on, _ = self.opened[-1]
        if bracket != closer:
            cause = f"{bracket!r} does not match the bracket from line {opened_on}"
            raise fault(line, f"{cause}; close that one with {closer!r}")

    def _close(self, text: str) -> list[Phrase]:
        """Close the innermost brackets, and return the phrases of their text."""
        _, line, group = self.opened.pop()
        phrases = split(text, line, self._legend)
        if len(phrases) == 1:
            group = self.opened[-1].serial_number if self.opened else 0
        return [
            Phrase(p.line, p.text, p.numbers, p.symbols, p.kind, True, group)
            for p in phrases
        ]

    def _are_words(self, text: str, line: int, follow_words: bool) -> bool:
        """Say whether text beside a list is words, as opposed to mere punctuation.

        Raise an error if it could be numbers that were meant to be in the list.
        """
        if not text.strip(PADDING if self.opened else _MARKS_BESIDE_LISTS):
            return False
        is_label = text.rstrip(_MARKS_BESIDE_LISTS).endswith((":", "="))
        if self.opened:
            advice = "remove it, because brackets may hold only a board or other lists"
            if is_label:
                advice = "keys are not read, so give the list of queens alone"
        elif follow_words or is_label or around.LETTER.search(text):
            return True
        elif any(map(str.isdigit, text)) and not around.are_words(text):
            advice = "move it inside the brackets, or remove it"
        else:
            return True
        cause = f"{excerpt(text.strip().strip(',; '))} is beside a list, not in it"
        raise fault(line, f"{cause}; {advice}")
