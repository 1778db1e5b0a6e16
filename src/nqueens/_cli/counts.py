"""The commands `count` and `estimate`. Each returns the exit status."""

from contextlib import AbstractContextManager, ExitStack
from time import perf_counter

from nqueens._api.count import as_subject, plan_count
from nqueens._backends import choose
from nqueens._base.arguments import as_threads
from nqueens._cli.arguments import Options
from nqueens._cli.streams import say, say_json, tell
from nqueens._cli.subject import read_subject
from nqueens._drivers.counting import Counting
from nqueens._plans.choose import private_job
from nqueens._running.bar import duration, terminal_bar
from nqueens._running.gather import BRIEF_EFFORT
from nqueens._running.threads import (
    Progress,
    default_threads,
    runs_in_parallel,
    threads_for,
)


def run_count(options: Options) -> int:
    """Print a count, or with --shard save one share of the count in a checkpoint."""
    if options.shard and options.checkpoint is None:
        raise ValueError("--shard needs --checkpoint, to keep its share in")
    if options.shard and options.json:
        raise ValueError(
            "--json does not apply to a shard, which has no total to print"
        )
    subject, started = read_subject(options), perf_counter()
    backend, threads = choose(options.backend), as_threads(options.threads)
    counting = plan_count(
        subject,
        backend=backend,
        method=options.method,
        threads=threads,
        unique=options.unique,
        symmetry=options.symmetry,
        checkpoint=options.checkpoint,
        remote=options.scheduler is not None,
        timeout=options.timeout,
        shard=options.shard or (1, 1),
    )
    job, saved = counting.job, counting.saved
    efforts = [unit.effort for unit in job.units]
    with ExitStack() as stack:
        executor = workers = None
        if saved:
            from nqueens._cli.signals import stopping_gently

            stack.enter_context(stopping_gently())
        if options.scheduler is not None:
            from nqueens._cli.cluster import dask_executor

            cluster = dask_executor(options.scheduler, counting.deadline)
            executor, size = stack.enter_context(cluster)
            workers, started = threads or size, perf_counter()
        progress = None
        looks_long = sum(efforts) * backend.slowdown >= BRIEF_EFFORT
        if looks_long and not counting.skips_its_units:
            progress = stack.enter_context(_bar(options, counting, workers))
        subtotals = counting.run(workers or threads, executor, progress)
        seconds = counting.earlier_seconds() + perf_counter() - started

    if options.shard:
        if not options.quiet:
            tell("shard {}/{} is done".format(*options.shard))
    elif options.json:
        symmetry = {"symmetry": options.symmetry} if options.symmetry else {}
        say_json(
            n=counting.subject.n,
            count=str(job.total(subtotals)),
            unique=counting.subject.unique,
            backend=backend.name,
            method=job.method,
            threads=workers or threads_for(efforts, backend, threads),
            seconds=round(seconds, 6),
            units_computed=len(subtotals) - (saved.earlier_units if saved else 0),
            **symmetry,
        )
    else:
        say(job.total(subtotals))
    return 0


def _bar(
    options: Options, counting: Counting, workers: int | None
) -> AbstractContextManager[Progress | None]:
    """Return the progress bar, with advice in case the count will take hours."""
    from nqueens._cli.forecast import bar_with_forecast

    can_save = not counting.saved and counting.job.method == "split"
    if counting.saved:
        saving = "--checkpoint is saving the work"
    elif can_save:
        saving = "use --checkpoint to save the work"
    else:
        saving = "this method cannot use --checkpoint"
    sooner = ", and `nqueens approximate` estimates a count far sooner"
    advice = saving if options.symmetry else saving + sooner
    return bar_with_forecast(
        options, counting.backend, advice, workers, counting.earlier_seconds, can_save
    )


def run_estimate(options: Options) -> int:
    """Print a prediction of the time and the memory that a count would take."""
    from nqueens._drivers.estimating import estimate
    from nqueens._running.cpus import usable_cpus

    subject = as_subject(read_subject(options), unique=False, by_split=True)
    backend = choose(options.backend)
    threads = as_threads(options.threads) or default_threads(backend)
    job = private_job(subject, "split", backend, lambda: threads)
    with terminal_bar(options.quiet) as progress:
        guess = estimate(job, backend, threads, progress)
    if options.json:
        say_json(n=subject.n, backend=backend.name, threads=threads, **guess._asdict())
    else:
        low, high = duration(guess.seconds_low), duration(guess.seconds_high)
        what = f"N = {subject.n}"
        if subject.open_squares is not None:
            what += ", a puzzle, by the split"
        say(f"{what}, backend {backend.name}, threads {threads} (an estimate)")
        time = f"about {duration(guess.seconds)} ({low} to {high})"
        if threads > usable_cpus() and runs_in_parallel(backend):
            time += f", on {threads} cores like these"
        hours = format(guess.core_hours, ",.0f" if guess.core_hours >= 100 else ".3g")
        say(f"time:   {time}")
        say(f"work:   about {hours} core-hours")
        say(f"memory: about {guess.memory_bytes / 1e6:,.0f} MB")
    return 0
