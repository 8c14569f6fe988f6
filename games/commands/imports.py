import hashlib
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from accounts.models import User
from games.commands.players import lock_players
from games.models import ImportedGame
from games.records.judge import judge
from games.records.reading import ReadGame
from games.rules import Rule

MAX_GAMES_AN_OWNER = 10_000
MAX_COMMENT_CHARACTERS_AN_OWNER = 10_000_000


class NoRoomError(Exception):
    """The owner would have too many imported games, or too much comment in them."""


@dataclass(frozen=True)
class Imported:
    added: list[ImportedGame]
    # Those of the file's games that the owner had before.
    known: list[ImportedGame]


def import_games(owner: User, games: list[ReadGame]) -> Imported:
    """All or nothing. A mended file can be imported again without doubling its good games."""
    rows = [_row(owner, game) for game in games]
    now = timezone.now()
    for index, row in enumerate(rows):
        # A list has the newest first, and this keeps the file's order in it.
        row.imported_at = now - timedelta(microseconds=index)
    with transaction.atomic():
        lock_players(owner)
        owned = ImportedGame.objects.filter(owner=owner)
        ids = dict(owned.values_list("fingerprint", "id"))
        added = [row for row in rows if row.fingerprint not in ids]
        weight = owned.aggregate(total=Sum("weight", default=0))["total"]
        if (
            owned.count() + len(added) > MAX_GAMES_AN_OWNER
            or weight + sum(row.weight for row in added) > MAX_COMMENT_CHARACTERS_AN_OWNER
        ):
            raise NoRoomError
        ImportedGame.objects.bulk_create(added, batch_size=500)
    known = [row for row in rows if row.fingerprint in ids]
    for row in known:
        row.id = ids[row.fingerprint]
    return Imported(added, known)


def change_terms(owner: User, game_id: str, rule: Rule, size: int) -> None:
    """Raises RecordError, and changes nothing, if the moves cannot be played that way."""
    with transaction.atomic():
        for game in ImportedGame.objects.select_for_update().filter(owner=owner, pk=game_id):
            game.record = judge(game.draft(), rule, size)
            game.save()


def delete_game(owner: User, game_id: str) -> None:
    ImportedGame.objects.filter(owner=owner, pk=game_id).delete()


def delete_all_games(owner: User) -> None:
    ImportedGame.objects.filter(owner=owner).delete()


def _row(owner: User, game: ReadGame) -> ImportedGame:
    draft = game.draft
    row = ImportedGame(
        owner=owner,
        stated_result=draft.result,
        rows_from_top=draft.rows_from_top,
        refereed=draft.refereed,
    )
    row.record = record = game.record
    content = (record.rule.value, record.size, record.listed_moves, record.result, record.comments)
    names = (record.black, record.white, record.event, record.date)
    row.fingerprint = hashlib.sha256(ascii((content, names)).encode()).hexdigest()
    return row
