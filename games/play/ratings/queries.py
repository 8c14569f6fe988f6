from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Game, Rating
from games.rules import Colour
from games.rules.rating import Glicko


def current_rating(user: User, rule: str, now: datetime) -> Glicko:
    stored = user.ratings.filter(rule=rule).first()
    return stored.as_of(now) if stored else Glicko()


def shown(stored: Rating) -> dict[str, Any]:
    now = stored.as_of(timezone.now())
    return {
        "rating": round(now.rating),
        "deviation": round(now.deviation),
        "provisional": now.provisional,
        "games": stored.games,
    }


def by_rule(user: User) -> dict[str, dict[str, Any]]:
    return {stored.rule: shown(stored) for stored in user.ratings.all()}


def changes(game: Game) -> dict[str, dict[str, int]] | None:
    """Each colour's rating before the game and its change, rounded so that they add up."""
    if game.black_rating_after is None:
        return None
    rounded = {
        colour.value: [
            round(getattr(game, f"{colour}_rating_{when}")) for when in ("before", "after")
        ]
        for colour in Colour
    }
    return {colour: {"before": old, "change": new - old} for colour, (old, new) in rounded.items()}


def leaderboard(rule: str, provisional: bool | None = None) -> QuerySet[Rating]:
    ranked = Rating.objects.filter(rule=rule, user__is_active=True).select_related("user")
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
