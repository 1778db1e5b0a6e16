"""Check that exactly the named kernels are offered, and that each primitive works.

It needs only the standard library, so that it can run under an emulator.
"""

import sys
from pathlib import Path
from runpy import run_path

import nqueens
from nqueens import _compiled, _pure
from nqueens._plans.stored.plan_1 import Plan

tests = Path(__file__).parents[1] / "tests"
detours, twins = (run_path(str(tests / name)) for name in ("detours.py", "twins.py"))
kernels = tuple(sys.argv[1:])
assert nqueens.backends() == (*kernels, "python"), nqueens.backends()

boxes = [plan.box(bounds) for plan in map(Plan, [12, 13]) for bounds in plan.all_bounds]
subtotals = list(map(_pure.Counter("python").count_box, boxes))
puzzle = nqueens.Puzzle(40, queens=[(3, 3)])
planted = [twins["planted"](n, seed=0) for n in twins["SIZES"]] + [[2**10 - 1] * 10]
listings = [twins["listed"]("python", squares) for squares in planted]
survey = {"open_squares": [2**64 - 1] * 64, "most": 8, "seed": 1, "guided": True}
surveyed = _pure.Counter("python").survey_search(**survey)

notched = [sum(1 << c for c in range(24) if max(r, c) > 8) for r in range(24)]
for proving in False, True:
    searches = [
        m.PricedSearch(notched, range(24), range(24), 1, proving)
        for m in (_compiled, _pure)
    ]
    for search in searches:
        search.advance(10**7)
    assert searches[0].board() == searches[1].board() is not None

for kernel in kernels:
    assert _compiled.Counter(kernel).survey_search(**survey) == surveyed
    for squares, boards in zip(planted, listings, strict=True):
        assert twins["listed"](kernel, squares) == boards, len(squares)
        count = _compiled.Counter(kernel).count_by_rows(squares)
        assert count * len(squares) == len(boards), len(squares)
    for join in detours["JOINS"].values():
        for detour in detours["DETOURS"].values():
            counter = _compiled.Counter(kernel, join=join, **detour)
            assert list(map(counter.count_box, boxes)) == subtotals, (join, detour)
    assert nqueens.count(16, backend=kernel) == 14772512
    assert nqueens.count(12, backend=kernel, method="backtrack", unique=True) == 1787
    assert nqueens.solve(puzzle, backend=kernel) == nqueens.solve(
        puzzle, backend="python"
    )
    assert sum(1 for _ in nqueens.solutions(nqueens.Puzzle(9), backend=kernel)) == 352
    assert nqueens.valid(nqueens.solve(99, seed=1, backend=kernel))
    print(kernel, "ok")
