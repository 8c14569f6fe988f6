"""Asking for mail, confirming the address, and stopping it."""

from datetime import timedelta

from django.core import signing
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import F, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.throttle import Limit, spend_each
from games.models import Subscription
from games.runtime.refusals import RefusedError

_LINK_LIFETIME = timedelta(days=3)
_CONFIRMATIONS_BY_USER = Limit("mail-confirmations", attempts=5, seconds=3600)
_CONFIRMATIONS_TO_ADDRESS = Limit("mail-confirmations-to", attempts=5, seconds=24 * 3600)
_confirming = signing.TimestampSigner(salt="confirm address", sep=".")
_unsubscribing = signing.Signer(salt="unsubscribe", sep=".")


def confirmed() -> QuerySet[Subscription]:
    """Those to which mail may be sent."""
    same = Subscription.objects.filter(confirmed_address=F("user__email"), user__is_active=True)
    return same.exclude(confirmed_address="")


@transaction.atomic
def subscribe(
    user: User, site: str, email: str, language: str, warnings: bool, digest: bool
) -> bool:
    """Returns whether the address has yet to be confirmed, for which a link is then sent to it."""
    if not User.objects.filter(pk=user.pk, is_active=True).update(email=email):
        raise RefusedError("login_required")
    wishes = {"site": site, "language": language, "warnings": warnings, "digest": digest}
    stored, _created = Subscription.objects.update_or_create(user=user, defaults=wishes)
    if not (warnings or digest) or stored.confirmed_address == email:
        return False
    limits = [(_CONFIRMATIONS_BY_USER, user.pk), (_CONFIRMATIONS_TO_ADDRESS, email.casefold())]
    if wait := spend_each(limits):
        raise RefusedError("rate_limited", seconds=wait)
    token = _confirming.sign(f"{user.pk}-{_fingerprint(email)}")
    context = {"user": user, "link": site + reverse("confirm_address", args=[token])}
    with translation.override(language):
        text = render_to_string("notifications/confirmation.txt", context)
        send_mail(_("Confirm your address"), text, None, [email])
    return True


def to_confirm(token: str) -> Subscription | None:
    """None if the link is damaged or too old, or the account has another address by now."""
    try:
        user_id, fingerprint = _confirming.unsign(token, max_age=_LINK_LIFETIME).split("-")
    except signing.BadSignature:
        return None
    found = Subscription.objects.select_related("user").filter(user=int(user_id)).first()
    return found if found and _fingerprint(found.user.email) == fingerprint else None


def confirm(subscription: Subscription) -> None:
    address = subscription.user.email
    Subscription.objects.filter(pk=subscription.pk).update(confirmed_address=address)


def unsubscribe_link(subscription: Subscription) -> str:
    """It never expires, since a mail may be opened years later."""
    token = _unsubscribing.sign(str(subscription.pk))
    return subscription.site + reverse("unsubscribe", args=[token])


def subscriber_of(token: str) -> int | None:
    try:
        return int(_unsubscribing.unsign(token))
    except signing.BadSignature:
        return None


def unsubscribe(user_id: int) -> None:
    Subscription.objects.filter(user=user_id).update(warnings=False, digest=False)


def _fingerprint(address: str) -> str:
    """A link passes through logs and histories, where the address does not belong."""
    return salted_hmac("address", address, algorithm="sha256").hexdigest()[:16]
