from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.shortcuts import get_object_or_404

from accounts.models import User
from games.history.games.paging import Sources
from games.models import Game, Rivalry, Score, Streak
from games.models.labels import Pace
from games.play.ratings import queries as ratings
from games.play.results import TALLIES
from games.play.visibility import audience_for
from games.rules import Colour

_RIVALS_SHOWN = 5


def player_stats(user: User) -> dict[str, Any]:
    stored = list(user.ratings.all())
    scores = list(user.scores.all())
    streak = Streak.objects.filter(user=user).first() or Streak()
    return {
        "username": user.username,
        "bot": user.is_bot,
        **_total(scores),
        "by_colour": {
            colour.value: _total([score for score in scores if score.colour == colour])
            for colour in Colour
        },
        "streak": {"current": streak.current, "best": streak.best},
        "ratings": ratings.by_rule(stored),
        "slow_ratings": ratings.by_rule(stored, Pace.SLOW),
    }


def head_to_head(player: User, opponent: User, viewer: User | None) -> dict[str, Any]:
    audience = audience_for(viewer, player, opponent)
    rows = player.rivalries.filter(opponent=opponent, audience=audience)
    return {"opponent": opponent.username, **_total(rows)}


def rivals(player: User, viewer: User | None) -> list[dict[str, Any]]:
    """Head-to-head with the opponents met most often."""
    if player.is_computer:
        return []
    rows = player.rivalries.filter(audience=audience_for(viewer, player)).select_related("opponent")
    most = rows.order_by("-games", "opponent_id")[:_RIVALS_SHOWN]
    return [{"opponent": row.opponent.username, **_total([row])} for row in most]


def rated_games(user: User, rule: str, pace: str = Pace.LIVE) -> Sources:
    rated = Game.objects.filter(rule=rule, pace=pace, black_rating_after__isnull=False)
    return [rated.filter(black=user), rated.filter(white=user)]


def rating_point(user: User, game: Game) -> dict[str, Any]:
    """Says nothing of the game but its time, since it may be a private one."""
    own = ratings.change(game, "black" if game.black_id == user.pk else "white")
    return {"at": game.ended_at, "rating": own["before"] + own["change"], "change": own["change"]}


def _total(rows: Iterable[Score | Rivalry]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for row in rows:
        counts.update({result: getattr(row, result) for result in TALLIES})
    return {"games": counts.total(), **{result: counts[result] for result in TALLIES}}


def player_or_404(name: str) -> User:
    return get_object_or_404(User.objects.named(name))
