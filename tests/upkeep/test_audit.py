import io
import tracemalloc
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.community.privacy import erasure
from games.models import Game, Move, Offer, Rating, Rivalry, Score, Seat, Streak, Table
from games.play.commands import quitting, seats
from games.play.settings import ComputerSeat, TableSettings
from games.rules.actions import parse_action
from games.rules.clock import TimeControl
from games.upkeep import audit
from tests.support import stored_games, upkeep
from tests.support.tables import BLACK_WINS, Sitting, person, play

pytestmark = pytest.mark.usefixtures("db", "wait")


def solo(user, moves="", position=(), resign=False, **settings):
    table = seats.start_solo_game(user, TableSettings(**settings), position)
    for point in moves.split():
        game = Game.objects.get(table=table)
        play(game.player(game.to_act), table.id, parse_action(point), game.turn_id)
    if resign:
        quitting.resign(user, table.id)
    return Game.objects.get(table=table)


def cleared_guest(wait):
    """One who is kept for a game with a member, though their games with the computer are gone."""
    guest = person()
    table = Sitting(bob=guest, private=True).play(BLACK_WINS)
    seats.leave(guest, table.id)
    table.disconnect(guest)
    solo(guest, "h8 h9", resign=True, computer=ComputerSeat(seat="white"))
    User.objects.filter(pk=guest.pk).update(kind="guest", date_joined=timezone.now())
    wait(timedelta(days=31))
    upkeep.clear_old()
    assert not Game.objects.filter(black=guest).exists()
    return guest


def test_every_kind_of_game_and_player_passes(wait):
    cleared_guest(wait)
    Sitting(rated=True, opening="swap").play("h8 h9 h10 choose:black a1")
    taken_back = Sitting(clock=TimeControl(60, 2)).play("h8 h9 h10")
    taken_back.agree(taken_back.ann, "undo")
    restarted = Sitting().play("h8 h9")
    restarted.agree(restarted.ann, "restart")
    restarted.play("h8 h9").agree(restarted.ann, "draw")
    erasure.delete_account(Sitting(rated=True).play("h8 h9").bob)
    solo(person(), BLACK_WINS, one_screen=True)
    solo(person(), "a1", ["h8", "h9"], resign=True, computer=ComputerSeat(seat="white"))
    solo(person(), "h8", computer=ComputerSeat(seat="white"), private=True)
    flagged = Sitting(clock=TimeControl(5), rated=True).play("h8 h9")
    wait(6)
    assert flagged.result == ("white", "timeout")
    assert list(audit.faults()) == []
    output = io.StringIO()
    call_command("audit", stdout=output)
    assert output.getvalue() == "Games: 10. Faults: 0.\n"


def won():
    return Game.objects.filter(reason="five")


def live():
    return Game.objects.filter(ended_at=None, computer_level=None)


def moves(number):
    return Move.objects.filter(game__in=live(), number=number)


def leave_an_offer_open():
    Offer.objects.create(game=won()[0], kind="draw", by=won()[0].black, made_at=timezone.now())


FAULTS = [
    ("but its moves are 'h8 h9'", lambda: moves(3).delete()),
    ("but its moves are 'h8 h9 h10'", lambda: live().update(line="h8 h9")),
    ("not numbered", lambda: moves(3).update(number=4)),
    ("move 2 was made by the wrong player", lambda: moves(2).update(player=live()[0].black)),
    ("breaks the rules", lambda: live().update(line="h8 h8 h10")),
    ("breaks the rules", lambda: live().update(line="h8 choose:pink")),
    ("breaks the rules", lambda: live().update(rule="chess")),
    ("the board has decided it", lambda: won().update(ended_at=None, reason="", winner="")),
    ("it waits for black", lambda: live().update(to_act="black")),
    ("not in their seats", lambda: Seat.objects.filter(user=live()[0].white).delete()),
    ("its clocks", lambda: live().update(black_ms=1)),
    ("its deadline is None", lambda: live().update(deadline=None)),
    ("the computer's turn is missing", lambda: Game.objects.update(computer_due_at=None)),
    ("not the game of an open table", lambda: Table.objects.update(game=None)),
    ("(five, won by white) does not fit", lambda: won().update(winner="white")),
    ("(resigned, won by black) does not fit", lambda: won().update(reason="resigned")),
    ("(five, won by nobody)", lambda: live().update(ended_at=timezone.now(), reason="five")),
    ("(left, won by nobody)", lambda: live().update(ended_at=timezone.now(), reason="left")),
    ("still has a deadline", lambda: won().update(deadline=timezone.now())),
    ("or an offer", leave_an_offer_open),
    ("must have ratings", lambda: won().update(white_rating_before=None)),
    ("has 2 wins, but the games show 1", lambda: Score.objects.update(wins=F("wins") * 2)),
    ("as white has 0 losses, but the games show 1", lambda: Score.objects.all().delete()),
    ("(public) has 0 games", lambda: Rivalry.objects.filter(audience="public").delete()),
    ("computer's record", lambda: Rivalry.objects.filter(user__kind="computer").update(wins=2)),
    ("rating counts 2 games", lambda: Rating.objects.update(games=2)),
    ("rating counts 0 games", lambda: Rating.objects.all().delete()),
    ("not as the last game left it", lambda: Rating.objects.update(rating=F("rating") + 1)),
    ("streak", lambda: Streak.objects.update(best=2)),
]


@pytest.mark.parametrize(("line", "plant"), FAULTS, ids=[line for line, _ in FAULTS])
def test_a_planted_fault_gets_a_line_and_fails_the_command(line, plant):
    Sitting(rated=True).play(BLACK_WINS)
    Sitting(clock=TimeControl(60)).play("h8 h9 h10")
    solo(person(), "h8 h9", resign=True, computer=ComputerSeat(seat="white"))
    solo(person(), "h8", computer=ComputerSeat(seat="white"))
    assert list(audit.faults()) == []
    plant()
    output = io.StringIO()
    with pytest.raises(CommandError, match=r"Faults: [1-9]"):
        call_command("audit", stdout=output)
    assert line in output.getvalue()


def test_a_cleared_guest_is_still_checked(wait):
    guest = cleared_guest(wait)
    Score.objects.filter(user=guest, colour="white").update(losses=2)
    assert "as white has 2 losses, but the games show 1" in " ".join(audit.faults())


def test_a_guest_who_holds_a_seat_keeps_their_games_and_passes_as_a_member(wait):
    guest = person()
    game = solo(guest, "h8 h9", resign=True, computer=ComputerSeat(seat="white"))
    User.objects.filter(pk=guest.pk).update(kind="guest", date_joined=timezone.now())
    wait(timedelta(days=31))
    Sitting(bob=guest, private=True, start=False).disconnect(guest)
    upkeep.clear_old()
    User.objects.filter(pk=guest.pk).update(kind="member")
    assert Game.objects.get() == game
    assert list(audit.faults()) == []


@pytest.mark.slow
@pytest.mark.any_database
def test_memory_does_not_grow_with_the_games(monkeypatch):
    monkeypatch.setattr(audit, "_GAMES_AT_A_TIME", 20)
    stored_games.store(600, with_moves=True)
    Move.objects.filter(number=1).delete()

    def peak():
        tracemalloc.start()
        reported = sum("not numbered" in fault for fault in audit.faults())
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert reported == Game.objects.count()
        return most

    large = peak()
    Game.objects.filter(pk__in=list(Game.objects.values_list("pk", flat=True)[100:])).delete()
    assert large < 2 * peak()
