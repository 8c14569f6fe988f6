"""Where an event has got to, and what can be done in it now."""

from datetime import datetime, timedelta

from games.models import Entrant, Tournament
from games.runtime.sockets.protocol import Phase
from games.tournaments.queries.state import TournamentState
from games.tournaments.settings import most_players
from games.tournaments.systems import arena, round_robin
from games.tournaments.systems.results import Outcome, System

WAITS_FOR_THE_PAUSED = timedelta(minutes=10)
_ARENA_REST = timedelta(seconds=5)
_ARENA_CLOSING = timedelta(seconds=30)


def phase(state: TournamentState) -> Phase:
    tournament = state.tournament
    if tournament.status == Tournament.Status.OPEN:
        return "open"
    if tournament.is_over:
        return "finished" if tournament.status == Tournament.Status.FINISHED else "cancelled"
    if tournament.paused_at:
        return "paused"
    if state.system is System.ARENA or state.unfinished:
        return "playing"
    return "break" if len(state.active) >= 2 else "short_of_players"


def counts_down_to(state: TournamentState) -> datetime | None:
    tournament = state.tournament
    moments = {
        "open": tournament.starts_at,
        "break": tournament.next_round_at,
        "playing": tournament.ends_at,
    }
    return moments.get(phase(state))


def planned_rounds(state: TournamentState) -> int:
    if state.system is System.ROUND_ROBIN and state.tournament.status == Tournament.Status.OPEN:
        return round_robin.round_count(max(2, len(state.field)), state.tournament.cycles)
    return state.tournament.rounds


def suits_a_round_robin(state: TournamentState) -> bool:
    """A Swiss with nearly as many rounds as players may run out of pairings."""
    fits = 2 <= len(state.field) <= state.tournament.rounds + 2
    return fits and state.system is System.SWISS and phase(state) == "open"


def has_rounds_to_come(tournament: Tournament) -> bool:
    unpaired = tournament.system == System.ARENA or tournament.round < tournament.rounds
    return tournament.status == Tournament.Status.OPEN or (unpaired and not tournament.is_over)


def takes_entries(tournament: Tournament) -> bool:
    begun = tournament.status != Tournament.Status.OPEN
    return has_rounds_to_come(tournament) and not (
        begun and tournament.system == System.ROUND_ROBIN
    )


def may_have_bye(state: TournamentState, user_id: int) -> bool:
    byes = (Outcome.BYE, Outcome.REQUESTED_BYE)
    return (
        state.system is System.SWISS
        and has_rounds_to_come(state.tournament)
        and user_id in state.entrants
        and state.is_active(user_id)
        and not any(row.outcome in byes for row in state.cards[user_id])
    )


def actions(state: TournamentState, user_id: int | None, organises: bool) -> list[str]:
    """The buttons that this person has on the event's page."""
    tournament, entrant, now_in = state.tournament, state.entrants.get(user_id or 0), phase(state)
    status, to_come = entrant and entrant.status, has_rounds_to_come(tournament)
    has_room = len(state.field) < most_players(tournament.system, tournament.pace)
    wants_bye = entrant is not None and entrant.wants_bye
    left_before_the_start = status == Entrant.Status.WITHDRAWN and user_id not in state.cards
    offered = {
        "join": (entrant is None or left_before_the_start)
        and takes_entries(tournament)
        and has_room,
        "return": to_come
        and not left_before_the_start
        and status in (Entrant.Status.PAUSED, Entrant.Status.WITHDRAWN),
        "withdraw": to_come and status == Entrant.Status.ACTIVE,
        "bye": not wants_bye and may_have_bye(state, user_id or 0),
        "no_bye": wants_bye and to_come,
        "start": organises and now_in == "open" and len(state.active) >= 2,
        "round_robin": organises and suits_a_round_robin(state),
        "next_round": organises and now_in == "break" and to_come,
        "resume": organises and now_in == "paused",
    }
    return [name for name, is_offered in offered.items() if is_offered]


def free_in_arena(state: TournamentState, busy: set[int], now: datetime) -> list[arena.Player]:
    """In order of rank. Someone whose game has just ended has a moment to see its result."""
    tournament = state.tournament
    closing = min(_ARENA_CLOSING, timedelta(minutes=tournament.minutes) / 10)
    if tournament.ends_at is None or now >= tournament.ends_at - closing:
        return []
    rest, free = min(_ARENA_REST, timedelta(seconds=tournament.break_seconds)), []
    for user_id in state.standings:
        last = state.latest_boards.get(user_id)
        since = state.entrants[user_id].joined_at
        if last and last.ended_at:
            since = max(since, last.ended_at + rest)
        elif last and not last.result:
            continue
        if state.is_active(user_id) and user_id not in busy and since <= now:
            free.append(arena.Player(user_id, state.cards[user_id], (now - since).seconds))
    return free
