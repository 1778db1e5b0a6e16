# Writes many boards as text.
#
# Joining a million short strings in Python would take longer than finding the boards.
# So the text for each column is prepared once, as a "snippet", and the output is made
# by copying one snippet for each queen.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from nqueens._native.kernel cimport NQ_MAX_LINES
from nqueens._native.support cimport Memory, reserve

cdef enum:
    # Snippets are copied in strips of this many bytes. The C compiler turns a memcpy of
    # a small, constant size into one load and one store, with no function call.
    STRIP = 16


def format_boards(bytes boards, cells, bytes opening, bytes separator, bytes closing):
    """Return the text of all the boards, one after another.

    `boards` has n bytes for each board, and `cells[c]` is the text for a queen in
    column c. A board is written as

        opening + separator.join(cells[c] for c in board) + closing
    """
    cdef size_t n = len(cells), size = len(boards)
    if not 1 <= n <= NQ_MAX_LINES or size % n:
        raise ValueError("the boards must be n bytes each")

    # Snippet c is the text for column c, and then a separator. Snippet n + c is for the
    # last row: after the column, it closes this board and opens the next.
    snippets = [cell + separator for cell in cells]
    snippets += [cell + closing + opening for cell in cells]
    cdef size_t lengths[2 * NQ_MAX_LINES]
    cdef size_t i, row, strip, at, snippet, longest = max(map(len, snippets))
    # Pad all the snippets to the same whole number of strips. Copying one also copies
    # its padding, but the next snippet then overwrites that.
    cdef size_t stride = (longest + STRIP) // STRIP * STRIP
    for i in range(2 * n):
        lengths[i] = len(snippets[i])
    cdef bytes padded = b"".join([text.ljust(stride) for text in snippets])

    cdef Memory memory = Memory()
    cdef char *start = NULL
    reserve(memory, &start, len(opening) + size * stride, sizeof(start[0]))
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
    # The last snippet has opened a board that does not exist, so leave that out.
    return start[:end - start - len(opening)]
