# cython: language_level=3, wraparound=False, cdivision=True, auto_pickle=False
# cython: freethreading_compatible=True, autotestdict=False
"""The colour split, which is what makes large counts fast.

It counts the ways to put queens on each colour of square separately, and multiplies
them. Read docs/algorithm.md first, and then start at split/loops.pxi.

Each colour of square is made of two "quarters" of the board, and a "placement" is some
queens on one quarter. A "join" counts the pairs of placements, one from each of a
colour's quarters, that share no diagonal. One side of a join is sorted and "held" in
memory, while the other side "passes" it. A "box" is the work of one call: lists of ways
to share the rows and columns between the colours. Each way is called a "term".
"""

# The parts are included, from the smallest up, so that they can inline each other.
include "split/component.pxi"  # the settings and state that all parts share
include "split/quarters.pxi"  # lists the placements on one quarter
include "split/terms.pxi"  # checks a box, and copies it into C arrays
include "split/side.pxi"  # describes one side of a join
include "split/tile.pxi"  # the sets of columns that are held at one time
include "split/band.pxi"  # the sets of rows that pass at one time
include "split/tree.pxi"  # sorts held placements by the diagonals they use
include "split/dictionary.pxi"  # encodes held placements for tally.pxi
include "split/trim.pxi"  # skips held placements whose terms have weight 0
include "split/tally.pxi"  # the join that counts the pairs in bulk
include "split/table.pxi"  # stores one colour's counts, for the other to use
include "split/sieve.pxi"  # the join that finds the pairs one by one
include "split/choice.pxi"  # chooses which of those two joins a box gets
include "split/loops.pxi"  # the main loops, over the tiles and the bands
