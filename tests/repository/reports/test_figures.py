"""The figures that a benchmark report prints, and the files that it reads."""

import json
import re
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import TOTALS

from nqueens import _compiled
from reporting import formats
from reporting.display import charts, comparisons
from reporting.display.text import duration, number, time_of
from reporting.results import COMMAND, FUNCTION, Cell, Fault, Place, Run, ratio
from reporting.subjects import ideas
from reporting.timing import environment

DATA = Path(__file__).parents[2] / "data"
SECONDS_IN = {"s": 1, "ms": 1e-3, "µs": 1e-6, "ns": 1e-9}


@pytest.mark.parametrize(
    ("value", "text"),
    [(39.3, "39"), (1.96, "2.0"), (9.96, "10"), (1420, "1,400"), (0.0921, "0.092")],
)
def test_a_number_has_two_significant_digits(value, text):
    assert number(value) == text


@given(st.floats(1e-9, 999))
def test_a_duration_reads_back_to_two_digits(seconds):
    digits, unit = duration(seconds).split()
    assert re.fullmatch(r"[1-9]\.\d|[1-9]\d0?|1,000", digits)
    assert digits != "1,000" or unit == "s"
    read = float(digits.replace(",", "")) * SECONDS_IN[unit]
    assert read == pytest.approx(seconds, rel=0.05)


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (Cell({0: [2.0, 2.1, 2.2]}), "2.1 s"),
        (Cell({0: [2.0, 2.1, 2.0, 2.1, 2.0, 2.1, 9.0]}), "2.1 s"),
        (Cell({0: [2.0, 2.1, 3.0]}), "2.1 s†"),
        (Cell({0: [2.1, 2.1]}), "2.1 s†"),
        (Cell({0: [2.1] * 9}, disturbed=True), "2.1 s†"),
    ],
)
def test_a_figure_that_is_too_noisy_is_marked(cell, text):
    assert time_of(cell) == text


def test_a_ratio_pairs_only_the_rounds_of_one_pass():
    slow = Cell({0: [10], 2: [30, 50]})
    fast = Cell({0: [1, 7, 7], 1: [7], 2: [3, 5, 7]})
    assert ratio(slow, fast) == (10, False)


def run_of(times, **more):
    """Return a run in which each place has three rounds of the same time."""
    run = Run({}, **more)
    for place, seconds in times.items():
        run.cell_at([place]).passes[0] = [seconds] * 3
    return run


@pytest.mark.parametrize(
    ("function_seconds", "command_seconds", "title", "best"),
    [
        (1, 0.2, "nqueens is 4.0 times as fast as your best program", "./fast"),
        (0.006, 0.2, "nqueens is 3.0 times as fast as your best program", "ada:count"),
        (1, 0.051, "Your best program is about as fast as nqueens", "./fast"),
        (1, 0.01, "Your best program is 5.0 times as fast as nqueens", "./fast"),
    ],
)
def test_a_rival_is_compared_with_the_same_kind_of_ours(
    function_seconds, command_seconds, title, best
):
    times = {
        ("rivals", 14, "ada:count"): function_seconds,
        ("ours", 14, FUNCTION): 0.002,
        ("rivals", 14, "./fast"): command_seconds,
        ("ours", 14, COMMAND): 0.05,
    }
    run = run_of(times, rivals={"ada:count": FUNCTION, "./fast": COMMAND})
    assert charts.verdict(run).title == f"{title} at N = 14"
    assert f"compares {best} with" in charts.verdict(run).caption


def test_a_saved_run_reads_back_whole(tmp_path):
    run = Run(
        {"CPU": "Ω"}, peaks={"call": 7}, rivals={"a:b": FUNCTION}, puzzle_source="?"
    )
    run.faults["a:b"] = Fault(5, "wrong", "gave 9")
    cell = run.cell_at([Place("ladder", 14, "one"), Place("boards", "a job", "two")])
    cell.passes, cell.work = {0: [1.0, 2.0], 2: [3.0]}, {"hits": 3}
    cell.by_wall_clock = cell.disturbed = True
    formats.save(run, tmp_path)
    loaded = formats.load(tmp_path)
    assert repr(loaded) == repr(run)
    assert loaded.tables["ladder"][14]["one"] is loaded.tables["boards"]["a job"]["two"]


