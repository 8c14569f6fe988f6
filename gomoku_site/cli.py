"""The `gomoku` command, which is also manage.py."""

import os
import sys


def main() -> None:
    # Imported here because pool workers import this module and have no use for Django.
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gomoku_site.settings")
    try:
        _ = settings.DATABASES
    except ImproperlyConfigured as error:
        sys.exit(f"gomoku: {error}")
    execute_from_command_line(["gomoku", *sys.argv[1:]])
