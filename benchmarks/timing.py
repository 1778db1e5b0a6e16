"""Times the calls that a report compares, in alternating rounds.

A shared machine can change speed by half from one second to the next. If all of one
call's timings are taken before all of another's, their ratio mostly measures that
change. So the calls that will be compared form a group, and in each round every call
of the group takes one turn:

    round 1:  A B C
    round 2:  C B A     The order is reversed, so that a steady drift cancels out.
    round 3:  A B       C is slow, and has used up its share of the time.

A call that leaves never comes back. So the i-th times of any two calls in a group are
from the same round, and `results.ratio` can pair them.
"""

import gc
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from math import ceil, inf, sqrt
from typing import NamedTuple, Protocol

from results import Place

MOST_ROUNDS = 15  # for one call, unless --benchmark-min-rounds asks for more

# Python against Cython is the report's headline, so that pair gets extra effort.
HEADLINE_EXTRA_ROUNDS = 2
HEADLINE_MOST_ROUNDS = 31
HEADLINE_TIME_FACTOR = 12
LONGEST_MATCHED_TURN_SECONDS = 0.5

# A first call may import modules and fill caches, so it is normally discarded. If it
# takes longer than this, such costs are too small to matter, and its time is kept.
LONGEST_WARM_UP_SECONDS = 0.25
# Apart from start-up, no counter's time grows by much less than this from N to N + 1.
LEAST_GROWTH = 4
# A CPU clock that moves in larger steps than this cannot time a short turn.
COARSEST_CLOCK_SECONDS = 1e-4
# The machine counts as busy if other programs take this share of all its CPUs, or if
# our own thread spends this share of its time waiting for one.
BUSY_SHARE = 0.2


class Turn(NamedTuple):
    """The outcome of one call's turn in one round."""

    seconds: float  # for one call, although the turn may have repeated it
    elapsed: float  # for the whole turn, by the wall clock
    by_wall_clock: bool  # whether `seconds` is wall-clock time rather than CPU time
    cpu_share: float | None = None  # CPU time over `elapsed`, for work on one thread


class Effort(NamedTuple):
    """How thoroughly to time each call. These are pytest-benchmark's own options."""

    min_rounds: int
    max_seconds: float  # for one call, once it has had `min_rounds`
    turn_seconds: float  # a fast call is repeated until its turn is this long
    clock: Callable[[], float] = time.process_time  # for work on one thread
    disable_gc: bool = False


class Timer(Protocol):
    """Something that can take a turn: a function of ours, or a user's program."""

    def take_turn(self, effort: Effort) -> Turn:
        """Time the call. Raise an exception if its answer is wrong."""


@dataclass(eq=False)
class Call:
    """One benchmark. It is measured once, however many tables show it."""

    place: Place
    n: int  # the size of the board
    timer: Timer
    group: str  # calls in the same group take turns
    also_shown: list[Place] = field(default_factory=list)
    # Leave the call out if its times on smaller boards predict more than this.
    limit_seconds: float = inf
    headline: bool = False
    # A slower call, earlier in the group. This call's turns are stretched towards the
    # length of that one's, so that both see a similar sample of the machine's speed.
    matches: "Call | None" = None
    notes: dict[str, object] = field(default_factory=dict)  # saved beside the times

    @property
    def series(self) -> tuple[str, str]:
        """A key that this call shares with the same program on other boards."""
        return self.place.table, self.place.column


@dataclass
class Timing:
    """What became of one call."""

    turns: list[Turn] = field(default_factory=list)
    left_out: str = ""  # the reason, if it was never run
    error: Exception | None = None
    busy: bool = False  # whether other processes were competing for the CPUs


@cache
def has_fine_cpu_clock() -> bool:
    """Say whether CPU time is precise enough. On Windows it moves in 16 ms steps."""
    steps = []
    for _ in range(3):
        started = time.process_time()
        while (now := time.process_time()) == started:
            pass
        steps.append(now - started)
    return min(steps) < COARSEST_CLOCK_SECONDS


class FunctionTimer:
    """Times a function in this process, and checks every answer."""

    def __init__(
        self,
        prepare: Callable[[], Callable[[], object]],
        right: object,
        *,
        one_thread: bool = True,
        before_each: Callable[[], object] | None = None,
    ) -> None:
        """Set up the timer, but do no work until its first turn.

        prepare:     returns the function. It is not timed, so it may compile code.
        right:       the right answer, or a function that says if an answer is right
        one_thread:  False if the function starts threads or processes, so that only
                     the wall clock can time it
        before_each: called before every timed call, and not itself timed
        """
        self.prepare = cache(prepare)
        self._is_right = right if callable(right) else lambda answer: answer == right
        self._one_thread, self._before_each = one_thread, before_each
        self._repeats = 0  # the number of calls in a turn, which the first turn sets

    def take_turn(self, effort: Effort) -> Turn:
        if self._before_each is not None:
            # One short call is timed alone, so the timing code must be warm already.
            self._repeats = 1
            self._run(effort)
        if self._repeats:
            return self._run(effort)
        self._repeats = 1
        turn = self._run(effort)
        if turn.elapsed > LONGEST_WARM_UP_SECONDS:
            return turn
        turn = self._run(effort)
        if 2 * turn.seconds < effort.turn_seconds:
            self._repeats = ceil(effort.turn_seconds / turn.seconds)
            return self._run(effort)
        return turn

    def _run(self, effort: Effort) -> Turn:
        function, repeats = self.prepare(), range(self._repeats)
        clock = effort.clock if self._one_thread else time.perf_counter
        if self._before_each is not None:
            self._before_each()
        if effort.disable_gc:
            gc.disable()
        try:
            wall_started, started = time.perf_counter(), clock()
            answers = [function() for _ in repeats]
            seconds, elapsed = clock() - started, time.perf_counter() - wall_started
        finally:
            gc.enable()
        for answer in answers:
            if not self._is_right(answer):
                raise AssertionError(f"the answer {answer!r:.60} is wrong")
        # A call can be shorter than one tick of a clock, but no time may be zero.
        tick = time.get_clock_info("perf_counter").resolution
        seconds, elapsed = max(seconds, tick), max(elapsed, tick)
        by_wall_clock = clock not in (time.process_time, time.thread_time)
        return Turn(
            seconds=seconds / self._repeats,
            elapsed=elapsed,
            by_wall_clock=by_wall_clock,
            cpu_share=None if by_wall_clock else seconds / elapsed,
        )


