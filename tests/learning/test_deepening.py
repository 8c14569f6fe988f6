"""The rounds in which a search deepens, and whose turn comes first."""

import pytest

from games.learning.reviews.commands import request_review
from games.models import Analysis, Job
from games.runtime.jobs.queue import LeaseLostError
from tests.support.clients import Visitor
from tests.support.engine_jobs import work, work_with
from tests.support.programs import eventually
from tests.support.studies import client_of
from tests.support.tables import BLACK_WINS, Sitting, person


def ask(client, kind="lines", moves="h8i9", **fields):
    return client.post(f"/analysis/{kind}/", {"moves": moves, **fields}).json()


def answer(client, asked):
    return client.get(f"/analysis/answers/{asked['question']}/").json()["answer"]


def test_first_answers_go_before_reviews_and_long_rounds_after(db, wait):
    table, order = Sitting().play(BLACK_WINS), []
    for number in (5, 2, 0):
        ask(client_of(person()), round=number)

    def note(lease, method, position, *seconds):
        order.append(seconds[0] if method == "lines" else method)
        Job.objects.filter(pk=lease.job.pk).delete()
        raise LeaseLostError

    request_review(table.ann, table.game)
    work_with(note)
    assert order == [0.06, "verdict", 1.5, 45]


def test_a_later_round_is_a_new_question_and_the_limit_is_kept(db):
    client = client_of(person())
    first, again, last = (ask(client, round=number) for number in (0, 0, 5))
    assert (first == again, first["is_last"], last["is_last"]) == (True, False, True)
    assert ask(client, round=6)["code"] == "invalid"
    client_of(person()).post(f"/analysis/answers/{last['question']}/")
    assert Job.objects.count() == 1
    client.post(f"/analysis/answers/{last['question']}/")
    assert (Analysis.objects.count(), Job.objects.count()) == (0, 0)


def test_every_defence_to_an_open_three_is_found(db, engine):
    client = client_of(person())
    asked = ask(client, "defences", "h8h9i8i7j8")
    work(engine)
    assert sorted(answer(client, asked)["defences"]) == ["g8", "k8"]


def test_a_page_far_back_in_the_queue_is_told_to_ask_less_often(db, wait):
    def pause_after_asking(number):
        wait(1)
        client = client_of(person())
        asked = ask(client, round=number)
        return client.get(f"/analysis/answers/{asked['question']}/").json()["pause_ms"]

    assert [pause_after_asking(number) for number in (1, 0, 0, 1)] == [0, 0, 70, 210]


@pytest.mark.any_database
def test_a_long_round_gives_way_to_a_newcomer(server):
    deep, newcomer = Visitor(server).register(), Visitor(server).register()

    def ask_for(visitor, number):
        asked = visitor.submit("/analysis/lines/", "/", moves="h8i9", round=number).json()
        return f"/analysis/answers/{asked['question']}/"

    def answered(visitor, address):
        return visitor.http.get(address).json()["answer"]

    # So that the engine is loaded, and takes up the long round at once.
    warm = ask_for(deep, 0)
    eventually(lambda: answered(deep, warm), seconds=120)
    long, short = ask_for(deep, 5), ask_for(newcomer, 0)
    assert eventually(lambda: answered(newcomer, short), seconds=120)["depth"] > 0
    assert answered(deep, long) is None
    deep.submit(long, "/")
