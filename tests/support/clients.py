"""People who use a running server over HTTP and WebSockets."""

import json
import re
import time
import uuid

import httpx
from websockets.sync.client import connect

PASSWORD = "five-in-a-row!"
open_clients = []


def unique_name(stem="p"):
    return f"{stem}-{uuid.uuid4().hex[:8]}"


class Visitor:
    def __init__(self, server):
        self.server, self.name, self.headers = server, None, {}
        self.http = httpx.Client(base_url=server.url, timeout=60, trust_env=False, verify=False)
        open_clients.append(self.http)

    def submit(self, path, page=None, **fields):
        self.http.get(page or path)
        token = self.http.cookies["csrftoken"]
        return self.http.post(path, data={"csrfmiddlewaretoken": token, **fields})

    def register(self, name=None):
        self.name = name or unique_name()
        fields = {"username": self.name, "password1": PASSWORD, "password2": PASSWORD}
        assert self.submit("/accounts/register/", **fields).status_code == 302
        return self

    def resume(self, session):
        self.http.cookies["sessionid"] = session
        self.name = self.get("me/")["username"]
        return self

    def make_token(self, purpose="Tests"):
        page = self.submit("/accounts/settings/tokens/", "/accounts/settings/", purpose=purpose)
        return re.search(r'id="new-token">(.+?)<', page.text)[1]

    def post(self, path, body):
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        return self.http.post(f"/api/v1/{path}", json=body, headers=headers)

    def get(self, path):
        return self.http.get(f"/api/v1/{path}").raise_for_status().json()

    def make_table(self, **settings):
        return self.post("tables/", settings).raise_for_status().json()["id"]

    def socket(self, path, server=None, **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        url = (server or self.server).url.replace("http", "ws") + path
        headers = {"Cookie": cookies, **self.headers}
        return Socket(
            connect(url, additional_headers=headers, proxy=None, max_queue=None, **options)
        )

    def join(self, table, **options):
        socket = self.socket(f"/ws/tables/{table}/", **options)
        socket.expect("table")
        return socket


class Program(Visitor):
    """A client with a token and no cookies."""

    def __init__(self, server, token):
        super().__init__(server)
        self.headers = {"Authorization": f"Bearer {token}"}
        self.http.headers.update(self.headers)

    def post(self, path, body):
        return self.http.post(f"/api/v1/{path}", json=body)


class Socket:
    def __init__(self, connection):
        self.connection = connection.__enter__()
        self.latest, self.seen = {}, []
        open_clients.append(self)

    def send(self, message_type, **fields):
        self.connection.send(json.dumps({"type": message_type, **fields}))

    def receive(self, seconds=30):
        message = json.loads(self.connection.recv(seconds))
        self.latest[message["type"]] = message
        self.seen.append(message)
        return message

    def expect(self, message_type, test=None, **fields):
        """Read up to the first matching message. An error on the way fails the test."""
        deadline = time.monotonic() + 40
        while True:
            message = self.receive(deadline - time.monotonic())
            matches = message["type"] == message_type and fields.items() <= message.items()
            if matches and (test is None or test(message)):
                return message
            assert message["type"] != "error", message

    def move(self, point):
        self.send("move", point=point, turn_id=self.latest["game"]["turn_id"])

    def close(self):
        self.connection.close()


class Duel:
    """Two registered people at a table, with their game begun."""

    def __init__(self, server, white_server=None, names=(None, None), **settings):
        self.people = [Visitor(server).register(name) for name in names]
        self.table = self.people[0].make_table(**settings)
        self.black = self.people[0].join(self.table)
        self.white = self.people[1].join(self.table, server=white_server)
        self.black.send("sit", seat="black")
        self.white.send("sit", seat="white")
        self.start()

    @property
    def game(self):
        return self.black.latest["game"]

    def start(self):
        for socket in (self.black, self.white):
            socket.send("ready")
        return self.both_see(result=None, moves=[])

    def both_see(self, test=None, **fields):
        self.white.expect("game", test, **fields)
        return self.black.expect("game", test, **fields)

    def play(self, moves):
        for point in moves.split() if isinstance(moves, str) else moves:
            before = self.game
            mover = self.black if before["to_act"] == self.people[0].name else self.white
            mover.move(point)
            self.both_see(moves=[*before["moves"], point])
        return self.game
