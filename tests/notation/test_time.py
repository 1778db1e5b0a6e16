"""The reader's work grows in proportion to its input. Steps are counted, not timed."""

import ast
import re
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pytest
from backtracking import Matcher, special_characters

from nqueens._notation import reader
from nqueens._notation.reader.patterns import LazyPattern
from nqueens._notation.text import open_text

MODULES = [
    import_module(found.name)
    for found in walk_packages(reader.__path__, f"{reader.__name__}.")
]
PATTERNS = {
    value: f"{module.__name__.rpartition('.')[2]}.{name}"
    for module in MODULES
    for name, value in vars(module).items()
    if isinstance(value, LazyPattern)
}
each_pattern = pytest.mark.parametrize("pattern", PATTERNS, ids=PATTERNS.get)
# If the input doubles, linear work doubles and quadratic work is four times as much.
MOST_GROWTH = 2.5
RUN = 24


def grows_too_fast(source, example):
    """Return a text that a pattern is slow on, if runs in its example can make one."""
    matcher, characters = Matcher(source), special_characters(source)
    runs = [*characters, *(character + " " for character in characters), example]
    places = {0, 1, len(example) // 2, len(example) - 1, len(example)}
    for run in runs:
        for place in places:
            short, long = (example[:place] + run * k + "\0" for k in (RUN, 2 * RUN))
            spans, steps = matcher.search_all(short)
            assert spans == [match.span() for match in re.finditer(source, short)]
            if matcher.search_all(long)[1] > MOST_GROWTH * steps:
                return long
    return None


@each_pattern
def test_each_pattern_matches_its_example(pattern):
    assert pattern.search(pattern.example)


def test_every_regular_expression_is_among_those_tested():
    definitions = 0
    for module in reader, *MODULES:
        tree = ast.parse(Path(module.__file__).read_text("utf-8"))
        calls = [ast.unparse(n.func) for n in ast.walk(tree) if isinstance(n, ast.Call)]
        definitions += calls.count("pattern")
        if not module.__name__.endswith(".patterns"):
            assert {call for call in calls if call.startswith("re.")} <= {"re.escape"}
    assert definitions == len(PATTERNS)


@pytest.mark.no_cover
@each_pattern
def test_no_pattern_scans_a_run_again_and_again(pattern):
    assert grows_too_fast(pattern.source, pattern.example) is None


@pytest.mark.parametrize("source", [r"[*_.]+$", r"\s*\s*x", r"\([^a-z]*!", r"a*+b"])
def test_a_slow_pattern_would_be_noticed(source):
    assert grows_too_fast(source, "1") is not None


def count_calls(text, hints):
    """Count the functions, in Python or in C, that reading a text calls."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    before = sys.getprofile()
    sys.setprofile(count)
    try:
        with suppress(ValueError):
            for _ in reader.read_boards(open_text(text), hints, []):
                pass
    finally:
        sys.setprofile(before)
    return calls


LINES = [
    *["1", "2", "Q", "-", "----", ",,,", "| |", "$ x", "$...", "Title", "a: b a", "[]"],
    *["1 2", "(1, 2)", "1. 2 4 1 3", "1 2 1 1", "0 1 0 0", "at (1, 2)", "Name: anna"],
    *["We start from (1, 1)", "2 4 1 3\n1", "1\n$ x", "Q\n---", "3\n(1, 1)"],
    *["1 2 3 4\n---", ".Q..\n...Q\nQ...\n..Q.\n1 1 1 1", "x,Q,x,x,", '"." "Q"'],
]


@pytest.mark.no_cover
@pytest.mark.parametrize("separator", ["\n", " "])
@pytest.mark.parametrize("piece", LINES)
def test_looking_ahead_stays_in_proportion(piece, separator):
    hints = reader.Hints(base=0)
    short, long = ((piece + separator) * k + "\n1 3 0 2" for k in (300, 600))
    count_calls(short, hints)  # The first reading also compiles patterns.
    assert count_calls(long, hints) < MOST_GROWTH * count_calls(short, hints)


@pytest.mark.no_cover
def test_wide_rows_that_make_no_grid_are_not_examined_again_and_again():
    short, long = (("1 " * n + "1\n") * 3 * n for n in (40, 80))
    hints = reader.Hints(base=1)
    count_calls(short, hints)
    assert count_calls(long, hints) < 2 * MOST_GROWTH * count_calls(short, hints)
