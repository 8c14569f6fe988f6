"""Where puzzles come from."""

import hashlib
from collections.abc import Sequence
from importlib.resources import files

from django.utils import timezone

from games.models import Attempt, Game, Puzzle, Review
from games.queries.reviews import verdicts_of
from games.rules.position import Position

_SHORTEST_LISTED = 3


def install_starter_set() -> None:
    puzzles = []
    for row in files("games.engine").joinpath("puzzles.tsv").read_text().splitlines():
        rule, size, length, moves, solution = row.split("\t")
        position = Position(rule, int(size), tuple(moves.split()))
        puzzles.append(_puzzle(position, int(length), solution.split(), listed=True))
    Puzzle.objects.bulk_create(puzzles, ignore_conflicts=True)


def mine(review: Review, game: Game) -> None:
    """Keep each forced win where it first arose, and each one that a person missed."""
    verdicts = verdicts_of(review)
    for ply in range(review.unjudged, len(verdicts)):
        verdict, position = verdicts[ply], review.position.at(ply)
        player = game.player(position.turn)
        arose = ply < 2 or not verdicts[ply - 2].win_in
        listed = arose and verdict.win_in >= _SHORTEST_LISTED and not game.private
        missed = verdict.missed and not player.is_computer and player.deleted_at is None
        if not (listed or missed):
            continue
        puzzle = _puzzle(position, verdict.win_in, verdict.line, listed)
        Puzzle.objects.bulk_create([puzzle], ignore_conflicts=True)
        if listed:
            Puzzle.objects.filter(pk=puzzle.pk).update(listed=True, game=game)
        if missed:
            changes = {"missed_in": game, "changed_at": timezone.now()}
            Attempt.objects.update_or_create(user=player, puzzle=puzzle, defaults=changes)


def _puzzle(position: Position, length: int, solution: Sequence[str], listed: bool) -> Puzzle:
    puzzle = Puzzle(length=length, solution=" ".join(solution), listed=listed)
    puzzle.position = position
    puzzle.id = hashlib.sha256(f"{puzzle.rule} {puzzle.size} {puzzle.line}".encode()).hexdigest()[
        :12
    ]
    return puzzle
