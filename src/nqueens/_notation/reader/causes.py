"""Works out why some text cannot be read, so that the error can name the real cause.

The first thing that a parser fails on is often only a symptom. In `1 . Q . .`, for
example, the dot is not a number, but the cause is that the grid's rows are numbered.
"""

from nqueens._notation.reader import around
from nqueens._notation.reader.cells import cells_of, has_stray_quote, whole_number
from nqueens._notation.reader.notes import quote
from nqueens._notation.reader.patterns import pattern
from nqueens._notation.reader.phrase import SMALLEST_USUAL_BOARD, SYMBOLS, Phrase
from nqueens._notation.text import excerpt, fault

SPACES_ARE_NOT_SQUARES = (
    "spaces do not count as empty squares, so draw the empty squares as dots"
)
NUMBERED_ROWS = "the grid's rows are numbered; remove those numbers"
_ESCAPE = "\x1b"  # Every code that sets a terminal's colours starts with this.
_COLOUR_CODES = "this line has a terminal's colour codes; print it without colours"
_WRITE_COLUMNS = "write each row's column, as in 2 4 1 3"

# A square as chess players name it.
_CHESS_SQUARE = pattern(r"\AQ?[a-pA-P][1-9]\d?\.?\Z", example="Qb4")
# A number given to a key, or a row joined to its column.
KEY_AND_VALUE = pattern(r"""\d[])"']?\s?(?:[:=]|=>|->)\s?\d""", example="q1=2")
# A row or a column that is spelt out in words.
_SPELT_OUT = pattern(r"(?i)\b(?:row|col|column)[\s:=]{0,3}\d", example="row 1")
# A number below zero.
_NEGATIVE = pattern(r"\A[-\u2212]\d[\d.]*+\Z", example="-1")
# A number that has a fraction.
_FRACTION = pattern(r"\A-?\d*+(?:\.\d++(?:[eE]-\d++)?|[eE]-\d++)\Z", example="0.9999")
# Numbers with a separator that is not read.
_ODDLY_SEPARATED = pattern(r"\A\d++(?:(?:-|->|\.|:|_|\+)\d++){3,}\Z", example="2-4-1-3")
# A row and a column that are joined by a dash, as Prolog prints them.
_DASHED_PAIR = pattern(r"\A\d++-\d++\Z", example="1-2")
# A number inside the name of its type, as NumPy prints it in a list.
_TYPED_NUMBER = pattern(r"\b(?:u?int|float)\d\d?\(\d", example="np.int64(2)")
# A position from a game of chess.
_CHESS_POSITION = pattern(
    r"(?i)\A(?:[1-8kqrbnp]{1,8}/){7}[1-8kqrbnp]{1,8}\Z", example="4k3/8/8/8/8/8/8/4K3"
)


def blame(phrase: Phrase, form: str) -> ValueError:
    """Return the error that says why a phrase cannot be read in the given form."""
    if phrase.kind == "fault":
        return ValueError(phrase.text)
    line, text = phrase.line, phrase.text
    words = " ".join(cells_of(text)).split()
    bad_words = [word for word in words if whole_number(word) is None]
    if phrase.kind == "data" and has_stray_quote(text):
        return fault(line, "a quote mark is out of place; remove it")
    if phrase.numbers or phrase.kind in ("fen", "param") or not words:
        cause = f"{excerpt(text)} is not in the {form} form"
        return fault(line, f"{cause}; correct it, or name its form with --from")
    if not bad_words:
        advice = "fill it in, or remove the spare separator"
        return fault(line, f"a cell between two numbers is empty; {advice}")
    line += text.count("\n", 0, max(text.find(bad_words[0]), 0))
    cause = other_notation(text) or _bad_word(text, words, bad_words, form)
    return fault(line, cause)


def no_board(line: int, text: str) -> ValueError:
    """Return the error for an input that has only words, such as those given."""
    if cause := other_notation(text):
        return fault(line, cause)
    advice = _WRITE_COLUMNS + ", or draw the board with Q and dots"
    if text.lstrip().startswith("$"):
        advice = "a line that starts with $ is taken for a prompt, so remove the $"
    elif around.may_hold_data(text):
        advice = "if it holds a board, put that on a line of its own"
    return fault(
        line, f"{quote(text)} looks like words, and there is no board; {advice}"
    )


def other_notation(text: str) -> str:
    """Describe the text's notation if it is a common one that is not read."""
    if _ESCAPE in text:
        return _COLOUR_CODES
    if _TYPED_NUMBER.search(text):
        cause = "the numbers are inside the name of their type, as in np.int64(2)"
        return f"{cause}; convert each with int() before printing it"
    tokens = around.tokens_of(text)
    if len(list(filter(_DASHED_PAIR.match, tokens))) * 2 > len(tokens) > 1:
        cause = f"{quote(text)} joins its pairs with dashes, which is not read"
        return f"{cause}; write each square as in (1, 2)"
    if len(list(filter(_CHESS_SQUARE.match, tokens))) * 2 > len(tokens):
        cause = f"{quote(text)} is in chess notation, which is not read"
        return f"{cause}; {_WRITE_COLUMNS}"
    if any(map(_CHESS_POSITION.match, tokens)):
        return "this FEN has pieces other than queens; remove them"
    if _ODDLY_SEPARATED.match(text.strip()):
        return f"{quote(text)} has an unknown separator; use spaces or commas"
    if KEY_AND_VALUE.search(text) or _SPELT_OUT.search(text):
        cause = f"{quote(text)} gives the queens by key or by name, which is not read"
        return f"{cause}; {_WRITE_COLUMNS}"
    if _is_numbered_row(text, tokens):
        return NUMBERED_ROWS
    return ""


