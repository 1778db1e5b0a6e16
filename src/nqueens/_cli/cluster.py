"""Connects to a Dask cluster, for `nqueens count --scheduler`."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, wait
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from threading import Thread
from time import monotonic, sleep
from typing import Any

from nqueens._base.deadlines import check_deadline
from nqueens._cli.streams import tell
from nqueens._running.executors import EXECUTOR_THREADS, INSTALL_ADVICE
from nqueens._running.threads import TICK_SECONDS

_CONNECTING_SECONDS = 10  # How long the scheduler may take to answer at first.
_CLOSING_SECONDS = 2  # How long we wait for the connection to close.


@contextmanager
def dask_executor(address: str, deadline: float) -> Iterator[tuple[Executor, int]]:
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
    try:
        patience = monotonic() + _CONNECTING_SECONDS
        client = _call_until(min(deadline, patience), _connect, address)
    except TimeoutError:
        check_deadline(deadline, f"before a scheduler answered at {address}")
        cause = f"no answer in {_CONNECTING_SECONDS} seconds"
        raise OSError(f"cannot reach a Dask scheduler at {address}: {cause}") from None
    try:
        if not _call_until(deadline, client.nthreads):
            tell(f"waiting for a worker to join {address}")
        while not (workers := _call_until(deadline, client.nthreads)):
            sleep(TICK_SECONDS)
            check_deadline(deadline, "before any worker joined")
        _call_until(deadline, _check_workers, client)
        # More workers may join later, so assume at least the default number.
        threads = max(sum(workers.values()), EXECUTOR_THREADS)
        yield client.get_executor(pure=False), threads
    except (CancelledError, CommClosedError, KilledWorker) as error:
        dropped = OSError(f"the cluster dropped the count: {error!r}")
        dropped.__notes__ = getattr(error, "__notes__", [])
        raise dropped from None
    finally:
        with suppress(OSError):  # The count's result, or its error, matters more.
            _call_until(monotonic() + _CLOSING_SECONDS, client.close)


def _call_until(
    deadline: float, function: Callable[..., Any], *arguments: object
) -> Any:
    """Call a function that talks to the cluster, but give up at the deadline.

    Dask may wait for ever for a scheduler that does not answer, and it waits again as
    it cleans up after Ctrl-C. So the call runs on a thread that we can abandon.
    """
    outcome: Future[Any] = Future()

    def call() -> None:
        try:
            outcome.set_result(function(*arguments))
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=call, daemon=True).start()
    while not wait([outcome], TICK_SECONDS).done:
        check_deadline(deadline, "before the cluster answered")
    return outcome.result()


def _connect(address: str) -> Any:
    from distributed import Client, Security
    from distributed.comm.addressing import resolve_address

    try:
        # Check the address and the certificates first. `Client` would find the same
        # faults, but slowly and with a lot of output.
        resolve_address(address)
        if address.startswith(("tls:", "wss:")) and not Security().tls_ca_file:  # type: ignore[no-untyped-call, attr-defined]
            raise ValueError("it needs certificates, in Dask's distributed.comm.tls")
        return Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except Exception as error:  # For a bad set-up, Dask raises errors of many types.
        cause = " ".join(str(error).split())
        raise OSError(f"cannot reach a Dask scheduler at {address}: {cause}") from None


def _check_workers(client: Any) -> None:
    """Raise OSError, before any work is sent, if a worker cannot import this package.

    The scheduler is not checked, because it passes the tasks on without opening them.
    """
    # The check is sent as source text. A function would be sent as bytecode, which
    # could crash a worker that runs another version of Python. `Commission` is the
    # class that every task is sent in.
    expression = (
        "bool(__import__('nqueens._running.executors', fromlist=['']).Commission)"
    )
    answers = client.run(eval, expression, on_error="return")
    if lacking := sorted(name for name, able in answers.items() if able is not True):
        raise OSError(
            f"{len(lacking)} of {len(answers)} workers cannot import this nqueens, "
            f"{lacking[0]} among them: {INSTALL_ADVICE}"
        )
