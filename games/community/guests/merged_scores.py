"""What a guest's games counted for moves with them to an account. They were never rated."""

from typing import Any

from django.db import transaction
from django.db.models import F, Sum

from accounts.models import User
from games.models import Game, Rivalry, Score, Streak
from games.play import results
from games.play.commands.players import lock_players
from games.play.queries.games import played_by
from games.play.visibility import audiences_of
from games.rules import Colour


def move(game: Game, guest: User, member: User) -> None:
    """The caller has locked both, and the opponent."""
    if not results.is_counted(game):
        return
    colour = Colour.BLACK if game.black == guest else Colour.WHITE
    opponent = game.player(colour.other)
    result, opposite = results.tally(game, colour), results.tally(game, colour.other)
    for person, step in ((guest, -1), (member, 1)):
        _add(Score, step, [result], user=person, rule=game.rule, colour=colour.value)
        for audience in audiences_of(game):
            for user, other, column in (
                (person, opponent, result),
                (opponent, person, opposite),
            ):
                _add(Rivalry, step, ["games", column], user=user, opponent=other, audience=audience)
        if result == "wins":
            _fit_streak(person)


def recount_streak(user: User) -> None:
    """The games are read outside the lock, and again if one ended meanwhile."""
    games = Game.objects.filter(played_by(user), results.COUNTED).order_by("ended_at", "id")
    while True:
        before, current, best = _totals(user), 0, 0
        for black, winner in games.values_list("black", "winner"):
            won = winner == (Colour.BLACK if black == user.pk else Colour.WHITE)
            current = current + 1 if won else 0
            best = max(best, current)
        with transaction.atomic():
            lock_players(user)
            if _totals(user) == before:
                Streak(user=user, current=current, best=best).save()
                return


def _add(model: type[Score | Rivalry], step: int, columns: list[str], **key: Any) -> None:
    row = model.objects.filter(**key)
    if not row.update(**{column: F(column) + step for column in columns}):
        model.objects.create(**key, **dict.fromkeys(columns, step))
    elif step < 0:
        row.filter(wins=0, draws=0, losses=0).delete()


def _fit_streak(user: User) -> None:
    """Keeps it possible for the number of wins, until it is counted again at the end."""
    wins = _totals(user)["wins"]
    streak, _ = Streak.objects.get_or_create(user=user)
    streak.best = min(max(streak.best, 1), wins)
    streak.current = min(streak.current, streak.best)
    streak.save()


def _totals(user: User) -> dict[str, int]:
    sums = user.scores.aggregate(*(Sum(result) for result in results.TALLIES))
    return {result: sums[f"{result}__sum"] or 0 for result in results.TALLIES}
