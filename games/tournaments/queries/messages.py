"""What the socket and the API say about a tournament."""

from datetime import datetime
from typing import Any

from accounts.models import User
from games.models import Announcement, Game, Tournament
from games.play.queries.messages import terms
from games.runtime.sockets import protocol
from games.tournaments.queries import progress
from games.tournaments.queries.state import Board, TournamentState
from games.tournaments.systems import arena
from games.tournaments.systems.results import System

LIVE_BOARDS_SHOWN = 12
_ANNOUNCEMENTS_SHOWN = 20
_MISSING_LOOKED_FOR = 200


def summary(tournament: Tournament, players: int) -> dict[str, Any]:
    plain = (
        *("id", "name", "system", "status", "round", "rounds", "cycles", "minutes"),
        *("break_seconds", "manual_rounds", "win_points", "draw_points", "bye_points"),
        *("starts_at", "next_round_at", "ends_at"),
    )
    second = tournament.co_organiser
    return {
        **{name: getattr(tournament, name) for name in plain},
        **terms(tournament),
        "tiebreaks": tournament.tiebreaks.split(),
        "paused": tournament.paused_at is not None,
        "players": players,
        "organiser": tournament.organiser.username,
        "co_organiser": second.username if second else None,
    }


def standing_row(state: TournamentState, user_id: int) -> protocol.StandingRow:
    standing = state.standings[user_id]
    return {
        "rank": standing.rank,
        "username": state.user(user_id).username,
        "points": standing.points,
        "tiebreaks": {name.value: round(value, 2) for name, value in standing.tiebreaks.items()},
        "status": state.entrants[user_id].status,
        "streak": state.system is System.ARENA and arena.is_on_a_streak(state.cards[user_id]),
    }


def pairing_row(state: TournamentState, board: Board) -> protocol.PairingRow:
    return {
        "round": board.round,
        "board": board.number,
        "opener": state.user(board.opener).username,
        "second": state.user(board.second).username if board.second else None,
        "table": board.table,
        "game": board.game,
        "result": board.result.value or None,
        "corrected": board.corrected,
    }


def announcement_row(announcement: Announcement) -> protocol.AnnouncementRow:
    by, about, pairing = announcement.by, announcement.about, announcement.pairing
    return {
        "kind": announcement.kind,
        "by": by.username if by else None,
        "about": about.username if about else None,
        "opener": pairing.opener.username if pairing else None,
        "second": pairing.second.username if pairing and pairing.second else None,
        "round": pairing.round if pairing else None,
        "value": announcement.value,
        "at": announcement.at.isoformat(),
    }


def tournament_message(state: TournamentState, most: int) -> protocol.TournamentMessage:
    return {
        "type": "tournament",
        "players": len(state.field),
        "standings": [standing_row(state, user_id) for user_id in list(state.standings)[:most]],
        "pairings": [pairing_row(state, board) for board in _current_boards(state)[:most]],
        "announcements": list(map(announcement_row, state.announcements[:_ANNOUNCEMENTS_SHOWN])),
    }


def boards_message(state: TournamentState) -> protocol.BoardsMessage:
    """The top games in progress, and then the top ones that are over."""
    boards = sorted((b for b in _current_boards(state) if b.game), key=lambda b: bool(b.result))
    ids = [board.game for board in boards[:LIVE_BOARDS_SHOWN]]
    games = Game.objects.filter(pk__in=ids).only("line").order_by("pk")
    return {
        "type": "boards",
        "moves": {game.id: game.moves for game in games},
        "missing": _missing(state),
    }


def _missing(state: TournamentState) -> list[str]:
    if state.all_at_once:
        return []
    if state.tournament.status == Tournament.Status.OPEN:
        people = User.objects.filter(pk__in=state.active[:_MISSING_LOOKED_FOR], connections=None)
    else:
        tables = [board.table for board in state.unfinished[:_MISSING_LOOKED_FOR]]
        people = User.objects.filter(seats__table__in=tables, seats__awaited=True)
    return sorted(people.values_list("username", flat=True))


def progress_message(
    state: TournamentState, user_id: int | None, organises: bool, now: datetime
) -> protocol.ProgressMessage:
    until = progress.counts_down_to(state)
    message: protocol.ProgressMessage = {
        "type": "progress",
        "phase": progress.phase(state),
        "system": state.tournament.system,
        "round": state.tournament.round,
        "rounds": progress.planned_rounds(state),
        "unfinished": len(state.unfinished),
        "seconds": max(0, (until - now).total_seconds()) if until else None,
        "you": _own_place(state, user_id) if user_id and user_id in state.entrants else None,
        "actions": progress.actions(state, user_id, organises),
    }
    if state.all_at_once:
        message["slow"] = True
    return message


def _own_place(state: TournamentState, user_id: int) -> protocol.OwnPlace:
    entrant, board = state.entrants[user_id], state.latest_boards.get(user_id)
    if state.all_at_once:
        board = next((b for b in state.unfinished if user_id in (b.opener, b.second)), None)
    elif board and state.system is not System.ARENA and board.round != state.tournament.round:
        board = None
    return {
        "status": entrant.status,
        "standing": standing_row(state, user_id) if user_id in state.standings else None,
        "pairing": pairing_row(state, board) if board else None,
        "wants_bye": entrant.wants_bye,
    }


def _current_boards(state: TournamentState) -> list[Board]:
    if state.all_at_once:
        return state.unfinished + [board for board in state.boards if board.result and board.second]
    if state.system is not System.ARENA:
        return [board for board in state.boards if board.round == state.tournament.round]
    recent = [board for board in state.boards if board.result][: -LIVE_BOARDS_SHOWN - 1 : -1]
    return state.unfinished + recent
