"""What differs between kinds of game follows from their policy, and from nothing else."""

from dataclasses import replace

import pytest
from django.db import IntegrityError

from games.models import Table
from games.play import policy
from games.play.commands.tables import create_table
from games.play.policy import Absence, NoShow, Policy, policy_of
from games.play.queries.tables import is_barred_from_engine, is_playing
from games.play.settings import ComputerSeat, TableSettings
from games.rules.clock import TimeControl
from tests.support.tables import Sitting, person, refused

pytestmark = pytest.mark.django_db
CLOCK = TimeControl(300)


@pytest.mark.parametrize(
    ("settings", "pace", "source", "absence", "guests"),
    [
        ({}, "live", "lobby", Absence.FORFEITS, False),
        ({"private": True}, "live", "invitation", Absence.WAITS, True),
        ({"private": True, "rated": True}, "live", "invitation", Absence.WAITS, False),
        ({"private": True, "clock": CLOCK}, "live", "invitation", Absence.FORFEITS, True),
        ({"one_screen": True, "clock": CLOCK}, "solo", "lobby", Absence.FREE, True),
        ({"computer": ComputerSeat()}, "solo", "lobby", Absence.FREE, True),
    ],
)
def test_a_table_stores_its_pace_and_source(settings, pace, source, absence, guests):
    table = Table.objects.get(pk=create_table(person(), TableSettings(**settings)).pk)
    assert (table.pace, table.source) == (pace, source)
    assert (policy_of(table).absence, policy_of(table).guests_may_sit) == (absence, guests)


@pytest.mark.parametrize("terms", [{"one_screen": True}, {"computer_level": 1}, {"pace": "solo"}])
def test_the_database_refuses_a_pace_that_does_not_fit_the_players(terms):
    with pytest.raises(IntegrityError):
        Table.objects.create(owner=person(), **terms)


def test_a_new_policy_needs_no_change_to_any_command(monkeypatch, wait):
    patient = Policy(exclusive_seat=False, no_show=NoShow.WAITS, absence=Absence.FREE)
    strict = replace(patient, offers=frozenset(), bars_the_engine=True)
    monkeypatch.setattr(policy, "_policy", lambda *terms: strict)
    first = Sitting()
    second = Sitting(ann=first.ann).play("h8 h9")
    second.disconnect(second.bob)
    wait(100 * 24 * 3600)
    assert (first.result, second.result) == (None, None)
    assert (is_playing(first.ann), is_barred_from_engine(first.ann)) == (False, True)
    assert (second.shown["can_undo"], second.shown["claim_in"]) == ([], {})
    with refused("rated_game"):
        second.offer(second.ann, "draw")
