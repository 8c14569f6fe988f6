"""Plays two Gomocup-protocol commands against each other, each opening with both colours."""

import argparse
import json
import math
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from games.engine.searcher import Searcher
from games.engine.training import matches
from games.rules import Board, IllegalMoveError, Rule
from tests.bench.brains import RULE_BITS, Brain, BrainError
from tests.support.shared_data import DATA

_RENJU_DRAWN_AT = 200


def play_out(board, brains, drawn_at=None):
    """Black's score and how the game ended. `brains` is black's and then white's."""
    for brain in brains:
        brain.new_game()
    drawn_at = drawn_at or (_RENJU_DRAWN_AT if board.rule == "renju" else math.inf)
    while board.outcome is None:
        if len(board.moves) >= drawn_at:
            return 0.5, "length"
        side = len(board.moves) % 2
        try:
            board.play(brains[side].move(board.moves))
        except (IllegalMoveError, BrainError) as error:
            return side, f"forfeit ({getattr(error, 'code', error)})"
    return {"black": 1, "white": 0, None: 0.5}[board.outcome.winner], board.outcome.reason


def board_after(moves, size, rule):
    board = Board(size, rule)
    for move in moves:
        board.play(move)
    return board


def _play_share(options, openings, pairs):
    """Adds to `pairs`, which every share sees, so that all stop once the test has an answer."""
    endings = Counter()
    settings = options.size, options.rule
    with (
        closing(Brain(options.first, *settings, options.ms[0], options.nodes[0])) as first,
        closing(Brain(options.second, *settings, options.ms[-1], options.nodes[-1])) as second,
    ):
        for moves in openings:
            if options.test and matches.verdict(pairs, *options.test) is not None:
                break
            pair = []
            for brains in ((first, second), (second, first)):
                board = board_after(moves, options.size, options.rule)
                score, ending = play_out(board, brains, options.drawn_at)
                pair.append(score if brains[0] is first else 1 - score)
                endings[f"{ {1: 'won', 0.5: 'drawn', 0: 'lost'}[pair[-1]] } by {ending}"] += 1
            pairs.append(tuple(pair))
        return endings, (first.slowest_ms, second.slowest_ms)


def _openings(options):
    count = options.games // 2
    if options.seed is not None:
        searcher, chance = Searcher(), random.Random(options.seed)
        game = Rule(options.rule), options.size
        return [matches.even_opening(searcher, *game, chance) for _ in range(count)]
    rows = [json.loads(line) for line in options.openings.read_text().splitlines()]
    rows = [row for row in rows if row["size"] == options.size]
    book = [row["moves"] for row in [r for r in rows if r["rule"] == options.rule] or rows]
    return [book[index % len(book)] for index in range(count)]


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("first")
    add("second")
    add("--games", type=int, default=100)
    add("--ms", type=int, nargs="+", default=[200], help="time for a move, or one for each side")
    add("--nodes", type=int, nargs="+", default=[0], help="nodes for a move, in place of --ms")
    add("--rule", choices=RULE_BITS, default="freestyle")
    add("--size", type=int, default=15)
    add("--openings", type=Path, default=DATA / "openings-even.jsonl")
    add("--seed", type=int, help="make up even openings, in place of --openings")
    add("--test", type=float, nargs=2, metavar="ELO", help="stop once one of two gains is shown")
    add("--drawn-at", type=int, metavar="MOVES", help="call a game drawn at this length")
    add("--jobs", type=int, default=1, help="games at once, one core each")
    options = parser.parse_args(arguments)
    openings, pairs = _openings(options), []
    with ThreadPoolExecutor(options.jobs) as threads:
        shares = [openings[job :: options.jobs] for job in range(options.jobs)]
        endings, slowest = zip(
            *threads.map(lambda s: _play_share(options, s, pairs), shares), strict=True
        )
    print(matches.summary(pairs))
    if options.test:
        answers = {True: "passed", False: "failed", None: "undecided"}
        print("sequential test:", answers[matches.verdict(pairs, *options.test)])
    print("endings:", dict(sorted(sum(endings, Counter()).items())))
    print("slowest move, ms:", [round(max(times)) for times in zip(*slowest, strict=True)])


if __name__ == "__main__":
    main()
