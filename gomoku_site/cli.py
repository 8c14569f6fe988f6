"""The `gomoku` command, which is also manage.py."""

import os
import sys


def main() -> None:
    # Nothing is imported above: the engine, a pool worker and the converter have no use for Django.
    if sys.argv[1:2] == ["engine"]:
        from games.engine import protocol

        return protocol.main(sys.argv[2:])
    if sys.argv[1:2] == ["convert"]:
        from games.records import convert

        return convert.main(sys.argv[2:])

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
