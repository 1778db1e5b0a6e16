"""Turns lines into phrases, and takes off the marks and labels around them."""

from collections.abc import Iterator
from itertools import chain

from nqueens._notation.reader import around
from nqueens._notation.reader.brackets import (
    BRACKET,
    Brackets,
    has_list,
    hide_remarks,
)
from nqueens._notation.reader.cells import TOO_LARGE, split, whole_number
from nqueens._notation.reader.hints import Hints
from nqueens._notation.reader.notes import Notes, quote
from nqueens._notation.reader.patterns import pattern
from nqueens._notation.reader.phrase import BLANK, PUNCTUATION, Phrase
from nqueens._notation.text import Line, fault

_MOST_OPENING_COMMENTS = 10_000  # Any more lines than this are not held in memory.
_LINE_MARKS = around.QUOTATION_MARKS, around.BULLET, around.LIST_NUMBER
_ALL_MARKS = *_LINE_MARKS, around.LABEL, around.CODE_MARKS, around.EMPHASIS

# Programs print their boards without marks or labels. The next five patterns let
# such lines go straight to their phrases, without the slower search for marks.

# A row of a grid.
_PLAIN_ROW = pattern(r"\A(?:[.Q]++|(?:[-*] ){3,99}+)\Z", example="..Q.")
# From 4 to 1,000 numbers that have no leading zeros, with spaces between them.
_SPACED_COLUMNS = pattern(
    r"\A(?:(?:[1-9][0-9]{0,3}+|0)(?: |\Z)){4,1000}\Z", example="2 4 1 3"
)
# The same with commas between them, and perhaps in brackets.
_LISTED_COLUMNS = pattern(
    r"\A(\[)?((?:[1-9][0-9]{0,3}+|0)(?:, ?(?:[1-9][0-9]{0,3}+|0)){3,999})(?(1)\])\Z",
    example="[2, 4, 1, 3]",
)
# One number that cannot be a row of a 0/1 matrix.
_LONE_NUMBER = pattern(r"\A(?=[01]*+[2-9])[0-9]{1,9}+\Z", example="8")
# Any other numbers, or a FEN.
_PLAIN_DATA = pattern(
    # Without the look-behind, early Python 3.11 could let a list end in a comma.
    r"\A(?:[\d ]++|\d[\d,]*+|[\dQ/]++|\[(\d++(?:, ?\d++)*+)(?<=\d)\])\Z",
    example="1Q2/3Q/Q3/2Q1",
)
# A symbol that stands apart at either end of a line, where it may be a bullet or may
# hold the place of a missing number.
_PLACEHOLDER = pattern(
    r"\A\s*+([-*_])\s++\d++\s|\d[\s,]*+(\.\.\.|(?<=\s)[*_.])\s*+\Z", example="2 4 1 _"
)


