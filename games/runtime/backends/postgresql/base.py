from django.db.backends.postgresql import base

from games.runtime.backends import QueuedWrites


class DatabaseWrapper(QueuedWrites, base.DatabaseWrapper):
    pass
