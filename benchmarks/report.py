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


def run_pass(options: argparse.Namespace, number: int) -> dict:
    """Run the suite once. pytest's own output is the progress display."""
    print(f"pass {number + 1} of {options.passes}", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "pass.json")
        command = [sys.executable, "-Pm", "pytest", str(HERE), "-qx", "--tb=short"]
        command += ["--benchmark-quiet", f"--benchmark-json={saved}"]
        command += [f"--max-n={options.max_n}", "--again" if number else "--long"]
        command += [f"--rival={name}" for name in options.rival]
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
        "Options": f"`--max-n {options.max_n} --passes {options.passes}`"
        + ", with `--instances`" * bool(options.instances),
    }


def write_report(options: argparse.Namespace) -> None:
    """Write the JSON, the Markdown and the chart."""
    if not all(map(find_spec, ["nqueens", "pytest_benchmark", "matplotlib"])):
        raise ValueError('first run: pip install -e ".[bench]"')
    for name in options.rival:
        entrants.load(name)  # to fail now, rather than part way through
    options.out.mkdir(parents=True, exist_ok=True)
    passes = [run_pass(options, number) for number in range(options.passes)]
    saved = {"setting": describe(passes[0], options), "passes": passes}
    saved["peaks"] = memory.peaks(options.max_n)
    (options.out / FILE_NAME).write_text(json.dumps(saved), encoding="utf-8")
    run, page = Run.load(options.out), options.out / "performance.md"
    page.write_text(pages.report(run), encoding="utf-8")
    cpu = run.setting["CPU"].partition(" (")[0]
    chart.draw(run.tables["count"], cpu, options.out / pages.CHART_NAME)
    print(page)


def main() -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("--out", type=Path, metavar="DIR", help="where to write")
    action.add_argument("--against", metavar="COMMIT", help="time this tree against it")
    action.add_argument(
        "--compare", type=Path, nargs=2, metavar=("OLD", "NEW"), help="two saved runs"
    )
    parser.add_argument(
        "--rival",
        action="append",
        default=[],
        metavar="MODULE:FUNCTION",
        help="add your own counter, from the current folder; may be repeated",
    )
    parser.add_argument("--max-n", type=int, default=18, help="4 to 22 (default: 18)")
    parser.add_argument("--passes", type=int, default=5, help="default: 5")
    parser.add_argument(
        "--instances",
        type=Path,
        metavar="DIR",
        help="also solve these .param puzzles, and with OR-Tools if it is installed",
    )
    options = parser.parse_args()
    if not 4 <= options.max_n <= 22 or options.passes < 1:
        parser.error("--max-n must be from 4 to 22, and --passes at least 1")
    if options.rival and not options.out:
        parser.error("--rival goes with --out")
    try:
        if options.against is not None:
            print(against.compare(options.against, options.max_n, options.passes))
        elif options.compare:
            print(pages.comparison(*map(Run.load, options.compare)))
        else:
            write_report(options)
    except (OSError, ValueError) as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
