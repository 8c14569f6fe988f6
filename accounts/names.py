import re
import unicodedata

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.lookalikes import GENERAL_MARKS, INVISIBLE, MIDDLE_DOTS, is_mark, skeleton

MAX_NAME_LENGTH = 30
COMPUTER_NAME = "Computer"
GUEST_PREFIX = "Guest-"
DELETED_PREFIX = "Deleted-"

_GUEST = re.compile(f"{GUEST_PREFIX}([0-9a-f]+)")
_DELETED = re.compile(f"{DELETED_PREFIX}([0-9a-f]+)")
_ONE_DOT = dict.fromkeys(map(ord, MIDDLE_DOTS), "·")
# Tibetan puts its own dot between syllables.
_BETWEEN_PARTS = re.compile(f"[{MIDDLE_DOTS}\u0f0b]")
_BASE = re.compile(r"[\w-]")
# Burmese puts five marks on one letter, and Vietnamese two accents.
_MOST_MARKS, _MOST_ACCENTS = 5, 2
_SCRIPTS_WITH_ACCENTS = ("LATIN", "GREEK", "CYRILLIC")


def name_key(name: str) -> str:
    """What a name is looked up by: the same whatever its case, character width or kind of dot."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return folded.translate(_ONE_DOT)


def shown_name(name: str) -> str:
    """The names that the site makes up are put into the reader's language. Nobody's own is."""
    if name == COMPUTER_NAME:
        return _("Computer")
    if guest := _GUEST.fullmatch(name):
        return _("Guest-%(code)s") % {"code": guest[1]}
    if deleted := _DELETED.fullmatch(name):
        return _("Deleted-%(code)s") % {"code": deleted[1]}
    return name


def stored_name(shown: str) -> str:
    """The reverse of `shown_name`, for a name that someone has copied from a page."""
    code = shown.rpartition("-")[2]
    made_up = (COMPUTER_NAME, GUEST_PREFIX + code, DELETED_PREFIX + code)
    return next((name for name in made_up if shown_name(name) == shown), shown)


def is_reserved(name: str) -> bool:
    """Whether it could pass for a name that the site makes up, in any of the site's languages."""
    looks = (skeleton(name), skeleton(name_key(name)))
    for language, _label in settings.LANGUAGES:
        with translation.override(language):
            computer = skeleton(shown_name(COMPUTER_NAME))
            prefixes = tuple(
                skeleton(shown_name(f"{prefix}0")).removesuffix("0")
                for prefix in (GUEST_PREFIX, DELETED_PREFIX)
            )
        if any(look == computer or look.startswith(prefixes) for look in looks):
            return True
    return False


def validate_name(name: str) -> None:
    name = unicodedata.normalize("NFC", name)
    parts = _BETWEEN_PARTS.split(name)
    if len(name) < 2 or INVISIBLE.search(name) or not all(map(_is_word, parts)):
        raise ValidationError(
            _(
                "Use two or more letters, digits, hyphens or underscores, with no spaces. "
                "A middle dot may join the parts of a name."
            ),
            code="invalid",
        )


def _is_word(part: str) -> bool:
    letters: list[str] = []
    for character in part:
        if letters and is_mark(character):
            letters[-1] += character
        elif _BASE.fullmatch(character):
            letters.append(character)
        else:
            return False
    return bool(letters) and all(_marks_fit(letter[0], letter[1:]) for letter in letters)


def _marks_fit(base: str, marks: str) -> bool:
    """Marks are of their letter's script, and neither repeat nor pile up."""
    if not marks:
        return True
    pieces, script = unicodedata.normalize("NFD", base + marks), _script(base)
    return (
        base.isalpha()
        and len(marks) <= _MOST_MARKS
        and len(set(pieces)) == len(pieces)
        and len(GENERAL_MARKS.findall(pieces)) <= _MOST_ACCENTS
        and all(
            script in _SCRIPTS_WITH_ACCENTS
            if GENERAL_MARKS.match(mark)
            else _script(mark) == script
            for mark in marks
        )
    )


def _script(character: str) -> str:
    """Python has no table of scripts, but a character's name begins with its script's."""
    return unicodedata.name(character, "").partition(" ")[0]
