import pytest
from django.db import models

from games.models import Game, Move
from games.play import turn_store
from games.play.commands import end_game, quitting
from games.play.locked_table import LockedTable
from games.rules.clock import TimeControl
from tests.support.tables import BLACK_WINS, Sitting, everything_stored

pytestmark = pytest.mark.django_db

ENDINGS = {
    "five": lambda table, wait: table.play(BLACK_WINS.split()[2:]),
    "resigned": lambda table, wait: quitting.resign(table.bob, table.id),
    "agreed": lambda table, wait: table.agree(table.ann, "draw"),
    "restarted": lambda table, wait: table.agree(table.ann, "restart"),
    "timeout": lambda table, wait: (wait(61), table.result),
}


@pytest.mark.parametrize("reason", ENDINGS)
def test_every_ending_runs_the_handlers_once(reason, monkeypatch, wait):
    seen = []
    handlers = [*end_game.handlers, lambda locked, game: seen.append(game.reason)]
    monkeypatch.setattr(end_game, "handlers", handlers)
    ENDINGS[reason](Sitting(clock=TimeControl(60)).play("h8 a1"), wait)
    assert seen == [reason]


def test_a_handler_that_fails_undoes_the_ending(monkeypatch):
    table = Sitting(rated=True).play("h8 a1")
    monkeypatch.setattr(end_game, "handlers", [*end_game.handlers, lambda locked, game: 1 / 0])
    before = everything_stored()
    with pytest.raises(ZeroDivisionError):
        quitting.resign(table.bob, table.id)
    assert everything_stored() == before


def _columns(row: models.Model):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_all_that_a_turn_changes_in_memory_is_stored(monkeypatch):
    """A turn writes only some columns. This fails if it changes one of the others."""
    in_memory, flush = [], LockedTable.flush

    def noting(locked):
        events = flush(locked)
        if isinstance(locked, turn_store.TurnTable):
            in_memory.append((_columns(locked.game), locked.moves[-1]))
        return events

    monkeypatch.setattr(LockedTable, "flush", noting)
    table = Sitting(opening="swap2", rated=True, clock=TimeControl(60, 2))
    for action in ["h8", "a1", "h9", "choose:black", "a2", "h10", "a3", "h11", "a4", "h12"]:
        table.play(action)
        game, move = in_memory[-1]
        assert _columns(Game.objects.get()) == game
        assert Move.objects.values(*move).latest("id") == move
    assert table.result == ("black", "five")
