import json
import random

import pytest

from games.engine.margins import Margins
from games.engine.searcher import Budget, Searcher
from games.engine.training import matches, tuning


def drawn_pairs(gain, chance):
    score = 1 / (1 + 10 ** (-gain / 400))
    pairs = []
    while (answer := matches.verdict(pairs, 0, 100)) is None:
        pairs.append((chance.random() < score, chance.random() < score))
    return answer


@pytest.mark.parametrize(("gain", "passes"), [(0, range(7)), (100, range(54, 61))])
def test_the_sequential_test_is_seldom_wrong(gain, passes):
    chance = random.Random(1)
    assert sum(drawn_pairs(gain, chance) for _ in range(60)) in passes


def test_a_search_that_tries_one_move_everywhere_loses_its_match(engine):
    blinkers = Margins(tries=0, tries_by_depth=0, tries_if_improving=0)
    players = (engine, Budget(nodes=2000)), (Searcher(), Budget(nodes=2000, margins=blinkers))
    pairs = [matches.play_pair(*players, seed) for seed in range(8)]
    assert sum(map(sum, pairs)) > len(pairs)


def test_tuning_carries_on_from_its_file(engine, tmp_path):
    path = tmp_path / "margins.json"
    path.write_text(json.dumps({"lead": 900}))
    tuning.tune(path, seconds=0.01, nodes=100, processes=1)
    found = json.loads(path.read_text())
    assert found.keys() == set(Margins._fields)
    assert found["lead"] == pytest.approx(900, rel=0.05)


def test_a_summary_gives_the_score_as_elo():
    assert "score 75.0%  Elo +191" in matches.summary([(1, 1), (1, 0)])
