"""Checking and using up the codes with which people register."""

import unicodedata

from django.core.exceptions import ValidationError
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.site.models import InvitationCode

BAD_CODE = _("That code is wrong, used up or expired. Ask the person who invited you.")


def tidied(typed: str) -> str:
    """Phones add capitals and spaces, and a Chinese keyboard may type full-width letters."""
    return "".join(unicodedata.normalize("NFKC", typed).casefold().split())


def is_usable(code: str) -> bool:
    return _usable(code).exists()


def use(code: str) -> None:
    """Call it in the transaction that makes the account. Of two who want the last use, one wins."""
    if not _usable(code).update(uses=F("uses") + 1):
        raise ValidationError({"code": BAD_CODE})


def _usable(code: str) -> QuerySet[InvitationCode]:
    unspent = InvitationCode.objects.filter(code=code, uses__lt=F("most_uses"))
    return unspent.exclude(expires_at__lte=timezone.now())
