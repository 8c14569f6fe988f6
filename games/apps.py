"""Connects the parts that may not import each other."""

from importlib import import_module

from django.apps import AppConfig
from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        _connect_endings()
        _connect_outages()
        _connect_accounts()
        _connect_site_settings()
        # The admin finds only modules named admin by itself.
        import_module("games.community.moderation.admin")


def _connect_endings() -> None:
    from games.play.chat import commands as chat
    from games.play.commands import end_game, players, tables
    from games.play.ratings import commands as ratings
    from games.play.slow import plans, table_notifications
    from games.tournaments.commands import entries

    end_game.handlers[:] = [
        ratings.score_game,
        chat.release_spectator_messages,
        chat.announce_result,
        entries.pause_absentees,
        table_notifications.of_result,
        plans.drop_lines,
        tables.close_after_its_game,
        players.show_players_as_free,
    ]


def _connect_outages() -> None:
    from games.runtime import write_queue
    from games.upkeep import outages

    for queue in write_queue.QUEUES.values():
        queue.before_write, queue.after_outage = outages.beat_if_late, outages.note_failed_write


def _connect_accounts() -> None:
    from accounts.hashers import ClassroomArgon2Hasher
    from games.play import account_changes
    from games.runtime import page_slots

    ClassroomArgon2Hasher.while_waiting = page_slots.released
    post_save.connect(account_changes.show_new_name, sender=settings.AUTH_USER_MODEL)
    user_logged_out.connect(account_changes.close_sockets)


def _connect_site_settings() -> None:
    from games.upkeep import site_settings

    post_save.connect(site_settings.announce_change, sender="accounts.SiteSettings")
