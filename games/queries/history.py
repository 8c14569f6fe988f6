from django.db.models import Q, QuerySet

from accounts.models import User
from games.labels import Reason
from games.models import Game


def games() -> QuerySet[Game]:
    return Game.objects.select_related("black", "white")


def played_by(player: User) -> Q:
    return Q(black=player) | Q(white=player)


def finished_games(viewer: User | None, player: User | None = None) -> QuerySet[Game]:
    """Newest first. A private game is listed only to its own players."""
    visible = Q(private=False) | played_by(viewer) if viewer else Q(private=False)
    found = games().filter(visible, ended_at__isnull=False).exclude(reason=Reason.ABORTED)
    return (found.filter(played_by(player)) if player else found).order_by("-ended_at", "-id")
