"""Makes the starter set of puzzles from self-play: `python -m games.engine.training.puzzles`."""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from games.engine.analyst import Analyst
from games.engine.searcher import Line, Searcher
from games.engine.training import selfplay
from games.rules import Rule
from games.rules.position import Position

SHIPPED = Path(__file__).parents[1] / "puzzles.tsv"
_WANTED = {2: 20, 3: 50, 4: 50, 5: 45, 6: 35, 7: 25, 8: 15}
_RULES = [Rule.FREESTYLE, Rule.STANDARD, Rule.RENJU]
_MOST_STONES = 50
_PROOF_NODES = 30_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    rows = []
    for position, win in puzzles(Searcher(), _WANTED, random.Random(parser.parse_args().seed)):
        solution = " ".join(map(str, win.moves))
        fields = position.rule, position.size, _length(win), " ".join(position.moves), solution
        rows.append("\t".join(map(str, fields)) + "\n")
    SHIPPED.write_text("".join(rows))


def puzzles(
    engine: Searcher, wanted: dict[int, int], chance: random.Random
) -> Iterator[tuple[Position, Line]]:
    """At most one from a game, until there are as many of each length as wanted."""
    missing = Counter(wanted)
    while missing:
        record = selfplay.play(engine, chance.choice(_RULES), 1000, chance)
        if record.size != 15 or len(record.moves) > _MOST_STONES:
            continue
        game = Position(record.rule, record.size, tuple(map(str, record.moves)))
        for position in map(game.at, range(max(0, len(game.moves) - 6), len(game.moves) + 1)):
            board = position.board()
            win = None if board.outcome else Analyst(engine).winning_line(board, _PROOF_NODES)
            engine.set_board(board)
            # A forced block, or a line that stops short of the five, makes no puzzle.
            if (
                win
                and len(win.moves) == win.depth
                and missing[_length(win)]
                and len(engine.candidates()) > 1
            ):
                missing -= Counter([_length(win)])
                yield position, win
                break


def _length(win: Line) -> int:
    return (len(win.moves) + 1) // 2


if __name__ == "__main__":
    main()
