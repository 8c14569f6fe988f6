"""Trains the engine from nothing: `python -m games.engine.training FOLDER`.

Each generation plays with the weights fitted to the ones before. Games and weights are kept in
the folder, so an interrupted run carries on where it stopped.
"""

import argparse
import pickle
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from games.engine.network import SHIPPED, Weights
from games.engine.searcher import Searcher
from games.engine.training import selfplay
from games.engine.training.features import Examples, examples
from games.engine.training.fit import first_weights, fit
from games.rules import Rule


class Generation(NamedTuple):
    batches: int
    nodes: int
    learns_from: int
    """The earliest generation whose games are still good enough."""
    epochs: int


SCHEDULE = [
    Generation(8, 500, 0, 20),
    Generation(12, 1000, 1, 20),
    Generation(24, 1500, 2, 16),
    Generation(100, 2000, 2, 12),
    Generation(230, 2000, 3, 10),
]
_GAMES_A_BATCH = 100
_RULES = [Rule.FREESTYLE, Rule.STANDARD, Rule.FREESTYLE, Rule.RENJU] * 3 + [Rule.CARO]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--processes", type=int)
    options = parser.parse_args()
    folder: Path = options.folder
    folder.mkdir(parents=True, exist_ok=True)
    first_weights().save(folder / "weights-0.npz")
    for number, generation in enumerate(SCHEDULE):
        fitted = folder / f"weights-{number + 1}.npz"
        if fitted.exists():
            continue
        wanted = [
            (g, b)
            for g in range(generation.learns_from, number + 1)
            for b in range(SCHEDULE[g].batches)
        ]
        with ProcessPoolExecutor(options.processes) as pool:
            data = Examples.joined(list(pool.map(partial(_batch, folder, options.seed), wanted)))
        print(f"generation {number}: {len(data.chances)} positions", flush=True)
        fit(data, generation.epochs, options.seed).save(fitted)
    SHIPPED.write_bytes(fitted.read_bytes())


def _batch(folder: Path, seed: int, which: tuple[int, int]) -> Examples:
    generation, batch = which
    searcher = Searcher(Weights.load(folder / f"weights-{generation}.npz"))
    path = folder / f"games-{generation}-{batch}.pickle"
    if not path.exists():
        chance, rule = random.Random(f"{seed} {which}"), _RULES[batch % len(_RULES)]
        nodes = SCHEDULE[generation].nodes
        games = [selfplay.play(searcher, rule, nodes, chance) for _ in range(_GAMES_A_BATCH)]
        path.write_bytes(pickle.dumps(games))
    return examples(searcher, pickle.loads(path.read_bytes()))


if __name__ == "__main__":
    main()
