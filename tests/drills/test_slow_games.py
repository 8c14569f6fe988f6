"""Slow games on two servers that share PostgreSQL and Redis."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.clients import Program, Visitor
from tests.support.programs import eventually
from tests.support.slow import begin_by_socket

RUN_OUT = """
from datetime import timedelta
from games.play.slow.clocks import shift
shift(Game.objects.filter(ended_at=None), -timedelta(days=30))
"""


def test_moves_vacations_and_inboxes_agree_across_servers(servers):
    ann, bob = (Visitor(server).register() for server in servers)
    tables = [begin_by_socket(ann, bob) for _ in range(4)]
    token = ann.make_token()
    programs = [Program(server, token) for server in servers]
    inbox = bob.socket("/ws/lobby/?feed=0&inbox=1")

    def move(attempt):
        table, program = tables[attempt % 4], programs[attempt // 4 % 2]
        return program.post(
            f"tables/{table}/moves/", {"point": f"a{attempt // 4 + 1}", "turn_id": 1}
        )

    with ThreadPoolExecutor(9) as threads:
        vacation = threads.submit(bob.submit, "/my-games/vacation/", "/my-games/", days=2)
        answers = list(threads.map(move, range(16)))
    assert vacation.result().status_code == 302
    assert sorted(answer.status_code for answer in answers) == [200] * 4 + [409] * 12
    inbox.expect("inbox", your_turn=4)
    rows = bob.get("me/games/")["results"]
    assert [len(row["moves"]) for row in rows] == [1] * 4
    # Whether the move or the vacation came first, the clock starts about when he is back.
    for table in tables:
        game = bob.join(table).expect("game")
        assert 5 * 24 * 3600 - 300 < game["clocks"]["white"] + game["clock_pause"] <= 5 * 24 * 3600
        bob.post(f"tables/{table}/moves/", {"point": "h8", "turn_id": 2}).raise_for_status()

    servers[0].shell(RUN_OUT)
    eventually(lambda: not bob.get("me/games/")["results"], "the flags to fall")
    assert bob.get(f"players/{bob.name}/stats/")["wins"] == 4
    inbox.expect("inbox", your_turn=0, unread=4)
    assert servers[1].run("audit").returncode == 0
