"""Times the working tree against a commit, with the two builds taking turns.

On a busy machine, two separate runs differ by more than most changes to the code do.
Here each ratio is of two timings that were taken a moment apart, so a change in the
machine's speed affects both alike.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import geometric_mean, median, quantiles
from typing import NamedTuple

import environment
from environment import ROOT, git
from puzzles import SHAPES
from wording import duration, markdown_table, number

HERE = Path(__file__).resolve().parent
TURNS_PER_PASS = 4
_FEWEST_TURNS = 12  # for a verdict of "faster" or "slower"
_LEAST_CHANGE = 1.03  # Two builds of the same source can differ by nearly this much.
_DIGITS = 3  # one more than a report prints, since a change of 3% must show
_SMALLEST_LARGE_BOARD = 16  # Below this, a count takes only milliseconds.
_LARGEST_PLAIN_PUZZLE = 14  # that the backtracker in plain Python is given


class Pair(NamedTuple):
    """The expression that each build evaluates. Usually the two are the same."""

    old: str
    new: str


class Times(NamedTuple):
    """The seconds that each build took, in each turn."""

    old: list[float]
    new: list[float]

    def ratios(self) -> list[float]:
        return [old / new for old, new in zip(self.old, self.new, strict=True)]


def calls(max_n: int) -> dict[str, list[Pair]]:
    """List what is timed, by section.

    The commit runs only public functions, so it may be any release.
    """
    small, middle, large = (min(max_n, n) for n in (10, 13, 16))
    sizes = [n for n in (8, *range(12, max_n + 1)) if n <= max_n]
    small_sizes = [n for n in sizes if n < _SMALLEST_LARGE_BOARD]
    large_sizes = [n for n in sizes if n >= _SMALLEST_LARGE_BOARD]
    shapes = [tuple(s) for s in SHAPES if s.n <= max_n or large_sizes]
    puzzle, simulated = "count(Puzzle(*shape{}))".format, min(max_n, 18)
    same_for_both = {
        "Small boards": [f"count({n}, threads=1)" for n in small_sizes],
        "One thread": [f"count({n}, threads=1)" for n in large_sizes],
        "Two threads": [f"count({n}, threads=2)" for n in large_sizes],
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
    sections = {
        title: [Pair(old=call, new=call) for call in each]
        for title, each in same_for_both.items()
    }
    sections["Puzzles, against a backtracker in plain Python"] = [
        Pair(old=f"count_plainly(*shape{(n, *rest)})", new=puzzle((n, *rest)))
        for n, *rest in shapes
        if n <= _LARGEST_PLAIN_PUZZLE
    ]
    if large_sizes:
        sections["Simulated threads, against the commit on one thread"] = [
            Pair(
                old=f"count({simulated}, threads=1)",
                new=f"simulate({simulated}, {threads})",
            )
            for threads in (1, 8, 16)
        ]
    return {title: pairs for title, pairs in sections.items() if pairs}


def _copy_sources(commit: str, old: Path, new: Path) -> None:
    """Copy both versions, to be built afresh so that no stale extension is timed."""
    git("archive", "-o", str(archive := old.with_suffix(".zip")), commit)
    shutil.unpack_archive(archive, old)
    for name in git("ls-files", "-z", "-co", "--exclude-standard").split("\0"):
        if (ROOT / name).is_file():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, new / name)


def _build(source: Path, name: str) -> Path:
    """Install a copy of the source into a folder beside it, and return that folder."""
    print(f"building {name}", file=sys.stderr, flush=True)
    built = source.with_suffix(".built")
    # With TMPDIR here, pip's own files are deleted too if Ctrl-C stops the build.
    variables = {"NQUEENS_REQUIRE_EXTENSION": "1", "TMPDIR": str(source.parent)}
    done = subprocess.run(
        [sys.executable, "-m", "pip", "install", "--no-deps", "-t", built, source],
        env=os.environ | variables,
        capture_output=True,
    )
    if done.returncode:
        sys.stderr.buffer.write(done.stdout + done.stderr)
        raise ValueError(f"{name} does not build")
    return built


class _Timer:
    """A process that times calls in one build. It ends when `stack` is closed."""

    def __init__(self, build: Path, stack: ExitStack) -> None:
        # Its errors are kept back, so that Ctrl-C does not show its traceback.
        self._errors = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self._process = stack.enter_context(
            subprocess.Popen(
                [sys.executable, "-P", HERE / "against_process.py"],
                env=os.environ | {"PYTHONPATH": f"{build}{os.pathsep}{HERE}"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                text=True,
            )
        )

    def time(self, call: str) -> tuple[float, str]:
        """Return the call's time in seconds, and its value as text."""
        print(call, file=self._process.stdin, flush=True)
        if not (reply := self._process.stdout.readline()):
            self._errors.seek(0)
            sys.stderr.buffer.write(self._errors.read())
            raise ValueError(f"{call} failed")
        seconds, value = reply.split(maxsplit=1)
        return float(seconds), value


