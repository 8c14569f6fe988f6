"""`gomoku solve`. The engine is loaded only where the rules find no win quickly."""

import argparse
import json
import sys
from collections.abc import Sequence
from contextlib import suppress

from games.rules import Board, IllegalMoveError, MalformedMoveError, Rule
from games.rules.forcing import ANY_LENGTH, SearchLimitError, Solver
from games.rules.layout import Layout
from games.rules.point import Move
from games.rules.position import Position
from games.rules.rule_sets import DEFAULT_SIZE
from games.rules.winning_lines import win_by_fours, without_a_pass

_DEFAULT_LIMIT = 200_000
_QUICK_SHARE = 50
_SHORT_WIN = 3
# The engine's nodes cost far less than those of the rules.
_THREAT_NODES_A_NODE, _SEARCH_NODES_A_NODE = 50, 5
_LIMIT_REACHED = 3


def main(arguments: list[str]) -> None:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if options.limit < 1:
        parser.error("--limit must be 1 or more")
    try:
        board = _board(Position.parse(options.rule, options.size, " ".join(options.moves)))
    except ValueError as error:
        parser.exit(2, f"gomoku solve: {error}\n")
    try:
        line = (win_by_fours if options.fours else _any_win)(board, options.limit)
    except SearchLimitError:
        print(
            f"gomoku solve: the search reached its limit of {options.limit:,} nodes, so there may "
            "or may not be a win. Raise it with --limit.",
            file=sys.stderr,
        )
        sys.exit(_LIMIT_REACHED)
    print(json.dumps({"win": line and [str(move) for move in line]}))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gomoku solve",
        description='Print {"win": [moves up to the five]} for the side to move, or {"win": null} '
        "if none is found. That proves that there is none in which every move is a four or "
        "threatens a win by fours.",
    )
    parser.add_argument("moves", nargs="*", metavar="MOVE", help="such as h8, black's first")
    parser.add_argument("--rule", choices=list(map(str, Rule)), default=Rule.FREESTYLE)
    parser.add_argument("--size", type=int, default=DEFAULT_SIZE, metavar="9..20")
    parser.add_argument("--fours", action="store_true", help="allow only fours")
    parser.add_argument(
        "--limit",
        type=int,
        default=_DEFAULT_LIMIT,
        metavar="NODES",
        help="give up with an error after so many (default: %(default)s)",
    )
    return parser


def _board(position: Position) -> Board:
    board = Board(position.size, position.rule)
    for number, move in enumerate(position.moves, 1):
        try:
            board.play(move)
        except (IllegalMoveError, MalformedMoveError) as error:
            raise ValueError(f"move {number}: {error}") from None
    if board.outcome:
        winner = board.outcome.winner
        raise ValueError(f"the game is over: {f'{winner} has won' if winner else 'it is a draw'}")
    return board


def _any_win(board: Board, limit: int) -> Sequence[Move] | None:
    """The engine finds long wins far sooner, but skips moves, so only the rules say "none"."""
    with suppress(SearchLimitError):
        if line := win_by_fours(board, limit):
            return line
    with suppress(SearchLimitError):
        quick = limit // _QUICK_SHARE
        if line := _by_the_rules(board, quick, _SHORT_WIN) or _by_the_rules(board, quick):
            return line
        # With not even two stones in a line, there is nothing to load the engine for.
        if not Layout.of(board).gaps(board.turn, 2):
            return None
    return _by_the_engine(board, limit) or _by_the_rules(board, limit)


def _by_the_rules(board: Board, limit: int, moves: int = ANY_LENGTH) -> list[Move] | None:
    line = Solver(Layout.of(board), limit).win(board.turn, moves)
    return line and without_a_pass(board, line)


def _by_the_engine(board: Board, limit: int) -> Sequence[Move] | None:
    from games.engine.analyst import Analyst
    from games.engine.player import searcher

    analyst = Analyst(searcher(), seconds=None, exact_nodes=limit)
    line = analyst.winning_line(board, limit * _THREAT_NODES_A_NODE)
    if line and len(line.moves) == line.depth:
        return line.moves
    position = Position(board.rule, board.size, tuple(map(str, board.moves)))
    return analyst.quiet_win(position, limit * _SEARCH_NODES_A_NODE)
