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
        database = settings.DATABASES["default"]
    except ImproperlyConfigured as error:
        sys.exit(f"gomoku: {error}")
    if "postgresql" in database["ENGINE"]:
        _require_postgresql_driver()
    execute_from_command_line(["gomoku", *sys.argv[1:]])
    return None


def _require_postgresql_driver() -> None:
    """Django would end a long traceback with a guess about psycopg2."""
    try:
        import psycopg  # noqa: F401
    except ImportError:
        sys.exit(
            "gomoku: DATABASE_URL needs PostgreSQL's driver, which cannot be loaded. Run "
            'pip install "psycopg[binary,pool]", or where that has no wheel, install '
            "PostgreSQL's library libpq. Without DATABASE_URL the site uses SQLite."
        )
