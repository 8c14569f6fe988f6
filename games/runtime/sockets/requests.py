"""What clients may send to any socket, and how a request is read."""

from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError

from games.runtime.refusals import RefusedError

T = TypeVar("T")


def _ignore_unless_text(ref: object) -> str:
    """0.1.0 ignored unknown fields, so its clients may number their requests under this name."""
    return ref if isinstance(ref, str) else ""


class Request(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)
    ref: Annotated[str, Field(pattern=r"^[!-~]{0,40}$"), BeforeValidator(_ignore_unless_text)] = ""


class Pong(Request):
    type: Literal["pong"]
    id: int


class Sync(Request):
    type: Literal["sync"]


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
