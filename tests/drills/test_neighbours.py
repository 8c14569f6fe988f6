import contextlib

import pytest

from tests.drills import neighbours
from tests.support.services import Redis


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_nobodys_work_decides_another_persons_game(request, tmp_path, engine, database):
    with contextlib.ExitStack() as stack:
        environment = {}
        if database == "postgresql":
            cluster = request.getfixturevalue("cluster")
            environment = stack.enter_context(Redis()).environment_with(cluster)
        server = stack.enter_context(neighbours.hurried_server(tmp_path, **environment))
        outcome = neighbours.play_beside_neighbours(server, neighbours.prepare(server))
        assert outcome.decided == []
        neighbours.check_what_is_stored(server)
    assert "Traceback" not in server.log
