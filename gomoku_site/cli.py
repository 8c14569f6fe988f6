"""The `gomoku` command, which is also manage.py."""

import gc
import os
import sys
from importlib import import_module

_WITHOUT_DJANGO = {
    "bot": "games.engine.bot.command",
    "convert": "games.records.convert",
    "engine": "games.engine.protocol",
    "solve": "games.engine.solve",
}


def main() -> None:
    # Nothing is imported above: these commands and a pool worker have no use for Django.
    if len(sys.argv) > 1 and sys.argv[1] in _WITHOUT_DJANGO:
        import_module(_WITHOUT_DJANGO[sys.argv[1]]).main(sys.argv[2:])
        return

    collect_garbage_seldom()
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


def collect_garbage_seldom() -> None:
    """At Python's own thresholds, a third of the time that migrations take goes on collecting."""
    gc.set_threshold(20_000, 10, 10)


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
