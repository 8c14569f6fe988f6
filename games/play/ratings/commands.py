"""What a finished game does to its players' records, in the transaction that ends it."""

from datetime import datetime
from typing import TypeVar

from django.db.models import QuerySet

from accounts.models import User
from accounts.prepared import prepared, store
from games.models import Game, Rating, Rivalry, Score, Streak
from games.models.rating import RATING_PERIOD
from games.play import results
from games.play.commands.players import lock_players
from games.play.locked_table import LockedTable
from games.play.ratings.queries import stored_rating
from games.play.visibility import audiences_of
from games.rules import Colour
from games.rules.rating import Glicko

Row = TypeVar("Row")


def score_game(locked: LockedTable, game: Game) -> None:
    if not results.is_counted(game):
        return
    people = [colour for colour in Colour if not game.player(colour).is_computer]
    lock_players(game.black, game.white)
    for colour in people:
        _count(game, colour)
    for colour in Colour:
        _count_rivalry(game, colour)
    if game.rated:
        _rate(game, locked.now)


def _count(game: Game, colour: Colour) -> None:
    player, result = game.player(colour), results.tally(game, colour)
    score = _stored_or(_score(player, game.rule, colour.value), Score(user=player))
    score.rule, score.colour = game.rule, colour.value
    setattr(score, result, getattr(score, result) + 1)
    store(score)
    streak = _stored_or(_streak(player), Streak(user=player))
    streak.current = streak.current + 1 if result == "wins" else 0
    streak.best = max(streak.best, streak.current)
    store(streak)


def _count_rivalry(game: Game, colour: Colour) -> None:
    """The computer is never locked, but its opponent's lock guards the rows of their pair."""
    result = results.tally(game, colour)
    user, opponent = game.player(colour), game.player(colour.other)
    stored = {row.audience: row for row in _rivalries(user, opponent)}
    for audience in audiences_of(game):
        row = stored.get(audience) or Rivalry(user=user, opponent=opponent, audience=audience)
        row.games += 1
        setattr(row, result, getattr(row, result) + 1)
        store(row)


def _rate(game: Game, now: datetime) -> None:
    stored = {c: stored_rating(game.player(c), game.rule, game.pace) for c in Colour}
    before = {c: row.as_of(now) if row else Glicko() for c, row in stored.items()}
    for colour in Colour:
        after = before[colour].after([(before[colour.other], results.points(game, colour))])
        player = game.player(colour)
        row = stored[colour] or Rating(user=player, rule=game.rule, pace=game.pace, games=0)
        row.rating, row.deviation, row.volatility = after.rating, after.deviation, after.volatility
        row.games, row.played_at = row.games + 1, now
        row.established_until = now + after.periods_until_provisional() * RATING_PERIOD
        store(row)
        setattr(game, f"{colour}_rating_before", before[colour].rating)
        setattr(game, f"{colour}_rating_after", after.rating)


def _stored_or(found: list[Row], new: Row) -> Row:
    return found[0] if found else new


@prepared
def _score(player: User, rule: str, colour: str) -> QuerySet[Score]:
    return Score.objects.filter(user=player, rule=rule, colour=colour)


@prepared
def _streak(player: User) -> QuerySet[Streak]:
    return Streak.objects.filter(user=player)


@prepared
def _rivalries(user: User, opponent: User) -> QuerySet[Rivalry]:
    return Rivalry.objects.filter(user=user, opponent=opponent)
