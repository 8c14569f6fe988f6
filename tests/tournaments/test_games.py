"""A tournament's game: coming to it, not coming, and what is not allowed in it."""

import pytest
from django.utils import timezone

from accounts.models import Block
from games.community.moderation import sanctions
from games.community.privacy import erasure
from games.learning.engine_jobs import require_fair_play
from games.lobby.queries.pending import pending_messages
from games.models import Rating, Score
from games.models.labels import OfferKind
from games.play.commands import excuses, offers, presence, quitting, seats
from games.play.computer.commands import ask_hint
from games.rules import Colour
from games.rules.clock import TimeControl
from games.rules.openings import Opening
from games.tournaments.commands import entries, organising, rounds
from games.tournaments.queries import progress
from tests.support.events import Event, arrive, move, win
from tests.support.tables import Sitting, person, refused

pytestmark = pytest.mark.usefixtures("audited")
BLITZ = {"rated": True, "clock": TimeControl(30)}


def result_of(event):
    return event.work().pairings(1)[0]["result"]


@pytest.mark.parametrize("opening", Opening)
@pytest.mark.parametrize(
    ("comes", "result"),
    [("black", "opener_by_forfeit"), ("white", "second_by_forfeit"), (None, "double_forfeit")],
)
def test_a_no_show_forfeits_unrated_and_is_paused(opening, comes, result, wait):
    """lila#6244: an absentee was paired again and again."""
    event = Event(2, game={**BLITZ, "rule": "renju", "opening": opening})
    (game,) = event.live_games
    if comes:
        arrive(game, game.player(comes))
    wait(119)
    assert result_of(event) is None
    wait(1)
    assert result_of(event) == result
    statuses = [event.status_of(game.player(colour)) for colour in Colour]
    assert statuses == ["active" if colour == comes else "paused" for colour in Colour]
    assert not Rating.objects.exists()
    assert not Score.objects.exists()


def test_an_awaited_players_page_connects_only_once_it_can_be_used(client):
    (game,) = Event(2, game=BLITZ).live_games
    client.force_login(game.black)
    arrive(game, game.white)
    assert "early-socket.js" not in client.get(f"/tables/{game.table_id}/").text
    arrive(game, game.black)
    assert "early-socket.js" in client.get(f"/tables/{game.table_id}/").text


def test_the_clocks_stand_until_both_have_come(wait):
    event = Event(2, game=BLITZ)
    (game,) = event.live_games
    assert pending_messages([game.white_id])[game.white_id]["awaited"]
    arrive(game, game.black)
    wait(50)
    move(game, "h8")
    wait(60)
    arrive(game, game.white)
    assert "awaited" not in pending_messages([game.white_id])[game.white_id]
    wait(10)
    move(game, "h9")
    assert (game.black_ms, game.white_ms) == (30_000, 20_000)


def test_someone_who_came_and_never_moves_forfeits_too(wait):
    event = Event(2, game={"rated": True})
    arrive(event.live_games[0])
    move(event.live_games[0], "h8")
    wait(120)
    assert (result_of(event), Rating.objects.count()) == ("opener_by_forfeit", 0)


def test_an_outage_makes_nobody_a_no_show(wait):
    event, down_at = Event(2, game=BLITZ), timezone.now()
    wait(3600)
    excuses.forgive(down_at)
    wait(100)
    assert result_of(event) is None
    arrive(event.live_games[0])
    wait(29)
    move(event.live_games[0], "h8")


def test_the_event_waits_a_while_for_the_paused_and_goes_on_when_they_return(wait):
    event = Event(4, rounds=3)
    wait(120)
    assert progress.phase(event.work().state) == "short_of_players"
    for player in event.players:
        entries.join(player, event.id)
    assert len(event.work().live_games) == 2
    wait(120)
    event.work()
    wait(600)
    assert event.work().announced == ["players_left"]


