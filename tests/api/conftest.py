import pytest

from games.api.throttles import RequestThrottle


@pytest.fixture(autouse=True)
def _fresh_throttle():
    """Otherwise earlier tests would decide which request reports a batch to the database."""
    RequestThrottle.for_account.forget()
    RequestThrottle.for_address.forget()
