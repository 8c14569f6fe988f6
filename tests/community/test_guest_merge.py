import pytest
from django.utils import timezone

from accounts.models import Block, User
from games.community.guests import merging
from games.community.moderation import complaints
from games.history.profiles.queries import head_to_head, player_stats
from games.learning.studies.commands import sharing
from games.models import Attempt, ChapterAttempt, ChatMessage, Game, Puzzle
from games.play.chat import commands as chat
from games.play.commands import quitting
from games.upkeep import audit
from tests.support.clients import PASSWORD
from tests.support.studies import Desk
from tests.support.tables import BLACK_WINS, Sitting, connect, person, tally

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann():
    return User.objects.create_user("Ann", password=PASSWORD)


@pytest.fixture
def guest(client):
    client.post("/accounts/guest/")
    return User.objects.get(kind="guest")


def log_in(client, **extra):
    fields = {"username": "Ann", "password": PASSWORD, **extra}
    assert client.post("/accounts/login/", fields).status_code == 302
    assert list(audit.faults()) == []


def won(winner, loser):
    if not winner.is_guest:
        return Sitting(ann=winner, bob=loser, private=True).play(BLACK_WINS)
    return Sitting(ann=loser, bob=winner, private=True).play(f"o15 {BLACK_WINS}")


def test_games_scores_and_chat_come_along(client, ann, guest):
    bob = person()
    won(ann, bob)
    chat.say(guest, won(guest, bob).id, "good game")
    won(ann, bob)
    client.post("/play/computer/")
    quitting.resign(guest, guest.tables.get().id)
    complaints.block(shy := person(), guest)
    assert "come with you" in client.get("/accounts/login/").text
    log_in(client)
    assert (tally(ann), tally(guest), tally(bob)) == ((3, 0, 1), (0, 0, 0), (0, 0, 3))
    assert player_stats(ann)["streak"] == {"current": 0, "best": 3}
    assert head_to_head(bob, ann, bob)["losses"] == 3
    assert ChatMessage.objects.get(notice="").user == ann
    assert Block.objects.get(blocker=shy).blocked == ann
    assert len(client.get("/games/?player=Ann").context["page"].games) == 4


def test_games_in_progress_go_on_under_the_account(client, ann, guest):
    client.post("/play/one-screen/")
    table = Sitting(bob=guest, private=True).play("h8 a1 h9")
    idle = Sitting(ann=ann, start=False)
    table.offer(guest, "draw")
    log_in(client)
    assert Game.objects.get(one_screen=True).black == ann
    assert not idle.table.seats.filter(user=ann).exists()
    assert table.table.seats.get(user=ann).away_since
    connect(ann, table.id)
    table.play("a2 h10 a3 h11 a4 h12")
    assert (tally(ann), list(audit.faults())) == ((0, 0, 1), [])


@pytest.mark.parametrize("moves", ["h8 h9", BLACK_WINS])
def test_a_game_against_the_same_account_stays(client, ann, guest, moves):
    table = Sitting(ann=ann, bob=guest, private=True).play(moves)
    log_in(client)
    assert (table.game.black, table.game.white) == (ann, guest)


def test_a_game_in_progress_stays_if_the_account_is_playing_another(client, ann, guest):
    own, guests = Sitting(ann=ann).play("h8 h9"), Sitting(bob=guest, private=True).play("h8 h9")
    log_in(client)
    assert (own.result, guests.result, guests.game.white) == (None, None, guest)


def test_puzzle_progress_is_combined(client, ann, guest):
    now = timezone.now()
    for key, own, theirs in (("a", None, now), ("b", now, None), ("c", False, now)):
        puzzle = Puzzle.objects.create(id=key, rule="caro", size=15, length=1, listed=True)
        Attempt.objects.create(user=guest, puzzle=puzzle, solved_at=theirs, slips=1, changed_at=now)
        if own is not False:
            Attempt.objects.create(user=ann, puzzle=puzzle, solved_at=own, changed_at=now)
    log_in(client)
    kept = Attempt.objects.order_by("puzzle").values_list("user", "solved_at", "slips")
    assert list(kept) == [(ann.pk, now, 1), (ann.pk, now, 0), (ann.pk, now, 1)]


def test_someone_elses_guest_games_can_be_left(client, ann, guest):
    won(person(), guest)
    log_in(client, leave_guest_games="on")
    assert (tally(ann), tally(guest)) == ((0, 0, 0), (0, 0, 1))


def test_the_audit_holds_after_every_step_and_a_merge_can_be_begun_again(ann, guest):
    for _ in range(3):
        won(guest, person())
    User.objects.filter(pk=guest.pk).update(merging_into=ann)
    for steps_before_the_crash in range(1, 20):
        steps = merging.steps(guest.pk)
        for _ in range(steps_before_the_crash):
            next(steps, None)
            assert list(audit.faults()) == []
    assert (merging.pending_ids(), tally(ann)) == ([], (3, 0, 0))


def test_an_exercise_solved_as_a_guest_counts_after_a_slip_as_a_member(client, ann, guest):
    chapter, now = Desk.new().stored, timezone.now()
    ChapterAttempt.objects.create(user=ann, chapter=chapter, slips=1)
    ChapterAttempt.objects.create(user=guest, chapter=chapter, slips=2, solved_at=now)
    log_in(client)
    assert ChapterAttempt.objects.values_list("user", "slips", "solved_at").get() == (
        ann.pk,
        3,
        now,
    )


def test_a_block_on_the_guest_ends_the_members_share_in_a_study(
    client, ann, guest, django_capture_on_commit_callbacks
):
    desk = Desk.new()
    sharing.share(desk.user, desk.study, [ann], True)
    complaints.block(desk.user, guest)
    with django_capture_on_commit_callbacks(execute=True):
        log_in(client)
    assert desk.seen_by(ann).view()["code"] == "no_such_study"
