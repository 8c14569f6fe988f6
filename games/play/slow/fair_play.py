"""The engine works as usual for a player of slow games, except on the positions of those games."""

from accounts.models import User
from games.play.slow.queries import slow_games
from games.rules.position import Position
from games.rules.resemblance import COMMON_STONES, resembles
from games.runtime.refusals import RefusedError


def require_no_slow_game_at(user: User, position: Position) -> None:
    if any(resembles(position, game) for game in _positions(user)):
        raise RefusedError("own_slow_game")


def require_no_slow_game_in(user: User, record: Position) -> None:
    """For a review, which looks at every position on the way. A shared opening does not count."""
    for game in _positions(user):
        played = len(game.moves)
        if resembles(record.at(played) if played > COMMON_STONES else record, game):
            raise RefusedError("own_slow_game")


def _positions(user: User) -> list[Position]:
    games = slow_games(user).only("rule", "size", "line")
    return [Position(game.rule, game.size, tuple(game.moves)) for game in games]
