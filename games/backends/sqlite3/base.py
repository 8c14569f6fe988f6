from django.db.backends.sqlite3 import base

from games.backends import QueuedWrites


class DatabaseWrapper(QueuedWrites, base.DatabaseWrapper):
    pass