class Scanner:
    """Makes the phrases of each line in turn."""

    def __init__(self, hints: Hints, notes: Notes) -> None:
        self._hints, self._notes = hints, notes
        self._brackets = Brackets(hints.legend)
        self.open_brackets = self._brackets.opened  # This is always the same list.
        self.last_prompt_line = 0  # The last line that was skipped as a `$` prompt.
        self._words = ""  # The words beside the outermost list that is being read.

    def scan(self, lines: Iterator[Line]) -> Iterator[list[Phrase]]:
        """Yield a list of phrases for each line.

        An error is yielded as a phrase too, and is raised when a parser reaches it.
        The boards before it therefore still get their verdicts.
        """
        line, legend = 0, self._hints.legend
        try:
            for line, text in _without_opening_comments(lines):
                if self.open_brackets:
                    bare = _without_array_wrapping(text)
                    yield self._line_with_lists(bare, bare, line)
                elif not text.strip(" "):
                    yield []
                elif not legend and _PLAIN_ROW.match(text):
                    yield [Phrase(line, text, (), text.replace(" ", ""))]
                elif not legend and (plain := _plain_phrases(text, line)):
                    yield plain
                elif around.PARAM_START.match(text):
                    yield [Phrase(line, text, kind="param")]
                    return  # The parser of that form reads the remaining lines itself.
                elif "$" in text and "$" not in legend and _is_prompt(text):
                    yield self._prompt(text, line)
                else:
                    yield self._line(text, line)
            self._brackets.check_all_closed()
        except ValueError as error:
            yield [Phrase(line, str(error), kind="fault")]

    def _prompt(self, text: str, line: int) -> list[Phrase]:
        """Skip a line that starts with `$`, unless that could be a queen in a grid."""
        [first, *others] = split(text, line, self._hints.legend)
        symbols = set(first.symbols) - {BLANK}
        if not others and len(first.symbols) > 1 and len(symbols) <= 2:
            return [first._replace(kind="words")]
        self._notes.skip(line, text)
        self.last_prompt_line = line
        return []

    def _line(self, text: str, line: int) -> list[Phrase]:
        """Return the phrases of a line that may have marks, labels or brackets."""
        if not BRACKET.search(text):
            return self._line_without_lists(text, text, line)
        unmarked = text = _without_array_wrapping(text)
        for mark in _LINE_MARKS:
            unmarked = mark.sub("", unmarked)
        marks = text.removesuffix(unmarked)
        plain = hide_remarks(unmarked, self._hints.legend)
        if not BRACKET.search(plain):
            return self._line_without_lists(marks + plain, text, line)
        if not has_list(plain) and around.are_words(plain):
            return [Phrase(line, text, kind="words")]
        try:
            found = self._line_with_lists(" " * len(marks) + plain, text, line)
        except ValueError:
            # A sentence may have brackets that do not match, as in "from [0, 8) only".
            signs_of_data = around.FOUR_NUMBERS, around.PARAM_LIST
            has_data = any(sign.search(text) for sign in signs_of_data)
            if has_data or not around.are_words(text):
                raise
            self._brackets.reset()
            return [Phrase(line, text, kind="words")]
        if "[" in marks:
            self._notes.skip(line, marks)  # In `[1] [2, 4, 1, 3]` it may be a board.
        return self._unless_blocked(found)

    def _line_with_lists(self, text: str, written: str, line: int) -> list[Phrase]:
        """Return the phrases in a line's brackets, and skip the words beside them.

        `written` is the line as the user wrote it. `text` is the same line, with
        spaces in place of its marks and of the brackets around its remarks.
        """
        continues_a_list = bool(self.open_brackets)
        found, places = self._brackets.scan(text, line)
        if places:
            words = [written[place].strip() for place in places]
            self._words = words[0]
            self._skip_label(" ... ".join(dict.fromkeys(words)), line)
            if len(found) == 1 and len(found[0].numbers) == 2 and not found[0].group:
                # A named pair, as in `sizes = [4, 8]`, may not belong to any board.
                self._notes.skip(line, " ... ".join(words))
            return [p._replace(words=words[0], whole_line=written) for p in found]
        if not continues_a_list:
            self._words = ""
            return found
        return self._unless_blocked(found)

    def _line_without_lists(self, text: str, written: str, line: int) -> list[Phrase]:
        """Take marks off a line, one kind at a time, until what is left is data.

        `written` is the line as the user wrote it. `text` is the same line, with
        spaces in place of the brackets around its remarks.
        """
        legend = self._hints.legend
        whole = found = split(text, line, legend)
        rest, label, list_number = text, "", None
        for mark in _ALL_MARKS:
            if around.is_data(found[0], legend) and not _starts_with_number_mark(rest):
                break
            if not (match := mark.search(rest)):
                continue
            if mark is around.LABEL:
                start = len(text) - len(rest)
                label = written[start : start + match.end()]
            elif mark is around.LIST_NUMBER and match[1]:
                list_number = whole_number(match[1]) or 0
            rest = mark.sub("", rest)
            found = split(rest, line, legend)
            if mark is around.EMPHASIS and found[0].symbols and not found[0].numbers:
                found = [Phrase(line, text)]  # The marks may have been squares.

        if rest != text and self._is_marked_data(found[0], rest, label):
            if label:
                self._words = label.strip()
                self._skip_label(self._words, line)
                found = [
                    p._replace(words=self._words, whole_line=written) for p in found
                ]
                return self._unless_blocked(found)
            if list_number is not None and list_number < TOO_LARGE:
                return [found[0]._replace(list_number=list_number), *found[1:]]
            if found[0].numbers and (symbol := _PLACEHOLDER.search(text)):
                self._notes.skip(line, symbol[1] or symbol[2])
            return found
        return self._unmarked_line(whole, text, written)

    def _unmarked_line(
        self, found: list[Phrase], text: str, written: str
    ) -> list[Phrase]:
        """Decide whether a line's phrases are data, or are only a divider or words."""
        first = found[0]
        # One or two symbols are too few for a divider, and may be a tiny board's row.
        if around.DIVIDER.match(text) and len(text.strip(PUNCTUATION)) not in (1, 2):
            if len(found) == 1:
                return [first._replace(kind="divider")]
            # The line below a Markdown table's header, |---|---|, holds no rows.
            is_table_rule = first.line > 1 and text.lstrip().startswith("|")
            if is_table_rule or ("|" in text and len(found) != len(first.symbols)):
                return [Phrase(first.line, text, kind="divider")]
            return found
        is_data = text == written and around.is_data(first, self._hints.legend)
        if (not is_data or around.CAPTION.match(text)) and around.are_words(text):
            # Words keep their symbols, because a grid may be drawn in letters.
            symbols = first.symbols if len(found) == 1 else ""
            return [Phrase(first.line, written, symbols=symbols, kind="words")]
        return found

    def _is_marked_data(self, phrase: Phrase, text: str, label: str) -> bool:
        """Say whether what is left of a line without its marks is a board or a row."""
        if label and phrase.kind == "fen":
            # A date or a fraction has slashes too, but it has few parts and no queen.
            if phrase.text.count("/") < 3 and "q" not in phrase.text.lower():
                return False
        elif label and (len(set(text.strip())) < 2 or phrase.symbols.isspace()):
            return False  # This is a line such as "Solving: ...." or "sep=,".
        return around.is_data(phrase, self._hints.legend, least=2)

    def _skip_label(self, label: str, line: int) -> None:
        """Note the words beside a board, unless they are only a name such as `q =`."""
        if around.PARAM_LIST.search(label):
            cause = "this line of a .param file has other text before 'letting'"
            raise fault(line, f"{cause}; remove that text from each line")
        may_be_constraint = self._hints.puzzle and not around.QUEENS_LABEL.match(label)
        if not around.ASSIGNMENT.match(label):
            self._notes.skip(line, label)
        elif may_be_constraint:
            message = (
                f"skipped {quote(label)}, and read what follows as the queens; "
                "for blocked squares, use --block or draw them as # in a grid"
            )
            self._notes.doubt(line, message, subject="label")

    def _unless_blocked(self, found: list[Phrase]) -> list[Phrase]:
        """Return the phrases, but refuse a puzzle's squares if they are not queens."""
        if not (self._hints.puzzle and self._words and found) or self._hints.form:
            return found
        if len(found[0].numbers) == 2 and around.BLOCKED_LABEL.search(self._words):
            raise fault(
                found[0].line,
                f"{quote(self._words)} seems to name blocked squares, but a list of "
                "squares can only give queens; use --block, or draw them as # in a "
                "grid, or say --from squares if they are queens",
            )
        if not self.open_brackets:
            self._words = ""
        return found


