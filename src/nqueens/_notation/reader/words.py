"""Checks the words around the numbers, since they can change what those mean.

`rows = [...]` above `cols = [...]` is not two boards, `# (2, 3)` is no queen, and below
`col,row` each square's column comes first.
"""

import re
from functools import lru_cache

from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.items import LIST
from nqueens._notation.text import Line, excerpt, fault, shape_of

# These start a comment, except as in `Case #1`, `https://`, `50%` and `Done!`.
_COMMENT = r"^\W*?#(?![0-9])|#(?! ?[0-9])|(?<!:)//|/\*|(?<!\w)[%!]|^ *+(?:--|;++) *+$"
# Labels may differ in their numbers, their spacing, their quotes and their emphasis.
_IMMATERIAL = r"""-?[0-9]++(?:e[-+]?[0-9]++|st|nd|rd|th|\))?|^ *+>++|[\s.,;*_`"']"""
_STATED_SIZE = r"""(?i)(?:\bn ?=|["'](?:n|size)["'] ?:) ?"?([0-9]{1,9})(?!\.?[0-9])"""
# These are the only words that cannot change what a puzzle's numbers mean.
_HARMLESS = rf"""{_STATED_SIZE}|\bqueens["']? ?[=:]|^ *+[0-9]++[.)]"""
# Words that may give the order of a square's two numbers. Only a header is obeyed,
# because a sentence may name a column before a row for any reason.
_ORDER = r"""(?x) (?P<row_first> \b(?: row.{0,40}col | r\W++c\b | rank\W++file ))
    | (?P<column_first> (?:^\W*+|\() (?:col(?:umn)?s?|c) \W++ (?:rows?|r) (?:\)|\W*+$))
    | (?P<unclear> \b(?: col.{0,40}row | c\W++r\b | file\W++rank | [xy]\W++[xy]\b )
      | ^\W*+ [^\W\d]++ [ "]*+ [,;|\t] \W*+ [^\W\d]++ \W*+$ )"""
# A listing repeats its words, apart from their digits.
_search, _sub = lru_cache(maxsize=16)(re.search), lru_cache(maxsize=16)(re.sub)


def gist(text: str) -> str:
    """Return the part of some words that must be the same on every line."""
    return _sub(_IMMATERIAL, "", shape_of(text))


class Words:
    """The words of one input: its lines of text, and the labels of its rows."""

    def __init__(self, hints: Hints) -> None:
        self._hints = hints
        self.size: tuple[int, int] | None = None  # A line, and the `n = 8` on it.
        self.label: str | None = None  # The last row's label, if there has been a row.
        self.has_columns_first = self._is_order_unclear = False
        self._first_label: Line = 0, ""
        self._gist, self._may_have_a_prompt = "", True
        self._first_harmful: Line | None = None
        self._order: Line | None = None  # The latest words that match _ORDER.

    def add_label(self, line: int, label: str) -> None:
        """Take the words around a row, even if there are none."""
        if mark := _search(_COMMENT, shape_of(label).partition(LIST)[0]):
            cause = f"the numbers follow {mark[0].strip()!r}, so they may be a comment"
            raise fault(line, f"{cause}; remove the line, or the mark")
        self.add_text(line, label)
        words = gist(label)
        if self.label is None:
            self._first_label = line, label
        elif words != self._gist and not self._had_a_prompt_before(words):
            above, first = self._first_label
            cause = f"{excerpt(label)} differs from {excerpt(first)} on line {above}"
            raise fault(line, f"{cause}; keep only boards, all with the same words")
        self.label, self._gist = label, words
        self._may_have_a_prompt = line == self._first_label[0]

    def _had_a_prompt_before(self, words: str) -> bool:
        """Say whether the first line had the same words, but after a prompt."""
        prompt = self._gist.removesuffix(words)
        is_extra = prompt + words == self._gist and gist(LIST) not in prompt
        is_a_prompt = prompt[-1:] in ":?>=" or (prompt.isalpha() and not words)
        return self._may_have_a_prompt and is_extra and is_a_prompt

    def add_text(self, line: int, text: str) -> None:
        """Take any words, and note what they say about the numbers."""
        shape = shape_of(text)
        if _search(_STATED_SIZE, shape) and (size := re.search(_STATED_SIZE, text)):
            self.size = line, int(size[1])
        if order := _search(_ORDER, shape.lower().replace("_", " ")):
            is_reversed = order.lastgroup == "column_first"
            # Below some numbers, a new order may have been meant for those.
            is_late = self.label is not None and is_reversed != self.has_columns_first
            self._is_order_unclear = is_late or order.lastgroup == "unclear"
            self._order, self.has_columns_first = (line, text), is_reversed
        is_wanted = self._hints.puzzle and not self._first_harmful
        if is_wanted and any(map(str.isalnum, re.sub(_HARMLESS, "", text))):
            self._first_harmful = line, text

    def check(self, form: str, is_a_misfit: bool) -> None:
        """Refuse a board of numbers if the words leave it unclear what they are."""
        hints = self._hints
        if self._first_harmful and not hints.form and form not in ("grid", "fen"):
            line, text = self._first_harmful
            cause = f"{excerpt(text.strip())} may mean that the numbers are not queens"
            raise fault(line, f"{cause}; say --from {form} if they are, or draw a grid")
        # Exchanging rows and columns keeps a solution valid, but changes a puzzle.
        matters = self._is_order_unclear and form == "squares" and hints.has_a_puzzle
        # Below `id,row,col`, a row of three numbers is not a board that is too short.
        has_more_cells = is_a_misfit and form == "columns" and not self.label
        if self._order and (matters or has_more_cells):
            line, text = self._order
            cause = f"{excerpt(text.strip())} leaves it unclear which number is the row"
            raise fault(line, f"{cause}; write row,col or col,row above the squares")
