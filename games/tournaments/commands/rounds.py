"""What a tournament does by itself. Any server may try a step, which looks again under the lock."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.prepared import prepared
from games.models import Entrant, Job, Notification, Pairing, Tournament
from games.notifications import commands as notifications
from games.play.policy import policy_of
from games.runtime.jobs import queue
from games.runtime.pieces import Piece
from games.tournaments.commands import pairing
from games.tournaments.commands.locking import announce, close, lock_tournament
from games.tournaments.queries import progress
from games.tournaments.queries.listing import NOT_OVER
from games.tournaments.queries.state import TournamentState, current, load
from games.tournaments.systems import round_robin
from games.tournaments.systems.results import System

_FORGOTTEN_AFTER = timedelta(days=30)
_REMINDED_BEFORE = timedelta(minutes=15)
# A live event that went on by itself after longer than these would find its room empty.
_LATEST_START, _LONGEST_OUTAGE = timedelta(minutes=5), timedelta(minutes=30)

Step = Callable[[TournamentState], object]


def plan() -> list[Piece]:
    """Only reads, so an event in which nothing is due costs no write."""
    now = timezone.now()
    return [
        partial(advance, tournament_id)
        for tournament_id in _may_be_due(now + _REMINDED_BEFORE, now - _FORGOTTEN_AFTER)
        if _due_step(current(tournament_id), now)
    ]


@prepared
def _may_be_due(starting_by: datetime, unchanged_since: datetime) -> QuerySet[Tournament, str]:
    started = Q(status=Tournament.Status.RUNNING) | Q(starts_at__lte=starting_by)
    found = Tournament.objects.filter(NOT_OVER, started | Q(changed_at__lt=unchanged_since))
    return found.values_list("pk", flat=True)


def advance(tournament_id: str) -> None:
    with lock_tournament(tournament_id) as tournament:
        state = load(tournament)
        if step := _due_step(state, timezone.now()):
            step(state)


def begin(state: TournamentState) -> bool:
    """False if there are too few players. An arena can begin empty."""
    tournament, now = state.tournament, timezone.now()
    notifications.clear(tournament.id)
    if len(state.active) < 2 and state.system is not System.ARENA:
        return False
    entrants = [state.entrants[user_id] for user_id in state.active]
    for number, entrant in enumerate(entrants, 1):
        entrant.number = number
    Entrant.objects.bulk_update(entrants, ["number"])
    tournament.status, tournament.starts_at = Tournament.Status.RUNNING, now
    if state.system is System.ARENA:
        tournament.ends_at = now + timedelta(minutes=tournament.minutes)
    else:
        tournament.next_round_at = now
    if state.system is System.ROUND_ROBIN:
        tournament.rounds = round_robin.round_count(len(entrants), tournament.cycles)
    return True


def queue_pairing(tournament: Tournament) -> Job:
    return queue.add(pairing.JOB, None, {"tournament": tournament.id}, key=tournament.id)


def give_back(down_at: datetime) -> None:
    """The site was down from then until now, and that time counts against no event."""
    lost = timezone.now() - down_at
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING)
    # In order of id, as two servers may do this at once.
    ids = list(running.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    running.filter(pk__in=ids, paused_at=None).update(
        ends_at=F("ends_at") + lost, next_round_at=F("next_round_at") + lost
    )
    running.filter(pk__in=ids).update(version=F("version") + 1, changed_at=F("changed_at") + lost)
    if lost > _LONGEST_OUTAGE:
        for tournament in running.filter(pk__in=ids, paused_at=None, manual_rounds=False):
            if policy_of(tournament).needs_presence:
                running.filter(pk=tournament.pk).update(paused_at=down_at + lost)
                announce(tournament, "paused_by_outage")
    waiting = Pairing.objects.filter(tournament__in=ids, waits_until__isnull=False)
    waiting.update(waits_until=F("waits_until") + lost)


def _due_step(state: TournamentState, now: datetime) -> Step | None:
    tournament = state.tournament
    if tournament.is_over:
        return None
    if state.all_at_once and tournament.status == Tournament.Status.RUNNING:
        if pairing.has_rounds_to_pair(state) and not tournament.paused_at:
            return _pair_unless_queued(state)
        # Its games take weeks, in which nothing else changes.
        if state.unfinished:
            return None
        if tournament.round >= tournament.rounds and not tournament.paused_at:
            return partial(_end, "")
    if (
        max(tournament.changed_at, tournament.starts_at or tournament.changed_at)
        < now - _FORGOTTEN_AFTER
    ):
        return partial(_end, "forgotten")
    if tournament.status == Tournament.Status.OPEN:
        return _due_before_the_start(tournament, now)
    if not tournament.paused_at and pairing.waiting_boards_to_settle(state, now):
        return pairing.settle_waiting_boards
    if state.system is System.ARENA:
        return _due_in_arena(state, now)
    return None if state.unfinished else _due_between_rounds(state, now)


def _due_before_the_start(tournament: Tournament, now: datetime) -> Step | None:
    if tournament.starts_at is None or tournament.starts_at > now + _REMINDED_BEFORE:
        return None
    if tournament.starts_at <= now:
        return _begin_as_planned
    return _remind if tournament.reminded_of != tournament.starts_at else None


def _remind(state: TournamentState) -> None:
    tournament, kind = state.tournament, Notification.Kind.TOURNAMENT
    tournament.reminded_of = tournament.starts_at
    details = {"kind": kind, "subject": tournament.id, "value": tournament.name}
    path = tournament.get_absolute_url()
    reminders = [Notification(user_id=key, path=path, **details) for key in state.active]
    notifications.replace(tournament.id, [kind], reminders)


def _due_in_arena(state: TournamentState, now: datetime) -> Step | None:
    tournament = state.tournament
    if tournament.paused_at or tournament.ends_at is None:
        return None
    if tournament.ends_at <= now:
        return partial(_end, "")
    return _pair_unless_queued(state) if pairing.arena_has_a_pair(state, now) else None


def _due_between_rounds(state: TournamentState, now: datetime) -> Step | None:
    tournament = state.tournament
    if tournament.paused_at:
        return None
    if tournament.round >= tournament.rounds:
        return partial(_end, "")
    if tournament.next_round_at is None:
        return None if tournament.manual_rounds else _begin_break
    if now < tournament.next_round_at:
        return None
    if len(state.active) >= 2:
        return _pair_unless_queued(state)
    # The room's network may have failed, and paused nearly everyone.
    until = tournament.next_round_at + progress.WAITS_FOR_THE_PAUSED
    waits = state.has_paused_players and now < until
    return None if waits else partial(_end, "players_left")


def _pair_unless_queued(state: TournamentState) -> Step | None:
    queued = Job.objects.filter(kind=pairing.JOB.name, key=state.tournament.id, finished_at=None)
    return None if queued.exists() else lambda state: queue_pairing(state.tournament)


def _begin_as_planned(state: TournamentState) -> None:
    tournament, now = state.tournament, timezone.now()
    overdue = now - (tournament.starts_at or now) > _LATEST_START
    if overdue and policy_of(tournament).needs_presence:
        notifications.clear(tournament.id)
        tournament.starts_at = None
        announce(tournament, "down_at_start")
    elif not begin(state):
        tournament.starts_at = None
        announce(tournament, "start_missed")


def _begin_break(state: TournamentState) -> None:
    tournament = state.tournament
    tournament.next_round_at = timezone.now() + timedelta(seconds=tournament.break_seconds)


def _end(why: str, state: TournamentState) -> None:
    tournament = state.tournament
    status = Tournament.Status.FINISHED if tournament.round else Tournament.Status.CANCELLED
    close(tournament, status)
    if why:
        announce(tournament, why)
