"""What the hub carries. An event may go through Redis, so it holds only what JSON can."""

from typing import Literal, NotRequired, TypedDict

from games.runtime.sockets import protocol


class TableEvent(TypedDict):
    kind: Literal["table"]
    version: int
    text: str
    """The message, serialised once for everyone who will get it."""
    seated: list[str]


class GameEvent(TypedDict):
    kind: Literal["game"]
    version: int
    text: str
    turn_id: int
    to_act: str | None


class ChatEvent(TypedDict):
    kind: Literal["chat"]
    message: protocol.ChatMessage
    about: str
    """Whom a notice names. Each socket puts the notice into its reader's language."""
    hidden_from: list[int]
    only_for: list[int] | None


class ChatRemovedEvent(TypedDict):
    kind: Literal["chat_removed"]
    message: protocol.ChatRemovedMessage


class CallEvent(TypedDict):
    kind: Literal["call"]
    version: int
    connections: list[str]
    message: protocol.CallMessage
    signal: NotRequired[protocol.CallSignal]


LobbyNews = protocol.MatchedMessage | protocol.ChallengeEndedMessage


class PendingEvent(TypedDict):
    """Lobby sockets send the message, if there is one, and then read what is now pending."""

    kind: Literal["pending"]
    message: LobbyNews | None


class StudyEvent(TypedDict):
    kind: Literal["study"]
    message: protocol.StudyMessage
    readers: list[int] | None
    """None if anyone with the link may read it."""


class BareEvent(TypedDict):
    kind: Literal["inbox", "logged_out", "reconnect", "wake"]


StateEvent = TableEvent | GameEvent
Event = (
    StateEvent | ChatEvent | ChatRemovedEvent | CallEvent | PendingEvent | StudyEvent | BareEvent
)

WAKE: BareEvent = {"kind": "wake"}
"""For a background loop, which then looks in the database for its work."""
