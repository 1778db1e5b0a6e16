from pathlib import Path
from time import perf_counter

import pytest

ROUND_SECONDS = 0.15  # repeat a quick call for about this long


def pytest_addoption(parser):
    parser.addoption("--max-n", type=int, default=18, help="the largest board")
    parser.addoption("--instances", type=Path, help="a folder of .param puzzles")
    parser.addoption("--again", action="store_true", help="skip what is run only once")


def pytest_collection_modifyitems(config, items):
    def size(item):
        parameters = item.callspec.params
        return parameters.get("n", 0), str(parameters.get("path", ""))

    def wanted(item):
        once = item.get_closest_marker("once")
        return size(item)[0] <= config.option.max_n and not (
            once and config.option.again
        )

    # By size, so that the things compared run close together in time.
    items[:] = sorted(filter(wanted, items), key=size)


@pytest.fixture
def measure(benchmark):
    """Time a call, check every answer, and label the result for the report."""

    def run(table, row, column, call, is_right, warm_up=True):
        answers = []
        benchmark.group = f"{table}: {row}"
        benchmark.extra_info.update(table=table, row=row, column=column)
        rounds = 1
        if warm_up:
            started = perf_counter()
            call()
            rounds = max(1, min(int(ROUND_SECONDS / (perf_counter() - started)), 100))
        benchmark.pedantic(lambda: answers.append(call()), rounds=rounds)
        assert answers
        assert all(map(is_right, answers))
        return answers

    return run
