"""How the engine judges moves where there is no book: `python -m tests.bench.puzzles`."""

import argparse
import time
from collections import Counter
from itertools import islice

from games.engine.analyst import Analyst
from games.engine.puzzle_file import shipped
from games.engine.searcher import Searcher
from games.rules import IllegalMoveError, Point


def starter_puzzles(lengths):
    rows = (row for row in shipped() if row.goal == "win" and row.length in lengths)
    return ((row.position, row.length, row.solution) for row in rows)


def wins_within(board, moves):
    """Exact for up to 2 moves of the side to move. It asks only the rules, never the engine."""
    for point in _promising(board, board.turn, 5 - moves):
        if _after(board, point, lambda: has_won_within(board, moves - 1)):
            return True
    return False


def has_won_within(board, moves):
    """Whether the side that has just moved wins in `moves` more, whatever the replies."""
    if board.outcome or not moves:
        return bool(board.outcome and board.outcome.winner is board.turn.other)
    blocks = _promising(board, board.turn.other, 5 - moves)
    fours = _promising(board, board.turn, 3)
    # Every other point leaves the same threats standing, so one stands for them all.
    elsewhere = next(p for p in _free(board) if p not in blocks | fours)
    return all(
        _after(board, reply, lambda: not board.outcome and wins_within(board, moves)) is not False
        for reply in (elsewhere, *blocks, *fours)
    )


def _after(board, point, judge):
    try:
        board.play(point)
    except IllegalMoveError:
        return None
    result = judge()
    board.undo()
    return result


def _free(board):
    points = (Point(column, row) for column in range(board.size) for row in range(board.size))
    return [point for point in points if point not in board.stones]


def _promising(board, colour, least):
    """The free points of each five in a row that has `least` of this colour and no other stone."""
    stones, found = dict(board.stones), set()
    for column, row in [point for point, owner in stones.items() if owner is colour]:
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
            for first in range(-4, 1):
                five = [Point(column + n * across, row + n * up) for n in range(first, first + 5)]
                owners = [stones.get(point) for point in five]
                fits = all(0 <= value < board.size for point in five for value in point)
                if fits and owners.count(colour) >= least and colour.other not in owners:
                    found.update(point for point in five if point not in stones)
    return found


def judge_first_moves(engine, position, length, solution, counts):
    """A far corner, the solution, and each move that makes a four, against the exact count."""
    board = position.board()
    corner = next(p for p in ("a1", "o15", "a15", "o1") if p not in position.moves)
    for move in dict.fromkeys([corner, solution[0], *map(str, _promising(board, board.turn, 3))]):
        right = _after(board, move, lambda: has_won_within(board, length - 1))
        if right is None:
            continue
        answer = Analyst(engine, seconds=None).defence(position.after(move), length, solution[::2])
        counts["moves judged"] += 1
        counts["far corners accepted"] += move == corner and answer["keeps_win"]
        counts["slow or wrong moves accepted"] += answer["keeps_win"] and not right
        counts["right moves refused"] += right and not answer["keeps_win"]
        if not answer["keeps_win"]:
            counts["told slower"] += answer["slower"]
            counts["defences shown"] += answer["reply"] is not None
            counts["defences that are the solution"] += answer["reply"] == solution[0]


def play_solution(engine, position, length, solution, counts):
    """The stored first move must be accepted, however long the puzzle."""
    answer = Analyst(engine, seconds=None).defence(
        position.after(solution[0]), length, solution[::2]
    )
    counts["stored solutions refused"] += not answer["keeps_win"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--longer", action="store_true", help="the medium and hard puzzles")
    longer = parser.parse_args().longer
    engine, counts, started = Searcher(), Counter(), time.process_time()
    for puzzle in islice(starter_puzzles(range(4, 99) if longer else range(4)), 100):
        counts["puzzles"] += 1
        (play_solution if longer else judge_first_moves)(engine, *puzzle, counts)
    for name, count in counts.items():
        print(f"{name}: {count}")
    print(f"{time.process_time() - started:.0f} s")


if __name__ == "__main__":
    main()
