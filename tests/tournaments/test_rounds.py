"""An event runs by itself. Tests with a source in their docstring are faults of other sites."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Entrant, Game, Job, Pairing, Seat
from games.play.commands import excuses, paired_games
from games.rules.clock import DaysAMove
from games.tournaments.commands import entries, organising, pairing, rounds
from games.tournaments.queries import progress
from games.tournaments.systems import swiss
from games.upkeep import audit
from tests.support.events import Event, win
from tests.support.jobs import run_if_due
from tests.support.tables import person, refused

pytestmark = pytest.mark.usefixtures("audited")


def test_a_swiss_runs_to_its_end_and_stores_the_places():
    event = Event(7, rounds=3)
    assert [row["second"] is None for row in event.pairings(1)] == [False, False, False, True]
    assert event.pairings(2) == []
    event.play_to_the_end()
    assert (event.stored.status, event.stored.round, sum(event.points.values())) == (
        "finished",
        3,
        12,
    )
    assert Entrant.objects.get(place=1).user == next(iter(event.points))
    assert not Seat.objects.exists()


def test_a_round_waits_for_its_last_game_and_then_for_the_break(wait):
    """lila#7314: a Swiss ended before its last game."""
    event = Event(rounds=2, break_seconds=60)
    for number in (1, 2):
        first, last = event.live_games
        win(first)
        wait(100)
        assert (event.work().stored.round, event.stored.status) == (number, "running")
        win(last)
        event.work()
        wait(59)
        assert event.work().stored.round == number
        wait(1)
        event.work()
    assert event.stored.status == "finished"


def test_an_event_with_no_legal_pairing_left_ends_and_says_why():
    """lila#6619: one player had three byes."""
    event = Event(3, rounds=5).play_to_the_end()
    assert (event.stored.round, event.stored.status, event.announced) == (
        3,
        "finished",
        ["unpairable"],
    )
    assert (
        len({row["opener"] for n in (1, 2, 3) for row in event.pairings(n) if not row["second"]})
        == 3
    )


@pytest.mark.parametrize("they_return", [True, False])
def test_two_who_have_met_wait_for_the_paused(they_return, wait):
    event = Event(4, rounds=3)
    played, missed = event.live_games
    win(played)
    wait(120)
    assert (event.work().stored.round, event.announced) == (1, ["awaits_paused"])
    event.organise(organising.begin_next_round, 1)
    wait(599)
    assert (progress.phase(event.work().state), event.announced) == ("break", ["awaits_paused"])
    for player in (missed.black, missed.white) if they_return else ():
        entries.join(player, event.id)
    wait(1)
    expected = (2, "running") if they_return else (0, "finished")
    assert (len(event.work().live_games), event.stored.status) == expected


def test_nobody_sits_out_if_the_others_could_not_be_paired():
    event = Event(4, rounds=3)
    for player in (event.live_games[0].black, event.live_games[0].white):
        entries.set_bye(player, event.id, player, True)
    assert len(event.play_round().live_games) == 2


def test_an_arena_without_a_game_has_no_winner(wait):
    event = Event(
        1, "arena", start=False, minutes=10, starts_at=timezone.now() + timedelta(hours=1)
    )
    for seconds in (3600, 600):
        wait(seconds)
        event.work()
    assert (event.stored.status, Entrant.objects.get().place) == ("cancelled", None)


def test_nobody_is_paired_once_everyone_has_withdrawn():
    """lila#10812."""
    event = Event()
    for player in event.players:
        entries.withdraw(player, event.id)
    event.play_round()
    assert (event.stored.round, event.stored.status, event.announced) == (
        1,
        "finished",
        ["players_left"],
    )


def test_a_latecomer_a_withdrawal_and_a_return():
    event, late = Event(6, rounds=3), person()
    leaver = event.players[0]
    entries.join(late, event.id)
    entries.withdraw(leaver, event.id)

    def paired(number):
        return {name for row in event.pairings(number) for name in (row["opener"], row["second"])}

    event.play_round()
    assert (late.username in paired(2), leaver.username in paired(2)) == (True, False)
    assert (event.points[late], event.points[leaver]) == (0, 1)
    entries.join(leaver, event.id)
    event.play_round()
    assert leaver.username in paired(3)
    with refused("entries_closed"):
        entries.join(person(), event.id)


def test_a_requested_bye_scores_a_draw_and_is_the_only_bye():
    event = Event(6, rounds=4)
    asker = event.players[3]
    entries.set_bye(asker, event.id, asker, wanted=True)
    event.play_round()
    assert (
        event.pairings(2)[-1].items()
        >= {"opener": asker.username, "result": "requested_bye"}.items()
    )
    assert event.points[asker] == 0.5
    with refused("no_bye"):
        entries.set_bye(asker, event.id, asker, wanted=True)


@pytest.mark.parametrize(("players", "cycles", "rounds_", "games"), [(4, 1, 3, 6), (3, 2, 6, 6)])
def test_a_round_robin_plays_everyone(players, cycles, rounds_, games):
    event = Event(players, "round_robin", cycles=cycles)
    with refused("entries_closed"):
        entries.join(person(), event.id)
    event.play_to_the_end()
    pairs = set(Pairing.objects.exclude(second=None).values_list("opener", "second"))
    assert (event.stored.round, len(pairs), sum(event.points.values())) == (rounds_, games, games)


def test_in_a_round_robin_someone_who_left_forfeits_at_once():
    event = Event(4, "round_robin")
    entries.withdraw(event.players[0], event.id)
    event.play_round()
    (forfeited,) = [row for row in event.pairings(2) if not row["game"]]
    assert forfeited["result"] == "second_by_forfeit"


