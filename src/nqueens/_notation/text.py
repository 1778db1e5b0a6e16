"""From bytes in whatever encoding to plain, numbered lines."""

import io
from collections.abc import Iterator
from typing import TextIO

from nqueens._base.limits import MAX_BOARD

MAX_BOARD_TEXT = 128 * 2**20
Line = tuple[int, str]  # its number, and its text

# Not NFKC, which would also turn a superscript or a fraction into digits.
_TO_ASCII = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **dict.fromkeys([0xFEFF, 0x200B, 0x200E, 0x200F, 0x2060]),  # invisible marks
    **dict.fromkeys([0xFE0E, 0xFE0F]),  # which choose a text or an emoji queen
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000], ord(" ")),
    **dict.fromkeys([0x2018, 0x2019, 0x201C, 0x201D], ord('"')),
    **dict.fromkeys([0x265B, 0x2655], ord("Q")),
    **dict.fromkeys(range(0x2500, 0x2580), ord("+")),  # the rules of a drawn table,
    **dict.fromkeys([0x2502, 0x2503, 0x2551], ord("|")),  # and its bars
    0x3001: ord(","),
}


def decode(stream: io.BufferedReader) -> TextIO:
    """Read UTF-8, UTF-16 or UTF-32."""
    from json import detect_encoding

    # A bad byte becomes U+FFFD, so that it is reported with its line like any other.
    return io.TextIOWrapper(stream, detect_encoding(stream.peek(4)), errors="replace")


def open_text(text: str | bytes) -> TextIO:
    """Read a string, or bytes in any of the encodings."""
    if isinstance(text, str):
        return io.StringIO(text, newline=None)
    if not isinstance(text, bytes | bytearray):
        raise TypeError(f"text must be str or bytes, not {type(text).__name__}")
    return decode(io.BufferedReader(io.BytesIO(text)))


def to_ascii(text: str) -> str:
    """Put ASCII in place of its look-alikes."""
    return text if text.isascii() else text.translate(_TO_ASCII)


def lines(stream: TextIO) -> Iterator[Line]:
    """Yield the lines, numbered as an editor would."""
    number = 0
    while text := stream.readline(MAX_BOARD_TEXT + 1):
        number += 1
        check_length(len(text), number)
        for line in to_ascii(text).splitlines() or [""]:  # at a form feed or U+2028 too
            yield number, line


def fault(line: int, cause: str) -> ValueError:
    """Make the error for some text that cannot be read."""
    return ValueError(f"line {line}: {cause}")


def check_length(length: int, line: int) -> None:
    """Refuse a board whose text has grown past the limit."""
    if length > MAX_BOARD_TEXT:
        raise fault(line, "one board's text may take up to 128 MB")


def check_size(n: int, line: int, most: int = MAX_BOARD) -> None:
    """Refuse a board that has too many rows for its form, or for a puzzle."""
    if not 0 <= n <= most:
        raise fault(line, f"this board's size must be from 0 to {most:,}")


def excerpt(text: str) -> str:
    """Quote a text for an error message, on one short line."""
    return repr(text if len(text) <= 20 else text[:20] + "...")
