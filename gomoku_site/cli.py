"""The `gomoku` command, which is also manage.py."""

import os
import sys


def main() -> None:
    # Nothing is imported above, because neither the engine nor a pool worker has a use for Django.
    if sys.argv[1:2] == ["engine"]:
        from games.engine import protocol

        return protocol.main(sys.argv[2:])

    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gomoku_site.settings")
    try:
        _ = settings.DATABASES
    except ImproperlyConfigured as error:
        sys.exit(f"gomoku: {error}")
    execute_from_command_line(["gomoku", *sys.argv[1:]])
    return None
