"""The commands `merge`, `status` and `verify`, which read checkpoints.

Each returns the exit status. A checkpoint holds the results of a count's finished units
of work. A shard is the share of the units that one of several processes does.
"""

from pathlib import Path
from random import sample

import nqueens
from nqueens._backends import choose
from nqueens._base.arguments import as_threads
from nqueens._base.errors import IncompleteError
from nqueens._checkpoints import files, verify
from nqueens._checkpoints.merge import Merged, ranges
from nqueens._checkpoints.records import describe
from nqueens._cli.arguments import Options
from nqueens._cli.forecast import bar_with_forecast
from nqueens._cli.streams import expand_wildcards, say, say_json
from nqueens._running.bar import duration


def run_merge(options: Options) -> int:
    """Print the total of a count, from the checkpoints of all its shards."""
    say(nqueens.merge(expand_wildcards(options.files)))
    return 0


def _glance_at(options: Options) -> Merged:
    """Read the files without locking them, because a count may still be running."""
    return Merged(list(map(Path, expand_wildcards(options.files))), files.glance)


def run_status(options: Options) -> int:
    """Print how far a count has got."""
    merged = _glance_at(options)
    share, not_done = merged.share_done(), merged.shards_not_done()
    left = merged.seconds * (1 - share) / share if share else None
    # A shard that is not done is "unfinished" if its file was given, or else "missing".
    unfinished = [s for s in not_done if (s, merged.shards) in merged.shards_seen]
    missing = sorted(set(not_done) - set(unfinished))
    units, units_done = len(merged.job.units), len(merged.units)
    if options.json:
        say_json(
            n=merged.subject.n,
            unique=merged.subject.unique,
            puzzle=merged.subject.open_squares is not None,
            units=units,
            units_done=units_done,
            share_done=share,
            seconds=merged.seconds,
            seconds_left=left,
            shards=merged.shards,
            missing_shards=missing,
            unfinished_shards=unfinished,
        )
        return 0
    added_up = ", added up over the shards" if merged.shards > 1 else ""
    say(f"job:     {describe(merged.subject)}")
    # The percentage is rounded down, so that only a finished count shows 100%.
    say(f"done:    {int(1000 * share) / 10}% ({units_done:,} of {units:,} units)")
    say(f"spent:   {duration(merged.seconds)}{added_up}")
    if units_done == units:
        say("left:    nothing; `nqueens merge` prints the total")
    elif left:
        say(f"left:    about {duration(left)}{added_up}")
    else:
        say("left:    not known yet")
    for name, shards in ("missing", missing), ("unfinished", unfinished):
        if shards and merged.shards > 1:
            say(f"shards:  {ranges(shards)} of {merged.shards} {name}")
    return 0


def run_verify(options: Options) -> int:
    """Compute some stored units again, and print whether they agree."""
    if options.units is not None and (options.all or options.units < 1):
        raise ValueError("--units must be 1 or more, and does not go with --all")
    merged = _glance_at(options)
    stored = len(merged.units)
    if merged.job.units and not stored:
        raise IncompleteError("no unit is finished yet, so there is nothing to verify")
    one_percent = max(stored // 100, 1)
    wanted = stored if options.all else options.units or one_percent
    units = sorted(sample(list(merged.units), min(wanted, stored)))
    backend = (
        choose(options.backend)
        if options.backend
        else verify.other_backend(merged, units)
    )
    threads = as_threads(options.threads)
    advice = "--units K checks fewer"
    with bar_with_forecast(options, backend, advice) as progress:
        faults = verify.disagreements(
            merged, units, backend=backend, threads=threads, progress=progress
        )

    for fault in faults:
        say(fault)
    whole = sum(unit.effort for unit in merged.job.units)
    share = sum(merged.job.units[unit].effort for unit in units) / whole if whole else 1
    route: str = backend.name
    if backend.compiled:
        route += " with the join that it would not choose"
    say(
        f"recomputed {len(units):,} of {stored:,} stored units "
        f"({100 * share:.3g}% of the whole count), "
        f"on {route}: " + (f"{len(faults):,} wrong" if faults else "all agree")
    )
    return 1 if faults else 0
