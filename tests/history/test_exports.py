import io
import zipfile
from xml.etree import ElementTree

import pytest
from asgiref.sync import async_to_sync
from django.urls import reverse

from games.history.exports import queries as records
from games.history.imports.commands import start_import
from games.records.reading import read
from tests.support.tables import BLACK_WINS, Sitting, person

pytestmark = pytest.mark.django_db


@async_to_sync
async def chunks_of(response):
    assert response.is_async
    return [chunk async for chunk in response.streaming_content]


@pytest.mark.parametrize("format_name", ["sgf", "psq", "moves"])
def test_a_game_is_exported_live_and_finished(client, format_name):
    sitting = Sitting().play("h8 a1")
    address = reverse("export_game", args=[sitting.game.id, format_name])
    [live] = read(client.get(address).content).records
    assert (live.moves, live.result) == (["h8", "a1"], "")
    sitting.play(BLACK_WINS.split()[2:])
    [finished] = read(client.get(address).content).records
    assert (finished.moves, finished.result) == (BLACK_WINS.split(), "black")
    assert finished.black == ("" if format_name == "moves" else sitting.ann.username)
    assert client.get(reverse("export_game", args=["absent", format_name])).status_code == 404


def test_a_players_games_stream_in_batches_and_private_ones_stay_private(client, wait, monkeypatch):
    monkeypatch.setattr(records, "_BATCH", 2)
    ann = person("安娜")
    # The clock is stopped, so only their ids order these.
    games = [Sitting(ann=ann, private=index == 0).play(BLACK_WINS).game for index in range(5)]
    response = client.get(reverse("export_games", args=[ann.username, "sgf"]))
    assert "filename*=utf-8''%E5%AE%89" in response["Content-Disposition"]
    assert [len(read(chunk).games) for chunk in chunks_of(response)] == [2, 2]
    client.force_login(ann)
    response = client.get(reverse("export_games", args=[ann.username, "psq"]))
    archive = zipfile.ZipFile(io.BytesIO(b"".join(chunks_of(response))))
    assert sorted(archive.namelist()) == sorted(f"{game.id}.psq" for game in games)
    assert read(archive.read(f"{games[0].id}.psq")).records[0].black == "安娜"


def test_imported_games_are_exported_with_their_comments(client):
    owner = person()
    data = rb"(;SZ[15]RU[Caro]PB[a\]b]CP[Ann]RE[W+R];B[hh]C[why\\])"
    reading = read(data)
    start_import(owner, data)
    game = owner.imported_games.get()
    assert read(client.get(reverse("export_game", args=[game.id, "sgf"])).content).records == (
        reading.records
    )
    for user, expected in ((owner, b"h8\n"), (person(), b"")):
        client.force_login(user)
        response = client.get(reverse("export_imports", args=["moves"]))
        assert b"".join(chunks_of(response)) == expected


def test_a_game_on_fifteen_lines_is_exported_as_a_library(client):
    owner = person()
    start_import(owner, "(;SZ[15];B[hh]C[黑棋先行，占据天元];W[ig])(;SZ[19];B[hh])".encode())
    fits, too_wide = (
        client.get(reverse("export_library", args=[game.id]))
        for game in owner.imported_games.order_by("size")
    )
    [record] = read(fits.content).records
    assert (record.moves, record.comments) == (["h8", "i9"], {1: "黑棋先行，占据天元"})
    assert (too_wide.status_code, "only boards of 15×15" in too_wide.text) == (400, True)


def test_a_diagram_numbers_the_stones_and_skips_a_pass(client):
    picture = ElementTree.fromstring(client.get("/diagram.svg?size=15&moves=h8i9passa15").content)
    stones, numbers = picture[-6::2], picture[-5::2]
    assert [number.text for number in numbers] == ["1", "2", "4"]
    assert [stone.get("fill") == "#fff" for stone in stones] == [False, True, True]
    places = [(float(stone.get("cx")), float(stone.get("cy"))) for stone in stones]
    assert places == [(340, 340), (380, 300), (60, 60)]


@pytest.mark.parametrize("query", ["size=99", "size=²", "moves=h8h8", "moves=p1", "moves=<b>"])
def test_a_bad_diagram_is_refused_in_plain_text(client, query):
    response = client.get(f"/diagram.svg?{query}")
    assert (response.status_code, response["Content-Type"]) == (400, "text/plain; charset=utf-8")
