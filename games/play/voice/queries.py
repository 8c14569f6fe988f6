"""What the two ends of a voice call are told."""

import base64
import hmac

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.prepared import prepared
from games.models import Call, Connection
from games.runtime.events import CallEvent
from games.runtime.sockets import protocol

CREDENTIAL_SECONDS = 3600


def call_topic(table_id: str, user_id: int) -> str:
    """One for each person, so that a spectator's socket never even hears of a call."""
    return f"call:{table_id}:{user_id}"


def open_call(table_id: str) -> Call | None:
    return next(iter(_calls_at(table_id)), None)


@prepared
def _calls_at(table_id: str) -> QuerySet[Call]:
    return Call.objects.select_related("caller", "callee").filter(table_id=table_id)


def call_event(call: Call, ended_by: str | None = None) -> CallEvent:
    ends = (call.caller_connection, call.callee_connection)
    return {
        "kind": "call",
        "version": call.version,
        "connections": [str(end) for end in ends if end],
        "message": {
            "type": "call",
            "here": False,
            "id": call.pk,
            "state": "ended" if ended_by else "active" if call.accepted else "ringing",
            "from": call.caller.username,
            "to": call.callee.username,
            "away": call.away_since is not None,
            "reason": ended_by,
        },
    }


def resume_key(call_id: int, user_id: int) -> str:
    """Proves that a new connection is the tab that held this end of the call."""
    return salted_hmac("call", f"{call_id}:{user_id}", algorithm="sha256").hexdigest()


def rtc_configuration(user_id: int) -> protocol.RtcConfiguration:
    """For RTCPeerConnection, with a login of the kind that coturn's `use-auth-secret` checks."""
    servers: list[protocol.IceServer] = [{"urls": settings.STUN_URLS}] if settings.STUN_URLS else []
    if settings.TURN_URLS:
        name = f"{int(timezone.now().timestamp()) + CREDENTIAL_SECONDS}:{user_id}"
        digest = hmac.digest(settings.TURN_SECRET.encode(), name.encode(), "sha1")
        password = base64.b64encode(digest).decode()
        servers.append({"urls": settings.TURN_URLS, "username": name, "credential": password})
    return {
        "iceServers": servers,
        "iceTransportPolicy": "all" if settings.VOICE_DIRECT else "relay",
    }


def unattended_call_tables() -> list[str]:
    """A call is checked by its sockets, so one that has lost them all would stay."""
    present = Connection.objects.filter(
        pk__in=[OuterRef("caller_connection"), OuterRef("callee_connection")]
    )
    return list(Call.objects.filter(~Exists(present)).values_list("table_id", flat=True))
