import pytest
from django.test import Client

from accounts.models import User
from games.community.privacy.erasure import delete_account
from games.models import Job, Subscription
from games.notifications.commands import seen
from games.notifications.mail import sending
from games.runtime.jobs.mail import MAIL
from gomoku_site import environment
from tests.support.jobs import run_if_due
from tests.support.mail import smtp_server
from tests.support.slow import DAY, HOUR, SlowGame, challenge, warn_whoever_is_due
from tests.support.tables import person
from tests.support.upkeep import run_pieces

WARNING, DIGEST = "Gomoku: your time is running out", "Gomoku: your games are waiting"


@pytest.fixture
def mailbox(settings, monkeypatch, db, wait):
    with smtp_server() as mailbox:
        monkeypatch.setenv("GOMOKU_SMTP_URL", f"smtp://{mailbox.address}")
        for name, value in environment.smtp().items():
            setattr(settings, name, value)
        yield mailbox


def send_what_is_queued():
    for job in Job.objects.filter(finished_at=None):
        run_if_due(MAIL if job.kind == MAIL.name else sending.JOB, job)


def work():
    warn_whoever_is_due()
    run_pieces(sending.plan())
    send_what_is_queued()


def ask(user, **fields):
    client = Client()
    client.force_login(user)
    answer = client.post("/mail/", {"email": "ann@example.com", "language": "en", **fields})
    send_what_is_queued()
    return answer


def subscriber(mailbox, **fields):
    user = person("Ann")
    ask(user, **fields)
    assert Client().post(mailbox.link("confirm")).status_code == 200
    mailbox.received.clear()
    return user


def test_nothing_is_sent_until_the_address_is_confirmed(mailbox, wait, client):
    table = SlowGame(days=1)
    ask(table.ann, warnings="on", digest="on")
    link = mailbox.link("confirm")
    client.get(link)
    assert client.post(link[:-3] + "/").status_code == 400
    wait(17 * HOUR)
    work()
    assert mailbox.subjects == ["Confirm your address"]
    client.post(link)
    work()
    assert sorted(mailbox.subjects[1:]) == [DIGEST, WARNING]


def test_a_link_is_for_one_address_and_three_days(mailbox, wait, client):
    ann = person()
    ask(ann, digest="on")
    first = mailbox.link("confirm")
    ask(ann, digest="on", email="other@example.com")
    assert client.post(first).status_code == 400
    wait(3 * DAY + 1)
    assert client.post(mailbox.link("confirm")).status_code == 400
    assert Subscription.objects.get().confirmed_address == ""


def test_an_address_cannot_be_flooded_with_links(mailbox):
    answers = [ask(person(), digest="on") for _ in range(6)]
    assert [answer.status_code for answer in answers] == [302] * 5 + [200]
    assert len(mailbox.received) == 5


def test_one_warning_in_the_readers_language_lists_the_most_urgent_first(mailbox, wait):
    ann = subscriber(mailbox, warnings="on", language="zh-hans")
    sooner = SlowGame(ann, person("小明"), days=1)
    wait(HOUR)
    later = SlowGame(ann, days=1)
    wait(17 * HOUR)
    work()
    wait(2 * HOUR)
    work()
    assert mailbox.subjects == ["五子棋：你快要超时了"]
    text = mailbox.latest.get_content()
    assert "与 小明 的对局中，你的时间不多了。 剩余时间：6" in text
    assert text.index(f"http://testserver/tables/{sooner.id}/") < text.index(later.id)


def test_there_is_at_most_one_digest_a_day_and_only_with_news(mailbox, wait):
    ann = subscriber(mailbox, digest="on")
    table, sent_after = SlowGame(ann, days=14), []
    seen(ann, "/inbox/")
    for hour in range(1, 73):
        wait(HOUR + 1)
        if hour == 3:
            challenge(person("Bob"), ann)
        before = len(mailbox.received)
        work()
        sent_after += [hour] * (len(mailbox.received) - before)
    assert (sent_after, mailbox.subjects) == ([1, 25], [DIGEST] * 2)
    assert table.id in mailbox.latest.get_content()
    assert "Bob challenges you" in mailbox.latest.get_content()


def test_a_refused_mail_is_tried_again_and_sent_once(mailbox, wait):
    SlowGame(subscriber(mailbox, warnings="on"), days=1)
    wait(17 * HOUR)
    mailbox.refusal = "451 Later"
    work()
    mailbox.refusal = None
    for _ in range(3):
        wait(HOUR)
        work()
    assert mailbox.subjects == [WARNING]
    assert Job.objects.get(kind="reminder").attempts == 2


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda table: table.play("h8"),
        lambda table: Subscription.objects.update(warnings=False),
        lambda table: User.objects.update(email="new@example.com"),
        lambda table: delete_account(table.ann),
    ],
    ids=["moved", "unsubscribed", "new address", "deleted"],
)
def test_a_queued_warning_that_is_no_longer_due_is_not_sent(mailbox, wait, meanwhile):
    table = SlowGame(subscriber(mailbox, warnings="on"), days=1)
    wait(17 * HOUR)
    warn_whoever_is_due()
    run_pieces(sending.plan())
    assert Job.objects.filter(kind="reminder").exists()
    meanwhile(table)
    work()
    assert mailbox.received == []


def test_one_post_unsubscribes_without_a_login(mailbox, wait):
    SlowGame(subscriber(mailbox, warnings="on", digest="on"), days=1)
    wait(2 * HOUR)
    work()
    link, stranger = mailbox.link("unsubscribe"), Client(enforce_csrf_checks=True)
    assert mailbox.latest["List-Unsubscribe"].strip() == f"<http://testserver{link}>"
    assert mailbox.latest["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert stranger.post(link[:-3] + "/").status_code == 400
    assert stranger.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    wait(15 * HOUR)
    work()
    assert mailbox.subjects == [DIGEST]


def test_a_site_without_mail_says_so_and_offers_none(db, client):
    ann = person()
    assert "This site sends no mail" in ask(ann, digest="on").text
    client.force_login(ann)
    assert "/mail/" not in client.get("/inbox/").text
    assert not Subscription.objects.exists()
