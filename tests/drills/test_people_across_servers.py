"""Chat, blocks, bans, deletion and the site's switches, with two servers of one site."""

import pytest
from redis import Redis
from websockets.exceptions import ConnectionClosed

from gomoku_site.storage.archive import verified_manifest
from tests.accounts.site.choosing import SETTINGS, filled_in
from tests.drills.test_tournaments import check_what_is_stored, enter, pairings
from tests.support.clients import PASSWORD, Duel, Program, Visitor
from tests.support.programs import eventually
from tests.support.services import GROUP


@pytest.fixture
def pair(servers):
    return servers


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.expect("nothing")
    return closed.value.rcvd.code


def test_a_block_stops_live_lines_both_ways(pair):
    duel = Duel(*pair)
    ann, bob = duel.people
    cy = Visitor(pair[0]).register()
    lobbies = [ann.socket("/ws/lobby/"), bob.socket("/ws/lobby/", pair[1]), cy.socket("/ws/lobby/")]
    for socket in lobbies:
        socket.expect("online")
    tables = [duel.black, duel.white, cy.join(duel.table)]
    duel.black.send("resign")
    duel.both_see(lambda game: game["result"])
    ann.submit(f"/players/{bob.name}/block/", "/")
    for first, second, third in (lobbies, tables):
        for socket, text in ((first, "ann"), (second, "bob"), (third, "cy")):
            socket.send("chat", text=text)
            third.expect("chat", text=text)
        for socket, own in ((first, "ann"), (second, "bob")):
            socket.expect("chat", text="cy")
            assert [m["text"] for m in socket.seen if m["type"] == "chat" and m["username"]] == [
                own,
                "cy",
            ]


def test_a_mute_and_a_ban_reach_open_sockets_on_every_server(pair):
    duel = Duel(*pair)
    duel.play("h8 h9")
    bob, operator = duel.people[1], Visitor(pair[0]).register()
    program = Program(pair[1], bob.make_token())
    sockets = [duel.white, bob.join(duel.table), program.join(duel.table)]
    sockets.append(program.socket("/ws/lobby/?feed=0"))
    sockets[-1].expect("pending")
    pair[0].make_admin(operator.name)
    [(bob_id,)] = pair[0].sql(f"SELECT id FROM accounts_user WHERE username = '{bob.name}'")
    operator.submit("/admin/accounts/user/", action="mute_for_an_hour", _selected_action=bob_id)
    duel.white.send("chat", text="hello")
    duel.white.expect("error", code="muted")
    operator.submit("/admin/accounts/user/", action="ban", _selected_action=bob_id, reason="Spam")
    assert [close_code(socket) for socket in sockets] == [4001] * 4
    # The result is published after the ban. A heartbeat would have closed them only later.
    assert [s for s in sockets if s.latest.get("game", {}).get("result")] == []
    assert duel.black.expect("game", lambda game: game["result"])["result"]["winner"] == "black"
    assert program.post("tables/", {}).status_code == 401


def test_download_and_deletion(pair):
    duel = Duel(*pair)
    duel.play("h8 h9")
    bob = duel.people[1]
    duel.black.send("chat", text=f"Hello, {bob.name}")
    duel.white.expect("chat", username=duel.people[0].name)
    assert bob.http.get("/accounts/settings/data/").json()["moves"][0]["action"] == "h9"
    assert bob.submit("/accounts/settings/delete/", password=PASSWORD).status_code == 302
    assert close_code(duel.white) == 4001
    newcomer = Visitor(pair[1]).join(duel.table)
    newcomer.expect("chat", notice="left")
    # The name is left only where another person typed it.
    assert [m["text"] for m in newcomer.seen if bob.name in str(m)] == [f"Hello, {bob.name}"]


def test_two_servers_pair_each_round_once(servers):
    people, path = enter(servers[0], 6, rounds=3)
    organiser = next(iter(people.values()))
    elsewhere = {name: p.socket("/ws/lobby/?feed=0", servers[1]) for name, p in people.items()}
    for lobby in elsewhere.values():
        lobby.expect("pending")
    organiser.post(f"{path}start/", None).raise_for_status()
    for number in (1, 2, 3):
        rows = pairings(organiser, path, number)
        for row in rows:
            for name in (row["opener"], row["second"]):
                assert elsewhere[name].expect("matched")["table"] == row["table"]
        sockets = [
            people[r["second"]].join(r["table"], server=servers[r["board"] % 2]) for r in rows
        ]
        for socket in sockets:
            socket.send("resign")
    eventually(lambda: organiser.get(path)["status"] == "finished")
    check_what_is_stored(servers[1], path, games=9)


@pytest.fixture
def operator(servers):
    """An admin on the first server. The settings are put back, for the tests that share it."""
    admin = Visitor(servers[0]).register()
    servers[0].make_admin(admin.name)
    usual = filled_in(admin.http.get(SETTINGS))
    yield admin
    now = filled_in(admin.http.get(SETTINGS))
    shown = {name: value for name, value in now.items() if name.startswith("initial-")}
    assert admin.http.post(SETTINGS, data=usual | shown).status_code == 302
    eventually(lambda: Visitor(servers[1]).http.get("/").status_code == 200)


def test_the_sites_settings_hold_on_another_servers_open_sockets(servers, redis, operator):
    second = servers[1]
    # Otherwise all of this would still happen, but only with the reading every five seconds.
    with Redis.from_url(redis.url) as client:
        eventually(lambda: client.pubsub_numsub(f"{GROUP}site")[0][1] == len(servers))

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
    assert close_code(guests_socket) == 4001
    assert "棋社</title>" in guest.http.get("/").text
    duel.black.expect("call", state="ended", reason="not_allowed")
    duel.black.send("chat", text="hello")
    duel.black.expect("error", code="chat_off")
    duel.play("h8")
    visitors_socket.expect("game", moves=["h8"])

    save(login_required="on")
    assert close_code(visitors_socket) == 4001
    for newcomer in (Visitor(second), guest):
        socket = newcomer.socket("/ws/lobby/")
        assert (socket.receive()["code"], close_code(socket)) == ("login_required", 4001)
    Program(second, duel.people[0].make_token()).join(duel.table)
    duel.play("h9")
    assert guest.http.get("/healthz").status_code == 200

    eventually(lambda: "gomoku-scheduled-" in operator.http.get("/admin/").text, "a backup", 60)
    (backup,) = [file for server in servers for file in server.folder.glob("backups/*")]
    assert verified_manifest(backup).models["accounts.sitesettings"].rows == 1
    assert backup.stat().st_mode & 0o077 == 0
