"""Run the benchmarks and write a report, or compare two versions."""

import argparse
import json
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import against
import chart
import entrants
import memory
import pages
import results
from results import FILE_NAME, Run

HERE = Path(__file__).resolve().parent


def run_pass(options: argparse.Namespace, number: int, rivals: list[str]) -> dict:
    """Run the suite once. pytest's own output is the progress display."""
    print(f"pass {number + 1} of {options.passes}", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "pass.json")
        command = [sys.executable, "-Pm", "pytest", str(HERE), "-qx", "--tb=short"]
        command += ["--benchmark-quiet", f"--benchmark-json={saved}", "--reporting"]
        command += [f"--max-n={options.max_n}", *(f"--rival={r}" for r in rivals)]
        if options.quick:
            command += ["--quick", "--benchmark-max-time=0.02"]
        else:
            command.append("--again" if number else "--long")
        if options.instances:
            command.append(f"--instances={options.instances}")
        if subprocess.run(command, stdout=sys.stderr).returncode:
            raise ValueError(
                "a benchmark failed, as shown above, so there is no report"
            )
        return json.loads(saved.read_bytes())


def describe(first_pass: dict, options: argparse.Namespace) -> dict[str, str]:
    """Say what the run was made on, and how."""
    from nqueens import _core
    from nqueens._running.cpus import usable_cpus

    return results.describe(first_pass) | {
        "Usable CPUs": str(usable_cpus()),
        "Kernels": ", ".join(_core.KERNELS),
        "Compiler": _core.COMPILER,
        "Options": f"`{'--quick ' * options.quick}--max-n {options.max_n} "
        f"--passes {options.passes}`"
        + ", with `--instances`"
        * bool(options.instances),
    }


def write_report(options: argparse.Namespace) -> int:
    """Write the JSON, the Markdown and the charts. Return 1 if a rival failed."""
    needed = "nqueens", "pytest_benchmark", "matplotlib", "Cython", "psutil"
    if not all(map(find_spec, needed)):
        raise ValueError('first run: pip install ".[bench]"')
    rivals, passes = list(dict.fromkeys(options.rival)), []
    for name in rivals:
        entrants.check_name(name)
    options.out.mkdir(parents=True, exist_ok=True)
    for number in range(options.passes):
        sound = [r for r in rivals if not any(r in each["faults"] for each in passes)]
        passes.append(run_pass(options, number, sound))
    saved = {"setting": describe(passes[0], options), "passes": passes}
    saved["peaks"] = {} if options.quick else memory.peaks(options.max_n)
    saved["rivals"] = rivals
    (options.out / FILE_NAME).write_text(json.dumps(saved), encoding="utf-8")
    run, page = Run.load(options.out), options.out / "performance.md"
    page.write_text(pages.report(run), encoding="utf-8")
    chart.draw(run, options.out)
    print(page)
    for name, (n, kind, detail) in run.faults.items():
        print(pages.plain(f"{name} {kind} at N = {n}: {detail}"), file=sys.stderr)
    return 1 if run.faults else 0


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--out", type=Path, metavar="DIR", help="where to write")
    action.add_argument("--against", metavar="COMMIT", help="time this tree against it")
    action.add_argument(
        "--compare", type=Path, nargs=2, metavar=("OLD", "NEW"), help="two saved runs"
    )
    parser.add_argument(
        "--quick",
        action="store_true",
        help="only the main table, the ladder and the charts, in about a minute",
    )
    parser.add_argument(
        "--rival",
        action="append",
        default=[],
        metavar="MODULE:FUNCTION",
        help="add your own counter, from the current folder; may be repeated",
    )
    parser.add_argument("--max-n", type=int, default=18, help="4 to 22 (default: 18)")
    parser.add_argument("--passes", type=int, help="default: 5, or 1 with --quick")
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
        options.passes = 1 if options.quick else 5
    if not 4 <= options.max_n <= 22 or options.passes < 1:
        parser.error("--max-n must be from 4 to 22, and --passes at least 1")
    if (options.rival or options.quick) and not options.out:
        parser.error("--rival and --quick go with --out")
    if options.quick and options.instances:
        parser.error("--instances does not go with --quick")
    try:
        if options.against is not None:
            print(against.compare(options.against, options.max_n, options.passes))
        elif options.compare:
            print(pages.comparison(*map(Run.load, options.compare)))
        else:
            sys.exit(write_report(options))
    except (OSError, ValueError) as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
