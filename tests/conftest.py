from datetime import UTC, datetime

import pytest
import time_machine

pytest.register_assert_rewrite("tests.support", "tests.consumers.races")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all tests that do not stop it. Whatever they send, it may log nothing."""
    from tests.support.server import Server

    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
        assert running.log.count("\n") == 1, running.log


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
