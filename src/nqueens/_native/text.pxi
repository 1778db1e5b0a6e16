# Boards to text. Joining a million short strings in Python would take longer
# than finding the boards.
# Uses: kernel, memory.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

cdef enum:
    STRIP = 16  # copying whole strips of bytes needs no call to memcpy


def format_boards(bytes boards, cells, bytes opening, bytes separator, bytes closing):
    """Return opening + separator.join(cells[c] for c in board) + closing, for each."""
    cdef size_t n = len(cells), size = len(boards)
    if not 1 <= n <= NQ_MAX_LINES or size % n:
        raise ValueError("the boards must be n bytes each")

    # Snippet c is column c and a separator. The next n end a board and open another.
    snippets = [cell + separator for cell in cells]
    snippets += [cell + closing + opening for cell in cells]
    cdef size_t lengths[2 * NQ_MAX_LINES]
    cdef size_t i, row, strip, at, snippet, longest = max(map(len, snippets))
    cdef size_t stride = (longest + STRIP) // STRIP * STRIP
    for i in range(2 * n):
        lengths[i] = len(snippets[i])
    cdef bytes padded = b"".join([text.ljust(stride) for text in snippets])

    cdef Memory memory = Memory()
    cdef char *start = NULL
    reserve(memory, &start, len(opening) + size * stride)
    cdef const char *source = padded
    cdef const uint8_t *columns = boards
    cdef char *end = start + len(opening)
    memcpy(start, <const char *>opening, len(opening))
    for i in range(size // n):
        for row in range(n):
            snippet = columns[i * n + row]
            if snippet >= n:
                raise ValueError("a column is off the board")
            if row + 1 == n:
                snippet += n
            for strip in range(stride // STRIP):
                at = strip * STRIP
                memcpy(end + at, source + snippet * stride + at, STRIP)
            end += lengths[snippet]
    return start[:end - start - len(opening)]
