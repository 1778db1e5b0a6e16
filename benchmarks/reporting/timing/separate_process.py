"""Imports a module, and times Python expressions in it. `separate.py` runs this.

The timer is loaded by its path, because the module may be a build of nqueens that is
too old to have one. Each line of stdin asks for a turn, and gets a line in reply.
"""

import json
import subprocess
import sys
from functools import cache
from importlib import import_module
from random import Random
from runpy import run_path


def python(*arguments: str, input: bytes | None = None) -> int:
    """Run a new Python, and return the length of what it prints."""
    return len(subprocess.check_output([sys.executable, "-P", *arguments], input=input))


@cache
def shape(n: int, queens: int, blocked_percent: int) -> tuple:
    """Return the arguments for a random `Puzzle` of this shape that has a solution."""
    from nqueens import solve

    random = Random(f"{n} {queens} {blocked_percent} 0")
    solution = list(enumerate(solve(n)))
    others = sorted({divmod(square, n) for square in range(n * n)} - set(solution))
    blocked = random.sample(others, len(others) * blocked_percent // 100)
    return n, random.sample(solution, queens), blocked


def main(timer_path: str, module: str) -> None:
    function_timer, answers = run_path(timer_path)["FunctionTimer"], set()
    names = vars(import_module(module)) | {"python": python, "shape": shape}

    @cache
    def timer_of(call: str, by_wall_clock: bool) -> object:
        function = eval(f"lambda: {call}", names)
        return function_timer(function, answers.add, by_wall_clock)

    for line in sys.stdin:
        call, seconds, by_wall_clock = json.loads(line)
        answers.clear()
        turn = timer_of(call, by_wall_clock).take_turn(seconds)
        print(json.dumps([turn, sorted(answers)]), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
