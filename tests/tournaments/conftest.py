import pytest

from games.upkeep import audit


@pytest.fixture
def audited(db, wait):
    """A stopped clock, and an audit of whatever the test leaves."""
    yield
    assert list(audit.faults()) == []
