"""Turns input bytes into numbered lines of plain text, from which boards are read."""

import io
from collections.abc import Iterator
from functools import partial
from itertools import repeat
from typing import TextIO

from nqueens._base.limits import MAX_BOARD

MAX_BOARD_TEXT = 128 * 2**20  # The most characters that one board's text may have.
Line = tuple[int, str]  # A line's number, from 1, and its text.
_LONGEST_EXCERPT = 20  # In characters.
PROMPT = "Enter the number of queens: "
# A longer line is never split all at once, since each piece takes some 60 bytes.
LONG_LINE = 2**16
# These set a terminal's colours. grep also sends the K, and tput the (B.
_COLOUR_CODE = r"\x1b(?:\[[0-9;:]*+[mK]|\(B)"
# NumPy prints np.int64(2), np.str_('Q'), np.True_ and array([2, 4], dtype=int8).
_NUMPY_TYPES = (
    r"\b(?:np|numpy)\.(?:(?:u?int|float|str_)\w*+\(([^()]*+)\)|(True|False)_)"
    r"|\b(?:np\.)?array(?=\()|\bdtype=[\w'<>]++"
)
_ZEROS = str.maketrans("123456789", "000000000")
_REMEMBERED_LINES = 1000  # This many lines at the top are converted only once.
_LINE_BREAKS = "\n\v\f\x1c\x1d\x1e\x85\u2028\u2029"


class _LookAlikes(dict[int, str]):
    """For `str.translate`: the plain text that each pasted character stands for."""

    def __missing__(self, code: int) -> str:
        import unicodedata

        character = chr(code)
        name, category = (
            unicodedata.name(character, ""),
            unicodedata.category(character),
        )
        if category == "Cf" or name.startswith("VARIATION SELECTOR"):
            plain = ""  # These are invisible, like the zero-width space.
        elif name.endswith("CHESS QUEEN"):
            plain = "Q"
        elif name.startswith("BOX DRAWINGS"):
            plain = "|" if name.endswith("VERTICAL") else "="
        elif category in _PLAIN_BY_CATEGORY:
            plain = _PLAIN_BY_CATEGORY[category]
        elif category == "Nd":
            plain = str(unicodedata.digit(character))
        elif category == "No":
            plain = character  # A superscript or a fraction must not become digits.
        else:  # This covers the full-width forms.
            plain = unicodedata.normalize("NFKC", character)
        self[code] = plain
        return plain


# Unicode's categories for spaces, for dashes, and for opening and closing quotes.
_PLAIN_BY_CATEGORY = {"Zs": " ", "Pd": "-", "Pi": '"', "Pf": '"'}
_TO_ASCII = _LookAlikes({ord("\N{IDEOGRAPHIC COMMA}"): ",", ord("\N{MINUS SIGN}"): "-"})


def decode(stream: io.BufferedReader) -> TextIO:
    """Wrap a stream of UTF-8, UTF-16 or UTF-32 bytes as a stream of text."""
    from json import detect_encoding

    # An invalid byte becomes U+FFFD. It is then reported with its line number, like any
    # other unexpected character.
    return io.TextIOWrapper(stream, detect_encoding(stream.peek(4)), errors="replace")


def open_text(text: str | bytes) -> TextIO:
    """Return a text stream over a string, or over UTF-8, UTF-16 or UTF-32 bytes."""
    if isinstance(text, str):
        return io.StringIO(text, newline=None)
    if not isinstance(text, bytes | bytearray):
        raise TypeError(f"text must be str or bytes, not {type(text).__name__}")
    return decode(io.BufferedReader(io.BytesIO(text)))


def to_ascii(text: str) -> str:
    """Replace the characters that look like ASCII ones, and delete invisible marks."""
    return text if text.isascii() else text.translate(_TO_ASCII)


def shape_of(text: str) -> str:
    """Write each digit as a 0, so that a listing's numbered labels look alike."""
    return text.translate(_ZEROS)


def numbered_lines(stream: TextIO) -> Iterator[Line]:
    """Yield each line as plain text, with its number as a text editor counts them."""
    read_line = partial(stream.readline, MAX_BOARD_TEXT + 1)
    remembered: dict[str, str] = {}  # A listing of grids has few different lines.
    for number, text in enumerate(iter(read_line, ""), 1):
        if text in remembered:
            yield number, remembered[text]
        elif len(text) > LONG_LINE:
            check_length(len(text), number)
            yield from zip(repeat(number), _parts_of_long_line(text))
        else:
            # As a quick test, each of NumPy's words has a p or a y.
            has_marks = "\x1b" in text or "p" in text or "y" in text
            plain = _plain(text) if has_marks or not text.isascii() else text
            # A form feed or U+2028 also ends a line, but does not advance the number.
            parts = plain.splitlines()
            if number < _REMEMBERED_LINES and len(parts) == 1:
                remembered[text] = parts[0]
            for line in parts:
                yield number, line


def _plain(text: str) -> str:
    """Remove what makes no difference: colours, NumPy's types and look-alikes."""
    import re

    text = to_ascii(text)
    if "\x1b" in text:
        text = re.sub(_COLOUR_CODE, "", text)
    if "np." in text or "numpy." in text or "array(" in text or "dtype=" in text:
        text = re.sub(_NUMPY_TYPES, r"\1\2", text)
    return text


def _parts_of_long_line(text: str) -> Iterator[str]:
    """Do as `splitlines` does, but lazily, and shorten any long run of spaces."""
    import re

    text = _plain(text)
    if "   " in text:
        text = re.sub("   ++", "  ", text)
    if sum(map(text.count, _LINE_BREAKS)) < LONG_LINE:
        return iter(text.splitlines())
    return (part[1] for part in re.finditer(f"(?s)([^{_LINE_BREAKS}]*+).?", text))


def fault(line: int, cause: str) -> ValueError:
    """Make the error for some text that cannot be read."""
    return ValueError(f"line {line}: {cause}")


def unreadable(line: int, what: str) -> ValueError:
    """Make the error for some text in no known form, which shows two that are read."""
    advice = "write a board as its columns, 2 4 1 3, or draw it in rows such as .Q.."
    return fault(line, f"cannot tell what {what} is; remove it, or {advice}")


def with_keywords(message: str) -> str:
    """Turn the flags that an error advises into Python's keywords, such as base=1."""
    import re
    import shlex

    def keyword(advice: re.Match[str]) -> str:
        flag, value = advice["flag"], advice["value"] or ""
        if value and flag != "base":
            value = repr(shlex.split(value)[0])
        return f"{advice['verb']} {'form' if flag == 'from' else flag}={value}"

    flags = r"(?P<verb>say|or|correct|leave out) --(?P<flag>from|base|legend)"
    return re.sub(rf"{flags}(?: (?P<value>[^\s,;]++))?", keyword, message)


def check_length(length: int, line: int) -> None:
    """Refuse a board whose text has grown past the limit."""
    if length > MAX_BOARD_TEXT:
        raise fault(line, "one board's text may take up to 128 MB")


def check_size(n: int, line: int, most: int = MAX_BOARD) -> None:
    """Raise an error that names the line, unless the board's size is 0 to `most`."""
    if not 0 <= n <= most:
        raise fault(line, f"this board's size must be from 0 to {most:,}")


def excerpt(text: str) -> str:
    """Quote a text for an error message, on one short line."""
    if len(text) > _LONGEST_EXCERPT:
        text = text[:_LONGEST_EXCERPT] + "..."
    return repr(text)
