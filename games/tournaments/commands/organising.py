"""What an organiser does to an event as a whole. A request that comes twice changes it once."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.blocks import is_blocked_between
from accounts.models import User
from accounts.throttle import Limit
from games.models import Tournament
from games.models.labels import Reason
from games.notifications import commands as notifications
from games.play.commands.end_game import end_game
from games.play.commands.players import lock_players
from games.play.locked_table import lock_table
from games.runtime.jobs import runner
from games.runtime.overload import require_capacity
from games.runtime.refusals import RefusedError
from games.tournaments.commands import pairing, rounds
from games.tournaments.commands.locking import (
    announce,
    close,
    lock_tournament,
    require_not_over,
    store_places,
)
from games.tournaments.queries import progress
from games.tournaments.queries.listing import NOT_OVER
from games.tournaments.queries.state import load
from games.tournaments.settings import (
    DEFAULT_TIEBREAKS,
    MAX_ROUNDS,
    TournamentSettings,
    most_players,
)
from games.tournaments.systems import round_robin
from games.tournaments.systems.results import Result, System

MAX_OPEN_EVENTS = 10
CORRECTIONS = [
    r for r in Result if r not in (Result.PENDING, Result.BYE, Result.REQUESTED_BYE, Result.VOID)
]
# So that the answer shows the round. The job goes on without a caller who stops waiting.
_WAITS_FOR_PAIRING_SECONDS = 5
_NEW_EVENTS = Limit("tournaments", attempts=30, seconds=3600)


@transaction.atomic
def create(organiser: User, settings: TournamentSettings) -> Tournament:
    settings.check(organiser)
    require_capacity()
    lock_players(organiser)
    if wait := _NEW_EVENTS.spend(organiser.pk):
        raise RefusedError("rate_limited", seconds=wait)
    if organiser.tournaments.filter(NOT_OVER).count() >= MAX_OPEN_EVENTS:
        raise RefusedError("too_many_tournaments", limit=MAX_OPEN_EVENTS)
    return Tournament.objects.create(organiser=organiser, **settings.columns())


def change(organiser: User, tournament_id: str, settings: TournamentSettings) -> None:
    settings.check(organiser)
    with lock_tournament(tournament_id, organiser) as tournament:
        if tournament.status != Tournament.Status.OPEN:
            raise RefusedError("tournament_changed")
        most = most_players(settings.system, settings.game.pace)
        if len(load(tournament).field) > most:
            raise RefusedError("tournament_full", limit=most)
        for name, value in settings.columns().items():
            setattr(tournament, name, value)
        if tournament.starts_at != tournament.reminded_of:
            notifications.clear(tournament.id)
            tournament.reminded_of = None
        if settings.system != System.SWISS:
            tournament.entrants.update(wants_bye=False)


def start(organiser: User, tournament_id: str) -> None:
    with lock_tournament(tournament_id, organiser) as tournament:
        require_not_over(tournament)
        if tournament.status != Tournament.Status.OPEN:
            return
        if not rounds.begin(load(tournament)):
            raise RefusedError("too_few_players")
        job = rounds.queue_pairing(tournament)
    runner.wait_for(pairing.JOB, job, _WAITS_FOR_PAIRING_SECONDS)


def begin_next_round(organiser: User, tournament_id: str, after_round: int) -> None:
    """`after_round` is the one that the organiser saw, so a stale tab begins no further round."""
    with lock_tournament(tournament_id, organiser) as tournament:
        if tournament.round != after_round:
            return
        if "next_round" not in progress.actions(load(tournament), None, organises=True):
            raise RefusedError("tournament_changed")
        tournament.next_round_at = timezone.now()
        job = rounds.queue_pairing(tournament)
    runner.wait_for(pairing.JOB, job, _WAITS_FOR_PAIRING_SECONDS)


def make_round_robin(organiser: User, tournament_id: str) -> None:
    """Of a small Swiss that has yet to start."""
    with lock_tournament(tournament_id, organiser) as tournament:
        if tournament.system == System.ROUND_ROBIN:
            return
        if not progress.suits_a_round_robin(load(tournament)):
            raise RefusedError("tournament_changed")
        tournament.system, tournament.rounds, tournament.bye_points = System.ROUND_ROBIN, 0, 0
        tournament.tiebreaks = " ".join(DEFAULT_TIEBREAKS[System.ROUND_ROBIN])
        tournament.entrants.update(wants_bye=False)


def set_paused(organiser: User, tournament_id: str, paused: bool) -> None:
    """Games go on. No round is paired, and the countdown to one, or to an arena's end, stands."""
    with lock_tournament(tournament_id, organiser) as tournament:
        if tournament.status != Tournament.Status.RUNNING:
            raise RefusedError("tournament_changed")
        now, since = timezone.now(), tournament.paused_at
        if paused == (since is not None):
            return
        tournament.paused_at = now if paused else None
        if since:
            tournament.next_round_at = tournament.next_round_at and tournament.next_round_at + (
                now - since
            )
            tournament.ends_at = tournament.ends_at and tournament.ends_at + (now - since)
            waiting = tournament.pairings.filter(waits_until__isnull=False)
            waiting.update(waits_until=F("waits_until") + (now - since))
        announce(tournament, "paused" if paused else "resumed", organiser)


