import uuid

import psycopg
import pytest

from tests.support.services import postgres


@pytest.fixture(scope="package")
def new_database():
    """Makes an empty PostgreSQL database, and returns its URL."""
    with postgres() as url, psycopg.connect(url, autocommit=True) as admin:

        def create():
            name = f"site_{uuid.uuid4().hex}"
            admin.execute(f"CREATE DATABASE {name}")
            return f"{url.rpartition('/')[0]}/{name}"

        yield create
