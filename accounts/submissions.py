"""The answers to forms that were just sent, kept so that a second copy can be given the same.

An answer can hold a session's cookie or a new token. So it is encrypted with a key made from the
form itself, which is stored nowhere.
"""

import base64
from datetime import timedelta

from cryptography.fernet import Fernet
from django.db import transaction
from django.http import HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Submission

# After this the server that took the form is presumed dead, and another copy may be tried.
_WORK_TIME = timedelta(seconds=60)
_ANSWER_KEPT = timedelta(minutes=2)
_CLEARED_AT_A_TIME = 20


class SentForm:
    def __init__(self, content: bytes) -> None:
        self._key = salted_hmac("submission-row", content, algorithm="sha256").hexdigest()
        secret = salted_hmac("submission-answer", content, algorithm="sha256").digest()
        self._cipher = Fernet(base64.urlsafe_b64encode(secret))
        self._row = Submission.objects.filter(pk=self._key)

    def claim(self) -> bool:
        """Whether this copy is the one to be dealt with. It also clears away a few old answers."""
        now = timezone.now()
        if self._row.filter(expires_at__gt=now).exists():
            return False
        expired = Submission.objects.filter(expires_at__lte=now)
        old = list(expired.values_list("pk", flat=True)[:_CLEARED_AT_A_TIME])
        with transaction.atomic():
            expired.filter(pk__in=[self._key, *old]).delete()
            defaults = {"expires_at": now + _WORK_TIME}
            return Submission.objects.get_or_create(pk=self._key, defaults=defaults)[1]

    def answer(self) -> str | None:
        stored = self._row.values_list("answer", flat=True).first()
        return self._cipher.decrypt(stored).decode() if stored else None

    def keep(self, answer: str) -> None:
        encrypted = self._cipher.encrypt(answer.encode()).decode()
        self._row.update(answer=encrypted, expires_at=timezone.now() + _ANSWER_KEPT)

    def forget(self) -> None:
        self._row.delete()


def mark_as_done(response: HttpResponse) -> HttpResponse:
    """For a view that answers a form which succeeded with a page, and not with a redirect."""
    vars(response)["form_is_done"] = True
    return response


def is_done(response: HttpResponse) -> bool:
    return response.status_code in (302, 303) or "form_is_done" in vars(response)
