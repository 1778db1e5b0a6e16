"""The largest input that each function takes."""

# The largest n for the colour split. It works on half the rows and half the columns at
# a time, and the core stores the index of one of those in four bits.
MAX_SPLIT = 30
# The largest n for an exhaustive search, which keeps each row in a 64-bit word.
MAX_SEARCH = 64
MAX_BOARD = 10_000_000  # The largest n for solving an empty board, or checking a board.
MAX_PICTURE = 2_000  # The largest n for the formats that show every square.
# The sizes that `nqueens bench` can time. Pure Python takes seconds for the largest.
MIN_BENCH, MAX_BENCH = 4, 16
MAX_THREADS = 65_536
MAX_PUZZLE = 1_000_000  # The largest n for a `Puzzle`.
MAX_GALLERY = 200  # The most boards in one picture.
MAX_FRAMES = 5_000  # The most boards in one animation.
MAX_SAMPLES = 100_000_000  # The most boards that one call of `sample` returns.
