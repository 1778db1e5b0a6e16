"""`draw`, and `render` for puzzles."""

from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import nqueens
from nqueens import Puzzle
from nqueens._notation import svg

SOLVED = (1, 3, 0, 2)


def squares(picture, tag, x, y):
    found = ElementTree.fromstring(picture).findall("{*}" + tag)
    return [(int(shape.get(y)) // 20, int(shape.get(x)) // 20) for shape in found]


def queens(picture):
    return squares(picture, "use", "x", "y")


def marked(picture):
    return squares(picture, "circle", "cx", "cy")


def test_a_solution():
    picture = nqueens.draw(SOLVED)
    assert picture == nqueens.render(SOLVED, "svg") == picture._repr_svg_()
    assert picture != nqueens.render(SOLVED, "svg", base=1)
    assert (queens(picture), marked(picture)) == (list(enumerate(SOLVED)), [])
    assert "<text" not in picture


def test_attacks_are_marked_and_rows_may_be_empty():
    picture = nqueens.draw([0, None, 2, None, 1])
    assert queens(picture) == [(0, 0), (2, 2), (4, 1)]
    assert marked(picture) == [(0, 0), (2, 2)]


def test_a_puzzle_with_and_without_a_board():
    puzzle = Puzzle(4, queens=[(0, 1)], blocked=[(2, 0)])
    assert nqueens.draw(puzzle) == nqueens.render(puzzle, "svg") == puzzle._repr_svg_()
    assert f'd="M20 0h20v20h-20z" fill="{svg._FIXED}"' in nqueens.draw(puzzle)
    assert f'd="M0 40h20v20h-20z" fill="{svg._BLOCKED}"' in nqueens.draw(puzzle)
    assert marked(nqueens.draw(SOLVED, puzzle)) == [(2, 0)]
    assert Puzzle(5000)._repr_svg_() is None
    with pytest.raises(ValueError, match="puzzle's is 4"):
        nqueens.draw([0], puzzle)


def test_a_gallery():
    picture = ElementTree.fromstring(nqueens.draw(nqueens.solutions(8, unique=True)))
    boards = picture.findall("{*}g")
    assert [len(board.findall("{*}use")) for board in boards] == [8] * 12
    assert len({board.get("transform") for board in boards}) == 12
    assert nqueens.draw([Puzzle(4), SOLVED, ()]).count("<use") == 4
    with pytest.raises(ValueError, match="up to 200"):
        nqueens.draw(nqueens.solutions(20))


def test_pictures_can_share_a_page():
    """Whatever has an id must be the same in all of them."""
    pictures = map(nqueens.draw, [SOLVED, Puzzle(90), [(), SOLVED]])
    named = [ElementTree.fromstring(p).findall(".//*[@id]") for p in pictures]
    assert (
        len({ElementTree.tostring(shape) for shapes in named for shape in shapes}) == 1
    )


@st.composite
def puzzles(draw):
    n = draw(st.integers(0, 11))
    marks = draw(st.lists(st.sampled_from("....Q##"), min_size=n * n, max_size=n * n))
    return Puzzle(
        n, *([divmod(i, n) for i, m in enumerate(marks) if m == s] for s in "Q#")
    )


@given(puzzles(), st.sampled_from(["dots", "grid", "fen"]))
@example(Puzzle(2, [(0, 0), (0, 1), (1, 0)], [(1, 1)]), "grid")
def test_a_rendered_puzzle_reads_back(puzzle, format):
    text = nqueens.render(puzzle, format)
    if "-" not in text and text.count("*") > puzzle.n:
        # So many stars, with no other empty square, could well be the empty squares.
        with pytest.raises(ValueError, match="more than one meaning"):
            Puzzle.parse(text)
        assert Puzzle.parse(text, legend="*-#") == puzzle
    else:
        assert Puzzle.parse(text) == puzzle


def test_what_text_cannot_hold():
    assert nqueens.render(Puzzle(2, [(0, 1)], [(1, 0)]), "dots") == ".Q\n#."
    with pytest.raises(ValueError, match="cannot hold a puzzle"):
        nqueens.render(Puzzle(4), "json")
    with pytest.raises(ValueError, match="blocked square"):
        nqueens.render(Puzzle(4, [(0, 0)], [(0, 0)]), "dots")


def test_what_cannot_be_drawn():
    with pytest.raises(TypeError, match="must be a Puzzle"):
        nqueens.draw(SOLVED, SOLVED)
    with pytest.raises(ValueError, match="2,000 rows"):
        nqueens.draw(Puzzle(2001))
