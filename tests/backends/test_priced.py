"""The priced search on its own. It must never call a solvable puzzle impossible."""

from random import Random

import pytest
from oracles import is_solution
from shapes import band, borderline, chequered, every_solution, no_saltire, solves

import nqueens
from nqueens import _compiled, _pure
from nqueens._pure.search import prices

either_style = pytest.mark.parametrize("proving", [False, True])


def start(module, masks, proving, seed=0):
    lines = range(len(masks))
    return module.PricedSearch(masks, lines, lines, seed, proving)


def decide(module, masks, proving, effort=10**10):
    search = start(module, masks, proving)
    search.advance(effort)
    assert search.finished
    board = search.board()
    assert board is None or (is_solution(board) and solves(board, masks))
    return board


def test_verdicts_agree_with_an_exhaustive_search():
    verdicts = []
    for seed in range(600):
        masks = borderline(13 + seed % 4, seed)  # Fewer rows would not be priced.
        verdicts.append(any(every_solution(masks)))
        for proving in False, True:
            assert bool(decide(_compiled, masks, proving)) == verdicts[-1], seed
    assert 150 < sum(verdicts) < 450


@either_style
def test_prices_are_sound_down_to_the_last_row(proving, monkeypatch):
    monkeypatch.setattr("nqueens._pure.search.priced.MOST_UNPRICED_ROWS", 0)
    monkeypatch.setattr("nqueens._pure.search.priced.PROVER_FIRST_PRICINGS", 18)
    for seed in range(100):
        masks = borderline(4 + seed % 6, seed)
        assert bool(decide(_pure, masks, proving)) == any(every_solution(masks)), seed


@either_style
@pytest.mark.parametrize("n", [0, 1, 4, 13, 20, 33, 64, 65, 200, 1000])
def test_a_planted_solution_is_never_refuted(n, proving):
    for seed in range(20 if n < 100 else 2):
        random, board = Random(seed), nqueens.solve(n, seed=seed)
        # With so few other squares, it is nearly always the only solution.
        masks = [1 << c | 1 << random.randrange(n) | 1 << (c + 1) % n for c in board]
        search = start(_compiled, masks, proving)
        search.advance(10**8)
        assert search.finished or n >= 200
        assert search.board() is not None or not search.finished


def test_no_square_of_a_solution_is_ever_too_dear():
    closed = 0
    for seed in range(150):
        n = 7 + seed % 5
        masks = borderline(n, seed)
        used = {(r, n + c) for b in every_solution(masks) for r, c in enumerate(b)}
        if not used:
            continue
        squares = [
            (r, n + c, 2 * n + r + c, 5 * n + r - c)
            for r in range(n)
            for c in range(n)
            if masks[r] >> c & 1
        ]
        live = list(map(set, zip(*squares, strict=True)))
        factors, earlier = dict.fromkeys(range(6 * n), 1.0), {}
        for _ in range(12):
            list(prices.make_round(squares, live, factors, earlier, vacancy=0.25))
            dear = prices.dear_squares(squares, live, factors)
            lost = {s[:2] for s, is_dear in zip(squares, dear, strict=True) if is_dear}
            assert not lost & used, seed
            closed += len(lost)
    assert closed > 100


@pytest.mark.parametrize(
    ("masks", "proving", "restarts"),
    [
        pytest.param(no_saltire(16), True, False, id="a proof that fails"),
        pytest.param(borderline(24, seed=15), True, False, id="a proof by search"),
        pytest.param(chequered(50, side=4), True, False, id="a proof by the trend"),
        pytest.param(borderline(26, seed=30), True, True, id="the prover restarts"),
        pytest.param(borderline(24, seed=21), False, True, id="the finder restarts"),
        pytest.param(band(78, 39), False, True, id="a restart of the last rows"),
    ],
)
def test_both_backends_finish_together(masks, proving, restarts):
    compiled, pure = (start(m, masks, proving, seed=7) for m in (_compiled, _pure))
    while not compiled.finished:
        compiled.advance(1000)
        pure.advance(400)
        pure.advance(600)
        assert pure.finished == compiled.finished
    assert pure.board() == compiled.board()
    assert (pure._runs > 1) == restarts


def test_a_narrow_proof_comes_from_the_trend():
    # A linear program shows that some diagonal would need 1.001 queens.
    masks = chequered(50, side=4)
    assert decide(_compiled, masks, proving=True, effort=10**7) is None


@pytest.mark.parametrize("module", [_compiled, _pure])
def test_lines_that_are_far_apart_keep_their_diagonals(module):
    def board(columns):
        search = module.PricedSearch([1, 2], [5, 999_999], columns, 0, False)
        search.advance(10**6)
        return search.board()

    assert board([1, 999_995]) is board([999_995, 1]) is None
    assert board([1, 999_996]) == [0, 1]
