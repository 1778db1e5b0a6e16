"""Turns input bytes into numbered lines of plain text, from which boards are read."""

import io
from collections.abc import Iterator
from functools import partial
from typing import TextIO

from nqueens._base.limits import MAX_BOARD

MAX_BOARD_TEXT = 128 * 2**20  # The most characters that one board's text may have.
Line = tuple[int, str]  # A line's number, from 1, and its text.
_LONGEST_EXCERPT = 20  # In characters.
PROMPT = "Enter the number of queens: "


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


def lines(stream: TextIO) -> Iterator[Line]:
    """Yield each line with its number, counted as a text editor counts them."""
    read_line = partial(stream.readline, MAX_BOARD_TEXT + 1)
    for number, text in enumerate(iter(read_line, ""), 1):
        if len(text) > MAX_BOARD_TEXT:
            check_length(len(text), number)
        # A form feed or U+2028 also ends a line, but does not advance the number.
        for line in (text if text.isascii() else to_ascii(text)).splitlines():
            yield number, line


def fault(line: int, cause: str) -> ValueError:
    """Make the error for some text that cannot be read."""
    return ValueError(f"line {line}: {cause}")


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
