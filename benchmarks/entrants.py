"""The user's own counters, as `--rival MODULE:FUNCTION` names them."""

import re
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from operator import attrgetter
from pathlib import Path

LONGEST_SECONDS = 10.0  # a counter is dropped before a call is likely to pass this
_LEAST_GROWTH = 5  # from one N to the next, for any counter that visits its solutions


@cache
def load(name: str) -> Callable[[int], object]:
    """Import a counter from the current folder."""
    if not (match := re.fullmatch(r"([\w-]+(?:\.[\w-]+)*):([\w.]+)", name)):
        raise ValueError(f"--rival {name} is not MODULE:FUNCTION, such as mine:count")
    module = match[1].removesuffix(".py")
    # A student's file may well be called nqueens.py, so set any namesake aside.
    import_module("nqueens")
    top = module.partition(".")[0]
    namesakes = [loaded for loaded in sys.modules if loaded.partition(".")[0] == top]
    aside = {loaded: sys.modules.pop(loaded) for loaded in namesakes}
    sys.path.insert(0, str(Path.cwd()))
    try:
        counter = attrgetter(match[2])(import_module(module))
    except (Exception, SystemExit) as error:
        raise ValueError(f"--rival {name}: {type(error).__name__}: {error}") from None
    finally:
        sys.path.append(sys.path.pop(0))  # last, for what it imports when called
        sys.modules.update(aside)
    if not callable(counter):
        raise ValueError(f"--rival {name} is not a function")
    return counter


def next_seconds(times: list[float]) -> float:
    """Predict a counter's time for the next N, from its times so far."""
    if not times:
        return 0.0
    growth = times[-1] / times[-2] if len(times) > 1 else 0
    return times[-1] * max(growth, _LEAST_GROWTH)
