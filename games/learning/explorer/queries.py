"""What was played in a position."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Max, QuerySet

from accounts.models import User
from games.learning.explorer.keys import END, place_of
from games.models import Game, ImportedGame, ImportedMove, MoveTally
from games.models.explorer import EVERYONE
from games.play import results, visibility
from games.play.queries.games import games
from games.play.queries.opening import named_opening_message
from games.rules.position import Position

_SAMPLES = 8
_COLUMNS = {"black": "black", "draw": "draws", "white": "white"}

Counts = dict[str, Counter[str]]
"""By stored move: `games`, and those of them with each result."""
Sample = dict[str, Any]


@dataclass(frozen=True)
class SiteGames:
    """`colour` is the player's. An empty one, or an empty opening rule, means any."""

    player: User | None = None
    colour: str = ""
    opening: str = ""


@dataclass(frozen=True)
class Imports:
    owner: User


def uncounted_games() -> QuerySet[Game]:
    return Game.objects.filter(explored=None, ended_at__isnull=False)


def uncounted_imports() -> QuerySet[ImportedGame]:
    """Without those of a deleted account, which are about to go."""
    return ImportedGame.objects.filter(explored=False, owner__deleted_at=None)


def explore(position: Position, source: SiteGames | Imports) -> dict[str, Any]:
    """The position must be a legal one. docs/api.md describes the answer."""
    place = place_of(position)
    if isinstance(source, Imports):
        counts, samples = _in_imports(place.key, source.owner)
    else:
        counts, samples = _in_site_games(place.key, source)
    shown = place.shown()
    moves = [{"move": shown[move], **_figures(counts[move])} for move in counts if move != END]
    return {
        "opening": named_opening_message(position.size, position.moves),
        "moves": sorted(moves, key=lambda move: (-move["games"], move["move"])),
        **_figures(sum(counts.values(), Counter())),
        "samples": samples,
    }


def _figures(counts: Counter[str]) -> dict[str, Any]:
    return {name: counts[name] for name in ("games", *_COLUMNS.values())}


def _in_site_games(key: int, source: SiteGames) -> tuple[Counts, list[Sample]]:
    player = source.player.pk if source.player else EVERYONE
    narrowed = {name: value for name in ("colour", "opening") if (value := getattr(source, name))}
    tallies = MoveTally.objects.filter(player=player, position=key, **narrowed)
    counts: Counts = defaultdict(Counter)
    ranked = []
    for move, black, draws, white, ids in tallies.values_list(
        "move", "black", "draws", "white", "samples"
    ):
        played = black + draws + white
        counts[move].update({"games": played, "black": black, "draws": draws, "white": white})
        ranked += [(age, -played, game_id) for age, game_id in enumerate(ids.split())]
    # The last game of each of the commonest moves, and then the one before it.
    chosen = games().filter(pk__in=[game_id for *_, game_id in sorted(ranked)[:_SAMPLES]])
    return counts, [
        {
            "id": game.pk,
            "black": game.black.username,
            "white": game.white.username,
            "result": results.as_in_a_record(game),
            "date": f"{game.ended_at:%Y-%m-%d}",
        }
        for game in sorted(chosen, key=lambda game: (game.ended_at, game.pk), reverse=True)
        # A guest's tally may still name a game that has moved to an account.
        if visibility.is_public(game) and player in (EVERYONE, game.black_id, game.white_id)
    ]


def _in_imports(key: int, owner: User) -> tuple[Counts, list[Sample]]:
    played = ImportedMove.objects.filter(owner=owner, position=key)
    groups = played.values_list("move", "result").annotate(count=Count("*"), last=Max("id"))
    counts: Counts = defaultdict(Counter)
    ranked = []
    for move, result, count, last in groups:
        counts[move].update({"games": count, _COLUMNS.get(result, "unknown"): count})
        ranked.append((-count, last))
    # One game for each of the commonest moves and results, and then any others.
    ids = [last for _, last in sorted(ranked)[:_SAMPLES]]
    ids += played.exclude(pk__in=ids).values_list("pk", flat=True)[: _SAMPLES - len(ids)]
    chosen = ImportedGame.objects.filter(explored_moves__in=ids).order_by("-imported_at")
    return counts, [dict(row) for row in chosen.values("id", "black", "white", "result", "date")]
