"""Voice calls between the two people at a table. The audio itself never comes here."""

from datetime import timedelta
from uuid import UUID

from django.utils.crypto import constant_time_compare

from accounts.blocks import is_blocked_between
from accounts.models import User
from accounts.site.models import current
from accounts.throttle import Limit
from games.models import Call
from games.play.chat.commands import require_not_muted
from games.play.locked_table import LockedTable, lock_table
from games.play.voice.queries import call_event, call_topic, open_call, resume_key
from games.runtime.hub import publish_on_commit
from games.runtime.refusals import RefusedError
from games.runtime.sockets.protocol import CallSignal

_RINGS_FOR = timedelta(seconds=30)
_WAITS_FOR_A_LOST_END = timedelta(seconds=20)
_UNANSWERED_RINGS = Limit("ring", attempts=3, seconds=120)


def ring(user: User, table_id: str, connection_id: UUID) -> None:
    if not current().voice:
        raise RefusedError("voice_off")
    with lock_table(table_id) as locked:
        callee = _whom_to_ring(locked, user)
        if call := open_call(table_id):
            # A call with a lost end gives way, or a crashed tab would keep the call open.
            reason = _why_over(locked, call) or ("gone" if _has_lost_an_end(locked, call) else None)
            if reason is None:
                raise RefusedError("call_open")
            _end(call, reason)
        if seconds := _UNANSWERED_RINGS.spend(user.pk):
            raise RefusedError("offer_too_soon", seconds=seconds)
        call = Call.objects.create(
            table=locked.table,
            caller=user,
            callee=callee,
            caller_connection=connection_id,
            rang_at=locked.now,
        )
        _publish(call)


def accept(user: User, table_id: str, connection_id: UUID, call_id: int) -> None:
    with lock_table(table_id) as locked:
        call = _own_call(user, table_id, call_id)
        if call.accepted or call.callee_id != user.pk or _why_over(locked, call):
            raise RefusedError("call_gone")
        call.callee_connection = connection_id
        _UNANSWERED_RINGS.refund(call.caller_id)
        _save(call)


def hang_up(user: User, table_id: str, call_id: int, reason: str | None = None) -> None:
    """Cancel, decline or end a call. Any tab of either person may."""
    with lock_table(table_id):
        call = _own_call(user, table_id, call_id)
        unanswered = "cancelled" if call.caller_id == user.pk else "declined"
        _end(call, reason or ("hung_up" if call.accepted else unanswered))


def resume(user: User, table_id: str, connection_id: UUID, call_id: int, key: str) -> None:
    """Move one end of a call to the connection with which its tab has come back."""
    with lock_table(table_id) as locked:
        call = _own_call(user, table_id, call_id)
        if not constant_time_compare(key, resume_key(call.pk, user.pk)):
            raise RefusedError("call_gone")
        if call.caller_id == user.pk:
            call.caller_connection = connection_id
        elif call.accepted:
            call.callee_connection = connection_id
        if _why_over(locked, call):
            raise RefusedError("call_gone")
        if not _has_lost_an_end(locked, call):
            call.away_since = None
        _save(call)


def relay(user: User, table_id: str, connection_id: UUID, call_id: int, signal: CallSignal) -> None:
    """Pass a signal from one end of an accepted call to the other, and to nobody else."""
    call = _own_call(user, table_id, call_id)
    if not call.accepted or connection_id not in (call.caller_connection, call.callee_connection):
        raise RefusedError("call_gone")
    other = call.callee_id if call.caller_id == user.pk else call.caller_id
    # With the call's state, which between servers a signal could otherwise overtake.
    publish_on_commit(call_topic(table_id, other), {**call_event(call), "signal": signal})


def check_call(table_id: str) -> int | None:
    """End a call that should not go on, or else announce it again, in case an event was lost.

    Returns the id of the call that it found.
    """
    with lock_table(table_id) as locked:
        call = open_call(table_id)
        if call is None:
            return None
        call_id = call.pk
        if reason := _why_over(locked, call):
            _end(call, reason)
        elif call.away_since is None and _has_lost_an_end(locked, call):
            call.away_since = locked.now
            _save(call)
        else:
            _publish(call)
        return call_id


def _whom_to_ring(locked: LockedTable, caller: User) -> User:
    if not locked.seats_of(caller):
        raise RefusedError("not_seated")
    callee = next((seat.user for seat in locked.seats.values() if seat.user != caller), None)
    if callee is None or callee.is_computer:
        raise RefusedError("cannot_call")
    require_not_muted(caller)
    if is_blocked_between(caller, callee):
        raise RefusedError("blocked")
    if callee.is_muted or not locked.table.connections.filter(user=callee).exists():
        raise RefusedError("cannot_call")
    return callee


def _own_call(user: User, table_id: str, call_id: int) -> Call:
    call = open_call(table_id)
    if call is None or call.pk != call_id or user.pk not in (call.caller_id, call.callee_id):
        raise RefusedError("call_gone")
    return call


def _why_over(locked: LockedTable, call: Call) -> str | None:
    if not (locked.seats_of(call.caller) and locked.seats_of(call.callee)):
        return "left"
    if not current().voice:
        return "not_allowed"
    if call.caller.is_muted or call.callee.is_muted or is_blocked_between(call.caller, call.callee):
        return "not_allowed"
    if not call.accepted and locked.now >= call.rang_at + _RINGS_FOR:
        return "unanswered"
    waited = call.away_since is not None and locked.now >= call.away_since + _WAITS_FOR_A_LOST_END
    if (waited or not call.accepted) and _has_lost_an_end(locked, call):
        return "gone"
    return None


def _has_lost_an_end(locked: LockedTable, call: Call) -> bool:
    ends = [end for end in (call.caller_connection, call.callee_connection) if end]
    return locked.table.connections.filter(pk__in=ends).count() < len(ends)


def _save(call: Call) -> None:
    call.version += 1
    call.save()
    _publish(call)


def _end(call: Call, reason: str) -> None:
    call.version += 1
    _publish(call, reason)
    call.delete()


def _publish(call: Call, ended_by: str | None = None) -> None:
    event = call_event(call, ended_by)
    for user_id in (call.caller_id, call.callee_id):
        publish_on_commit(call_topic(call.table_id, user_id), event)
