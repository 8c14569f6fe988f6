"""A game's opening, as clients are told of it."""

from collections.abc import Sequence
from typing import Any

from games.models import Game
from games.rules.actions import Choose, Declare, Propose
from games.rules.match import Match
from games.rules.opening_names import named_opening
from games.rules.openings.step import ANYWHERE
from games.runtime.sockets import protocol


def step_message(match: Match) -> protocol.Step | None:
    step = match.step
    if step is None:
        return None
    square = step.place if step.place != ANYWHERE else None
    return {
        "name": step.name,
        "place": bool(step.place or step.keep),
        "area": [str(point) for point in match.allowed_points()] if square or step.keep else None,
        "square": square.side if square else None,
        "choose": step.choose,
        "declare": step.declare or None,
        "declared": match.declared,
        "propose": step.propose or None,
        "proposals": [str(point) for point in match.proposals],
    }


def named_opening_message(size: int, moves: Sequence[str]) -> protocol.NamedOpening | None:
    named = named_opening(size, moves)
    return {"code": named.code, "name": named.name} if named else None


def opening_choices(game: Game) -> list[dict[str, Any]]:
    """Each swap decision, declaration and offer, with the number of moves played before it."""
    if len(game.moves) == len(game.actions):
        return []
    match = game.match()
    choices: list[dict[str, Any]] = []
    for index, (action, by_opener, _) in enumerate(match.history):
        details: dict[str, Any]
        match action:
            case Choose():
                details = {"type": "choose", "colour": action.colour.value}
            case Declare():
                details = {"type": "declare", "count": action.count}
            case Propose():
                details = {"type": "propose", "point": str(action.point)}
            case _:
                continue
        player = game.player(match.opener_colour if by_opener else match.opener_colour.other)
        choices.append({"after": index - len(choices), "by": player.username, **details})
    return choices
