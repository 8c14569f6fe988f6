"""Notices when the whole site was down, and gives that time back to every game."""

import time
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.commands.room import locked_room, publish_on_commit
from games.hub import PROCESS_ID, PROCESS_TOPIC
from games.models import Process, Pulse, Seat

BEAT_SECONDS = 1
_OUTAGE = timedelta(seconds=3)

_last_beat: float | None = None


def beat() -> None:
    """Record that this process is running."""
    global _last_beat
    starting = _last_beat is None
    with transaction.atomic():
        pulse, _ = Pulse.objects.select_for_update().get_or_create(
            pk=1, defaults={"at": timezone.now()}
        )
        now = timezone.now()
        # A quick restart leaves a gap too short to tell from an ordinary one.
        if starting or now - pulse.at > _OUTAGE:
            _forgive(pulse.at, now)
            Process.objects.update(seen_at=now)
        Pulse.objects.update(at=timezone.now())
        _, created = Process.objects.update_or_create(pk=PROCESS_ID, defaults={"seen_at": now})
        if created and not starting:
            # The others took this process for dead and cleared its connections.
            publish_on_commit(PROCESS_TOPIC, {"kind": "reconnect"})
    # Wall time, because the monotonic clock stands still while a laptop sleeps.
    _last_beat = time.time()


def beat_if_late() -> None:
    """Called before each command, so that none reads a clock that an outage has run down."""
    if _last_beat is not None and time.time() - _last_beat > 2 * BEAT_SECONDS:
        beat()


def _forgive(down_at: datetime, up_at: datetime) -> None:
    def shifted(moment: datetime) -> datetime:
        return moment + max(timedelta(0), up_at - max(moment, down_at))

    for table_id in sorted(set(Seat.objects.values_list("table_id", flat=True))):
        with locked_room(table_id) as room:
            for seat in room.seats.values():
                if seat.away_since:
                    seat.away_since = shifted(seat.away_since)
                    seat.save()
            if game := room.live_game:
                game.turn_started_at = shifted(game.turn_started_at)
                room.game_changed = True
