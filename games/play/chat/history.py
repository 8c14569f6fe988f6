from collections.abc import Iterable

from games.runtime.events import ChatEvent

RECENT_MESSAGES = 50


class SentHistory:
    """The chat that a socket was sent from the database, and that the hub may yet bring it."""

    def __init__(self, message_ids: Iterable[int] = ()) -> None:
        self._ids = tuple(message_ids)

    def covers(self, event: ChatEvent) -> bool:
        """Whether the message was sent, or was too old to be."""
        key = event["message"]["id"]
        too_old = len(self._ids) >= RECENT_MESSAGES and key < self._ids[0]
        # What the spectators wrote is news to the players, however old.
        return key in self._ids or (too_old and not event["only_for"])
