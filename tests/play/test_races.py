import pytest

from tests.support.races import race_for_a_seat, race_for_a_turn


# The drills of two servers have these on PostgreSQL.
@pytest.mark.any_database
@pytest.mark.parametrize("race", [race_for_a_seat, race_for_a_turn])
def test_exactly_one_request_wins(server, race):
    race([server])
