"""The process that one of the user's counters runs in. `entrants.py` talks to it."""

import faulthandler
import json
import os
import sys
from importlib import import_module
from operator import attrgetter
from time import perf_counter


def load(name: str) -> object:
    module, _, function = name.rpartition(":")
    module = module.removesuffix(".py")
    sys.path.insert(0, os.getcwd())  # noqa: PTH109
    sys.argv[:] = [f"{module}.py"]
    sys.modules.pop(module, None)  # a student's file may be called json.py
    if not callable(counter := attrgetter(function)(import_module(module))):
        raise TypeError(f"{function} is not a function")
    return counter


def time_rounds(counter, n: int, right: int, seconds: float) -> dict:
    times, end = [], perf_counter() + seconds
    while not times or (perf_counter() < end and len(times) < 10_000):
        started = perf_counter()
        answer = counter(n)
        times.append(max(perf_counter() - started, 1e-9))
        if answer != right:
            return {"fault": "wrong", "detail": f"gave {answer!r:.60}, not {right}"}
    return {"rounds": times}


def serve(name: str) -> None:
    """Answer each request on stdin, which the counter can neither read nor write to."""
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in 0, 1, 2:
        os.dup2(nowhere, stream)
    counter, ours = None, os.getpid()
    for line in requests:
        limit, request = json.loads(line)
        # So that it ends even if whatever was timing it has been killed.
        faulthandler.dump_traceback_later(limit + 5, exit=True, file=nowhere)
        try:
            counter = load(name) if request is None else counter
            reply = time_rounds(counter, *request) if request else {}
        except BaseException as error:
            detail = f"{type(error).__name__}: {error}".removesuffix(": ")
            reply = {"fault": "raised", "detail": detail[:200]}
        if os.getpid() != ours:  # a child that the counter forked has come back here
            os._exit(0)
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(reply), file=replies, flush=True)
    os._exit(0)


if __name__ == "__main__":
    serve(sys.argv[1])
