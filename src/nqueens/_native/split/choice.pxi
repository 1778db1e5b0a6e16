# How to count a box: which join its major colour gets, and which rows are held.
#
# The tally join's time goes by the length of the lists, and the sieve's mostly by the
# hits. So take a few terms, spread evenly through the box, and look at both. The survey
# is the same on every run, and a poor one wastes only time.
# Uses: kernel, component, quarters, terms.

from libc.math cimport sqrt
from libc.stdint cimport uint32_t, uint64_t

cdef enum:
    SMALLEST_SIEVED_BOARD = 14  # below it, the survey takes more than it saves
    SMALLEST_DEEP_BOARD = 17  # below it, so does holding more
    SHORT_LIST = 32  # of row sets; no stored plan has a longer one
    SURVEY_PLACEMENTS = 64  # the most that are looked at in one group
    FEWEST_SURVEYED = 32
    MOST_SURVEYED = 256
    TERMS_FOR_EACH = 16384  # a larger box can afford more
    SURVEY_BUDGET = 1 << 20  # placements listed: the survey stops early on long lists


cdef struct Choice:
    bint sieve
    bint odd_rows_held
    bint trims  # whether bands leave out their terms of weight 0; see trim.pxi
    double size  # of the major colour's groups, as surveyed


cdef struct Survey:
    # Means for a term of the major colour.
    double size  # of a group: the geometric mean of the two
    double hits


cdef int choose(Lister lister, Terms terms, Choice *choice) except -1 nogil:
    cdef Settings settings = lister.settings
    cdef Survey survey = Survey(0, 0)
    cdef double weighted_share = terms.even_cols.weighted_share
    cdef bint can_trim = terms.n % 2 and weighted_share < settings.trim_below
    cdef double most_hits
    choice.sieve = settings.join == SIEVE
    cdef bint free_to_choose = settings.join in (CHEAPER_JOIN, DEARER_JOIN)
    if free_to_choose and terms.n >= SMALLEST_SIEVED_BOARD:
        take_survey(lister, terms, &survey)
        most_hits = tie(survey.size, lister.kernel.lanes)
        if can_trim and terms.black == MINOR and terms.n >= SMALLEST_DEEP_BOARD:
            # The major colour holds the columns that are trimmed. The tally join can
            # skip their placements, but the sieve's leaves mix them with the others.
            most_hits *= weighted_share * weighted_share
        choice.sieve = survey.hits < most_hits
    if settings.join == DEARER_JOIN:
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
        # The plan made this box large for a purpose. An odd board's is to be trimmed,
        # so its even rows must pass. An even board's odd rows must pass, as partners.
        return terms.n % 2 and terms.all_open
    if terms.n % 2 and terms.black == MAJOR and not sieve:
        # Black has one queen fewer on the odd rows than on the even rows, which leaves
        # the tally join with about a quarter of the probes.
        return True
    return 4 * odds > 5 * evens  # More held row sets make a deeper tree.


cdef inline double tie(double size, int lanes) noexcept nogil:
    """The hits a term at which the two joins take as long.

    It is fitted to AVX2 and the portable kernel, on boxes from n = 14 to 26. With
    AVX-512 on a Zen 5 it came within 7% of the best choices, on boxes up to n = 21.
    """
    return (size / 50 + size * size / 8000) * sqrt(32.0 / lanes)


cdef int take_survey(Lister lister, Terms terms, Survey *survey) except -1 nogil:
    cdef uint64_t picked[2][SURVEY_PLACEMENTS]  # on the even rows, and on the odd
    cdef size_t counts[2]  # of those
    cdef size_t sizes[2]  # of their groups
    cdef size_t i, j, survivors, taken = 0, listed = 0
    cdef uint64_t wanted = <uint64_t>terms.even_rows.count * terms.odd_rows.count
    wanted = wanted * terms.even_cols.count * terms.odd_cols.count // TERMS_FOR_EACH
    wanted = min(FEWEST_SURVEYED + wanted, <uint64_t>MOST_SURVEYED)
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
                survivors += not picked[0][i] & picked[1][j]
        pairs += <double>sizes[0] * sizes[1]
        if survivors:
            hits += <double>survivors * sizes[0] * sizes[1] / (counts[0] * counts[1])
    survey[0] = Survey(sqrt(pairs / taken), hits / taken)
    return 0


cdef Py_ssize_t pick_placements(
    Lister lister, Terms terms, bint odd, uint32_t term, uint64_t *picked
) except -1 nogil:
    """Take some placements from one of a surveyed term's groups. Return its size."""
    cdef const uint32_t *rows
    cdef const uint32_t *columns
    # The multiples of these four fractions of 2**32 spread evenly in four dimensions.
    if odd:
        rows = spot(terms.odd_rows, term * 0xBBE3A1C9U)
    else:
        rows = spot(terms.even_rows, term * 0xDB4F0B91U)
    if terms.has_odd_columns(MAJOR, odd):
        columns = spot(terms.odd_cols, term * 0x89E18285U)
    else:
        columns = spot(terms.even_cols, term * 0xA0F2EC75U)
    cdef Group group
    lister.find(&terms.quarters[<int>MAJOR][odd], rows[0], columns[0], &group)
    cdef size_t i, count = min(group.size, <size_t>SURVEY_PLACEMENTS)
    for i in range(count):
        picked[i] = diagonals_in_place(group, i * group.size // count)
    return group.size


cdef inline const uint32_t *spot(LineSets sets, uint32_t fraction) noexcept nogil:
    return sets.sets[MAJOR] + (<uint64_t>fraction * sets.count >> 32)
