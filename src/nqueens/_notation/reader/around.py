"""Tells the words around boards, which are skipped, from a board with a bad cell."""

import re
from itertools import islice, pairwise

from nqueens._notation.reader.cells import (
    PUNCTUATION,
    SYMBOLS,
    Scrap,
    cells_of,
    is_fen,
    whole_number,
)
from nqueens._notation.text import excerpt

_TOKEN = re.compile(f"[^{re.escape(PUNCTUATION)}]+")
_LETTER = re.compile(r"[^\W\d_QqXx]|[Qq]\d")
_LABEL = re.compile(r"""[^][(){}]{1,200}[:=]""")
_ASSIGNMENT = re.compile(r"""[\s"]*\w+\s*=""")
_PARAM = re.compile(r'[\s"]*(?:\$|letting\b|language\b(?!:))', re.IGNORECASE)
_RULE = re.compile(r"""[-=+_*#~`|: \t,;"']*""")
_MISSING = re.compile(r"(?i)#?n/?a|nan|-?inf(inity)?|null|none|#\S+[!?]|\?")
_LONGEST_TITLE = 200  # tokens; of a longer line, only so many are looked at


def _first_tokens(text: str, most: int) -> list[str]:
    return [match[0] for match in islice(_TOKEN.finditer(text), most)]


def _is_a_position(token: str) -> bool:
    """Tell a FEN from a date, by its queens."""
    return is_fen(token) and "q" in token.lower()


def opens_a_param(text: str) -> bool:
    """Say whether this is the first line of a .param file."""
    return _PARAM.match(text) is not None


def are_words(scrap: Scrap) -> bool:
    """Say whether a scrap is a title, a header or a total, rather than a board."""
    if scrap.brackets or scrap.outer or not _LETTER.search(scrap.text):
        return False
    tokens = _first_tokens(scrap.text, _LONGEST_TITLE)
    numeric = [whole_number(token) is not None for token in tokens]
    others = [token for token in tokens if whole_number(token) is None]
    joined = "".join(tokens)
    drawn = sum(map(joined.count, SYMBOLS))
    return not (
        # A row in two unknown symbols, or rows that are mostly in the known ones.
        len(set(joined)) < 3 < len(joined)
        or (len(set(map(len, tokens))) == 1 and 2 * drawn > len(joined))
        # Columns, with a few bad cells or with some marked as missing.
        or (2 * sum(numeric) >= len(tokens) and any(map(all, pairwise(numeric))))
        or all(map(_MISSING.fullmatch, others))
        or any(map(_is_a_position, tokens))
    )


def is_decoration(scrap: Scrap) -> bool:
    """Say whether a scrap is a rule across the page, or only blank cells."""
    if scrap.brackets or not _RULE.fullmatch(scrap.text):
        return False
    return len(scrap.text.strip(PUNCTUATION)) not in (1, 2)


def find_label(text: str, legend: str) -> str:
    """Return the "Solution 1:" or "q =" in front of a board, if there is one."""
    label = _LABEL.match(text)
    if not label or not any(map(str.isalnum, label[0])) or set(legend) & set(":="):
        return ""
    rest = text[label.end() :]
    tokens = _first_tokens(rest, 2)
    if rest.lstrip().startswith(("[", "(", "{")) and not _LETTER.search(rest):
        return label[0]
    whole = len(tokens) > 1 or any(map(_is_a_position, tokens))
    board = not are_words(Scrap(0, rest)) and not _RULE.fullmatch(rest)
    return label[0] if whole and board else ""


def is_assignment(label: str) -> bool:
    """Say whether a label is a name and =, which is part of MiniZinc's form."""
    return _ASSIGNMENT.fullmatch(label) is not None


def blame(scrap: Scrap, form: str | None) -> ValueError:
    """Say what is wrong with a scrap that no form takes."""
    line, text = scrap.line, scrap.text
    cells = cells_of(text)
    words = " ".join(cells).split()
    faulty = [word for word in words if whole_number(word) is None]
    if scrap.numbers is not None or scrap.fen or (form and not faulty):
        shown = excerpt(text.strip())
        return ValueError(f"line {line}: {shown} is not in the {form or 'same'} form")
    if not words:
        return ValueError(f"line {line}: every cell is empty")
    if not faulty:
        return ValueError(f"line {line}: a cell between two numbers is empty")
    if form not in (None, "grid") or len(faulty) < len(words) or scrap.symbols is None:
        word, wanted = faulty[0], "a whole number"
    else:
        strangers = [symbol for symbol in scrap.symbols if symbol not in SYMBOLS + " "]
        word, wanted = (strangers or faulty)[0], "a square or a column number"
    at = max(text.find(word), 0)
    line += text.count("\n", 0, at)
    return ValueError(f"line {line}: {excerpt(word)} is not {wanted}")
