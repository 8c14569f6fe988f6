"""Runs in a server's own shell: sets out a drill's tables, and reads back what was stored."""

import contextlib
import io
import json

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session

from accounts.models import User
from games.models import ChatMessage, Game, Move, Table
from games.play.commands import seats
from games.play.commands.tables import create_table
from games.play.settings import ComputerSeat, TableSettings
from games.rules import Colour
from games.rules.clock import TimeControl
from tests.support.seeding import seed


def set_out(duels, seconds_a_move, levels):
    """Rated duels, one table at which the flag keeps falling, and one for each level."""
    timed = {"clock_initial": 600, "clock_per_move": seconds_a_move, "rated": True}
    made = [("duel", table) for table in _seed(duels, 0, timed)["tables"]]
    made += [("sleepy", table) for table in _seed(1, 0, {"clock_initial": 1})["tables"]]
    for level, session in enumerate(_seed(0, levels, {})["onlookers"], start=1):
        settings = TableSettings(computer=ComputerSeat(level, "white"), clock=TimeControl(600))
        table = create_table(_user(session), settings)
        seats.sit(table.owner, table.id, Colour.BLACK)
        made.append((f"level {level}", {"id": table.id, "sessions": [session]}))
    people = [
        {"role": role, "table": table["id"], "session": key, "name": _user(key).username}
        for role, table in made
        for key in table["sessions"]
    ]
    print(json.dumps(people))


def read_back(table_ids):
    games = {
        game.id: {
            "table": game.table_id,
            "moves": game.moves,
            "rows": [],
            "result": None if game.is_live else [game.winner or None, game.reason],
        }
        for game in Game.objects.filter(table__in=table_ids)
    }
    rows = Move.objects.filter(game__table__in=table_ids).order_by("number")
    for game_id, action in rows.values_list("game", "action"):
        games.get(game_id, {"rows": []})["rows"].append(action)
    latest = Table.objects.filter(pk__in=table_ids).values_list("pk", "game", "game__version")
    lines = ChatMessage.objects.filter(table__in=table_ids, notice="").values_list("table", "text")
    stored = {"games": games, "latest": {key: rest for key, *rest in latest}, "chat": list(lines)}
    print(json.dumps(stored))


def _seed(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        seed(*arguments)
    return json.loads(printed.getvalue())


def _user(session_key):
    return User.objects.get(pk=Session.objects.get(pk=session_key).get_decoded()[SESSION_KEY])
