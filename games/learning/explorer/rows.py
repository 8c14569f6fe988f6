"""Which games the explorer counts, and the rows that each stands for."""

from collections.abc import Iterator
from typing import NamedTuple

from games.learning.explorer.keys import steps
from games.models import Game, ImportedGame, ImportedMove
from games.models.explorer import EVERYONE
from games.play import results, visibility
from games.rules import Colour
from games.rules.position import Position


class TallyKey(NamedTuple):
    player: int
    position: int
    colour: str
    opening: str
    move: str


def may_be_counted(game: Game) -> bool:
    """Whether it is public, was played to a result, and had no computer in it."""
    return visibility.is_public(game) and results.is_counted(game) and game.computer_level is None


def tallies_of(game: Game) -> Iterator[TallyKey]:
    whose = [
        (EVERYONE, ""),
        (game.black_id, Colour.BLACK.value),
        (game.white_id, Colour.WHITE.value),
    ]
    for position, move in _steps(game).items():
        for player, colour in whose:
            yield TallyKey(player, position, colour, game.opening, move)


def result_of(game: Game) -> tuple[int, int, int]:
    """What it adds to a tally's black, draws and white."""
    return int(game.winner == Colour.BLACK), int(not game.winner), int(game.winner == Colour.WHITE)


def moves_of(game: ImportedGame) -> Iterator[ImportedMove]:
    for position, move in _steps(game).items():
        yield ImportedMove(
            imported_id=game.pk,
            owner_id=game.owner_id,
            position=position,
            move=move,
            result=game.result,
        )


def _steps(game: Game | ImportedGame) -> dict[int, str]:
    return steps(Position(game.rule, game.size, tuple(game.moves)))
