import pytest

from tests.support.races import race_for_a_seat, race_for_a_turn


@pytest.mark.parametrize("race", [race_for_a_seat, race_for_a_turn])
def test_exactly_one_request_wins(server, race):
    race([server])
