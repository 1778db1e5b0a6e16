from collections import defaultdict
from pathlib import Path

import entrants
import pytest

_FAULTS = pytest.StashKey[dict]()  # by rival: its N, a word for its cell, and the cause
_LEAST_GROWTH = 4  # from one N to the next, once a counter's set-up no longer shows


def pytest_addoption(parser):
    def flag(name, help):
        parser.addoption(name, action="store_true", help=help)

    parser.addoption("--max-n", type=int, default=18, help="the largest board")
    parser.addoption("--instances", type=Path, help="a folder of .param puzzles")
    flag("--long", "include the slowest calls")
    flag("--again", "skip what is run only once")
    flag("--quick", "only the main table and the ladder")
    flag("--reporting", "show each N, and let the run pass though a rival fails")
    parser.addoption(
        "--rival", action="append", default=[], help="your counter, as MODULE:FUNCTION"
    )


def pytest_configure(config):
    config.stash[_FAULTS] = {}


def pytest_benchmark_update_json(config, output_json):
    output_json["faults"] = config.stash[_FAULTS]


def size(item):
    parameters = item.callspec.params
    return parameters.get("n", 0), str(parameters.get("path", ""))


def pytest_collection_modifyitems(config, items):
    def wanted(item):
        option, marked = config.option, item.get_closest_marker
        return (
            size(item)[0] <= option.max_n
            and not (marked("once") and option.again)
            and (option.long or not marked("long"))
            and (marked("quick") or not option.quick)
        )

    # By size, so that the things compared run close together in time.
    items[:] = sorted(filter(wanted, items), key=size)


def pytest_runtest_protocol(item, nextitem):
    if item.config.option.reporting:
        items, n = item.session.items, size(item)[0]
        if n and next(each for each in items if size(each)[0] == n) is item:
            item.config.get_terminal_writer().write(f"\nN = {n} ", flush=True)


@pytest.fixture(scope="session")
def history():
    """The times so far of each counter that goes up through the sizes."""
    return defaultdict(list)


@pytest.fixture
def pace(benchmark, history, pytestconfig):
    """Skip a counter whose next call would be too slow, or else say if it is slow."""
    times = []

    def check(column, most_seconds=None):
        nonlocal times
        option, times = pytestconfig.option, history[column]
        most_seconds = most_seconds or (150 if option.long else 4)
        # Odd and even sizes can grow at different rates, so take two steps.
        growth = (times[-1] / times[-3]) ** 0.5 if times[2:] else 0
        expected = times[-1] * max(growth, _LEAST_GROWTH) if times else 0
        if expected > most_seconds:
            pytest.skip(f"{column} would take about {expected:.0f} s")
        return expected > 0.1

    yield check
    if benchmark.stats and benchmark.stats.stats.data:  # not if skipped or disabled
        times.append(min(benchmark.stats.stats.data))


@pytest.fixture
def measure(benchmark, pytestconfig):
    """Time a call, check every answer, and label the result for the report.

    `right` is the answer, or a test of it. A `slow` call needs no calibrating.
    """

    def run(table, row, column, call, right, slow=False):
        def checked():
            answers.append(call())

        answers, option = [], pytestconfig.option
        benchmark.group = f"{table}: {row}"
        benchmark.extra_info.update(table=table, row=row, column=column)
        if slow and float(option.benchmark_max_time) <= 1:
            # Calibrating would call it twice more, to learn that it needs no repeats.
            benchmark.pedantic(checked, rounds=option.benchmark_min_rounds)
        else:
            benchmark(checked)
        assert answers
        for answer in answers:
            is_right = right(answer) if callable(right) else answer == right
            assert is_right, f"{column} gave a wrong answer for {row}"

    return run


@pytest.fixture(scope="session")
def processes(pytestconfig):
    running = {name: entrants.Entrant(name) for name in pytestconfig.option.rival}
    yield running
    for entrant in running.values():
        entrant.close()


@pytest.fixture
def measure_entrant(measure, benchmark, pace, processes, pytestconfig):
    """Time a user's counter in its own process. One that fails is not tried again."""

    def run(name, n, right):
        option, faults = pytestconfig.option, pytestconfig.stash[_FAULTS]
        if name in faults:
            pytest.skip(f"{name} has failed")
        pace(name, entrants.LIMIT_SECONDS / 2)
        effort = option.benchmark_min_rounds, float(option.benchmark_max_time)
        try:
            rounds = processes[name].time(n, right, *effort)
        except entrants.FaultError as fault:
            processes[name].close()
            faults[name] = n, *fault.args
            stop = pytest.xfail if option.reporting else pytest.fail
            stop(f"{name} {fault.args[0]} at N = {n}: {fault.args[1]!a}")
        measure("count", n, name, lambda: right, right, slow=True)
        if benchmark.stats:  # its own clock leaves out the time to ask it
            benchmark.stats.stats.data[:] = rounds

    return run
