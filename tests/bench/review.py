"""Times reviews of reference games cut to 40 moves: `python -m tests.bench.review`."""

import statistics
import time

from games.engine.analyst import Analyst
from games.engine.searcher import Searcher
from games.rules.position import Position
from tests.support.shared_data import read_lines

MOVES, GAMES = 40, 6


def main():
    engine, seconds = Searcher(), []
    long_enough = [game for game in read_lines("games.jsonl") if len(game["moves"]) > MOVES]
    for game in long_enough[:: len(long_enough) // GAMES][:GAMES]:
        position = Position(game["rule"], game["size"], tuple(game["moves"][:MOVES]))
        started = time.process_time()
        verdict = Analyst(engine).verdict(position, None, None)
        for ply in reversed(range(MOVES)):
            verdict = Analyst(engine).verdict(position.at(ply), position.moves[ply], verdict)
        seconds.append(time.process_time() - started)
    print(f"median {statistics.median(seconds):.1f} s of one core, longest {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
