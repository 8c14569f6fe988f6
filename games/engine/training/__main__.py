"""Trains the engine from nothing: `python -m games.engine.training FOLDER`.

Each generation plays with the weights fitted to the ones before. Games and weights are kept in
the folder, so an interrupted run carries on where it stopped.
"""

import argparse
from pathlib import Path

from games.engine.network import SHIPPED
from games.engine.training.fit import first_weights
from games.engine.training.next_generation import train

SCHEDULE = [range(11), range(11, 44), range(44, 150), range(100, 400), range(250, 1000)]
"""The batches to which each generation is fitted. Early ones are too weak to keep."""
_EPOCHS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--processes", type=int)
    options = parser.parse_args()
    folder: Path = options.folder
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"weights-{number}.npz" for number in range(len(SCHEDULE) + 1)]
    first_weights(options.seed).save(paths[0])
    for start, batches, fitted in zip(paths, SCHEDULE, paths[1:], strict=False):
        if not fitted.exists():
            train(folder, start, batches, _EPOCHS, options.processes).save(fitted)
    SHIPPED.write_bytes(paths[-1].read_bytes())


if __name__ == "__main__":
    main()
