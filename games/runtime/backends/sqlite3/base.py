from django.db.backends.sqlite3 import base

from games.runtime.backends import QueuedWrites


class DatabaseWrapper(QueuedWrites, base.DatabaseWrapper):
    pass
