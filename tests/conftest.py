from datetime import UTC, datetime

import pytest
import time_machine

pytest.register_assert_rewrite("tests.support", "tests.consumers.races")


@pytest.fixture(scope="session")
def server(tmp_path_factory, engine):
    """One server for all tests that do not stop it. Whatever they send, it may log nothing."""
    from tests.support.server import Server

    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
        assert running.log.count("\n") == 1, running.log


@pytest.fixture(scope="session")
def engine():
    """The search. Loading it here also fills the cache for the servers and commands under test."""
    from games.engine.searcher import Searcher

    return Searcher()


@pytest.fixture(autouse=True)
def close_clients():
    from tests.support.clients import open_clients

    yield
    while open_clients:
        open_clients.pop().close()


@pytest.fixture
def wait():
    """Stops the clock. Calling it moves the clock on by so many seconds."""
    with time_machine.travel(datetime(2030, 1, 1, tzinfo=UTC), tick=False) as traveller:
        yield traveller.shift
