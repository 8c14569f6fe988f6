"""The one way in which a game ends."""

from django.db.models import F

from games.commands.room import Room
from games.labels import Reason
from games.models import Game, Offer, Score
from games.queries.timing import milliseconds
from games.rules import Colour


def finish(room: Room, game: Game, reason: Reason, winner: Colour | None = None) -> None:
    assert game.is_live
    if game.clock:
        elapsed = milliseconds(room.now - game.turn_started_at)
        spent = min(elapsed, game.clock.allowed_ms(game.clock_ms(game.to_act)))
        game.set_clock_ms(game.to_act, game.clock_ms(game.to_act) - spent)
    game.reason, game.winner, game.ended_at = reason.value, winner or "", room.now
    game.computer_due_at = None
    game.turn_id += 1
    room.close_offer(Offer.Status.VOID)
    room.table.rematch = game.is_scored
    room.game_changed = room.table_changed = True
    if game.is_scored:
        _score(game)
    for line in game.spectator_chat.select_related("user").order_by("id"):
        room.send_chat(line, only_for=[game.black_id, game.white_id])
    if winner:
        room.announce(f"won_{reason}", game.player(winner))
    else:
        room.announce(f"ended_{reason}")


def _score(game: Game) -> None:
    # In order of id, so that two games ending together cannot wait on each other's rows.
    for colour in sorted(Colour, key=lambda colour: game.player(colour).pk):
        player = game.player(colour)
        if player.is_computer:
            continue
        result = "draws" if not game.winner else "wins" if game.winner == colour else "losses"
        score, _ = Score.objects.get_or_create(user=player, rule=game.rule, colour=colour.value)
        Score.objects.filter(pk=score.pk).update(**{result: F(result) + 1})
