import pytest
from django.utils import timezone

from games.community.moderation.sanctions import ban
from games.play.slow.commands import begin_vacation
from games.rules.clock import DaysAMove
from games.runtime.refusals import RefusedError
from games.tournaments import exports
from games.tournaments.commands import entries, organising
from games.tournaments.queries import messages
from games.upkeep import audit
from tests.support.events import Event, move, win
from tests.support.slow import DAY, kinds
from tests.support.tables import Sitting, person, refused

pytestmark = pytest.mark.usefixtures("db", "wait")


def slow_event(players=4, days=3, **settings):
    return Event(players, "round_robin", game={"clock": DaysAMove(days)}, **settings)


def test_all_games_begin_at_once_even_for_someone_in_a_live_game_or_on_vacation():
    event = slow_event(5, cycles=2, start=False)
    busy, away = event.players[:2]
    live = Sitting(ann=busy)
    begin_vacation(away, 10)
    event.organise(organising.start)
    assert (
        len(event.live_games)
        == len(messages.tournament_message(event.state, 100)["pairings"])
        == 20
    )
    assert live.result is None
    assert kinds(busy) == ["your_move"] * 4
    assert {(g.deadline - timezone.now()).days for g in event.live_games if g.black == away} == {13}
    assert list(audit.faults()) == []


def test_it_outlasts_a_month_and_ends_with_its_last_game(wait):
    event = slow_event(2, days=14)
    [game] = event.live_games
    for point in ("h8", "h9", "h10"):
        wait(13 * DAY)
        move(game, point)
        assert event.work().stored.status == "running"
    win(game)
    assert (event.work().stored.status, event.announced) == ("finished", [])
    assert event.points == {game.black: 1, game.white: 0}
    assert kinds(game.white) == ["result", "standings"]


def test_missing_one_game_costs_only_that_one(wait):
    event = slow_event(3)
    missed, *others = event.live_games
    wait(DAY)
    for game in others:
        move(game, "h8")
    wait(2 * DAY + 10)
    assert event.work().live_games == others
    assert (event.points[missed.white], event.status_of(missed.black)) == (1, "active")


def test_a_banned_players_games_go_to_the_opponents():
    event = slow_event(3)
    ban(event.players[0], "Spam")
    assert len(event.work().live_games) == 1
    assert [event.points[player] for player in event.players] == [0, 1, 1]
    assert list(audit.faults()) == []


def test_only_a_round_robin_of_up_to_twenty_can_be_slow():
    with pytest.raises(RefusedError, match="slow_system"):
        Event(0, "swiss", start=False, game={"clock": DaysAMove(3)})
    event, late = slow_event(20, start=False), person()
    with refused("tournament_full"):
        entries.join(late, event.id)


def test_the_trf_leaves_out_every_round_that_is_being_played():
    event = slow_event()
    for game in event.live_games[:2]:
        win(game)
    players = [line for line in exports.as_trf(event.state).splitlines() if line.startswith("001")]
    assert [len(line[91:].split()) for line in players] == [3] * 4
