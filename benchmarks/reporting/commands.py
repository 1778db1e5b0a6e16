"""The three things that `report.py` can do."""

import re
import sys
from argparse import Namespace
from itertools import chain
from math import ceil
from pathlib import Path

from nqueens._timing import FEWEST_ROUNDS
from reporting import formats
from reporting.display import charts, comparisons, page
from reporting.display.text import as_text, plain
from reporting.results import COMMAND, FUNCTION, Run
from reporting.subjects import boards, changes, jobs
from reporting.timing import builds, environment, memory, rivals
from reporting.timing.schedule import Pass

_CSPLIB_NAME = re.compile(r"blockedqueens\.\d+\.\d+")


def write_report(options: Namespace) -> bool:
    """Time everything, write the report's files, and say whether every rival worked."""
    environment.require_the_core()
    if reasons := environment.spoilers():
        raise ValueError(f"the figures would be spoiled, because {reasons[0]}")
    rivals.check(options.rival, options.rival_command)
    run = Run(environment.describe() | {"Options": _describe_options(options)})
    run.rivals |= dict.fromkeys(options.rival, FUNCTION)
    run.rivals |= dict.fromkeys(options.rival_command, COMMAND)
    puzzles = {}
    if options.instances:
        puzzles = jobs.read_puzzles(options.instances)
        run.puzzle_source = _describe_puzzles(options.instances, list(puzzles))
    options.out.mkdir(parents=True, exist_ok=True)

    fewest_rounds = ceil(FEWEST_ROUNDS / options.passes)
    for number in range(options.passes):
        one_pass = Pass(run, number, fewest_rounds, environment.others_cpu_seconds)
        other_jobs = [] if options.quick else jobs.groups(options.max_n, puzzles)
        for name, calls in chain(boards.groups(options), other_jobs):
            print(f"pass {number + 1} of {options.passes}: {name}", file=sys.stderr)
            one_pass.time_group(calls)
    if not options.quick:
        run.peaks = memory.peaks(options.max_n)

    formats.save(run, options.out)
    path = options.out / "performance.md"
    path.write_text(page.write(run, options.quick), encoding="utf-8")
    charts.draw(run, options.out)
    print(path)
    for name, (n, kind, detail) in run.faults.items():
        print(plain(f"{name} {kind} at N = {n}: {detail}"), file=sys.stderr)
    return not run.faults


def _describe_options(options: Namespace) -> str:
    """Write out the options that affect the figures."""
    flags = f"--max-n {options.max_n} --passes {options.passes}"
    if options.quick:
        return f"`--quick {flags}`"
    return f"`{flags}`, with `--instances`" if options.instances else f"`{flags}`"


def _describe_puzzles(folder: Path, names: list[str]) -> str:
    """Say where the puzzles come from. Those of CSPLib are known by their names."""
    if all(map(_CSPLIB_NAME.fullmatch, names)):
        return (
            "The puzzles are blocked N-Queens instances from CSPLib problem 080, by "
            "Gent, Jefferson and Nightingale (JAIR 59, 2017)."
        )
    name = as_text(folder.resolve().name)
    return f"The puzzles are the `.param` files in the folder {name}."


def time_against(options: Namespace) -> None:
    """Time the working tree against a commit, and print the tables."""
    sections = changes.sections(options.max_n)
    print(
        comparisons.of_builds(builds.compare(options.against, sections, options.passes))
    )
    for reason in environment.inherited_spoilers():
        print(f"\n**Take care with these figures:** {reason}.")


def compare_runs(old: Path, new: Path) -> None:
    """Print two saved runs side by side."""
    print(comparisons.of_runs(formats.load(old), formats.load(new)))
