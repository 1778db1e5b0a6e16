"""Other ways to do the package's jobs, with Numba, NumPy and OR-Tools."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from types import ModuleType

import numpy as np

from nqueens import Puzzle


@cache
def numba_counter() -> Callable[[int], int]:
    """Compile the backtracker of rung 3 with Numba, and return its `count`."""
    from numba import njit

    @njit("i8(i8, i8, i8, i8, i8)")
    def extend(every, untried, columns, left, right):
        if columns == every:
            return 1
        total = 0
        while untried:
            queen = untried & -untried
            untried ^= queen
            down, to_left, to_right = (
                columns | queen,
                (left | queen) << 1,
                (right | queen) >> 1,
            )
            below = every & ~(down | to_left | to_right)
            total += extend(every, below, down, to_left, to_right)
        return total

    def count(n: int) -> int:
        every, half = (1 << n) - 1, n // 2
        middle = extend(every, 1 << half, 0, 0, 0) if n % 2 else 0
        return 2 * extend(every, (1 << half) - 1, 0, 0, 0) + middle

    return count


def check_by_sorting(boards: np.ndarray) -> np.ndarray:
    """Say which boards are solutions, using NumPy alone.

    Sort the numbers of the queens' columns, and of their diagonals in each direction.
    Two equal neighbours are then two queens that attack each other.
    """
    columns = boards.astype(np.int8)
    rows = np.arange(columns.shape[1], dtype=np.int8)
    kinds = columns, columns + rows, columns - rows
    return np.all([np.diff(np.sort(lines)).all(axis=1) for lines in kinds], axis=0)


def cp_sat_solver(linear: bool) -> Callable[[Puzzle], tuple[int, ...] | None]:
    """Import OR-Tools, which should not be timed, and return a solver that uses it.

    With `linear`, it puts every constraint in its linear relaxation. That is its best
    setting for puzzles that have a shape, and a poor one for random puzzles.
    """
    from ortools.sat.python import cp_model

    return partial(_solve_with_cp_sat, cp_model, linear)


def _solve_with_cp_sat(
    cp_model: ModuleType, linear: bool, puzzle: Puzzle
) -> tuple[int, ...] | None:
    """Solve on one thread of OR-Tools, with a variable for each open square."""
    n, model, blocked = puzzle.n, cp_model.CpModel(), set(puzzle.blocked)
    squares = [divmod(square, n) for square in range(n * n)]
    queen = {s: model.new_bool_var(str(s)) for s in squares if s not in blocked}
    rows, columns, rising, falling = (defaultdict(list) for _ in range(4))
    for (r, c), variable in queen.items():
        for line in rows[r], columns[c], rising[r + c], falling[r - c]:
            line.append(variable)
    for i in range(n):
        model.add_exactly_one(rows[i])
        model.add_exactly_one(columns[i])
    for diagonal in (*rising.values(), *falling.values()):
        model.add_at_most_one(diagonal)
    for square in puzzle.queens:
        # A fixed queen on a blocked square gives an empty clause, which is never true.
        model.add_bool_or([queen[square]] if square in queen else [])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    if linear:
        solver.parameters.linearization_level = 2
    # The solver runs in another thread, so that this one can deal with Ctrl-C.
    solver.parameters.catch_sigint_signal = False
    with ThreadPoolExecutor(1) as pool:
        try:
            status = pool.submit(solver.solve, model).result()
        finally:
            solver.stop_search()
    if status == cp_model.INFEASIBLE:
        return None
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        raise RuntimeError(f"CP-SAT gave {solver.status_name(status)}")
    return tuple(column for (_, column), v in queen.items() if solver.value(v))