def test_an_arena_pairs_whoever_is_free_until_its_time_is_up(wait):
    """pychess#578: an immediate rematch."""
    event = Event(4, "arena", minutes=1)
    first, second = event.live_games
    win(first)
    assert event.work().live_games == [second]
    newcomer = person()
    entries.join(newcomer, event.id)
    (_, third) = event.work().live_games
    assert newcomer in (third.black, third.white)
    wait(55)
    win(second)
    assert event.work().live_games == [third]
    wait(5)
    assert (event.work().stored.status, event.pairings(2)[0]["result"]) == ("finished", "void")
    win(third)
    assert sorted(event.work().points.values()) == [0, 0, 0, 2, 2]


def test_an_arena_doubles_a_streak_and_leaves_out_someone_on_a_break():
    event = Event(2, "arena")
    champion, other = event.players
    for _ in range(3):
        win(event.work().live_games[0], champion)
    entries.withdraw(other, event.id)
    assert (event.work().live_games, event.points[champion]) == ([], 8)
    entries.join(other, event.id)
    assert len(event.work().live_games) == 1


def test_it_starts_at_its_time_or_else_waits_for_the_organiser(wait):
    soon = timezone.now() + timedelta(minutes=5)
    full, empty = (Event(count, start=False, starts_at=soon) for count in (2, 1))
    wait(299)
    assert full.work().stored.status == "open"
    wait(1)
    assert (full.work().stored.round, empty.stored.status, empty.announced) == (
        1,
        "open",
        ["start_missed"],
    )
    with refused("too_few_players"):
        organising.start(empty.organiser, empty.id)


def test_a_failure_in_the_middle_of_a_round_leaves_none_of_it(monkeypatch, wait):
    """lila#1180: a crash stranded pairings."""
    event = Event(start=False)
    with monkeypatch.context() as patch:
        patch.setattr(Pairing.objects, "bulk_create", lambda rows: 1 / 0)
        patch.setattr(organising, "_WAITS_FOR_PAIRING_SECONDS", 0.1)
        organising.start(event.organiser, event.id)
    assert (Game.objects.count(), Seat.objects.count(), event.stored.round) == (0, 0, 0)
    wait(1)
    Job.objects.update(error="")
    assert len(event.work().live_games) == 2


def test_a_round_that_can_never_be_paired_pauses_the_event_and_says_so(monkeypatch, wait):
    event = Event(rounds=2)
    monkeypatch.setattr(paired_games, "new_game", None)
    for game in event.live_games:
        win(game)
    rounds.advance(event.id)
    rounds.advance(event.id)
    for _ in range(6):
        run_if_due(pairing.JOB, Job.objects.get(finished_at=None))
        wait(10)
    assert (progress.phase(event.state), event.announced) == ("paused", ["pairing_failed"])
    monkeypatch.undo()
    assert event.organise(organising.set_paused, False).stored.round == 2


def test_a_withdrawal_while_the_pairs_are_worked_out_is_heeded(monkeypatch):
    event, pair = Event(5, start=False), swiss.pair

    def slowly(players):
        entries.withdraw(event.players[0], event.id)
        return pair(players)

    monkeypatch.setattr(swiss, "pair", slowly)
    event.organise(organising.start)
    assert [bool(row["game"]) for row in event.pairings(1)] == [True, True]


def test_the_time_of_an_outage_is_given_back(wait):
    arena, down_at = Event(2, "arena", minutes=10), timezone.now()
    wait(3600)
    rounds.give_back(down_at)
    assert arena.stored.ends_at == timezone.now() + timedelta(minutes=10)


def test_only_a_slow_event_starts_long_after_its_time(wait):
    planned = {"start": False, "starts_at": timezone.now() + timedelta(hours=1)}
    live, slow = Event(**planned), Event(2, "round_robin", game={"clock": DaysAMove(3)}, **planned)
    wait(3600 + 301)
    assert (live.work().stored.status, live.announced) == ("open", ["down_at_start"])
    assert slow.stored.status == "running"
    assert live.organise(organising.start).live_games


@pytest.mark.parametrize(("minutes", "phase"), [(30, "break"), (31, "paused"), (60_000, "paused")])
def test_a_long_outage_pauses_a_live_event(minutes, phase, wait):
    live, down_at = Event(rounds=3, break_seconds=30).play_round(), timezone.now()
    slow = Event(2, "round_robin", game={"clock": DaysAMove(3)})
    wait(60 * minutes)
    rounds.give_back(down_at)
    excuses.forgive(down_at)
    assert (progress.phase(live.work().state), progress.phase(slow.state)) == (phase, "playing")
    live.organise(organising.set_paused, False)
    assert live.stored.next_round_at == timezone.now() + timedelta(seconds=30)


def test_a_forgotten_event_is_closed(wait):
    """OGS#694: pauses stalled tournaments."""
    paused, never_begun = (
        Event().organise(organising.set_paused, True).play_round(),
        Event(start=False),
    )
    wait(30 * 24 * 3600 + 1)
    assert (paused.work().stored.status, never_begun.stored.status) == ("finished", "cancelled")
    assert never_begun.announced == ["forgotten"]


def test_the_audit_finds_a_wrong_place_and_a_lost_pairing():
    """pychess#1206: a restart scrambled results. Here only places are stored, and checked."""
    event = Event(rounds=1).play_round()
    Entrant.objects.filter(place=1).update(place=2)
    lost = Pairing.objects.first()
    key = lost.pk
    lost.delete()
    faults = " ".join(audit.faults())
    assert "but the games show 1" in faults
    assert "no pairing names it" in faults
    lost.pk = key
    lost.save()
    Entrant.objects.filter(place=2).update(place=1)
    assert event.stored.status == "finished"
