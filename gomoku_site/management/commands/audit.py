from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error

from games.models import Game
from games.upkeep import audit


class Command(BaseCommand):
    help = "Check every stored game and score. It only reads, so the site may be running."

    def handle(self, *args: Any, **options: Any) -> None:
        found = 0
        try:
            for fault in audit.faults():
                self.stdout.write(fault)
                found += 1
            games = Game.objects.count()
        except Error as error:
            raise CommandError(f"The database cannot be read: {error}", returncode=2) from error
        if found:
            raise CommandError(f"Games: {games}. Faults: {found}.")
        self.stdout.write(f"Games: {games}. Faults: 0.")