def _is_numbered_row(text: str, tokens: list[str]) -> bool:
    """Say whether the text is a row of a grid with a number at its start or its end."""
    squares = list(tokens)
    for end in 0, -1:
        if squares and squares[end].rstrip(":.").isdecimal():
            del squares[end]
    symbols = "".join(squares)
    if len(squares) == len(tokens) or any(map(str.isdigit, symbols)):
        return False
    cells = max(len(symbols), len(cells_of(text)) - 1)
    has_usual_symbol = not set(symbols).isdisjoint(SYMBOLS)
    is_a_row = cells >= SMALLEST_USUAL_BOARD or "|" in text
    return is_a_row and has_usual_symbol and len(set(symbols)) <= 3


def _bad_word(text: str, words: list[str], bad_words: list[str], form: str) -> str:
    """Say what is wrong with the first word that is not a number, and what to do."""
    bad = bad_words[0]
    cause = f"{excerpt(bad)} is not a whole number"
    if _NEGATIVE.match(bad):
        return (
            f"{cause} from 0 up; for an empty row or square write 0, "
            "and put the size on a line above"
        )
    if _FRACTION.match(bad):
        return f"{cause}; round it, or remove it if it is not part of a board"
    if form == "grid":
        cause = f"{excerpt(text.strip())} is not a row of the grid"
        return f"{cause}; write one symbol for each square, and nothing else"
    if len(bad_words) == len(words):
        joined = "".join(words)
        has_usual_symbol = not set(joined).isdisjoint(SYMBOLS)
        if set(joined) <= set(SYMBOLS):
            return f"{cause}; if it is a row of a grid, say --from grid"
        if len(set(joined)) <= 3 or (has_usual_symbol and len(joined) > 3):
            return (
                f"{excerpt(text.strip())} looks like a row, but it does not start a "
                "square grid; draw each square as one symbol, such as Q or a dot"
            )
        return f"{cause}; correct it, or remove the line if it is a title"
    count = len(bad_words)
    counting = [str(number) for number in range(1, len(words) - count + 1)]
    if len(counting) >= SMALLEST_USUAL_BOARD and words[count:] == counting:
        return f"{cause}; remove it, or the whole line if that is a table's header"
    at_an_end = bad_words in (words[:count], words[-count:])
    if at_an_end and len(words) - count >= SMALLEST_USUAL_BOARD:
        return f"{cause}; remove it, or put the board's numbers in brackets"
    return f"{cause}; correct it, or remove the line if it is not a board"


def is_telling(words: str) -> bool:
    """Say whether some words may be a board in a notation that is not read."""
    has_row = around.may_hold_data(words) and "=" not in words
    return has_row or bool(other_notation(words))


def second_board(first: Phrase, puzzle_start: Phrase, size: int) -> ValueError:
    """Return the error for data that follows a puzzle and starts at `first`."""
    if first.kind == "fault":
        return ValueError(first.text)
    if first.kind == "data" and not (first.numbers or first.symbols):
        return blame(first, "columns")
    text = first.whole_line or first.text
    cause = (
        f"a second board starts at {excerpt(text.strip())}, but a puzzle is one board"
    )
    advice = "remove it, or give each puzzle its own file"
    if size == 1 and puzzle_start.is_lone:
        advice = f"if line {puzzle_start.line} only counts the puzzles, remove it"
    elif len(first.numbers) == 2 == size and puzzle_start.is_lone:
        cause = f"more squares follow, but the size on line {puzzle_start.line} is 2"
        advice = (
            "if that counts the queens, write the size there and say --from squares"
        )
    elif len(first.symbols) == size == len(puzzle_start.symbols) and size > 1:
        advice = f"a grid that is {size} wide must have exactly {size} rows"
        if len(set(puzzle_start.symbols)) == 1:
            advice += f", so remove line {puzzle_start.line} if it is a border"
    return fault(first.line, f"{cause}; {advice}")


def spoilt_row(words: str, row: Phrase) -> str:
    """Say what is wrong with some words, if they are really a row like `row`."""
    if not row.symbols:
        return ""
    if _ESCAPE in words:
        return _COLOUR_CODES
    width = len(around.tokens_of(row.text))
    if _is_written_like(around.tokens_of(words)[:width], row):
        return f"{quote(words)} has words after the row's squares; remove the words"
    return ""


def ends_in_row(words: str, row: Phrase) -> bool:
    """Say whether some words end in a row or a pair that is written like `row`."""
    width = len(around.tokens_of(row.text))
    return _is_written_like(around.tokens_of(words)[-width:], row)


def _is_written_like(tokens: list[str], row: Phrase) -> bool:
    """Say whether the tokens are a row or a pair in the same style as `row`."""
    if row.is_lone or not (row.symbols or len(row.numbers) == 2) or row.bracketed:
        return False
    lengths = list(map(len, around.tokens_of(row.text)))
    if not tokens or list(map(len, tokens)) != lengths:
        return False
    if row.numbers:
        return None not in map(whole_number, tokens)
    return set("".join(tokens)) <= set(row.symbols + "Q")
