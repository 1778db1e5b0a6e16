"""What may stand around a board: the first half of the table in docs/input.md."""

import re
from itertools import islice, pairwise

from nqueens._notation.reader.cells import PUNCTUATION, SYMBOLS, is_fen, whole_number

# On a board's line. Each is taken off in turn, until what is left is a board's.
QUOTE_MARK = re.compile(r"^(?:\s*>)+")
BULLET = re.compile(r"^\s*[-*+\u2022\u2013\u25e6]\s+(?=\S)")
LIST_NUMBER = re.compile(
    r"^\s*(?:\d+\.(?!\s+\d+\.(?!\d))|\(?\d+\)|\[\d+\]|#\d+)(?:\s+(?=[^\s,;])|(?=[\[(]))"
)
LABEL = re.compile(r"^.{1,200}[:=](?:\*\*(?=\s))?")
CODE_MARKS = re.compile(r"^\s*`+|`+\.?\s*$")
EMPHASIS = re.compile(r"^\s*[*_]{1,3}|[*_]{0,3}[*_.!][*_]{0,3}\s*$")  # or a full stop
BESIDE_BRACKETS = " \t\n,;\"'*_`$.!?|"

# On a line of its own.
RULE = re.compile(r"""[-=+_*#~`|:> \t,;"']*""")
PROMPT = re.compile(r'[\s"]*\$(?!\w+\s*=|[\W\d]*\d\W*$)')  # or a .param's comment
PARAM = re.compile(r'(?i)[\s"]*(letting(\s+\w+\s*(=|be\b|$)|\s*$)|language\s+essence)')

# In a puzzle, any other word before a list, or any other assignment, may constrain it.
UNKNOWN_WORD = re.compile(
    r"(?i)\b(?!(?:qs?|x|queens?|boards?|solutions?|answer|result|puzzle|grid|fen|out|"
    r"columns?|positions?|np|array|tensor|the|an?|is|are|at|and|of)[\W\d_]|\d)\w+"
)
SIZE = re.compile(r'(?i)[\s"]*(?:n|size)\s*[:=]\s*(\d{1,9})\b')
ASSIGNMENT = re.compile(r'(?:^|[,;])[\s"]*\w+\s*=|\[[^][,]*,')

_NAME = re.compile(r"\W*(?:\w+\s*[:=]|[QqXx])\W*")
_TOKEN = re.compile(f"[^{re.escape(PUNCTUATION)}]+")
_LETTER = re.compile(r"[^\W\d_QqXx](?![-+]\d\d\b)|[Qq]\d")
_MISSING = re.compile(r"(?i)#?n/?a|nan|-?inf(inity)?|null|none|#\S+[!?]|\?|[\d.]+")
_DATA = re.compile(
    r"(?<![\w.,])(?:\d+(?!,\d{3})[\s,;|]+){3}\d"  # four numbers together
    r"|(?<![\w.,:])\d\d?[\s,;|]+\d\d?\W*$"  # a square at the end
    r"|(?=[-._]*Q)[-._Q]{4}|letting\s+\w+\s*(=|be\b)"  # a row, or some of a .param
)


def are_words(text: str) -> bool:
    """Say whether a text is a title, a header or a total, and could not be a board."""
    tokens = [match[0] for match in islice(_TOKEN.finditer(text), 200)]
    numeric = [whole_number(token.rstrip(".*_`")) is not None for token in tokens]
    joined = "".join(tokens)
    unmarked = re.sub(r"^.*[:=]|^[\W\d_]+(?=.{4})|[*_.!`]+$", "", joined)
    mostly_drawn = 2 * sum(map(joined.count, SYMBOLS)) > len(joined)
    return (
        bool(_LETTER.search(text))
        and not (
            (
                len(set(unmarked)) < 3 < len(unmarked) and _LETTER.search(unmarked)
            )  # a row
            or (mostly_drawn and len(set(map(len, tokens))) == 1)
            or (2 * sum(numeric) >= len(tokens) and any(map(all, pairwise(numeric))))
            or all(map(_MISSING.fullmatch, tokens))  # columns, with gaps
            or any(is_fen(token) and "q" in token.lower() for token in tokens)
            or _DATA.search(text[:2000])  # a board in a sentence
        )
    )


def is_label(text: str) -> bool:
    """Say whether a text beside a board could be no more than its name."""
    return bool(_NAME.fullmatch(text) and not _DATA.search(text)) or are_words(text)
