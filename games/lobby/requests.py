"""What clients send to the lobby. docs/protocol.md describes each message."""

from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from games.models.terms import ID_PATTERN
from games.play.requests import Chat
from games.play.settings import TableSettings, clock_from
from games.rules import Colour, Rule
from games.rules.openings import Opening
from games.rules.rule_sets import DEFAULT_SIZE
from games.runtime.sockets.requests import Pong, Request, Sync

Id = Annotated[str, Field(pattern=f"^{ID_PATTERN}$")]


@dataclass(frozen=True)
class ClockSetting:
    initial: int | None = None
    increment: int = 0
    per_move: int | None = None
    days: int | None = None


class GameRequest(Request):
    rule: Rule = Rule.FREESTYLE
    size: int = DEFAULT_SIZE
    opening: Opening = Opening.FREE
    clock: ClockSetting | None = None
    rated: bool = False

    def settings(self) -> TableSettings:
        clock = clock_from(**asdict(self.clock)) if self.clock else None
        return TableSettings(self.rule, self.size, self.opening, clock, self.rated)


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


class Seen(Request):
    type: Literal["seen"]
    path: Annotated[str, Field(pattern=r"^/[!-~]{0,79}$")]


LobbyAction = Seek | CancelSeek | Challenge | AnswerChallenge | WithdrawChallenge | Chat | Seen

LOBBY_REQUESTS: TypeAdapter[Any] = TypeAdapter(
    Annotated[Pong | Sync | LobbyAction, Field(discriminator="type")]
)
