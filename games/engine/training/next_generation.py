"""Improves the engine's weights: `python -m games.engine.training.next_generation FOLDER`.

The engine plays itself until the folder holds so many games, its weights are fitted further to all
of them, and the result replaces them only if it passes a sequential test. Games and fitted weights
are kept in the folder, so an interrupted run carries on, and more games make another generation.
"""

import argparse
import itertools
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from games.engine.network import SHIPPED, Weights
from games.engine.searcher import Budget, Searcher
from games.engine.training import matches
from games.engine.training.examples import examples_in
from games.engine.training.fit import fit
from games.engine.training.selfplay import GAMES_A_BATCH, kept_batch

_PLAYING_NODES, _TESTING_NODES = 800, 4000
_EPOCHS = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=200_000)
    parser.add_argument("--gain", type=float, default=30, help="the Elo that the test looks for")
    parser.add_argument("--processes", type=int)
    options = parser.parse_args()
    if options.games < GAMES_A_BATCH or options.gain <= 0:
        parser.error(f"it takes at least {GAMES_A_BATCH} games, and a gain above 0")
    folder: Path = options.folder
    folder.mkdir(parents=True, exist_ok=True)
    fitted = folder / f"weights-{options.games}.npz"
    if not fitted.exists():
        batches = range(options.games // GAMES_A_BATCH)
        train(folder, SHIPPED, batches, _EPOCHS, options.processes).save(fitted)
    if _is_stronger(Weights.load(fitted), options.gain):
        SHIPPED.write_bytes(fitted.read_bytes())
        print("The engine has the new weights. Check levels 2 to 7 against their old selves.")
    else:
        print("The engine keeps its weights. Run this again with more games.")


def train(folder: Path, start: Path, batches: range, epochs: int, processes: int | None) -> Weights:
    """Fit the `start` further to these batches. It plays those that the folder lacks."""
    with ProcessPoolExecutor(processes) as pool:
        played = list(pool.map(partial(kept_batch, folder, start, _PLAYING_NODES), batches))
    examples = examples_in(played)
    print(f"{sum(len(each.fitted) for each in examples)} positions", flush=True)
    return fit(examples, Weights.load(start), epochs, seed=batches.stop)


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
