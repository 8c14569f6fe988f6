import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.play.commands import seats
from games.play.commands.tables import create_table
from games.rules import Colour
from tests.support.slow import DAY, HOUR, SlowGame, slow
from tests.support.tables import Sitting, person

pytestmark = pytest.mark.usefixtures("db", "wait")


def listed(client, user):
    client.force_login(user)
    return client.get("/api/v1/me/games/").json()["results"]


def post(client, table, **body):
    return client.post(f"/api/v1/tables/{table}/moves/", body, content_type="application/json")


def test_games_that_wait_for_the_caller_come_first_by_deadline(client, wait):
    ann = person()
    theirs = SlowGame(ann, days=1).play("h8")
    later = SlowGame(ann, days=3)
    wait(HOUR)
    sooner, live = SlowGame(ann, days=2), Sitting(ann=ann)
    rows = listed(client, ann)
    assert [row["table"] for row in rows] == [live.id, sooner.id, later.id, theirs.id]
    assert (
        rows[2]
        | {
            "game": later.game.id,
            "opponent": later.bob.username,
            "your_turn": True,
            "turn_id": 1,
            "deadline": "2030-01-04T00:00:00Z",
        }
        == rows[2]
    )
    assert rows[3]["your_turn"] is False
    following = [client.get(f"/my-games/next/?after={t.id}").url for t in (theirs, live, later)]
    assert following == [f"/tables/{table.id}/" for table in (live, sooner, live)]


def test_a_hundred_games_take_as_many_queries_as_two(client):
    ann, counted = person(), []
    client.force_login(ann)
    # The first request also begins the caller's allowance.
    client.get("/api/v1/me/games/")
    for more in (2, 98):
        for _ in range(more):
            host = person()
            table = create_table(host, slow()).id
            seats.sit(host, table, Colour.WHITE)
            seats.sit(ann, table, Colour.BLACK)
        with CaptureQueriesContext(connection) as queries:
            for path in ("/my-games/", "/api/v1/me/games/", "/inbox/"):
                assert table in client.get(path).text
        counted.append(len(queries))
    assert counted[0] == counted[1]


@pytest.mark.parametrize(
    ("rule", "opening", "turns"),
    [
        ("standard", "swap2", "h8 h9 i9 black a1"),
        ("renju", "soosyrv8", "h8 h9 j10 white g8 2 white +a1 +a3 a3 b1"),
    ],
)
def test_a_script_plays_an_opening_by_the_two_routes_alone(client, rule, opening, turns):
    table = SlowGame(rule=rule, opening=opening)
    for turn in turns.split():
        # Whoever is looked at last is left logged in.
        row = next(r for u in (table.ann, table.bob) for r in listed(client, u) if r["your_turn"])
        if turn.isdigit():
            body = {"type": "declare", "count": int(turn)}
        elif turn in ("black", "white"):
            body = {"type": "choose", "colour": turn}
        else:
            body = {"type": "propose", "point": turn[1:]} if turn[0] == "+" else {"point": turn}
        answer = post(client, row["table"], turn_id=row["turn_id"], **body)
        assert answer.status_code == 200, answer.json()
    assert answer.json()["moves"] == table.game.moves
    assert answer.json()["step"] is None


def test_a_repeated_request_never_plays_twice_even_after_a_conditional_answer(client):
    table = SlowGame().play("h8")
    table.prepare(table.ann, "a1 h9")
    [row] = listed(client, table.bob)
    first = post(client, table.id, point="a1", turn_id=row["turn_id"]).json()
    assert (first["moves"], first["your_turn"]) == (["h8", "a1", "h9"], True)
    again = post(client, table.id, point="a2", turn_id=row["turn_id"])
    assert (again.status_code, again.json()["code"]) == (409, "stale_turn")
    assert post(client, table.id, point="a2", turn_id=first["turn_id"]).status_code == 200


def test_refusals_have_the_sockets_codes(client, wait):
    table = SlowGame().play("h8")
    assert post(client, table.id, point="a1", turn_id=2).status_code == 401
    assert client.get("/api/v1/me/games/").status_code == 401
    for user, body, status, code in [
        (person(), {"point": "a1"}, 409, "not_a_player"),
        (table.ann, {"point": "a1"}, 409, "not_your_turn"),
        (table.bob, {"point": "h8"}, 409, "occupied"),
        (table.bob, {"point": "??"}, 409, "bad_point"),
        (table.bob, {}, 400, "invalid"),
    ]:
        client.force_login(user)
        answer = post(client, table.id, turn_id=2, **body)
        assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert post(client, "A" * 12, point="a1", turn_id=2).status_code == 404
    wait(4 * DAY)
    assert post(client, table.id, point="a1", turn_id=2).json()["code"] == "game_over"
    assert table.game.moves == ["h8"]
