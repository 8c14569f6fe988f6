"""A bot that plays one game with the free opening. It needs `pip install httpx websockets`.

TOKEN=... python example_bot.py SITE          plays the computer
TOKEN=... python example_bot.py SITE TABLE    takes a free seat at that table
"""

import json
import os
import sys
from string import ascii_lowercase

import httpx
from websockets.sync.client import connect

LOGIN = {"Authorization": f"Bearer {os.environ['TOKEN']}"}


def choose(game, size):
    """The point that makes or blocks the longest line."""
    points = {f"{ascii_lowercase[x]}{y + 1}": (x, y) for x in range(size) for y in range(size)}
    stones = {points[move]: ply % 2 for ply, move in enumerate(game["moves"]) if move != "pass"}
    own = len(game["moves"]) % 2

    def run(x, y, dx, dy, side):
        return 1 + run(x + dx, y + dy, dx, dy, side) if stones.get((x + dx, y + dy)) == side else 0

    def worth(name):
        x, y = points[name]
        lines = sum(
            10 ** (run(x, y, dx, dy, side) + run(x, y, -dx, -dy, side)) * (2 if side == own else 1)
            for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
            for side in (0, 1)
        )
        return lines, -abs(x - size // 2) - abs(y - size // 2)

    return max(sorted(points.keys() - {*game["moves"], *game["forbidden"]}), key=worth)


def play(socket, name):
    size = answered = None
    for message in map(json.loads, socket):
        match message:
            case {"type": "error"}:
                sys.exit(message["message"])
            case {"type": "table", "seats": seats} if size is None:
                size = message["size"]
                send(socket, type="sit", seat="white" if seats["black"] else "black")
                send(socket, type="ready")
            # An offer also brings a `game` message, in the same turn.
            case {"type": "game", "turn_id": turn} if (
                message["to_act"] == name and turn != answered
            ):
                answered = turn
                send(socket, type="move", point=choose(message, size), turn_id=turn)
            case {"type": "game", "result": {"winner": winner}} if answered is not None:
                send(socket, type="leave")
                return f"Game {message['id']}: {message[winner] if winner else 'nobody'} won"
    sys.exit("The server closed the socket.")


def send(socket, **message):
    socket.send(json.dumps(message))


def call(method, url, body=None):
    answer = httpx.request(method, url, json=body, headers=LOGIN, timeout=30)
    return answer.json() if answer.is_success else sys.exit(answer.json()["message"])


def main(site, table=None):
    name = call("GET", f"{site}/api/v1/me/")["username"]
    table = table or call("POST", f"{site}/api/v1/tables/", {"computer": {"level": 1}})["id"]
    print(f"Watch at {site}/tables/{table}/", flush=True)
    url = f"{site.replace('http', 'ws', 1)}/ws/tables/{table}/"
    with connect(url, additional_headers=LOGIN) as socket:
        print(play(socket, name))


if __name__ == "__main__":
    main(*sys.argv[1:])
