"""The compiled core, except for the backtracker, which is `nqueens/_core.pyx`.

- `colour_split.pyx` makes large counts fast. Its parts are in `split/`.
- `searches.pyx` solves puzzles, and counts symmetrical boards. Its parts are in
  `search/`.
- `helpers.pyx` checks and formats boards in bulk. Its parts are in `bulk/`.
- `support.pyx` and the `.pxd` files have what those modules share.
- `kernels/` has the innermost loops, in C. They are compiled once for each instruction
  set, such as AVX2 or NEON. Start at `kernels/kernel.h`.

`nqueens._compiled` puts the modules together as a backend. These conventions hold in
all of them:

- A board comes in as `open_squares`, which has a bitmask for each row. Bit c is set if
  a queen may stand in column c. Boards go out as bytes, with one column for each row.
- Long loops release the GIL, so that threads can count in parallel. A function marked
  `noexcept nogil` cannot fail. One marked `except -1 nogil` can raise an exception: it
  takes the GIL just to do so, and returns -1 to tell its caller.
- Indexing is not checked, and integer division works as in C. So sizes are checked
  once, where they arrive from Python.
- Each object is used by one thread at a time, except that any thread may call
  `Flag.stop`. No global variable changes after import, so there are no locks.
"""
