import random
from collections import Counter

import pytest
from django.db import connection
from django.db.models import F

from accounts.models import User
from games.community.guests import merging
from games.community.privacy import erasure
from games.history.imports import commands as imports
from games.learning.explorer import commands, queries
from games.learning.explorer.keys import DEPTH, place_of, steps
from games.models import Game, ImportedGame, ImportedMove, MoveTally
from games.play.commands import quitting
from games.play.commands.seats import start_solo_game
from games.play.settings import ComputerSeat, TableSettings
from games.rules import Point, Rule
from games.rules.orientation import images
from games.rules.position import Position
from games.upkeep import audit
from tests.support.explorer import count_all, made_up_line
from tests.support.stored_games import store
from tests.support.tables import Sitting, person, play

pytestmark = pytest.mark.django_db


def played(line, winner="black", **settings):
    table = Sitting(**{"rule": "renju", **settings}).play(line)
    if winner:
        quitting.resign(table.game.player("white" if winner == "black" else "black"), table.id)
    else:
        table.agree(table.ann, "draw")
    return table.game


@pytest.fixture
def explore(client):
    def ask(moves="", status=200, **more):
        count_all()
        answer = client.get("/api/v1/explorer/", {"rule": "renju", "moves": moves, **more})
        assert answer.status_code == status, answer.text
        return answer.json()

    return ask


def figures(answer):
    return {m["move"]: (m["games"], m["black"], m["draws"], m["white"]) for m in answer["moves"]}


def samples(answer):
    return {game["id"] for game in answer["samples"]}


def imported(owner, line, result="black"):
    return ImportedGame.objects.create(owner=owner, rule="renju", size=15, line=line, result=result)


def test_symmetries_and_transpositions_are_merged(explore):
    games = [
        played("h8 h9 i9 g7 j10 k11"),
        played("h8 g8 g7 i9 f6 e5", "white"),
        played("h8 g7 i9 h9 j10 a1", None),
    ]
    assert figures(explore()) == {"h8": (3, 1, 1, 1)}
    assert figures(explore("h8")) == {"h9": (2, 1, 0, 1), "i9": (1, 0, 1, 0)}
    assert explore("h8h9i9")["opening"] == {"code": "D4", "name": "花月 Kagetsu"}
    merged = explore("h8h9i9g7j10")
    assert figures(merged) == {"k11": (2, 1, 0, 1), "a1": (1, 0, 1, 0)}
    assert samples(merged) == {game.id for game in games}
    assert list(figures(explore("h8h7i7g9j6"))) == ["k5", "a15"]
    last = explore("h8h9i9g7j10k11")
    assert (last["moves"], last["games"], samples(last)) == ([], 2, {games[0].id, games[1].id})
    assert explore("h8", rule="freestyle")["games"] == explore("g8")["games"] == 0
    assert list(audit.faults()) == []


def test_keys_agree_with_comparing_the_stones_in_all_eight_orientations():
    def shape(moves):
        turned = zip(*(images(Point.parse(move), 15) for move in moves), strict=True)
        return min((tuple(sorted(way[::2])), tuple(sorted(way[1::2]))) for way in turned)

    chance, keys = random.Random(1), {}
    for _ in range(150):
        line = tuple(made_up_line(chance).split())
        for count in range(1, 7):
            place = place_of(Position("renju", 15, line[:count]))
            assert keys.setdefault(shape(line[:count]), place.key) == place.key
            shown = place.shown()[place.stored(line[count])]
            assert shape([*line[:count], shown]) == shape(line[: count + 1])
    assert len(set(keys.values())) == len(keys)


def test_stored_keys_stay_as_they_are():
    assert place_of(Position("renju", 15, ("h8", "h9", "i9"))).key == -8526317941189719876


def test_a_pass_changes_the_position_and_a_game_counts_once_in_each():
    start = Position.parse("renju", 15, "h8h9i9g7")
    assert place_of(start).key != place_of(start.after("pass")).key
    assert list(steps(start.after("pass", "pass")).values())[4:] == ["pass", "pass"]
    long = Position(
        "renju", 15, tuple(f"{column}{row}" for column in "ace" for row in range(1, 11))
    )
    assert len(steps(long)) == DEPTH + 1


def test_only_finished_public_games_between_people_count(client, explore):
    ann, bot = person(), person()
    User.objects.filter(pk=bot.pk).update(is_bot=True)
    client.force_login(ann)
    played("h8 h9", ann=ann, private=True)
    played("h8 h9", bob=bot)
    Sitting(rule="renju").play("h8 h9")
    aborted = Sitting(rule="renju").play("h8")
    quitting.abort(aborted.bob, aborted.id)
    solo = start_solo_game(ann, TableSettings("renju", computer=ComputerSeat()))
    for user, point in ((ann, "h8"), (User.objects.computer(), "h9")):
        play(user, solo.id, Point.parse(point), Game.objects.get(table=solo).turn_id, 0)
    quitting.resign(ann, solo.id)
    imported(ann, "h8 h9")
    for answer in (explore(), explore(player=ann.username)):
        assert (answer["games"], answer["moves"], answer["samples"]) == (0, [], [])
    assert not MoveTally.objects.exists()
    assert not queries.uncounted_games().exists()


