"""Rate limits kept in the database, so that they hold across processes and restarts."""

import hashlib
import math
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Attempts


@dataclass(frozen=True)
class Limit:
    name: str
    attempts: int
    seconds: int

    def spend(self, subject: object) -> int:
        """Count one attempt. Returns 0 if it is allowed, or else the seconds to wait."""
        now = timezone.now()
        window_end = now + timedelta(seconds=self.seconds)
        with transaction.atomic():
            row, _ = Attempts.objects.select_for_update().get_or_create(
                key=self._key(subject), defaults={"expires_at": window_end}
            )
            if row.expires_at <= now:
                row.count, row.expires_at = 0, window_end
            if row.count >= self.attempts:
                return math.ceil((row.expires_at - now).total_seconds())
            row.count += 1
            row.save()
        return 0

    def refund(self, subject: object) -> None:
        Attempts.objects.filter(key=self._key(subject), count__gt=0).update(count=F("count") - 1)

    def _key(self, subject: object) -> str:
        return hashlib.sha256(ascii((self.name, subject)).encode()).hexdigest()


def address_of(request: HttpRequest | None) -> str:
    return request.META.get("REMOTE_ADDR", "") if request else ""


def clear_expired() -> None:
    Attempts.objects.filter(expires_at__lt=timezone.now()).delete()
