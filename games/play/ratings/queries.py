from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.prepared import prepared
from games.models import Game, Rating
from games.models.labels import Pace
from games.rules import Colour
from games.rules.rating import Glicko
from games.runtime.sockets import protocol


def current_rating(user: User, rule: str, now: datetime, pace: str = Pace.LIVE) -> Glicko:
    stored = stored_rating(user, rule, pace)
    return stored.as_of(now) if stored else Glicko()


def stored_rating(user: User, rule: str, pace: str) -> Rating | None:
    return next((r for r in of_people([user.pk]) if (r.rule, r.pace) == (rule, pace)), None)


@prepared
def of_people(user_ids: Collection[int]) -> QuerySet[Rating]:
    return Rating.objects.filter(user__in=user_ids)


def shown(stored: Rating) -> protocol.Rating:
    now = stored.as_of(timezone.now())
    return {
        "rating": round(now.rating),
        "deviation": round(now.deviation),
        "provisional": now.provisional,
        "games": stored.games,
    }


def by_rule(ratings: Iterable[Rating], pace: str = Pace.LIVE) -> dict[str, protocol.Rating]:
    """A table against the computer shows the live ratings."""
    pace = Pace.LIVE if pace == Pace.SOLO else pace
    return {stored.rule: shown(stored) for stored in ratings if stored.pace == pace}


def changes(game: Game) -> protocol.RatingChanges | None:
    if game.black_rating_after is None:
        return None
    return {"black": change(game, Colour.BLACK), "white": change(game, Colour.WHITE)}


def change(rated_game: Game, colour: str) -> protocol.RatingChange:
    """A colour's rating before the game and its change, rounded so that they add up."""
    old, new = (round(getattr(rated_game, f"{colour}_rating_{at}")) for at in ("before", "after"))
    return {"before": old, "change": new - old}


def leaderboard(
    rule: str, provisional: bool | None = None, pace: str = Pace.LIVE
) -> QuerySet[Rating]:
    ranked = Rating.objects.filter(rule=rule, pace=pace, user__is_active=True).select_related(
        "user"
    )
    if provisional is not None:
        comparison = "lt" if provisional else "gte"
        ranked = ranked.filter(**{f"established_until__{comparison}": timezone.now()})
    return ranked.order_by("-rating", "-id")


def leaderboard_row(stored: Rating) -> dict[str, Any]:
    user = stored.user
    return {
        "username": user.username,
        "avatar": user.avatar_url,
        "bot": user.is_bot,
        **shown(stored),
    }
