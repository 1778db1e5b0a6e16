"""Gives the suite its options, checks its environment, and prints its tables."""

import gc
import os
import signal
import textwrap
import time
from pathlib import Path

import environment
import pytest
import rivals
import terminal
from pytest_benchmark import plugin as benchmark_plugin
from pytest_benchmark.utils import load_timer
from results import Run
from timing import Effort, Schedule, has_fine_cpu_clock

# What the tests have found so far, in the form of one pass of `results.json`.
_RECORD = pytest.StashKey[dict]()
_SPOILERS = pytest.StashKey[list[str]]()
_CURRENT_GROUP = pytest.StashKey[str]()

# Any of these asks for pytest-benchmark's own tables, as well as ours.
_TABLE_OPTIONS = (
    "benchmark_columns",
    "benchmark_compare",
    "benchmark_cprofile",
    "benchmark_histogram",
    "benchmark_verbose",
)
_TABLE_OPTION_DEFAULTS = {"benchmark_group_by": "group", "benchmark_sort": "min"}


def pytest_addoption(parser):
    def flag(name, help):
        parser.addoption(name, action="store_true", help=help)

    def repeatable(name, help):
        parser.addoption(name, action="append", default=[], help=help)

    parser.addoption("--max-n", type=int, default=18, help="the largest board")
    parser.addoption("--instances", type=Path, help="a folder of .param puzzles")
    parser.addoption(
        "--slowest",
        type=float,
        default=2.0,
        metavar="SECONDS",
        help="leave out a count in Python that is likely to take longer than this",
    )
    flag("--long", "include the slowest calls")
    flag("--again", "leave out the calls that a report times in its first pass only")
    flag("--quick", "only the benchmarks of a quick report")
    flag("--reporting", "used by report.py, which writes its own tables")
    repeatable("--rival", "your function, as MODULE:FUNCTION or MODULE:CLASS.METHOD")
    repeatable("--rival-command", "your program, which gets N on stdin or as {n}")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    config.stash[_RECORD] = {"benchmarks": [], "faults": {}}
    try:
        _check(config.option)
    except ValueError as error:
        raise pytest.UsageError(error) from None
    # These are noted now, because pytest-cov has stopped by the time they are printed.
    config.stash[_SPOILERS] = _spoilers(config.option)
    if config.option.reporting:
        # Ctrl-C reaches both this process and report.py, which then kills this one
        # together with everything that it has started.
        signal.signal(signal.SIGINT, lambda *_: None)


def _check(options):
    """Raise ValueError if the suite cannot give sound figures with these options."""
    import nqueens

    if nqueens.backends() == ("python",):
        raise ValueError("the compiled core is missing: `pip install -v .` says why")
    if getattr(options, "dist", "no") != "no" or "PYTEST_XDIST_WORKER" in os.environ:
        raise ValueError(
            "pytest-xdist would run benchmarks side by side, and spoil their times. "
            "Remove its -n option, also from PYTEST_ADDOPTS"
        )
    if not 4 <= options.max_n <= 22:
        raise ValueError("--max-n must be from 4 to 22")
    if options.instances and not any(options.instances.glob("*.param")):
        raise ValueError(f"{options.instances} has no .param files")
    rivals.check(options.rival, options.rival_command)
    if options.reporting and (reasons := _spoilers(options)):
        raise ValueError(f"the figures would be spoiled, because {reasons[0]}")


def _is_disabled(options):
    return options.benchmark_disable and not options.benchmark_enable


def _spoilers(options):
    if options.benchmark_skip or _is_disabled(options):
        return ["--benchmark-disable or --benchmark-skip is on, so nothing is timed"]
    if getattr(options, "trace", False):
        return ["--trace runs the tests in a debugger, which slows Python"]
    return environment.spoilers()


def pytest_itemcollected(item):
    # Let `-k kernels` find a call that the kernels table shares with another table.
    for place in item.callspec.params["call"].also_shown:
        item.extra_keyword_matches.add("-".join(map(str, place)))


def pytest_runtest_protocol(item):
    """Show a report's progress, by naming each board as its group begins."""
    config, group = item.config, item.callspec.params["call"].group
    if config.option.reporting and group != config.stash.get(_CURRENT_GROUP, None):
        config.stash[_CURRENT_GROUP] = group
        config.get_terminal_writer().write(f"\n{group} ", flush=True)


@pytest.fixture(scope="session")
def record(pytestconfig):
    """The times and the faults that the tests have found so far."""
    return pytestconfig.stash[_RECORD]


@pytest.fixture(scope="session")
def schedule(request, pytestconfig):
    """The schedule for the selected tests, with the effort that the options ask for."""
    options = pytestconfig.option
    clock = load_timer(options.benchmark_timer).target
    if clock is time.process_time and not has_fine_cpu_clock():
        clock = time.perf_counter
    effort = Effort(
        min_rounds=options.benchmark_min_rounds,
        max_seconds=float(options.benchmark_max_time),
        turn_seconds=float(options.benchmark_min_time),
        clock=clock,
        disable_gc=options.benchmark_disable_gc,
    )
    if _is_disabled(options):  # The answers are still checked.
        effort = Effort(min_rounds=1, max_seconds=0, turn_seconds=0, clock=clock)
    calls = [item.callspec.params["call"] for item in request.session.items]
    # Otherwise a garbage collection in a timed call would scan all of pytest's objects.
    gc.freeze()
    return Schedule(calls, effort, environment.others_cpu_seconds)


def pytest_benchmark_update_json(config, output_json):
    output_json["faults"] = config.stash[_RECORD]["faults"]
    output_json["setting"] = environment.describe()
    if reasons := config.stash[_SPOILERS]:
        output_json["setting"]["Spoiled because"] = "; ".join(reasons)


def pytest_benchmark_group_stats(config, benchmarks, group_by):
    """Hide pytest-benchmark's tables, over 200 columns wide, unless they are wanted."""
    # The `pytest-benchmark compare` command also calls this hook, with no config.
    if config is not None and not _wants_wide_tables(vars(config.option)):
        return []
    return benchmark_plugin.pytest_benchmark_group_stats(config, benchmarks, group_by)


def _wants_wide_tables(options):
    return any(options[name] for name in _TABLE_OPTIONS) or any(
        options[name] != default for name, default in _TABLE_OPTION_DEFAULTS.items()
    )


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter, config):
    options = config.option
    if options.reporting or options.collectonly:
        return
    lines = []
    if config.stash[_RECORD]["benchmarks"] and not options.benchmark_quiet:
        saved = {
            "setting": {},
            "passes": [config.stash[_RECORD]],
            "rivals": list(dict.fromkeys(options.rival + options.rival_command)),
            "commands": options.rival_command,
        }
        lines += terminal.summary(Run.from_json(saved))
    for reason in config.stash[_SPOILERS]:
        warning = f"Warning: this run gives no figures to trust, because {reason}."
        lines += ["", *textwrap.wrap(warning, terminal.WIDTH)]
    for line in lines:
        terminalreporter.write_line(line)
