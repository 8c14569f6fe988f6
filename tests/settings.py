"""The real settings, pointed at a throwaway folder so that tests never touch a user's data."""

import atexit
import os
import shutil
import tempfile

os.environ["GOMOKU_DATA_DIR"] = tempfile.mkdtemp(prefix="gomoku-tests-")
atexit.register(shutil.rmtree, os.environ["GOMOKU_DATA_DIR"], ignore_errors=True)
for name in ("DATABASE_URL", "REDIS_URL", "GOMOKU_SMTP_URL", "GOMOKU_HOSTS"):
    os.environ.pop(name, None)

from gomoku_site.settings import *  # noqa: E402, F403
from gomoku_site.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, not memory, so that threads contend for it as they do in a server.
DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
