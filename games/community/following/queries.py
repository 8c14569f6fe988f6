from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Length

from accounts.blocks import kept_apart_from
from accounts.models import Follow, User
from accounts.names import name_key
from games.models import Connection, Seat, Table
from games.play.queries.tables import AT_A_LIVE_GAME, AT_A_SLOW_TABLE
from games.play.visibility import PUBLIC

FOUND_AT_MOST = 30


def followed_by(viewer: User) -> QuerySet[User]:
    """Those who are online come first."""
    return _people(viewer).filter(Q(followed=True)).order_by("-online", "name_key")


def search(viewer: User | None, text: str) -> QuerySet[User]:
    """Any part of a name will do. The closest come first."""
    found = _people(viewer).filter(name_key__contains=name_key(text))
    return found.order_by(Length("name_key"), "name_key")[:FOUND_AT_MOST]


def _people(viewer: User | None) -> QuerySet[User]:
    """Each has `followed`, `online`, `playing`, and `watch_at` if their game may be watched."""
    person = OuterRef("pk")
    seats = Seat.objects.filter(AT_A_LIVE_GAME, Q(exclusive=True) | Q(away_since=None), user=person)
    seats = seats.exclude(AT_A_SLOW_TABLE)
    public = seats.filter(Exists(Table.objects.filter(PUBLIC, pk=OuterRef("table"))))
    members = User.objects.filter(kind=User.Kind.MEMBER, is_active=True)
    return members.exclude(pk__in=kept_apart_from(viewer) if viewer else []).annotate(
        followed=Exists(Follow.objects.filter(follower=viewer, followed=person)),
        online=Exists(Connection.objects.filter(user=person)),
        playing=Exists(seats),
        watch_at=Subquery(public.order_by("-exclusive").values("table")[:1]),
    )
