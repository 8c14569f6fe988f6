import pytest

from tests.support.server import two_servers
from tests.support.services import Redis


@pytest.fixture(scope="module")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(scope="module")
def servers(tmp_path_factory, engine, cluster, redis):
    """Two servers of one site, on PostgreSQL and Redis."""
    with two_servers(tmp_path_factory, redis.environment_with(cluster)) as pair:
        yield pair
    assert "Traceback" not in pair[0].log + pair[1].log
