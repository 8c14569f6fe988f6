"""A tournament as it stands. Results are read from the games, and standings from the results."""

import threading
import time
from collections import OrderedDict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, OuterRef, Subquery

from accounts.models import User
from games.models import Announcement, Entrant, Pairing, Tournament
from games.models.labels import Reason
from games.play.policy import policy_of
from games.rules import Colour
from games.runtime.refusals import RefusedError
from games.tournaments.systems import results
from games.tournaments.systems.results import CardRow, Meeting, Result, Scoring, System
from games.tournaments.systems.standings import Standing, TieBreak, standings

# A player's new name changes no version.
_KEPT_SECONDS = 60
_EVENTS_KEPT = 50


class Board(NamedTuple):
    """A pairing with its result."""

    id: int
    round: int
    number: int
    opener: int
    second: int | None
    result: Result
    corrected: bool
    game: str | None
    table: str | None
    ended_at: datetime | None
    waits_until: datetime | None


@dataclass
class TournamentState:
    """Threads share one, so it is never changed once read."""

    tournament: Tournament
    boards: list[Board]
    entrants: dict[int, Entrant]
    """By user id, in order of seed."""

    @property
    def system(self) -> System:
        return System(self.tournament.system)

    @property
    def all_at_once(self) -> bool:
        """Every round is paired at the start, and nobody is waited for or called to a board."""
        return not policy_of(self.tournament).needs_presence

    @property
    def scoring(self) -> Scoring:
        stored = self.tournament
        return Scoring(stored.win_points, stored.draw_points, stored.bye_points)

    @property
    def tiebreaks(self) -> list[TieBreak]:
        return [TieBreak(name) for name in self.tournament.tiebreaks.split()]

    @cached_property
    def field(self) -> list[int]:
        """Those in the standings: everyone who has taken part, or is about to."""
        return [key for key, e in self.entrants.items() if e.number or self.is_active(key)]

    @cached_property
    def active(self) -> list[int]:
        return [user_id for user_id in self.entrants if self.is_active(user_id)]

    @cached_property
    def unfinished(self) -> list[Board]:
        return [board for board in self.boards if board.result is Result.PENDING]

    @cached_property
    def latest_boards(self) -> dict[int, Board]:
        return {key: b for b in self.boards for key in (b.opener, b.second) if key is not None}

    @cached_property
    def boards_by_player(self) -> dict[tuple[int, int], Board]:
        """By round and user id."""
        return {(b.round, key): b for b in self.boards for key in (b.opener, b.second) if key}

    @cached_property
    def cards(self) -> dict[int, list[CardRow]]:
        return results.cards(self.field, self._meetings)

    @cached_property
    def standings(self) -> dict[int, Standing]:
        """By user id, best first."""
        ranked = standings(self.field, self._meetings, self.system, self.scoring, self.tiebreaks)
        return {standing.player: standing for standing in ranked}

    @cached_property
    def announcements(self) -> list[Announcement]:
        related = ("by", "about", "pairing__opener", "pairing__second")
        return list(self.tournament.announcements.select_related(*related).order_by("-id"))

    @cached_property
    def _meetings(self) -> list[Meeting]:
        return [Meeting(b.round, b.opener, b.second, b.result) for b in self.boards]

    @property
    def has_paused_players(self) -> bool:
        return any(entrant.status == Entrant.Status.PAUSED for entrant in self.entrants.values())

    def is_active(self, user_id: int) -> bool:
        entrant = self.entrants[user_id]
        return entrant.status == Entrant.Status.ACTIVE and entrant.user.is_active

    def user(self, user_id: int) -> User:
        return self.entrants[user_id].user


def load(tournament: Tournament) -> TournamentState:
    # Pairings first: every player whom they name is then sure to be among the entrants.
    rows = tournament.pairings.order_by("round", "board").values_list(
        *("id", "round", "board", "opener", "second", "corrected", "unplayed", "waits_until"),
        *("game", "game__table", "game__ended_at", "game__reason", "game__winner", "game__black"),
    )
    boards = []
    for key, number, board, opener, second, corrected, unplayed, waits, *game in rows:
        game_id, table_id, ended_at, reason, winner, black = game
        played = _result_of_game(reason, winner, opener_is_black=black == opener)
        result = Result(corrected or unplayed or played)
        place = game_id, table_id, ended_at, waits
        boards.append(Board(key, number, board, opener, second, result, bool(corrected), *place))
    entrants = sorted(
        tournament.entrants.select_related("user"),
        key=lambda e: (e.number is None, e.number, -e.rating, e.pk),
    )
    return TournamentState(tournament, boards, {entrant.user_id: entrant for entrant in entrants})


def _result_of_game(reason: str | None, winner: str | None, opener_is_black: bool) -> Result:
    if not reason:
        return Result.PENDING
    opener_won = bool(winner) and (winner == Colour.BLACK) == opener_is_black
    if reason in (Reason.FORFEITED, Reason.ABANDONED):
        return results.forfeit(opener_won, bool(winner) and not opener_won)
    if reason == Reason.ABORTED:
        return Result.VOID
    return Result.DRAW if not winner else Result.OPENER if opener_won else Result.SECOND


_kept: OrderedDict[str, tuple[object, TournamentState]] = OrderedDict()
_keeping = threading.Lock()


def current(tournament_id: str) -> TournamentState:
    """For readers. It costs one query unless something has changed since this process last asked.

    A game's ending does not lock the tournament, so it leaves the version alone. It shows in the
    number of games in progress, which only falls between one version and the next.
    """
    live = Pairing.objects.filter(
        tournament=OuterRef("pk"), game__isnull=False, game__ended_at=None
    )
    count = Subquery(live.values("tournament").annotate(count=Count("pk")).values("count"))
    tournament = Tournament.objects.annotate(live=count).filter(pk=tournament_id).first()
    if tournament is None:
        raise RefusedError("no_such_tournament")
    stamp = tournament.version, tournament.live, time.monotonic() // _KEPT_SECONDS
    with _keeping:
        kept = _kept.get(tournament_id)
    state = kept[1] if kept and kept[0] == stamp else load(tournament)
    with _keeping:
        _kept[tournament_id] = stamp, state
        _kept.move_to_end(tournament_id)
        if len(_kept) > _EVENTS_KEPT:
            _kept.popitem(last=False)
    return state
