"""From some text to a phrase: its cells, and what they could be taken for."""

import re
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from nqueens._notation.text import check_size, excerpt, fault

PUNCTUATION = " \t\n,;|\"'[](){}"
PADDING = " \t\n,;\"'"
SYMBOLS = "Qq.-_*#xX"  # those that a grid may use with no legend
EMPTIES = frozenset(".-_0")
BLANK = " "  # the symbol for a blank cell
IN_SENTENCE = -1

_SPACED = str.maketrans(dict.fromkeys(PADDING, " "))
_DIGITS = re.compile(r"""(?=[^2-9]*+[2-9])(?:[0-9 \n\t"',]*+|[0-9 \n\t"';]*+)""")
_GAPS = {mark: re.compile(f"""{mark}[\\s"']*{mark}""") for mark in ",;\t"}
_DRAWN = re.compile(r"[-.*#QqXx_]+|(?:[-.*#QqXx_] ){1,99}[-.*#QqXx_] ?")
_WHOLE = re.compile(r"\+?[0-9]+(?:[.,][0-9]*)?(?:[eE][-+]?[0-9]{1,3})?")
_FEN_FIELDS = re.compile(r"\s[wb]\s+[-KQkq]{1,4}\s+(?:-|[a-h][1-8])(?:\s+\d+\s+\d+)?")
_JOINING_QUOTE = re.compile(r'[^\s,;|"]"+[^\s,;|"]')


class Phrase(NamedTuple):
    """A line less its marks, or the text in a pair of brackets: a row or a board."""

    line: int
    text: str
    numbers: Sequence[int] = ()  # if each cell is one, but for blank margins
    symbols: str = ""  # if each cell is one character, or blank
    kind: str = ""  # or "fen", "param", "words", "rule", or "fault" with its message
    bracketed: bool = False  # or otherwise set apart from others on its line
    nest: int = 0  # a serial number for the brackets around its fellows, or IN_SENTENCE

    @property
    def is_lone(self) -> bool:
        """Whether it is one number, and not in brackets."""
        return len(self.numbers) == 1 and not self.bracketed

    def blame(self, form: str) -> ValueError:
        """Say why it is not in a form."""
        if self.kind == "fault":
            return ValueError(self.text)
        line, words = self.line, " ".join(_cells(self.text)).split()
        bad = next((word for word in words if whole_number(word) is None), "")
        if _has_a_stray_quote(self.text) and not self.kind:
            return fault(line, "a quote mark is out of place")
        if self.numbers or self.kind in ("fen", "param") or not words:
            return fault(line, f"{excerpt(self.text)} is not in the {form} form")
        if not bad:
            return fault(line, "a cell between two numbers is empty")
        line += self.text.count("\n", 0, max(self.text.find(bad), 0))
        wanted = "a row of the grid" if form == "grid" else "a whole number"
        return fault(line, f"{excerpt(bad)} is not {wanted}")


def split(text: str, line: int, legend: str) -> list[Phrase]:
    """Return a text's phrase, or several if each cell is a whole row or board."""
    if ('"' in text or "'" in text) and _has_a_stray_quote(text):
        return [Phrase(line, text)]
    if not legend and _DIGITS.fullmatch(text) and (numbers := _digits(text, line)):
        return [Phrase(line, text, numbers)]
    if not legend and _DRAWN.fullmatch(text):
        return [Phrase(line, text, (), text.replace(" ", ""))]
    if "/" in text and text.replace("/", "").replace("Q", "").isdecimal():
        return [Phrase(line, text, (), "", "fen", True)]
    bare, fields = _FEN_FIELDS.subn("", text)
    cells = _cells(bare)
    filled = [cell for cell in cells if cell]
    words = " ".join(filled).split()
    if words and (len(words) == fields or all(map(is_fen, words))):
        return [Phrase(line, word, (), "", "fen", True) for word in words]
    if set(map(len, words)) == {len(words)} != {1} and _are_drawn(words, legend):
        filled = words  # a grid on one line
    elif len(filled) < 2 or not _are_rows(filled, legend, '"' in bare or "'" in bare):
        return [_phrase(cells, text, line)]
    return [_phrase(_cells(c), c, line)._replace(bracketed=True) for c in filled]


def whole_number(word: str) -> int | None:
    """Read 2, 2.0, 2,0, 2e+00 or True. Anything too large for a board gives 10**9."""
    if not _WHOLE.fullmatch(word):
        return {"true": 1, "false": 0}.get(word.lower())
    value = min(float(word.replace(",", ".")), 1e9)
    return int(value) if value.is_integer() else None


