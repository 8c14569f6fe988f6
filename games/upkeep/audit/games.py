from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from games.models import Game, Move, Offer, Seat, Table
from games.models.labels import Reason
from games.play.queries import timing
from games.rules import Colour, IllegalMoveError
from games.rules.match import Match
from games.rules.opening_names import named_opening

_ON_THE_BOARD = (Reason.FIVE, Reason.BOARD_FULL, Reason.PASSES)
_WITH_A_WINNER = (Reason.RESIGNED, Reason.TIMEOUT, Reason.LEFT)
_WITH_NO_WINNER = (Reason.AGREED, Reason.ABORTED, Reason.RESTARTED, Reason.ABANDONED)


def game_faults(games: list[Game]) -> Iterator[str]:
    rows = defaultdict(list)
    columns = ("game_id", "number", "action", "player_id", "black_ms", "white_ms")
    live_rows = Move.objects.filter(game__in=games, taken_back_at=None).order_by("number")
    for row in live_rows.values_list(*columns, named=True):
        rows[row.game_id].append(row)
    live = [game for game in games if game.is_live]
    seats: dict[str, dict[Colour, Seat]] = defaultdict(dict)
    for seat in Seat.objects.filter(table__in=[game.table_id for game in live]):
        seats[seat.table_id][Colour(seat.colour)] = seat
    shown = set(Table.objects.filter(game__in=live, closed_at=None).values_list("game", flat=True))
    offers = Offer.objects.filter(game__in=games, status=Offer.Status.OPEN)
    offered = set(offers.values_list("game", flat=True))
    for game in games:
        found = [*_played(game, rows[game.id], seats[game.table_id]), *_rated(game)]
        if game.is_live and game.id not in shown:
            found.append("it is in progress, but is not the game of an open table")
        if not game.is_live and (game.deadline or game.computer_due_at or game.id in offered):
            found.append("it is over, but still has a deadline, a computer's turn or an offer")
        named = None if game.is_live else named_opening(game.size, game.moves)
        if game.opening_code != (named.code if named else ""):
            found.append(f"it is filed under the opening {game.opening_code!r}")
        yield from (f"game {game.id}: {fault}" for fault in found)


def _played(game: Game, rows: list[Any], seats: dict[Colour, Seat]) -> Iterator[str]:
    if [row.number for row in rows] != list(range(1, len(rows) + 1)):
        yield "its moves are not numbered 1, 2, 3 and so on"
    stored = [row.action for row in rows]
    if stored != game.actions:
        yield f"its line is {game.line!r}, but its moves are {' '.join(stored)!r}"
    try:
        match = Match(game.size, game.rule, game.opening, game.actions, game.given)
    except (IllegalMoveError, ValueError) as error:
        yield f"its line breaks the rules: {error}"
        return
    if stored == game.actions:
        opener = match.opener_colour
        for row, entry in zip(rows, match.history, strict=True):
            if row.player_id != _player_id(game, opener if entry.by_opener else opener.other):
                yield f"move {row.number} was made by the wrong player"
    yield from _in_progress(game, match, rows, seats) if game.is_live else _ended(game, match)


def _in_progress(
    game: Game, match: Match, rows: list[Any], seats: dict[Colour, Seat]
) -> Iterator[str]:
    if match.board.outcome:
        yield "the board has decided it, but it is in progress"
    if game.to_act != match.to_act:
        yield f"it waits for {game.to_act}, but it is {match.to_act}'s turn"
        return
    if {c: seat.user_id for c, seat in seats.items()} != {c: _player_id(game, c) for c in Colour}:
        yield "its players are not in their seats"
        return
    last = rows[-1] if len(rows) > game.given else game
    if (game.black_ms, game.white_ms) != (last.black_ms, last.white_ms):
        yield "its clocks are not as the last move left them"
    deadline = timing.next_deadline(game, seats)
    # An earlier one does no harm, since the worker works it out again before it acts.
    if (due := deadline and deadline.at) and (game.deadline is None or game.deadline > due):
        yield f"its deadline is {game.deadline}, and should be {due}"
    computer_to_act = game.computer_level is not None and game.player(game.to_act).is_computer
    if computer_to_act != (game.computer_due_at is not None):
        yield "the computer's turn is missing, or is not the computer's"


def _ended(game: Game, match: Match) -> Iterator[str]:
    if outcome := match.board.outcome:
        possible = (game.reason, game.winner) == (outcome.reason, outcome.winner or "")
    elif game.reason in _ON_THE_BOARD or game.reason not in Reason.values:
        possible = False
    elif game.reason == Reason.TIMEOUT:
        possible = game.winner == match.to_act.other
    else:
        possible = game.reason not in (_WITH_NO_WINNER if game.winner else _WITH_A_WINNER)
    if not possible:
        yield f"its result ({game.reason}, won by {game.winner or 'nobody'}) does not fit its moves"


def _rated(game: Game) -> Iterator[str]:
    figures = [getattr(game, f"{c}_rating_{when}") for c in Colour for when in ("before", "after")]
    if any((figure is not None) != (game.rated and game.is_scored) for figure in figures):
        yield "it must have ratings if, and only if, it is rated and scored"


def _player_id(game: Game, colour: Colour) -> int:
    return game.black_id if colour is Colour.BLACK else game.white_id
