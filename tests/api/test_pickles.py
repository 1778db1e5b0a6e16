"""What an earlier release pickled still loads. test_puzzles.py has `Puzzle` itself."""

import pickle

import processes
import pytest

import nqueens

# Each public name, after the module in which a release's pickles look for it.
PLACES = """
    _backends.backends _conflict.conflict _count.count _count.merge
    _errors.IncompleteError _puzzle.Puzzle _render.render _solve.solutions _solve.solve

    _api.arrays.solution_array _api.arrays.valid _api.conflict.conflict
    _api.conflict.conflicts _api.count.count _api.merge.merge _api.render.draw
    _api.render.render _api.sample.sample _api.solutions.solutions _api.solve.solve
    _base.errors.IncompleteError
"""


@pytest.mark.parametrize("place", PLACES.split())
def test_a_pickled_class_or_function_loads(place):
    module, _, name = place.rpartition(".")
    pickled = f"cnqueens.{module}\n{name}\n.".encode()
    assert pickle.loads(pickled) is getattr(nqueens, name)


@pytest.mark.slow
def test_the_first_releases_error_loads_before_the_package_is_imported():
    out = processes.python(r"""
        import pickle
        error = pickle.loads(
            b"cnqueens._errors\nIncompleteError\np0\n(Vshard 2\np1\ntp2\nRp3\n."
        )
        import nqueens
        print(type(error) is nqueens.IncompleteError, error)
    """)
    assert out == "True shard 2\n"