def _run_pass(old_build: Path, new_build: Path, times: dict[Pair, Times]) -> None:
    """Add some turns of each pair to `times`.

    Each pass starts new processes, because a process can be fast or slow throughout
    its life, depending on where its memory happens to lie.
    """
    with ExitStack() as stack:
        old, new = _Timer(old_build, stack), _Timer(new_build, stack)
        for pair, so_far in times.items():
            # These first calls also warm both processes up.
            (_, old_value), (_, new_value) = old.time(pair.old), new.time(pair.new)
            if old_value != new_value:
                raise ValueError(f"the two builds disagree about {pair.new}")
            order = [(old, pair.old, so_far.old), (new, pair.new, so_far.new)]
            for _ in range(TURNS_PER_PASS):
                for timer, call, seconds_so_far in order:
                    seconds, _ = timer.time(call)
                    seconds_so_far.append(seconds)
                order.reverse()


def _row(pair: Pair, times: Times) -> list[str]:
    ratios = times.ratios()
    low, middle, high = quantiles(ratios, method="inclusive")
    verdict = ""
    if len(ratios) < _FEWEST_TURNS:
        verdict = "too few turns"
    elif low > _LEAST_CHANGE:
        verdict = "faster"
    elif high < 1 / _LEAST_CHANGE:
        verdict = "slower"
    return [
        f"`{pair.new}`",
        duration(median(times.old), _DIGITS),
        duration(median(times.new), _DIGITS),
        f"{number(middle, _DIGITS)}×",
        f"{number(low, _DIGITS)} to {number(high, _DIGITS)}",
        verdict,
    ]


def compare(revision: str, max_n: int, passes: int) -> str:
    """Build and time both versions, and return the comparison as Markdown."""
    try:
        commit = git(
            "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
        )
    except ValueError:
        raise ValueError(f"{revision} is not a commit of this repository") from None
    ours, sections = environment.commit(), calls(max_n)
    times = {pair: Times([], []) for pairs in sections.values() for pair in pairs}
    with tempfile.TemporaryDirectory() as folder:
        old, new = Path(folder, "old"), Path(folder, "new")
        _copy_sources(commit, old, new)
        builds = _build(old, commit[:12]), _build(new, "the working tree")
        for index in range(passes):
            print(f"pass {index + 1} of {passes}", file=sys.stderr, flush=True)
            _run_pass(*builds, times)
    paragraphs = [
        f"The working tree ({ours}) against commit {commit[:12]}, in "
        f"{TURNS_PER_PASS * passes} turns each, by the wall clock. A row has a verdict "
        "only if three quarters of its turns agree on a change of over "
        f"{_LEAST_CHANGE - 1:.0%}."
    ]
    for reason in environment.inherited_spoilers():
        paragraphs.append(f"**Take care with these figures:** {reason}.")
    header = ["Call", "Before", "Working tree", "Speed-up", "Middle half", "Verdict"]
    for title, pairs in sections.items():
        rows = [_row(pair, times[pair]) for pair in pairs]
        if title.startswith(("Puzzles", "One thread", "Two threads")):
            mean = geometric_mean(median(times[pair].ratios()) for pair in pairs)
            rows.append(["Geometric mean", "", "", f"{number(mean, _DIGITS)}×", "", ""])
        paragraphs += [f"## {title}", markdown_table(header, rows)]
    return "\n\n".join(paragraphs)
