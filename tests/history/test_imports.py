import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.models import User
from accounts.throttle import Limit
from games.history.imports import commands as imports
from games.models import Game, ImportedGame
from games.records.limits import MAX_BYTES
from tests.support.records import zip_of
from tests.support.tables import BLACK_WINS, person, tally

pytestmark = pytest.mark.django_db

OVERLINE = "a8 a1 b8 c1 c8 e1 e8 g1 f8 i1 d8"


@pytest.fixture
def owner(client):
    user = person()
    client.force_login(user)
    return user


def paste(client, text, **fields):
    return client.post(reverse("import_games"), {"text": text, **fields}, follow=True)


def upload(client, files, **fields):
    files = [SimpleUploadedFile(name, data) for name, data in files.items()]
    return client.post(reverse("import_games"), {"file": files, **fields}, follow=True)


def change(client, game, rule, size):
    address = reverse("imported_game_terms", args=[game.id])
    response = client.post(address, {"rule": rule, "size": size}, follow=True)
    game.refresh_from_db()
    return response


def test_only_members_import(client):
    assert paste(client, "h8").redirect_chain[0][0].startswith("/accounts/login/")
    client.force_login(User.objects.create_user("guest-1", kind=User.Kind.GUEST))
    assert paste(client, "h8").redirect_chain[0][0].startswith("/accounts/register/")
    assert not ImportedGame.objects.exists()


def test_an_imported_game_is_marked_and_counts_nowhere(client, owner):
    page = paste(client, BLACK_WINS)
    assert f"Imported by {owner.username}" in page.text
    assert page.context["replay"]["winning_line"] == ["h8", "h9", "h10", "h11", "h12"]
    assert (tally(owner), Game.objects.count()) == ((0, 0, 0), 0)


def test_names_and_comments_stay_text(client, owner):
    data = "(;PB[<b>安\0]EV[<b>]CP[<b>];B[hh]C[</script><b>])".encode("utf-16")
    page = upload(client, {"game.dat": data})
    assert page.context["replay"]["comments"] == {"1": "</script><b>"}
    for shown in (page, client.get(reverse("imported_games"))):
        assert "&lt;b&gt;安" in shown.text
        assert "<b>" not in shown.text
    assert "<b>" not in paste(client, "h8 i9 j7 <b>").text


def test_a_mended_file_adds_only_what_was_missing(client, owner):
    page = paste(client, "h8 i9 j7\nh8 i9 h8")
    assert "Game 2, line 2, move 3: h8 is already taken." in page.text
    assert "h8 i9 h8</textarea>" in page.text
    report = paste(client, "h8 i9 j7\nh8 i9 h7").context["report"]
    assert (report["added"], report["known"], owner.imported_games.count()) == (1, 1, 2)


def test_several_files_and_a_zip_are_one_import(client, owner):
    packed = zip_of({"<b>.txt": b"h8 h8", "six.txt": OVERLINE.encode()})
    page = upload(client, {"a.pos": b"\2\x70\x62", "empty.sgf": b"", "b.zip": packed})
    assert [game.line for game in page.context["report"]["games"]] == ["h8 i9", OVERLINE]
    assert "&lt;b&gt;.txt: Game 1, line 1, move 2: h8 is already taken." in page.text
    assert "empty.sgf: No game was found in this file" in page.text
    assert "six.txt: Game 1: The result depends on the rule set: black wins" in page.text


def test_a_zip_is_as_large_as_it_unpacks_and_a_text_is_refused_unstored(client, owner):
    assert "larger than 2 MB" in upload(client, {"a.sgf": b" " * (MAX_BYTES + 1)}).text
    assert not imports.imports_of(owner).exists()
    upload(client, {"a.zip": zip_of({"a.sgf": b" " * (imports.LARGE_BYTES + 1)})})
    assert imports.imports_of(owner).get().kind == imports.LARGE_IMPORT.name


