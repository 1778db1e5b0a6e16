"""Checks a checkpoint by computing some of its units of work again, with other code."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from nqueens._backends import Backend, backends, choose
from nqueens._base.deadlines import NO_DEADLINE
from nqueens._base.errors import printable
from nqueens._checkpoints.merge import Merged
from nqueens._running.parts import run_here, run_units
from nqueens._running.threads import Progress


def other_backend(merged: Merged, units: Sequence[int]) -> Backend:
    """Return the compiled backend that computed the fewest of these units.

    If the compiled core is missing, return the pure-Python backend.
    """
    kernels = backends()[:-1] or backends()  # The last backend is always "python".
    # Format 1 did not record the backend, so assume that it was the fastest one here.
    used = Counter(
        name
        for unit in units
        for name in (merged.units[unit][0].backend or kernels[0]).split("+")
    )
    return choose(min(kernels, key=used.__getitem__))


def disagreements(
    merged: Merged,
    units: Sequence[int],
    backend: Backend,
    threads: int | None,
    progress: Progress | None,
) -> list[str]:
    """Compute the units again, and describe each one that differs from its record.

    The compiled core has two algorithms for the inner count of the colour split, called
    joins. Here it uses the one that it would not choose for a count. That may still be
    the join that made the record, because another backend can choose differently, and a
    checkpoint does not say which join was used.
    """
    checking = Backend(backend.name, backend.module, checking=True)
    start = partial(run_here, merged.job, checking, threads, NO_DEADLINE)
    subtotals = run_units(merged.job, start, progress, NO_DEADLINE, units)
    faults = []
    for unit, subtotal in zip(units, subtotals, strict=True):
        stored, path = merged.units[unit]
        if stored.subtotal != subtotal:
            faults.append(
                f"unit {unit} of {printable(path)} holds {stored.subtotal}, "
                f"but comes to {subtotal}"
            )
    return faults
