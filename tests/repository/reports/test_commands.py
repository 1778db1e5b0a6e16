"""Uses the benchmark tools as their manual says to, on small boards."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import processes
import pytest

psutil = pytest.importorskip("psutil")
pytest.importorskip("pytest_benchmark")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="the commands are for POSIX"),
]

ROOT = Path(__file__).parents[3]
REPORT = [sys.executable, str(ROOT / "benchmarks" / "report.py")]
HURRIED_REPORT = [sys.executable, str(Path(__file__).with_name("hurried_report.py"))]
PYTHON = shlex.quote(sys.executable)
TIME = r"[\d.]+ (ns|µs|ms|s)†?"
BUILDING_SECONDS = 600  # This is a guard against hangs, and allows for two builds.


def environment(**more):
    """Return our variables without those of coverage, which a report would refuse."""
    ours = ("COVERAGE_", "COV_CORE_", "PYTEST_")
    kept = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
    return kept | {"NQUEENS_RIVAL_SECONDS": "4"} | more


def run(command, status=0, folder=None, **variables):
    done = subprocess.run(
        list(map(str, command)),
        cwd=folder,
        env=environment(**variables),
        capture_output=True,
        encoding="utf-8",
        timeout=BUILDING_SECONDS,
    )
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def prepare(folder):
    # This name is the one most likely to cause trouble.
    shutil.copy(Path(__file__).with_name("students.py"), folder / "nqueens.py")
    (folder / "asks.py").write_text("n = int(input())")
    (folder / "script.py").write_text(
        'print("Found", {4: 2, 5: 10, 6: 4}[int(input("N (4 to 6)? "))])'
    )
    return folder


def rivals(*names):
    return [f"--rival=nqueens:{name}" for name in names]


def rows_of(page, heading):
    """Return the rows of the tables under a heading, as lists of cells."""
    section = page.partition(f"## {heading}")[2].partition("\n## ")[0]
    lines = [line for line in section.splitlines() if re.match(r"\| ", line)]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def assert_nothing_runs_in(folder):
    """Every process that a report starts has the report's folder as its current one."""

    def is_running_there(process):
        with suppress(psutil.Error):
            return process.cwd() == str(folder)

    processes.wait_until(lambda: not any(map(is_running_there, psutil.process_iter())))


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    """The folder of a full report, with rivals that work."""
    folder = prepare(tmp_path_factory.mktemp("full"))
    (folder / "puzzles").mkdir()
    (folder / "puzzles/mine.param").write_text(
        "letting n = 6\nletting blocks = [[1,2]]\n"
    )
    options = ["--out=out", "--max-n=6", "--passes=1", "--instances=puzzles"]
    options += rivals("Solution.totalNQueens", "noisy", "cached", "slow", "boards")
    options += [f"--rival-command={PYTHON} -P script.py"]
    run([*HURRIED_REPORT, *options], folder=folder)
    return folder / "out"


def test_a_full_report_leads_with_its_headline_and_has_the_details(full):
    page = (full / "performance.md").read_text("utf-8")
    assert re.search(r"^## (.*)", page, re.M)[1].startswith("The same backtracker")
    assert re.search(
        r"\*\*Cython is [\d.]+†? times as fast as Python\*\*, at N = 6", page
    )
    assert [row[0] for row in rows_of(page, "What each idea")][2:4] == [
        "Pins",
        "The sieve",
    ]
    assert [row[:2] for row in rows_of(page, "Shaped puzzles")][-1] == ["12", "7"]
    assert "the `.param` files in the folder puzzles" in page
    assert re.search(r"^- Version: nqueens \d", page, re.M)


def test_each_kind_of_rival_stands_beside_the_same_kind_of_ours(full):
    rows = rows_of((full / "performance.md").read_text("utf-8"), "Your programs")
    functions, commands = rows[:5], rows[5:]
    assert functions[0][1] == "`nqueens:Solution.totalNQueens`"
    assert functions[0][-1] == "nqueens.count"
    assert commands[0][1].endswith("-P script.py")
    assert commands[0][2] == "the nqueens command"
    _, method, noisy, cached, slow, boards, ours = functions[3]
    assert all(re.fullmatch(TIME, cell) for cell in (method, noisy, boards, ours))
    # A cache hit would take microseconds, and this rival sleeps for 20 ms.
    assert re.fullmatch(r"(\d{2,3} ms|[\d.]+ s)†?", cached)
    assert slow == "too slow"


def test_each_chart_is_saved_for_the_page_and_for_a_slide(full):
    for name in "performance", "ladder", "ideas", "rivals":
        assert (full / f"{name}.png").read_bytes().startswith(b"\x89PNG")
    headline, theirs = (
        (full / f"{n}.svg").read_text("utf-8") for n in ("performance", "rivals")
    )
    assert ">Python<" in headline
    assert not re.search("nqueens|Textbook", headline)
    assert "nqueens:slow" in theirs
    words = " ".join(
        re.findall(r">([^<]+)</text>", (full / "ideas.svg").read_text("utf-8"))
    )
    assert "pairs of partial boards" in words
    assert not re.search(r"(?i)\b(pins?|sieve|partners?|kernel)\b", words)


