"""`nqueens bench`, and its timer. The timer's clocks here are made up."""

import json
import re
from itertools import count

import pytest
from oracles import TOTALS

import nqueens
from nqueens import _timing
from nqueens._timing import (
    Entrant,
    FunctionTimer,
    Turn,
    ratios,
    summarise,
    take_turns,
)


@pytest.fixture
def brief(monkeypatch):
    monkeypatch.setattr("nqueens._cli.bench._SECONDS_EACH", 0)
    monkeypatch.setattr("nqueens._cli.bench._FEWEST_ROUNDS", 1)


def test_the_table_has_a_row_for_each_board(cli, brief):
    status, out, err = cli("bench --max-n 6")
    rows = re.findall(r"(?m)^ *(\d+) +(\d+) +[\d.,]+ +[\d.,]+ +[\d.,]+x \?$", out)
    assert rows == [(str(n), str(TOTALS[n])) for n in range(4, 7)]
    assert "? marks a speed-up" in out  # One round is too few to trust.
    assert (status, err) == (0, "")


def test_json_has_the_same_figures(cli, brief):
    printed = json.loads(cli("bench --max-n 5 --json").out)
    assert printed["backend"] == nqueens.backends()[0]
    assert [row["count"] for row in printed["results"]] == TOTALS[4:6]
    last = printed["results"][-1]
    assert last["speed_up"] == last["python_seconds"] / last["compiled_seconds"]


@pytest.mark.parametrize("n", [3, 17])
def test_a_size_out_of_range_is_refused(cli, n):
    assert "--max-n must be from 4 to 16" in cli("bench --max-n", n).error()


def test_without_the_core_there_is_nothing_to_compare(cli, monkeypatch):
    monkeypatch.setattr(nqueens, "backends", lambda: ("python",))
    assert "the compiled core is missing" in cli("bench").error()


def test_backends_that_disagree_give_no_figures(cli, monkeypatch):
    monkeypatch.setattr(
        nqueens, "count", lambda n, backend, **_: len(backend) * (backend == "python")
    )
    assert "was counted as both 0 and 6" in cli("bench --json").error()


def scripted(name, seconds, log, slowness=lambda turn: 1, **effort):
    """Return an entrant that takes a set time, multiplied by the machine's slowness."""

    def take_turn():
        taken = seconds * slowness(len(log))
        log.append(name)
        return Turn(taken, taken, by_wall_clock=False)

    return Entrant(take_turn, **{"seconds": 0} | effort)


def test_entrants_take_turns_in_an_order_that_alternates():
    log = []
    take_turns([scripted(name, 1, log) for name in "ABC"])
    assert "".join(log) == "ABC" + "CBA" + "ABC"


def test_a_slow_entrant_leaves_early_and_a_fast_one_stops_at_the_most_rounds():
    log = []
    slow = Entrant(scripted("S", 0.4, log).take_turn, seconds=1, fewest=1)
    fast = Entrant(scripted("f", 0.001, log).take_turn, seconds=1, fewest=1)
    take_turns([slow, fast])
    assert "".join(log) == "SffS" + "f" * (_timing.MOST_ROUNDS - 2)


@pytest.mark.parametrize("change_at", range(18))
def test_a_ratio_survives_a_change_in_the_machines_speed(change_at):
    def slowness(turn):
        return 1 if turn < change_at else 1.6

    log = []
    slow, fast = (
        scripted(*each, log, slowness, fewest=9) for each in [("P", 50), ("C", 1)]
    )
    take_turns([slow, fast])
    assert summarise(ratios(slow.times, fast.times)) == (pytest.approx(50), False)


class Clocks:
    """A wall clock and a CPU clock that move only when they are told to."""

    def __init__(self, monkeypatch):
        self.wall = self.cpu = 0.0
        monkeypatch.setattr(_timing, "perf_counter", lambda: self.wall)
        monkeypatch.setattr(_timing, "process_time", lambda: self.cpu)
        monkeypatch.setattr(_timing, "has_fine_cpu_clock", lambda: True)

    def spend(self, working, waiting=0.0):
        self.wall, self.cpu = self.wall + working + waiting, self.cpu + working


def test_a_short_call_is_never_repeated_without_a_distraction(monkeypatch):
    clocks, log, calls = Clocks(monkeypatch), [], count()

    def function():
        log.append("call")
        clocks.spend(2**-7 if next(calls) == 0 else 2**-9)
        return 92

    monkeypatch.setattr(_timing, "_distract_the_cpu", lambda: log.append("distraction"))
    answers = []
    turn = FunctionTimer(function, answers.append).take_turn(3 * 2**-9)
    assert log == ["call"] + ["distraction", "call"] * 3
    assert answers == [92] * 4
    assert turn.seconds == 2**-9  # The slow first call is left out.


@pytest.mark.parametrize(("by_wall_clock", "seconds"), [(False, 1), (True, 3)])
def test_waiting_counts_only_by_the_wall_clock(monkeypatch, by_wall_clock, seconds):
    clocks = Clocks(monkeypatch)
    timer = FunctionTimer(lambda: clocks.spend(1, waiting=2), id, by_wall_clock)
    assert timer.take_turn() == (seconds, 3, by_wall_clock, 3 - seconds)
