"""Cuts a piece of text into cells, and makes phrases of them.

A cell is the text between two separators, as in a spreadsheet. The separator may be a
comma, a semicolon, a tab or a bar. Spaces also separate, but never make a blank cell.
"""

from array import array
from collections.abc import Sequence

from nqueens._base.limits import MAX_PICTURE
from nqueens._notation.reader.patterns import pattern
from nqueens._notation.reader.phrase import BLANK, EMPTIES, PADDING, SYMBOLS, Phrase
from nqueens._notation.text import check_size, fault

TOO_LARGE = 10**9  # This stands for any number that no board could have.
_SLICE = 2**16  # A long line is split into numbers this many characters at a time.
_SHORT_TEXT = 10  # Text below this length holds no number that is too large.
_FEN_SHARE = 0.7  # At least this share of a FEN's characters must be valid in a FEN.
_PADDING_TO_SPACES = str.maketrans(dict.fromkeys(PADDING, " "))
_WITHOUT_QUOTES = str.maketrans("", "", "\"'")
_QUOTES_TO_SPACES = str.maketrans("\"'", "  ")
_TRUTH_VALUES = {"true": 1, "false": 0}

# Whole numbers that are not all ones and zeros.
_DIGITS = pattern(
    r"""\A(?=[^2-9]*+[2-9])(?:[0-9 \n\t"',]*+|[0-9 \n\t"';]*+)\Z""",
    example="2, 4, 1, 3",
)
# A blank cell between two commas.
_COMMA_GAP = pattern(r""",[\s"']*+,""", example=", ,")
# A blank cell between two semicolons.
_SEMICOLON_GAP = pattern(r""";[\s"']*+;""", example=';"";')
# A blank cell between two tabs.
_TAB_GAP = pattern(r"""\t[ \n"']*+\t""", example="\t \t")
_GAPS = {",": _COMMA_GAP, ";": _SEMICOLON_GAP, "\t": _TAB_GAP}
# A row of a grid in the usual symbols, with or without spaces.
_DRAWN_ROW = pattern(
    r"\A(?:[-.*#QqXx_]++|(?:[-.*#QqXx_] ){1,99}[-.*#QqXx_] ?)\Z", example=". Q . ."
)
# A number, perhaps with a fraction or an exponent. It may have a minus sign only if
# it is the negative zero that numerical solvers print.
_NUMBER = pattern(
    r"\A(?:\+?[0-9]++(?:[.,][0-9]*+)?|[-\u2212]0(?:[.,]0*+)?)(?:[eE][-+]?[0-9]{1,3})?\Z",
    example="2.0e+00",
)
# The fields of a FEN that follow the position.
_FEN_FIELDS = pattern(
    r"\s[wb]\s++[-KQkq]{1,4}\s++(?:-|[a-h][1-8])(?:\s++\d++\s++\d++)?",
    example=" w KQkq - 0 1",
)
# A quote mark with no separator on either side of it.
_JOINING_QUOTE = pattern(r'[^\s,;|"]"++[^\s,;|"]', example='3"4')
# A separator and the tabs that only align the next cell.
_ALIGNING_TABS = pattern(r"([,;|])\t++", example=",\t")
# A comma and the cell after it, which may hold commas in quotes.
_COMMA_CELL = pattern(r',((?: *+"[^"]*+")?[^,]*+)', example=',"2,0"')
# A semicolon and the cell after it.
_SEMICOLON_CELL = pattern(r';((?: *+"[^"]*+")?[^;]*+)', example=";2")
# A tab and the cell after it.
_TAB_CELL = pattern(r'\t((?: *+"[^"]*+")?[^\t]*+)', example="\t2")
# A bar and the cell after it.
_BAR_CELL = pattern(r'\|((?: *+"[^"]*+")?[^|]*+)', example="| Q ")
# Cells with only spaces between them, some or all of which are in quotes.
_SPACED_CELLS = pattern(
    r"""\A *+(?:(?:"[^"]*+"|[^\s",;|]++)(?: ++|(?=[,;]|\Z))){2,}+[,; ]*+\Z""",
    example='"." "Q" "." "."',
)
# One of those cells.
_SPACED_CELL = pattern(r'"[^"]*+"|[^\s",;|]++', example='"Q"')
# A whole row of a grid in one pair of quotes, as a spreadsheet saves a pasted line.
_QUOTED_ROW = pattern(
    # The group's repeat is not possessive, because early Python 3.11 gets that wrong.
    r"""\A *+"((?:[-.*#QqXx_] *+[,;] *+)+[-.*#QqXx_])"[,; ]*+\Z""",
    example='".,Q,.,."',
)
_CELLS = {",": _COMMA_CELL, ";": _SEMICOLON_CELL, "\t": _TAB_CELL, "|": _BAR_CELL}


