"""Imports a rival's function, times one call of it, and exits. `rivals.py` runs this.

It prints one line of JSON when the import is over, and another when the call is.
"""

import builtins
import faulthandler
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from operator import attrgetter
from runpy import run_path
from time import sleep

if os.name == "posix":
    from resource import RUSAGE_SELF, getrusage

_TRIAL_SLEEP_SECONDS = 0.001
_GRACE_SECONDS = 5  # after which this process ends itself, if nothing has killed it


def load(name: str, folder: str | None) -> Callable[[int], object]:
    """Import MODULE:FUNCTION or MODULE:CLASS.METHOD, looking first in any folder."""
    module_name, _, path = name.rpartition(":")
    module_name = module_name.removesuffix(".py")
    if "." in path:
        import inspect  # before the user's folder, which may hold files like token.py
        import typing

        # An online judge provides names such as `List`, so its programs import none.
        for type_name in typing.__all__:
            vars(builtins).setdefault(type_name, getattr(typing, type_name))
    if folder is not None:
        sys.path.insert(0, folder)
    sys.argv[:] = [f"{module_name}.py"]
    sys.modules.pop(module_name, None)  # The user's file may be called json.py.
    module = import_module(module_name)
    function = attrgetter(path)(module)
    if not callable(function):
        raise TypeError(f"{path} is not a function")
    owner_path, _, method = path.rpartition(".")
    if owner_path and isinstance(owner := attrgetter(owner_path)(module), type):
        # A static method or a class method takes only N, and needs no instance.
        parameters = list(inspect.signature(function).parameters.values())
        required = [each for each in parameters if each.default is each.empty]
        if len(required) > 1 or (parameters and parameters[0].name == "self"):
            function = getattr(owner(), method)
    if "numba" in sys.modules:
        # Numba compiles on the first call, and that should not be timed.
        with suppress(Exception):
            function(1)
    return function


def judge(timed_call: Callable[[], tuple[object, float, float]], right: int) -> dict:
    """Make the timed call, check its answer, and see whether it slept."""
    waits = _waits_so_far()
    answer, wall, own = timed_call()
    slept = _waits_so_far() != waits or not _counts_waits()
    if isinstance(answer, list | tuple | set) or getattr(answer, "ndim", 0) > 1:
        if len(answer) != right:  # It has returned the boards themselves.
            return {
                "fault": "wrong",
                "detail": f"gave {len(answer)} boards, not {right}",
            }
    elif answer != right:
        return {"fault": "wrong", "detail": f"gave {answer!r:.60}, not {right}"}
    return {"wall": wall, "own": own, "slept": slept}


def _waits_so_far() -> int | None:
    """Count the times that this process has given up the CPU of its own accord."""
    return getrusage(RUSAGE_SELF).ru_nvcsw if os.name == "posix" else None


def _counts_waits() -> bool:
    """Say whether the system counts a sleep as a wait. macOS, for one, does not."""
    before = _waits_so_far()
    sleep(_TRIAL_SLEEP_SECONDS)
    return _waits_so_far() != before


def main(
    name: str,
    folder: str | None,
    n: int,
    right: int,
    limit_seconds: float,
    timer_path: str,
) -> None:
    """Reply on a private copy of stdout, so that the rival may print what it likes."""
    replies, our_pid = os.fdopen(os.dup(1), "w"), os.getpid()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in 0, 1, 2:
        os.dup2(nowhere, descriptor)
    # If the report itself is killed, a rival that hangs must still end.
    faulthandler.dump_traceback_later(
        2 * limit_seconds + _GRACE_SECONDS, exit=True, file=nowhere
    )

    def reply(message: dict) -> None:
        if os.getpid() != our_pid:  # This is a child that the rival has forked.
            os._exit(0)
        print(json.dumps(message), file=replies, flush=True)

    # The timer is loaded by its path, because the rival's module may be called nqueens.
    time_call = run_path(timer_path)["time_call"]
    time_call(int)  # The timer's own first call is slow.
    fault = "would not import"
    try:
        function = load(name, folder)
        reply({"imported": True})
        fault = "raised"
        reply(judge(partial(time_call, partial(function, n)), right))
    except BaseException as error:
        detail = f"{type(error).__name__}: {error}".removesuffix(": ")
        reply({"fault": fault, "detail": detail[:200]})
    os._exit(0)  # Do not wait for any threads that the rival has left running.


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
