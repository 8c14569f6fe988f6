import os
import shutil
from datetime import UTC, datetime

import pytest
import time_machine
from django.conf import settings
from django.core.cache import cache
from django.utils import translation

from gomoku_site import cli

cli.collect_garbage_seldom()
pytest.register_assert_rewrite("tests.support", "tests.drills.club")

_SLOW_FOLDERS = {"browser", "drills", "serving", "storage"}
_SLOW_FIXTURES = {"server", "services", "cluster", "engine"}
_DATABASE_FIXTURES = {"db", "transactional_db", "services"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in _SLOW_FOLDERS or _SLOW_FIXTURES & set(item.fixturenames):
            item.add_marker("slow")
        if not (item.get_closest_marker("django_db") or _DATABASE_FIXTURES & {*item.fixturenames}):
            item.add_marker("any_database")


@pytest.fixture(scope="session")
def cluster():
    from tests.support.services import Postgres

    # Tests roll back, so autovacuum would find the tables empty, and have them read in loops.
    # This cluster is never crashed, so it need not wait for the disk.
    with Postgres("-c autovacuum=off -c fsync=off") as running:
        yield running


@pytest.fixture(scope="session")
def new_database(cluster):
    """Makes an empty PostgreSQL database, and returns its URL."""
    return cluster.new_database


@pytest.fixture(scope="session")
def services(request):
    """The environment of the shared server: nothing, unless GOMOKU_TEST_SERVICES is on."""
    from tests.support.services import Redis

    if not settings.ON_SERVICES:
        yield {}
        return
    with Redis() as redis:
        yield redis.environment_with(request.getfixturevalue("cluster"))


@pytest.fixture(scope="session")
def django_db_keepdb():
    """The database is a fresh copy of the one that was migrated for the servers."""
    return True


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """pytest-django's hook. Each worker has a folder and a cluster, so names need no suffix."""
    from tests.support.server import migrated_database
    from tests.support.services import Redis

    database = settings.DATABASES["default"]
    if not settings.ON_SERVICES:
        shutil.copy(migrated_database(), database["TEST"]["NAME"])
        yield
        return
    cluster = request.getfixturevalue("cluster")
    database["PORT"] = cluster.port
    database["TEST"]["NAME"] = cluster.migrated_database().rpartition("/")[2]
    with Redis() as redis:
        settings.REDIS_URL = redis.url
        yield


@pytest.fixture(scope="session")
def server(tmp_path_factory, engine, services):
    """One server for all tests that do not stop it. Whatever they send, it may log nothing."""
    from tests.support.server import Server

    with Server(tmp_path_factory.mktemp("server"), **services) as running:
        yield running
        assert running.log.count("\n") == 1, running.log


@pytest.fixture(scope="session")
def engine():
    """The search. Loading it here also fills the cache for the servers and commands under test."""
    from games.engine.searcher import Searcher
    from tests.support.server import Server

    Server.engine_is_compiled = os.environ.get("GOMOKU_DRILLS") != "full"
    return Searcher()


@pytest.fixture(autouse=True)
def close_clients():
    from tests.support.clients import open_clients

    yield
    while open_clients:
        open_clients.pop().close()


@pytest.fixture(autouse=True)
def _fresh_language():
    """A request through the test client leaves its language active in the thread."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def _fresh_cache():
    cache.clear()


@pytest.fixture(autouse=True)
def _fresh_site_settings(monkeypatch):
    """As a server has read them before its first request, and not as an earlier test left them."""
    from accounts.site import models

    monkeypatch.setattr(models, "_current", models.SiteSettings())


@pytest.fixture
def wait():
    """Stops the clock. Calling it moves the clock on by so many seconds."""
    with time_machine.travel(datetime(2030, 1, 1, tzinfo=UTC), tick=False) as traveller:
        yield traveller.shift


@pytest.fixture(autouse=True)
def _fresh_throttle():
    """Otherwise earlier tests would decide which request reports a batch to the database."""
    from games.runtime.rest.throttles import RequestThrottle

    RequestThrottle.for_account.forget()
    RequestThrottle.for_address.forget()
