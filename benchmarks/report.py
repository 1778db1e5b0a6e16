"""Run the benchmarks and write a report, or compare two versions."""

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import against
import chart
import children
import memory
import pages
import results
import rivals
from results import FILE_NAME, Run
from wording import as_text, plain

HERE = Path(__file__).resolve().parent

RIVAL_FAILED, ERROR = 1, 2  # exit statuses
_SIGNAL_STATUS = 128  # plus the signal's number, as shells report it
_PYTEST_USAGE_ERROR = 4

FULL_PASSES, QUICK_PASSES, AGAINST_PASSES = 3, 1, 5
# A quick report has one pass, so that pass must give every call enough rounds.
_QUICK_OPTIONS = ["--quick", f"--benchmark-min-rounds={results.FEWEST_ROUNDS}"]
# A full report leaves the calls that take longest to its first pass.
_FIRST_PASS_OPTIONS = ["--long"]
_LATER_PASS_OPTIONS = ["--again", "--slowest=12"]

_CSPLIB_FILE = re.compile(r"blockedqueens\.\d+\.\d+\.param")


def run_pass(options: argparse.Namespace, number: int, failed: set[str]) -> dict:
    """Run the suite once, without the rivals that have failed, and return its JSON."""
    print(f"pass {number + 1} of {options.passes}", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "pass.json")
        # The folder is not first, or a --cov in PYTEST_ADDOPTS would claim it.
        command = [sys.executable, "-Pm", "pytest", "-qx", "--tb=short", str(HERE)]
        command += ["--benchmark-quiet", f"--benchmark-json={saved}", "--reporting"]
        command += [f"--max-n={options.max_n}"]
        for flag, names in [
            ("--rival", options.rival),
            ("--rival-command", options.rival_command),
        ]:
            command += [f"{flag}={name}" for name in names if name not in failed]
        if options.quick:
            command += _QUICK_OPTIONS
        else:
            command += _LATER_PASS_OPTIONS if number else _FIRST_PASS_OPTIONS
        if options.instances:
            command.append(f"--instances={options.instances}")
        status = _run_and_show(command)
        if status == _PYTEST_USAGE_ERROR:  # The suite has already said why.
            sys.exit(ERROR)
        if status or not saved.exists():
            raise ValueError("the suite failed, as shown above, so there is no report")
        return json.loads(saved.read_bytes())


