"""What a finished game does to its players' records, in the transaction that ends it."""

from datetime import datetime

from django.db.models import F

from games.models import Game, Rating, Rivalry, Score, Streak
from games.models.rating import RATING_PERIOD
from games.play import results
from games.play.commands.players import lock_players
from games.play.locked_table import LockedTable
from games.play.ratings.queries import current_rating
from games.play.visibility import audiences_of
from games.rules import Colour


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
    row, _ = Score.objects.get_or_create(user=player, rule=game.rule, colour=colour.value)
    Score.objects.filter(pk=row.pk).update(**{result: F(result) + 1})
    streak, _ = Streak.objects.get_or_create(user=player)
    streak.current = streak.current + 1 if result == "wins" else 0
    streak.best = max(streak.best, streak.current)
    streak.save()


def _count_rivalry(game: Game, colour: Colour) -> None:
    """The computer is never locked, but its opponent's lock guards the rows of their pair."""
    result = results.tally(game, colour)
    pair = {"user": game.player(colour), "opponent": game.player(colour.other)}
    for audience in audiences_of(game):
        row = Rivalry.objects.filter(**pair, audience=audience)
        if not row.update(games=F("games") + 1, **{result: F(result) + 1}):
            Rivalry.objects.create(**pair, audience=audience, games=1, **{result: 1})


def _rate(game: Game, now: datetime) -> None:
    before = {c: current_rating(game.player(c), game.rule, now, game.pace) for c in Colour}
    for colour in Colour:
        after = before[colour].after([(before[colour.other], results.points(game, colour))])
        figures = {
            "rating": after.rating,
            "deviation": after.deviation,
            "volatility": after.volatility,
            "played_at": now,
            "established_until": now + after.periods_until_provisional() * RATING_PERIOD,
        }
        Rating.objects.update_or_create(
            user=game.player(colour),
            rule=game.rule,
            pace=game.pace,
            defaults={**figures, "games": F("games") + 1},
            create_defaults={**figures, "games": 1},
        )
        setattr(game, f"{colour}_rating_before", before[colour].rating)
        setattr(game, f"{colour}_rating_after", after.rating)
