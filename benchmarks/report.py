"""Run the benchmarks and write a report, or compare two versions."""

import argparse
import os
import signal
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).resolve().parent
# The ladder's programs import each other by name, and the tests have the right answers.
sys.path[:0] = map(str, [HERE, HERE / "ladder", HERE.parent / "tests"])

RIVAL_FAILED, ERROR = 1, 2  # exit statuses
_SIGNAL_STATUS = 128  # The signal's number is added to this, as a shell does.
FULL_PASSES, QUICK_PASSES, AGAINST_PASSES = 3, 1, 5
_NEEDED = (
    "nqueens._timing",
    "Cython",
    "cpuinfo",
    "matplotlib",
    "psutil",
    "tabulate",
)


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
    if options.instances and (options.quick or not options.out):
        parser.error("--instances needs a full report, with --out and no --quick")
    return options


def stop_cleanly_on_signals() -> None:
    """Make Ctrl-C, or a request to end, kill all our processes and print one line."""
    from reporting.timing.children import kill_descendants

    names = [name for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]

    def stop(number: int, _frame: object) -> None:
        for name in names:  # A second Ctrl-C must not cut the cleaning short.
            signal.signal(getattr(signal, name), signal.SIG_IGN)
        kill_descendants(os.getpid())
        with suppress(OSError):  # After SIGHUP, there may be no terminal.
            os.write(sys.stderr.fileno(), b"\ninterrupted\n")
        sys.exit(_SIGNAL_STATUS + number)

    for name in names:
        # Leave a signal alone if the user has turned it off, as `nohup` does.
        if signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), stop)


def require_the_extra() -> None:
    """Raise ValueError unless this version is installed, with its `bench` extra."""
    with suppress(ModuleNotFoundError):
        if all(map(find_spec, _NEEDED)):
            return
    raise ValueError('first run: pip install ".[bench]"')


def main() -> int:
    """Run the command line, and return the exit status."""
    sys.stdout.reconfigure(errors="replace")  # Not every encoding has µ, × and †.
    options = parse_arguments()
    try:
        require_the_extra()
        stop_cleanly_on_signals()
        from reporting import commands

        if options.against is not None:
            commands.time_against(options)
        elif options.compare:
            commands.compare_runs(*options.compare)
        elif not commands.write_report(options):
            return RIVAL_FAILED
    except (OSError, ValueError) as error:
        has_file = isinstance(error, OSError) and error.filename
        cause = f"{error.filename}: {error.strerror}" if has_file else error
        print(f"error: {cause}", file=sys.stderr)
        return ERROR
    return 0


if __name__ == "__main__":
    sys.exit(main())
