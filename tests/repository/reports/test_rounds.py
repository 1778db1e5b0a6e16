"""How the benchmarks take turns. The clocks here are made up, so nothing is timed."""

from itertools import count

import pytest
from results import Cell, Place, ratio
from timing import MOST_ROUNDS, Call, Effort, FunctionTimer, Schedule, Turn

THREE_ROUNDS = Effort(min_rounds=3, max_seconds=0, turn_seconds=0)


class Scripted:
    """A call that takes a set time, multiplied by the machine's slowness."""

    def __init__(self, name, seconds, log, slowness=lambda turn: 1, cpu_share=1):
        self.name, self.seconds, self.log = name, seconds, log
        self.slowness, self.cpu_share = slowness, cpu_share

    def take_turn(self, effort):
        seconds = self.seconds * self.slowness(len(self.log))
        self.log.append(self.name)
        return Turn(seconds, seconds, by_wall_clock=False, cpu_share=self.cpu_share)


def call(timer, n=8, **details):
    place = Place("ladder", n, getattr(timer, "name", "function"))
    return Call(place, n, timer, group=str(n), **details)


def times(calls, effort):
    schedule = Schedule(calls, effort)
    return [[turn.seconds for turn in schedule.timing(c).turns] for c in calls]


def test_a_group_takes_turns_in_an_order_that_alternates():
    log = []
    times([call(Scripted(name, 1, log)) for name in "ABC"], THREE_ROUNDS)
    assert "".join(log) == "ABC" + "CBA" + "ABC"


def test_a_slow_call_leaves_early_and_a_fast_one_stops_at_the_most_rounds():
    log, effort = [], Effort(min_rounds=1, max_seconds=1, turn_seconds=0)
    calls = [call(Scripted("S", 0.4, log)), call(Scripted("f", 0.001, log))]
    times(calls, effort)
    assert "".join(log) == "SffS" + "f" * (MOST_ROUNDS - 2)


@pytest.mark.parametrize("change_at", range(18))
def test_a_ratio_survives_a_change_in_the_machines_speed(change_at):
    def slowness(turn):
        return 1 if turn < change_at else 1.6

    log = []
    calls = [call(Scripted(*each, log, slowness)) for each in [("P", 50), ("C", 1)]]
    slow, fast = times(calls, THREE_ROUNDS._replace(min_rounds=9))
    assert ratio(Cell({0: slow}), Cell({0: fast})) == (pytest.approx(50), False)


def test_only_a_call_with_a_limit_is_left_out():
    log, calls = [], []
    for n, seconds in (12, 1), (13, 6), (14, 36):
        calls.append(call(Scripted("limited", seconds, log), n, limit_seconds=5))
        calls.append(call(Scripted("headline", seconds, log), n, headline=True))
    assert list(map(len, times(calls, THREE_ROUNDS))) == [3, 3, 3, 3, 0, 3]


@pytest.mark.parametrize(
    ("our_share", "others_share", "busy"),
    [(0.99, 0.05, False), (0.5, 0.05, True), (0.99, 0.5, True)],
)
def test_a_busy_machine_is_noticed(our_share, others_share, busy):
    log = []
    only = call(Scripted("A", 1, log, cpu_share=our_share))
    schedule = Schedule([only], THREE_ROUNDS, lambda: 70 + others_share * len(log))
    assert schedule.timing(only).busy is busy


def test_a_fast_function_is_repeated_and_its_first_call_is_not_counted(monkeypatch):
    monkeypatch.setattr("timing.LONGEST_WARM_UP_SECONDS", float("inf"))
    now, numbers = [0], count()

    def function():
        now[0] += 500 if next(numbers) == 0 else 2
        return 92

    effort = Effort(1, max_seconds=0, turn_seconds=20, clock=lambda: now[0])
    timer = FunctionTimer(lambda: function, 92)
    assert timer.take_turn(effort).seconds == 2
    before = now[0]
    assert timer.take_turn(effort).seconds == 2
    assert now[0] - before == 20


def test_one_wrong_answer_fails_its_own_call_and_no_other():
    answers = iter([92, 92, 92, 91])
    bad = call(FunctionTimer(lambda: answers.__next__, 92))
    good = call(Scripted("good", 1, []))
    schedule = Schedule([bad, good], THREE_ROUNDS._replace(min_rounds=5))
    assert str(schedule.timing(bad).error) == "the answer 91 is wrong"
    assert (schedule.timing(good).error, len(schedule.timing(good).turns)) == (None, 5)
