"""Fits the search's margins by play: `python -m games.engine.training.tuning FOLDER`.

It uses SPSA: every margin is moved up or down at random, that version plays the opposite one, and
the margins take a small step towards the winner's. An interrupted run carries on.
"""

import argparse
import itertools
import json
import os
import random
import time
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from functools import cache
from pathlib import Path

import numpy as np

from games.engine.margins import MARGINS, Margins
from games.engine.searcher import Budget, Searcher
from games.engine.training import matches

# Both are in logarithms, since every margin is positive and only its rough size is known.
_PROBE, _STEP = 0.4, 0.018
_TABLE_BYTES = 1 << 19


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--nodes", type=int, default=10_000)
    parser.add_argument("--processes", type=int, default=os.cpu_count() or 1)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    path = options.folder / "margins.json"
    print(tune(path, 60 * options.minutes, options.nodes, options.processes))


def tune(path: Path, seconds: float, nodes: int, processes: int) -> str:
    logs = np.log(MARGINS._replace(**json.loads(path.read_text())) if path.exists() else MARGINS)
    started, games, seeds = time.monotonic(), 0, itertools.count(random.getrandbits(62))
    playing: dict[Future[matches.Pair], np.ndarray] = {}
    with ProcessPoolExecutor(processes) as pool:
        while (done := (time.monotonic() - started) / seconds) < 1:
            while len(playing) < processes:
                signs = np.random.default_rng().choice([-1, 1], len(logs))
                rivals = [Margins(*np.exp(logs + way * _PROBE * signs)) for way in (1, -1)]
                playing[pool.submit(_play, rivals, nodes, next(seeds))] = signs
            for pair in wait(playing, return_when=FIRST_COMPLETED).done:
                logs += _STEP * (1.2 - done) * (sum(pair.result()) - 1) * playing.pop(pair)
                games += 2
            margins = Margins(*(float(f"{value:.4g}") for value in np.exp(logs)))
            path.with_suffix(".new").write_text(json.dumps(margins._asdict()))
            path.with_suffix(".new").replace(path)
    return f"After {games} games: {path.read_text()}"


def _play(rivals: list[Margins], nodes: int, seed: int) -> matches.Pair:
    first, second = (Budget(nodes=nodes, margins=margins) for margins in rivals)
    return matches.play_pair((_searchers()[0], first), (_searchers()[1], second), seed)


@cache
def _searchers() -> tuple[Searcher, Searcher]:
    pair = Searcher(), Searcher()
    for searcher in pair:
        searcher.limit_table(_TABLE_BYTES)
    return pair


if __name__ == "__main__":
    main()
