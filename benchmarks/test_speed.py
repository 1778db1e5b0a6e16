"""The pytest-benchmark suite. It has one test for each call that the report shows.

`calls.py` and `other_calls.py` list the calls. pytest-benchmark would time all the
rounds of one call before starting the next, so `timing.py` does the timing instead, in
alternating rounds. Each test then hands its call's times to pytest-benchmark, which
can save them and compare them as usual.
"""

import pytest
from calls import counts
from other_calls import others
from results import Fault
from rivals import RivalError
from timing import FunctionTimer


def pytest_generate_tests(metafunc):
    options = metafunc.config.option
    try:
        calls = [*counts(options), *others(options)]
    except (OSError, ValueError) as error:  # from a file in --instances
        pytest.exit(f"error: {error}", pytest.ExitCode.USAGE_ERROR)
    # Every test has an `n`, because `pytest-benchmark compare --group-by param:n`
    # crashes on a file in which one has none.
    metafunc.parametrize(
        ("call", "n"),
        [(call, call.n) for call in calls],
        ids=[f"{c.place.table}-{c.place.column}-{c.place.row}" for c in calls],
    )


def test_speed(benchmark, schedule, record, pytestconfig, call, n):
    timing, name = schedule.timing(call), call.place.column
    if timing.left_out:
        pytest.skip(f"{name} is left out, because {timing.left_out}")
    if isinstance(error := timing.error, RivalError):
        record["faults"][name] = Fault(n, error.kind, error.detail)
        message = f"{name} {error.kind} at N = {n}: {error.detail!a}"
        if pytestconfig.option.reporting:
            pytest.xfail(message)
        pytest.fail(message, pytrace=False)
    if error:
        raise error

    by_wall_clock = any(turn.by_wall_clock for turn in timing.turns)
    benchmark.group = f"{call.place.table}: {call.place.row}"
    benchmark.params = {"n": n, **call.place._asdict()}  # A Call is not JSON.
    benchmark.extra_info.update(
        **call.place._asdict(),
        **call.notes,
        also_shown=call.also_shown,
        clock="wall" if by_wall_clock else "cpu",
        busy=timing.busy,
    )
    # pytest-benchmark records only what it has timed itself. So let it time one call,
    # and then replace that time. Only --benchmark-cprofile needs the real call here.
    profiled = benchmark.cprofile and isinstance(call.timer, FunctionTimer)
    benchmark.pedantic(call.timer.prepare() if profiled else _nothing)
    if benchmark.enabled:
        times = [turn.seconds for turn in timing.turns]
        benchmark.stats.stats.data[:] = times
        saved = {"extra_info": benchmark.extra_info, "stats": {"data": times}}
        record["benchmarks"].append(saved)


def _nothing():
    pass
