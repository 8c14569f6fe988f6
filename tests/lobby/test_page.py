import pytest

from games.lobby.queries import listing
from games.lobby.queries.ladder import ladder_of
from games.lobby.queries.pending import pending_messages
from games.play.commands import seats
from games.play.commands.tables import MAX_OPEN_TABLES, create_table
from games.play.queries.tables import tables_of
from games.play.settings import ComputerSeat, TableSettings
from games.rules import Colour
from tests.support.tables import BLACK_WINS, Sitting, connect, person, refused

pytestmark = pytest.mark.django_db


def seat_of(user):
    return pending_messages([user.pk])[user.pk]["seat"]


def test_empty_tables_are_listed_to_their_owner_and_closing_one_makes_room(client):
    ann = person()
    tables = [create_table(ann, TableSettings(private=True)) for _ in range(MAX_OPEN_TABLES)]
    with refused("too_many_tables"):
        create_table(ann, TableSettings())
    client.force_login(ann)
    assert client.get("/").text.count("Close the table") == MAX_OPEN_TABLES
    for _ in range(2):
        page = client.post(f"/tables/{tables[0].id}/close/", follow=True).text
        assert page.count("Close the table") == MAX_OPEN_TABLES - 1
    create_table(ann, TableSettings())


def test_only_its_owner_closes_a_table_and_only_while_it_is_empty(client):
    ann, bob = person(), person()
    table = create_table(ann, TableSettings())
    path = f"/tables/{table.id}/close/"
    client.post(path)
    client.force_login(bob)
    client.post(path)
    assert table in listing.open_tables()
    seats.sit(bob, table.id, Colour.BLACK)
    client.force_login(ann)
    assert "Someone has sat down" in client.post(path, follow=True).text
    assert table in listing.open_tables()


def test_a_table_left_to_others_does_not_count_against_its_owner():
    ann = person()
    tables = [create_table(ann, TableSettings()) for _ in range(MAX_OPEN_TABLES)]
    seats.sit(person(), tables[0].id, Colour.BLACK)
    assert create_table(ann, TableSettings()) in tables_of(ann)


def test_someone_waiting_comes_first_then_games_then_empty_tables():
    waiting = create_table(person(), TableSettings())
    seats.sit(waiting.owner, waiting.id, Colour.BLACK)
    game = Sitting()
    empty = create_table(person(), TableSettings())
    assert [table["id"] for table in listing.shown_tables()] == [waiting.id, game.id, empty.id]


def test_a_crowd_is_counted_whole_and_listed_in_part():
    crowd = [person() for _ in range(101)]
    for user in crowd:
        connect(user, None)
    for user in crowd[:49]:
        create_table(user, TableSettings())
    online = listing.online(listing.roster())
    assert (online["count"], len(online["players"]), len(listing.shown_tables())) == (101, 100, 48)


def test_a_player_who_looks_at_the_lobby_in_mid_game_is_still_playing():
    game = Sitting()
    game.disconnect(game.ann)
    connect(game.ann, None)
    assert [player["status"] for player in listing.online(listing.roster())["players"]] == [
        "playing",
        "playing",
    ]


def test_a_game_from_a_position_does_not_change_the_remembered_level():
    ann = person()
    for level, position in ((3, []), (8, ["h8", "h9"])):
        seats.start_solo_game(
            ann, TableSettings(computer=ComputerSeat(level, Colour.WHITE)), position
        )
    assert ladder_of(ann)["next"]["level"] == 3


def test_the_home_page_leads_back_to_an_unfinished_game_even_after_the_back_button(client):
    assert 'id="play-now"' in client.get("/").text
    table = client.post("/play/computer/").url
    page = client.get("/")
    assert f'id="resume" class="big-step" href="{table}"' in page.text
    assert "no-store" in page["Cache-Control"]


def test_pending_says_whether_someone_waits_opposite():
    game = Sitting(start=False, private=True)
    ann, bob = game.ann, game.bob
    expected = {"table": game.id, "opponent": bob.username, "waiting": True, "invited": True}
    assert seat_of(ann) == expected
    game.disconnect(bob)
    assert seat_of(ann) == {**expected, "waiting": False}
    game.reconnect(bob)
    game.start()
    game.play(BLACK_WINS)
    assert seat_of(ann) == {**expected, "waiting": False, "invited": False}
    seats.ready(bob, game.id)
    assert seat_of(ann)["waiting"]
    seats.leave(bob, game.id)
    assert (seat_of(ann)["opponent"], seat_of(bob)) == (None, None)
