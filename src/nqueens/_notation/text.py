"""Turns input bytes into numbered lines of plain text, from which boards are read."""

import io
from collections.abc import Iterator
from typing import TextIO

from nqueens._base.limits import MAX_BOARD

MAX_BOARD_TEXT = 128 * 2**20  # The most characters that one board's text may have.
Line = tuple[int, str]  # A line's number, from 1, and its text.
_LONGEST_EXCERPT = 20  # In characters.

# The ASCII for characters that come with pasted text. None deletes a character.
# Unicode's NFKC normalisation is not used, because it would also turn a superscript or
# a fraction into digits.
_TO_ASCII = {
    # The full-width forms of ASCII characters.
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    # Invisible marks, such as the byte order mark and the zero-width space.
    **dict.fromkeys([0xFEFF, 0x200B, 0x200E, 0x200F, 0x2060]),
    # The selectors that choose between the text and the emoji style of a symbol.
    **dict.fromkeys([0xFE0E, 0xFE0F]),
    # Non-breaking spaces, and spaces of other widths.
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000], ord(" ")),
    # Curly quotes.
    **dict.fromkeys([0x2018, 0x2019, 0x201C, 0x201D], ord('"')),
    # The black and the white chess queen.
    **dict.fromkeys([0x265B, 0x2655], ord("Q")),
    # Box-drawing characters become "+", except that the vertical bars become "|".
    **dict.fromkeys(range(0x2500, 0x2580), ord("+")),
    **dict.fromkeys([0x2502, 0x2503, 0x2551], ord("|")),
    # The ideographic comma.
    0x3001: ord(","),
}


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
    number = 0
    while text := stream.readline(MAX_BOARD_TEXT + 1):
        number += 1
        check_length(len(text), number)
        # A form feed or U+2028 also ends a line, but does not advance the number.
        for line in to_ascii(text).splitlines() or [""]:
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
