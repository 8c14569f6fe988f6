import sqlite3

import pytest
from django.db import DatabaseError, connection, connections

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has Django's pool"),
]


@pytest.fixture
def opened():
    made = []

    def open_one():
        made.append(connections.create_connection("default"))
        made[-1].ensure_connection()
        return made[-1]

    yield open_one
    for database in made:
        database.close()
    connection.close_pool()


def test_a_connection_is_handed_on_once_and_still_syncs_every_commit(opened):
    first = opened()
    raw = first.connection
    first.hand_on()
    first.close()
    second, third = opened(), opened()
    assert second.connection is raw is not third.connection
    assert raw.execute("PRAGMA synchronous").fetchone() == (2,)


def test_one_that_has_failed_or_was_spare_during_an_outage_is_not(opened):
    failed, spare = opened(), opened()
    raws = failed.connection, spare.connection
    with pytest.raises(DatabaseError):
        failed.cursor().execute("SELECT * FROM nowhere")
    spare.hand_on()
    connection.close_pool()
    failed.hand_on()
    assert opened().connection not in raws
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        raws[1].execute("SELECT 1")