def is_fen(word: str) -> bool:
    """Say whether a word looks like a FEN, even with a slip in it."""
    return "/" in word and sum(map(word.count, "0123456789Qq/#Xx.")) >= 0.7 * len(word)


def _has_a_stray_quote(text: str) -> bool:
    """Say whether one joins two cells, or is unpaired among some."""
    text = text.replace("'", '"').strip()
    is_unpaired = text.count('"') % 2 and re.search('[,;]|"', text.strip('"'))
    return bool(is_unpaired or _JOINING_QUOTE.search(text))


def _digits(text: str, line: int) -> Sequence[int]:
    """Read digits with one kind of separator, in slices: they may be 80 MB."""
    if len(text) < 10 and (cells := text.split(",")) and all(map(str.isdigit, cells)):
        return array("i", map(int, cells))  # a square, of perhaps a million
    inner, numbers, start = text.strip(PADDING), array("i"), 0
    mark = "," if "," in inner else ";" if ";" in inner else "\t"
    if (marks := inner.count(mark)) and _GAPS[mark].search(inner):
        return ()
    spaced = inner.translate(_SPACED)
    while start < len(spaced):
        stop = spaced.find(" ", start + 2**16) % (len(spaced) + 1)
        try:
            numbers.extend(map(int, spaced[start:stop].split()))
        except (OverflowError, ValueError):
            raise fault(line, "a number is too large for any board") from None
        check_size(len(numbers) - 1, line)
        start = stop
    return numbers if marks in (0, len(numbers) - 1) else ()


def _cells(text: str) -> list[str]:
    """Cut a text at the separator that it uses, keeping the blank cells."""
    text = " ".join(map(str.strip, text.split("\n"))) if "\n" in text else text
    text = re.sub(r"([,;|])\t+", r"\1 ", text).replace("'", '"')
    if (barred := text.strip()).startswith("|") and barred.endswith("|"):
        text = barred[1:-1]
    # One that only pads the ends is second best: "2 4 1 3,," has one cell that counts.
    inner = text.strip(PADDING)
    used = [m for m in "|;\t," if m in inner] + [m for m in "|;,\t" if m in text]
    mark = used[0] if used else ","
    *cells, last = re.findall(f'[{mark}]((?: *"[^"]*")?[^{mark}]*)', mark + text)
    return [cell.strip(' \t"') for cell in (*cells, last.rstrip(PADDING))]


def _phrase(cells: list[str], text: str, line: int) -> Phrase:
    filled = [index for index, cell in enumerate(cells) if cell]
    inner = cells[filled[0] : filled[-1] + 1] if filled else []
    words, symbols = " ".join(inner).split(), ""
    numbers = [value for value in map(whole_number, words) if value is not None]
    numbers = numbers if len(numbers) == len(words) and all(inner) else []
    if len(cells) > 1 and max(map(len, cells)) < 2:
        # Where empty squares are drawn, blank cells can only be a sheet's margin.
        drawn = all(inner) and not EMPTIES.isdisjoint(inner)
        symbols = "".join([cell or BLANK for cell in (inner if drawn else cells)])
    elif len(numbers) > 1:
        symbols = "".join(map(str, numbers)) if max(numbers) < 10 else ""
    elif len(words) == 1 or set(map(len, words)) <= {1} or _are_drawn(words, ""):
        symbols = "".join(words) if all(inner) else ""
    return Phrase(line, text, numbers, symbols)


def _are_drawn(words: list[str], legend: str) -> bool:
    """Say whether some words are a grid's symbols, and not numbers or a title."""
    symbols = set("".join(words))
    if legend or symbols <= set(SYMBOLS):
        return symbols <= set(legend or SYMBOLS)
    if symbols <= {"0", "1"}:
        return any(word[0] == "0" for word in words if word[1:])
    return len(symbols) == 2 and None in map(whole_number, words)


def _are_rows(cells: list[str], legend: str, quoted: bool) -> bool:
    """Tell ["2 4 1 3", "3 1 4 2"] and [".Q..", "...Q"] from the cells of one row."""
    if None not in map(whole_number, cells) and not _are_drawn(cells, legend):
        return False  # 2,0 is a decimal, but 2,4 is not whole, and so is a pair
    rows = [re.split(r"[\s,]+", cell) for cell in cells]
    words = [word for row in rows for word in row]
    if min(map(len, cells)) > 1 and _are_drawn(words, legend):
        return True
    numbers = [value for value in map(whole_number, words) if value is not None]
    if len(numbers) < len(words) or min(map(len, rows)) < 2:
        return False
    could_be_one_board = max(numbers) >= len(numbers) - 1
    return not could_be_one_board and (quoted or len(set(map(len, rows))) == 1)
