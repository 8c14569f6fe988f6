"""Entering, leaving and sitting out, by a player's own wish or by an organiser's."""

from collections.abc import Sequence

from django.db.models import Max, Q
from django.utils import timezone

from accounts.blocks import is_blocked_between
from accounts.models import Pupil, User
from accounts.throttle import Limit
from games.models import Entrant, Game, Pairing, Tournament
from games.models.labels import Pace, Reason
from games.notifications import commands as notifications
from games.play.commands.players import lock_players
from games.play.commands.seats import require_active
from games.play.locked_table import LockedTable
from games.play.ratings.queries import current_rating
from games.play.slow.queries import require_room_for_slow_game
from games.runtime.refusals import RefusedError
from games.tournaments.commands.locking import (
    announce,
    lock_tournament,
    publish_change,
    require_not_over,
)
from games.tournaments.queries import progress
from games.tournaments.queries.listing import NOT_OVER
from games.tournaments.queries.state import load
from games.tournaments.settings import most_players

_CHANGES = Limit("tournament-entries", attempts=30, seconds=60)
_ADDITIONS_NAMED = 3
_ADDITIONS = Limit("tournament-additions", attempts=500, seconds=3600)
# A player who is away when a game ends in one of these ways has probably gone home.
_LOST_BY_ABSENCE = (Reason.DISCONNECTED, Reason.ABANDONED, Reason.TIMEOUT)


def join(user: User, tournament_id: str) -> None:
    """Enter, or come back after a pause or a withdrawal."""
    if user.is_guest:
        raise RefusedError("members_only")
    with lock_tournament(tournament_id) as tournament:
        _admit(user)
        entrant = tournament.entrants.filter(user=user).first()
        if entrant and entrant.status == Entrant.Status.REMOVED:
            raise RefusedError("removed")
        in_the_field = entrant is not None and entrant.number is not None
        if not in_the_field and is_blocked_between(user, tournament.organiser):
            raise RefusedError("blocked")
        _enter(tournament, user, entrant)


def withdraw(user: User, tournament_id: str) -> None:
    """A game that has begun still has to be played. Results stay in the standings."""
    with lock_tournament(tournament_id) as tournament:
        require_not_over(tournament)
        _admit(user)
        _withdraw(tournament, user)


def withdraw_from_all(user: User) -> None:
    """For a ban or a deleted account."""
    for tournament_id in Tournament.objects.filter(NOT_OVER, entrants__user=user).values_list(
        "pk", flat=True
    ):
        with lock_tournament(tournament_id) as tournament:
            if not tournament.is_over:
                _withdraw(tournament, user)


def add_players(organiser: User, tournament_id: str, users: Sequence[User]) -> None:
    """All of them, or none."""
    with lock_tournament(tournament_id, organiser) as tournament:
        lock_players(*users)
        added = []
        for user in users:
            entrant = tournament.entrants.filter(user=user).first()
            _require_addable(organiser, user, entrant)
            if _enter(tournament, user, entrant):
                added.append(user)
        if len(added) > _ADDITIONS_NAMED:
            announce(tournament, "added_many", organiser, value=str(len(added)))
            return
        for user in added:
            announce(tournament, "added", organiser, about=user)


def remove_player(organiser: User, tournament_id: str, user: User) -> None:
    with lock_tournament(tournament_id, organiser) as tournament:
        require_not_over(tournament)
        lock_players(user)
        entrant = tournament.entrants.filter(user=user).exclude(status=Entrant.Status.REMOVED)
        if entrant.update(status=Entrant.Status.REMOVED, wants_bye=False):
            announce(tournament, "removed", organiser, about=user)
            notifications.clear(tournament.id, user=user)


def set_bye(asker: User, tournament_id: str, user: User, wanted: bool) -> None:
    """Sit out the next round for a draw's points, or no longer."""
    with lock_tournament(tournament_id, None if asker == user else asker) as tournament:
        require_not_over(tournament)
        lock_players(user)
        if wanted and not progress.has_rounds_to_come(tournament):
            raise RefusedError("last_round")
        if wanted and not progress.may_have_bye(load(tournament), user.pk):
            raise RefusedError("no_bye")
        changed = tournament.entrants.filter(user=user, wants_bye=not wanted).update(
            wants_bye=wanted
        )
        if changed and asker != user:
            announce(tournament, "bye" if wanted else "no_bye", asker, about=user)


def pause_absentees(locked: LockedTable, game: Game) -> None:
    """As a game ends. The tournament's lock comes before a table's, so the players' must do."""
    if not locked.policy.paired:
        return
    absent = [
        seat.user
        for colour, seat in locked.seats.items()
        if colour != game.winner
        and (
            game.reason == Reason.FORFEITED or (seat.away_since and game.reason in _LOST_BY_ABSENCE)
        )
    ]
    if absent and locked.policy.needs_presence:
        lock_players(game.black, game.white)
        counted_in = Pairing.objects.filter(game=game, unplayed="").values("tournament")
        pause(Q(tournament__in=counted_in, user__in=absent))
    for tournament_id in Pairing.objects.filter(game=game).values_list("tournament", flat=True):
        publish_change(tournament_id)


def pause(entrants: Q) -> None:
    Entrant.objects.filter(entrants, status=Entrant.Status.ACTIVE).update(
        status=Entrant.Status.PAUSED
    )


def _admit(user: User) -> None:
    lock_players(user)
    require_active(user)
    if wait := _CHANGES.spend(user.pk):
        raise RefusedError("rate_limited", seconds=wait)


def _require_addable(organiser: User, user: User, entrant: Entrant | None) -> None:
    if user.kind != User.Kind.MEMBER or not user.is_active:
        raise RefusedError("no_such_player")
    if is_blocked_between(organiser, user):
        raise RefusedError("blocked")
    if Pupil.objects.filter(teacher=organiser, user=user).exists() or user == organiser:
        return
    if entrant and entrant.status == Entrant.Status.WITHDRAWN:
        raise RefusedError("withdrew", name=user.username)
    if wait := _ADDITIONS.spend(organiser.pk):
        raise RefusedError("rate_limited", seconds=wait)


def _enter(tournament: Tournament, user: User, entrant: Entrant | None) -> bool:
    """False if they were playing already."""
    require_not_over(tournament)
    if entrant and entrant.status == Entrant.Status.ACTIVE:
        return False
    now = timezone.now()
    if entrant is None:
        rating = current_rating(user, tournament.rule, now, tournament.pace).rating
        entrant = Entrant(tournament=tournament, user=user, rating=rating)
    if entrant.number is None:
        _require_a_place(tournament)
        if tournament.pace == Pace.SLOW:
            require_room_for_slow_game(user)
        if tournament.status == Tournament.Status.RUNNING:
            entrant.number = (tournament.entrants.aggregate(last=Max("number"))["last"] or 0) + 1
    entrant.status, entrant.joined_at = Entrant.Status.ACTIVE, now
    entrant.save()
    return True


def _require_a_place(tournament: Tournament) -> None:
    if not progress.takes_entries(tournament):
        raise RefusedError("entries_closed")
    most = most_players(tournament.system, tournament.pace)
    field = tournament.entrants.filter(Q(number__isnull=False) | Q(status=Entrant.Status.ACTIVE))
    if field.count() >= most:
        raise RefusedError("tournament_full", limit=most)


def _withdraw(tournament: Tournament, user: User) -> None:
    entrant = tournament.entrants.filter(user=user).exclude(status=Entrant.Status.REMOVED)
    entrant.update(status=Entrant.Status.WITHDRAWN, wants_bye=False)
    notifications.clear(tournament.id, user=user)
