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
    terms = sum(extent.terms for extent in plan.extents)
    guess = predict(n)
    assert guess.seconds == pytest.approx(NANOSECONDS_A_TERM * terms / 1e9, rel=0.06)
    assert 1.15 < guess.seconds_high / guess.seconds < 1.5
    assert guess.seconds_low * guess.seconds_high == pytest.approx(guess.seconds**2)


def test_threads_beyond_the_cpus_add_memory_but_no_speed(predict):
    one, three = predict(16), predict(16, threads=3)
    assert three.seconds == pytest.approx(one.seconds)
    assert three.memory_bytes - one.memory_bytes == 2 * 10**9


def test_each_cpu_takes_its_share(predict, monkeypatch):
    alone = predict(16)
    run = estimate.run_in_threads  # on one thread, since they would share the clock
    monkeypatch.setattr(estimate, "run_in_threads", lambda *given: run(*given[:2], 1))
    monkeypatch.setattr(estimate, "usable_cpus", lambda: 4)
    assert predict(16, threads=4).seconds == pytest.approx(alone.seconds / 4, rel=0.06)