def _plain_phrases(text: str, line: int) -> list[Phrase]:
    """Return the phrases of a line that is only numbers or a FEN, and else none."""
    found = None
    if _SPACED_COLUMNS.match(text):
        found = Phrase(line, text, list(map(int, text.split())))
    elif listed := _LISTED_COLUMNS.match(text):
        numbers = list(map(int, listed[2].split(",")))
        found = Phrase(line, listed[2], numbers, bracketed=bool(listed[1]))
    elif _LONE_NUMBER.match(text):
        return [Phrase(line, text, [int(text)])]
    # With three different values, the line cannot be a row of a matrix.
    if found and len(set(found.numbers[:3])) == 3:
        return [found]
    if not (plain := _PLAIN_DATA.match(text)):
        return []
    if not plain[1]:
        return split(text, line, "")
    return [
        Phrase(line, p.text, p.numbers, p.symbols, p.kind, True)
        for p in split(plain[1], line, "")
    ]


def _without_array_wrapping(text: str) -> str:
    """Remove the `array` and the `dtype=int32` that NumPy prints around a list."""
    if "([" in text or "dtype" in text:
        return around.ARRAY_WRAPPING.sub("", text)
    return text


def _is_prompt(text: str) -> bool:
    """Say whether a line starts with `$`, and is not a board written in code."""
    return bool(around.DOLLAR_LINE.match(text)) and not around.DOLLAR_DATA.match(text)


def _starts_with_number_mark(text: str) -> bool:
    """Say whether the text starts with `1.` or `1:`, which could pass for data."""
    return bool(around.LIST_NUMBER.match(text) or around.NUMBER_LABEL.match(text))


def _without_opening_comments(lines: Iterator[Line]) -> Iterator[Line]:
    """Drop the `$` lines at the top of the input, if it proves to be a .param file."""
    held: list[Line] = []
    for line, text in lines:
        if around.PARAM_START.match(text):
            return chain([(line, text)], lines)
        held.append((line, text))
        is_comment = not text.strip(PUNCTUATION) or around.DOLLAR_LINE.match(text)
        if not is_comment or len(held) == _MOST_OPENING_COMMENTS:
            break
    return chain(held, lines)