def test_one_players_games_by_final_colour_and_by_opening_rule(explore):
    ann = person()
    first = played("h8 i9", ann=ann)
    swapped = played("h8 choose:black h9 a1", ann=ann, opening="swap1")
    played("h8 i9", "white")
    assert samples(explore("h8", player=ann.username)) == {first.id, swapped.id}
    assert figures(explore("h8", player=ann.username, colour="white")) == {"h9": (1, 1, 0, 0)}
    assert figures(explore("h8", opening="free")) == {"i9": (2, 1, 0, 1)}


def test_imports_are_their_owners_alone_and_follow_changes_and_deletion(client, explore):
    ann, bob = person(), person()
    kept, changed = imported(ann, "h8 h9 i9", "white"), imported(ann, "h8 g8 g7", "")
    imported(bob, "h8 i9")
    assert explore(status=401, source="imports")["code"] == "not_authenticated"
    client.force_login(ann)
    answer = explore("h8", source="imports")
    assert (figures(answer), samples(answer)) == ({"h9": (2, 0, 0, 1)}, {kept.id, changed.id})
    imports.change_terms(ann, changed.id, Rule.STANDARD, 15)
    assert samples(explore("h8", source="imports")) == {kept.id}
    assert samples(explore("h8", source="imports", rule="standard")) == {changed.id}
    imports.delete_game(ann, kept.id)
    assert explore("h8", source="imports")["games"] == 0
    assert list(audit.faults()) == []
    imports.delete_all_games(ann)
    erasure.delete_account(bob)
    assert not ImportedMove.objects.exists()


@pytest.mark.parametrize("counted_first", [True, False])
def test_a_guests_games_move_to_their_account(explore, counted_first):
    ann, guest = person(), person()
    stays, moves = played("h8 h9", ann=ann, bob=guest), played("h8 h9 i9", bob=guest)
    # A guest's public games come of challenges.
    User.objects.filter(pk=guest.pk).update(kind=User.Kind.GUEST)
    if counted_first:
        count_all()
    merging.merge(guest.pk, ann)
    assert samples(explore("h8", player=ann.username)) == {stays.id, moves.id}
    left = explore("h8", player=guest.username)
    assert (left["games"], samples(left)) == (1, {stays.id})
    assert explore("h8h9", player=guest.username)["moves"] == []
    assert list(audit.faults()) == []


def test_a_new_game_is_counted_before_a_backlog(explore):
    store(20)
    new = played("h8 i9")
    commands.count_some_games()
    assert list(Game.objects.filter(explored=True)) == [new]
    public = Counter(Game.objects.filter(private=False).values_list("rule", flat=True))
    assert {rule: explore(rule=rule)["games"] for rule in public} == public


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It reads SQLite's plans.")
def test_looking_for_uncounted_games_reads_none_that_are_counted():
    for waiting, index in (
        (queries.uncounted_games(), "INDEX unexplored"),
        (queries.uncounted_games().order_by("ended_at"), "INDEX unexplored"),
        (queries.uncounted_imports(), "INDEX unexplored_imports"),
    ):
        assert index in waiting.values("pk").explain()


def test_the_audit_finds_wrong_counts_and_a_private_game():
    game, record = played("h8 h9 i9"), imported(person(), "h8 h9")
    count_all()
    MoveTally.objects.filter(player=0, move="h8").update(black=F("black") - 1, white=1)
    ImportedMove.objects.filter(move="h8").delete()
    Game.objects.update(private=True, opening_code="I1")
    found = "\n".join(audit.faults())
    for fault in (
        f"game {game.id}: the explorer counts it, but it is not public",
        f"game {game.id}: it is filed under the opening 'I1'",
        "the tallies of the site are not",
        f"imported game {record.id}: the explorer has other moves",
    ):
        assert fault in found
    assert "tallies of user" not in found


@pytest.mark.parametrize(
    ("asked", "status", "code"),
    [
        ({"moves": "h8h8"}, 400, "bad_position"),
        ({"moves": "h8z99"}, 400, "bad_position"),
        ({"size": 19}, 400, "renju_size"),
        ({"colour": "black"}, 400, "invalid"),
        ({"source": "imports", "opening": "rif"}, 400, "invalid"),
        ({"player": "nobody"}, 404, "not_found"),
    ],
)
def test_a_bad_question_is_refused(explore, asked, status, code):
    assert explore(status=status, **asked)["code"] == code


def test_it_is_closed_during_ones_own_rated_live_game(client, explore):
    table = Sitting(rated=True).play("h8 h9")
    client.force_login(table.ann)
    assert explore(status=409)["code"] == "no_analysis"
    assert [client.get(path).status_code for path in ("/explorer/", "/explorer/moves/")] == [
        400
    ] * 2
    quitting.resign(table.ann, table.id)
    assert client.get("/explorer/").status_code == 200


def test_a_named_opening_is_at_the_table_in_the_replay_and_a_filter(client):
    table = Sitting(rule="renju", opening="taraguchi10").play("h8 choose:white g7 choose:black")
    assert table.shown["named_opening"] is None
    named = table.play("g9").shown["named_opening"]
    assert named == {"code": "I7", "name": "浦月 Hogetsu"}
    quitting.resign(table.ann, table.id)
    played("h8 h9 i9")
    (found,) = client.get("/api/v1/games/?named_opening=I7").json()["results"]
    assert (found["id"], found["named_opening"]) == (table.game.id, named)
    assert client.get("/games/?named_opening=I7").context["page"].games == [table.game]
    for game in (table.game, imported(table.ann, "h8 i9 i7")):
        assert "I7 浦月 Hogetsu" in client.get(game.get_absolute_url()).text
