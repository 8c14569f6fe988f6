"""What clients send to a table, or to any socket. docs/protocol.md describes each message."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from games.models.labels import OfferKind
from games.rules import Colour, MalformedMoveError, Point, actions
from games.rules.point import parse_move
from games.runtime.refusals import RefusedError
from games.runtime.sockets.protocol import CallSignal, SignalKind
from games.runtime.sockets.requests import Pong, Request, Sync


class Sit(Request):
    type: Literal["sit"]
    seat: Colour


class Ready(Request):
    type: Literal["ready"]
    ready: bool = True


class Turn(Request):
    turn_id: int

    def action(self) -> actions.Action:
        raise NotImplementedError


class Play(Turn):
    type: Literal["move", "propose"]
    point: str

    def action(self) -> actions.Action:
        try:
            if self.type == "propose":
                return actions.Propose(Point.parse(self.point))
            return parse_move(self.point)
        except MalformedMoveError:
            raise RefusedError("bad_point") from None


class Choose(Turn):
    type: Literal["choose"]
    colour: Colour

    def action(self) -> actions.Action:
        return actions.Choose(self.colour)


class Declare(Turn):
    type: Literal["declare"]
    count: int

    def action(self) -> actions.Action:
        return actions.Declare(self.count)


class Hint(Request):
    type: Literal["hint"]
    turn_id: int


class Offer(Request):
    type: Literal["offer"]
    kind: OfferKind


class Answer(Request):
    type: Literal["answer"]
    offer: int
    accept: bool


class Withdraw(Request):
    type: Literal["withdraw"]
    offer: int


class Claim(Request):
    type: Literal["claim"]
    result: Literal["win", "draw"]


class Quit(Request):
    type: Literal["resign", "abort", "leave"]
    colour: Colour | None = None


class Chat(Request):
    type: Literal["chat"]
    text: str


class Ring(Request):
    type: Literal["call"]


class AcceptCall(Request):
    type: Literal["call_accept"]
    call: int


class HangUp(Request):
    type: Literal["call_end"]
    call: int
    reason: Literal["failed", "no_microphone"] | None = None


class ResumeCall(Request):
    type: Literal["call_resume"]
    call: int
    key: str


class Signal(Request):
    type: Literal["call_signal"]
    call: int
    kind: SignalKind
    round: int = Field(default=0, ge=0, lt=2**31)
    data: str = ""

    def relayed(self) -> CallSignal:
        return {
            "type": self.type,
            "call": self.call,
            "kind": self.kind,
            "round": self.round,
            "data": self.data,
        }


CallAction = Ring | AcceptCall | HangUp | ResumeCall | Signal

TableAction = (
    Sit | Ready | Play | Choose | Declare | Hint | Offer | Answer | Withdraw | Claim | Quit | Chat
)

TABLE_REQUESTS: TypeAdapter[Any] = TypeAdapter(
    Annotated[Pong | Sync | TableAction | CallAction, Field(discriminator="type")]
)
