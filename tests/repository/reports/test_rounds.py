"""How a report hands out turns. The times here are made up, so nothing is timed."""

from argparse import Namespace

import pytest

from nqueens._timing import Turn
from reporting.results import Place, Run
from reporting.subjects import boards
from reporting.timing import rivals
from reporting.timing.rivals import RivalError
from reporting.timing.schedule import Call, Pass, call_of
from reporting.timing.separate import FreshProcessTimer


class Scripted:
    """A call that takes a set time, of which a share is spent waiting for a CPU."""

    def __init__(self, seconds, waiting=0.0, by_wall_clock=False):
        self.turn = Turn(seconds, seconds, by_wall_clock, waited=waiting * seconds)
        self.asked_for = []

    def take_turn(self, seconds):
        self.asked_for.append(seconds)
        return self.turn


def time_groups(*groups, run=None, number=0, others_clock=float):
    run = run or Run({})
    one_pass = Pass(run, number, fewest_rounds=3, others_clock=others_clock)
    for calls in groups:
        one_pass.time_group(calls)
    return run


def test_only_a_call_with_a_limit_is_left_out():
    run = time_groups(
        *(
            [
                Call([Place("t", n, "limited")], Scripted(seconds), limit_seconds=5),
                Call([Place("t", n, "free")], Scripted(seconds)),
            ]
            for n, seconds in [(12, 1), (13, 6), (14, 36)]
        )
    )
    assert list(run.column("t", "limited")) == [12, 13]
    assert list(run.column("t", "free")) == [12, 13, 14]


def test_a_slow_start_up_is_not_expected_to_grow():
    calls = [
        Call([Place("t", n, "java")], Scripted(2), limit_seconds=5) for n in (4, 5)
    ]
    assert list(time_groups(*([call] for call in calls)).column("t", "java")) == [4, 5]


@pytest.mark.parametrize(("number", "order"), [(0, "ABBAAB"), (1, "BAABBA")])
def test_every_second_pass_starts_from_the_other_end(number, order):
    log = []

    class Logged(str):
        def take_turn(self, seconds):
            log.append(self)
            return Turn(1, 1, by_wall_clock=False)

    time_groups(
        [Call([Place("t", 8, name)], Logged(name)) for name in "AB"], number=number
    )
    assert "".join(log) == order


def test_a_fast_call_gets_turns_as_long_as_those_of_the_call_that_it_matches():
    slow = Call([Place("t", 8, "slow")], Scripted(0.4))
    fast = Call([Place("t", 8, "fast")], Scripted(1), matches=slow)
    time_groups([slow, fast])
    assert fast.timer.asked_for == [0.4] * 3


@pytest.mark.parametrize(
    ("waiting", "others_seconds", "busy"),
    [(0.01, 0.3, False), (0.5, 0.3, True), (0.01, 3, True)],
)
def test_a_busy_machine_marks_only_wall_clock_times(waiting, others_seconds, busy):
    calls = [
        Call([Place("t", 8, "one thread")], Scripted(1, waiting)),
        Call([Place("t", 8, "threads")], Scripted(1, by_wall_clock=True)),
    ]
    run = time_groups(calls, others_clock=iter([70, 70 + others_seconds]).__next__)
    assert [cell.time.noisy for cell in run.table("t")[8].values()] == [False, busy]


def test_one_wrong_answer_of_ours_stops_the_report():
    answers = iter([92, 92, 91])
    with pytest.raises(ValueError, match="t, 8, bad: the answer 91 is wrong"):
        time_groups([call_of(Place("t", 8, "bad"), answers.__next__, 92)])


@pytest.mark.slow
def test_a_fresh_process_is_used_for_each_turn_and_its_answer_is_checked(tmp_path):
    (path := tmp_path / "once.py").write_text(
        "with open(__file__ + '.log', 'a') as log: log.write('x')\ncount = abs"
    )
    assert FreshProcessTimer(path, 8, 8).take_turn(0).seconds > 0
    with pytest.raises(ValueError, match=r"once.py gave \[8\] for N = 8"):
        FreshProcessTimer(path, 8, 92).take_turn(0)
    assert (tmp_path / "once.py.log").read_text() == "xx"


def test_a_rival_that_fails_in_a_later_pass_loses_its_times_from_that_board():
    class Failing:
        def take_turn(self, seconds):
            raise RivalError("wrong", "gave 9")

    def groups(*timers):
        return [[Call([Place("rivals", n, "ada")], t)] for n, t in enumerate(timers, 4)]

    run = time_groups(*groups(Scripted(1), Scripted(1), Scripted(1)))
    later = Scripted(1)
    time_groups(*groups(Scripted(1), Failing(), later), run=run, number=1)
    assert list(run.column("rivals", "ada")) == [4]
    assert run.faults == {"ada": (5, "wrong", "gave 9")}
    assert later.asked_for == []


def test_a_rival_runs_until_it_is_too_slow_and_ours_ends_with_it(monkeypatch):
    def take_turn(self, seconds):
        slowly = self._request["folder"] is not None
        return Turn(5.0 ** (self._request["n"] - 16) if slowly else 0.01, 9, False)

    monkeypatch.setattr(rivals.FunctionRival, "take_turn", take_turn)
    options = Namespace(rival=["ada:count"], rival_command=[], max_n=20, quick=True)
    one_pass = Pass(run := Run({}), 0, 1, lambda: 0)
    for _, calls in boards.groups(options):
        one_pass.time_group([c for c in calls if c.series[0] in ("rivals", "ours")])
    assert max(run.column("rivals", "ada:count")) in (16, 17)
    assert (
        run.column("rivals", "ada:count").keys()
        == run.column("ours", "function").keys()
    )
