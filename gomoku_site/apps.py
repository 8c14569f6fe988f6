from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate

from gomoku_site.storage.upgrade import copy_aside


class SiteConfig(AppConfig):
    name = "gomoku_site"

    def ready(self) -> None:
        # The signal is sent once for each app with models, and once is enough.
        pre_migrate.connect(copy_aside, sender=apps.get_app_config("games"))