@pytest.mark.parametrize("release", ["0.1", "0.2", "0.3", "0.4"])
def test_a_report_is_compared_with_that_of_each_release(full, release):
    old = ROOT / "tests" / "data" / f"results-{release}.json"
    printed = run([*REPORT, "--compare", old, full]).stdout
    assert re.search(
        rf"\| ladder, N = 4, 1. Textbook +\| +{TIME} \| +{TIME} \|", printed
    )


def test_a_quick_report_is_for_a_class_and_survives_its_rivals(tmp_path):
    options = rivals("wrong", "raises", "hangs", "crashes", "count", "absent")
    options += [
        "--rival=asks:count",
        "--rival-command=./absent {n}",
        "--rival-command=echo {n}",
    ]
    options += ["--quick", "--max-n=6"]
    run([*HURRIED_REPORT, *options], status=1, folder=prepare(tmp_path))
    page = (tmp_path / "report/performance.md").read_text("utf-8")
    rows = rows_of(page, "Your programs")
    faults = [re.findall(r"\*\*(.*?)\*\*", " ".join(row)) for row in rows]
    assert faults[1:4] == [
        ["would not import"] * 2,
        ["raised", "timed out", "crashed"],
        ["wrong"],
    ]
    assert faults[6] == ["would not start", "wrong"]
    assert re.fullmatch(TIME, rows[3][5])  # The sound rival went on.
    assert not re.search(r"<b>|\$x|\[a\]|^# two", page, re.M)
    assert len(re.findall(r"^## ", page, re.M)) == 5
    # The last of the main steps is the package as a user calls it.
    compiled_core = rows_of(page, "The package, with")[-1][2]
    assert rows_of(page, "From the textbook")[-1][1] == compiled_core
    assert not re.search(r"(?i)\b(pins|hits|rung|too slow)\b", page)
    assert not (tmp_path / "report/ideas.png").exists()
    assert_nothing_runs_in(tmp_path)


def test_ctrl_c_ends_a_report_and_a_rival_that_hangs(tmp_path):
    with subprocess.Popen(
        [*HURRIED_REPORT, "--quick", *rivals("hangs")],
        cwd=prepare(tmp_path),
        env=environment(NQUEENS_RIVAL_SECONDS="100"),
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        # A shell turns Ctrl-C off for a script that it runs in the background.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as report:
        processes.wait_until(lambda: (tmp_path / "hanging").exists() or report.poll())
        os.killpg(report.pid, signal.SIGINT)  # A terminal signals the whole group.
        said = report.communicate(timeout=processes.PATIENCE)[1]
    assert report.returncode == 130, said
    assert said.endswith("N = 5\n\ninterrupted\n")
    assert not (tmp_path / "report/results.json").exists()
    assert_nothing_runs_in(tmp_path)


@pytest.mark.parametrize(
    ("options", "variables", "message"),
    [
        (["--quick"], {"NQUEENS_RIVAL_SECONDS": "10s"}, "not '10s'"),
        (["--quick"], {"NQUEENS_BACKEND": "portable"}, "NQUEENS_BACKEND"),
        (["--quick"], {"COVERAGE_PROCESS_START": ""}, "coverage"),
        (["--quick", "--rival-command=echo 'a"], {}, "No closing quotation"),
        (["--out=report", "--instances=."], {}, "has no .param files"),
        (["--against=no-such-commit"], {}, "no-such-commit|git"),
    ],
)
def test_what_would_spoil_a_report_is_refused(options, variables, message, tmp_path):
    done = run([*REPORT, *options], status=2, folder=tmp_path, **variables)
    assert re.search(message, done.stderr)
    assert list(tmp_path.iterdir()) == []


def test_the_suite_compares_both_backends_and_its_saved_file_can_be_read(tmp_path):
    suite = [sys.executable, "-Pm", "pytest", ROOT / "benchmarks", "-pno:cacheprovider"]
    run([*suite, "--benchmark-max-time=0.01", "--benchmark-autosave"], folder=tmp_path)
    (path,) = tmp_path.glob(".benchmarks/*/*.json")
    timed = [each["params"] for each in json.loads(path.read_bytes())["benchmarks"]]
    assert sorted(each["n"] for each in timed) == sorted([*range(4, 15)] * 2)
    assert sum(each["backend"] == "python" for each in timed) == len(timed) / 2
    assert run([*REPORT, "--compare", path, path]).stdout.count("1.0×") == len(timed)


def test_the_working_tree_is_timed_against_a_commit():
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    commit = run(["git", "rev-parse", "HEAD"], folder=ROOT).stdout[:12]
    options = ["--against=HEAD", "--max-n=8", "--passes=1"]
    printed = run([*REPORT, *options]).stdout
    assert f"against commit {commit}" in printed
    assert re.search(r"^\| `count\(8, threads=1\)` .*×", printed, re.M)
