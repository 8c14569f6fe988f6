"""Games for which the site chooses the players, many at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from django.utils import timezone

from accounts.models import User
from games.models import Game, Seat, Table
from games.models.terms import Terms
from games.play.commands.players import cancel_seeks_and_challenges
from games.play.commands.seats import give_up_seat, lock_tables_of
from games.play.commands.start import new_game
from games.play.locked_table import LockedTable
from games.play.policy import Policy, policy_of
from games.play.queries import timing
from games.play.slow import table_notifications
from games.play.slow.queries import vacation_ends
from games.rules import Colour


class LockedPlayers:
    """People whose rows are locked, with every table at which they sit."""

    def __init__(self, locked_tables: dict[str, LockedTable]) -> None:
        self._exclusive = {
            seat.user_id: locked
            for locked in locked_tables.values()
            for seat in locked.seats.values()
            if seat.exclusive
        }
        self.busy = {user_id for user_id, locked in self._exclusive.items() if locked.live_game}

    def begin_games(self, terms: Terms, pairs: Sequence[tuple[User, User]]) -> list[Game]:
        """Seat each pair, black first, at a new table. For a live game, none may be `busy`.

        Other games' moves wait for this, so it makes a few statements however many games there are.
        """
        people, now = list({user for pair in pairs for user in pair}), timezone.now()
        policy = policy_of(terms)
        vacations = {} if policy.needs_presence else vacation_ends(people)
        for user in people if policy.needs_presence else []:
            if locked := self._exclusive.get(user.pk):
                give_up_seat(locked, user)
        tables, games = [], []
        seats: list[Seat] = []
        for black, white in pairs:
            table = Table(owner=black, created_at=now, **terms.terms())
            game = new_game(table, black, white, now)
            table.game_id, game.turn_id, game.version = game.id, 1, 1
            at_table = {colour: _seat(game, colour, policy, vacations) for colour in Colour}
            game.turn_started_at = timing.clock_starts_at(at_table[Colour.BLACK], now)
            deadline = timing.next_deadline(game, at_table)
            game.deadline = deadline.at if deadline else None
            tables.append(table)
            games.append(game)
            seats += at_table.values()
        # A table and its game name each other, which the database checks only at the commit.
        Table.objects.bulk_create(tables)
        Game.objects.bulk_create(games)
        Seat.objects.bulk_create(seats)
        if policy.needs_presence:
            cancel_seeks_and_challenges(*people)
        if policy.notifies:
            table_notifications.of_paired_games(games)
        return games


@contextmanager
def lock_for_pairing(users: list[User]) -> Iterator[LockedPlayers]:
    with lock_tables_of(users) as locked_tables:
        yield LockedPlayers(locked_tables)


def _seat(game: Game, colour: Colour, policy: Policy, vacations: dict[int, datetime]) -> Seat:
    return Seat(
        table_id=game.table_id,
        colour=colour.value,
        user=game.player(colour),
        exclusive=policy.exclusive_seat,
        away_since=game.started_at,
        awaited=policy.needs_presence,
        vacation_until=vacations.get(game.player(colour).pk),
    )
