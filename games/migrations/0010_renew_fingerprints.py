"""A fingerprint used to stay as it was imported, whatever the rule set or size became."""

import hashlib
import json
from typing import Any

from django.db import migrations

_AT_A_TIME = 500


def renew(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "ImportedGame").objects.order_by("pk")
    last = ""
    while batch := list(games.filter(pk__gt=last)[:_AT_A_TIME]):
        for game in batch:
            game.fingerprint = _fingerprint(game)
        games.bulk_update(batch, ["fingerprint"])
        last = batch[-1].pk


def _fingerprint(game: Any) -> str:
    moves = game.line.split()
    if game.foul and game.foul not in moves:
        moves.append(game.foul)
    comments = sorted((int(count), text.split()) for count, text in game.comments.items())
    content = [
        [game.rule, game.size, moves, game.result, comments],
        [game.black, game.white, game.event, game.date],
    ]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


class Migration(migrations.Migration):
    dependencies = [("games", "0009_jobs")]

    operations = [migrations.RunPython(renew, migrations.RunPython.noop)]
