import pytest

from tests.support.clients import Duel
from tests.support.programs import eventually
from tests.support.server import Server

# The drills of two servers have these on PostgreSQL.
pytestmark = pytest.mark.any_database


@pytest.fixture(scope="module")
def server(tmp_path_factory, services):
    """Not the shared one, where other tests' sockets can close as a crowd and excuse these."""
    with Server(tmp_path_factory.mktemp("quiet"), flags=["--no-engine"], **services) as running:
        yield running


def test_the_worker_flags_a_player_with_nobody_connected(server):
    duel = Duel(server, clock={"initial": 3, "increment": 0})
    game = duel.play("h8 h9 h10")
    duel.black.close()
    duel.white.close()
    path = f"games/{game['id']}/"
    eventually(lambda: duel.people[0].get(path)["reason"], "the flag to fall")
    assert duel.people[0].get(path).items() >= {"winner": "black", "reason": "timeout"}.items()


def test_the_opponent_is_told_of_a_disconnection_and_a_return(server):
    duel = Duel(server)
    duel.play("h8 h9")
    duel.white.close()
    assert 0 < duel.black.expect("game", lambda game: game["claim_in"])["claim_in"]["black"] <= 45
    duel.people[1].join(duel.table)
    duel.black.expect("game", claim_in={})
    assert duel.black.latest["table"]["seats"]["white"]["connected"]
