from django.db.models import Count, Q, QuerySet

from accounts.models import User
from accounts.prepared import prepared
from games.models import Entrant, Tournament
from games.play.visibility import PUBLIC

NOT_OVER = Q(status__in=[Tournament.Status.OPEN, Tournament.Status.RUNNING])
_IN_THE_FIELD = Q(entrants__number__isnull=False) | Q(entrants__status=Entrant.Status.ACTIVE)
_IN_THE_LOBBY = 3


def listed_for(viewer: User | None) -> QuerySet[Tournament]:
    """A private event is listed only to those who run it or have entered it."""
    return _with_players(
        Tournament.objects.filter(PUBLIC | _involving(viewer) if viewer else PUBLIC)
    )


@prepared
def in_the_lobby(viewer: User | None) -> QuerySet[Tournament]:
    return listed_for(viewer).filter(NOT_OVER).order_by("-changed_at")[:_IN_THE_LOBBY]


def of_person(user: User) -> QuerySet[Tournament]:
    return _with_players(Tournament.objects.filter(_involving(user)))


def placings(player: User, viewer: User | None) -> QuerySet[Entrant]:
    entries = player.entries.filter(
        place__isnull=False, tournament__in=listed_for(viewer).values("pk")
    )
    return entries.select_related("tournament").order_by("-tournament__ends_at")


def may_organise(user: User | None, tournament: Tournament) -> bool:
    """Moderators may too, so that an event can be stopped or rescued without its organiser."""
    return user is not None and (
        user.pk in (tournament.organiser_id, tournament.co_organiser_id)
        or (user.is_staff and user.has_perm("accounts.moderate"))
    )


def _involving(user: User) -> Q:
    entered = Entrant.objects.filter(user=user).values("tournament")
    return Q(organiser=user) | Q(co_organiser=user) | Q(pk__in=entered)


def _with_players(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    counted = tournaments.annotate(players=Count("entrants", filter=_IN_THE_FIELD))
    return counted.select_related("organiser", "co_organiser")
