import html
import json
import re

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.models import Game
from games.play.commands import quitting
from games.play.commands.seats import start_solo_game
from games.play.settings import ComputerSeat, TableSettings
from tests.support.events import Event, win
from tests.support.slow import SlowGame
from tests.support.stored_games import START, store
from tests.support.tables import BLACK_WINS, Sitting, person

pytestmark = pytest.mark.django_db


def exported(response):
    async def read():
        return b"".join([chunk async for chunk in response.streaming_content])

    return [json.loads(line) for line in async_to_sync(read)().splitlines()]


def on_page(response):
    return re.findall(r'href="/games/(\w{12})/"', response.text)


@pytest.fixture
def played(wait):
    """A game a day from 1 January 2030, by the letters that the cases below use."""
    ann, bob, cat = person("Ann"), person("Bob"), person("Cat")
    games = {}
    for letter, black, white, rule, ending in [
        ("a", ann, bob, "freestyle", "five"),
        ("b", bob, ann, "renju", "five"),
        ("c", cat, ann, "renju", "resign"),
        ("d", ann, cat, "freestyle", "draw"),
        ("e", bob, cat, "caro", "five"),
        ("f", ann, bob, "freestyle", "restart"),
    ]:
        table = Sitting(ann=black, bob=white, rule=rule)
        games[letter] = table.game.id
        table.play(BLACK_WINS if ending == "five" else "h8 a1")
        if ending == "resign":
            quitting.resign(black, table.id)
        elif ending != "five":
            table.agree(black, ending)
        wait(24 * 3600)
    return games


def test_the_site_and_the_api_filter_alike(client, played):
    for query, letters in {
        "": "fedcba",
        "player=ann": "fdcba",
        "player=Ann&opponent=Bob": "fba",
        "player=Ann&result=win": "ca",
        "player=Ann&result=loss": "b",
        "player=Ann&opponent=Cat&rule=renju&result=win": "c",
        "result=draw": "d",
        "result=black": "eba",
        "result=white": "c",
        "rule=renju": "cb",
        "since=2030-01-02&until=2030-01-04": "dcb",
        "since=0001-01-01&until=9999-12-31&player=&rule=": "fedcba",
        "since=2031-01-01": "",
    }.items():
        expected = [played[letter] for letter in letters]
        listed = client.get(f"/api/v1/games/?{query}").json()["results"]
        assert [game["id"] for game in listed] == expected, query
        assert on_page(client.get(f"/games/?{query}")) == expected, query


def test_games_are_filtered_by_their_terms_and_by_who_played(client, wait):
    def ended(game):
        wait(60)
        quitting.resign(game.white if game.computer_level is None else game.black, game.table_id)
        return game.id

    against_computer = start_solo_game(person(), TableSettings(computer=ComputerSeat(1, "white")))
    Game.objects.filter(table=against_computer).update(line="h8 a1", underway=True)
    event = Event(players=2, system="round_robin", game={"size": 19})
    (paired,) = event.live_games
    win(paired)
    games = {
        "t": paired.id,
        "r": ended(Sitting(rated=True).play("h8 a1").game),
        "p": ended(Sitting(opening="pro", size=13).play("g7 a1").game),
        "s": ended(SlowGame().play("h8 a1").game),
        "c": ended(Game.objects.get(table=against_computer)),
    }
    for query, letters in {
        "rated=true": "r",
        "rated=false": "cspt",
        "opening=pro": "p",
        "size=15": "csr",
        "pace=live": "prt",
        "pace=slow": "s",
        "pace=solo": "c",
        "against=people": "sprt",
        "against=computer": "c",
        f"tournament={event.id}": "t",
        f"tournament={event.id}&player={paired.black.username}&size=19": "t",
        "against=people&rated=false&size=15": "s",
    }.items():
        expected = [games[letter] for letter in letters]
        listed = client.get(f"/api/v1/games/?{query}").json()["results"]
        assert [game["id"] for game in listed] == expected, query
        assert on_page(client.get(f"/games/?{query}")) == expected, query
    assert f'<option value="{event.id}">Club night' in client.get("/games/").text


def test_a_private_tournament_is_offered_and_listed_only_to_someone_with_its_id(client):
    event = Event(players=2, system="round_robin", private=True)
    (game,) = event.live_games
    win(game)
    everything = client.get("/games/")
    assert (on_page(everything), event.id in everything.text) == ([], False)
    asked = client.get(f"/games/?tournament={event.id}")
    assert on_page(asked) == [game.id]
    assert f'<option value="{event.id}" selected>Club night' in asked.text
    unknown = client.get("/api/v1/games/?tournament=nothing")
    assert (unknown.status_code, unknown.json()["code"]) == (404, "not_found")
    assert unknown.json()["message"] in client.get("/games/?tournament=nothing").text


