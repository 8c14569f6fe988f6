import pytest

from accounts.models import Follow, User
from games.community.following import commands, queries
from games.community.moderation.complaints import block
from games.community.moderation.sanctions import ban
from tests.support.slow import SlowGame
from tests.support.tables import Sitting, connect, person, refused

pytestmark = pytest.mark.usefixtures("db", "wait")


def test_the_list_says_who_is_online_or_playing_and_links_only_to_public_games():
    ann, idle, away = person(), person("A idle"), person("A away")
    public, private = (
        Sitting(ann=person("B public")),
        Sitting(ann=person("C private"), private=True),
    )
    connect(idle, SlowGame(idle).id)
    for other in (away, idle, public.ann, private.ann):
        commands.follow(ann, other)
    assert [(p.username, p.online, p.playing, p.watch_at) for p in queries.followed_by(ann)] == [
        ("A idle", True, False, None),
        ("B public", True, True, public.id),
        ("C private", True, True, None),
        ("A away", False, False, None),
    ]


@pytest.mark.parametrize(
    ("text", "found"),
    [("明", ["小明", "王小明"]), ("ＡＮＮ", ["Ann", "Joanna"]), ("%", []), ("_", [])],
)
def test_any_part_of_a_name_finds_it(client, text, found):
    for name in ("王小明", "小明", "Joanna", "Ann"):
        person(name)
    assert [p.username for p in client.get("/people/", {"name": text}).context["found"]] == found


def test_following_twice_is_following_once_and_leads_back_only_to_this_site(client):
    ann, bob = person(), person("Bob")
    client.force_login(ann)
    assert client.post("/players/Bob/follow/", {"next": "/people/"}).url == "/people/"
    assert client.post("/players/Bob/follow/", {"next": "//example.com/"}).url == "/players/Bob/"
    assert Follow.objects.get().followed == bob
    client.get("/players/Bob/unfollow/")
    assert client.get("/players/Bob/following/").json() == {"followed": True}
    client.post("/players/Bob/unfollow/")
    assert not Follow.objects.exists()


def test_a_block_ends_following_both_ways_and_hides_each_from_the_other():
    ann, bob = person("Ann"), person("Bob")
    commands.follow(ann, bob)
    commands.follow(bob, ann)
    block(ann, bob)
    assert not Follow.objects.exists()
    for one, other in ((ann, bob), (bob, ann)):
        assert list(queries.search(one, other.username)) == []
        with refused("blocked"):
            commands.follow(one, other)


def test_only_so_many_other_members_can_be_followed(monkeypatch):
    ann, bob, banned = person(), person(), person()
    commands.follow(ann, banned)
    ban(banned, "Spam")
    assert list(queries.followed_by(ann)) == []
    for other in (ann, banned, User.objects.computer()):
        with refused("cannot_follow"):
            commands.follow(ann, other)
    monkeypatch.setattr(commands, "MAX_FOLLOWS", 1)
    commands.follow(ann, bob)
    another = person()
    with refused("too_many_follows"):
        commands.follow(ann, another)
