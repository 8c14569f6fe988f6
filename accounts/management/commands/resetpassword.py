from typing import Any

from django.contrib.auth.tokens import default_token_generator
from django.core.management import BaseCommand, CommandError, CommandParser
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts.models import User


class Command(BaseCommand):
    help = "Print a one-time link with which a player chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--site", default="http://127.0.0.1:8000", help="the site's address")

    def handle(self, *args: Any, name: str, site: str, **options: Any) -> None:
        user = User.objects.named(name).filter(kind=User.Kind.MEMBER).first()
        if user is None:
            raise CommandError(f"No player is named {name!r}.")
        account = urlsafe_base64_encode(str(user.pk).encode())
        token = default_token_generator.make_token(user)
        self.stdout.write(
            site.rstrip("/") + reverse("password_reset_confirm", args=[account, token])
        )