def test_choosing_an_encoding_corrects_the_games_in_place(client, owner, monkeypatch):
    monkeypatch.setattr(imports, "MAX_GAMES_AN_OWNER", 2)
    file = {"a.sgf": "(;PB[陳某某]RE[黑勝];B[hh])(;PB[張某某];B[aa])".encode("big5")}
    assert "<dd>朝琘琘 · 眎琘琘</dd>" in upload(client, file, encoding="gb18030").text
    ids = set(owner.imported_games.values_list("pk", flat=True))
    assert upload(client, file).context["report"]["known"] == 2
    page = upload(client, file, encoding="big5hkscs")
    assert "2 games that you had imported now have the new text." in page.text
    games = owner.imported_games.filter(pk__in=ids)
    assert set(games.values_list("black", "result")) == {("陳某某", "black"), ("張某某", "")}
    assert owner.imported_games.count() == 2


def test_pasted_text_ignores_the_chosen_encoding(client, owner):
    paste(client, "(;PB[张三];B[hh])", encoding="big5hkscs")
    assert owner.imported_games.get().black == "张三"


def test_a_set_up_position_survives_a_change_of_rule_set(client, owner):
    paste(client, "(;SZ[15]AB[gh][ih][hg][hi][hh];W[aa])")
    game = ImportedGame.objects.get()
    change(client, game, "renju", 15)
    assert (game.rule, game.foul, len(game.board().stones)) == ("renju", "", 6)
    exported = client.get(reverse("export_game", args=[game.id, "sgf"])).text
    assert "PL[W]\n;W[aa])" in exported


def test_changing_the_rule_set_judges_the_game_again(client, owner):
    paste(client, OVERLINE)
    game = ImportedGame.objects.get()
    assert "was assumed" not in change(client, game, "standard", 15).text
    assert (game.rule, game.result, game.foul) == ("standard", "", "")
    change(client, game, "renju", 15)
    assert (game.result, game.foul, len(game.moves)) == ("white", "d8", 10)
    change(client, game, "freestyle", 15)
    assert (game.result, game.line) == ("black", OVERLINE)


def test_changing_the_size_keeps_the_corner_that_the_file_counts_from(client, owner):
    paste(client, "(;B[aa];W[kk])")
    game = ImportedGame.objects.get()
    change(client, game, "freestyle", 19)
    assert game.line == "a19 k9"
    assert "Move 2: (11, 11) is off the board" in change(client, game, "freestyle", 9).text
    assert "Renju is not played on a board of 19" in change(client, game, "renju", 19).text
    assert (game.rule, game.size, game.line) == ("freestyle", 19, "a19 k9")


def test_others_may_follow_a_link_but_change_nothing(client, owner):
    paste(client, "h8")
    game = ImportedGame.objects.get()
    deletion = reverse("delete_imported_game", args=[game.id])
    client.force_login(person())
    assert deletion not in client.get(game.get_absolute_url()).text
    assert game.id not in client.get(reverse("imported_games")).text
    assert change(client, game, "caro", 15).status_code == client.post(deletion).status_code == 404
    client.post(reverse("delete_imported_games"))
    assert ImportedGame.objects.get().rule == "freestyle"
    client.force_login(owner)
    client.post(deletion)
    assert not ImportedGame.objects.exists()


def test_an_owner_has_room_for_so_much(client, owner, monkeypatch):
    monkeypatch.setattr(imports, "MAX_GAMES_AN_OWNER", 2)
    monkeypatch.setattr(imports, "MAX_COMMENT_CHARACTERS_AN_OWNER", 5)
    paste(client, "(;B[hh]C[four])")
    assert "no room" in paste(client, "h8 i9 j7\nh8 i9 j8").text
    assert "no room" in paste(client, "(;B[aa]C[four])").text
    assert owner.imported_games.count() == 1


def test_imports_are_rate_limited(client, owner, monkeypatch):
    monkeypatch.setattr("games.history.imports.views._IMPORTS", Limit("import", 1, 3600))
    paste(client, "h8")
    refused = paste(client, "h9")
    assert (refused.status_code, owner.imported_games.count()) == (429, 1)
    assert int(refused["Retry-After"]) > 0


def test_the_list_takes_the_same_queries_at_any_length(client, owner, django_assert_num_queries):
    paste(client, "\n".join(f"h8 i9 a{row}" for row in range(1, 12)))
    with django_assert_num_queries(5):
        page = client.get(reverse("imported_games"))
    assert [game.moves[2] for game in page.context["page"]] == [f"a{row}" for row in range(1, 12)]
