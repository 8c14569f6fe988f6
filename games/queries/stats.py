from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import Count, QuerySet

from accounts.models import User
from games.labels import UNSCORED
from games.models import Game, Score, Streak
from games.queries import history, ratings
from games.rules import Colour

_RIVALS_SHOWN = 5
_RESULTS = ("wins", "draws", "losses")


def player_stats(user: User) -> dict[str, Any]:
    scores = list(user.scores.all())
    streak = Streak.objects.filter(user=user).first() or Streak()
    return {
        "username": user.username,
        **_total(scores),
        "by_colour": {
            colour.value: _total([score for score in scores if score.colour == colour])
            for colour in Colour
        },
        "streak": {"current": streak.current, "best": streak.best},
        "ratings": ratings.by_rule(user),
    }


def head_to_head(player: User, opponent: User, viewer: User | None) -> dict[str, Any]:
    games = history.finished_games(viewer, player).filter(history.played_by(opponent))
    counts = _by_opponent(player, games)[opponent.pk]
    return {"opponent": opponent.username, **_tally(counts)}


def rivals(player: User, viewer: User | None) -> list[dict[str, Any]]:
    """Head-to-head with the opponents met most often."""
    if player.is_computer:
        return []
    counts = _by_opponent(player, history.finished_games(viewer, player))
    most = sorted(counts, key=lambda opponent: -counts[opponent].total())[:_RIVALS_SHOWN]
    opponents = User.objects.in_bulk(most)
    return [{"opponent": opponents[key].username, **_tally(counts[key])} for key in most]


def rated_games(user: User, rule: str) -> QuerySet[Game]:
    rated = Game.objects.filter(history.played_by(user), rule=rule)
    return rated.filter(black_rating_after__isnull=False).order_by("-ended_at", "-id")


def rating_point(user: User, game: Game) -> dict[str, Any]:
    """Says nothing of the game but its time, since it may be a private one."""
    own = (ratings.changes(game) or {})["black" if game.black_id == user.pk else "white"]
    return {"at": game.ended_at, "rating": own["before"] + own["change"], "change": own["change"]}


def _by_opponent(player: User, games: QuerySet[Game]) -> dict[int, Counter[str]]:
    scored = games.filter(one_screen=False).exclude(reason__in=UNSCORED).order_by()
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for black, white, winner, count in scored.values_list("black", "white", "winner").annotate(
        Count("id")
    ):
        colour, opponent = ("black", white) if black == player.pk else ("white", black)
        counts[opponent]["draws" if not winner else "wins" if winner == colour else "losses"] += (
            count
        )
    return counts


def _total(scores: Iterable[Score]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for score in scores:
        counts.update({result: getattr(score, result) for result in _RESULTS})
    return _tally(counts)


def _tally(counts: Counter[str]) -> dict[str, int]:
    return {"games": counts.total(), **{result: counts[result] for result in _RESULTS}}
