from django.db.models import Q, QuerySet

from accounts.models import User
from games.models import Game


def games() -> QuerySet[Game]:
    return Game.objects.select_related("black", "white")


def played_by(player: User) -> Q:
    return Q(black=player) | Q(white=player)
