"""Runs `benchmarks/report.py` with the fewest rounds. No test needs steady times."""

import sys
from pathlib import Path
from runpy import run_path

from nqueens import _timing


class HurriedEntrant(_timing.Entrant):
    def __init__(self, take_turn, seconds, **rounds):
        super().__init__(take_turn, seconds=0, **rounds)


if __name__ == "__main__":
    _timing.Entrant = HurriedEntrant
    sys.argv[0] = str(Path(__file__).parents[3] / "benchmarks" / "report.py")
    run_path(sys.argv[0], run_name="__main__")