class Schedule:
    """Times each group when one of its calls is first asked for."""

    def __init__(
        self,
        calls: Iterable[Call],
        effort: Effort,
        others_clock: Callable[[], float] = lambda: 0.0,
    ) -> None:
        """`others_clock` gives other programs' CPU time so far, for an average CPU."""
        self._effort, self._others_clock = effort, others_clock
        self._groups: dict[str, list[Call]] = defaultdict(list)
        for call in calls:
            self._groups[call.group].append(call)
        self._timings: dict[Call, Timing] = {}
        # For each series, its best time on each board so far, smallest board first.
        self._history: dict[tuple[str, str], list[float]] = defaultdict(list)
        self._failed: set[tuple[str, str]] = set()  # the series that raised an error

    def timing(self, call: Call) -> Timing:
        """Return the call's timing. Ask for smaller boards before larger ones."""
        if call not in self._timings:
            self._time_group(self._groups[call.group])
        return self._timings[call]

    def _time_group(self, calls: list[Call]) -> None:
        for call in calls:
            self._timings[call] = Timing(left_out=self._reason_to_leave_out(call))
        backwards, others_at_start = False, self._others_clock()
        while due := [call for call in calls if self._needs_a_turn(call)]:
            for call in reversed(due) if backwards else due:
                self._take_turn(call)
            backwards = not backwards
        turns = [turn for call in calls for turn in self._timings[call].turns]
        busy = _was_busy(turns, self._others_clock() - others_at_start)
        for call in calls:
            timing = self._timings[call]
            timing.busy = busy
            if timing.error:
                self._failed.add(call.series)
            elif timing.turns:
                best = min(turn.seconds for turn in timing.turns)
                self._history[call.series].append(best)

    def _reason_to_leave_out(self, call: Call) -> str:
        if call.limit_seconds == inf:
            return ""
        if call.series in self._failed:
            return "it failed on a smaller board"
        expected = _predict(self._history[call.series])
        if expected > call.limit_seconds:
            return f"it would take about {expected:.0f} s"
        return ""

    def _needs_a_turn(self, call: Call) -> bool:
        timing = self._timings[call]
        if timing.left_out or timing.error:
            return False
        fewest, most = self._effort.min_rounds, MOST_ROUNDS
        allowance = self._effort.max_seconds
        if call.headline and allowance > 0:
            fewest, most = fewest + HEADLINE_EXTRA_ROUNDS, HEADLINE_MOST_ROUNDS
            allowance *= HEADLINE_TIME_FACTOR
        if len(timing.turns) < max(fewest, 1):
            return True
        spent = sum(turn.elapsed for turn in timing.turns)
        another_fits = spent + timing.turns[-1].elapsed <= allowance
        return another_fits and len(timing.turns) < most

    def _take_turn(self, call: Call) -> None:
        effort, timing = self._effort, self._timings[call]
        slower = self._timings.get(call.matches)
        if slower and slower.turns:
            seconds = min(slower.turns[0].seconds, LONGEST_MATCHED_TURN_SECONDS)
            effort = effort._replace(turn_seconds=max(seconds, effort.turn_seconds))
        try:
            timing.turns.append(call.timer.take_turn(effort))
        except Exception as error:  # This fails the call's own test, and no other.
            timing.error = error


def _predict(times: list[float]) -> float:
    """Estimate a program's time on the next board, from its times on smaller ones."""
    if not times:
        return 0.0
    if len(times) < 3:
        return times[-1] * LEAST_GROWTH
    # Odd and even boards can grow at different rates, so average over two steps.
    return times[-1] * max(sqrt(times[-1] / times[-3]), LEAST_GROWTH)


def _was_busy(turns: list[Turn], others_seconds: float) -> bool:
    """Say whether other programs competed with these turns for the CPUs."""
    # One thread can have a CPU to itself while a second thread would find none free.
    if others_seconds > BUSY_SHARE * sum(turn.elapsed for turn in turns):
        return True
    known = [turn for turn in turns if turn.cpu_share is not None]
    waiting = sum((1 - turn.cpu_share) * turn.elapsed for turn in known)
    return waiting > BUSY_SHARE * sum(turn.elapsed for turn in known)
