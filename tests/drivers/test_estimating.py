"""The estimate's arithmetic, against a clock that only the counter moves."""

from types import SimpleNamespace

import pytest

from nqueens._backends import Backend
from nqueens._drivers import estimating as estimate
from nqueens._plans.stored.plan_1 import Plan, job

NANOSECONDS_A_TERM = 7


class Clockwork:
    """A counter whose every term takes the same time, a tenth of it in setting up."""

    now = 0

    def __init__(self, name, checking):
        pass

    def stop(self):
        pass

    def memory_bytes(self):
        return 10**9

    def count_box(self, box):
        Clockwork.now += NANOSECONDS_A_TERM * box.terms()

    def rehearse(self, box):
        for share_of_time, served in (0.1, 1 / 8), (0.9, 1 / 500):
            Clockwork.now += NANOSECONDS_A_TERM * box.terms() * share_of_time * served
            yield served


@pytest.fixture
def predict(monkeypatch):
    monkeypatch.setattr(estimate, "perf_counter_ns", lambda: Clockwork.now)
    monkeypatch.setattr(estimate, "usable_cpus", lambda: 1)
    backend = Backend("clockwork", SimpleNamespace(Counter=Clockwork))
    return lambda n, threads=1: estimate.estimate(job(n, False), backend, threads, None)


@pytest.mark.parametrize("n", [16, 22], ids=["whole units", "rehearsals"])
def test_the_estimate_is_the_time_of_all_the_terms(predict, n):
    plan = Plan(n)
    terms = sum(bounds.terms for bounds in plan.all_bounds)
    guess = predict(n)
    assert guess.seconds == pytest.approx(NANOSECONDS_A_TERM * terms / 1e9, rel=0.06)
    assert 1.15 < guess.seconds_high / guess.seconds < 1.5
    assert guess.seconds_low * guess.seconds_high == pytest.approx(guess.seconds**2)


def test_threads_beyond_the_cpus_are_taken_for_more_cores(predict):
    one, many = predict(22), predict(22, threads=8)
    assert many.seconds == pytest.approx(one.seconds / 8, rel=0.1)
    assert many.core_hours == pytest.approx(one.seconds / 3600)
    assert many.memory_bytes - one.memory_bytes == 7 * 10**9


def test_no_number_of_cores_is_quicker_than_the_longest_unit(predict):
    efforts = [unit.effort for unit in job(16, False).units]
    longest = predict(16).seconds * max(efforts) / sum(efforts)
    assert predict(16, threads=10_000).seconds == pytest.approx(longest)


def test_each_cpu_takes_its_share(predict, monkeypatch):
    alone = predict(22)
    run = estimate.run_all  # on one thread, since they would share the clock
    monkeypatch.setattr(
        estimate, "run_all", lambda work, by, _, watch: run(work, by, 1, watch)
    )
    monkeypatch.setattr(estimate, "usable_cpus", lambda: 4)
    assert predict(22, threads=4).seconds == pytest.approx(alone.seconds / 4, rel=0.06)
