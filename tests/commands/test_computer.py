from games.commands import seats
from games.commands.computer import claim_turns
from games.commands.settings import ComputerSeat, TableSettings
from tests.support.tables import person


def test_a_turn_is_claimed_once_and_falls_due_again_if_nothing_comes_of_it(wait):
    table = seats.start_solo_game(person(), TableSettings(computer=ComputerSeat(seat="black")))
    assert [game.table_id for game in claim_turns(5)] == [table.id]
    assert claim_turns(5) == []
    wait(30)
    assert [game.table_id for game in claim_turns(5)] == [table.id]
