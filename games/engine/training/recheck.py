"""Checks the shipped puzzles with the exact solver: `python -m games.engine.training.recheck`.

Books are worked out by the compiled solvers, which skip some fours. This lists every ruling that
a win by fours contradicts, and fails if there is one.
"""

import sys
from collections import deque
from collections.abc import Iterator
from typing import Any

from games.engine.puzzle_file import Row, shipped
from games.rules import Colour
from games.rules.forcing import SearchLimitError
from games.rules.fours import ANY_LENGTH, FourSolver, one_fewer
from games.rules.layout import Layout
from games.rules.position import Position
from games.rules.search_limit import SearchLimit

_MOST_NODES = 2_000_000


def main() -> None:
    rows, faulty = list(shipped()), 0
    for number, row in enumerate(rows, 1):
        found = faults_of(row)
        faulty += bool(found)
        for fault in found:
            print(f"line {number}: {fault}", flush=True)
    print(f"{faulty} of {len(rows)} puzzles have a fault")
    sys.exit(bool(faulty))


def faults_of(row: Row) -> list[str]:
    try:
        return list(_faults_of_defence(row) if row.goal == "defend" else _faults_of_win(row))
    except SearchLimitError:
        return ["the solver reached its limit"]


def _faults_of_defence(row: Row) -> Iterator[str]:
    for move, moves in _winning_moves(row.position.after(*row.solution), {}, ANY_LENGTH):
        yield f"after the only defence, {move} wins in {moves}"


def _faults_of_win(row: Row) -> Iterator[str]:
    book: dict[str, Any] = row.book or {"": {}}
    for line, entry in book.items():
        left, place = row.length - len(line.split()) // 2, f"after {line}" if line else "at first"
        # Each ruling denies a win within some number of moves. A wrong move denies any win.
        denied = dict.fromkeys(entry.get("slower", ()), left)
        denied |= dict.fromkeys(entry.get("right", ()), left - 1)
        others = ANY_LENGTH if "slower" in entry else left if entry else left - 1
        for move, moves in _winning_moves(row.position.after(*line.split()), denied, others):
            yield f"{place}, with {left} moves left, {move} wins in {moves}"


def _winning_moves(
    position: Position, within: dict[str, int], others_within: int
) -> Iterator[tuple[str, int]]:
    """Each move after which every reply leaves a win by fours, with the winner's moves in all."""
    layout, colour = Layout.of(position.board()), position.turn
    solver, fives = FourSolver(layout, colour, SearchLimit(_MOST_NODES)), layout.fives(colour)
    replies = layout.grid.empty_cells()
    for index in layout.grid.empty_cells():
        move = str(layout.grid.point(index))
        most = within.get(move, others_within)
        if index in fives and most:
            yield move, 1
        elif most > 1 and layout.is_legal(index, colour):
            with layout.with_stone(index, colour):
                moves = _against_every_reply(layout, solver, colour.other, replies, one_fewer(most))
            if moves:
                yield move, moves + 1


def _against_every_reply(
    layout: Layout, solver: FourSolver, defender: Colour, replies: list[int], moves: int
) -> int | None:
    """Most moves fail, so the replies that are likeliest to hold are tried first.

    One that holds goes to the front of `replies`, as it will probably hold again.
    """
    if layout.fives(defender):
        return None
    longest, tried = 0, set()
    waiting = deque([*layout.fives(defender.other), *layout.gaps(defender, 3), *replies])
    while waiting:
        index = waiting.popleft()
        if index not in tried and layout.is_legal(index, defender):
            tried.add(index)
            with layout.with_stone(index, defender):
                line = solver.win(moves)
            if line is None:
                replies.insert(0, replies.pop(replies.index(index)))
                return None
            longest = max(longest, len(line) // 2 + 1)
            waiting.extendleft(reversed(line))
    return longest


if __name__ == "__main__":
    main()
