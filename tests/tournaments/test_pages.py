import csv
import io
import json

import pytest

from accounts.models import User
from games.community.privacy.personal_data import personal_data
from games.models import Pairing, Tournament
from games.records import sgf
from games.records.reading import read
from games.tournaments.commands import organising
from games.tournaments.exports import as_trf, records
from tests.support.clients import PASSWORD
from tests.support.events import Event, move
from tests.support.tables import person

pytestmark = pytest.mark.usefixtures("audited")
FORM = {"name": "周五<b>", "system": "swiss", "rule": "freestyle", "opening": "free", "size": 15}


def test_the_form_makes_an_event_in_the_readers_time_zone_and_a_copy_matches(client):
    client.force_login(person())
    client.cookies["timezone"] = "Asia/Shanghai"
    sent = {
        "starts_at": "2030-01-02T19:30",
        "clock_minutes": 2.5,
        "win_points": 3,
        "tiebreak_2": "wins",
    }
    page = client.post("/tournaments/new/", FORM | sent, follow=True)
    made = Tournament.objects.get()
    assert (made.starts_at.hour, made.clock_initial, made.tiebreaks) == (11, 150, "wins")
    assert (made.win_points, made.draw_points, made.bye_points) == (3, 1.5, 3)
    assert "周五<b>" not in page.text
    form = client.get(f"/tournaments/new/?copy={made.id}").context["form"]
    client.post("/tournaments/new/", {f.name: f.value() for f in form if f.value() is not None})
    same = ("name", "rounds", "clock_initial", "win_points", "draw_points", "tiebreaks")
    assert len(set(Tournament.objects.values_list(*same))) == 1
    assert Tournament.objects.exclude(pk=made.pk).get().starts_at is None


def test_a_refused_form_keeps_what_was_typed(client):
    client.force_login(person())
    page = client.post("/tournaments/new/", FORM | {"opening": "rif"}).text
    assert "for renju only" in page
    assert "周五&lt;b&gt;" in page
    event = Event(start=False)
    client.force_login(event.organiser)
    page = client.post(
        f"/tournaments/{event.id}/manage/", {"action": "add", "names": "nobody、x"}
    ).text
    assert "No member is named “nobody, x”" in page
    assert "nobody、x</textarea>" in page


def test_a_visitor_who_presses_join_is_entered_after_logging_in(client):
    event = Event(0, start=False)
    page = f"/tournaments/{event.id}/"
    assert (
        client.post(f"{page}act/", {"action": "join"}).url
        == f"/accounts/login/?why=tournament&next={page}"
    )
    User.objects.create_user("newcomer", password=PASSWORD)
    login = {"username": "newcomer", "password": PASSWORD, "next": page}
    client.post("/accounts/login/", login, follow=True)
    assert [user.username for user in event.points] == ["newcomer"]
    assert client.get(f"{page}manage/").status_code == 403
    for junk in ({}, {"action": "correct", "pairing": "²"}, {"action": "remove", "player": "\0"}):
        assert client.post(f"{page}act/", junk).url == page


def test_a_private_event_is_known_only_by_its_link(client):
    event = Event(2, rounds=1, private=True)
    winner = event.live_games[0].black
    pages = ["/", "/tournaments/", "/api/v1/tournaments/", "/api/v1/tables/", "/api/v1/games/"]
    pages.append(f"/players/{winner.username}/")
    secrets = (event.id, event.live_games[0].table_id)

    def leaks():
        return [path for path in pages if any(s in client.get(path).text for s in secrets)]

    assert leaks() == []
    event.play_round()
    assert leaks() == []
    assert client.get(f"/tournaments/{event.id}/").status_code == 200
    client.force_login(winner)
    assert "Place 1" in client.get(pages[-1]).text


@pytest.mark.parametrize("system", ["swiss", "round_robin", "arena"])
def test_a_players_card_adds_up_the_tie_break(client, system):
    event = Event(5, system, rounds=3, tiebreaks=("buchholz",)).play_round().play_round()
    state = event.state
    best = next(iter(state.standings.values()))
    page = client.get(f"/tournaments/{event.id}/players/{state.user(best.player).username}/").text
    terms = [counted.opposition for counted in best.rounds]
    assert f"{' + '.join(f'{term:g}' for term in terms)} = <b>{sum(terms):g}</b>" in page
    crosstable = client.get(f"/tournaments/{event.id}/crosstable/").text
    assert all(player.username in crosstable for player in event.players)


def test_names_stay_text_in_the_spreadsheet(client):
    names = ["王小明", "-2-3", "007", "1E5", "TRUE", "Mar-3", "Marta"]
    event = Event(names=names, rounds=1).play_round()
    file = client.get(f"/tournaments/{event.id}/export/csv/").content
    assert file.startswith(b"\xef\xbb\xbfRank,Name,Points,")
    rows = list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))
    as_text = {"王小明", "'-2-3", "'007", "'1E5", "'TRUE", "'Mar-3", "Marta"}
    assert {row["Name"] for row in rows} == as_text
    assert {row["Opponent 1"] for row in rows} == as_text - {"Marta"} | {""}


def test_the_games_are_exported_as_they_were_played():
    event = Event(2, rounds=1)
    move(event.live_games[0], "h8 h9")
    event.play_round().organise(organising.correct, Pairing.objects.get().pk, "draw")
    [[(_, record)]] = records(event.state)
    assert (record.event, record.moves, record.result) == ("Club night", ["h8", "h9"], "black")
    assert read(sgf.write(record).encode()).records[0].event == "Club night"


@pytest.mark.parametrize("scoring", [{}, {"win_points": 3, "draw_points": 1, "bye_points": 2}])
def test_an_independent_program_reads_the_report_file_and_pairs_alike(tmp_path, scoring):
    """py4swiss follows FIDE's Dutch system, which has the same first round and the same bye."""
    engines, trf = (pytest.importorskip(f"py4swiss.{name}") for name in ("engines", "trf"))
    event = Event(11, start=False, manual_rounds=True, **scoring)

    def theirs():
        (tmp_path / "event.trf").write_text(as_trf(event.state), newline="")
        parsed = trf.TrfParser.parse(tmp_path / "event.trf", strict=True)
        names = [None, *(event.state.user(key).username for key in event.state.field)]
        return [
            (names[p.white], names[p.black]) for p in engines.DutchEngine.generate_pairings(parsed)
        ]

    def ours(number):
        return [(row["opener"], row["second"]) for row in event.pairings(number)]

    expected = theirs()
    event.organise(organising.start)
    assert set(ours(1)) == set(expected)
    for number in (2, 3):
        event.play_round()
        expected, points = theirs(), {user.username: p for user, p in event.points.items()}
        event.organise(organising.begin_next_round, number - 1)

        def gaps(pairs, points=points):
            return sum((points[a] - points[b]) ** 2 for a, b in pairs if b)

        assert points[ours(number)[-1][0]] == points[expected[-1][0]]
        assert gaps(ours(number)) <= gaps(expected)


def test_the_data_download_has_a_players_part_in_it():
    event = Event(2, rounds=1).play_round()
    data = json.loads("".join(personal_data(event.players[0])))
    assert (data["tournament_entries"][0]["place"], len(data["pairings"])) == (1, 1)
