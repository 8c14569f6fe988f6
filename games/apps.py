from importlib import import_module
from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models.signals import post_save
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.runtime import page_slots, write_queue
from games.runtime.hub import hub, session_topic


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from accounts.hashers import ClassroomArgon2Hasher
        from games.upkeep import outages

        for queue in write_queue.QUEUES.values():
            queue.before_write, queue.after_outage = outages.beat_if_late, outages.note_failed_write
        ClassroomArgon2Hasher.while_waiting = page_slots.released
        post_save.connect(_show_new_name, sender=settings.AUTH_USER_MODEL)
        user_logged_out.connect(_close_sockets)
        # The admin finds only modules named admin by itself.
        import_module("games.community.moderation.admin")


def _show_new_name(instance: Any, created: bool, update_fields: Any, **kwargs: Any) -> None:
    """A signal, because accounts cannot call games. After the commit: tables are locked first."""
    from games.play.commands.seats import show_changes_to

    if not created and (update_fields is None or "username" in update_fields):
        transaction.on_commit(lambda: show_changes_to(instance), robust=True)


def _close_sockets(request: HttpRequest, **kwargs: Any) -> None:
    if key := request.session.session_key:
        hub.publish(session_topic(key), {"kind": "logged_out"})
