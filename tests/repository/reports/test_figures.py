"""The figures that a benchmark report prints, and the files that it reads."""

import json
import re
import sys
from pathlib import Path
from statistics import median

import environment
import grids
import ideas
import pages
import pytest
import terminal
from hypothesis import given
from hypothesis import strategies as st
from oracles import TOTALS
from results import Cell, Run, ratio
from wording import duration, number, time_of

from nqueens import _compiled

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


def benchmark(table, row, column, seconds, **more):
    info = {"table": table, "row": row, "column": column, "clock": "cpu", **more}
    return {"extra_info": info, "stats": {"data": [seconds] * 3}}


def run_of(*benchmarks, **more):
    return Run.from_json(
        {"setting": {}, "passes": [{"benchmarks": benchmarks}], **more}
    )


def test_a_call_shows_one_figure_in_every_table():
    places = [["count", 14, "Cython split"], ["kernels", 14, "avx2"]]
    run = run_of(
        benchmark("ladder", 14, "11. Package, avx2", 0.00253, also_shown=places)
    )
    for grid in grids.ladder(run), grids.package(run), grids.kernels(run):
        assert "2.5 ms" in grid.rows[0]


def test_the_tables_of_a_large_class_fit_a_terminal():
    names = [f"a_student_with_a_long_name_{i}:Solution.totalNQueens" for i in range(30)]
    timed = [benchmark("rivals", 8, name, i + 10) for i, name in enumerate(names)]
    lines = terminal.summary(run_of(*timed, rivals=names))
    assert max(map(len, lines)) < 80
    assert re.findall(r"(\d+) s\b", "\n".join(lines)) == list(map(str, range(10, 40)))


@pytest.mark.parametrize("release", ["0.1", "0.2", "0.3"])
def test_the_results_of_every_release_are_compared(release):
    # Each release's own report.py wrote its file, which was then cut to a few rounds.
    path = DATA / f"results-{release}.json"
    old = Run.load(path)
    (one_pass,) = json.loads(path.read_bytes())["passes"]
    for saved in one_pass["benchmarks"]:
        info = saved["extra_info"]
        table = "rivals" if ":" in info["column"] else info["table"]
        if table != "memory":
            cell = old.tables[table][info["row"]][info["column"]]
            assert cell.time.value == median(saved["stats"]["data"])
    seconds = old.tables["count"][4]["Textbook sets"].time.value
    new = run_of(benchmark("ladder", 4, "1. Textbook", seconds / 3))
    assert re.search(r"count, 4, Textbook sets .* 3\.0×", pages.comparison(old, new))


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"passes": [{}]}', '{"passes": 3}'])
def test_another_file_is_refused(text, tmp_path):
    (tmp_path / "results.json").write_text(text)
    with pytest.raises(ValueError, match="is not a saved run"):
        Run.load(tmp_path)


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