def split(text: str, line: int, legend: str) -> list[Phrase]:
    """Return the text as a phrase, or as several if each cell is a row or a board."""
    if ('"' in text or "'" in text) and has_stray_quote(text):
        return _split_without_quotes(text, line, legend)
    if "\n" in text and (rows := _rows_on_lines(text, line, legend)):
        return rows
    if not legend and _DIGITS.match(text) and (numbers := _read_digits(text, line)):
        return [Phrase(line, text, numbers, _matrix_row(numbers))]
    if not legend and _DRAWN_ROW.match(text):
        return [Phrase(line, text, (), text.replace(" ", ""))]
    if "/" in text and text.replace("/", "").replace("Q", "").isdecimal():
        return [Phrase(line, text, (), "", "fen", True)]

    bare, fens_with_fields = _FEN_FIELDS.subn("", text)
    cells = cells_of(bare)
    filled = [cell for cell in cells if cell]
    words = " ".join(filled).split()
    if words and (len(words) == fens_with_fields or all(map(is_fen, words))):
        return [Phrase(line, word, kind="fen", bracketed=True) for word in words]
    make_a_square = len(words) > 1 and set(map(len, words)) == {len(words)}
    if make_a_square and _are_drawn(words, legend):
        filled = words  # The line holds a whole grid, and each word is a row.
    elif len(filled) < 2 or not _are_rows(filled, legend, '"' in bare or "'" in bare):
        return [_phrase(cells, text, line)]
    return [_phrase(cells_of(c), c, line)._replace(bracketed=True) for c in filled]


def cells_of(text: str) -> list[str]:
    """Cut the text at the separator that it uses, and keep the blank cells."""
    if "\n" in text:
        text = " ".join(map(str.strip, text.split("\n")))
    if "\t" in text:
        text = _ALIGNING_TABS.sub(r"\1 ", text)
    text = text.replace("'", '"')
    if '"' in text:
        if _SPACED_CELLS.match(text):
            return [cell.strip(' \t"') for cell in _SPACED_CELL.findall(text)]
        if row := _QUOTED_ROW.match(text):
            text = row[1]
    if ";," in text and text.count(";") == 1 and text.rstrip(", ").endswith(";"):
        text = text.replace(";", "")  # It ends the row, and the commas are padding.
    if (stripped := text.strip()).startswith("|") and stripped.endswith("|"):
        text = stripped[1:-1]
    # A separator between the cells is preferred to one that only pads the ends.
    inner = text.strip(PADDING)
    used = [mark for mark in "|;\t," if mark in inner]
    separator = used[0] if used else "|" if "|" in text else max(",;\t", key=text.count)
    *cells, last = _CELLS[separator].findall(separator + text)
    return [cell.strip(' \t"') for cell in (*cells, last.rstrip(PADDING))]


def whole_number(word: str) -> int | None:
    """Read `2`, `2.0`, `2,0`, `2e+00`, `-0.0` or `True`. Give None for other words."""
    if len(word) < _SHORT_TEXT and word.isascii() and word.isdigit():
        return int(word)
    if not _NUMBER.match(word):
        return _TRUTH_VALUES.get(word.lower())
    value = min(float(word.lstrip("-\u2212").replace(",", ".")), float(TOO_LARGE))
    return int(value) if value.is_integer() else None


def is_fen(word: str) -> bool:
    """Say whether a word looks like a FEN, even one with a typing mistake in it."""
    if "/" not in word:
        return False
    return sum(map(word.count, "0123456789Qq/#Xx.")) >= _FEN_SHARE * len(word)


def has_stray_quote(text: str) -> bool:
    """Say whether a quote mark joins two cells, or has no partner among the cells."""
    text = text.replace("'", '"').strip()
    if text.count('"') % 2 and any(mark in text.strip('"') for mark in ',;"'):
        return True
    return _JOINING_QUOTE.search(text) is not None


def _split_without_quotes(text: str, line: int, legend: str) -> list[Phrase]:
    """Read text whose quote marks do not pair up, as if they were not there."""
    if _JOINING_QUOTE.search(text.replace("'", '"')):
        # The quote in 1"2 may be a separator, or a slip inside the number 12. It is
        # taken as a separator only if that uses every column of a board once.
        found = split(text.translate(_QUOTES_TO_SPACES), line, legend)
        numbers = found[0].numbers
        if numbers and len(set(numbers)) == len(numbers) >= max(numbers):
            return found
        if numbers or any(map(str.isalpha, set(text) - set(legend or SYMBOLS))):
            return [Phrase(line, text)]
    return split(text.translate(_WITHOUT_QUOTES), line, legend)