def test_someone_who_leaves_in_mid_game_loses_it_and_is_paused(wait):
    event = Event(2, game={"rated": True})
    (game,) = event.live_games
    _, whites = arrive(game)
    move(game, "h8 h9")
    presence.depart(whites)
    wait(180)
    assert (result_of(event), event.status_of(game.white), Rating.objects.count()) == (
        "opener",
        "paused",
        2,
    )


def test_a_swap_changes_the_colours_and_not_who_opened():
    event = Event(2, game={"opening": "swap"})
    (game,) = event.live_games
    opener = game.black
    arrive(game)
    move(game, "h8 h9 j10 choose:black")
    win(game, opener)
    assert (game.winner or "white", result_of(event), event.points[opener]) == (
        "white",
        "opener",
        1,
    )


@pytest.mark.parametrize("ends_in_time", [True, False])
def test_a_pairing_waits_for_a_player_who_is_in_another_game(ends_in_time, wait):
    event = Event(2, start=False)
    busy = event.players[0]
    other = Sitting(ann=busy).play("h8 h9")
    rounds.begin(state := event.state)
    state.tournament.save()
    assert event.work().pairings(1)[0].items() >= {"table": None, "result": None}.items()
    wait(119)
    if ends_in_time:
        quitting.resign(busy, other.id)
        assert (len(event.work().live_games), busy.seats.count()) == (1, 1)
    else:
        wait(1)
        assert (result_of(event), event.status_of(busy)) == ("second_by_forfeit", "paused")
        assert other.result is None


def test_a_pause_holds_a_pairing_that_waits(wait):
    event = Event(2, start=False)
    other = Sitting(ann=event.players[0]).play("h8 h9")
    event.organise(organising.start).organise(organising.set_paused, True)
    wait(600)
    assert result_of(event.work()) is None
    assert result_of(event.organise(organising.set_paused, False)) is None
    event.organise(organising.set_paused, True)
    quitting.resign(other.ann, other.id)
    assert event.work().live_games == []
    assert event.organise(organising.set_paused, False).live_games


def test_a_block_chooses_no_opponent_but_keeps_someone_out_of_the_blockers_event():
    event, foe = Event(2, start=False), person()
    Block.objects.create(blocker=event.players[0], blocked=event.players[1])
    entries.join(was_in := person(), event.id)
    entries.withdraw(was_in, event.id)
    for blocked in (foe, was_in):
        Block.objects.create(blocker=event.organiser, blocked=blocked)
        with refused("blocked"):
            entries.join(blocked, event.id)
    rounds.begin(state := event.state)
    state.tournament.save()
    assert len(event.work().live_games) == 1


def test_there_is_no_takeback_restart_abort_hint_analysis_or_rematch():
    event = Event(2, rounds=1)
    (game,) = event.live_games
    black, table = game.black, game.table_id
    arrive(game)
    with refused("tournament_game"):
        quitting.abort(black, table)
    move(game, "h8 h9")
    for kind in (OfferKind.UNDO, OfferKind.RESTART):
        with refused("tournament_game"):
            offers.offer(black, table, kind)
    with refused("no_hints"):
        ask_hint(black, table, game.turn_id)
    with refused("no_analysis"):
        require_fair_play(black)
    offers.offer(black, table, OfferKind.DRAW)
    offers.answer(game.white, table, game.offers.get().pk, accept=True)
    assert result_of(event) == "draw"
    with refused("tournament_game"):
        seats.sit(black, table, Colour.BLACK)
    require_fair_play(black)


def test_leaving_before_a_move_is_a_loss():
    event = Event(2)
    seats.leave(event.live_games[0].black, event.live_games[0].table_id)
    assert result_of(event) == "second"


@pytest.mark.parametrize("remove", [erasure.delete_account, lambda user: sanctions.ban(user, "x")])
def test_a_deleted_or_banned_player_forfeits_and_is_withdrawn(remove):
    event = Event(5, rounds=3)
    gone = event.live_games[0].black
    remove(gone)
    assert (result_of(event), event.status_of(gone)) == ("second_by_forfeit", "withdrawn")
    assert event.play_to_the_end().stored.round == 3
