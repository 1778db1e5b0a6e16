"""The API never sends the core these. If it did, they must not overrun an array."""

import pytest

from nqueens import _compiled


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: _compiled.RowWalk("portable", [], False), "from 1 to 64"),
        (lambda: _compiled.LineSearch("portable", [1] * 65, 0), "from 1 to 64"),
        (lambda: _compiled.Counter("abacus").split, "cannot run here"),
        (lambda: _compiled.open_squares_of(65, (), ()), "fit a word"),
        (lambda: _compiled.PricedSearch([1], [], [0], 0, False), "for each mask"),
        (lambda: _compiled.Repair(9, [], [], 0).open_along(9), "off the board"),
        (lambda: _compiled.Repair(9, [(9, 0)], [], 0), "off the board"),
        (lambda: _compiled.Repair(9, [], [(0, 9)], 0), "off the board"),
        (
            lambda: _compiled.check_boards(memoryview(b"1").cast("B", [1] * 3)),
            "rows of",
        ),
        (lambda: _compiled.format_boards(b"\0", [b"a"] * 2, *[b""] * 3), "n bytes"),
        (lambda: _compiled.format_boards(b"\1", [b"a"], *[b""] * 3), "off the board"),
    ],
)
def test_the_core_refuses(call, message):
    with pytest.raises(ValueError, match=message):
        call()
