import pytest


@pytest.fixture(autouse=True)
def _database_and_stopped_clock(db, wait):
    pass
