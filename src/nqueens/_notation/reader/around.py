"""Recognises the text around boards, such as titles, labels and bullets."""

import re
from itertools import islice, pairwise

from nqueens._notation.reader.cells import is_fen, whole_number
from nqueens._notation.reader.patterns import pattern
from nqueens._notation.reader.phrase import (
    BLANK,
    PUNCTUATION,
    SMALLEST_USUAL_BOARD,
    SYMBOLS,
    Phrase,
)

_MOST_TOKENS = 200  # Only this many tokens are examined to decide if a line is words.

# The marks of a quotation in an email or in Markdown.
QUOTATION_MARKS = pattern(r"\A(?:\s*+>){1,99}", example="> > ")
# The bullet of a list item.
BULLET = pattern(r"\A\s*+[-*+\u2022\u2013\u25e6]\s++(?=\S)", example="- [2, 4, 1, 3]")
# The number of a list item, as `1.`, `1)`, `(1)`, `[1]` or `#1`. NumPy prints whole
# numbers as `2. 4. 1. 3.`, so a second such number rules it out.
LIST_NUMBER = pattern(
    r"\A\s*+(?:(\d++)\.(?!\s++-?\d++\.(?!\d))|\(?\d++\)|\[\d++\]|#\d++)"
    r"(?:\s++(?=[^,;])|(?=[\[(]))",
    example="1. 2 4 1 3",
)
# A number and a colon, which label what follows them.
NUMBER_LABEL = pattern(r"\A\s*+\d++:\s", example="1: 2 4 1 3")
# A label or a prompt. It ends at the line's last colon, equals sign, question mark or
# time of day.
LABEL = pattern(
    r"\A.{1,200}(?:(?<=\d:\d\d):\d\d(?:[.,]\d{1,9})?(?=\s)|[:=]|\?(?=\s))"
    r"(?:\*\*(?=\s))?",
    example="**Solution 1:** 2 4 1 3",
)
# Markdown's backticks before or after some code.
CODE_MARKS = pattern(r"\A\s*+`++|(?<!`)`++\.?\s*+\Z", example="`2 4 1 3`")
# The start of a block of code in Markdown, with the name of its language. A name of
# only Q and X is left out, because it may be a row.
CODE_FENCE = pattern(
    r"\A\s*+(?:`{3,}+|~{3,}+) ?(?![qx]++\b)[a-z][a-z+#]{0,19}+3?\s*+\Z",
    example="```python",
)
# The name or the type that NumPy and PyTorch print around an array's brackets.
ARRAY_WRAPPING = pattern(
    r"""(?<![\w.])(?:(?:np\.)?array|tensor)(?=\(\[)"""
    r"""|\bdtype=[\w.'"<>]{1,20}+(?=\))""",
    example="array([2, 4, 1, 3], dtype=int32)",
)
# Markdown's emphasis, or the mark that ends a sentence.
EMPHASIS = pattern(r"\A\s*+[*_]{1,3}|[*_.!]{1,7}+\s*+\Z", example="**2 4 1 3**.")

# A line that only divides the page, or that has only blank cells.
DIVIDER = pattern(r"""\A[-=+_*#~`|:> \t,;"']*+\Z""", example="+---+---+")
# A line that starts as a shell's prompt or a .param comment does.
DOLLAR_LINE = pattern(r'\A[\s"]*+\$', example="$ make")
# A line that starts with `$` but may be a board: a variable in PHP, or a list of
# numbers in LaTeX.
DOLLAR_DATA = pattern(
    r'\A[\s"]*+\$(?:\w++\s*+=|[\s$]*+[\[({][\W\d]*+(?:(?<=\^)T\W*+)?\Z)',
    example="$[2, 4, 1, 3]^T$",
)
# The first line of a .param file.
PARAM_START = pattern(
    r'(?i)\A[\s"]*+(?:language\s++essence'
    r'|letting(?:[\s,;"]++\w++[\s,;"]*+(?:=|be\b|\Z)|\s*+\Z))',
    example="letting n = 8",
)
# The start of a .param file's list, wherever it stands on a line.
PARAM_LIST = pattern(r"(?i)letting\s++(?:blocks|init)\b", example="> letting init =")
# A caption that has no letters: a size, a date or a time of day. A width of 1
# is left out, because `1 x 1` may be a row of a grid.
CAPTION = pattern(
    r"\A[\s\[(]*+(?:[1-9]\d{0,6} ?[xX\u00d7] ?[1-9]\d{0,6}(?<!\D1)"
    r"|\d{4}-\d\d-\d\d|(?:\d{4}-\d\d-\d\d[ T])?\d\d?:\d\d:\d\d(?:[.,]\d++)?)"
    r"[\s\]):,;]*+\Z",
    example="8 x 8",
)
# A number with a fraction, which could pass for a row of symbols.
_DECIMAL = pattern(r"\A\d++\.\d++\Z", example="1.11")
# A statement of the board's size.
STATED_SIZE = pattern(r"(?i)\b(?:n|size)\s*+[:=]\s*+(\d{1,9})\b", example="n = 8")

