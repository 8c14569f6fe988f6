"""A played or an imported game, as a review sees it."""

from accounts.models import User
from accounts.names import name_key
from games.models import Game, ImportedGame, Review
from games.rules import Board, Colour, IllegalMoveError
from games.rules.actions import parse_action
from games.rules.match import Match
from games.rules.position import Position


def position_of(game: Game | ImportedGame) -> Position:
    """Of a record, up to any pass outside renju: it may stand for moves that are missing."""
    board = Board(game.size, game.rule)
    for move in game.moves:
        try:
            (board.replay if isinstance(game, Game) else board.play)(move)
        except IllegalMoveError:
            break
    return Position(game.rule, game.size, tuple(map(str, board.moves)))


def review_of(game: Game | ImportedGame) -> Review | None:
    if isinstance(game, Game):
        return Review.objects.filter(game=game).first()
    review = Review.objects.filter(imported=game).first()
    # Its owner may have changed the rule set or the size since.
    return review if review and review.position == position_of(game) else None


def colour_played(game: Game | ImportedGame, user: User | None) -> Colour | None:
    """None for someone who played neither side, or both. An import tells only by its names."""
    if user is None:
        return None
    if isinstance(game, Game):
        own = [colour for colour in Colour if game.player(colour) == user]
    else:
        own = [colour for colour in Colour if name_key(getattr(game, colour)) == user.name_key]
    return own[0] if len(own) == 1 else None


def learner_of(game: Game | ImportedGame, colour: Colour) -> User | None:
    """Who gets this side's missed wins. An import's owner gets both, unless it names them."""
    if isinstance(game, Game):
        return None if game.player(colour).is_computer else game.player(colour)
    return game.owner if colour_played(game, game.owner) in (colour, None) else None


def moves_in_opening(game: Game) -> int:
    """Stones placed under an opening rule aim at balance, so a review does not fault them."""
    match = Match(game.size, game.rule, game.opening)
    for action in game.actions:
        if match.step is None:
            break
        match.act(parse_action(action))
    return max(game.given, len(match.board.moves))
