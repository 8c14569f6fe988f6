from games.engine.puzzle_file import shipped
from games.learning.puzzles import attempts
from games.learning.puzzles.collecting import puzzle_from
from games.models import Puzzle


def install_some(count=60):
    """A spread of the site's puzzles that have a book. All of them would take a second."""
    rows = [row for row in shipped() if row.book]
    return Puzzle.objects.bulk_create(map(puzzle_from, rows[:: len(rows) // count]))


def solve(user, puzzle, try_move=attempts.try_move):
    solution = puzzle.solution.split()
    for ply in range(0, len(solution), 2):
        judgement = try_move(user, puzzle, solution[:ply], solution[ply])
    assert judgement.verdict == "solved"


def fail(user, puzzle, try_move=attempts.try_move):
    assert try_move(user, puzzle, [], far_corner(puzzle.line.split())).verdict == "wrong"


def far_corner(moves):
    return next(point for point in ("a1", "o15", "a15", "o1") if point not in moves)
