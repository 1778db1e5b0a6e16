import json
import re
import sys
from hashlib import sha256

import pytest
from oracles import all_solutions

import nqueens
from nqueens._running.bar import _times


@pytest.mark.parametrize("command", ["8", "count 8", "--threads 1 8", "8 --quiet"])
def test_count_prints_the_number_alone(cli, command):
    assert cli(command) == (0, "92\n", "")


@pytest.mark.parametrize(
    "typed",
    ["8", " 8 \r\n", "\ufeff8\n", "\n\n+8\n\n", "\uff18", "8\r\n".encode("utf-16")],
)
def test_n_from_stdin(cli, typed):
    assert cli("", stdin=typed) == (0, "92\n", "")
    assert (
        cli("list --limit 1 --format columns", stdin=typed).out == "1 5 8 6 3 7 2 4\n"
    )


@pytest.mark.parametrize(
    ("n", "message"),
    [
        ("-1", "from 0 to 30"),
        ("31", "from 0 to 30"),
        ("8.5", "not a whole number"),
        ("eight", "not a whole number"),
        ("1_0", "not a whole number"),
        ("8 9", "not a whole number"),
        pytest.param("9" * 5000, "too large", id="huge"),
        ("", "N"),
    ],
)
def test_bad_n(cli, n, message):
    assert message in cli("", n).error()
    assert message in cli("", stdin=n).error()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("8 --threads 0", "threads must be"),
        ("8 --backend abacus", "portable, python"),
        ("8 --thr 2", "unrecognized"),
        ("8 --shard 1/2", "needs --checkpoint"),
        ("8 --checkpoint unused --shard 3/2", "1 <= I <= K"),
        ("8 --checkpoint unused --shard 1/2 --json", "--json"),
        ("8 --queen 9,1", "(9, 1) is off"),
        ("8 --block 0,1", "(0, 1) is off"),
        ("8 --queen 4", "ROW,COLUMN"),
        ("8 --queen 1,1 --unique", "empty board"),
        ("31 --queen 1,1 --scheduler unused", "from 0 to 30"),
        ("estimate 31 --queen 1,1", "from 0 to 30"),
        ("verify unused --units 0", "1 or more"),
        ("65 --queen 1,1", "from 0 to 64"),
        ("solve 1000001 --queen 1,1", "1,000,000"),
        ("sample 3 1", "no solution"),
        ("sample 8", "K is missing"),
        ("sample 100 1", "to sample, not 100; `solve --seed`"),
        ("65 --symmetry quarter-turn", "from 0 to 64"),
        ("sample 8 -1", "k must be"),
        ("sample 8 201 --format svg", "up to 200"),
        ("8 --symmetry half-turn --unique", "does not go with"),
        ("slove 8", "did you mean solve?"),
        ("8 --uniqe", "did you mean --unique?"),
        ("list 8 --form=dots", "did you mean --format?"),
        ("list 65", "from 0 to 64"),
        ("list 9 --format svg", "use --limit"),
        ("list 4 --limit -1", "0 or more"),
        ("solve 10000001", "10,000,000"),
        ("solve 2001 --format grid", "2,000"),
        ("solve 8 --timeout soon", "not a plain number"),
        ("check no-such-file", "no-such-file"),
        ("merge no-such-file", "no-such-file"),
        ("estimate 31", "from 0 to 30"),
        ("lsit 4", "count, approximate, list"),
    ],
)
def test_bad_arguments(cli, command, message):
    assert message in cli(command).error()


def test_json(cli, backend):
    result = json.loads(
        cli(f"9 --unique --json --method split --threads 1 --backend {backend}").out
    )
    assert result.pop("seconds") > 0
    assert result == {
        "n": 9,
        "count": "46",
        "unique": True,
        "backend": backend,
        "method": "split",
        "threads": 1,
        "units_computed": 5,  # three of the split, and two for the turns
    }


@pytest.mark.parametrize("n", range(9))
def test_list_prints_what_the_teaching_program_did(cli, backend, n):
    drawn = "".join(
        "".join(
            "".join("* " if square == column else "- " for square in range(n)) + "\n"
            for column in board
        )
        + "\n"
        for board in all_solutions(n)
    )
    expected = drawn or "There is no solution!\n"
    assert cli(f"list {n} --backend {backend}") == (0, expected, "")


def test_list_11_has_the_digest_of_the_teaching_programs_output(cli):
    digest = "bf2c04cf15f33a5a902f8948f75812c50677fa434c38237649a468d0feda973b"
    assert sha256(cli("list 11").out.encode()).hexdigest() == digest


@pytest.mark.parametrize("format", ["dots", "columns", "json", "fen"])
def test_list_agrees_with_render(cli, backend, format):
    ending = "\n\n" if format == "dots" else "\n"
    boards = nqueens.solutions(nqueens.Puzzle(20, queens=[(0, 1)]))
    expected = "".join(
        nqueens.render(next(boards), format=format, base=1) + ending for _ in range(5)
    )
    command = f"list 20 --queen 1,2 --limit 5 --format {format} --backend {backend}"
    assert cli(command).out == expected


def test_list_options(cli):
    assert cli("list 2 --limit 0") == (0, "", "")
    assert cli("list 4 --unique --format json --base 0").out == "[1, 3, 0, 2]\n"
    assert cli("list 12 --limit 9999 --format fen").out.count("\n") == 9999


