"""The command `approximate`, and the warning that a command will take hours."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nqueens
from nqueens import Approximation
from nqueens._cli.approximate import describe


def test_an_exact_count_says_so(cli):
    assert cli("approximate 8 --block 1,1") == (0, "exactly 88\n", "")
    assert cli("approximate", stdin="3\n") == (0, "exactly 0\n", "")
    fields = {"n": 8, "exact": True, "count": 92, "low": 92, "high": 92}
    assert json.loads(cli("approximate 8 --json").out) == fields


@pytest.mark.parametrize("error", ["0.1", "10%", " 10 % ", "1e-1"])
def test_an_estimate_is_that_of_the_function(cli, error):
    result = nqueens.approximate(24, error=0.1, seed=5)
    assert cli("approximate 24 --seed 5 --error", error).out == describe(result) + "\n"
    fields = json.loads(cli("approximate 24 --seed 5 --json --error", error).out)
    assert fields == {"n": 24, "exact": False, **result._asdict()}


@pytest.mark.parametrize(
    ("numbers", "count", "interval"),
    [
        ((1.8649e63, 1.8281e63, 1.9017e63), "1.86e63", "1.82e63 to 1.91e63"),
        ((1.8649e63, 1.4e63, 2.33e63), "1.9e63", "1.3e63 to 2.4e63"),
        ((39029e6, 39022.5e6, 39035.5e6), "3.9029e10", "3.9022e10 to 3.9036e10"),
        ((9990.0, 9800.0, 10180.0), "9.99e3", "9.80e3 to 1.018e4"),
    ],
)
def test_only_the_digits_that_the_error_supports_are_shown(numbers, count, interval):
    expected = f"about {count} (95% confidence interval: {interval})"
    assert describe(Approximation(*numbers)) == expected


@given(st.floats(1, 1e89), st.floats(1e-9, 0.5))
def test_the_printed_interval_holds_the_computed_one(count, margin):
    estimate = Approximation(count, count * (1 - margin), count * (1 + margin))
    shown, low, high = map(float, re.findall(r"[\d.]+e-?\d+", describe(estimate)))
    assert low <= estimate.low < shown < estimate.high <= high


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("approximate 40 --error 2", "such as 0.02"),
        ("approximate 40 --error 0,02", "is not a share"),
        ("approximate 65", "from 0 to 64"),
        ("40", "`approximate` estimates the count"),
        ("estimate 40", "`approximate` estimates the count"),
    ],
)
def test_bad_input(cli, command, message):
    assert message in cli(command).error()


def warnings_of(cli, command):
    """Start a command that would take long, and return what it says before it stops."""
    status, out, err = cli(f"{command} --threads 1 --timeout 0.2")
    *warnings, last = err.splitlines()
    assert (status, out) == (3, "")
    assert "the time ran out" in last
    return warnings


@pytest.mark.parametrize(
    ("command", "unit"),
    [
        ("25", "hours|days"),
        ("25 --checkpoint q.db", "hours|days"),
        ("22 --backend python", "hours|days"),
        ("24 --method backtrack", "days"),
        ("50 --queen 1,1", "years"),
        ("38 --symmetry half-turn", "hours|days"),
        ("sample 25 1", "hours|days"),
        ("sample 21 100000000", "hours|days"),
    ],
)
def test_a_hopeless_command_says_so(cli, command, unit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("nqueens._drivers.sampling._require_room", lambda *_: None)
    (warning,) = warnings_of(cli, command)
    assert re.match(
        rf"nqueens: this will take roughly \S+ ({unit}) on 1 core; ", warning
    )
    assert "--checkpoint" in warning
    assert ("approximate" in warning) == ("symmetry" not in command)
    assert warnings_of(cli, f"{command} --quiet") == []


def test_an_error_that_is_out_of_reach_is_warned_of(cli):
    status, _, err = cli("approximate 30 --error 1e-5 --seed 1 --threads 1 --timeout 3")
    assert status == 3
    assert re.match(r"nqueens: this will take roughly \d+ days .* --error", err)


@pytest.mark.parametrize("command", ["22", "25 --shard 1/1000 --checkpoint q.db"])
def test_a_shorter_count_gets_no_warning(cli, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert warnings_of(cli, command) == []


def test_a_quarter_turn_is_not_taken_for_a_long_count(cli):
    assert cli("32 --symmetry quarter-turn --threads 1") == (0, "406784\n", "")


def test_a_long_check_of_a_checkpoint_is_warned_of(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("12 --checkpoint q.db")
    assert cli("verify q.db").err == ""
    monkeypatch.setattr("nqueens._cli.forecast._LONG_SECONDS", 0)
    assert "--units K checks fewer" in cli("verify q.db").err