@pytest.mark.parametrize(
    ("query", "unfolded"), [("", False), ("rule=renju&result=", False), ("result=draw", True)]
)
def test_the_page_shows_two_filters_and_unfolds_the_rest_when_one_is_used(client, query, unfolded):
    in_view, rest = client.get(f"/games/?{query}").text.split('role="search"')[1].split("<details")
    assert re.findall(r' name="(\w+)"', in_view) == ["player", "rule"]
    assert rest.startswith(" open>") == unfolded


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("rule=go", "rule"),
        ("result=win", "player"),
        ("opponent=Ann", "player"),
        ("until=2030-02-30", "until"),
        ("result=%00", "result"),
        ("rated=maybe", "rated"),
        ("size=99", "size"),
        ("pace=blitz", "pace"),
        ("opening=D4", "opening"),
        ("against=cats", "against"),
    ],
)
def test_a_bad_filter_is_explained(client, query, field):
    person("Ann")
    answer = client.get(f"/api/v1/games/?{query}")
    assert (answer.status_code, list(answer.json()["fields"])) == (400, [field])
    assert answer.json()["fields"][field] in client.get(f"/games/?{query}").text


def test_paging_loses_none_of_the_games_that_ended_in_one_instant(client):
    store(200)
    Game.objects.update(ended_at=START, private=False)

    def link(page, words):
        found = re.search(rf'href="([^"]+)">{words}', page.text)
        return found and client.get(f"/games/{html.unescape(found[1])}")

    pages = [client.get("/games/?player=Busy")]
    while older := link(pages[-1], "Older"):
        pages.append(older)
    listed = [game for page in pages for game in on_page(page)]
    assert len(listed) == len(set(listed)) == 100
    assert on_page(link(pages[-1], "Newer")) == on_page(pages[-2])
    assert link(link(pages[1], "Newer"), "Newer") is None


def test_an_export_has_every_game_that_its_reader_may_see(client, django_assert_num_queries):
    store(420, with_moves=True)
    busy = User.objects.get(username="Busy")
    own = Game.objects.filter(black=busy) | Game.objects.filter(white=busy)
    response = client.get("/api/v1/players/Busy/export/", HTTP_ACCEPT="application/x-ndjson")
    assert response["Content-Type"] == "application/x-ndjson"
    with django_assert_num_queries(2 * 4):
        games = exported(response)
    public = own.filter(private=False).order_by("-ended_at")
    assert [game["id"] for game in games] == [game.id for game in public]
    assert games[-1] == client.get(f"/api/v1/games/{games[-1]['id']}/").json()
    assert len(exported(client.get("/api/v1/players/Busy/export/?opponent=Rare"))) == 2

    client.force_login(busy)
    assert len(exported(client.get("/api/v1/players/Busy/export/"))) == own.count() > len(games)


def test_each_list_takes_a_fixed_number_of_queries_and_reads_no_table_whole(client):
    store(600)
    for _ in range(3):
        Sitting().play("h8")
    for path, count in {
        f"/api/v1/games/?tournament={Event(start=False).id}": 2,
        "/api/v1/tables/": 4,
        "/api/v1/games/": 1,
        "/api/v1/games/?rule=caro": 1,
        "/api/v1/games/?named_opening=I13": 1,
        "/api/v1/games/?player=Busy&since=2024-01-01": 4,
        "/api/v1/games/?player=Busy&opponent=player0&rule=renju": 5,
        "/api/v1/players/Busy/ratings/": 4,
        "/api/v1/players/Busy/stats/": 4,
        "/api/v1/players/Busy/versus/Rare/": 3,
        "/api/v1/leaderboard/": 1,
        "/api/v1/games/?rated=true&size=15&pace=live&opening=free&against=people": 1,
        "/games/": 2,
        "/games/?player=Computer": 5,
        "/players/Busy/": 23,
        "/leaderboard/": 3,
    }.items():
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path).status_code == 200
        statements = [query["sql"] for query in captured]
        assert len(statements) == count, path
        for sql in statements:
            plan = str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())
            assert "SCAN games_game" not in plan, (path, plan)
            # Only the few games that were picked by id may be sorted.
            if 'FROM "games_game"' in sql and "(id=?)" not in plan:
                assert "TEMP B-TREE" not in plan, (path, plan)
