"""Every message that the server sends on a socket. docs/protocol.md explains each.

`static/js/protocol.d.ts` is generated from this file and from the features' `requests.py`.
"""

import json
from typing import Literal, NotRequired, TypedDict

from games.models.labels import OfferKind
from games.rules import Colour, Rule
from games.rules.openings import Opening


class Person(TypedDict):
    username: str
    avatar: str
    kind: str
    bot: bool


class Rating(TypedDict):
    rating: int
    deviation: int
    provisional: bool
    games: int


class Seat(Person):
    ready: bool
    connected: bool
    rating: Rating | None


class Seats(TypedDict):
    black: Seat | None
    white: Seat | None


class Clock(TypedDict):
    initial: int
    increment: int
    per_move: int | None
    days: NotRequired[int]


class Terms(TypedDict):
    rule: Rule
    size: int
    opening: Opening
    clock: Clock | None
    rated: bool
    private: bool
    computer_level: int | None
    one_screen: bool


# To any socket


class AckMessage(TypedDict):
    type: Literal["ack"]
    ref: str


class ErrorMessage(TypedDict):
    type: Literal["error"]
    code: str
    message: str
    ref: NotRequired[str]


class HeartbeatMessage(TypedDict):
    type: Literal["heartbeat"]
    id: int
    version: NotRequired[int]
    table_version: NotRequired[int]


class ChatMessage(TypedDict):
    type: Literal["chat"]
    id: int
    username: str | None
    text: str
    notice: str | None
    spectator: bool
    at: str


class ChatRemovedMessage(TypedDict):
    type: Literal["chat_removed"]
    ids: list[int]
    username: str | None


# To a table


class TableMessage(Terms):
    type: Literal["table"]
    id: str
    version: int
    colours: str
    rematch: bool
    seats: Seats
    spectators: list[str]


class Step(TypedDict):
    name: str
    place: bool
    area: list[str] | None
    square: int | None
    choose: bool
    declare: int | None
    declared: int | None
    propose: int | None
    proposals: list[str]


class OpenOffer(TypedDict):
    id: int
    kind: OfferKind
    by: str


class Clocks(TypedDict):
    black: float
    white: float
    running: Colour | None
    move: float | None


class Result(TypedDict):
    winner: Colour | None
    reason: str
    scored: bool


class RatingChange(TypedDict):
    before: int
    change: int


class RatingChanges(TypedDict):
    black: RatingChange
    white: RatingChange


class NamedOpening(TypedDict):
    code: str
    name: str


class GameMessage(TypedDict):
    type: Literal["game"]
    id: str
    version: int
    turn_id: int
    moves: list[str]
    black: str
    white: str
    to_act: str | None
    colour_to_act: Colour | None
    opener: Colour
    underway: bool
    coached: bool
    step: Step | None
    named_opening: NamedOpening | None
    can_undo: list[Colour]
    can_pass: bool
    forbidden: list[str]
    offer: OpenOffer | None
    clocks: Clocks | None
    clock_pause: float
    abort_in: float | None
    may_abort_in: dict[Colour, float]
    claim_in: dict[Colour, float]
    result: Result | None
    rating_changes: RatingChanges | None
    winning_line: list[str]
    deadline: NotRequired[str]
    vacations: NotRequired[dict[Colour, str]]


class LineMove(TypedDict):
    move: str
    text: str
    stones: list[str]


class Explanation(TypedDict):
    text: str
    stones: list[str]
    points: list[str]
    line: list[LineMove]


class HintMessage(TypedDict):
    type: Literal["hint"]
    turn_id: int
    action: str
    explanation: Explanation | None


class IceServer(TypedDict):
    urls: list[str]
    username: NotRequired[str]
    credential: NotRequired[str]


class RtcConfiguration(TypedDict):
    iceServers: list[IceServer]
    iceTransportPolicy: Literal["all", "relay"]


# "from" is a keyword, so it cannot be written in a class.
_FromAndTo = TypedDict("_FromAndTo", {"from": str, "to": str})


class CallMessage(_FromAndTo):
    type: Literal["call"]
    id: int
    state: Literal["ringing", "active", "ended"]
    here: bool
    away: bool
    reason: str | None
    key: NotRequired[str]
    rtc: NotRequired[RtcConfiguration]


SignalKind = Literal["offer", "answer", "candidate", "muted", "unmuted"]


