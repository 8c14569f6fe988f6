import pytest
from websockets.exceptions import ConnectionClosed

from gomoku_site.storage.archive import verified_manifest
from tests.accounts.site.choosing import SETTINGS, filled_in
from tests.support.clients import Duel, Program, Visitor
from tests.support.programs import eventually


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.expect("nothing")
    return closed.value.rcvd.code


def test_a_change_on_one_server_holds_on_the_others_open_sockets(servers):
    first, second = servers
    operator = Visitor(first).register()
    first.shell("User.objects.update(is_staff=True, is_superuser=True)")

    def save(**changes):
        sent = filled_in(operator.http.get(SETTINGS), **changes)
        assert operator.http.post(SETTINGS, data=sent).status_code == 302

    duel, guest = Duel(second), Visitor(second)
    guest.submit("/accounts/guest/", page="/")
    guests_socket, visitors_socket = guest.join(duel.table), Visitor(second).join(duel.table)
    duel.black.send("call")
    duel.white.send("call_accept", call=duel.white.expect("call")["id"])
    duel.black.expect("call", state="active")

    save(name="棋社", chat=False, voice=False, guests=False, backup_hours=24)
    assert closing_code(guests_socket) == 4001
    assert "棋社</title>" in guest.http.get("/").text
    duel.black.expect("call", state="ended", reason="not_allowed")
    duel.black.send("chat", text="hello")
    duel.black.expect("error", code="chat_off")
    duel.play("h8")
    visitors_socket.expect("game", moves=["h8"])

    save(login_required="on")
    assert closing_code(visitors_socket) == 4001
    for newcomer in (Visitor(second), guest):
        socket = newcomer.socket("/ws/lobby/")
        assert (closing_code(socket), [m["code"] for m in socket.seen]) == (
            4001,
            ["login_required"],
        )
    Program(second, duel.people[0].make_token()).join(duel.table)
    duel.play("h9")
    assert guest.http.get("/healthz").status_code == 200

    eventually(lambda: "gomoku-scheduled-" in operator.http.get("/admin/").text, "a backup", 60)
    (backup,) = [file for server in servers for file in server.folder.glob("backups/*")]
    assert verified_manifest(backup).models["accounts.sitesettings"].rows == 1
    assert backup.stat().st_mode & 0o077 == 0