def test_no_solution(cli):
    said = "There is no solution!\n"
    assert cli("3") == (0, "0\n", "")
    assert cli("list 3 --format json") == (0, "", said)
    assert cli("solve 3") == (1, "", said)
    assert cli("solve 3 --format grid") == (1, said, "")


def test_puzzles(cli, tmp_path):
    completions = cli("list 8 --queen 4,4 --queen 5,2 --format columns").out
    assert sorted(completions.splitlines()) == ["5 1 8 4 2 7 3 6", "5 7 1 4 2 8 6 3"]
    assert cli("8 --block 0,0 --base 0").out == "88\n"
    assert cli("--queen 1,1", stdin="8").out == "4\n"
    text = "8\n0 0 0 4 2 0 0 0\n"
    assert cli("solve --puzzle - --block 2,1", stdin=text).out == "5 7 1 4 2 8 6 3\n"
    (path := tmp_path / "puzzle.txt").write_text(text)
    assert cli("count --puzzle", path).out == "2\n"
    assert "size is 8" in cli("count 9 --puzzle", path).error()
    assert "--puzzle -" in cli("solve", stdin=text).error()


def test_info_version_and_help(cli):
    assert ", ".join(nqueens.backends()) in cli("info").out
    assert cli("--version") == (0, f"nqueens {nqueens.__version__}\n", "")
    assert "examples:" in cli("--help").out
    assert "--timeout" in cli("solve --help").out


@pytest.mark.parametrize("n", [0, 2, 12])
def test_estimate(cli, backend, n):
    guess = json.loads(cli(f"estimate {n} --json --threads 1 --backend {backend}").out)
    low, middle, high = (guess.pop("seconds" + end) for end in ("_low", "", "_high"))
    assert low <= middle <= high
    assert guess.pop("core_hours") == pytest.approx(middle / 3600)
    assert guess.pop("memory_bytes") > 10**7
    assert guess == {"n": n, "backend": backend, "threads": 1}


@pytest.mark.slow
def test_estimate_samples_pieces_of_a_large_board(cli, monkeypatch):
    monkeypatch.setattr("nqueens._drivers.estimating.TRIAL_SECONDS", 0.1)
    assert re.search(
        r"time: +about .* to .*\nwork: .* core-hours\nmemory: about",
        cli("estimate 23").out,
    )


def test_estimate_says_that_it_assumes_more_cores(cli):
    assert "on 9999 cores like these" in cli("estimate 16 --threads 9999").out


def test_estimate_takes_a_puzzle(cli):
    assert "a puzzle, by the split" in cli("estimate 14 --queen 1,3").out
    assert (
        json.loads(cli("estimate 8 --queen 1,1 --queen 2,2 --json").out)["seconds"] == 0
    )


def test_the_bar_speaks_of_days_and_of_checkpoints():
    assert (
        _times(5, 83 * 3600, True) == "00:05 elapsed, 3.5 days left; use --checkpoint"
    )
    assert _times(36 * 3600, 3600, False) == "1.5 days elapsed, 1:00:00 left"
    assert _times(5, 60, True) == "00:05 elapsed, 01:00 left"


def test_help_is_a_command(cli):
    assert cli("help") == cli("help help") == cli("help --help") == cli("--help")
    assert cli("help sample") == cli("sample --help")
    assert "--seed" in cli("help sample").out


def test_the_help_of_count_puts_each_option_under_a_heading(cli):
    sections = cli("help count").out.split("\n\n")[2:]
    sizes = [len(re.findall(r"(?m)^  --", section)) for section in sections]
    assert sum(sizes) == 17
    assert max(sizes) <= 6


def test_sample_seed_and_symmetry(cli):
    expected = [nqueens.render(b, "json", base=1) for b in nqueens.sample(9, 3, seed=5)]
    assert cli("sample 9 --seed 5 3 --format json").out.splitlines() == expected
    assert cli("sample --puzzle - 2", stdin="4\n2 0 0 0").out == "2 4 1 3\n" * 2
    assert cli("sample 8 0") == (0, "", "")
    board = nqueens.render(nqueens.solve(70, seed=2), "columns", base=1)
    assert cli("solve 70 --seed 2").out == board + "\n"
    assert cli("12 --symmetry quarter-turn").out == "8\n"
    assert (
        json.loads(cli("8 --symmetry half-turn --json").out)["symmetry"] == "half-turn"
    )


def test_a_large_puzzle_from_a_file(cli):
    board = cli("solve --puzzle -", stdin="500\n(7, 300), (9, 2)").out
    assert cli("check", stdin=board).out == "valid\n"
    assert board.split()[6:9:2] == ["300", "2"]


def test_galleries(cli):
    assert cli("list 8 --unique --format svg").out.count("<use") == 12 * 8
    assert cli("list 9 --limit 3 --format svg").out.count("<use") == 3 * 9
    assert cli("sample 9 2 --format svg").out.count("<use") == 2 * 9
    assert cli("list 3 --format svg") == (0, "", "There is no solution!\n")


def test_at_a_terminal(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    drawn = ". Q . .\n. . . Q\nQ . . .\n. . Q #\n"
    assert cli("solve 4 --block 4,4 --queen 1,2").out == f"2 4 1 3\n\n{drawn}"
    assert cli("solve 4 --format columns").out == "2 4 1 3\n"
    assert cli("solve 30").out.count("\n") == 1
