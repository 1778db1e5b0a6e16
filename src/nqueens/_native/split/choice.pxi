# Decides how to count a box: which join the major colour gets, and which rows are held.
# No choice changes the count, so a poor one only wastes time.
#
# A box is a batch of terms, and a term is one way to share the rows and columns between
# the two colours of square. The major colour is the one with more queens (terms.pxi).
# A term gives each colour two groups of placements, and a join counts their pairs that
# share no diagonal. One group's rows are "held", and the other's "pass" (side.pxi).
#
# The time of the tally join (tally.pxi) depends on the length of the groups. The time
# of the sieve (sieve.pxi) depends mostly on the hits, which are the pairs of placements
# that share no diagonal. Neither is known in advance. So this file surveys the box: it
# measures both on a few terms, spread evenly through the box. It takes the same terms
# on every run.

from libc.math cimport sqrt
from libc.stdint cimport uint32_t, uint64_t

cdef enum:
    # Smaller boards always get the tally join. A survey would cost more than it saves.
    SMALLEST_SIEVED_BOARD = 14
    # On smaller boards the even rows are always held, because a deeper tree costs more
    # time than it saves.
    SMALLEST_DEEP_BOARD = 17
    # A box counts as large if it has more even row sets, or more odd ones, than this.
    SHORT_LIST = 32

    # The survey looks at FEWEST_SURVEYED terms, and one more for each TERMS_PER_SAMPLE
    # in the box, up to MOST_SURVEYED.
    FEWEST_SURVEYED = 32
    MOST_SURVEYED = 256
    TERMS_PER_SAMPLE = 16384
    SURVEY_BUDGET = 1 << 20  # It stops early once it has listed this many placements.
    SURVEY_PLACEMENTS = 64  # It tests at most this many placements of each group.


cdef struct Choice:
    bint sieve  # whether the major colour gets the sieve, rather than the tally join
    bint odd_rows_held  # rather than the even ones; see side.pxi
    bint trims  # whether the terms of weight 0 are skipped; see trim.pxi
    double size  # the typical length of the major colour's groups, or 0 if not surveyed


cdef struct Survey:
    # Averages over the terms that were looked at, for the major colour.
    double size  # the length of a group, as the square root of the pairs in a term
    double hits  # the pairs in a term that share no diagonal


cdef int choose(Lister lister, Terms terms, Choice *choice) except -1 nogil:
    """Fill in `choice` for a box. The settings can force either decision."""
    cdef Settings settings = lister.settings
    cdef Survey survey = Survey(size=0, hits=0)
    cdef double nonzero_share = terms.even_cols.nonzero_share  # of the terms' weights
    cdef bint can_trim = terms.n % 2 and nonzero_share < settings.trim_below
    cdef double most_hits
    choice.sieve = settings.join == SIEVE
    cdef bint free_to_choose = settings.join in (CHEAPER_JOIN, DEARER_JOIN)
    if free_to_choose and terms.n >= SMALLEST_SIEVED_BOARD:
        take_survey(lister, terms, &survey)
        most_hits = break_even_hits(survey.size, lister.kernel.lanes)
        if can_trim and terms.black == MINOR and terms.n >= SMALLEST_DEEP_BOARD:
            # White is the major colour here. For white, only the tally join can skip
            # the terms of weight 0, so favour it. The square is a rough model of that.
            most_hits *= nonzero_share * nonzero_share
        choice.sieve = survey.hits < most_hits
    if settings.join == DEARER_JOIN:  # This is for checking a count another way.
        choice.sieve = not choice.sieve
    choice.size = survey.size

    if terms.odd_rows.count > MAX_HELD_ROWS:
        choice.odd_rows_held = False
    elif settings.held_rows == CHEAPER_ROWS:
        choice.odd_rows_held = odd_rows_are_cheaper(terms, choice.sieve)
    else:
        choice.odd_rows_held = settings.held_rows == ODD_ROWS
    choice.trims = can_trim and choice.odd_rows_held
    return 0


cdef bint odd_rows_are_cheaper(Terms terms, bint sieve) noexcept nogil:
    """Say whether to hold the odd row sets, rather than the even ones."""
    cdef int evens = terms.even_rows.count, odds = terms.odd_rows.count
    if terms.n < SMALLEST_DEEP_BOARD:
        return False
    if max(evens, odds) > SHORT_LIST:
        # A large box of an empty board has a shortcut that decides the matter. If n is
        # odd, that is trimming (trim.pxi), which needs the odd rows to be held. If n is
        # even, it is sharing joins (band.pxi), which needs the even rows to be held.
        is_empty_board = terms.all_open
        return is_empty_board and terms.n % 2 == 1
    if terms.n % 2 and terms.black == MAJOR and not sieve:
        # Black has one queen fewer on the odd rows than on the even rows. Each queen
        # makes a group about four times as long, so far fewer placements are held.
        return True
    # More held row sets make a deeper tree, so hold the odd ones if clearly more.
    return 4 * odds > 5 * evens


