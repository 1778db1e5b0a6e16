"""The largest input that each function takes."""

MAX_SPLIT = 30  # a quarter's line fits four bits
MAX_TURNED = 32  # the diagonals of one direction fit a word
MAX_SEARCH = 64  # a row fits one word
MAX_BOARD = 10_000_000
MAX_PICTURE = 2_000
MAX_THREADS = 65_536
MAX_PUZZLE = 1_000_000
MAX_GALLERY = 200
MAX_SAMPLES = 100_000_000
