"""Files the games that have already ended under their named openings."""

from collections import defaultdict
from typing import Any

from django.db import migrations

from games.rules.opening_names import named_opening

_AT_A_TIME = 900


def name_openings(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects
    finished = games.filter(ended_at__isnull=False).order_by("pk").values_list("pk", "size", "line")
    last = ""
    while batch := list(finished.filter(pk__gt=last)[:_AT_A_TIME]):
        by_code = defaultdict(list)
        for game_id, size, line in batch:
            if named := named_opening(size, [move for move in line.split() if ":" not in move]):
                by_code[named.code].append(game_id)
        for code, ids in by_code.items():
            games.filter(pk__in=ids).update(opening_code=code)
        last = batch[-1][0]


class Migration(migrations.Migration):
    dependencies = [("games", "0018_slow_games_and_studies")]

    operations = [migrations.RunPython(name_openings, migrations.RunPython.noop)]
