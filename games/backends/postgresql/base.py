from django.db.backends.postgresql import base

from games.backends import QueuedWrites


class DatabaseWrapper(QueuedWrites, base.DatabaseWrapper):
    pass
