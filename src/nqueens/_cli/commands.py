"""One function for each command. Each returns the exit status."""

import sys
from contextlib import ExitStack, suppress
from time import perf_counter

import nqueens
from nqueens._api.count import Counting
from nqueens._api.solve import solution_batches
from nqueens._backends import choose
from nqueens._base.arguments import in_range, size_to_count
from nqueens._base.limits import MAX_THREADS
from nqueens._cli.arguments import Options
from nqueens._cli.progress import progress_bar
from nqueens._cli.streams import expand_wildcards, open_input, tell, write
from nqueens._cli.subject import read_subject
from nqueens._notation.layouts import LAYOUTS, NO_SOLUTION, check_size, render_valid
from nqueens._puzzle import Puzzle
from nqueens._running.threads import default_threads


def run_count(options: Options) -> int:
    """Print a count, or do one shard of it."""
    if options.shard and options.checkpoint is None:
        raise ValueError("--shard needs --checkpoint, to keep its share in")
    if options.shard and options.json:
        raise ValueError(
            "--json does not apply to a shard, which has no total to print"
        )
    subject = read_subject(options)
    with ExitStack() as stack:
        executor, threads = None, options.threads
        if options.scheduler is not None:
            from nqueens._cli.cluster import dask_executor

            if isinstance(subject, Puzzle):
                raise ValueError("--scheduler applies only to an empty board")
            size_to_count(subject)  # before the slow connection
            executor, size = stack.enter_context(dask_executor(options.scheduler))
            threads = size if threads is None else threads
        started = perf_counter()
        counting = Counting(
            subject,
            options.backend,
            options.method,
            threads,
            options.unique,
            options.checkpoint,
            executor,
        )
        with progress_bar(options.quiet, lambda: counting.earlier_seconds) as progress:
            subtotals = counting.run(progress, options.shard)
        seconds = counting.earlier_seconds + perf_counter() - started

    if options.shard:
        if not options.quiet:
            tell(f"shard {options.shard.number}/{options.shard.of} is done")
    elif options.json:
        _print_json(
            n=counting.n,
            count=str(counting.job.total(subtotals)),
            unique=counting.unique,
            backend=counting.backend.name,
            method=counting.job.method,
            threads=counting.threads,
            seconds=round(seconds, 6),
        )
    else:
        _print(counting.job.total(subtotals))
    return 0


def run_list(options: Options) -> int:
    """Stream the boards, a batch at a time."""
    if options.limit is not None and options.limit < 0:
        raise ValueError(f"--limit must be 0 or more, not {options.limit}")
    backend = choose(options.backend)
    n, batches = solution_batches(read_subject(options), backend, options.unique)
    if options.limit == 0:
        return 0
    layout = LAYOUTS[options.format]
    if n == 0:
        _write_board((), options)
        return 0
    cells = [cell.encode() for cell in layout.cells(n, range(n), options.base)]
    joints = [
        joint.encode()
        for joint in (layout.opening, layout.separator, layout.closing + layout.ending)
    ]
    listed = 0
    for boards in batches:
        if options.limit is not None:
            boards = boards[: (options.limit - listed) * n]
        write(backend.twin.format_boards(boards, cells, *joints))
        listed += len(boards) // n
        if listed == options.limit:
            break
    if not listed:
        _report_no_solution(options.format)
    return 0


def run_solve(options: Options) -> int:
    """Print one board."""
    subject = read_subject(options)
    if not isinstance(subject, Puzzle):
        check_size(subject, options.format)
    board = nqueens.solve(subject, backend=options.backend, timeout=options.timeout)
    if board is None:
        _report_no_solution(options.format)
        return 1
    _write_board(board, options)
    return 0


def _write_board(board: tuple[int, ...], options: Options) -> None:
    write(render_valid(board, options.format, options.base), flush=False)
    drawn = board and options.format in LAYOUTS
    write(LAYOUTS[options.format].ending if drawn else "\n")


def _report_no_solution(format: str) -> None:
    if format == "grid":
        _print(NO_SOLUTION)
    else:
        tell(NO_SOLUTION, prefix="")


def run_check(options: Options) -> int:
    """Print a verdict for each board."""
    from nqueens._notation.reader import Hints, read_boards

    hints = Hints.checked(options.base, options.form, options.legend)
    notes: list[str] = []
    all_valid = True
    at_terminal = sys.stdout.isatty()
    with open_input(options.file) as text:
        for reading in read_boards(text, hints, notes):
            fault = reading.fault(options.base)
            all_valid = all_valid and not fault
            verdict = f"invalid: line {reading.line}: {fault}\n" if fault else "valid\n"
            try:  # noqa: SIM105  (suppress is too slow for a million boards)
                write(verdict, flush=at_terminal)
            except BrokenPipeError:
                pass  # the exit status must still cover every board
    with suppress(BrokenPipeError):
        write("")
    for note in notes:
        tell(note)
    return 0 if all_valid else 1


def run_merge(options: Options) -> int:
    """Print the total of some shards."""
    _print(nqueens.merge(expand_wildcards(options.files)))
    return 0


def run_estimate(options: Options) -> int:
    """Print a prediction."""
    from nqueens._running.estimate import estimate

    n = size_to_count(options.n)
    backend = choose(options.backend)
    threads = default_threads(backend) if options.threads is None else options.threads
    in_range("threads", threads, 1, MAX_THREADS)
    with progress_bar(options.quiet) as progress:
        guess = estimate(n, backend, threads, progress)
    if options.json:
        _print_json(n=n, backend=backend.name, threads=threads, **guess._asdict())
    else:
        low, high = _duration(guess.seconds_low), _duration(guess.seconds_high)
        _print(f"N = {n}, backend {backend.name}, threads {threads} (an estimate)")
        _print(f"time:   about {_duration(guess.seconds)} ({low} to {high})")
        _print(f"memory: about {guess.memory_bytes / 1e6:,.0f} MB")
    return 0


def _duration(seconds: float) -> str:
    spans = {"years": 31_557_600, "days": 86_400, "hours": 3_600, "minutes": 60}
    for name, size in spans.items():
        if seconds >= 2 * size:
            return f"{seconds / size:,.1f} {name}"
    return f"{seconds:.3g} seconds"


def run_info(options: Options) -> int:
    """Print what this installation will use."""
    backend = choose(None)
    _print(f"version:  {nqueens.__version__}")
    _print(f"backend:  {backend.name}")
    _print(f"backends: {', '.join(nqueens.backends())}")
    _print(f"threads:  {default_threads(backend)}")
    return 0


def _print(line: object) -> None:
    write(f"{line}\n")


def _print_json(**fields: object) -> None:
    import json

    _print(json.dumps(fields))
