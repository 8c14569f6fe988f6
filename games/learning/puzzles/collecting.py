"""Where puzzles come from."""

import hashlib
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.engine import themes
from games.engine.puzzle_file import Row, shipped
from games.learning.reviews.queries import verdicts_of
from games.learning.reviews.subjects import learner_of, position_of
from games.models import Attempt, Game, ImportedGame, Puzzle, Review
from games.play.commands.players import lock_players
from games.play.visibility import is_public
from games.rules.position import Position

_SHORTEST_LISTED = 3
_ROWS_AT_A_TIME = 100
_WORKED_OUT = ["goal", "length", "solution", "book", "listed"]
_ESTIMATED = ["themes", "rating", "deviation"]
_DEVIATION_OF_AN_ESTIMATE = 250


def install_starter_set() -> None:
    """Add what is missing, and bring up to date what an earlier release stored. Ratings stay."""
    stored = {key: rest for key, *rest in Puzzle.objects.values_list("pk", "themes", *_WORKED_OUT)}
    new, changed = [], []
    for puzzle in map(puzzle_from, shipped()):
        described, *rest = stored.pop(puzzle.id, [""])
        # One without themes has never been rated.
        if not described:
            new.append(puzzle)
        elif rest != [getattr(puzzle, name) for name in _WORKED_OUT]:
            changed.append(puzzle)
    unrated = [key for key, (described, *_) in stored.items() if not described]
    new += map(_described, Puzzle.objects.in_bulk(unrated).values())
    for puzzles, fields in ((new, _ESTIMATED), (changed, ["themes"])):
        # A transaction for each few, since other servers may be in use.
        for first in range(0, len(puzzles), _ROWS_AT_A_TIME):
            Puzzle.objects.bulk_create(
                puzzles[first : first + _ROWS_AT_A_TIME],
                update_conflicts=True,
                unique_fields=["id"],
                update_fields=[*fields, *_WORKED_OUT],
            )


def puzzle_from(row: Row) -> Puzzle:
    puzzle = _puzzle(row.position, row.length, row.solution, listed=True)
    puzzle.goal, puzzle.book = row.goal, row.book
    puzzle.themes, puzzle.rating = " ".join(row.themes), row.rating
    return puzzle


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
            puzzle = _puzzle(position, verdict.win_in, verdict.line, listed)
            _keep(_described(puzzle), game, missed_by)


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


def _described(puzzle: Puzzle) -> Puzzle:
    win = puzzle.position, puzzle.solution.split()
    puzzle.themes = " ".join(themes.themes_of_win(*win))
    puzzle.rating, puzzle.deviation = themes.estimate_of_win(*win), _DEVIATION_OF_AN_ESTIMATE
    return puzzle


def _puzzle(position: Position, length: int, solution: Sequence[str], listed: bool) -> Puzzle:
    puzzle = Puzzle(length=length, solution=" ".join(solution), listed=listed)
    puzzle.position, puzzle.deviation = position, _DEVIATION_OF_AN_ESTIMATE
    digest = hashlib.sha256(f"{puzzle.rule} {puzzle.size} {puzzle.line}".encode())
    puzzle.id = digest.hexdigest()[:12]
    return puzzle
