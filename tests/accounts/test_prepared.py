from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.sessions.backends import db
from django.db import connection
from django.db.models import Count
from django.forms import model_to_dict
from django.utils import timezone

from accounts.models import Block, User
from accounts.prepared import prepared, remove, store
from accounts.sessions import SessionStore
from games.models import ChatMessage, Game, Table
from tests.support.tables import Sitting, person

pytestmark = pytest.mark.django_db


def test_it_gives_the_querysets_rows_for_each_argument_and_is_built_once_for_each_shape():
    built = []

    def query(names, but, since, active):
        built.append(1)
        found = User.objects.filter(username__in=names, date_joined__gte=since, is_active=active)
        return (found.exclude(pk=but) if but else found).order_by("username")

    people = [person(f"user{number}") for number in range(12)]
    names, now = [user.username for user in people], timezone.now()
    rows, sizes = prepared(query), set()
    for some in (names[:2], names[2:4], ["'; --", "%s"], [], names):
        for but in (None, people[0].pk, people[3].pk):
            for since in (now - timedelta(days=1), now + timedelta(days=1)):
                for active in (True, False):
                    found = rows(some, but, since, active)
                    assert found == list(query(some, but, since, active))
                    sizes.add(len(found))
    assert sizes == {0, 1, 2, 11, 12}
    built.clear()
    assert rows(names[6:8], people[6].pk, now - timedelta(hours=1), True) == [people[7]]
    assert built == []


def test_models_stand_for_their_keys_in_a_list_of_any_length():
    people = [person() for _ in range(12)]
    rows = prepared(lambda users: User.objects.filter(pk__in=users).order_by("pk"))
    for count in range(len(people)):
        assert rows(people[:count]) == people[:count]


def test_rows_come_converted_and_with_their_relations(django_assert_num_queries):
    tables = Sitting(rated=True).play("h8"), Sitting().play("a1 a2")
    at = prepared(lambda table: Game.objects.filter(table=table).select_related("black"))
    for sitting in tables:
        table, game = sitting.table, sitting.game
        with django_assert_num_queries(1):
            [found] = at(table)
            assert found.black.date_joined == sitting.ann.date_joined
        assert model_to_dict(found) == model_to_dict(game)


def test_a_list_too_long_to_prepare_still_finds_its_rows():
    ann = person()
    rows = prepared(lambda keys: User.objects.filter(pk__in=keys))
    for strangers in (511, 512, 600):
        assert rows([*range(-strangers, 0), ann.pk]) == [ann]


def test_a_row_has_its_annotations_and_missing_relations_and_can_be_saved():
    empty, playing = Sitting(start=False).table, Sitting().table
    found = prepared(
        lambda key: Table.objects.filter(pk=key).select_related("game").annotate(n=Count("games"))
    )
    [first], [second] = found(empty), found(playing)
    assert (first.game, first.n, second.game.pk, second.n) == (None, 0, playing.game_id, 1)
    first.rematch = True
    first.save()
    assert Table.objects.get(rematch=True) == empty


def test_a_session_that_django_stored_is_read():
    stored = db.SessionStore()
    stored["word"] = "五"
    stored.create()
    assert SessionStore(stored.session_key)["word"] == "五"
    unknown = SessionStore("a" * 32)
    assert (dict(unknown.items()), unknown.session_key) == ({}, None)


def test_remove_deletes_that_row_alone():
    table = Sitting().table
    first, *others = table.seats.all()
    remove(first)
    assert list(table.seats.all()) == others != []


def test_a_time_that_is_not_an_argument_is_refused():
    with pytest.raises(AssertionError, match="is no argument"):
        prepared(lambda: User.objects.filter(date_joined__lt=timezone.now()))()


@pytest.mark.django_db(transaction=True)
def test_each_thread_uses_its_own_connection():
    ann, bob = person(), person()
    Block.objects.create(blocker=ann, blocked=bob)
    blocked = prepared(lambda by: Block.objects.filter(blocker=by).values_list("blocked"))

    def elsewhere():
        try:
            return blocked(ann)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(elsewhere).result() == blocked(ann) == [(bob.pk,)]


def test_store_inserts_and_then_updates_every_column():
    table = Sitting().table
    message = ChatMessage(table=table, text="五子棋 %s", sent_at=timezone.now())
    store(message)
    assert model_to_dict(ChatMessage.objects.get(pk=message.pk)) == model_to_dict(message)
    message.text, table.closed_at = "other", timezone.now()
    store(message)
    store(table)
    assert ChatMessage.objects.get(pk=message.pk).text == "other"
    assert model_to_dict(Table.objects.get(pk=table.pk)) == model_to_dict(table)
