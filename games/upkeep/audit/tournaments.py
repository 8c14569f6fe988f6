from collections import Counter
from collections.abc import Iterator

from games.models import Game, Tournament
from games.tournaments.queries.state import TournamentState, load
from games.tournaments.systems.results import System


def tournament_faults(tournaments: list[Tournament]) -> Iterator[str]:
    for tournament in tournaments:
        state = load(tournament)
        paired = {key for b in state.boards for key in (b.opener, b.second) if key}
        if paired.issubset(state.field):
            found = [*_rounds(state), *_games(state), *_places(state)]
        else:
            found = ["someone was paired who had not entered"]
        yield from (f"tournament {tournament.id}: {fault}" for fault in found)


def _rounds(state: TournamentState) -> Iterator[str]:
    boards, latest = state.boards, state.tournament.round
    if {board.round for board in boards} != set(range(1, latest + 1)):
        yield f"its pairings are not those of rounds 1 to {latest}"
    seats = Counter((b.round, key) for b in boards for key in (b.opener, b.second) if key)
    if any(count > 1 for count in seats.values()):
        yield "a player was paired twice in one round"
    if state.system is System.SWISS:
        meetings = Counter(frozenset([board.opener, board.second]) for board in boards)
        if any(count > 1 for count in meetings.values()):
            yield "it has a rematch or a second bye"
    in_turn = state.system is not System.ARENA and not state.all_at_once
    overtaken = in_turn and any(b.round < latest for b in state.unfinished)
    if overtaken or (state.tournament.is_over and state.unfinished):
        yield "it went on without the result of a game"


def _games(state: TournamentState) -> Iterator[str]:
    games = Game.objects.filter(pairing__tournament=state.tournament).in_bulk()
    for board in state.boards:
        game = games.get(board.game or "")
        if game and {game.black_id, game.white_id} != {board.opener, board.second}:
            yield f"game {game.id} is not between the players who were paired"
        if game and game.terms() != state.tournament.terms():
            yield f"game {game.id} was not played on the event's terms"


def _places(state: TournamentState) -> Iterator[str]:
    finished = state.tournament.status == Tournament.Status.FINISHED
    for user_id, entrant in state.entrants.items():
        standing = state.standings.get(user_id) if finished else None
        if entrant.place != (rank := standing.rank if standing else None):
            yield f"{entrant.user} has the place {entrant.place}, but the games show {rank}"
