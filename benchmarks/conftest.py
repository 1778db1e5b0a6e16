from pathlib import Path

import pytest


def pytest_addoption(parser):
    parser.addoption("--max-n", type=int, default=18, help="the largest board")
    parser.addoption("--instances", type=Path, help="a folder of .param puzzles")
    parser.addoption("--long", action="store_true", help="include the slowest rivals")
    parser.addoption("--again", action="store_true", help="skip what is run only once")
    parser.addoption(
        "--rival", action="append", default=[], help="your counter, as MODULE:FUNCTION"
    )


def pytest_collection_modifyitems(config, items):
    def size(item):
        parameters = item.callspec.params
        return parameters.get("n", 0), str(parameters.get("path", ""))

    def wanted(item):
        option, marked = config.option, item.get_closest_marker
        return (
            size(item)[0] <= option.max_n
            and not (marked("once") and option.again)
            and (option.long or not marked("long"))
        )

    # By size, so that the things compared run close together in time.
    items[:] = sorted(filter(wanted, items), key=size)


@pytest.fixture
def measure(benchmark, pytestconfig):
    """Time a call, check every answer, and label the result for the report.

    `right` is the answer, or a test of it. A `slow` call takes about a second or more.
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
            if callable(right):
                assert right(answer), f"{column} gave a wrong answer for {row}"
            elif answer != right:
                pytest.fail(
                    f"{column} gave {answer!r:.40} for N = {row}, not {right}",
                    pytrace=False,
                )

    return run
