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
from pathlib import Path
from statistics import median, quantiles

from pages import duration, figure, markdown_table

ROOT = Path(__file__).resolve().parent.parent
TURNS_A_PASS = 4
_FEWEST_TURNS = 12  # for a verdict
_LEAST_CHANGE = 1.03  # two builds of one source can differ by nearly this much

# It answers each line with the time of that call, and its value.
_TIMER = """
import sys, time, nqueens
for line in sys.stdin:
    call, count, started = compile(line, "", "eval"), 0, time.perf_counter()
    while (spent := time.perf_counter() - started) < 0.03 or not count:
        value, count = eval(call, dict(vars(nqueens))), count + 1
    print(spent / count, value, flush=True)
"""


def calls(max_n: int) -> list[str]:
    """List what is timed. It is all public, so that any release can run it."""
    small, middle, large = (min(max_n, n) for n in (10, 13, 16))
    listed = [
        f"count({n}, threads=1)" for n in (8, *range(12, max_n + 1)) if n <= max_n
    ]
    return [
        *listed,
        f"count({max_n})",
        f"count({large}, threads=1, backend='portable')",
        f"count({middle}, threads=1, method='backtrack')",
        f"count({small}, backend='python')",
        f"count(Puzzle({large}, blocked=[(1, 2), (3, 3)]), threads=1)",
        f"sum(1 for _ in solutions({middle}))",
    ]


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


def _run_pass(builds: list[Path], times: dict[str, tuple[list, list]]) -> None:
    """Start afresh for each pass: a process can be lucky in where its memory lies."""
    with ExitStack() as stack:
        timers = [
            stack.enter_context(
                subprocess.Popen(
                    [sys.executable, "-P", "-c", _TIMER],
                    env=os.environ | {"PYTHONPATH": str(build)},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for build in builds
        ]
        for call, sides in times.items():
            if len({_time(timer, call)[1] for timer in timers}) > 1:  # also warms up
                raise ValueError(f"the two builds disagree about {call}")
            for turn in range(TURNS_A_PASS):
                for side in turn % 2, 1 - turn % 2:
                    sides[side].append(_time(timers[side], call)[0])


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
    times = {call: ([], []) for call in calls(max_n)}
    with tempfile.TemporaryDirectory() as folder:
        old, new = Path(folder, "old"), Path(folder, "new")
        _copy_sources(commit, old, new)
        builds = [_build(old, commit[:12]), _build(new, "the working tree")]
        for number in range(passes):
            print(f"pass {number + 1} of {passes}", file=sys.stderr, flush=True)
            _run_pass(builds, times)
    rows = [
        [f"`{call}`", *map(duration, map(median, sides)), *summarise(*sides)]
        for call, sides in times.items()
    ]
    header = ["Call", commit[:12], "Working tree", "Speed-up", "Middle half", "Verdict"]
    return (
        f"The working tree ({ours}) against commit {commit[:12]}, in {turns} turns "
        "each. A row has a verdict only if three quarters of its turns agree on a "
        f"change of over {_LEAST_CHANGE - 1:.0%}.\n\n{markdown_table(header, rows)}"
    )
