import secrets

from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from accounts.models import User
from accounts.names import GUEST_PREFIX
from accounts.site.models import current
from accounts.throttle import Limit, address_of

_GUESTS_AT_ADDRESS = Limit("guests", attempts=300, seconds=3600)


def user_or_new_guest(request: HttpRequest) -> User | None:
    """Whoever is logged in, or else a new guest, where the site has room for one."""
    if isinstance(request.user, User):
        return request.user
    if not current().guests_allowed or _GUESTS_AT_ADDRESS.spend(address_of(request)):
        return None
    while True:
        name = f"{GUEST_PREFIX}{secrets.token_hex(3)}"
        try:
            with transaction.atomic():
                guest = User.objects.create_user(name, kind=User.Kind.GUEST)
        except IntegrityError:
            continue
        login(request, guest)
        return guest
