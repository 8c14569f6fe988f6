"""What clients send to the lobby. docs/protocol.md describes each message."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from games.models.terms import ID_PATTERN
from games.play.requests import Chat
from games.play.settings import TableSettings
from games.rules import Colour, Rule
from games.rules.clock import TimeControl
from games.rules.openings import Opening
from games.rules.rule_sets import DEFAULT_SIZE
from games.runtime.sockets.requests import Pong, Request, Sync

Id = Annotated[str, Field(pattern=f"^{ID_PATTERN}$")]


class GameRequest(Request):
    rule: Rule = Rule.FREESTYLE
    size: int = DEFAULT_SIZE
    opening: Opening = Opening.FREE
    clock: TimeControl | None = None
    rated: bool = False

    def settings(self) -> TableSettings:
        return TableSettings(self.rule, self.size, self.opening, self.clock, self.rated)


class Seek(GameRequest):
    type: Literal["seek"]


class CancelSeek(Request):
    type: Literal["cancel_seek"]


class Challenge(GameRequest):
    type: Literal["challenge"]
    to: str
    colour: Colour | None = None


class AnswerChallenge(Request):
    type: Literal["answer_challenge"]
    challenge: Id
    accept: bool


class WithdrawChallenge(Request):
    type: Literal["withdraw_challenge"]
    challenge: Id


LobbyAction = Seek | CancelSeek | Challenge | AnswerChallenge | WithdrawChallenge | Chat

LOBBY_REQUESTS: TypeAdapter[Any] = TypeAdapter(
    Annotated[Pong | Sync | LobbyAction, Field(discriminator="type")]
)
