import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_NAME_LENGTH = 30
COMPUTER_NAME = "Computer"
GUEST_PREFIX = "Guest-"
DELETED_PREFIX = "Deleted-"

_ALLOWED = re.compile(r"[\w-]{2,}")
# Unicode counts the Hangul fillers as letters, but they draw nothing.
_INVISIBLE = re.compile("[\u115f\u1160\u3164\uffa0]")


def name_key(name: str) -> str:
    """The form in which names are compared: the same whatever their case or character width."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def shown_name(name: str) -> str:
    """The computer's name is the one that is put into the reader's language."""
    return _("Computer") if name == COMPUTER_NAME else name


def validate_name(name: str) -> None:
    if not _ALLOWED.fullmatch(name) or _INVISIBLE.search(name):
        raise ValidationError(
            _("Use two or more letters, digits, hyphens or underscores, with no spaces."),
            code="invalid",
        )
