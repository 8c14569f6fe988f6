"""What clients send. docs/protocol.md describes each message."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from games.labels import OfferKind
from games.refusals import RefusedError
from games.rules import Colour

T = TypeVar("T")


class Request(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


class Pong(Request):
    type: Literal["pong"]
    id: int


class Sync(Request):
    type: Literal["sync"]


class Sit(Request):
    type: Literal["sit"]
    seat: Colour


class Ready(Request):
    type: Literal["ready"]
    ready: bool = True


class Play(Request):
    type: Literal["move"]
    point: str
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


class Chat(Request):
    type: Literal["chat"]
    text: str


TableAction = Sit | Ready | Play | Offer | Answer | Withdraw | Claim | Quit | Chat

TABLE_REQUESTS: TypeAdapter[Any] = TypeAdapter(
    Annotated[Pong | Sync | TableAction, Field(discriminator="type")]
)
LOBBY_REQUESTS: TypeAdapter[Any] = TypeAdapter(Annotated[Pong | Sync, Field(discriminator="type")])


def parse(requests: TypeAdapter[T], text: str) -> T:
    try:
        return requests.validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
    if problem["type"].startswith("union_tag"):
        raise RefusedError("unknown_type")
    if not problem["loc"]:
        raise RefusedError("bad_json")
    raise RefusedError("invalid", field=".".join(map(str, problem["loc"][1:])))
