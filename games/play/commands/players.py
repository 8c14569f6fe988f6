"""What belongs to a player and not to a table: their lock, seeks and challenges."""

from collections.abc import Collection, Iterable

from django.db.models import Q, QuerySet

from accounts.models import User
from accounts.prepared import prepared
from games.models import Challenge, Game
from games.models.labels import Pace
from games.notifications import commands as notifications
from games.play.locked_table import LockedTable
from games.play.queries.tables import seeks_of
from games.runtime.events import LobbyNews
from games.runtime.hub import publish_on_commit, user_topic
from games.runtime.sockets import protocol


def lock_players(*users: User) -> None:
    """Guards their scores, seeks and challenges. Take it after any table's lock."""
    _locked([user.pk for user in users if not user.is_computer])


@prepared
def _locked(people: list[int]) -> QuerySet[User, int]:
    rows = User.objects.select_for_update(no_key=True).filter(pk__in=people).order_by("pk")
    return rows.values_list("pk", flat=True)


def notify(user_ids: Iterable[int], message: LobbyNews | None = None) -> None:
    """Have these people's lobby sockets send `message`, and then whatever is now pending."""
    for user_id in set(user_ids):
        publish_on_commit(user_topic(user_id), {"kind": "pending", "message": message})


def show_players_as_free(locked: LockedTable, game: Game) -> None:
    """Their other pages stop pointing to the game that has ended."""
    if locked.policy.exclusive_seat:
        notify([game.black_id, game.white_id])


def end_challenge(challenge: Challenge, outcome: str) -> None:
    ended = protocol.ChallengeEndedMessage(
        type="challenge_ended", challenge=challenge.id, outcome=outcome
    )
    if Challenge.objects.filter(pk=challenge.pk).delete()[0]:
        notify([challenge.sender_id, challenge.recipient_id], ended)
        notifications.clear(challenge.id)


def back_out_of(challenges: Iterable[Challenge], user: User) -> None:
    for challenge in challenges:
        end_challenge(challenge, "withdrawn" if challenge.sender_id == user.pk else "declined")


def cancel_seeks_and_challenges(*users: User) -> None:
    """Someone who has begun to play is no longer looking for a game. A slow challenge can wait."""
    lock_players(*users)
    for seek in seeks_of([user.pk for user in users]):
        seek.delete()
    for challenge in _live_challenges_of(users):
        end_challenge(challenge, "busy")
    notify(user.pk for user in users if not user.is_computer)


@prepared
def _live_challenges_of(users: Collection[User]) -> QuerySet[Challenge]:
    involved = Challenge.objects.filter(Q(sender__in=users) | Q(recipient__in=users))
    return involved.filter(pace=Pace.LIVE).order_by("pk")
