# The priced search, which finds one solution of a puzzle or proves that there is none.
#
# The tightest-line search sees one line at a time. It cannot see that the open squares
# lie on too few diagonals, so on a puzzle that has a shape it may never finish. This
# search asks prices.pxi about the whole board. It places any queen that is forced, and
# otherwise guesses a square with a large share. If the guess fails, it closes that
# square and carries on.
#
# What is quick to find a solution is slow to rule one out, so there are two styles.
# Either is exhaustive, and may give either answer.
#
# - The "finder" often restarts, because a bad early guess can take very long to undo.
#   It favours the rows and columns where its guesses have failed, so that it soon
#   starts with the hardest part of the puzzle.
# - The "prover" seldom restarts. It favours squares whose diagonals close many others,
#   and whose row and column have few, which keeps its tree small.
#
# _pure/search/priced.py takes exactly the same steps, and is shorter.

cimport cython
from libc.stdint cimport UINT32_MAX, int64_t, uint32_t

from nqueens._native.bits cimport next_random_state
from nqueens._native.support cimport Memory, reserve

cdef enum:
    # A "pricing" is this many rounds of scaling, and then a look at the prices.
    ROUNDS_PER_PRICING = 3
    # The pricings at the start of a run. Most proofs need only two or three. A narrow
    # proof needs many, so now and then a pricing tries the prices' trend instead.
    FINDER_FIRST_PRICINGS = 10
    PROVER_FIRST_PRICINGS = 128
    PRICINGS_PER_TREND = 16
    # One queen changes a large board little, so the next pricing waits until one in
    # this many of the free rows has been filled.
    ROWS_PER_UNPRICED_QUEEN = 32
    # With no more free rows than this, prices cost more time than they save.
    MOST_UNPRICED_ROWS = 12
    # The finder's shortest run ends after this many failures of priced guesses.
    FAILURES_PER_RUN = 100
    # That run starts by taking back guesses until this many rows are free. On a large
    # board, the earlier guesses cost the most time and are the least often wrong.
    FREED_ROWS_PER_RUN = 64
    # The prover's first run ends after this many failures. Each of its runs is 2 ** 3
    # times as long as the last, so that those it abandons cost little in all.
    PROVER_FIRST_FAILURES = 500
    PROVER_DOUBLINGS = 3
    # Effort is in rough nanoseconds: one for each square in each pass over the list.
    EFFORT_PER_STEP = 60
    PASSES_PER_STEP = 3
    PASSES_PER_PRICING = 4 * ROUNDS_PER_PRICING + 4

# See `Prices.vacancy`. With 1, the shares are the best estimates. With less, the prices
# give proofs sooner.
cdef double FINDER_VACANCY = 1
cdef double PROVER_VACANCY = 0.25
cdef double URGENCY_PER_FAILURE = 0.05
cdef double MOST_RANDOM_URGENCY = 0.15  # A restart adds up to this much to each line.


# A guess that has not failed yet, and what is needed to take it back.
cdef struct Guess:
    size_t index  # the square's place in the list, which is the size to restore
    size_t free  # the number of free rows before it
    size_t saved_count  # the height of the stack of saved factors


