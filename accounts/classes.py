"""Accounts that a teacher makes for a class."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.lookalikes import skeleton
from accounts.models import Pupil, Token, User
from accounts.names import name_key

MAX_IN_A_CLASS, MAX_PUPILS = 200, 2000
# Nothing that a child could take for another letter or digit.
_LETTERS, _PASSWORD_LENGTH = "abcdefghkmnprstuwxyz2345678", 9


class Slip(NamedTuple):
    name: str
    password: str


def class_names(teacher: User) -> list[str]:
    return sorted(set(teacher.pupils.values_list("class_name", flat=True)))


def pupils_of(teacher: User, class_name: str) -> list[User]:
    return list(_pupils(teacher).filter(pupil__class_name=class_name).order_by("pk"))


def problems_with(names: Sequence[str]) -> list[tuple[str, str]]:
    """Each name that cannot be an account's, with the reason."""
    found = []
    seen: set[tuple[str, str]] = set()
    for name in names:
        user = User(username=name)
        try:
            user.clean_fields(exclude=["password", "name_key", "skeleton", "merging_into"])
            user.clean()
        except ValidationError as error:
            found.append((name, error.messages[0]))
            continue
        if seen & (looks := {("key", name_key(name)), ("skeleton", skeleton(name))}):
            found.append((name, _("This name, or one just like it, is in the list twice.")))
        seen |= looks
    return found


def make_accounts(teacher: User, class_name: str, names: Sequence[str]) -> list[Slip]:
    """All of them, or none. The passwords are kept nowhere but on the slips."""
    if len(names) + teacher.pupils.filter(class_name=class_name).count() > MAX_IN_A_CLASS:
        raise ValidationError(
            _("A class has at most %(limit)d pupils.") % {"limit": MAX_IN_A_CLASS}
        )
    if len(names) + teacher.pupils.count() > MAX_PUPILS:
        raise ValidationError(_("A teacher has at most %(limit)d pupils.") % {"limit": MAX_PUPILS})
    slips = [Slip(name, _new_password()) for name in names]
    # Hashed before the transaction, for which moves would have to wait.
    users = [
        User(
            username=name,
            name_key=name_key(name),
            skeleton=skeleton(name),
            password=make_password(secret),
        )
        for name, secret in slips
    ]
    try:
        with transaction.atomic():
            Pupil.objects.bulk_create(
                Pupil(user=user, teacher=teacher, class_name=class_name)
                for user in User.objects.bulk_create(users)
            )
    except IntegrityError:
        raise ValidationError(
            _("Someone has just taken one of these names. Check again.")
        ) from None
    return slips


def reset_passwords(teacher: User, user_ids: Sequence[int]) -> list[Slip]:
    """Of those among them who are this teacher's pupils. It logs them out, and revokes tokens."""
    slips = []
    for user in _pupils(teacher).filter(pk__in=user_ids).order_by("pk"):
        slip = Slip(user.username, _new_password())
        hashed = make_password(slip.password)
        with transaction.atomic():
            if _pupils(teacher).filter(pk=user.pk).update(password=hashed):
                Token.objects.filter(user=user).delete()
                slips.append(slip)
    return slips


def _pupils(teacher: User) -> QuerySet[User]:
    """Not one who has since been given powers, or a reset would give the teacher those too."""
    powerless = {"is_staff": False, "is_superuser": False, "is_teacher": False}
    return User.objects.filter(pupil__teacher=teacher, is_active=True, **powerless)


def _new_password() -> str:
    return "".join(secrets.choice(_LETTERS) for _letter in range(_PASSWORD_LENGTH))