cdef inline double break_even_hits(double size, int lanes) noexcept nogil:
    """Return the hits for each term at which the two joins take equally long.

    `size` is the length of a group. The formula is fitted to timings of the AVX2 and
    portable kernels, on boxes from n = 14 to 26. With AVX-512 on a Zen 5, its choices
    came within 7% of the best possible ones, on boxes up to n = 21.
    """
    return (size / 50 + size * size / 8000) * sqrt(32.0 / lanes)


cdef int take_survey(Lister lister, Terms terms, Survey *survey) except -1 nogil:
    """Estimate the major colour's group length and hits, from a few terms."""
    # Index 0 is for a term's group on the even rows, and 1 for that on the odd rows.
    cdef size_t sizes[2]  # the length of each group
    cdef size_t counts[2]  # how many of its placements are tested
    cdef uint64_t picked[2][SURVEY_PLACEMENTS]  # the diagonals of those placements
    cdef size_t i, j, survivors, taken = 0, listed = 0
    cdef uint64_t term_count = <uint64_t>terms.even_rows.count * terms.odd_rows.count
    term_count *= <uint64_t>terms.even_cols.count * terms.odd_cols.count
    cdef uint64_t wanted = FEWEST_SURVEYED + term_count // TERMS_PER_SAMPLE
    wanted = min(wanted, <uint64_t>MOST_SURVEYED)
    cdef double pairs = 0, hits = 0
    while taken < wanted and listed < SURVEY_BUDGET:
        taken += 1
        for i in range(2):
            sizes[i] = pick_placements(lister, terms, i, taken, picked[i])
            counts[i] = min(sizes[i], <size_t>SURVEY_PLACEMENTS)
            listed += sizes[i]
        survivors = 0
        for i in range(counts[0]):
            for j in range(counts[1]):
                survivors += not (picked[0][i] & picked[1][j])  # This avoids a branch.
        pairs += <double>sizes[0] * sizes[1]
        if survivors:  # Scale up from the pairs that were tested to all the pairs.
            hits += <double>survivors * sizes[0] * sizes[1] / (counts[0] * counts[1])
    survey[0] = Survey(size=sqrt(pairs / taken), hits=hits / taken)
    return 0


# A term is one set from each of four lists. For its term number t, the survey goes a
# fraction of the way along each list, which is the fractional part of t * step / 2**32.
# These four steps spread the terms evenly, as the golden ratio does in one dimension.
cdef uint32_t EVEN_ROW_STEP = 0xDB4F0B91U, ODD_ROW_STEP = 0xBBE3A1C9U
cdef uint32_t EVEN_COLUMN_STEP = 0xA0F2EC75U, ODD_COLUMN_STEP = 0x89E18285U


cdef Py_ssize_t pick_placements(
    Lister lister, Terms terms, bint odd, uint32_t term, uint64_t *picked
) except -1 nogil:
    """Sample the major colour's group on the odd or even rows, for one surveyed term.

    Write the diagonals of up to SURVEY_PLACEMENTS evenly spaced placements to `picked`,
    and return the length of the whole group.
    """
    cdef uint32_t rows, columns
    if odd:
        rows = set_at(terms.odd_rows, term * ODD_ROW_STEP)
    else:
        rows = set_at(terms.even_rows, term * EVEN_ROW_STEP)
    if terms.has_odd_columns(MAJOR, odd):
        columns = set_at(terms.odd_cols, term * ODD_COLUMN_STEP)
    else:
        columns = set_at(terms.even_cols, term * EVEN_COLUMN_STEP)
    cdef Group group
    lister.find(&terms.quarters[<int>MAJOR][odd], rows, columns, &group)
    cdef size_t i, count = min(group.size, <size_t>SURVEY_PLACEMENTS)
    for i in range(count):
        picked[i] = diagonals_in_place(group, i * group.size // count)
    return group.size


cdef inline uint32_t set_at(LineSets sets, uint32_t fraction) noexcept nogil:
    """Return the major colour's set that lies fraction / 2**32 of the way along."""
    return sets.sets[MAJOR][(<uint64_t>fraction * sets.count) >> 32]
