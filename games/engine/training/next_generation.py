"""Improves the engine's weights: `python -m games.engine.training.next_generation FOLDER`.

The engine plays itself until the folder holds so many games, its weights are fitted further to all
of them, and the result replaces them only if it passes a sequential test. Games and fitted weights
are kept in the folder, so an interrupted run carries on, and more games make another generation.
"""

import argparse
import itertools
import pickle
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from games.engine.network import SHIPPED, Weights
from games.engine.searcher import Budget, Searcher
from games.engine.training import matches, selfplay
from games.engine.training.features import Examples, examples
from games.engine.training.fit import fit

_GAMES_A_BATCH = 100
_PLAYING_NODES, _TESTING_NODES = 2000, 4000
_EPOCHS = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--gain", type=float, default=30, help="the Elo that the test looks for")
    parser.add_argument("--processes", type=int)
    options = parser.parse_args()
    if options.games < 2 * _GAMES_A_BATCH or options.gain <= 0:
        parser.error(f"it takes at least {2 * _GAMES_A_BATCH} games, and a gain above 0")
    folder: Path = options.folder
    folder.mkdir(parents=True, exist_ok=True)
    fitted = folder / f"weights-{options.games}.npz"
    if not fitted.exists():
        batches = range(options.games // _GAMES_A_BATCH)
        with ProcessPoolExecutor(options.processes) as pool:
            data = Examples.joined(list(pool.map(partial(_batch, folder), batches)))
        print(f"{len(data.chances)} positions", flush=True)
        fit(data, _EPOCHS, seed=options.games, start=Weights.load()).save(folder / "new.npz")
        (folder / "new.npz").replace(fitted)
    if _is_stronger(Weights.load(fitted), options.gain):
        SHIPPED.write_bytes(fitted.read_bytes())
        print("The engine has the new weights. Check levels 2 to 7 against their old selves.")
    else:
        print("The engine keeps its weights. Run this again with more games.")


def _batch(folder: Path, number: int) -> Examples:
    searcher, path = Searcher(), folder / f"games-{number}.pickle"
    if not path.exists():
        chance, rule = random.Random(str(path)), matches.RULES[number % len(matches.RULES)]
        play = partial(selfplay.play, searcher, rule, _PLAYING_NODES, chance)
        path.with_suffix(".new").write_bytes(pickle.dumps([play() for _ in range(_GAMES_A_BATCH)]))
        path.with_suffix(".new").replace(path)
    return examples(searcher, pickle.loads(path.read_bytes()))


def _is_stronger(weights: Weights, gain: float) -> bool:
    budget, seeds = Budget(nodes=_TESTING_NODES), itertools.count()
    players = (Searcher(weights), budget), (Searcher(), budget)
    pairs: list[matches.Pair] = []
    while (passed := matches.verdict(pairs, 0, gain)) is None:
        pairs.append(matches.play_pair(*players, next(seeds)))
    print(matches.summary(pairs))
    return passed


if __name__ == "__main__":
    main()
