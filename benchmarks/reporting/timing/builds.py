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
from functools import partial
from pathlib import Path
from typing import NamedTuple

from nqueens._timing import Entrant, Turn, take_turns
from reporting.timing import environment
from reporting.timing.environment import ROOT, git
from reporting.timing.separate import TakeTurn, process_for

_ROUNDS_PER_PASS = 4
_TURN_SECONDS = 0.05  # These turns are longer than a report's, to show a small change.


class Section(NamedTuple):
    """Some calls, as Python expressions, that are shown in one table."""

    title: str
    calls: list[str]
    by_wall_clock: bool = False  # This is set if they start threads or processes.


class Times(NamedTuple):
    """The seconds that each build took for one call, in each round."""

    old: list[float]
    new: list[float]


class Comparison(NamedTuple):
    """The names of two builds, and their times by section and by call."""

    old: str
    new: str
    sections: dict[str, dict[str, Times]]


def _copy_sources(commit: str, old: Path, new: Path) -> None:
    """Copy both versions, to be built afresh so that no stale extension is timed."""
    git("archive", "-o", str(archive := old.with_suffix(".zip")), commit)
    shutil.unpack_archive(archive, old)
    for name in git("ls-files", "-z", "-co", "--exclude-standard").split("\0"):
        if (ROOT / name).is_file():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, new / name)


def _install(source: Path, name: str) -> Path:
    """Install a copy of the source into a folder beside it, and return that folder."""
    print(f"building {name}", file=sys.stderr, flush=True)
    built = source.with_suffix(".built")
    # With TMPDIR here, pip's own files are deleted too if Ctrl-C stops the build.
    variables = {"NQUEENS_REQUIRE_EXTENSION": "1", "TMPDIR": str(source.parent)}
    # The `bench` extra has the build's tools, so nothing need be downloaded.
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation"]
    done = subprocess.run(
        [*pip, "--target", built, source],
        env=os.environ | variables,
        capture_output=True,
    )
    if done.returncode:
        sys.stderr.buffer.write(done.stdout + done.stderr)
        raise ValueError(f"{name} does not build")
    return built


def _time_call(
    builds: list[TakeTurn], call: str, by_wall_clock: bool, times: Times
) -> None:
    """Let the old and the new build take turns at a call, and add to its times."""
    answers: set[int] = set()

    def turn_of(build: TakeTurn) -> Turn:
        turn, given = build(call, _TURN_SECONDS, by_wall_clock)
        answers.update(given)
        return turn

    old, new = entrants = [
        Entrant(
            partial(turn_of, build),
            seconds=0,  # This leaves no time for more than the fewest rounds.
            fewest=_ROUNDS_PER_PASS,
        )
        for build in builds
    ]
    take_turns(entrants)
    if len(answers) > 1:
        raise ValueError(f"the two builds disagree about {call}")
    times.old.extend(old.times)
    times.new.extend(new.times)


def compare(revision: str, sections: list[Section], passes: int) -> Comparison:
    """Build a commit and the working tree, and time the calls in both."""
    try:
        commit = git(
            "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
        )
    except ValueError:
        raise ValueError(f"{revision} is not a commit of this repository") from None
    times = {s.title: {call: Times([], []) for call in s.calls} for s in sections}
    comparison = Comparison(old=commit[:12], new=environment.commit(), sections=times)
    with tempfile.TemporaryDirectory() as folder:
        old, new = Path(folder, "old"), Path(folder, "new")
        _copy_sources(commit, old, new)
        folders = _install(old, comparison.old), _install(new, "the working tree")
        for number in range(passes):
            print(f"pass {number + 1} of {passes}", file=sys.stderr, flush=True)
            # Each pass starts new processes, because a process can be fast or slow
            # throughout its life, depending on where its memory happens to lie.
            with ExitStack() as stack:
                builds = [
                    stack.enter_context(process_for("nqueens", built))
                    for built in folders
                ]
                for title, calls, by_wall_clock in sections:
                    for call in calls:
                        _time_call(builds, call, by_wall_clock, times[title][call])
    return comparison
