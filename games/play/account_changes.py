"""Signal receivers: `accounts` cannot import `games`, and its changes must reach open tables."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest

from accounts.models import User
from games.play.locked_table import lock_table
from games.runtime.hub import hub, session_topic


def close_sockets(request: HttpRequest, **kwargs: Any) -> None:
    if key := request.session.session_key:
        hub.publish(session_topic(key), {"kind": "logged_out"})


def show_new_name(instance: User, created: bool, update_fields: Any, **kwargs: Any) -> None:
    if not created and (update_fields is None or "username" in update_fields):
        # After the commit, because a table's row is always locked before a user's.
        transaction.on_commit(lambda: _publish_tables_of(instance), robust=True)


def _publish_tables_of(user: User) -> None:
    """The new versions also outdate `turn_store`'s copies."""
    for table_id in set(user.seats.values_list("table", flat=True)):
        with lock_table(table_id) as locked:
            locked.table_changed, locked.game_changed = True, locked.live_game is not None
