import math
import random

import numpy as np
import pytest

from games.engine import rows, verdicts
from games.engine.candidates import generate, situation_of
from games.engine.evaluation import PRIOR_UNIT, evaluate
from games.engine.geometry import point_at
from games.engine.jit import on_arrays
from games.engine.network import SHIPPED, Weights
from games.engine.state import CELLS, DECIDED
from games.engine.training import selfplay
from games.engine.training.examples import examples_in
from games.engine.training.fit import fill_table, first_weights, fit
from games.engine.training.gradients import MOVE_SHARE, add_slopes, new_work
from games.engine.training.playout import BEST, PLAYED, PLY, SCORE
from games.rules import Board, Colour, Rule


@on_arrays
def score_of(s):
    s.noise = 0
    return evaluate(s)


def played(engine, rule, size=15, games=3):
    chance = random.Random(2)
    turns = [selfplay.play(engine, rule, size, 200, chance) for _ in range(games)]
    return selfplay.Batch(rule, size, np.concatenate(turns))


def work_with(weights):
    w = new_work()
    fill_table(w, rows.factors()[0], weights.factors)
    return w


def trainer_says(w, data, example):
    """Its winning chance, and its loss on the best move."""
    w["squared_error"] = w["surprise"] = 0
    add_slopes(data.state, w, data.turns, np.zeros_like(data.chances), np.array([example]))
    return math.sqrt(w["squared_error"]), float(w["surprise"])


@pytest.mark.parametrize("rule", Rule)
def test_self_play_keeps_to_the_rules(engine, rule):
    turns = played(engine, rule, games=6).turns
    assert (turns[:, PLY] == 0).sum() == 6
    for ply, cell in turns[:, [PLY, PLAYED]]:
        if ply == 0:
            board = Board(15, rule)
        board.play(point_at(cell))
        assert len(board.moves) == ply + 1


@pytest.mark.parametrize(("rule", "size"), [*((rule, 15) for rule in Rule), (Rule.FREESTYLE, 20)])
def test_the_trainer_and_the_search_compute_the_same_network(engine, rule, size):
    (data,), w = examples_in([played(engine, rule, size)]), work_with(Weights.load())
    s, choices = engine.state, 0
    # Out of order, so that the search's updates are undone and skip moves.
    for example in np.random.default_rng(1).permutation(data.fitted):
        ply, _, best, score = data.turns[example]
        cells = data.turns[example - ply : example, PLAYED]
        stones = [(point_at(cell), Colour.of_ply(n)) for n, cell in enumerate(cells)]
        engine.set_position(rule, size, stones, Colour.of_ply(ply))
        engine.forget()
        chance, surprise = trainer_says(w, data, example)
        assert verdicts.chance(score_of(s)) == pytest.approx(chance, abs=0.005)
        priors, listed = np.divmod(s["moves"][0, : generate(s, 0, situation_of(s, 0))], CELLS)
        if score > -DECIDED and len(listed) > 1:
            odds = np.exp(priors / PRIOR_UNIT)
            assert -np.log(odds[listed == best][0] / odds.sum()) == pytest.approx(surprise, abs=0.1)
            choices += 1
    assert choices > 10


@pytest.mark.parametrize(
    "part", ["WINDOW", "COMBO", "THRESHOLD", "FIRST", "SECOND", "VALUE", "POLICY", "OFFSET"]
)
def test_the_slopes_are_those_of_the_loss(engine, part):
    (data,), w = examples_in([played(engine, Rule.RENJU)]), work_with(Weights.load())
    # Rounded rows put many sums exactly on a corner, where there is no one slope.
    w["table"] *= np.random.default_rng(1).uniform(0.95, 1.05, w["table"].shape)
    start = getattr(rows, part)
    ends = [rows.COMBO, rows.THRESHOLD, rows.FIRST, rows.SECOND, rows.VALUE, rows.POLICY]
    end = min(end for end in [*ends, rows.OFFSET, rows.ROWS] if end > start)

    def loss():
        w["slopes"][:] = 0
        said = [trainer_says(w, data, example) for example in data.fitted]
        return sum(MOVE_SHARE * surprise - math.log1p(-chance) for chance, surprise in said)

    loss()
    table, slopes = w["table"][start:end], w["slopes"][start:end].copy()
    step = 0.001 * slopes * (table != 0) / np.linalg.norm(slopes)
    table += step
    higher = loss()
    table -= 2 * step
    assert (higher - loss()) / 2 == pytest.approx((step * slopes).sum(), rel=0.05)
    assert slopes.any()


def test_fitting_learns_the_moves_that_it_is_shown(engine):
    (data,), start = examples_in([played(engine, Rule.FREESTYLE, games=8)]), first_weights(1)
    before, after = (
        sum(trainer_says(w, data, example)[1] for example in data.fitted)
        for w in map(work_with, (start, fit([data], start, epochs=120, seed=1)))
    )
    assert after < before / 2


def test_a_chance_looks_ahead_only_while_the_best_moves_were_played(engine):
    batch = played(engine, Rule.FREESTYLE, games=1)
    turns = batch.turns[:6].copy()
    turns[:, BEST], turns[:, SCORE] = turns[:, PLAYED], [0, 0, 0, 0, 0, DECIDED + 1]
    turns[2, BEST] = turns[3, PLAYED]
    (data,) = examples_in([batch._replace(turns=turns)])
    assert list(data.chances[:3]) == [0.5] * 3
    assert 0 < data.chances[4] < 0.5 < data.chances[3] < data.chances[5] == 1


def test_a_batch_is_played_once_and_then_read(tmp_path):
    first = selfplay.kept_batch(tmp_path, SHIPPED, 10, 2)
    again = selfplay.kept_batch(tmp_path, tmp_path / "no weights", 10, 2)
    assert (again.rule, again.size) == (Rule.RENJU, 15)
    assert (again.turns == first.turns).all()
    assert (first.turns[:, PLY] == 0).sum() == selfplay.GAMES_A_BATCH
