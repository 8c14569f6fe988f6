"""The frame of every command at a table: lock, load, change, save, and publish after the commit."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.prepared import store
from games.models import ChatMessage, Game, Offer
from games.play.queries import events, timing
from games.play.queries.state import TableState, find_table, load_parts
from games.play.slow import table_notifications
from games.rules import Colour
from games.runtime import arrivals
from games.runtime.events import WAKE, Event, StateEvent
from games.runtime.hub import COMPUTER_TOPIC, DEADLINE_TOPIC, publish_on_commit, table_topic
from games.runtime.refusals import RefusedError

# The worker's own scan finds any deadline further off than this.
_SOON = timedelta(seconds=2)


@dataclass
class LockedTable(TableState):
    """A locked table. A command changes it and sets the flags; `flush` does the rest."""

    table_changed: bool = False
    game_changed: bool = False

    def game_played_by(self, user: User, at: datetime | None = None) -> tuple[Game, Colour]:
        """The game in progress when the request arrived and the user's colour, or a refusal."""
        game = self.game
        if game is None:
            raise RefusedError("no_game")
        colour = game.colour_of(user)
        if colour is None:
            raise RefusedError("not_a_player")
        # Past its deadline a game is decided, even if the worker has yet to record that.
        at = at or arrivals.request_arrived_at.get() or self.now
        if not game.is_live or (game.deadline and game.deadline + self.sending_delay(game) <= at):
            raise RefusedError("game_over")
        return game, colour

    def sending_delay(self, game: Game) -> timedelta:
        return arrivals.sending_delay(game.table_id, game.turn_id, game.turn_started_at)

    def begin_turn(self, game: Game, colour: Colour, keep_offer: bool = False) -> None:
        game.to_act, game.warned = colour.value, False
        game.turn_id += 1
        game.turn_started_at = timing.clock_starts_at(self.seats[colour], self.now)
        game.computer_due_at = self.now if game.player(colour).is_computer else None
        if self.offer is not None and not keep_offer:
            self.close_offer(Offer.Status.VOID)
            self.announce("offer_void")
        self.game_changed = True

    def close_offer(self, status: Offer.Status) -> None:
        if self.offer is not None:
            self.offer.status, self.offer.closed_at = status, self.now
            self.offer.save()
            self.offer = None
            self.game_changed = True

    def announce(self, notice: str, about: User | None = None, text: str = "") -> None:
        message = ChatMessage(
            table=self.table, user=about, notice=notice, text=text, sent_at=self.now
        )
        store(message)
        self.publish(events.chat_event(message))

    def flush(self) -> list[StateEvent]:
        """Save what has changed. Returns the new state, which is published after the commit."""
        game = self.game if self.game_changed else None
        changes: list[StateEvent] = []
        if game is not None:
            if game.rated and game.is_live and not game.underway:
                # Otherwise the chooser could look at a rated opening, and abort at no cost.
                game.underway = timing.chooser_sees_the_opening(game, self.seats)
            deadline = timing.next_deadline(game, self.seats)
            game.deadline = deadline.at if deadline else None
            game.version += 1
            self.save_game(game)
            if self.policy.notifies:
                table_notifications.bring_up_to_date(game, self.offer)
        if self.table_changed:
            self.table.version += 1
            store(self.table)
            changes.append(events.table_event(self))
        if game is not None:
            changes.append(events.game_event(self, game))
        for event in changes:
            self.publish(event)
        if game and game.computer_due_at is not None:
            publish_on_commit(COMPUTER_TOPIC, WAKE)
        if game and game.deadline is not None and game.deadline < self.now + _SOON:
            publish_on_commit(DEADLINE_TOPIC, WAKE)
        self.table_changed = self.game_changed = False
        return changes

    def save_game(self, game: Game) -> None:
        store(game)

    def publish(self, event: Event) -> None:
        publish_on_commit(table_topic(self.table.id), event)


@contextmanager
def lock_table(table_id: str) -> Iterator[LockedTable]:
    """Whoever locks several tables does so in order of id, and before any player's row."""
    with transaction.atomic():
        table = find_table(table_id, lock=True)
        if table is None:
            raise RefusedError("no_such_table")
        locked = LockedTable(table, *load_parts(table), now=timezone.now())
        yield locked
        locked.flush()
