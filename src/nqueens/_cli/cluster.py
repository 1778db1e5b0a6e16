"""Connects to a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from nqueens._api.count import EXECUTOR_THREADS


@contextmanager
def dask_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """Give the cluster's executor, and how many threads to keep supplied."""
    try:
        from distributed import Client, KilledWorker
        from distributed.comm.addressing import resolve_address
        from distributed.comm.core import CommClosedError
    except ImportError:
        raise ValueError(
            "--scheduler needs Dask: install nqueens-fast with its [dask] extra"
        ) from None
    logging.disable(logging.ERROR)  # Dask logs tracebacks, and our errors are one line
    try:
        resolve_address(address)  # the client would fail slowly, and noisily
        client = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise OSError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        threads = sum(client.nthreads().values())  # type: ignore[no-untyped-call]
        try:
            # More workers may be on their way, so allow for at least the usual number.
            yield client.get_executor(pure=False), max(threads, EXECUTOR_THREADS)  # type: ignore[no-untyped-call]
        except (CancelledError, CommClosedError, KilledWorker) as error:
            raise OSError(f"the cluster dropped the count: {error!r}") from None
        except ImportError as error:
            raise OSError(
                f"nqueens must be installed on every worker: {error}"
            ) from None