# A name other than n and an equals sign, as MiniZinc prints.
ASSIGNMENT = pattern(r'\A[\s"]*+(?![nN]\b)\w++\s*+=[\s"]*+\Z', example="q = ")
# A label that plainly names the queens.
QUEENS_LABEL = pattern(
    r"(?i)\A\W*+(?:qs?|queens?|boards?|solutions?|answer|result|puzzle|grid|fen|out"
    r"|col(?:umn)?s?|positions?|(?:np\.)?array|tensor)[\W\d]*+\Z",
    example="queens = ",
)
# A label that plainly names squares where no queen may stand.
BLOCKED_LABEL = pattern(
    r"(?i)(?<![a-z])(?:block(?:s|ed)|holes?|walls?|obstacles?|forbidden|excluded)"
    r"(?:[ _]?(?:squares?|cells?|positions?))?[\s\"]*+[:=][\s\"]*+\Z",
    example="holes = ",
)

# A letter that is not a grid's symbol, nor the `e` of 2e+00.
LETTER = pattern(r"(?![eE][-+]\d\d\b)[^\W\d_QqXx]|[Qq]\d", example="Total")
# Four numbers with only separators between them.
FOUR_NUMBERS = pattern(r"(?<![\d.])(?:\d++\.?[\s,;|]++){3}\d", example="2, 4, 1, 3")
# A pair of numbers, a row of a grid, or an assignment.
_SIGN_OF_DATA = pattern(
    r"\d[\s,;|]++\d|(?:[-._*#Q] ?){4}|Q\d*+/|/\d*+Q|=", example="at (1, 2)"
)
# The text between two separators or brackets.
_TOKEN = pattern(f"[^{re.escape(PUNCTUATION)}]++", example="queens")
# A number, or what programs print in place of a missing one.
_NUMBER_OR_MISSING = pattern(
    r"(?i)\A(?:#?n/?a|nan|-?inf(?:inity)?|null|none|#\S{1,20}[!?]|\?|[\d.]++)\Z",
    example="n/a",
)
# A FEN with no mistaken characters in it.
_SOUND_FEN = pattern(r"\A(?:[\dQq#Xx/]++|[Qq#Xx/.]++)\Z", example="1Q2/3Q/Q3/2Q1")


def tokens_of(text: str) -> list[str]:
    """Return the first tokens of the text, without its separators and brackets."""
    return [match[0] for match in islice(_TOKEN.finditer(text), _MOST_TOKENS)]


def are_words(text: str) -> bool:
    """Say whether the text is a title or a sentence, and not a board with a mistake."""
    if CAPTION.match(text):
        return True
    if not LETTER.search(text):
        return False
    tokens = tokens_of(text)
    has_fen = any(is_fen(token) and "q" in token.lower() for token in tokens)
    return not (has_fen or _may_be_rows(tokens) or _may_be_columns(tokens))


def _may_be_rows(tokens: list[str]) -> bool:
    """Say whether the tokens use only two symbols, or mostly a grid's usual ones."""
    joined = "".join(tokens)
    # Several separate symbols are still a row if they are in italics or in bold.
    squares = joined.strip("_*") if len(tokens) >= SMALLEST_USUAL_BOARD else joined
    if len(set(squares)) <= 2 and len(squares) >= SMALLEST_USUAL_BOARD:
        return True
    mostly_usual = 2 * sum(map(joined.count, SYMBOLS)) > len(joined)
    return mostly_usual and len(set(map(len, tokens))) == 1


def _may_be_columns(tokens: list[str]) -> bool:
    """Say whether the tokens are numbers, apart from a few bad or missing ones."""
    numeric = [whole_number(token) is not None for token in tokens]
    if 2 * sum(numeric) >= len(tokens) and any(map(all, pairwise(numeric))):
        return True
    return all(map(_NUMBER_OR_MISSING.match, tokens))


def is_data(phrase: Phrase, legend: str, least: int = 1) -> bool:
    """Say whether a phrase is a FEN, or has at least `least` numbers or squares."""
    if phrase.kind == "fen":
        return _SOUND_FEN.match(phrase.text) is not None
    if phrase.numbers:
        return len(phrase.numbers) >= least
    if len(phrase.symbols) < least:
        return False
    symbols = set(phrase.symbols) - {BLANK}
    if symbols <= set(legend or SYMBOLS):
        return True
    if len(symbols) > 2 or _DECIMAL.match(phrase.symbols):
        return False
    # Any two symbols can draw a row, but so short a word as "on" is not taken for one.
    return len(phrase.symbols) >= SMALLEST_USUAL_BOARD or "0" in symbols


def may_hold_data(words: str) -> bool:
    """Say whether some skipped words could have held a part of a board or a puzzle."""
    return _SIGN_OF_DATA.search(words) is not None
