"""Decides how many turns each call gets, runs them, and records their times.

The calls that a report compares form a "group", and take turns with each other. A
"pass" goes once through all the groups.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from math import inf, sqrt
from typing import Protocol

from nqueens._timing import (
    MOST_ROUNDS,
    TURN_SECONDS,
    Entrant,
    FunctionTimer,
    Turn,
    take_turns,
)
from reporting.results import Fault, Place, Run
from reporting.timing.rivals import RivalError

_LONGEST_MATCHED_TURN_SECONDS = 0.5
# Apart from start-up, no counter's time grows by much less than this from N to N + 1.
_LEAST_GROWTH = 4
# The machine counts as busy if other programs take this share of all its CPUs, or if
# our own thread spends this share of its time waiting for one.
_BUSY_SHARE = 0.2


class Timer(Protocol):
    """Something that can take a turn: a function of ours, or a user's program."""

    def take_turn(self, seconds: float) -> Turn:
        """Time the call. Ours is repeated for about this long, but a rival is not."""


@dataclass(eq=False)
class Call:
    """One benchmark. It is measured once, however many places show it."""

    places: list[Place]
    timer: Timer
    # After the fewest rounds, it gets up to `most_rounds` while they fit in `seconds`.
    seconds: float = 0.3
    most_rounds: int = MOST_ROUNDS
    extra_rounds: int = 0  # This is added to the fewest rounds.
    # Leave the call out if its times on smaller boards predict more than this.
    limit_seconds: float = inf
    # A slower call, earlier in the group. This call's turns are stretched towards the
    # length of that one's, so that both see a similar sample of the machine's speed.
    matches: "Call | None" = None
    # For our side of a comparison, the rivals. It is left out once they all are.
    rivals: "list[Call] | None" = None
    work: dict[str, int] = field(default_factory=dict)  # The steps that it counted.

    @property
    def series(self) -> tuple[str, str]:
        """A key that this call shares with the same program on other boards."""
        return self.places[0].table, self.places[0].column


def call_of(
    place: Place,
    function: Callable[[], object],
    right: object,
    by_wall_clock: bool = False,
    distract: Callable[[], object] | None = None,
    **details: object,
) -> Call:
    """Return a call that times a function, and checks every answer.

    `right` is the right answer, or a function that says whether an answer is right.
    """

    def check(answer: object) -> None:
        if not (right(answer) if callable(right) else answer == right):
            name = ", ".join(map(str, place))
            raise ValueError(f"{name}: the answer {answer!r:.60} is wrong")

    timer = FunctionTimer(function, check, by_wall_clock, distract)
    return Call([place], timer, **details)


class Pass:
    """Times groups of calls into a run. Give it smaller boards before larger ones."""

    def __init__(
        self,
        run: Run,
        number: int,
        fewest_rounds: int,
        others_clock: Callable[[], float],
    ) -> None:
        """`others_clock` gives other programs' CPU time, over the number of CPUs."""
        self._run, self._number = run, number
        self._fewest_rounds, self._others_clock = fewest_rounds, others_clock
        # For each series, its best time on each board so far, smallest board first.
        self._history: dict[tuple[str, str], list[float]] = defaultdict(list)

    def time_group(self, calls: list[Call]) -> None:
        """Let the calls take turns, apart from any that have failed or are too slow."""
        entrants: dict[Call, Entrant] = {}
        for call in filter(self._is_wanted, calls):
            entrants[call] = Entrant(
                partial(self._take_turn, call, slower=entrants.get(call.matches)),
                seconds=call.seconds,
                fewest=self._fewest_rounds + call.extra_rounds,
                most=call.most_rounds,
            )
        others_before = self._others_clock()
        # A slow call may get only one round in a pass, so the passes alternate too.
        direction = -1 if self._number % 2 else 1
        take_turns(list(entrants.values())[::direction])
        turns = [turn for entrant in entrants.values() for turn in entrant.turns]
        was_busy = _was_busy(turns, self._others_clock() - others_before)
        for call, entrant in entrants.items():
            if not self._has_failed(call):
                cell = self._run.cell_at(call.places)
                cell.passes[self._number], cell.work = entrant.times, call.work
                if any(turn.by_wall_clock for turn in entrant.turns):
                    cell.by_wall_clock = True
                    cell.disturbed |= was_busy
                self._history[call.series].append(min(entrant.times))

    def _has_failed(self, call: Call) -> bool:
        table, column = call.series
        return table == "rivals" and column in self._run.faults

    def _is_wanted(self, call: Call) -> bool:
        if call.rivals is not None:
            return any(map(self._is_wanted, call.rivals))
        expected = _predict(self._history[call.series])
        return expected <= call.limit_seconds and not self._has_failed(call)

    def _take_turn(self, call: Call, slower: Entrant | None) -> Turn | None:
        seconds = TURN_SECONDS
        if slower and slower.times:
            seconds = max(seconds, min(slower.times[0], _LONGEST_MATCHED_TURN_SECONDS))
        try:
            return call.timer.take_turn(seconds)
        except RivalError as error:
            table, n, name = call.places[0]
            if table != "rivals":
                raise ValueError(f"our own {name} failed: {error.detail}") from None
            self._run.drop(name, Fault(n, error.kind, error.detail))
            return None


def _predict(times: list[float]) -> float:
    """Estimate a program's time on the next board, from its times on smaller ones."""
    if not times:
        return 0.0
    growth = _LEAST_GROWTH
    if len(times) >= 3:
        # Odd and even boards can grow at different rates, so average over two steps.
        growth = max(sqrt(times[-1] / times[-3]), growth)
    start_up = min(times)  # The smallest boards take hardly any other time.
    return start_up + (times[-1] - start_up) * growth


def _was_busy(turns: list[Turn], others_seconds: float) -> bool:
    """Say whether other programs competed with these turns for the CPUs."""
    # One thread can have a CPU to itself while a second thread would find none free.
    if others_seconds > _BUSY_SHARE * sum(turn.elapsed for turn in turns):
        return True
    known = sum(turn.elapsed for turn in turns if not turn.by_wall_clock)
    return sum(turn.waited for turn in turns) > _BUSY_SHARE * known
