"""Rate limits kept in the database, so that they hold across processes and restarts."""

import hashlib
import ipaddress
import math
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Attempts
from accounts.prepared import prepared, store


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
            row = _locked_or_made(self._key(subject), window_end)
            if row.expires_at <= now:
                row.count, row.expires_at = 0, window_end
            if row.count >= self.attempts:
                return math.ceil((row.expires_at - now).total_seconds())
            row.count += 1
            store(row)
        return 0

    def refund(self, subject: object) -> None:
        Attempts.objects.filter(key=self._key(subject), count__gt=0).update(count=F("count") - 1)

    def _key(self, subject: object) -> str:
        return hashlib.sha256(ascii((self.name, subject)).encode()).hexdigest()


def _locked_or_made(key: str, expires_at: datetime) -> Attempts:
    # Two may make the row at once, and clearing up may delete it at any moment.
    while not (found := _locked(key)):
        Attempts.objects.bulk_create([Attempts(key, 0, expires_at)], ignore_conflicts=True)
    return found[0]


@prepared
def _locked(key: str) -> QuerySet[Attempts]:
    return Attempts.objects.select_for_update().filter(key=key)


@transaction.atomic
def spend_each(limits: Iterable[tuple[Limit, object]]) -> int:
    """Count one attempt against each limit in one commit, up to the first that refuses."""
    return next((wait for limit, subject in limits if (wait := limit.spend(subject))), 0)


@transaction.atomic
def refund_each(limits: Iterable[tuple[Limit, object]]) -> None:
    for limit, subject in limits:
        limit.refund(subject)


class BatchedLimit:
    """A limit on something too frequent to be worth a write each time.

    A process counts in memory and reports each full batch to the database. So a subject can
    overrun the limit by less than one batch for each process.
    """

    _SUBJECTS_KEPT = 10_000

    def __init__(self, name: str, attempts: int, seconds: int, batch: int) -> None:
        self._batches = Limit(name, attempts // batch, seconds)
        self._batch = batch
        self._unreported: dict[object, int] = {}
        self._refused_until: dict[object, datetime] = {}
        self._lock = threading.Lock()

    def spend(self, subject: object) -> int:
        """Count one attempt. Returns 0 if it is allowed, or else the seconds to wait."""
        now = timezone.now()
        with self._lock:
            until = self._refused_until.get(subject, now)
            if until > now:
                return math.ceil((until - now).total_seconds())
            if len(self._unreported) > self._SUBJECTS_KEPT:
                self.forget()
            count = self._unreported[subject] = (self._unreported.get(subject, 0) + 1) % self._batch
        wait = 0 if count else self._batches.spend(subject)
        if wait:
            self._refused_until[subject] = now + timedelta(seconds=wait)
        return wait

    def forget(self) -> None:
        """Drop what this process remembers. The database's count stays."""
        self._unreported.clear()
        self._refused_until.clear()


def address_of(request: HttpRequest | None) -> str:
    """For IPv6 it is the /64, all of which one household commonly has."""
    address: str = request.META.get("REMOTE_ADDR", "") if request else ""
    if ":" not in address:
        return address
    parsed = ipaddress.IPv6Address(address)
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
