"""Plays two Gomocup-protocol commands against each other, each opening with both colours."""

import argparse
import json
import math
import statistics
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from games.rules import Board, IllegalMoveError
from tests.bench.brains import RULE_BITS, Brain, BrainError
from tests.support.shared_data import DATA

_RENJU_DRAWN_AT = 200


def play_out(board, brains):
    """Black's score and how the game ended. `brains` is black's and then white's."""
    for brain in brains:
        brain.new_game()
    while board.outcome is None:
        if board.rule == "renju" and len(board.moves) >= _RENJU_DRAWN_AT:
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


def elo(score):
    return (
        400 * math.log10(score / (1 - score))
        if 0 < score < 1
        else math.copysign(math.inf, score - 0.5)
    )


def summary(pairs):
    """The two games of an opening are not independent, so the interval is over pairs."""
    means = [sum(pair) / 2 for pair in pairs]
    score = statistics.mean(means)
    margin = 1.96 * statistics.stdev(means) / math.sqrt(len(means))
    games = Counter(result for pair in pairs for result in pair)
    return (
        f"+{games[1]} ={games[0.5]} -{games[0]}  score {score:.1%}  Elo {elo(score):+.0f}"
        f"  (95%: {elo(score - margin):+.0f} to {elo(score + margin):+.0f})"
    )


def _play_share(options, openings):
    pairs, endings = [], Counter()
    settings = options.size, options.rule, options.ms
    with (
        closing(Brain(options.first, *settings)) as first,
        closing(Brain(options.second, *settings)) as second,
    ):
        for moves in openings:
            pair = []
            for brains in ((first, second), (second, first)):
                score, ending = play_out(board_after(moves, options.size, options.rule), brains)
                pair.append(score if brains[0] is first else 1 - score)
                endings[f"{ {1: 'won', 0.5: 'drawn', 0: 'lost'}[pair[-1]] } by {ending}"] += 1
            pairs.append(pair)
        return pairs, endings, (first.slowest_ms, second.slowest_ms)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first")
    parser.add_argument("second")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--ms", type=int, default=200, help="time for a move")
    parser.add_argument("--rule", choices=RULE_BITS, default="freestyle")
    parser.add_argument("--size", type=int, default=15)
    parser.add_argument("--openings", type=Path, default=DATA / "openings-even.jsonl")
    parser.add_argument("--jobs", type=int, default=1, help="games at once, one core each")
    options = parser.parse_args(arguments)
    rows = [json.loads(line) for line in options.openings.read_text().splitlines()]
    rows = [row for row in rows if row["size"] == options.size]
    book = [row["moves"] for row in [r for r in rows if r["rule"] == options.rule] or rows]
    openings = [book[index % len(book)] for index in range(options.games // 2)]
    with ThreadPoolExecutor(options.jobs) as threads:
        shares = [openings[job :: options.jobs] for job in range(options.jobs)]
        pairs, endings, slowest = zip(
            *threads.map(lambda s: _play_share(options, s), shares), strict=True
        )
    print(summary([pair for share in pairs for pair in share]))
    print("endings:", dict(sorted(sum(endings, Counter()).items())))
    print("slowest move, ms:", [round(max(times)) for times in zip(*slowest, strict=True)])


if __name__ == "__main__":
    main()
