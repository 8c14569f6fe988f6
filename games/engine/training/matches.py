"""Games between two searches, and what their results show. An opening is played from both sides."""

import math
import random
import statistics
from collections import Counter
from collections.abc import Sequence

from games.engine.searcher import Budget, Searcher
from games.rules import Board, Colour, Point, Rule

Player = tuple[Searcher, Budget]
Pair = tuple[float, float]
"""The first player's scores in the two games of an opening."""

RULES = [Rule.FREESTYLE, Rule.STANDARD, Rule.FREESTYLE, Rule.RENJU] * 2 + [Rule.CARO]
"""In proportion to how much each matters."""

_EVEN = 100
_DRAWN_AT, _WON_AT = 64, 800
# Either wrong answer is given one time in twenty.
_CONVINCING = math.log(19)
_FEWEST_PAIRS = 20
# Changing the rule set takes as long as a quick game does.
_PAIRS_A_RULE = 4


def even_opening(searcher: Searcher, rule: Rule, size: int, chance: random.Random) -> list[Point]:
    """Three to six random stones in a patch, which a short search finds about even."""
    while True:
        left, bottom = (chance.randint(0, size - 7) for _ in range(2))
        patch = [Point(left + column, bottom + row) for column in range(7) for row in range(7)]
        moves = chance.sample(patch, chance.randint(3, 6))
        searcher.set_board(_board_after(moves, rule, size))
        if all(abs(searcher.best_lines(Budget(nodes=n))[0].score) < _EVEN for n in (200, 2000)):
            return moves


def play_pair(first: Player, second: Player, seed: int) -> Pair:
    chance = random.Random(seed)
    rule = RULES[seed // _PAIRS_A_RULE % len(RULES)]
    moves = even_opening(first[0], rule, 15, chance)
    return (
        _blacks_score(_board_after(moves, rule, 15), (first, second)),
        1 - _blacks_score(_board_after(moves, rule, 15), (second, first)),
    )


def _board_after(moves: list[Point], rule: Rule, size: int) -> Board:
    board = Board(size, rule)
    for move in moves:
        board.play(move)
    return board


def _blacks_score(board: Board, players: tuple[Player, Player]) -> float:
    """A game ends early once both sides give one of them a 98% chance, or it grows long.

    One side's word is not enough, or a search would gain by overlooking defences.
    """
    for searcher, _ in players:
        searcher.forget()
    previous = 0
    while board.outcome is None and len(board.moves) < _DRAWN_AT:
        side = len(board.moves) % 2
        searcher, budget = players[side]
        searcher.set_board(board)
        line = searcher.best_lines(budget)[0]
        for_black = -line.score if side else line.score
        if min(previous, for_black) > _WON_AT or max(previous, for_black) < -_WON_AT:
            return float(for_black > 0)
        board.play(line.moves[0])
        previous = for_black
    return 0.5 if board.outcome is None else float(board.outcome.winner is Colour.BLACK)


def verdict(pairs: Sequence[Pair], low: float, high: float) -> bool | None:
    """A sequential test: whether the gain in Elo is `high` and not `low`; None until it is sure."""
    if len(pairs) < _FEWEST_PAIRS:
        return None
    means = [sum(pair) / 2 for pair in pairs]
    worse, better = (1 / (1 + 10 ** (-gain / 400)) for gain in (low, high))
    lead = statistics.fmean(means) - (worse + better) / 2
    evidence = len(means) * (better - worse) * lead / max(0.01, statistics.variance(means))
    return evidence > 0 if abs(evidence) > _CONVINCING else None


def elo(score: float) -> float:
    if 0 < score < 1:
        return 400 * math.log10(score / (1 - score))
    return math.copysign(math.inf, score - 0.5)


def summary(pairs: Sequence[Pair]) -> str:
    """The two games of an opening are not independent, so the interval is over pairs."""
    means = [sum(pair) / 2 for pair in pairs]
    score = statistics.mean(means)
    margin = 1.96 * statistics.stdev(means) / math.sqrt(len(means))
    games = Counter(result for pair in pairs for result in pair)
    return (
        f"+{games[1]} ={games[0.5]} -{games[0]}  score {score:.1%}  Elo {elo(score):+.0f}"
        f"  (95%: {elo(score - margin):+.0f} to {elo(score + margin):+.0f})"
    )
