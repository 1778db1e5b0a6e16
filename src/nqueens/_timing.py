"""Times functions fairly, for `nqueens bench` and for the benchmark report.

A shared machine can change speed by half from one second to the next. If all of one
function's timings are taken before all of another's, their ratio mostly measures that
change. So the functions that are compared take turns:

    round 1:  A B C
    round 2:  C B A     The order is reversed, so that a steady drift cancels out.
    round 3:  A B       C is slow, and has used up its share of the time.

One that leaves never comes back. So the i-th times of any two are from the same round,
and a speed-up is the median of the ratios within the rounds.

This file imports nothing from the package. The report also loads it by its path, into
processes that time a user's program or another version of the package.
"""

from collections.abc import Callable, Sequence
from functools import cache
from time import get_clock_info, perf_counter, process_time
from typing import NamedTuple

TURN_SECONDS = 0.015  # A fast function is called again until its turn is this long.
MOST_ROUNDS = 15
# A figure is too noisy to trust if it has too few rounds, or too wide a spread.
FEWEST_ROUNDS = 3
WIDEST_SPREAD = 0.2

# A first call may import modules and fill caches, so it is normally discarded. If it
# takes longer than this, such costs are too small to matter, and its time is kept.
_LONGEST_WARM_UP_SECONDS = 0.25
# A longer call has too many branches for a CPU to learn them by heart.
_LONGEST_LEARNABLE_SECONDS = 0.02
# These sorts take some 200,000 branches that cannot be predicted.
_SORTS, _SORTED_BYTES = 120, 256
# A CPU clock that moves in larger steps than this cannot time a short call.
_COARSEST_CLOCK_SECONDS = 1e-4


class Turn(NamedTuple):
    """The outcome of one function's turn in one round."""

    seconds: float  # The time of one call, although the turn may have had several.
    elapsed: float  # The length of the whole turn, by the wall clock.
    by_wall_clock: bool  # Whether `seconds` would include time spent waiting for a CPU.
    waited: float = 0.0  # The waiting that was left out, added up over the calls.


class Figure(NamedTuple):
    """A time in seconds, or a ratio of two times."""

    value: float
    noisy: bool


@cache
def has_fine_cpu_clock() -> bool:
    """Say whether CPU time is precise enough. On Windows it moves in 16 ms steps."""
    steps = []
    for _ in range(3):
        started = process_time()
        while (now := process_time()) == started:
            pass
        steps.append(now - started)
    return min(steps) < _COARSEST_CLOCK_SECONDS


def time_call(function: Callable[[], object]) -> tuple[object, float, float]:
    """Call a function once. Return its answer, its wall-clock time and its own time.

    Its own time leaves out any wait for a CPU. That is the lesser of its CPU time and
    its wall-clock time, because reading the CPU clock takes longer than a short call.
    """
    cpu_started, wall_started = process_time(), perf_counter()
    answer = function()
    wall, cpu = perf_counter() - wall_started, process_time() - cpu_started
    own = min(wall, cpu) if has_fine_cpu_clock() else wall
    # A call can be shorter than one tick of a clock, but no time may be zero.
    tick = get_clock_info("perf_counter").resolution
    return answer, max(wall, tick), max(own, tick)


def _distract_the_cpu() -> None:
    """Make the CPU forget the last call's branches, without emptying its caches.

    A CPU that repeats a short search learns which way each branch will go, and can then
    run it three times as fast. Sorting random data overwrites most of that.
    """
    from random import Random

    random = Random()
    for _ in range(_SORTS):
        sorted(random.randbytes(_SORTED_BYTES))


class FunctionTimer:
    """Times a function in this process, and passes every answer to `check`.

    A function that starts threads or processes must be timed `by_wall_clock`. Before a
    short call, `distract` gives the CPU other work. The best work is the same code on
    another input, because that overwrites just the branches that the CPU has learnt.
    """

    def __init__(
        self,
        function: Callable[[], object],
        check: Callable[[object], None],
        by_wall_clock: bool = False,
        distract: Callable[[], object] | None = None,
    ) -> None:
        self._function, self._check = function, check
        self._distract = distract or _distract_the_cpu
        self._by_wall_clock = by_wall_clock or not has_fine_cpu_clock()
        self._latest: float | None = None  # The seconds of the latest call.

    def take_turn(self, seconds: float = TURN_SECONDS) -> Turn:
        """Call the function for about this long, and report the median call."""
        from statistics import median

        started, calls = perf_counter(), []
        if self._latest is None:
            first = self._call()
            if (warm_up := perf_counter() - started) < _LONGEST_WARM_UP_SECONDS:
                seconds += warm_up
            else:
                calls.append(first)
        while not calls or perf_counter() - started < seconds:
            calls.append(self._call())
        times, waits = zip(*calls, strict=True)
        elapsed = perf_counter() - started
        return Turn(median(times), elapsed, self._by_wall_clock, waited=sum(waits))

    def _call(self) -> tuple[float, float]:
        """Return the time of one call, and how much waiting was left out of it."""
        if self._latest is not None and self._latest < _LONGEST_LEARNABLE_SECONDS:
            self._distract()
            time_call(int)  # The timing code itself should still be warm.
        answer, wall, own = time_call(self._function)
        self._check(answer)
        self._latest = wall if self._by_wall_clock else own
        return self._latest, wall - self._latest


class Entrant:
    """Something that takes turns, until it has had enough or `take_turn` gives None.

    It gets from `fewest` to `most` rounds: as many as fit in `seconds`.
    """

    def __init__(
        self,
        take_turn: Callable[[], Turn | None],
        seconds: float,
        fewest: int = FEWEST_ROUNDS,
        most: int = MOST_ROUNDS,
    ) -> None:
        self.take_turn, self.turns = take_turn, list[Turn]()
        self._seconds, self._fewest, self._most = seconds, fewest, most

    @property
    def times(self) -> list[float]:
        """The seconds for one call, in each round so far."""
        return [turn.seconds for turn in self.turns]

    def wants_a_turn(self) -> bool:
        """Say whether it should take part in another round."""
        if len(self.turns) < self._fewest:
            return True
        after_another = sum(t.elapsed for t in self.turns) + self.turns[-1].elapsed
        return after_another <= self._seconds and len(self.turns) < self._most


def take_turns(entrants: Sequence[Entrant]) -> None:
    """Run rounds until every entrant has left, and add to each one's `turns`."""
    due = list(entrants)
    while due:
        staying = []
        for entrant in due:
            if (turn := entrant.take_turn()) is not None:
                entrant.turns.append(turn)
                if entrant.wants_a_turn():
                    staying.append(entrant)
        due = staying[::-1]


def ratios(slow: Sequence[float], fast: Sequence[float]) -> list[float]:
    """Divide one entrant's time by another's, in each round that both took part in."""
    return [a / b for a, b in zip(slow, fast, strict=False)]


def spread(values: Sequence[float]) -> float:
    """Return the width of the middle half of the values, as a share of their median.

    Three values have no middle half, so for three or fewer it is their whole range.
    """
    from statistics import median, quantiles

    low, *_, high = quantiles(values) if len(values) > 3 else (min(values), max(values))
    return (high - low) / median(values)


def summarise(values: Sequence[float], disturbed: bool = False) -> Figure:
    """Return the median of some times or ratios, and whether to distrust it."""
    from statistics import median

    noisy = disturbed or len(values) < FEWEST_ROUNDS or spread(values) > WIDEST_SPREAD
    return Figure(median(values), noisy)