@cython.final
cdef class PricedSearch:
    """Decides a puzzle, a little at a time.

    Parameters
    ----------
    open_squares
        A mask of any length for each of `rows`, in which bit j is for `columns[j]`.
    rows, columns
        The lines of the board that need a queen. They need not be adjacent.
    seed
        Varies the finder's guesses.
    proving
        Whether this is the prover, and not the finder.
    """

    cdef Memory memory  # owns `guesses`, `queens` and `urgency`
    cdef OpenList open
    cdef Prices prices
    cdef bint proving
    cdef Guess *guesses  # the search's stack
    cdef size_t depth  # the number of guesses on it
    cdef uint32_t *queens  # for each row that has a queen, her index in `columns`
    cdef size_t free  # the number of rows that have none
    cdef bint refuted  # whether it is proved that there is no solution
    cdef int64_t credit  # the effort that has been granted, less what has been spent
    cdef size_t pricings_due  # the pricings that must come before the next guess
    cdef size_t next_priced  # price the first guess that leaves at most this many rows
    cdef bint has_momentum  # whether a round has been made since the depth changed
    cdef int64_t runs  # the number of times that the search has started
    cdef int64_t failures_left  # before it starts again
    cdef double *urgency  # how much the finder favours each row and column
    cdef uint32_t state  # the state of the finder's random number generator

    def __init__(self, open_squares, rows, columns, uint32_t seed, bint proving):
        cdef size_t line, n = len(open_squares)
        self.memory, self.proving, self.state = Memory(), proving, seed
        self.open = OpenList(open_squares, rows, columns)
        self.prices = Prices(self.open, PROVER_VACANCY if proving else FINDER_VACANCY)
        self.free, self.credit = n, -<int64_t>(n * n)  # Listing has taken that effort.
        reserve(self.memory, &self.guesses, n, sizeof(Guess))
        reserve(self.memory, &self.queens, n, sizeof(uint32_t))
        reserve(self.memory, &self.urgency, 2 * n, sizeof(double))
        for line in range(2 * n):
            self.urgency[line] = 0
        self.start_run()

    @property
    def finished(self):
        """Whether the answer is known, and all the effort for it has been granted."""
        return self.credit > 0 and (self.refuted or not self.free)

    def board(self):
        """List the index in `columns` of each row's queen, or give None if unsolved."""
        if self.free:
            return None
        return [self.queens[row] for row in range(self.open.n)]

    def advance(self, int64_t effort):
        """Search for about `effort` nanoseconds. The next call repays any excess."""
        self.credit += effort
        with nogil:
            while self.credit > 0 and self.free and not self.refuted:
                self.step()

    cdef int step(self) except -1 nogil:
        """Place a queen, make a pricing, or take back a guess."""
        cdef size_t size = self.open.size
        self.credit -= EFFORT_PER_STEP + PASSES_PER_STEP * <int64_t>size
        self.open.tally(ROW)
        self.open.tally(COLUMN)
        cdef const size_t *live_count = self.open.live_count
        if live_count[<int>ROW] < self.free or live_count[<int>COLUMN] < self.free:
            return self.fail()
        cdef uint32_t line = self.open.tightest_line()
        if self.open.open_on[line] == 1:
            return self.place(self.open.squares[self.open.first_on(line)])
        if self.free <= MOST_UNPRICED_ROWS:
            return self.guess(self.open.first_on(line))
        if self.pricings_due or self.proving:
            self.open.tally(RISING)
            self.open.tally(FALLING)
        if self.pricings_due:
            if not self.price():
                return self.fail()
            if self.pricings_due or self.open.size < size:
                return 0
        return self.guess(self.best_square())

    cdef int price(self) except -1 nogil:
        """Make a pricing. Return False if it shows that the last guess has failed."""
        self.credit -= PASSES_PER_PRICING * <int64_t>self.open.size
        if self.depth:
            if self.prices.saved_count == self.guesses[self.depth - 1].saved_count:
                self.prices.save()  # This is the first change since that guess.
        for _ in range(<int>ROUNDS_PER_PRICING):
            self.prices.make_round(self.has_momentum)
            self.has_momentum = True
        self.pricings_due -= 1
        self.next_priced = self.free - 1 - self.free // ROWS_PER_UNPRICED_QUEEN
        if self.pricings_due and self.pricings_due % PRICINGS_PER_TREND == 0:
            return self.prices.close_by_trend()
        return self.prices.close_dear_squares(self.prices.factors)

    cdef size_t best_square(self) noexcept nogil:
        """Return the index of the square to guess. The first one wins a tie."""
        cdef const uint32_t *open_on = self.open.open_on
        cdef const uint32_t *line
        cdef double weight, score, best_score = -1
        cdef size_t i, best = 0
        for i in range(self.open.size):
            line = self.open.squares[i].line
            if self.proving:
                weight = open_on[line[<int>RISING]] + open_on[line[<int>FALLING]]
                weight /= open_on[line[<int>ROW]] + open_on[line[<int>COLUMN]]
            else:
                weight = 1 + self.urgency[line[<int>ROW]]
                weight += self.urgency[line[<int>COLUMN]]
            score = weight * self.prices.share(self.open.squares + i)
            if score > best_score:
                best, best_score = i, score
        return best

    cdef int guess(self, size_t index) noexcept nogil:
        """Put a queen on a square, in such a way that she can be taken back."""
        self.open.close_one(index)
        self.guesses[self.depth] = Guess(
            index=self.open.size, free=self.free, saved_count=self.prices.saved_count
        )
        self.depth += 1
        self.place(self.open.squares[self.open.size])
        self.pricings_due = 1 if self.free <= self.next_priced else 0
        self.has_momentum = False
        return 0

    cdef int place(self, ListedSquare square) noexcept nogil:
        """Put a queen on a square, and close all that she attacks."""
        self.queens[square.line[<int>ROW]] = square.line[<int>COLUMN] - self.open.n
        self.open.close_lines_of(square)
        self.free -= 1
        return 0

    cdef int fail(self) noexcept nogil:
        """Take back the last guess, and leave its square closed."""
        if not self.depth:
            self.refuted = True
            return 0
        self.take_back()
        cdef ListedSquare *square = self.open.squares + self.open.size
        self.urgency[square.line[<int>ROW]] += URGENCY_PER_FAILURE
        self.urgency[square.line[<int>COLUMN]] += URGENCY_PER_FAILURE
        if self.free > MOST_UNPRICED_ROWS:
            self.failures_left -= 1
        if not self.failures_left:
            self.start_run()
        return 0

    cdef void take_back(self) noexcept nogil:
        """Return to just before the last guess, but with its square closed."""
        self.depth -= 1
        cdef Guess guess = self.guesses[self.depth]
        self.open.size, self.free = guess.index, guess.free
        self.prices.restore(guess.saved_count)
        self.pricings_due, self.has_momentum = 1, False

    cdef void start_run(self) noexcept nogil:
        """Prepare to make other guesses than those of the last run."""
        cdef int64_t length
        cdef size_t line
        self.runs += 1
        if self.proving:  # Its guesses will differ because its prices have moved on.
            length = <int64_t>1 << (PROVER_DOUBLINGS * (self.runs - 1))
            self.failures_left = PROVER_FIRST_FAILURES * length
            self.abandon_guesses(self.open.n)
            self.pricings_due = PROVER_FIRST_PRICINGS
            return
        # This gives 1, 2, 1, 4, 1, 2, 1, 8..., so every length of run gets equal time.
        length = self.runs & -self.runs
        self.failures_left = FAILURES_PER_RUN * length
        self.abandon_guesses(FREED_ROWS_PER_RUN * length)
        self.pricings_due = FINDER_FIRST_PRICINGS
        for line in range(2 * self.open.n):
            self.state = next_random_state(self.state)
            self.urgency[line] /= 2
            self.urgency[line] += MOST_RANDOM_URGENCY * self.state / UINT32_MAX

    cdef void abandon_guesses(self, int64_t free) noexcept nogil:
        """Take back guesses until this many rows are free, or no guess is left."""
        while self.depth and <int64_t>self.free < free:
            self.take_back()
            self.open.size += 1  # That guess has not failed, so reopen its square.
