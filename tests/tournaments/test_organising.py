from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Pupil, User
from games.models import Entrant, Pairing, Rating
from games.play.settings import TableSettings
from games.tournaments import settings as limits
from games.tournaments.commands import entries, organising
from games.tournaments.queries import progress
from games.tournaments.settings import TournamentSettings
from tests.support.events import Event
from tests.support.tables import person, refused

pytestmark = pytest.mark.usefixtures("audited")


def test_a_correction_changes_standings_and_places_and_leaves_the_game():
    event = Event(2, rounds=1, game={"rated": True}).play_round()
    board, ratings = Pairing.objects.get(), list(Rating.objects.values())
    for _ in range(2):
        event.organise(organising.correct, board.pk, "second")
    assert (event.points[board.second], Entrant.objects.get(place=1).user) == (1, board.second)
    assert (board.game.winner, list(Rating.objects.values())) == ("black", ratings)
    assert [(row.kind, row.by) for row in event.state.announcements] == [
        ("corrected", event.organiser)
    ]
    event.organise(organising.correct, board.pk, "")
    assert (event.points[board.opener], event.announced) == (1, ["corrected", "restored"])
    with refused("invalid"):
        organising.correct(event.organiser, event.id, board.pk, "bye")


def test_setting_the_result_of_a_game_in_progress_stops_it_and_frees_the_round():
    event = Event(2, "round_robin", cycles=2)
    board = Pairing.objects.get()
    event.organise(organising.correct, board.pk, "draw")
    assert (board.game.reason, event.stored.round, set(event.points.values())) == (
        "aborted",
        2,
        {0.5},
    )


def test_rounds_wait_for_the_organiser_and_a_stale_tab_begins_none():
    event = Event(6, manual_rounds=True)
    with refused("tournament_changed"):
        organising.begin_next_round(event.organiser, event.id, after_round=1)
    assert event.play_round().stored.round == 1
    event.organise(organising.begin_next_round, after_round=1).play_round()
    assert event.organise(organising.begin_next_round, after_round=1).stored.round == 2


def test_a_pause_holds_the_next_round_and_an_arenas_clock(wait):
    swiss, arena = Event(break_seconds=10).play_round(), Event(0, "arena", minutes=10)
    for _ in range(2):
        for event in (swiss, arena):
            event.organise(organising.set_paused, True)
    wait(3600)
    for event in (swiss, arena):
        event.work().organise(organising.set_paused, False)
    assert (swiss.stored.round, swiss.announced) == (1, ["paused", "resumed"])
    assert arena.stored.ends_at == timezone.now() + timedelta(minutes=10)
    wait(10)
    assert swiss.work().stored.round == 2


def test_rounds_are_added_and_dropped():
    event = Event(6, rounds=1).organise(organising.set_rounds, 3).play_round()
    with refused("out_of_range"):
        organising.set_rounds(event.organiser, event.id, 1)
    event.organise(organising.set_rounds, 2).play_round()
    assert (event.stored.status, event.stored.round) == ("finished", 2)


@pytest.mark.parametrize(
    ("cancel", "status", "places"), [(False, "finished", 4), (True, "cancelled", 0)]
)
def test_ending_early_and_cancelling(cancel, status, places):
    event = Event().play_round()
    for _ in range(2):
        event.organise(organising.end, cancel)
    assert (event.play_round().stored.status, sum(event.points.values())) == (status, 2)
    assert Entrant.objects.exclude(place=None).count() == places
    with refused("tournament_over"):
        entries.join(person(), event.id)


def test_players_are_added_removed_and_given_a_bye():
    event, new = Event(start=False), person()
    removed, resting, leaver = event.players[:3]
    event.organise(entries.add_players, [new, new, resting])
    event.organise(entries.remove_player, removed).organise(entries.set_bye, resting, True)
    with refused("removed"):
        entries.join(removed, event.id)
    entries.withdraw(leaver, event.id)
    with refused("withdrew"):
        entries.add_players(event.organiser, event.id, [removed, leaver])
    Pupil.objects.create(user=leaver, teacher=event.organiser, class_name="3A")
    event.organise(entries.add_players, [leaver]).organise(organising.start)
    assert event.announced == ["added", "removed", "bye", "added"]
    assert set(event.points) == {new, *event.players} - {removed}
    assert event.points[resting] == 0.5


def test_only_organisers_organise():
    event = Event()
    helper, player, board = person(), event.players[0], Pairing.objects.first().pk
    commands = [
        (organising.start,),
        (organising.set_paused, True),
        (organising.set_rounds, 4),
        (organising.correct, board, "draw"),
        (entries.add_players, [person()]),
        (entries.remove_player, event.players[1]),
        (entries.set_bye, event.players[2], True),
        (organising.end, False),
    ]
    for command, *arguments in [*commands, (organising.set_co_organiser, player)]:
        with refused("not_organiser"):
            command(player, event.id, *arguments)
    event.organise(organising.set_co_organiser, helper)
    with refused("not_organiser"):
        organising.set_co_organiser(helper, event.id, player)
    for command, *arguments in commands:
        command(helper, event.id, *arguments)
    assert {row.by for row in event.state.announcements[:-1]} == {helper}


def test_a_small_swiss_is_offered_as_a_round_robin():
    small, large = Event(6, start=False), Event(8, start=False)
    assert [progress.suits_a_round_robin(event.state) for event in (small, large)] == [True, False]
    small.organise(organising.make_round_robin).organise(organising.start)
    assert (small.stored.system, small.stored.rounds, small.stored.bye_points) == (
        "round_robin",
        5,
        0,
    )


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"name": " \0"}, "invalid"),
        ({"name": "x" * 61}, "invalid"),
        ({"rounds": 21}, "out_of_range"),
        ({"minutes": 0}, "out_of_range"),
        ({"break_seconds": -1}, "out_of_range"),
        ({"win_points": 0}, "bad_points"),
        ({"win_points": float("nan")}, "bad_points"),
        ({"draw_points": 0.3}, "bad_points"),
        ({"bye_points": 2}, "bad_points"),
        ({"game": TableSettings("renju", 19)}, "renju_size"),
    ],
)
def test_bad_settings_are_refused(settings, code):
    organiser = person()
    with refused(code):
        organising.create(
            organiser, TournamentSettings(**{"name": "x", "system": "swiss", **settings})
        )


def test_limits_on_events_and_players(monkeypatch):
    monkeypatch.setitem(limits.MAX_PLAYERS, "swiss", 4)
    event, settings = Event(start=False), TournamentSettings("x", "arena")
    with refused("tournament_full"):
        entries.join(person(), event.id)
    for _ in range(organising.MAX_OPEN_EVENTS - 1):
        organising.create(event.organiser, settings)
    with refused("too_many_tournaments"):
        organising.create(event.organiser, settings)
    guest = User.objects.create_user("Guest-abc123", kind="guest")
    with refused("members_only"):
        entries.join(guest, event.id)
