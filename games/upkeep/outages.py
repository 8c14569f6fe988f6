"""Notices when the whole site was down, or one of its processes has fallen silent."""

import threading
import time
from datetime import datetime

from django.conf import settings
from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from games.models import Process, Pulse
from games.play.commands import excuses
from games.play.queries.timing import PRESUMED_DEAD, SILENCE
from games.runtime import arrivals
from games.runtime.hub import PROCESS_ID, PROCESS_TOPIC, publish_on_commit
from games.runtime.write_queue import QUEUES
from games.tournaments.commands import rounds

BEAT_SECONDS = 1

_beating = threading.RLock()
_last_beat: float | None = None
_write_failed = False


def beat() -> None:
    """Record that this process is running, and make up for whatever was not."""
    global _last_beat, _write_failed
    # The write queue comes before the lock here, as it does when it calls `beat_if_late`.
    with QUEUES[connection.vendor].writing(urgent=True), _beating:
        _beat(starting=_last_beat is None, after_failure=_write_failed)
        # Wall time, because the monotonic clock stands still while a laptop sleeps.
        _last_beat, _write_failed = time.time(), False


def beat_if_late() -> None:
    """Called before each write, so that none reads a clock that an outage has run down."""
    if _is_late():
        with _beating:
            if _is_late():
                beat()


def note_failed_write() -> None:
    """However soon the database is back, the time since the last beat will be given back."""
    global _write_failed
    _write_failed = True


def _is_late() -> bool:
    return _last_beat is not None and (_write_failed or time.time() - _last_beat > 2 * BEAT_SECONDS)


@transaction.atomic
def _beat(starting: bool, after_failure: bool) -> None:
    pulse, _ = Pulse.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now()}
    )
    looked_at, now = pulse.at, timezone.now()
    # A quick restart leaves a gap too short to tell from an ordinary one.
    if starting or after_failure or now - looked_at > SILENCE:
        # Tournaments first: their rows are locked before any table's.
        rounds.give_back(looked_at)
        excuses.forgive(looked_at)
        looked_at = now = _overlook_silence_since(looked_at)
    seen = dict(Process.objects.values_list("pk", "seen_at"))
    own = seen.pop(PROCESS_ID, None)
    # Without Redis there is one server, so the others are its earlier runs.
    alone = starting and not settings.REDIS_URL
    # Every beat holds the lock on the Pulse row, so only one of them finds that a process has
    # crossed the limit of silence since the last beat, and its players are excused once.
    fallen = {
        key: at
        for key, at in seen.items()
        if at > looked_at - SILENCE and (alone or at <= now - SILENCE)
    }
    for key, silent_since in fallen.items():
        Process.objects.filter(pk=key).update(seen_at=min(silent_since, now - SILENCE))
        excuses.excuse_process(key, silent_since)
    if own is None or own < now - PRESUMED_DEAD:
        if not starting:
            # The others took this process for dead, and clear its connections.
            publish_on_commit(PROCESS_TOPIC, {"kind": "reconnect"})
    elif own <= looked_at - SILENCE:
        excuses.readmit(PROCESS_ID)
    if fallen:
        now = _overlook_silence_since(now)
    Pulse.objects.update(at=now)
    progress = {"seen_at": now, "judged_until": arrivals.deadlines_judged_until}
    if not Process.objects.filter(pk=PROCESS_ID).update(**progress):
        Process.objects.create(pk=PROCESS_ID, **progress)


def _overlook_silence_since(moment: datetime) -> datetime:
    """No process could beat from then until the time that this returns."""
    now = timezone.now()
    Process.objects.update(seen_at=F("seen_at") + (now - moment))
    return now
