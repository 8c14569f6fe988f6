"""Where puzzles come from."""

import hashlib
from collections.abc import Sequence
from importlib.resources import files

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.learning.reviews.queries import verdicts_of
from games.learning.reviews.subjects import learner_of, position_of
from games.models import Attempt, Game, ImportedGame, Puzzle, Review
from games.play.commands.players import lock_players
from games.play.visibility import is_public
from games.rules.position import Position

_SHORTEST_LISTED = 3


def install_starter_set() -> None:
    puzzles = []
    for row in files("games.engine").joinpath("puzzles.tsv").read_text().splitlines():
        rule, size, length, moves, solution = row.split("\t")
        position = Position(rule, int(size), tuple(moves.split()))
        puzzles.append(_puzzle(position, int(length), solution.split(), listed=True))
    Puzzle.objects.bulk_create(puzzles, ignore_conflicts=True)


def keep_those_in(review: Review) -> None:
    """Keep each forced win where it first arose in a public game, and each one that was missed.

    Each has a transaction of its own, and doing it all again changes nothing.
    """
    game = review.game or review.imported
    # An import's owner may have changed its rule set or size since.
    if game is None or position_of(game) != review.position:
        return
    verdicts = verdicts_of(review)
    public = isinstance(game, Game) and is_public(game)
    for ply in range(review.unjudged, len(verdicts)):
        verdict, position = verdicts[ply], review.position.at(ply)
        arose = ply < 2 or not verdicts[ply - 2].win_in
        listed = public and arose and verdict.win_in >= _SHORTEST_LISTED
        missed_by = learner_of(game, position.turn) if verdict.missed else None
        if listed or missed_by:
            _keep(_puzzle(position, verdict.win_in, verdict.line, listed), game, missed_by)


@transaction.atomic
def _keep(puzzle: Puzzle, game: Game | ImportedGame, user: User | None) -> None:
    """`user` missed the win. The game or their account may have been deleted meanwhile."""
    if user:
        lock_players(user)
    if not type(game).objects.filter(pk=game.pk).exists():
        return
    Puzzle.objects.bulk_create([puzzle], ignore_conflicts=True)
    if puzzle.listed:
        Puzzle.objects.filter(pk=puzzle.pk).update(listed=True, game=game)
    if user and User.objects.filter(pk=user.pk, deleted_at=None).exists():
        source = "missed_in" if isinstance(game, Game) else "missed_in_import"
        changes = {source: game, "changed_at": timezone.now()}
        Attempt.objects.update_or_create(user=user, puzzle=puzzle, defaults=changes)


def _puzzle(position: Position, length: int, solution: Sequence[str], listed: bool) -> Puzzle:
    puzzle = Puzzle(length=length, solution=" ".join(solution), listed=listed)
    puzzle.position = position
    puzzle.id = hashlib.sha256(f"{puzzle.rule} {puzzle.size} {puzzle.line}".encode()).hexdigest()[
        :12
    ]
    return puzzle