def set_rounds(organiser: User, tournament_id: str, count: int) -> None:
    """A round robin can be cut short, or go on into a second cycle."""
    with lock_tournament(tournament_id, organiser) as tournament:
        require_not_over(tournament)
        if not tournament.rounds:
            raise RefusedError("tournament_changed")
        least, most = max(1, tournament.round), MAX_ROUNDS
        if tournament.system == System.ROUND_ROBIN:
            most = round_robin.round_count(len(load(tournament).field), cycles=2)
        if not least <= count <= most:
            raise RefusedError("out_of_range", field=_("Rounds"), least=least, most=most)
        if count != tournament.rounds:
            tournament.rounds = count
            announce(tournament, "rounds", organiser, value=str(count))


def correct(organiser: User, tournament_id: str, pairing_id: int, result: str) -> None:
    """An empty result puts back the game's own result. A game still in progress is stopped."""
    with lock_tournament(tournament_id, organiser) as tournament:
        board = tournament.pairings.filter(pk=pairing_id, second__isnull=False).first()
        if board is None or (result and result not in CORRECTIONS):
            raise RefusedError("invalid", field=_("Result"))
        if tournament.status == Tournament.Status.CANCELLED:
            raise RefusedError("tournament_over")
        if board.corrected == result:
            return
        if board.game and not board.unplayed:
            with lock_table(board.game.table_id) as locked:
                if locked.live_game:
                    locked.announce("result_set", organiser)
                    end_game(locked, locked.live_game, Reason.ABORTED)
        if board.waits_until:
            board.waits_until, board.unplayed = None, Result.VOID
        board.corrected = result
        board.save()
        kind = "corrected" if result else "restored"
        announce(tournament, kind, organiser, pairing=board, value=result)
        store_places(tournament)


def end(organiser: User, tournament_id: str, cancel: bool) -> None:
    """With the standings as they are, or with none."""
    with lock_tournament(tournament_id, organiser) as tournament:
        cancel = cancel or not tournament.round
        status = Tournament.Status.CANCELLED if cancel else Tournament.Status.FINISHED
        if tournament.status != status:
            require_not_over(tournament)
            close(tournament, status)
            announce(tournament, "cancelled" if cancel else "ended", organiser)


def set_co_organiser(organiser: User, tournament_id: str, user: User | None) -> None:
    with lock_tournament(tournament_id, organiser) as tournament:
        if organiser == tournament.co_organiser:
            raise RefusedError("not_organiser")
        if user and (user.kind != User.Kind.MEMBER or not user.is_active):
            raise RefusedError("no_such_player")
        if user and is_blocked_between(organiser, user):
            raise RefusedError("blocked")
        if user not in (tournament.co_organiser, tournament.organiser):
            tournament.co_organiser = user
            announce(
                tournament, "co_organiser" if user else "no_co_organiser", organiser, about=user
            )
