"""Makes the empty databases of which the tests take copies."""

from tests.support.server import migrated_database
from tests.support.services import Postgres

if __name__ == "__main__":
    migrated_database()
    with Postgres("-c fsync=off") as cluster:
        cluster.migrated_database()
