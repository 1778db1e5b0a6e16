"""A user's program, for mypy. Under --strict, each needless `ignore` is an error."""

from typing import assert_type

import nqueens

assert_type(nqueens.count(8, method="split", backend=nqueens.backends()[0]), int)
assert_type(nqueens.approximate(40, error=0.1).count, float)
assert_type(nqueens.valid((1, 3, 0, 2)), bool)
assert_type(nqueens.valid((1, 3, 0, 2), nqueens.Puzzle(4)), bool)
assert_type(nqueens.animate(nqueens.steps(4), speed=0.5), str)
assert_type(nqueens.solve(8), tuple[int, ...] | None)
nqueens.count(8, method="splt")  # type: ignore[arg-type]
nqueens.count(8, symmetry="half")  # type: ignore[arg-type]
nqueens.solutions(8, backend="avx")  # type: ignore[arg-type]
nqueens.render((0,), "ascii")  # type: ignore[arg-type]
nqueens.Puzzle.parse("Q", form="dots")  # type: ignore[arg-type]


def pass_on(
    backend: nqueens.BackendName,
    method: nqueens.Method,
    symmetry: nqueens.Symmetry,
    format: nqueens.Format,
    form: nqueens.Form,
    board: nqueens.Board,
    square: nqueens.Square,
) -> None:
    """Name the types of the choices, without a private module."""
    nqueens.count(8, backend=backend, method=method, symmetry=symmetry, timeout=1)
    nqueens.Puzzle.parse(nqueens.render(board, format), form=form)
    nqueens.Puzzle(8, queens=[square])


misspelt: nqueens.Method = "splt"  # type: ignore[assignment]