@pytest.mark.parametrize("release", ["0.1", "0.2", "0.3", "0.4"])
def test_the_results_of_every_release_are_read_whole(release):
    # Each release's own report.py wrote its file, which was then cut to a few rounds.
    path = DATA / f"results-{release}.json"
    old, saved = formats.load(path), json.loads(path.read_bytes())
    (one_pass,) = saved["passes"]
    cells = set(old.cells_by_place().values())
    assert sorted(cell.rounds for cell in cells) == sorted(
        benchmark["stats"]["data"] for benchmark in one_pass["benchmarks"]
    )
    assert old.setting == saved["setting"]
    assert old.peaks["nqueens.count(4)"] > 10**6
    assert list(old.rivals) == saved.get("rivals", [])
    assert list(old.faults) == list(one_pass.get("faults", []))
    assert all(old.column("rivals", name) for name in old.rivals.keys() - old.faults)
    seconds = old.tables["ladder"][4]["1. Textbook"].time.value
    new = run_of({("ladder", 4, "1. Textbook"): seconds / 3})
    assert re.search(r"N = 4, 1. Textbook .* 3\.0×", comparisons.of_runs(old, new))


def test_a_comparison_lists_a_call_once_and_says_what_it_leaves_out():
    old, new = run_of({("t", 5, "old"): 1}), Run({})
    for run in old, new:
        run.cell_at([Place("t", 4, "one"), Place("u", 4, "two")]).passes[0] = [1]
    printed = comparisons.of_runs(old, new)
    assert re.findall(r"\w, N = \d, \w+", printed) == ["t, N = 4, one"]
    assert "1 only in the old run, and 0 only in the new" in printed


def test_a_later_format_is_refused(tmp_path):
    (tmp_path / "results.json").write_text('{"format": 6}')
    with pytest.raises(ValueError, match="a format that this version does not know"):
        formats.load(tmp_path)


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"passes": [{}]}', '{"passes": 3}'])
def test_another_file_is_refused(text, tmp_path):
    (tmp_path / "results.json").write_text(text)
    with pytest.raises(ValueError, match="is not a saved run"):
        formats.load(tmp_path)


@pytest.mark.parametrize(
    "name",
    ["NQUEENS_BACKEND", "COVERAGE_PROCESS_START", "COV_CORE_SOURCE", "PYTHONDEVMODE"],
)
def test_a_variable_that_spoils_timings_is_named(name, monkeypatch):
    monkeypatch.setattr("os.environ", {})
    assert environment.inherited_spoilers() == []
    monkeypatch.setattr("os.environ", {name: "1"})
    assert [reason.split()[0] for reason in environment.inherited_spoilers()] == [name]


def test_a_profiler_spoils_timings():
    before = sys.getprofile()
    sys.setprofile(lambda *_: None)
    try:
        reasons = environment.spoilers()
    finally:
        sys.setprofile(before)
    assert any("a profiler is on" in reason for reason in reasons)


def test_a_source_archive_is_named_by_its_version(monkeypatch, tmp_path):
    pytest.importorskip("cpuinfo")
    monkeypatch.setattr(environment, "ROOT", tmp_path)
    setting = environment.describe()
    assert re.fullmatch(r"nqueens \d+\.\d+\.\S+", setting["Version"])
    assert "Commit" not in setting


@pytest.mark.slow
def test_each_row_of_the_ideas_table_switches_one_more_idea_on(monkeypatch):
    counters, make = [], _compiled.Counter

    def keep(*arguments, **settings):
        counters.append(make(*arguments, **settings))
        return counters[-1]

    monkeypatch.setattr(_compiled, "Counter", keep)
    used = []
    for settings in [*ideas.SWITCHED_OFF.values(), {}]:
        assert ideas.count_with(16, settings) == TOTALS[16]
        events = counters[-1].split.events_seen()
        used.append([events[name] > 0 for name in ("pins", "sieve_hits", "partners")])
    assert used == [[True] * on + [False] * (3 - on) for on in range(4)]