def _rows_on_lines(text: str, line: int, legend: str) -> list[Phrase]:
    """Return the rows of a grid that has brackets only around the whole of it.

    Return an empty list if the lines of the text are not the rows of a square grid.
    """
    if text.count("\n") > 2 * MAX_PICTURE:
        return []
    lines = [pair for pair in enumerate(text.split("\n"), line) if pair[1].strip()]
    rows = []
    for number, row_text in lines:
        row, *others = split(row_text, number, legend)
        if others or not 2 < len(row.symbols) == len(lines):
            return []
        is_one_number = len(row.numbers) == 1 and not set(row.symbols) <= {"0", "1"}
        if is_one_number or len(set(row.numbers)) > 2:
            return []  # The lines hold columns, such as 2.00 or 2 4 1 3.
        rows.append(row)
    return rows


def _read_digits(text: str, line: int) -> Sequence[int]:
    """Read numbers that are only digits. Give none if a cell is blank or has two."""
    if len(text) < _SHORT_TEXT and all(map(str.isdigit, cells := text.split(","))):
        return array("i", map(int, cells))  # An input may have a million such pairs.
    inner = text.strip(PADDING)
    separator = "," if "," in inner else ";" if ";" in inner else "\t"
    separators = inner.count(separator)
    if separators and _GAPS[separator].search(inner):
        return ()
    # The text may be 80 MB long, and splitting it all at once would take 700 MB.
    spaced, numbers, start = inner.translate(_PADDING_TO_SPACES), array("i"), 0
    while start < len(spaced):
        if (stop := spaced.find(" ", start + _SLICE)) < 0:
            stop = len(spaced)
        try:
            numbers.extend(map(int, spaced[start:stop].split()))
        except (OverflowError, ValueError):
            advice = "if it is several numbers, put spaces between them"
            raise fault(
                line, f"a number is too large for any board; {advice}"
            ) from None
        check_size(len(numbers) - 1, line)
        start = stop
    return numbers if separators in (0, len(numbers) - 1) else ()


def _matrix_row(numbers: Sequence[int]) -> str:
    """Return the numbers as a grid's symbols, if they use at most two digits."""
    if len(numbers) < 3 or numbers[0] != numbers[1] != numbers[2] != numbers[0]:
        return ""
    values = set(numbers)
    return "".join(map(str, numbers)) if len(values) <= 2 and max(values) <= 9 else ""


def _phrase(cells: list[str], text: str, line: int) -> Phrase:
    """Work out which numbers and which symbols some cells could stand for."""
    filled = [index for index, cell in enumerate(cells) if cell]
    inner = cells[filled[0] : filled[-1] + 1] if filled else []
    has_gaps = not all(inner)
    words = " ".join(inner).split()
    numbers = [value for value in map(whole_number, words) if value is not None]
    if has_gaps or len(numbers) < len(words):
        numbers = []

    symbols = ""
    if len(cells) > 1 and max(map(len, cells)) < 2:
        # If the empty squares have a symbol, then blank cells can only be a margin.
        has_margin = not has_gaps and not EMPTIES.isdisjoint(inner)
        symbols = "".join([cell or BLANK for cell in (inner if has_margin else cells)])
    elif len(numbers) > 1:
        symbols = "".join(map(str, numbers)) if max(numbers) <= 9 else ""
    elif len(words) == 1 or set(map(len, words)) <= {1} or _are_drawn(words, ""):
        symbols = "" if has_gaps else "".join(words)
    return Phrase(line, text, numbers, symbols)


def _are_drawn(words: list[str], legend: str) -> bool:
    """Say whether some words are made of a grid's symbols, and are not numbers."""
    symbols = set("".join(words))
    if legend or symbols <= set(SYMBOLS):
        return symbols <= set(legend or SYMBOLS)
    if symbols <= {"0", "1"}:
        # A number does not start with a zero, but a row such as 0100 may.
        return any(word[0] == "0" for word in words if len(word) > 1)
    return len(symbols) == 2 and None in map(whole_number, words)


def _are_rows(cells: list[str], legend: str, quoted: bool) -> bool:
    """Say whether each cell is a whole row or board, as in `".Q..", "...Q"`."""
    if None not in map(whole_number, cells) and not _are_drawn(cells, legend):
        return False  # A cell such as 2,0 is one number, but 2,4 is a pair.
    rows = [cell.replace(",", " ").split() for cell in cells]
    words = [word for row in rows for word in row]
    if min(map(len, cells)) > 1 and words and _are_drawn(words, legend):
        return True
    numbers = [value for value in map(whole_number, words) if value is not None]
    if len(numbers) < len(words) or min(map(len, rows)) < 2:
        return False
    could_be_one_board = max(numbers) >= len(numbers) - 1
    return not could_be_one_board and (quoted or len(set(map(len, rows))) == 1)
