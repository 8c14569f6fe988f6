import random

import numba
import numpy as np
import pytest

from games.engine import network
from games.engine.evaluation import evaluate
from games.engine.verdicts import SCORE_UNIT
from games.rules import Colour, Rule

pytest.importorskip("scipy", reason="training needs `uv sync --group training`")

from games.engine.training import features, selfplay


@pytest.mark.parametrize("rule", Rule)
def test_the_trainer_and_the_search_compute_the_same_network(engine, rule):
    record = selfplay.play(engine, rule, 300, random.Random(2))
    data, weights = features.examples(engine, [record]), network.Weights.load()
    hidden = np.maximum(0, data.factors @ weights.factors + weights.hidden_bias[data.roles])
    ply = record.labels[0][0]
    stones = [(move, Colour.of_ply(n)) for n, move in enumerate(record.moves[:ply])]
    engine.set_position(rule, record.size, stones, Colour.of_ply(ply))
    assert numba.njit(lambda s: evaluate(s))(engine.state) == pytest.approx(
        SCORE_UNIT * hidden[0] @ weights.output, abs=12
    )
