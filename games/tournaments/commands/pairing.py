"""Pairs a round: worked out under no lock, then stored with its games in one transaction."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from games.models import Entrant, Game, Job, Pairing, Seat, Tournament
from games.play.commands.paired_games import LockedPlayers, lock_for_pairing
from games.play.commands.players import notify
from games.play.queries.tables import AT_A_LIVE_GAME
from games.play.queries.timing import NO_SHOW_LIMIT
from games.runtime.jobs import queue, runner
from games.runtime.sockets.protocol import MatchedMessage
from games.tournaments.commands.entries import pause
from games.tournaments.commands.locking import announce, close, lock_tournament
from games.tournaments.queries import progress
from games.tournaments.queries.state import Board, TournamentState, load
from games.tournaments.systems import arena, round_robin, swiss
from games.tournaments.systems.results import Pair, Result, System, forfeit

# Up to this many, pairing takes less time than starting a process would.
_PAIRED_IN_PROCESS = 64
_PAIRING_SECONDS = 120


class _Proposal(NamedTuple):
    pairs: list[Pair] | None
    """None if no legal pairing is left."""
    requested_byes: Sequence[int] = ()


def _pair(lease: queue.Lease) -> queue.Result | None:
    """Returns None, to be run again, if the event has changed in a way that spoils the proposal.

    Also after each round of a slow event, so that no transaction is long.
    """
    tournament = Tournament.objects.filter(pk=lease.job.arguments["tournament"]).first()
    if tournament is None or not _is_due(seen := load(tournament)):
        return {}
    proposal = _propose(seen, lease)
    with lock_tournament(tournament.id) as locked:
        lease.save()
        state = seen if locked.version == tournament.version else load(locked)
        if not _is_due(state) or locked.round != tournament.round:
            return {}
        if state is not seen and not _still_holds(seen, state):
            return None
        if proposal.pairs is None:
            _wait_or_end(locked, state)
        elif proposal.pairs:
            _store(locked, state, proposal.pairs, proposal.requested_byes)
    return None if state.all_at_once else {}


def _wait_or_end(tournament: Tournament, state: TournamentState) -> None:
    """No legal pairing is left, unless someone who is paused comes back."""
    now, notice = timezone.now(), {"kind": "awaits_paused", "value": str(tournament.round + 1)}
    earlier = tournament.announcements.filter(**notice).first()
    until = (earlier.at if earlier else now) + progress.WAITS_FOR_THE_PAUSED
    if state.has_paused_players and now < until:
        tournament.next_round_at = until
        if not earlier:
            announce(tournament, notice["kind"], value=notice["value"])
    else:
        close(tournament, Tournament.Status.FINISHED)
        announce(tournament, "unpairable")


def _pause_event(job: Job) -> None:
    with lock_tournament(job.arguments["tournament"]) as tournament:
        if tournament.status == Tournament.Status.RUNNING and not tournament.paused_at:
            tournament.paused_at = timezone.now()
            announce(tournament, "pairing_failed")


JOB = queue.Kind(
    "pairing", _pair, at_once=2, retry_seconds=(1, 1, 2, 5, 10), on_failure=_pause_event
)


def has_rounds_to_pair(state: TournamentState) -> bool:
    return len(state.active) >= 2 and state.tournament.round < state.tournament.rounds


def arena_has_a_pair(state: TournamentState, now: datetime) -> bool:
    # Among any three there are two who did not just play each other.
    return bool(arena.pair(_free_in_arena(state, now)[:3], len(state.active) == 2))


def waiting_boards_to_settle(state: TournamentState, now: datetime) -> list[Board]:
    waiting = [board for board in state.unfinished if board.waits_until]
    busy = _busy([key for board in waiting for key in _players(board)]) if waiting else set()
    return [
        board
        for board in waiting
        if busy.isdisjoint(_players(board))
        or not all(map(state.is_active, _players(board)))
        or (board.waits_until or now) <= now
    ]


def settle_waiting_boards(state: TournamentState) -> None:
    """Begin those whose players are free now. Whoever is still busy at the limit is a no-show."""
    tournament, now = state.tournament, timezone.now()
    ids = [board.id for board in waiting_boards_to_settle(state, now)]
    pairings = list(Pairing.objects.filter(pk__in=ids))
    users = [state.user(key) for p in pairings for key in _players_of(p)]
    with lock_for_pairing(users) as players:
        _begin_or_forfeit(tournament, state, players, pairings)
        for pairing in pairings:
            if pairing.waits_until and pairing.waits_until <= now:
                free = [key not in players.busy for key in _players_of(pairing)]
                pairing.unplayed, pairing.waits_until = forfeit(*free), None
                late = players.busy.intersection(_players_of(pairing))
                pause(Q(tournament=tournament, user__in=late))
            pairing.save()


def _is_due(state: TournamentState) -> bool:
    tournament = state.tournament
    if tournament.status != Tournament.Status.RUNNING or tournament.paused_at:
        return False
    if state.system is System.ARENA:
        return True
    if state.all_at_once:
        return has_rounds_to_pair(state)
    called = tournament.next_round_at is not None and tournament.next_round_at <= timezone.now()
    return called and not state.unfinished and has_rounds_to_pair(state)


def _propose(state: TournamentState, lease: queue.Lease) -> _Proposal:
    if state.system is System.ROUND_ROBIN:
        return _Proposal(round_robin.pair(state.field, state.tournament.round + 1))
    if state.system is System.ARENA:
        # It tries only neighbours in the standings, so it is quick in any field.
        free = _free_in_arena(state, timezone.now())
        return _Proposal(arena.pair(free, allow_rematch=len(state.active) == 2))
    byes = [key for key in state.active if state.entrants[key].wants_bye]
    others = [key for key in state.active if key not in byes]
    if byes and len(others) >= 2 and (pairs := _pair_swiss(state, others, lease)):
        return _Proposal(pairs, byes)
    # Where the others cannot be paired among themselves, nobody sits out.
    return _Proposal(_pair_swiss(state, state.active, lease))


def _pair_swiss(
    state: TournamentState, user_ids: Sequence[int], lease: queue.Lease
) -> list[Pair] | None:
    players = [swiss.Player.of(key, state.cards[key], state.scoring) for key in user_ids]
    if len(players) <= _PAIRED_IN_PROCESS:
        return swiss.pair(players)
    return runner.in_helper(lease, _PAIRING_SECONDS, swiss.pair, players, awaited=True)


def _still_holds(seen: TournamentState, state: TournamentState) -> bool:
    """In a large field a newcomer waits for the next round, or pairing might never catch up."""
    if state.system is System.ARENA:
        return set(seen.active) <= set(state.active)
    small = len(state.active) <= _PAIRED_IN_PROCESS
    return (
        seen.boards == state.boards
        and (seen.active == state.active if small else set(seen.active) <= set(state.active))
        and all(e.wants_bye == state.entrants[key].wants_bye for key, e in seen.entrants.items())
    )


def _store(
    tournament: Tournament, state: TournamentState, pairs: list[Pair], requested_byes: Sequence[int]
) -> None:
    tournament.round += 1
    tournament.next_round_at = None
    waits_until = timezone.now() + NO_SHOW_LIMIT
    rows = [
        *((opener, second, "" if second else Result.BYE) for opener, second in pairs),
        *((player, None, Result.REQUESTED_BYE) for player in requested_byes),
    ]
    pairings = [
        Pairing(
            tournament=tournament,
            round=tournament.round,
            board=board,
            opener_id=opener,
            second_id=second,
            unplayed=unplayed,
            waits_until=None if unplayed else waits_until,
        )
        for board, (opener, second, unplayed) in enumerate(rows, 1)
    ]
    users = [state.user(key) for p in pairings for key in _players_of(p)]
    with lock_for_pairing(users) as players:
        _begin_or_forfeit(tournament, state, players, [p for p in pairings if p.second_id])
        Pairing.objects.bulk_create(pairings)
        with_bye = [pairing.opener_id for pairing in pairings if not pairing.second_id]
        tournament.entrants.filter(user__in=with_bye).update(wants_bye=False)


def _begin_or_forfeit(
    tournament: Tournament, state: TournamentState, players: LockedPlayers, pairings: list[Pairing]
) -> None:
    """Leaves waiting those with a player who is in another game. The caller saves the pairings."""
    # Read under the players' locks, because a ban or a no-show does not take the tournament's.
    playing = tournament.entrants.filter(status=Entrant.Status.ACTIVE, user__is_active=True)
    active = set(playing.values_list("user", flat=True))
    to_begin = []
    for pairing in pairings:
        came = [key in active for key in _players_of(pairing)]
        if not all(came):
            pairing.unplayed, pairing.waits_until = forfeit(*came), None
        elif state.all_at_once or players.busy.isdisjoint(_players_of(pairing)):
            to_begin.append(pairing)
    users = [(state.user(p.opener_id), state.user(p.second_id or 0)) for p in to_begin]
    for pairing, game in zip(to_begin, players.begin_games(tournament, users), strict=True):
        pairing.game, pairing.waits_until = game, None
        _call_to_the_board(state, game)


def _call_to_the_board(state: TournamentState, game: Game) -> None:
    matched = MatchedMessage(type="matched", table=game.table_id, tournament=state.tournament.id)
    if state.all_at_once:
        matched["slow"] = True
    notify([game.black_id, game.white_id], matched)


def _free_in_arena(state: TournamentState, now: datetime) -> list[arena.Player]:
    return progress.free_in_arena(state, _busy(state.active), now)


def _busy(user_ids: Collection[int]) -> set[int]:
    seats = Seat.objects.filter(AT_A_LIVE_GAME, exclusive=True, user__in=user_ids)
    return set(seats.values_list("user", flat=True))


def _players(board: Board) -> list[int]:
    return [key for key in (board.opener, board.second) if key]


def _players_of(pairing: Pairing) -> list[int]:
    return [key for key in (pairing.opener_id, pairing.second_id) if key]