class CallSignal(TypedDict):
    type: Literal["call_signal"]
    call: int
    kind: SignalKind
    round: int
    data: str


# To the lobby


class Challenge(Terms, _FromAndTo):
    id: str
    colour: Colour | None


class OwnSeat(TypedDict):
    table: str
    opponent: str | None
    waiting: bool
    invited: bool


class PendingMessage(TypedDict):
    type: Literal["pending"]
    seek: Terms | None
    challenges: list[Challenge]
    playing: str | None
    seat: OwnSeat | None
    awaited: NotRequired[bool]


class MatchedMessage(TypedDict):
    type: Literal["matched"]
    table: str
    tournament: NotRequired[str]
    slow: NotRequired[bool]


class InboxMessage(TypedDict):
    type: Literal["inbox"]
    your_turn: int
    unread: int
    to_see: list[str]
    latest: str | None


class ChallengeEndedMessage(TypedDict):
    type: Literal["challenge_ended"]
    challenge: str
    outcome: str


class TableSummary(Terms):
    id: str
    colours: str
    seats: Seats
    game: str | None
    playing: bool
    moves: list[str]


class TablesMessage(TypedDict):
    type: Literal["tables"]
    order: list[str]
    changed: list[TableSummary]


PlayerStatus = Literal["idle", "ready", "playing", "watching"]


class OnlinePlayer(Person):
    status: PlayerStatus


class OnlineMessage(TypedDict):
    type: Literal["online"]
    count: int
    players: list[OnlinePlayer]


# To a tournament


class StandingRow(TypedDict):
    rank: int
    username: str
    points: float
    tiebreaks: dict[str, float]
    status: str
    streak: bool


class PairingRow(TypedDict):
    round: int
    board: int
    opener: str
    second: str | None
    table: str | None
    game: str | None
    result: str | None
    corrected: bool


class AnnouncementRow(TypedDict):
    kind: str
    by: str | None
    about: str | None
    opener: str | None
    second: str | None
    round: int | None
    value: str
    at: str


class TournamentMessage(TypedDict):
    type: Literal["tournament"]
    players: int
    standings: list[StandingRow]
    pairings: list[PairingRow]
    announcements: list[AnnouncementRow]


class BoardsMessage(TypedDict):
    type: Literal["boards"]
    moves: dict[str, list[str]]
    missing: list[str]


Phase = Literal["open", "playing", "break", "paused", "short_of_players", "finished", "cancelled"]


class OwnPlace(TypedDict):
    status: str
    standing: StandingRow | None
    pairing: PairingRow | None
    wants_bye: bool


class ProgressMessage(TypedDict):
    type: Literal["progress"]
    phase: Phase
    system: str
    round: int
    rounds: int
    unfinished: int
    seconds: float | None
    you: OwnPlace | None
    actions: list[str]
    slow: NotRequired[bool]


class StudyStep(TypedDict):
    node: int
    move: str
    label: NotRequired[str]


class Twin(TypedDict):
    chapter: str
    node: int
    turned: bool
    comment: str
    next: list[StudyStep]


class NodeView(TypedDict):
    chapter: str
    version: int
    node: int
    rule: str
    size: int
    setup: list[str]
    path: list[StudyStep]
    comment: str
    title: str
    labels: dict[str, str]
    marks: dict[str, str]
    accepted: bool
    position: list[str] | None
    forbidden: list[str]
    winning_line: list[str]
    next: list[StudyStep]
    line: list[StudyStep]
    twins: list[Twin]


class StudyMessage(TypedDict):
    type: Literal["study"]
    version: int
    presenter: str | None
    presented: NodeView | None


ServerMessage = (
    AckMessage
    | ErrorMessage
    | HeartbeatMessage
    | ChatMessage
    | ChatRemovedMessage
    | TableMessage
    | GameMessage
    | HintMessage
    | CallMessage
    | CallSignal
    | PendingMessage
    | MatchedMessage
    | InboxMessage
    | StudyMessage
    | ChallengeEndedMessage
    | TablesMessage
    | OnlineMessage
    | TournamentMessage
    | BoardsMessage
    | ProgressMessage
)


_ENCODER = json.JSONEncoder(separators=(",", ":"))


def encode(message: ServerMessage) -> str:
    return _ENCODER.encode(message)
