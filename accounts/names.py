import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_NAME_LENGTH = 30
COMPUTER_NAME = "Computer"
GUEST_PREFIX = "Guest-"
DELETED_PREFIX = "Deleted-"

_GUEST = re.compile(f"{GUEST_PREFIX}([0-9a-f]+)")
_DELETED = re.compile(f"{DELETED_PREFIX}([0-9a-f]+)")
_ALLOWED = re.compile(r"[\w-]{2,}")
# Unicode counts the Hangul fillers as letters, but they draw nothing.
_INVISIBLE = re.compile("[\u115f\u1160\u3164\uffa0]")


def name_key(name: str) -> str:
    """The form in which names are compared: the same whatever their case or character width."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def shown_name(name: str) -> str:
    """The names that the site makes up are put into the reader's language. Nobody's own is."""
    if name == COMPUTER_NAME:
        return _("Computer")
    if guest := _GUEST.fullmatch(name):
        return _("Guest-%(code)s") % {"code": guest[1]}
    if deleted := _DELETED.fullmatch(name):
        return _("Deleted-%(code)s") % {"code": deleted[1]}
    return name


def validate_name(name: str) -> None:
    if not _ALLOWED.fullmatch(name) or _INVISIBLE.search(name):
        raise ValidationError(
            _("Use two or more letters, digits, hyphens or underscores, with no spaces."),
            code="invalid",
        )
