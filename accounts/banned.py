"""A banned person cannot log in, but their password still opens their data for a short while."""

from django.core import signing
from django.http import HttpRequest

from accounts.models import User

_KEY = "banned_user"
_ADMITTED_SECONDS = 15 * 60


def admit(request: HttpRequest, user: User) -> None:
    request.session.cycle_key()
    request.session[_KEY] = signing.dumps(user.pk, salt=_KEY)


def admitted(request: HttpRequest) -> User | None:
    try:
        key = signing.loads(request.session.get(_KEY, ""), salt=_KEY, max_age=_ADMITTED_SECONDS)
    except signing.BadSignature:
        return None
    return User.objects.filter(pk=key).exclude(ban_reason="").first()
