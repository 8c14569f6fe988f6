"""Runs in a helper process. In the server a backup would hold up every move until it was done."""

import io

import django
from django.core.management import CommandError, call_command


def write(path: str) -> str | None:
    """Returns what went wrong, if anything did."""
    django.setup()
    try:
        call_command("backup", path, scheduled=True, stdout=io.StringIO())
    except CommandError as error:
        return str(error)
    return None
