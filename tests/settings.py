"""The real settings, pointed at a throwaway folder so that tests never touch a user's data."""

import atexit
import os
import shutil
import tempfile

os.environ["GOMOKU_DATA_DIR"] = tempfile.mkdtemp(prefix="gomoku-tests-")
atexit.register(shutil.rmtree, os.environ["GOMOKU_DATA_DIR"], ignore_errors=True)
for name in ("DATABASE_URL", "REDIS_URL", "GOMOKU_SMTP_URL", "GOMOKU_HOSTS"):
    os.environ.pop(name, None)
ON_SERVICES = os.environ.get("GOMOKU_TEST_SERVICES") == "on"
if ON_SERVICES:
    # A fixture starts the cluster, and puts its port in place of this one.
    os.environ["DATABASE_URL"] = "postgres://gomoku@127.0.0.1:1/postgres"

from gomoku_site.settings import *  # noqa: E402, F403
from gomoku_site.settings import DATA_DIR, DATABASES  # noqa: E402

os.environ.pop("DATABASE_URL", None)
if ON_SERVICES:
    # Servers have their pool, but a test must keep the connection that holds its transaction.
    del DATABASES["default"]["OPTIONS"]["pool"]
else:
    # A file, not memory, so that threads contend for it as they do in a server.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
