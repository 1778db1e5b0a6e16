"""Times the working tree against a commit, turn and turn about.

On a busy machine two separate runs differ by more than most changes do. Here each
ratio is of two timings taken a moment apart, so the machine's mood cancels out.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from operator import truediv
from pathlib import Path
from statistics import geometric_mean, median, quantiles

from pages import duration, figure, markdown_table
from puzzles import SHAPES

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
TURNS_A_PASS = 4
_FEWEST_TURNS = 12  # for a verdict
_LEAST_CHANGE = 1.03  # two builds of one source can differ by nearly this much

# It answers each line with the time of that call, and its value.
_TIMER = """
import subprocess, sys, time, nqueens
from nqueens import *
from puzzles import count_plainly, shape

def python(*words, input=None):
    return len(subprocess.check_output([sys.executable, "-P", *words], input=input))

for line in sys.stdin:
    if line.startswith("simulate"):  # which says how long it would take
        from simulation import simulate
        print(*eval(line), flush=True)
        continue
    call, calls, started = compile(line, "", "eval"), 0, time.perf_counter()
    while (spent := time.perf_counter() - started) < 0.03 or not calls:
        value, calls = eval(call), calls + 1
    print(spent / calls, value, flush=True)
"""

Pair = tuple[str, str]  # what the commit runs, and what the working tree does


def calls(max_n: int) -> dict[str, list[Pair]]:
    """List what is timed. All that the commit runs is public, so any release can."""
    small, middle, large = (min(max_n, n) for n in (10, 13, 16))
    sizes = [n for n in (8, *range(12, max_n + 1)) if n <= max_n]
    shapes = [s for s in SHAPES if s[0] <= max_n or max_n >= 16]
    puzzle, simulated = "count(Puzzle(*shape{}))".format, min(max_n, 18)
    alike = {
        "Small boards": [f"count({n}, threads=1)" for n in sizes if n < 16],
        "One thread": [f"count({n}, threads=1)" for n in sizes if n >= 16],
        "Two threads": [f"count({n}, threads=2)" for n in sizes if n >= 16],
        "Puzzles, by size, fixed queens and per cent blocked": map(puzzle, shapes),
        "Others": [
            f"python('-c', 'import nqueens; nqueens.count({min(max_n, 14)})')",
            f"count({large}, threads=1, backend='portable')",
            f"count({middle}, threads=1, method='backtrack')",
            f"count({small}, backend='python')",
            f"count(Puzzle({large}, blocked=[(1, 2), (3, 3)]), threads=1)",
            f"sum(1 for _ in solutions({middle}))",
            "python('-m', 'nqueens', 'check', input=b'1 5 8 6 3 7 2 4\\n' * 20000)",
        ],
    }
    return {title: [(c, c) for c in each] for title, each in alike.items()} | {
        "Puzzles, against a backtracker in plain Python": [
            (f"count_plainly(*shape{s})", puzzle(s)) for s in shapes if s[0] <= 14
        ],
        "Simulated threads, against the commit on one": [
            (f"count({simulated}, threads=1)", f"simulate({simulated}, {threads})")
            for threads in (1, 8, 16)
            if simulated >= 16
        ],
    }


def _git(*arguments: str) -> str:
    done = subprocess.run(["git", "-C", ROOT, *arguments], capture_output=True)
    if done.returncode:
        raise ValueError(f"git {arguments[0]}: {os.fsdecode(done.stderr).strip()}")
    return os.fsdecode(done.stdout).strip()


def _build(source: Path, name: str) -> Path:
    print(f"building {name}", file=sys.stderr, flush=True)
    built = source.with_suffix(".built")
    done = subprocess.run(
        [sys.executable, "-m", "pip", "install", "--no-deps", "-t", built, source],
        env=os.environ | {"NQUEENS_REQUIRE_EXTENSION": "1"},
        capture_output=True,
    )
    if done.returncode:
        sys.stderr.buffer.write(done.stdout + done.stderr)
        raise ValueError(f"{name} does not build")
    return built


def _copy_sources(commit: str, old: Path, new: Path) -> None:
    """Both are built afresh and alike, so that a stale extension cannot mislead."""
    _git("archive", "-o", str(archive := old.with_suffix(".zip")), commit)
    shutil.unpack_archive(archive, old)
    for name in _git("ls-files", "-z", "-co", "--exclude-standard").split("\0"):
        if (ROOT / name).is_file():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, new / name)


def _time(timer: subprocess.Popen, call: str) -> tuple[float, str]:
    print(call, file=timer.stdin, flush=True)
    if not (answer := timer.stdout.readline()):
        raise ValueError(f"{call} failed")
    seconds, value = answer.split(maxsplit=1)
    return float(seconds), value


def _run_pass(builds: list[Path], times: dict[Pair, tuple[list, list]]) -> None:
    """Start afresh for each pass: a process can be lucky in where its memory lies."""
    with ExitStack() as stack:
        timers = [
            stack.enter_context(
                subprocess.Popen(
                    [sys.executable, "-P", "-c", _TIMER],
                    env=os.environ | {"PYTHONPATH": f"{build}{os.pathsep}{HERE}"},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for build in builds
        ]
        for pair, both in times.items():
            if len({value for _, value in map(_time, timers, pair)}) > 1:  # and warm up
                raise ValueError(f"the two builds disagree about {pair[1]}")
            for turn in range(TURNS_A_PASS):
                for build in turn % 2, 1 - turn % 2:
                    both[build].append(_time(timers[build], pair[build])[0])


def summarise(old: list[float], new: list[float]) -> list[str]:
    """Return the speed-up, the middle half of its values, and what they amount to."""
    ratios = [before / after for before, after in zip(old, new, strict=True)]
    low, middle, high = quantiles(ratios, method="inclusive")
    verdict = ""
    if len(ratios) < _FEWEST_TURNS:
        verdict = "too few turns"
    elif low > _LEAST_CHANGE or high < 1 / _LEAST_CHANGE:
        verdict = "faster" if middle > 1 else "slower"
    return [f"{figure(middle)}×", f"{figure(low)} to {figure(high)}", verdict]


def compare(revision: str, max_n: int, passes: int) -> str:
    """Return the comparison, as Markdown."""
    try:
        commit = _git(
            "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
        )
    except ValueError:
        raise ValueError(f"{revision} is not a commit of this repository") from None
    ours = _git("rev-parse", "HEAD")[:12] + " with changes" * bool(_git("status", "-s"))
    turns = TURNS_A_PASS * passes
    sections = {title: pairs for title, pairs in calls(max_n).items() if pairs}
    times = {pair: ([], []) for pairs in sections.values() for pair in pairs}
    with tempfile.TemporaryDirectory() as folder:
        old, new = Path(folder, "old"), Path(folder, "new")
        _copy_sources(commit, old, new)
        builds = [_build(old, commit[:12]), _build(new, "the working tree")]
        for number in range(passes):
            print(f"pass {number + 1} of {passes}", file=sys.stderr, flush=True)
            _run_pass(builds, times)
    header = ["Call", "Before", "Working tree", "Speed-up", "Middle half", "Verdict"]
    paragraphs = [
        f"The working tree ({ours}) against commit {commit[:12]}, in {turns} turns "
        "each. A row has a verdict only if three quarters of its turns agree on a "
        f"change of over {_LEAST_CHANGE - 1:.0%}."
    ]
    for title, pairs in sections.items():
        rows = [
            [f"`{p[1]}`", *map(duration, map(median, times[p])), *summarise(*times[p])]
            for p in pairs
        ]
        mean = geometric_mean(median(map(truediv, *times[pair])) for pair in pairs)
        if title.startswith(("Puzzles", "One", "Two")):
            rows.append(["Geometric mean", "", "", f"{figure(mean)}×", "", ""])
        paragraphs += [f"## {title}", markdown_table(header, rows)]
    return "\n\n".join(paragraphs)
