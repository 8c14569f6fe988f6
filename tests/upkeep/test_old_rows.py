from datetime import timedelta
from uuid import uuid4

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Report, User
from games.models import Call, ChatMessage, Connection, Game, Process, Table
from games.play.voice import commands as calls
from games.play.voice.queries import unattended_call_tables
from games.upkeep import old_rows

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann():
    return User.objects.create(username="ann")


def connect(user, table):
    process = Process.objects.create(id=uuid4().hex, seen_at=timezone.now())
    return Connection.objects.create(id=uuid4(), process=process, user=user, table=table)


def test_only_expired_sessions_go():
    now = timezone.now()
    Session.objects.bulk_create(Session(str(n), "", now) for n in range(501))
    Session.objects.create(session_key="live", expire_date=now + timedelta(hours=1))
    (piece,) = old_rows.plan()
    assert [piece() for _ in range(4)] == [True, True, True, False]
    assert Session.objects.get().pk == "live"


def test_a_dead_table_goes_unless_something_needs_it(ann, wait):
    now = timezone.now()
    dead, played, reported, watched, revisited = (
        Table.objects.create(owner=ann, closed_at=now) for _ in range(5)
    )
    still_open = Table.objects.create(owner=ann)
    ChatMessage.objects.create(table=dead, user=ann, text="anyone?", sent_at=now)
    Game.objects.create(table=played, black=ann, white=ann, turn_started_at=now, started_at=now)
    Report.objects.create(subject=ann, table_id=reported.pk)
    connect(ann, watched)
    assert old_rows.plan() == []
    wait(timedelta(days=2))
    pieces = old_rows.plan()
    assert len(pieces) == 2
    connect(ann, revisited)
    for piece in pieces:
        while piece():
            pass
    assert set(Table.objects.all()) == {played, reported, watched, revisited, still_open}
    assert not ChatMessage.objects.exists()


def test_a_call_that_has_lost_all_its_sockets_is_ended(ann):
    left, attended = (Table.objects.create(owner=ann) for _ in range(2))
    for table, end in ((left, uuid4()), (attended, connect(ann, attended).pk)):
        Call.objects.create(
            table=table, caller=ann, callee=ann, caller_connection=end, rang_at=timezone.now()
        )
    for table_id in unattended_call_tables():
        calls.check_call(table_id)
    assert Call.objects.get().table == attended
