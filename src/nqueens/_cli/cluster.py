"""Connects to a Dask cluster, for `nqueens count --scheduler`."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from importlib.util import find_spec
from time import monotonic, sleep
from typing import Any

from nqueens._api.count import EXECUTOR_THREADS
from nqueens._cli.streams import tell
from nqueens._running.executors import INSTALL_ADVICE
from nqueens._running.threads import TICK_SECONDS


@contextmanager
def dask_executor(
    address: str, deadline: float | None
) -> Iterator[tuple[Executor, int]]:
    """Connect, and yield the cluster's executor and the number of threads to keep busy.

    This waits for at least one worker to join. It raises TimeoutError if none has by
    `deadline`, which is a time on the `monotonic` clock.
    """
    if not find_spec("distributed"):
        raise ValueError(
            "--scheduler needs Dask: install nqueens-fast with its [dask] extra"
        )
    from distributed import KilledWorker
    from distributed.comm.core import CommClosedError

    # Dask would log tracebacks, but this command reports each error in one line.
    logging.disable(logging.ERROR)
    with _connect(address) as client:
        try:
            if not client.nthreads():
                tell(f"waiting for a worker to join {address}")
            while not client.nthreads():
                if deadline is not None and monotonic() >= deadline:
                    raise TimeoutError("the time ran out before any worker joined")
                sleep(TICK_SECONDS)
            _check_workers(client)
            # More workers may join later, so assume at least the default number.
            threads = max(sum(client.nthreads().values()), EXECUTOR_THREADS)
            yield client.get_executor(pure=False), threads
        except (CancelledError, CommClosedError, KilledWorker) as error:
            dropped = OSError(f"the cluster dropped the count: {error!r}")
            dropped.__notes__ = getattr(error, "__notes__", [])
            raise dropped from None


def _connect(address: str) -> Any:
    from distributed import Client, Security
    from distributed.comm.addressing import resolve_address

    try:
        # Check the address and the certificates first. `Client` would find the same
        # faults, but slowly and with a lot of output.
        resolve_address(address)
        if address.startswith(("tls:", "wss:")) and not Security().tls_ca_file:  # type: ignore[no-untyped-call, attr-defined]
            raise ValueError("it needs certificates, in Dask's distributed.comm.tls")
        return Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except Exception as error:  # For a bad set-up, Dask raises errors of many types.
        raise OSError(f"cannot reach a Dask scheduler at {address}: {error}") from None


def _check_workers(client: Any) -> None:
    """Raise OSError, before any work is sent, if a worker cannot import this package.

    The scheduler is not checked, because it passes the tasks on without opening them.
    """
    # The check is sent as source text. A function would be sent as bytecode, which
    # could crash a worker that runs another version of Python.
    expression = (
        "bool(__import__('nqueens._running.executors', fromlist=['']).Commission)"
    )
    answers = client.run(eval, expression, on_error="return")
    if lacking := sorted(name for name, able in answers.items() if able is not True):
        raise OSError(
            f"{len(lacking)} of {len(answers)} workers cannot import this nqueens, "
            f"{lacking[0]} among them: {INSTALL_ADVICE}"
        )
