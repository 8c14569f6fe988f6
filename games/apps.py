from importlib import import_module
from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games import page_slots, write_queue
from games.hub import hub, session_topic


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from accounts.hashers import ClassroomArgon2Hasher
        from games.commands import uptime

        for queue in write_queue.QUEUES.values():
            queue.before_write, queue.after_outage = uptime.beat_if_late, uptime.note_failed_write
        ClassroomArgon2Hasher.while_waiting = page_slots.released
        user_logged_out.connect(_close_sockets)
        # The admin finds only modules named admin by itself.
        import_module("games.views.staff")


def _close_sockets(request: HttpRequest, **kwargs: Any) -> None:
    if key := request.session.session_key:
        hub.publish(session_topic(key), {"kind": "logged_out"})