def _run_and_show(command: list[str]) -> int:
    """Run pytest, and copy its output to stderr as the progress display.

    The output passes through this process so that, after Ctrl-C, no more of it is seen.
    """
    process = subprocess.Popen(
        command, bufsize=0, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    for chunk in children.chunks_of(process.stdout):
        sys.stderr.buffer.write(chunk)
        sys.stderr.buffer.flush()
    return process.wait()


def describe_options(options: argparse.Namespace) -> str:
    """Write out the options that affect the figures."""
    flags = f"--max-n {options.max_n} --passes {options.passes}"
    if options.quick:
        return f"`--quick {flags}`"
    return f"`{flags}`, with `--instances`" if options.instances else f"`{flags}`"


def describe_puzzles(folder: Path) -> str:
    """Say where the puzzles come from. Those of CSPLib are known by their names."""
    if all(_CSPLIB_FILE.fullmatch(path.name) for path in folder.glob("*.param")):
        return (
            "The puzzles are blocked N-Queens instances from CSPLib problem 080, by "
            "Gent, Jefferson and Nightingale (JAIR 59, 2017)."
        )
    name = as_text(folder.resolve().name)
    return f"The puzzles are the `.param` files in the folder {name}."


def write_report(options: argparse.Namespace) -> int:
    """Write the JSON, the Markdown and the charts, and return the exit status."""
    needed = "nqueens", "pytest_benchmark", "matplotlib", "Cython", "psutil"
    if not all(map(find_spec, needed)):
        raise ValueError('first run: pip install ".[bench]"')
    rivals.check(options.rival, options.rival_command)
    options.out.mkdir(parents=True, exist_ok=True)
    passes, failed = [], set()
    for number in range(options.passes):
        passes.append(run_pass(options, number, failed))
        failed.update(passes[-1]["faults"])
    saved = {
        "setting": results.describe(passes[0]) | {"Options": describe_options(options)},
        "passes": passes,
        "peaks": {} if options.quick else memory.peaks(options.max_n),
        "rivals": list(dict.fromkeys(options.rival + options.rival_command)),
        "commands": list(dict.fromkeys(options.rival_command)),
    }
    if options.instances:
        saved["puzzle_source"] = describe_puzzles(options.instances)
    (options.out / FILE_NAME).write_text(json.dumps(saved), encoding="utf-8")
    run, page = Run.load(options.out), options.out / "performance.md"
    page.write_text(pages.report(run), encoding="utf-8")
    chart.draw(run, options.out)
    print(page)
    for name, (n, kind, detail) in run.faults.items():
        print(plain(f"{name} {kind} at N = {n}: {detail}"), file=sys.stderr)
    return RIVAL_FAILED if run.faults else 0


def parse_arguments() -> argparse.Namespace:
    """Read the command line, and fill in the defaults that depend on other options."""
    parser = argparse.ArgumentParser(description=__doc__)
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--out", type=Path, metavar="DIR", help="where to write")
    action.add_argument(
        "--against", metavar="COMMIT", help="time the working tree against this commit"
    )
    action.add_argument(
        "--compare", type=Path, nargs=2, metavar=("OLD", "NEW"), help="two saved runs"
    )
    parser.add_argument(
        "--quick",
        action="store_true",
        help="only the main tables and the charts, in about two minutes",
    )
    parser.add_argument(
        "--rival",
        action="append",
        default=[],
        metavar="MODULE:FUNCTION",
        help="add your own function or CLASS.METHOD, from the current folder; "
        "may be repeated",
    )
    parser.add_argument(
        "--rival-command",
        action="append",
        default=[],
        metavar="COMMAND",
        help="add your own program, which gets N on stdin or in place of {n}, and "
        "prints the count last; may be repeated",
    )
    parser.add_argument("--max-n", type=int, default=18, help="4 to 22 (default: 18)")
    parser.add_argument(
        "--passes",
        type=int,
        help=f"default: {FULL_PASSES}, or {QUICK_PASSES} with --quick, "
        f"or {AGAINST_PASSES} with --against",
    )
    parser.add_argument(
        "--instances",
        type=Path,
        metavar="DIR",
        help="also solve these .param puzzles, and with OR-Tools if it is installed",
    )
    options = parser.parse_args()
    if options.against is None and not options.compare and not options.out:
        if not options.quick:
            parser.error("one of --quick, --out, --against and --compare is needed")
        options.out = Path("report")
    if options.passes is None:
        if options.against is not None:
            options.passes = AGAINST_PASSES
        else:
            options.passes = QUICK_PASSES if options.quick else FULL_PASSES
    if not 4 <= options.max_n <= 22 or options.passes < 1:
        parser.error("--max-n must be from 4 to 22, and --passes at least 1")
    if (options.rival or options.rival_command or options.quick) and not options.out:
        parser.error("--rival, --rival-command and --quick go with --out")
    if options.quick and options.instances:
        parser.error("--instances does not go with --quick")
    return options


def stop_cleanly_on_signals() -> None:
    """Make Ctrl-C, or a request to end, kill all our processes and print one line."""
    names = [name for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]

    def stop(number: int, _frame: object) -> None:
        for name in names:  # A second Ctrl-C must not cut the cleaning short.
            signal.signal(getattr(signal, name), signal.SIG_IGN)
        with suppress(ImportError):  # --against and --compare work without psutil.
            children.kill_descendants(os.getpid())
        with suppress(OSError):  # After SIGHUP, there may be no terminal.
            os.write(sys.stderr.fileno(), b"\ninterrupted\n")
        sys.exit(_SIGNAL_STATUS + number)

    for name in names:
        # Leave a signal alone if the user has turned it off, as `nohup` does.
        if signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), stop)


def main() -> int:
    """Run the command line, and return the exit status."""
    stop_cleanly_on_signals()
    sys.stdout.reconfigure(errors="replace")  # Not every encoding has µ, × and †.
    options = parse_arguments()
    try:
        if options.against is not None:
            print(against.compare(options.against, options.max_n, options.passes))
        elif options.compare:
            print(pages.comparison(*map(Run.load, options.compare)))
        else:
            return write_report(options)
    except (OSError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return ERROR
    return 0


if __name__ == "__main__":
    sys.exit(main())
