"""The system's Firefox, driven over WebDriver BiDi. Playwright drives only a build of its own."""

import contextlib
import itertools
import json
import re
import subprocess

from websockets.sync.client import connect

from games.rules import Point
from tests.support.programs import eventually, require

_PATIENCE_SECONDS = 60
_PREFERENCES = {
    # The site is at an address. With no names, Firefox's background services reach nothing.
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "browser.region.network.url": "",
    "media.gmp-manager.updateEnabled": False,
    # With no sound card, an AudioContext would never start.
    "media.cubeb.force_mock_context": True,
    # A microphone that hums, allowed without asking, and calls within this machine.
    "media.navigator.streams.fake": True,
    "media.navigator.permission.disabled": True,
    "media.peerconnection.ice.loopback": True,
    "media.peerconnection.ice.obfuscate_host_addresses": False,
}
# Firefox reports these as errors: a page is left, or the server dies, while a socket is opening.
_DROPPED_SOCKET = re.compile(
    r"The connection to ws:\S+ was interrupted|Firefox can.t establish a connection .* ws:"
)
# The middle of the first match that can be pressed, once nothing covers it.
_TARGET = """(selector, label) => {
    for (const node of document.querySelectorAll(selector)) {
        if (label && node.textContent.trim() !== label) continue;
        if (node.disabled || node.getAttribute("aria-disabled") === "true") continue;
        node.scrollIntoView({block: "nearest"});
        const box = node.getBoundingClientRect();
        const middle = [box.x + box.width / 2, box.y + box.height / 2];
        if (box.width && node.contains(document.elementFromPoint(...middle))) return middle;
    }
}"""
_POINT = """(column, row) => {
    const frame = document.querySelector("#board .playable .frame");
    if (!frame) return null;
    frame.ownerSVGElement.scrollIntoView({block: "nearest"});
    const box = frame.getBoundingClientRect(), step = box.width / frame.getAttribute("width");
    return [box.left + column * step, box.bottom - row * step];
}"""


class Firefox:
    def __init__(self, connection):
        self._connection, self._ids = connection, itertools.count()
        self.problems = []
        self.command("session.new", capabilities={})
        self.command("session.subscribe", events=["log.entryAdded"])

    def command(self, method, **params):
        number = next(self._ids)
        self._connection.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._connection.recv(_PATIENCE_SECONDS))).get("id") != number:
            entry = message["params"]
            if entry["level"] == "error" and not _DROPPED_SOCKET.match(entry["text"]):
                self.problems.append(entry["text"])
        if message["type"] == "error":
            raise RefusedError(f"{method}: {message['message']}")
        return message["result"]


class RefusedError(Exception):
    pass


class Window:
    """With cookies of its own. Clicks and keys are real input, not calls on the page."""

    def __init__(self, firefox, server, before_each_page=None):
        self._command, self._url = firefox.command, server.url
        user = self._command("browser.createUserContext")["userContext"]
        self._id = self._command("browsingContext.create", type="window", userContext=user)[
            "context"
        ]
        if before_each_page:
            self._command(
                "script.addPreloadScript", functionDeclaration=before_each_page, contexts=[self._id]
            )

    def open(self, path):
        url = self._url + path
        self._command("browsingContext.navigate", context=self._id, url=url, wait="complete")

    def run(self, function, *arguments):
        call = f"(async () => JSON.stringify(await ({function})(...{json.dumps(arguments)})))()"
        reply = self._command(
            "script.evaluate", expression=call, target={"context": self._id}, awaitPromise=True
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"].get("value", "null"))

    def wait_for(self, function, *arguments):
        def result():
            # A page that is being replaced cannot be asked.
            with contextlib.suppress(RefusedError):
                return self.run(function, *arguments)

        return eventually(result, f"{arguments} in Firefox", _PATIENCE_SECONDS)

    def sees(self, selector, text=""):
        shown = """(selector, text) => [...document.querySelectorAll(selector)]
            .some(node => node.getClientRects().length && node.textContent.includes(text))"""
        self.wait_for(shown, selector, text)

    def press(self, label, among="button"):
        self._click(*self.wait_for(_TARGET, among, label))

    def type(self, selector, text):
        self.press(None, selector)
        keys = [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
        self._perform("key", keys)

    def play(self, point):
        self._click(*self.wait_for(_POINT, *Point.parse(point)))
        self.sees(f"#board .stone[data-point={point}]")

    def _click(self, x, y):
        press = [{"type": way, "button": 0} for way in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", "x": round(x), "y": round(y)}, *press])

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._command("input.performActions", context=self._id, actions=[source])


@contextlib.contextmanager
def launched(profile):
    program, log = require("firefox-esr", "firefox"), profile / "output.log"
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in _PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with log.open("w") as output:
        process = subprocess.Popen([program, *flags], stdout=output, stderr=output)
    try:
        address = eventually(
            lambda: re.search(r"listening on (ws://\S+)\n", log.read_text()),
            "Firefox to listen",
            _PATIENCE_SECONDS,
        )
        with connect(f"{address[1]}/session", proxy=None, ping_interval=None) as connection:
            yield Firefox(connection)
    finally:
        process.kill()
        process.wait()
